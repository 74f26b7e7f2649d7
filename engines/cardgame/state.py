"""What every card game's state has: hands and a stock of slots, and the slots that are open."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, ClassVar, Self, TypeVar

from engines.cardgame.moves import CardMove
from engines.cardgame.notation import Pattern, TypedLine, pick, take_apart
from engines.cards import (
    CARD_TEXTS,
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
from engines.game import IllegalMove, Outcome, State, UnreadableMove
from engines.words import listed

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class CardState(State[CardMove]):
    WORDS: ClassVar[Mapping[str, str]]
    """The `vocabulary` that a player may type."""

    hands: tuple[tuple[Slot, ...], ...]
    stock: tuple[Slot, ...] = ()
    """Top first."""
    opened: Known = field(default_factory=dict)
    """Every slot of this deal that all have seen, even if it has since gone into a hand."""
    next_slot: Slot = 0
    request: DeckRequest | None = None
    face_up: bool = False
    """The game has ended, and every card is on show."""
    played_out: bool = False
    """The game has reached its result. One that was cut short is `face_up` without this."""

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats that win or lose together."""
        return sides_of(self.players, self.players)

    @property
    def is_reversed(self) -> bool:
        return False

    @property
    def playing(self) -> bool:
        """Whether play is up to the seats: the deck has nothing to do, and the game is not over."""
        return self.request is None and not self.face_up

    @property
    def outcome(self) -> Outcome | None:
        return self.verdict() if self.played_out else None

    @abstractmethod
    def verdict(self) -> Outcome:
        """Who has won and lost, once the game has been played out."""

    def is_open(self, slot: Slot) -> bool:
        return slot in self.opened

    def exposed(self, cards: Known) -> Self:
        return replace(self, opened={**self.opened, **cards}, face_up=True, request=None)

    def _ended(self, cards: Known) -> Self:
        return replace(self.exposed(cards), played_out=True)

    def require_playing(self) -> None:
        if self.face_up:
            raise IllegalMove("The game is over.")
        if self.request:
            raise IllegalMove("It is not your turn yet: wait for the cards.")

    def read(self, seat: int, text: str, known: Known) -> CardMove:
        legal = self.legal(seat, known)
        if len(exact := [move for move in legal if move.text == text]) == 1:
            return exact[0]  # As every logged move is, so it need not be taken apart.
        typed = take_apart(text, self.WORDS)
        fitting = next(filter(None, (list(filter(r.fits, legal)) for r in typed.readings)), [])
        if len(fitting) > 1:
            some = [move.text for move in fitting[:4]] + (["more"] if len(fitting) > 4 else [])
            raise UnreadableMove(f"That could be {listed(some, 'or')}. Say which.")
        return fitting[0] if fitting else self._likely_move(seat, typed, known)

    @abstractmethod
    def _likely_move(self, seat: int, typed: TypedLine, known: Known) -> CardMove:
        """What was most likely meant by a line that fits no legal move.

        `check` will refuse it and explain the rule. If no move can be made of it, raise BadMove.
        """

    def face_down_slots(self) -> Iterable[Slot]:
        """Every slot in play that may be hidden from someone."""
        return chain(*self.hands, self.stock)

    def other_slots(self) -> Iterable[Slot]:
        """Every slot in play that is in neither a hand nor the stock."""
        return ()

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

    def _shuffling(self, cards: Iterable[Card], under: tuple[Slot, ...] = ()) -> Self:
        """Ask for these cards to be shuffled into a new stock, `under` what is left of the old."""
        cards = tuple(sorted(cards))
        into = range(self.next_slot, self.next_slot + len(cards))
        stock = (*under, *into)
        return replace(self, stock=stock, next_slot=into.stop, request=Shuffle(cards, into))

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
        request = Show(tuple(grants)) if grants else None
        return replace(self, hands=tuple(hands), stock=stock, request=request)

    def _laying(self, seat: int, held: Sequence[Held], **changes: Any) -> Self:
        """Take cards out of a hand and open them. The `changes` say where they go."""
        gone = {each.slot for each in held}
        hands = with_item(self.hands, seat, tuple(s for s in self.hands[seat] if s not in gone))
        return replace(self, hands=hands, opened=self._opened_with(held), **changes)

    def _opened_with(self, held: Iterable[Held]) -> Known:
        return {**self.opened, **{slot: card for card, slot in held}}

    def hands_as_seen(self, viewer: int | None, known: Known) -> list[tuple[Card | None, ...]]:
        """Sorted. Another seat's cards are all None until the end, even those that were seen."""
        coming = {slot for _, slot in self.request.grants} if isinstance(self.request, Show) else ()
        hands = []
        for owner, slots in enumerate(self.hands):
            arrived = [slot for slot in slots if slot not in coming]
            seen = self.held(arrived, known) if owner == viewer or self.face_up else []
            hands.append((*(each.card for each in seen), *[None] * (len(slots) - len(seen))))
        return hands

    def view(self, seat: int | None, known: Known) -> dict[str, Any]:
        hands = self.hands_as_seen(seat, known)
        return {"hands": [texts(hand) for hand in hands], "stock": len(self.stock)}

    def pieces(self, known: Known) -> Counter[Hashable]:
        # The slots of a shuffle that is under way have no cards in them yet.
        shuffle = self.request if isinstance(self.request, Shuffle) else Shuffle((), range(0))
        stock = (slot for slot in self.stock if slot not in shuffle.into)
        slots = chain(stock, *self.hands, self.other_slots())
        return Counter(chain(shuffle.cards, (self.card(slot, known) for slot in slots)))

    def _shared_canonical(self) -> list[object]:
        request: object = None
        match self.request:
            case Shuffle(cards, into):
                request = ["shuffle", spelled(cards), into.start]
            case Show(grants):
                request = ["show", grants]
            case Turn(slots):
                request = ["turn", slots]
            case Showdown():
                request = ["showdown"]
        opened = [(slot, CARD_TEXTS[self.opened[slot]]) for slot in sorted(self.opened)]
        return [self.hands, self.stock, opened, self.next_slot, request, self.face_up]


@dataclass(frozen=True, kw_only=True)
class TurnState(CardState):
    """A game in which one seat moves at a time."""

    turn: int

    @property
    def to_move(self) -> frozenset[int]:
        return frozenset([self.turn] if self.playing else ())

    @property
    def next_seat(self) -> int:
        return (self.turn + 1) % self.players

    def _require_turn(self, seat: int, awaited: str = "play to come round to you") -> None:
        self.require_playing()
        if seat not in self.to_move:
            raise IllegalMove(f"It is not your turn: wait for {awaited}.")


@dataclass(frozen=True, kw_only=True)
class ScoredState(TurnState):
    """A game whose points may add up over deals, each of which is led by the next seat."""

    first_seat: int
    totals: tuple[int, ...]
    """Each side's points from the deals that have been scored."""
    deal: int = 1

    @property
    def stage(self) -> int:
        return self.deal

    def _next_deal(self, pack: Iterable[Card], **changes: Any) -> Self:
        """The `changes` must clear all else that belongs to one deal, such as a named suit."""
        seat, hands = (self.first_seat + 1) % self.players, ((),) * self.players
        cleared = replace(self, hands=hands, opened={}, **changes)
        return replace(cleared, deal=self.deal + 1, first_seat=seat, turn=seat)._shuffling(pack)


def texts(cards: Iterable[Card | None]) -> list[str | None]:
    """For a view, where a hidden card is None."""
    return [card and str(card) for card in cards]


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """A copy of a per-seat tuple with one seat's item changed."""
    return (*items[:index], item, *items[index + 1 :])


def sides_of(players: int, count: int) -> tuple[tuple[int, ...], ...]:
    """The seats of `count` sides that sit in turn."""
    return tuple(tuple(range(side, players, count)) for side in range(count))


def clockwise(first: int, players: int) -> list[int]:
    return [(first + step) % players for step in range(players)]
