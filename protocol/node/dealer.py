"""One peer's secret side of the deck: the entries that it owes, and the cards that it may see."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from engines.cards import NOTHING, Card, DeckRequest, Held, Known, Slot
from engines.game import Move
from protocol.actions import Action, Deal, DeckWork, Follow, Opening, Play
from protocol.deck.local import LocalDeck, ShuffleSeed
from protocol.match.match import Match


class Dealer(ABC):
    is_instant = False
    """Whether its work takes no time, and no other peer."""

    def __init__(self, key: bytes) -> None:
        self._key = key

    def known(self, match: Match, seat: int | None) -> Known:
        """What one of this peer's seats has seen in this deal, and nothing more."""
        if match.deck is None or seat is None or seat not in match.seats_of(self._key):
            return NOTHING
        return self._read(match, seat, match.deck.seen_by(seat))

    def play(self, match: Match, seat: int, move: Move, *, by_clock: bool = False) -> Play:
        """The entry for a move, which opens those of its cards that were hidden."""
        is_open = match.state.is_open
        cards = tuple(self._opening(match, seat, h) for h in move.held if not is_open(h.slot))
        logged, slots = match.state.logged_form(move)
        if seat in match.stand_ins:
            return Play(seat, logged.text, cards, "standin", slots)
        return Play(seat, logged.text, cards, "clock" if by_clock else None, slots)

    def owes(self, match: Match) -> bool:
        """Whether play is waiting for something from this peer that needs no person."""
        return self._key in match.working and not match.deck_objection

    def work(self, match: Match) -> Action:
        """What this peer `owes`. It is due by its own engine, never because it is asked."""
        if request := match.deck_request:
            return self._answer(match, request)
        seat = min(match.state.to_move.intersection(match.seats_of(self._key)))
        return self.play(match, seat, match.state.automatic(seat, self.known(match, seat)))

    def follow(self, match: Match, seat: int, seeds: Iterable[bytes]) -> Follow | None:
        """Make the entry that brings a phone's seat to this host, if a seed opens its hand."""
        return None

    @abstractmethod
    def _read(self, match: Match, seat: int, slots: list[Slot]) -> dict[Slot, Card]: ...

    @abstractmethod
    def _opening(self, match: Match, seat: int, held: Held) -> Opening: ...

    @abstractmethod
    def _answer(self, match: Match, request: DeckRequest) -> DeckWork: ...


class LocalDealer(Dealer):
    is_instant = True

    def __init__(self, key: bytes, seed: ShuffleSeed) -> None:
        super().__init__(key)
        self._seed = seed

    def _read(self, match: Match, seat: int, slots: list[Slot]) -> dict[Slot, Card]:
        assert isinstance(match.deck, LocalDeck)
        cards = self._seed.cards(match.deck, match.rematches)
        return {slot: cards[slot] for slot in slots}

    def _opening(self, match: Match, seat: int, held: Held) -> Opening:
        return Opening(held.slot, str(held.card))

    def _answer(self, match: Match, request: DeckRequest) -> DeckWork:
        assert isinstance(match.deck, LocalDeck)
        cards, due = self._seed.cards(match.deck, match.rematches), match.deck.due_slots(request)
        return Deal(tuple(Opening(slot, str(cards[slot])) for slot in due))
