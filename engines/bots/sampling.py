"""Guessing the hidden cards, in ways that agree with everything that one seat has seen."""

from collections.abc import Collection
from itertools import pairwise
from random import Random

from engines.bots import Sight
from engines.cardgame.moves import CardMove
from engines.cardgame.state import CardState
from engines.cards import Card, Known, Shuffle, Slot
from engines.game import IllegalMove

_ATTEMPTS = 20


class Deals:
    def __init__(self, sight: Sight, denials: Collection[str]) -> None:
        """`denials` are the verbs that say something of a hand, such as "I had to draw"."""
        state = sight.state
        assert isinstance(state, CardState)
        self._seen = {**sight.known, **state.opened}
        in_sight = state.pieces(sight.known)
        self._unseen = [card for card in sight.pack if card not in in_sight]
        self._ruled_out: dict[Slot, set[Card]] = {
            slot: set() for slot in state.face_down_slots() if slot not in self._seen
        }
        self._learn_from_denials(sight, denials)
        self._learn_from_reshuffles(sight)
        self._hardest_first = sorted(self._ruled_out, key=lambda slot: -len(self._ruled_out[slot]))

    def sample(self, rng: Random) -> Known:
        """A card for every slot."""
        for attempts_left in reversed(range(_ATTEMPTS)):
            cards, deal = rng.sample(self._unseen, len(self._unseen)), dict(self._seen)
            for slot in self._hardest_first:
                ruled_out = self._ruled_out[slot]
                index = next((n for n, card in enumerate(cards) if card not in ruled_out), None)
                if index is None and attempts_left:
                    break
                # At the last attempt anything goes: an opponent may have lied.
                deal[slot] = cards.pop(index or 0)
                if index:
                    rng.shuffle(cards)  # Or the cards passed over would crowd into the next slot.
            else:
                break
        return deal

    def _learn_from_denials(self, sight: Sight, denials: Collection[str]) -> None:
        """A card is ruled out of a hand if the audit would call a move a lie for holding it."""
        for state, seat, move in sight.past:
            assert isinstance(state, CardState) and isinstance(move, CardMove)
            if move.verb.name not in denials:
                continue
            slots = [slot for slot in state.hands[seat] if slot in self._ruled_out]
            for card in self._unseen if slots else ():
                try:
                    state.check(seat, move, {slots[0]: card})
                except IllegalMove:
                    for slot in slots:
                        self._ruled_out[slot].add(card)

    def _learn_from_reshuffles(self, sight: Sight) -> None:
        """Cards that were shuffled in mid-deal are in that shuffle's slots, and no others are."""
        states = [*(made.state for made in sight.past), sight.state]
        for made, (before, after) in zip(sight.past, pairwise(states), strict=True):
            assert isinstance(before, CardState) and isinstance(after, CardState)
            if before.next_slot == after.next_slot:
                continue
            shuffle = before.apply(made.seat, made.move).request
            assert isinstance(shuffle, Shuffle)
            for slot, ruled_out in self._ruled_out.items():
                if slot in shuffle.into:
                    ruled_out.update(set(self._unseen).difference(shuffle.cards))
                elif slot < shuffle.into.start:
                    ruled_out.update(shuffle.cards)
