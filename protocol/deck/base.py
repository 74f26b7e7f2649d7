"""The public side of any deck."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from engines.cards import CARDS, Card, DeckRequest, Known, Pass, Show, Slot
from engines.words import Message
from protocol.actions import DeckWork, Opening
from protocol.deck.group import Checker
from protocol.refusals import NotAllowed

Owners = Sequence[bytes]
"""The key of the peer that holds each seat."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Deck(ABC):
    """One deal's cards."""

    shown: tuple[tuple[int, Slot], ...] = ()
    """Each (seat, slot) that has been shown. A slot that was passed is listed for its receiver."""
    givers: Mapping[Slot, int] = field(default_factory=dict)
    """The seat that passed each slot on, and so still knows its card."""

    def seen_by(self, seat: int) -> list[Slot]:
        return [slot for owner, slot in self.shown if owner == seat] + [
            slot for slot, giver in self.givers.items() if giver == seat
        ]

    def givers_of(self, request: Pass) -> dict[Slot, int]:
        """Find the seat that holds each slot of a pass that is yet to be done."""
        holders = {slot: seat for seat, slot in self.shown}
        return {slot: holders[slot] for _, slot in request.grants if slot in holders}

    @property
    @abstractmethod
    def has_cards(self) -> bool:
        """Whether any shuffle has been finished."""

    @property
    def own_request(self) -> DeckRequest | None:
        """Work that the game did not ask for, and that comes before any that it did."""
        return None

    @abstractmethod
    def awaited(self, request: DeckRequest, owners: Owners) -> frozenset[bytes]:
        """The peers whose work is due now. There is always at least one."""

    @abstractmethod
    def worked(
        self, request: DeckRequest, owners: Owners, author: bytes, work: DeckWork, checker: Checker
    ) -> tuple["Deck", Known | None]:
        """The deck after an awaited peer's entry, and the answer if that completes the request.

        Raises NotAllowed or Cheating.
        """

    @abstractmethod
    def played(
        self, author: bytes, seat: int, openings: Sequence[Opening], checker: Checker
    ) -> "Deck":
        """The deck with these cards open. Raises Cheating unless the seat holds them there."""

    def interrupted(self) -> "Deck":
        """The deck with any half-answered request given up."""
        return self

    @abstractmethod
    def next_deal(self, seq: int) -> "Deck":
        """An empty deck for the deal that begins after entry `seq`."""

    def _having_shown(self, request: Show) -> Self:
        return replace(self, shown=(*self.shown, *request.grants))

    def _having_passed(self, request: Pass) -> Self:
        givers = self.givers_of(request)
        kept = (grant for grant in self.shown if grant[1] not in givers)
        return replace(self, shown=(*kept, *request.grants), givers={**self.givers, **givers})


def cards_of(openings: Sequence[Opening]) -> dict[Slot, Card]:
    try:
        return {opening.slot: CARDS[opening.card] for opening in openings}
    except KeyError:
        raise NotAllowed(Message("There is no such card.")) from None
