"""Where a game's slots stand, which decides what it may ask of a deck next.

Every table and the arena go by it, so a game that deals at one of them deals at all.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from engines.cards import CARD_TEXTS, Card, DeckRequest, Pass, Show, Showdown, Shuffle, Slot, Turn
from engines.game import Game, State
from engines.setup import Setup
from engines.words import Message, sentences

MOST_SLOTS = 256
"""In one request. A peer's shares of them must fit one entry of the log."""
LAST_SLOT = 2**53


class BrokenGame(Exception):
    """A game has asked for what no deck may do. The message is for the player."""


@dataclass(frozen=True, slots=True)
class Ledger:
    """What one game has had done with its slots so far."""

    used: frozenset[Slot] = frozenset()
    """The slots of every deal."""
    dealt: frozenset[Slot] = frozenset()
    """The slots of this deal."""
    opened: frozenset[Slot] = frozenset()
    holders: Mapping[Slot, int] = field(default_factory=dict)
    """The seat that each slot was shown or passed to."""

    def after(self, request: DeckRequest) -> "Ledger":
        match request:
            case Shuffle(_, into):
                return replace(self, used=self.used.union(into), dealt=self.dealt.union(into))
            case Show(grants) | Pass(grants):
                return replace(self, holders={**self.holders, **{s: seat for seat, s in grants}})
            case Turn(slots):
                return self.opening(slots)
        return Ledger(self.used)

    def opening(self, slots: Iterable[Slot]) -> "Ledger":
        return Ledger(self.used, self.dealt, self.opened.union(slots), self.holders)

    def objection(self, game: Game, setup: Setup, state: State[Any]) -> str:
        """Tell the player why the state's request must not be answered, if it must not."""
        if state.request is None:
            return ""
        fault = (
            self._fault(state, setup.players)
            if game.pack(setup)
            else Message("It has no pack to deal.")
        )
        return fault and sentences(
            Message("{game} cannot go on.", game=game.title),
            fault,
            Message("Ask its author to mend it, and play another game meanwhile."),
        )

    def _fault(self, state: State[Any], players: int) -> str:
        match state.request:
            case Shuffle(cards, into):
                return pack_fault(cards) or self._shuffle_fault(len(cards), into)
            case Show(Sequence() as grants) if all(map(_is_pair, grants)):
                faults = (self._grant_fault(state, players, *grant) for grant in grants)
                return self._slots_fault([s for _, s in grants]) or next(filter(None, faults), "")
            case Pass(grants) if self._can_pass(grants, players):
                return self._slots_fault([slot for _, slot in grants])
            case Turn(Collection() as slots):
                return self._slots_fault(slots)
            case Showdown():
                return ""
        return Message(
            "It asked for {request}, which no deck understands.", request=_quoted(state.request)
        )

    def _can_pass(self, grants: Sequence[tuple[int, Slot]], players: int) -> bool:
        """Whether each card is hidden in a hand, and bound for a seat."""
        hidden = self.holders.keys() - self.opened
        return all(s in hidden and 0 <= seat < players for seat, s in grants)

    def _shuffle_fault(self, count: int, into: object) -> str:
        if not (isinstance(into, range) and all(0 <= s <= LAST_SLOT for s in into[: count + 1])):
            return Message(
                "It asked to shuffle into {slots}, which is no range of slots.", slots=_quoted(into)
            )
        if not count or into[count:] or len(into) < count:
            return Message(
                "It asked for a shuffle without one slot for each card, or with no cards."
            )
        if again := self.used.intersection(into):
            return Message(
                "It asked to shuffle into slot {slot}, which it has used before.", slot=min(again)
            )
        return ""

    def _slots_fault(self, slots: Collection[object]) -> str:
        if len(slots) > MOST_SLOTS:
            return Message("It asked for more than {most} slots at once.", most=MOST_SLOTS)
        for slot in slots:
            if not isinstance(slot, int) or slot not in self.dealt:
                return Message(
                    "It asked for slot {slot}, which has no card in this deal.", slot=_quoted(slot)
                )
        if repeats := _repeats(slots):
            return Message("It named slot {slot} twice in one request.", slot=repeats[0])
        return ""

    def _grant_fault(self, state: State[Any], players: int, seat: object, slot: Slot) -> str:
        if not isinstance(seat, int) or not 0 <= seat < players:
            return Message(
                "It asked to show a card to seat {seat}, which this table does not have.",
                seat=_quoted(seat),
            )
        if slot in self.opened:
            # Playing it would need a proof that it was hidden, and its player would forfeit.
            if state.is_open(slot):
                return ""
            return Message("It dealt slot {slot} as hidden after everyone had seen it.", slot=slot)
        if self.holders.get(slot, seat) != seat:
            # Each showing takes every share but one seat's, so two of them publish them all.
            return Message(
                "It asked to show slot {slot} to a second seat, which would let anyone read it.",
                slot=slot,
            )
        return ""


def pack_fault(cards: object) -> str:
    """Say why no deck can shuffle a game's cards, if none can."""
    if not isinstance(cards, Sequence):
        return Message("It has a pack that is no tuple of cards.")
    for card in cards:
        if not isinstance(card, Card) or card not in CARD_TEXTS:
            return Message("It has a pack with {thing}, which is no card.", thing=_quoted(card))
    # A fresh deal tells cards apart by tags, and equal cards would have equal tags.
    twice = _repeats(cards)
    return Message("It has a pack with {card} more than once.", card=twice[0]) if twice else ""


def _quoted(value: object) -> str:
    return repr(value)[:60]


def _is_pair(grant: object) -> bool:
    return isinstance(grant, tuple) and len(grant) == 2


def _repeats(items: Iterable[object]) -> list[object]:
    return [item for item, count in Counter(items).items() if count > 1]
