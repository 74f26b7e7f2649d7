"""What a player who counts the cards knows, kept up card by card so that rollouts are fast.

A rule of thumb is given one `Player`, which has no other seat's cards, so it cannot cheat. This is
for games of four in which the whole pack is dealt.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Generic, TypeVar

from engines.cardgame.moves import CardMove
from engines.cards import RANK_TEXTS, SUITS, Card, Known, Showdown
from engines.scene import Laid, Trick
from engines.tricks.rules import PLAY, Phase, Tricks

P = TypeVar("P", bound=Tricks)
Suits = dict[str, list[Card]]
"""This is a hand, with each suit's lowest card first."""

_SEATS = 4


class Count(Generic[P]):
    """Everyone at the table knows this much of the deal."""

    def __init__(self, position: P, values: Mapping[Card, int]) -> None:
        """`values` has the points of the cards that have any."""
        self.start = position
        """The count began here, so only what lasts all through the play may be read from it."""
        self.left = {suit: list(RANK_TEXTS) for suit in SUITS}
        """These ranks have not been played, lowest first."""
        self.voids: dict[str, set[int]] = {suit: set() for suit in SUITS}
        """These seats have failed to follow each suit."""
        self.won, self.points = [0] * _SEATS, [0] * _SEATS
        self.taken: list[Trick] = []
        self.trick: list[Laid] = []
        self.best = Laid(position.turn, position.pack[0])
        """This card is winning the trick, once one has been led."""
        self.at_stake = 0
        """The trick has this many points so far."""
        self._values, self._trumps = values, position.trumps
        for cards in (*(trick.cards for trick in position.taken), position.trick):
            for laid in cards:
                self.lay(laid)

    def lay(self, laid: Laid) -> int:
        """Note a card that is played, and give the seat that plays next."""
        (seat, card), trick = laid, self.trick
        rank, suit = card
        self.left[suit].remove(rank)
        self.at_stake += self._values.get(card, 0)
        if not trick:
            self.best = laid
        else:
            best, led = self.best.card, trick[0].card.suit
            if suit != led:
                self.voids[led].add(seat)
            if rank > best.rank if suit == best.suit else suit == self._trumps:
                self.best = laid
        trick.append(laid)
        if len(trick) < _SEATS:
            return (seat + 1) % _SEATS
        winner = self.best.seat
        self.taken.append(Trick(tuple(trick), winner))
        self.won[winner] += 1
        self.points[winner] += self.at_stake
        self.trick, self.at_stake = [], 0
        return winner


class Player(Generic[P]):
    """One seat knows the count, its own hand, and what it passed."""

    def __init__(self, count: Count[P], seat: int, known: Known) -> None:
        position = count.start
        self.count, self.seat = count, seat
        self.suits = suits_of(position, seat, known)
        self.passed = [known[slot] for slot in position.passed[seat] if slot in known]

    @property
    def to_come(self) -> tuple[int, ...]:
        """These seats play to the trick after this one."""
        return _seats_after(self.seat, len(self.count.trick))

    def out(self, suit: str) -> int:
        """Count the cards of a suit that the others hold."""
        return len(self.count.left[suit]) - len(self.suits[suit])

    def is_out(self, card: Card) -> bool:
        """Whether another seat holds this card."""
        return card.rank in self.count.left[card.suit] and card not in self.suits[card.suit]

    def lower(self, card: Card) -> int:
        """Count the others' cards that are below one of this hand's, in its suit."""
        return self.count.left[card.suit].index(card.rank) - self.suits[card.suit].index(card)

    def higher(self, card: Card) -> int:
        """Count the others' cards that are above one of this hand's, in its suit."""
        return self.out(card.suit) - self.lower(card)

    def void_chance(self, seat: int, suit: str) -> float:
        """Estimate the chance that another seat has none of a suit."""
        voids = self.count.voids[suit]
        if seat in voids:
            return 1.0
        return (1 - 1 / (_SEATS - 1 - len(voids) + (self.seat in voids))) ** self.out(suit)


@cache
def _seats_after(seat: int, laid: int) -> tuple[int, ...]:
    return tuple((seat + step) % _SEATS for step in range(1, _SEATS - laid))


def by_suit(cards: Iterable[Card]) -> Suits:
    suits: Suits = {suit: [] for suit in SUITS}
    for card in sorted(cards):
        suits[card.suit].append(card)
    return suits


def suits_of(position: Tricks, seat: int, known: Known) -> Suits:
    return by_suit([position.opened.get(slot) or known[slot] for slot in position.hands[seat]])


def playing(position: Tricks, seat: int, known: Known, card: Card) -> CardMove:
    """Make the move that plays this card."""
    hand = position.held(position.hands[seat], known)
    return CardMove(PLAY, tuple(held for held in hand if held.card == card))


def played_out(
    position: P, cards: Known, values: Mapping[Card, int], choose: Callable[[Player[P]], Card]
) -> P | None:
    """Play the rest of the tricks by one rule of thumb, if the first has begun or is about to."""
    if position.phase is not Phase.PLAY:
        return None
    count, seat = Count(position, values), position.turn
    players = [Player(count, each, cards) for each in range(_SEATS)]
    for _ in range(sum(map(len, position.hands))):
        player = players[seat]
        card = choose(player)
        player.suits[card.suit].remove(card)
        seat = count.lay(Laid(seat, card))
    taken, hands = tuple(count.taken), ((),) * _SEATS
    return replace(position, hands=hands, trick=(), taken=taken, turn=seat, request=Showdown())


def distinct(position: Tricks, moves: list[CardMove], values: Mapping[Card, int]) -> list[CardMove]:
    """Keep the first of any cards that are worth the same and have no live card between them."""
    if position.phase is not Phase.PLAY:
        return moves
    gone = {card for trick in position.taken for _, card in trick.cards}
    gone.update(move.cards[0] for move in moves)
    kinds: dict[tuple[str, int, int], CardMove] = {}
    for move in moves:
        [card] = move.cards
        below = sum(Card(rank, card.suit) not in gone for rank in range(2, card.rank))
        kinds.setdefault((card.suit, below, values.get(card, 0)), move)
    return list(kinds.values())
