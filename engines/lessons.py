"""The form of a lesson: a stacked deal, the other seats' moves, and steps.

The learner has seat 0, which is also the game's first seat. Moves are canonical text. Answers that
need no person are never scripted, and only the first shuffle is stacked.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import NamedTuple

from engines.cards import CARDS, Card
from engines.scene import Spot
from engines.words import Message

LEARNER = 0
NAMES = BASIL, CLEO, DEV = "Basil", "Cleo", "Dev"
"""Seats 1, 2 and 3 are called this in every language."""


class Place(NamedTuple):
    """A pile, by its `Pile.name`. It lies in front of a seat, or else in the centre."""

    name: str
    seat: int | None = None


Mark = Card | Place | Spot


@dataclass(frozen=True, slots=True)
class Step:
    """It is shown, the learner makes one of its `moves` or goes on, and the `replies` follow."""

    text: Message
    moves: tuple[str, ...] = ()
    """Each of these makes the point. With none, the step waits for `go`."""
    _: KW_ONLY
    miss: str = ""
    """This says why any other legal move misses the point."""
    misses: Mapping[str, str] = field(default_factory=dict)
    """These moves have reasons of their own."""
    replies: tuple[str, ...] = ()
    """The other seats make these moves, each by the `replier` of its moment."""
    at: tuple[Mark, ...] | None = None
    """If given, it points at these in place of the cards that its text names."""

    @property
    def marks(self) -> tuple[Mark, ...]:
        """List what to point at. All of it is on the learner's table."""
        return tuple(_cards_named(self.text)) if self.at is None else self.at

    def hint(self, legal: Collection[str]) -> str:
        """Give the first of its moves that an earlier choice has not used up."""
        return next(move for move in self.moves if move in legal)

    def objection(self, move: str) -> str:
        """Say why a legal move misses the point, if it does."""
        return "" if move in self.moves else self.misses.get(move, self.miss)


@dataclass(frozen=True, slots=True)
class Lesson:
    title: str
    """This follows a colon, so it has no capital: `trumps`."""
    steps: tuple[Step, ...]
    _: KW_ONLY
    variant: str | None = None
    players: int | None = None
    rules: Mapping[str, int] = field(default_factory=dict)
    """These three are as `Game.setup` takes them."""
    top: tuple[Card, ...] = ()
    """The first shuffle puts these cards first."""
    before: tuple[str, ...] = ()
    """These moves are made unseen before the first step, each by the lowest seat awaited."""


def replier(to_move: Iterable[int]) -> int:
    """Choose the seat that makes a step's next reply."""
    return min(seat for seat in to_move if seat != LEARNER)


def cards(*groups: str) -> tuple[Card, ...]:
    """Read groups of cards, such as hands, into one run."""
    return tuple(CARDS[text] for group in groups for text in group.split())


def script(*lines: str) -> tuple[str, ...]:
    """Read lines of moves that have commas between them."""
    return tuple(move for line in lines for move in line.split(", "))


def _cards_named(text: Message) -> Iterator[Card]:
    return (argument for argument in text.args.values() if isinstance(argument, Card))


SUITS_AND_RANKS = Step(
    Message(
        "The suits are clubs ({club}), diamonds ({diamond}), hearts ({heart}) and spades ({spade})."
        " Ranks run up from 2 to 10, then jack (J), queen (Q), king (K) and ace (A).",
        club=CARDS["2C"],
        diamond=CARDS["2D"],
        heart=CARDS["2H"],
        spade=CARDS["2S"],
    ),
    at=(),
)
REAL_GAME = Step(Message("That is all that you need. Next comes a real game, at the easy level."))
"""This is the last step of every game's last lesson."""
