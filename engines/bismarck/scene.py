"""The Bismarck table, for drawing."""

from collections.abc import Iterator, Sequence

from engines.bismarck.field import FELLING_RUN, Effect, effect, to_reach
from engines.bismarck.rules import CHANCE, FINAL, LIFT, SEATS, SET, Position
from engines.bismarck.text import top_rank
from engines.cardgame.moves import CardMove
from engines.cardgame.scene import CardScene
from engines.cards import ACE, RANK_NAMES, Known, spelled
from engines.scene import CardChoice, Face, Pile, SeatCards, face_down
from engines.words import Voice, article, counted, listed

DRAW_NOTICE_MOVES = 20
LONGEST_LIST = 4
"""More lifted cards than this are counted, so that a warning fits on one line."""


class BismarckScene(Position, CardScene):
    def _standing(self, viewer: int | None) -> str:
        if self.face_up:
            return "game over"
        if self.setting:
            return "setting end-game cards"
        if self.moves_to_draw <= DRAW_NOTICE_MOVES:
            return f"a draw in {counted(self.moves_to_draw, 'move')}"
        needed = to_reach(self.field_cards)
        return f"{article(RANK_NAMES[needed])} to reach" if needed else "anything goes"

    def _prompt(self, moves: Sequence[CardMove], known: Known, voice: Voice) -> str:
        if self.setting:
            return "Set three cards face up as your end-game cards."
        needed = to_reach(self.field_cards)
        rank = f"{RANK_NAMES[needed]}{' or higher' if needed < ACE else ''}" if needed else ""
        if self.hands[self.turn]:
            play = f"Play {article(rank)}" if needed else "Play any card"
        elif self.endgame[self.turn]:
            play = f"Play an end-game {rank}" if needed else "Play any end-game card"
        else:
            play = f"Turn final {listed(self.places(self.turn), 'or')}"
            play += f" for {article(rank)}" if needed else ""
        play += ", or take a chance" if self.stock else ""
        return f"{play}, or lift." if self.field else f"{play}."

    def _seat_cards(self, seat: int, hand: tuple[Face, ...]) -> SeatCards:
        face_up = tuple(self.opened[slot] for slot in self.endgame[seat])
        endgame = Pile(face_up, "end-game", "end-game", spread=True)
        label = " ".join(["final", *map(str, self.places(seat))])
        final = Pile(tuple(map(self.opened.get, self.final_slots(seat))), label, "final")
        note = "setting" if self.setting and seat in self.to_move else ""
        return SeatCards(seat, hand, note, (endgame, final))

    def _centre(self) -> tuple[Pile, ...]:
        field = self.field_cards
        return (
            face_down("reserve", len(self.stock)),
            # Enough of the top to show how near it is to four in a row.
            Pile(tuple(field[-FELLING_RUN:]), f"field {len(field)}", "field", len(field)),
            face_down("felled", len(self.felled)),
        )

    def _choice(self, move: CardMove, voice: Voice) -> CardChoice:
        cards, field = spelled(move.cards), self.field_cards
        if move.verb == SET:
            return move.offered(f"sets {cards}")
        if move.verb == CHANCE:
            return move.offered("turns the reserve's top card", source=("reserve", None))
        if move.verb == FINAL:
            place = self.places(self.turn).index(int(move.choice))
            return move.offered(f"turns final card {move.choice}", source=("final", place))
        if move.verb == LIFT:
            return move.offered(f"lifts {counted(len(field), 'card')}")
        match effect(move.cards, field):
            case Effect.STAYS:
                return move.offered(f"plays {cards}")
            case Effect.FELLS:
                return move.offered(f"plays {cards} and fells the field")
            case Effect.INSUFFICIENT:
                rest = spelled(field) if len(field) <= LONGEST_LIST else f"{len(field)} more cards"
                return move.offered(
                    f"plays {cards} and lifts {len(field) + len(move.cards)} cards",
                    warning=f"Too low for {top_rank(field)}: you will lift {cards} and {rest}.",
                )

    def _tally(self, hands: Sequence[tuple[Face, ...]], voice: Voice) -> Iterator[str]:
        for seat in SEATS if self.played_out else ():
            name, left = voice.subject(seat), self.cards_left(seat)
            where = (
                f"{len(self.hands[seat])} in hand, {len(self.endgame[seat])} end-game, "
                f"{len(self.places(seat))} final"
            )
            yield f"{name}: " + (
                f"{counted(left, 'card')} left ({where})" if left else "no cards left"
            )
