"""The Crazy Eights table, for drawing."""

from collections.abc import Iterator, Sequence

from engines.cardgame.moves import CardMove
from engines.cardgame.scene import CardScene
from engines.cards import SUIT_NAMES, Known, spelled
from engines.crazy_eights.rules import DRAW, MOST_REBUILDS, PASS, Position
from engines.crazy_eights.text import effect_of, prompt
from engines.scene import CardChoice, Face, Pile, SeatCards, face_down
from engines.words import Voice, counted


class EightsScene(Position, CardScene):
    def _standing(self, viewer: int | None) -> str:
        if self.classic:
            target = self.options.target
            aim = f"deal {self.deal}, playing to {target}" if target else "one deal"
            way = "anticlockwise" if self.is_reversed else "clockwise"
            return f"{aim}, {way}" if self.options.reverse and self.players > 2 else aim
        return f"{counted(len(self.stock), 'card')} to draw" if self.stock else "stock empty"

    def _prompt(self, moves: Sequence[CardMove], known: Known, voice: Voice) -> str:
        return prompt(self, known)

    def _seat_cards(self, seat: int, hand: tuple[Face, ...]) -> SeatCards:
        notes = [f"{self.totals[seat]} pts"] if self.classic and self.options.target else []
        turns_ago = ((self.turn - seat) * self.direction - 1) % self.players + 1
        if seat == self.turn and self.owed:
            notes.append(f"owes {self.owed}")
        elif seat == self.turn and self.drawn:
            notes.append(f"drew {self.drawn}")
        elif turns_ago <= self.passes:
            notes.append("passed")
        return SeatCards(seat, hand, ", ".join(notes))

    def _centre(self) -> tuple[Pile, ...]:
        stock = face_down("stock", len(self.stock))
        if not self.pile:
            return stock, Pile((), "pile", "pile")
        label = f"now {SUIT_NAMES[self.named]}s" if self.named else f"pile {len(self.pile)}"
        return stock, Pile((self.top,), label, "pile", len(self.pile))

    def _choice(self, move: CardMove, voice: Voice) -> CardChoice:
        if move == PASS:
            return move.offered("passes")
        if move == DRAW and self.owed:
            return move.offered(f"draws {self.owed} and ends your turn", source=("stock", None))
        if move == DRAW:
            rebuilds = f"rebuilds the stock ({self.rebuilds + 1} of {MOST_REBUILDS}) and draws"
            summary = "draws a card" if self.stock else rebuilds
            if self.options.draw_one:
                return move.offered(summary, source=("stock", None))
            return move.offered(summary, routine="repeat", source=("stock", None))
        summary = f"plays {move.cards[0]}"
        if move.choice:
            summary += f" and names {SUIT_NAMES[move.choice]}s"
        elif self.on_last_card and not self.tops_up:
            summary += " and goes out"
        effect = effect_of(self, move, voice)
        return move.offered(f"{summary}: {effect}" if effect else summary)

    def _tally(self, hands: Sequence[tuple[Face, ...]], voice: Voice) -> Iterator[str]:
        for seat, hand in enumerate(hands):
            yield _listing(f"{voice.subject(seat)}, {self._score(seat)}", hand)
        for title, slots in (("Stock, top first", self.stock), ("Pile, top last", self.pile)):
            yield _listing(title, [self.opened.get(slot) for slot in slots])

    def _score(self, seat: int) -> str:
        if not self.classic:
            return f"{len(self.hands[seat])} left"
        total = counted(self.totals[seat], "point")
        if not self.played_out:
            return total
        if seat in self.deal_winners:
            return f"{total} with {self.prize} from this deal"
        return f"{total}, gave {self.hand_points(seat)}"


def _listing(title: str, faces: Sequence[Face]) -> str:
    """A game that was cut short may have cards that were never opened."""
    parts = [spelled(filter(None, faces))] if any(faces) else []
    if unseen := faces.count(None):
        parts.append(f"{unseen} unseen")
    return f"{title}: {' and '.join(parts) or 'no cards'}"
