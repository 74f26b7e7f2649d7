"""The rules of Basra, from laying the floor to the final score.

The floor and the captures have been seen by all, so they are kept as cards rather than slots.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self

from engines.basra.captures import captures, is_basra, sweeps
from engines.basra.scoring import GOAL, HALF_THE_PACK, SIDES, Score, score
from engines.cardgame.moves import CardMove, Verb
from engines.cardgame.state import ScoredState, clockwise, with_item
from engines.cards import PACK, Card, Held, Known, Showdown, Shuffle, Turn
from engines.game import Outcome

PLAY = Verb("play", "{cards}")
CHOOSE = Verb("play", "{cards} takes {targets}")
"""The same move, written in full because its card has a choice of captures."""

FLOOR_SIZE = 4
HAND_SIZE = 4


@dataclass(frozen=True, kw_only=True)
class Position(ScoredState):
    egyptian: bool
    basra_bonus: int
    majority_bonus: int
    floor: tuple[Card, ...] = ()
    """In the order laid."""
    captured: tuple[tuple[Card, ...], ...]
    basras: tuple[int, ...]
    last_capturer: int | None = None
    carried: int = 0
    """Majority bonuses that level deals have passed on to this one."""

    def verdict(self) -> Outcome:
        return Outcome.highest_wins([self.totals[seat % 2] for seat in range(self.players)])

    # Dealing

    def answered(self, cards: Known) -> Self:
        match self.request:
            case Shuffle():
                return replace(self, request=Turn(self.stock[:FLOOR_SIZE]))
            case Turn(slots):
                return self._floor_laid([Held(cards[slot], slot) for slot in slots])
            case Showdown():
                return self.floor_claimed()._scored(cards)
        return replace(self, request=None)

    def _floor_laid(self, turned: Sequence[Held]) -> Self:
        offending = tuple(slot for card, slot in turned if sweeps(card))
        if offending and not self.egyptian:
            return replace(self, opened={})._shuffling(PACK)
        state = replace(
            self,
            opened=self._opened_with(turned),
            floor=self.floor + tuple(card for card, _ in turned if not sweeps(card)),
            stock=self.stock[len(turned) :] + offending,
        )
        if offending:
            return replace(state, request=Turn(state.stock[: len(offending)]))
        return state._hands_dealt()

    def _hands_dealt(self) -> Self:
        return self._dealing((seat, HAND_SIZE) for seat in clockwise(self.first_seat, self.players))

    @property
    def rounds(self) -> tuple[int, int]:
        """Which set of hands is being played, and how many a deal has."""
        each = HAND_SIZE * self.players
        rounds = (len(PACK) - FLOOR_SIZE) // each
        return max(1, rounds - len(self.stock) // each), rounds

    # Playing

    def legal(self, seat: int, known: Known) -> list[CardMove]:
        if seat not in self.to_move:
            return []
        return [move for held in self.held(self.hands[seat], known) for move in self.plays(held)]

    def plays(self, held: Held) -> list[CardMove]:
        options = captures(held.card, self.floor, self.egyptian)
        verb = CHOOSE if len(options) > 1 else PLAY
        return [CardMove(verb, (held,), capture) for capture in options]

    def makes_basra(self, move: CardMove) -> bool:
        return is_basra(move.held[0].card, move.targets, self.floor, self.egyptian)

    def apply(self, seat: int, move: CardMove) -> Self:
        card, taken = move.held[0].card, move.targets
        floor, won, last_capturer = (*self.floor, card), self.captured[seat], self.last_capturer
        if taken:
            floor = tuple(other for other in self.floor if other not in taken)
            won, last_capturer = (*won, card, *taken), seat
        state = self._laying(
            seat,
            move.held,
            floor=floor,
            captured=with_item(self.captured, seat, won),
            basras=with_item(self.basras, seat, self.basras[seat] + self.makes_basra(move)),
            last_capturer=last_capturer,
            turn=self.next_seat,
        )
        if any(state.hands):
            return state
        return state._hands_dealt() if state.stock else replace(state, request=Showdown())

    # Scoring

    def floor_claimed(self) -> Self:
        """The last capturer takes what is left."""
        seat = self.last_capturer
        assert seat is not None, "a jack captures, unless a capture has already emptied the floor"
        captured = with_item(self.captured, seat, self.captured[seat] + self.floor)
        return replace(self, floor=(), captured=captured)

    def deal_scores(self) -> list[Score]:
        """What each side's captures in this deal are worth."""
        return [
            score(
                list(chain(*self.captured[side::2])),
                for_basras=self.basra_bonus * sum(self.basras[side::2]),
                for_majority=self.majority_bonus + self.carried,
                egyptian=self.egyptian,
            )
            for side in SIDES
        ]

    def _scored(self, cards: Known) -> Self:
        scores = self.deal_scores()
        totals = tuple(self.totals[side] + scores[side].points for side in SIDES)
        if not self.egyptian or (max(totals) >= GOAL and totals[0] != totals[1]):
            this_deal = range(self.next_slot - len(PACK), self.next_slot)
            opened = {slot: card for slot, card in cards.items() if slot in this_deal}
            return replace(self, totals=totals)._ended(opened)
        level = scores[0].cards == HALF_THE_PACK
        return self._next_deal(
            PACK,
            captured=((),) * self.players,
            basras=(0,) * self.players,
            last_capturer=None,
            carried=self.carried + self.majority_bonus if level else 0,
            totals=totals,
        )
