"""A deck that knows every card and answers at once: for one computer, and for bots' rollouts."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from engines.cards import (
    NOTHING,
    Card,
    DeckRequest,
    Known,
    Pass,
    Show,
    Showdown,
    Shuffle,
    Slot,
    Turn,
)


def stacked(top: Sequence[Card], pack: Sequence[Card]) -> list[Card]:
    """These cards first, and the rest of the pack in canonical order."""
    return [*top, *sorted(set(pack).difference(top))]


class PlainDeck:
    def __init__(
        self, rng: Random, top: Sequence[Card] | None = None, cards: Known = NOTHING
    ) -> None:
        """`top` fixes the first shuffle. `cards` says what lies in slots that exist already."""
        self.cards: dict[Slot, Card] = dict(cards)
        self._rng = rng
        self._top = top
        self._shown: dict[int, dict[Slot, Card]] = defaultdict(dict)

    def known(self, seat: int | None) -> Known:
        """What has been shown to one seat."""
        return NOTHING if seat is None else dict(self._shown[seat])

    def answer(self, request: DeckRequest) -> Known:
        """Do as asked, and return the cards that are opened to all."""
        match request:
            case Shuffle(cards, into):
                top, self._top = self._top, None
                order = self._rng.sample(cards, len(cards)) if top is None else stacked(top, cards)
                self.cards.update(zip(into, order, strict=True))
            case Show(grants) | Pass(grants):
                for seat, slot in grants:
                    self._shown[seat][slot] = self.cards[slot]
            case Turn(slots):
                return {slot: self.cards[slot] for slot in slots}
            case Showdown():
                return dict(self.cards)
        return NOTHING
