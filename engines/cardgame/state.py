"""What every card game's state has: hands and a stock of slots, and the slots that are open."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, ClassVar, Self, TypeVar

from engines.cardgame.moves import CardMove
from engines.cardgame.notation import Pattern, Typed, pick, take_apart
from engines.cards import (
    Card,
    DeckRequest,
    Held,
    Known,
    Show,
    Showdown,
    Shuffle,
    Slot,
    Turn,
    spelled,
)
from engines.game import IllegalMove, State, UnreadableMove
from engines.words import listed

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class CardState(State[CardMove]):
    WORDS: ClassVar[Mapping[str, str]]
    """Each word that a player may type, with the name of its verb; or nothing, to ignore it."""

    hands: tuple[tuple[Slot, ...], ...]
    stock: tuple[Slot, ...] = ()
    """Top first."""
    opened: Known = field(default_factory=dict)
    """Every slot of this deal that all have seen, even if it has since gone into a hand."""
    next_slot: Slot = 0
    asking: DeckRequest | None = None
    face_up: bool = False
    """The game has ended, and every card is on show."""

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def playing(self) -> bool:
        """Whether play is up to the seats: the deck has nothing to do, and the game is not over."""
        return self.asking is None and not self.face_up

    @property
    def request(self) -> DeckRequest | None:
        return self.asking

    def is_open(self, slot: Slot) -> bool:
        return slot in self.opened

    def exposed(self, cards: Known) -> Self:
        return replace(self, opened={**self.opened, **cards}, face_up=True, asking=None)

    def read(self, seat: int, text: str, known: Known) -> CardMove:
        typed = take_apart(text, self.WORDS)
        legal = self.legal(seat, known)
        fitting = next(filter(None, (list(filter(r.fits, legal)) for r in typed.readings)), [])
        if len(fitting) > 1:
            some = [move.text for move in fitting[:4]] + ["more"] * (len(fitting) > 4)
            raise UnreadableMove(f"That could be {listed(some, 'or')}. Say which.")
        return fitting[0] if fitting else self._attempt(seat, typed, known)

    @abstractmethod
    def _attempt(self, seat: int, typed: Typed, known: Known) -> CardMove:
        """What was most likely meant by a line that fits no legal move.

        `check` will refuse it and explain the rule. If no move can be made of it, raise BadMove.
        """

    def face_down_slots(self) -> Iterable[Slot]:
        """Every slot in play that may be hidden from someone."""
        return chain(*self.hands, self.stock)

    def card(self, slot: Slot, known: Known) -> Card | None:
        return self.opened.get(slot) or known.get(slot)

    def held(self, slots: Iterable[Slot], known: Known) -> list[Held]:
        """Those of the slots that are open or `known`, in canonical order."""
        opened = self.opened
        return sorted(Held(card, s) for s in slots if (card := opened.get(s) or known.get(s)))

    def _named(
        self, patterns: Iterable[Pattern], slots: Iterable[Slot], known: Known
    ) -> tuple[Held, ...]:
        """The seat's cards that a player has named. Raises IllegalMove if one is not there."""
        held = self.held(slots, known)
        cards, missing = pick(patterns, (each.card for each in held))
        if missing:
            yours = (
                f" You have {spelled(each.card for each in held)}." if 0 < len(held) <= 12 else ""
            )
            other = "other " if any(map(missing[0].fits, cards)) else ""
            raise IllegalMove(f"You have no {other}{missing[0]} to play.{yours}")
        return tuple(each for each in held if each.card in cards)

    def _require_held(self, move: CardMove, slots: Sequence[Slot], known: Known) -> None:
        """Each card of the move must be a different one of `slots`, and be what it claims."""
        if len({each.slot for each in move.held}) < len(move.held):
            raise IllegalMove("A card is named twice. Name each card once.")
        for card, slot in move.held:
            if slot not in slots or (self.card(slot, known) or card) != card:
                raise IllegalMove(f"You have no {card} to play.")

    def _shuffling(self, cards: Iterable[Card]) -> Self:
        """Ask for these cards to be shuffled into a new stock."""
        cards = tuple(sorted(cards))
        into = range(self.next_slot, self.next_slot + len(cards))
        return replace(self, stock=tuple(into), next_slot=into.stop, asking=Shuffle(cards, into))

    def _dealing(self, counts: Iterable[tuple[int, int]]) -> Self:
        """Give each (seat, count) in turn that many cards, while the stock lasts.

        It then asks for them to be shown to their seats, unless there is nothing to show.
        """
        hands, stock = list(self.hands), self.stock
        grants: list[tuple[int, Slot]] = []
        for seat, count in counts:
            drawn, stock = stock[: max(0, count)], stock[max(0, count) :]
            hands[seat] += drawn
            grants += [(seat, slot) for slot in drawn if slot not in self.opened]
        asking = Show(tuple(grants)) if grants else None
        return replace(self, hands=tuple(hands), stock=stock, asking=asking)

    def _hands_without(self, seat: int, held: Iterable[Held]) -> tuple[tuple[Slot, ...], ...]:
        gone = {each.slot for each in held}
        return with_item(self.hands, seat, tuple(s for s in self.hands[seat] if s not in gone))

    def _opened_with(self, held: Iterable[Held]) -> Known:
        return {**self.opened, **{slot: card for card, slot in held}}

    def hands_as_seen(self, viewer: int | None, known: Known) -> list[tuple[Card | None, ...]]:
        return [self._hand_as_seen(owner, viewer, known) for owner in range(self.players)]

    def _hand_as_seen(
        self, owner: int, viewer: int | None, known: Known
    ) -> tuple[Card | None, ...]:
        """Sorted. Another seat's cards are all None until the end, even those that were seen."""
        slots = self.hands[owner]
        coming = {slot for _, slot in self.asking.grants} if isinstance(self.asking, Show) else ()
        arrived = [slot for slot in slots if slot not in coming]
        seen = self.held(arrived, known) if owner == viewer or self.face_up else []
        return (*(each.card for each in seen), *[None] * (len(slots) - len(seen)))

    def _shared_view(self, seat: int | None, known: Known) -> dict[str, Any]:
        hands = self.hands_as_seen(seat, known)
        return {
            "hands": [[card and str(card) for card in hand] for hand in hands],
            "stock": len(self.stock),
        }

    def _pieces_with(self, known: Known, *elsewhere: Iterable[Slot]) -> Counter[Hashable]:
        """The cards in the hands, the stock and each other place."""
        if isinstance(self.asking, Shuffle):  # The stock's slots have no cards in them yet.
            stock: Iterable[Card | None] = self.asking.cards
        else:
            stock = (self.card(slot, known) for slot in self.stock)
        others = (self.card(slot, known) for slot in chain(*self.hands, *elsewhere))
        return Counter(chain(stock, others))

    def _shared_canonical(self) -> list[object]:
        asking: object = None
        match self.asking:
            case Shuffle(cards, into):
                asking = ["shuffle", spelled(cards), into.start]
            case Show(grants):
                asking = ["show", grants]
            case Turn(slots):
                asking = ["turn", slots]
            case Showdown():
                asking = ["showdown"]
        opened = [(slot, str(card)) for slot, card in sorted(self.opened.items())]
        return [self.hands, self.stock, opened, self.next_slot, asking, self.face_up]


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """A copy of a per-seat tuple with one seat's item changed."""
    return (*items[:index], item, *items[index + 1 :])


def clockwise(first: int, players: int) -> list[int]:
    return [(first + step) % players for step in range(players)]
