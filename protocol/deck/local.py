"""The deck of a game on one computer, which trusts its host and answers in one entry.

The order comes from a seed that stays out of the log, so undo and redo meet the same shuffles.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

from engines.cards import Card, DeckRequest, Known, Pass, Show, Showdown, Shuffle, Slot, Turn
from engines.plain_deck import PlainDeck
from engines.words import Message
from protocol.actions import Deal, DeckWork, Opening
from protocol.deck.base import Deck, Owners, cards_of
from protocol.deck.group import Checker
from protocol.refusals import NotAllowed


@dataclass(frozen=True, kw_only=True, eq=False)
class LocalDeck(Deck):
    shuffles: tuple[Shuffle, ...] = ()

    @property
    def has_cards(self) -> bool:
        return bool(self.shuffles)

    def due_slots(self, request: DeckRequest) -> list[Slot]:
        """The slots that the answer to a request opens."""
        if isinstance(request, Showdown):
            return [slot for shuffle in self.shuffles for slot in shuffle.into]
        return list(request.slots) if isinstance(request, Turn) else []

    def awaited(self, request: DeckRequest, owners: Owners) -> frozenset[bytes]:
        return frozenset(owners)

    def worked(
        self, request: DeckRequest, owners: Owners, author: bytes, work: DeckWork, checker: Checker
    ) -> tuple[Deck, Known]:
        if not isinstance(work, Deal) or [o.slot for o in work.cards] != self.due_slots(request):
            raise NotAllowed(Message("That is not what the game asked of the deck."))
        deck = self
        if isinstance(request, Shuffle):
            deck = replace(self, shuffles=(*self.shuffles, request))
        elif isinstance(request, Show):
            deck = self._having_shown(request)
        elif isinstance(request, Pass):
            deck = self._having_passed(request)
        return deck, cards_of(work.cards)

    def played(
        self, author: bytes, seat: int, openings: Sequence[Opening], checker: Checker
    ) -> Deck:
        """The showdown's audit is check enough where one program holds every card."""
        return self

    def next_deal(self, seq: int) -> Deck:
        return LocalDeck()


@dataclass(frozen=True, slots=True)
class ShuffleSeed:
    """What decides a local game's shuffles."""

    seed: int
    top: tuple[Card, ...] | None = None
    """Fixes the first shuffle of the first game."""
    dealt: Known = field(default_factory=dict)
    """Fixes these slots of the first game, as far as their shuffles still have those cards."""

    def cards(self, deck: LocalDeck, rematches: int) -> Known:
        cards: dict[Slot, Card] = {}
        for shuffle in deck.shuffles:
            first = shuffle.into.start
            rng = Random(f"deck {self.seed}/{rematches}/{first}")
            plain = PlainDeck(rng, None if rematches or first else self.top)
            plain.answer(shuffle)
            cards |= plain.cards if rematches or not self.dealt else self._fixed(plain.cards)
        return cards

    def _fixed(self, shuffled: Known) -> Known:
        pack = set(shuffled.values())
        places = {card: s for s, card in self.dealt.items() if s in shuffled and card in pack}
        fixed = {slot: card for card, slot in places.items()}
        rest = (card for card in shuffled.values() if card not in places)
        return {slot: fixed.get(slot) or next(rest) for slot in shuffled}
