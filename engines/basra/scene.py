"""The Basra table, for drawing."""

from collections.abc import Iterator, Sequence

from engines.basra.rules import CHOOSE, Position
from engines.basra.text import cards_or_count, side_name
from engines.cardgame.moves import CardMove
from engines.cardgame.scene import CardScene
from engines.cards import Known
from engines.scene import CardChoice, Face, Pile, SeatCards, face_down
from engines.words import Voice, counted, listed


class BasraScene(Position, CardScene):
    def _standing(self, viewer: int | None) -> str:
        if not (self.egyptian and self.target):
            now, rounds = self.rounds
            return f"round {now} of {rounds}"
        deal = f"deal {self.deal}, playing to {self.target}"
        if viewer is None:
            return f"{deal}, {'-'.join(map(str, self.totals))}"
        ours, *theirs = (self.totals[self.side_of(viewer + n)] for n in range(len(self.totals)))
        return f"{deal}, you {ours}, them {listed(theirs)}"

    def _prompt(self, moves: Sequence[CardMove], known: Known, voice: Voice) -> str:
        if any(move.verb == CHOOSE for move in moves):
            return "Play a card, and say what it takes if it has a choice."
        return "Play a card."

    def _seat_cards(self, seat: int, hand: tuple[Face, ...]) -> SeatCards:
        won, basras = len(self.captured[seat]), self.basras[seat]
        note = f"{won} won, {counted(basras, 'basra')}" if basras else f"{won} won"
        return SeatCards(seat, hand, note, won=won)

    def _centre(self) -> tuple[Pile, ...]:
        return face_down("stock", len(self.stock)), Pile(self.floor, "floor", "floor", spread=True)

    def _choice(self, move: CardMove, voice: Voice) -> CardChoice:
        [card], taken = move.cards, cards_or_count(move.targets)
        summary = f"takes {taken} with {card}" if move.targets else f"lays down {card}"
        return move.offered(f"{summary}: a basra" if self.makes_basra(move) else summary)

    def _tally(self, hands: Sequence[tuple[Face, ...]], voice: Voice) -> Iterator[str]:
        if not self.played_out:
            return
        for seats, total, score in zip(self.sides, self.totals, self.deal_scores(), strict=True):
            name = side_name(seats, voice)
            if voice.you in seats:
                name = name[0].upper() + name[1:]
            items = [f"{item} {points}" for item, points in score.items]
            if self.deal > 1:
                items.insert(0, f"earlier {total - score.points}")
            yield f"{name}: {counted(total, 'point')}, {counted(score.cards, 'card')}"
            if items:
                yield "  " + ", ".join(items)
