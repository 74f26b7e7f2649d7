"""Cards, the slots that stand for them while they are face down, and what a game asks of a deck."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple

JACK, QUEEN, KING, ACE = 11, 12, 13, 14
SUITS = ("C", "D", "H", "S")
RANK_TEXTS = {rank: str(rank) for rank in range(2, 11)} | {
    JACK: "J",
    QUEEN: "Q",
    KING: "K",
    ACE: "A",
}


class Card(NamedTuple):
    """Cards sort in canonical order: by rank, then clubs, diamonds, hearts, spades; jokers last."""

    rank: int
    suit: str

    def __str__(self) -> str:
        return RANK_TEXTS.get(self.rank, "X") + self.suit

    @property
    def is_joker(self) -> bool:
        return self.rank > ACE


PACK = tuple(Card(rank, suit) for rank in RANK_TEXTS for suit in SUITS)
JOKERS = (Card(15, "R"), Card(16, "B"))
CARDS: Mapping[str, Card] = {str(card): card for card in PACK + JOKERS}
"""This finds a card by its canonical text."""
CARD_TEXTS: Mapping[Card, str] = {card: text for text, card in CARDS.items()}
"""This is quicker than `str`, for the digest of every open card at every move."""


def written(cards: Iterable[Card]) -> str:
    """Write cards as a move or a digest has them, as in `4C 4H`. A person reads `words.spelled`."""
    return " ".join(map(CARD_TEXTS.__getitem__, cards))


Face = Card | None
"""None is a card's back."""
Slot = int
"""A face-down card. No slot's number is used twice in a game."""

Known = Mapping[Slot, Card]
"""What someone knows beyond the public state."""

NOTHING: Known = MappingProxyType({})


class Held(NamedTuple):
    """A card together with its slot, as a move from a hand carries it."""

    card: Card
    slot: Slot


@dataclass(frozen=True, slots=True)
class Shuffle:
    """Put these cards, in an order that nobody knows, into these new slots, top first."""

    cards: tuple[Card, ...]
    into: range


@dataclass(frozen=True, slots=True)
class Show:
    """Let each seat, and nobody else, see the slots that are paired with it."""

    grants: tuple[tuple[int, Slot], ...]


@dataclass(frozen=True, slots=True)
class Pass:
    """Take hidden slots from the seats that hold them, and show each to the seat paired with it."""

    grants: tuple[tuple[int, Slot], ...]


@dataclass(frozen=True, slots=True)
class Turn:
    """Open these slots to all."""

    slots: tuple[Slot, ...]


@dataclass(frozen=True, slots=True)
class Showdown:
    """The deal has ended: open every slot of it, so that it can be audited and scored."""


DeckRequest = Shuffle | Show | Pass | Turn | Showdown
