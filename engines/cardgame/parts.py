"""The parts that a card game is composed of: its rules, its notation and its presentation.

Each is made of functions of the game's own position. They must have names, and not be lambdas,
because a review sends states to other processes.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from engines.cardgame.moves import CardMove, Verb
from engines.cardgame.notation import TypedLine
from engines.cardgame.position import CardPosition
from engines.cards import (
    CARD_TEXTS,
    Card,
    Face,
    Known,
    Pass,
    Show,
    Showdown,
    Shuffle,
    Turn,
    written,
)
from engines.scene import CardChoice, CardTable, Fact, Pile, SeatCards, Terms
from engines.setup import Setup
from engines.words import Voice

P = TypeVar("P", bound=CardPosition)


@dataclass(frozen=True, slots=True)
class Rules(Generic[P]):
    """The rest of the rules are the methods of the position."""

    opening: Callable[[Setup, int], P]
    """It takes the first seat, and gives the position before the first shuffle."""
    check: Callable[[P, int, CardMove, Known], None]
    """It refuses a seat's move, as `State.check` does."""


@dataclass(frozen=True, slots=True)
class Notation(Generic[P]):
    """A notation reads what a player types, and writes a position down for programs."""

    words: Mapping[str, str]
    """A player may type this `vocabulary`."""
    likely_move: Callable[[P, int, TypedLine, Known], CardMove]
    """It guesses what a seat meant by a line that fits no legal move, for `check` to refuse.

    It raises BadMove if no move can be made of the line.
    """
    view: Callable[[P], dict[str, Any]]
    """It gives the fields of `State.view`, other than `hands` and `stock`."""
    canonical: Callable[[P], Sequence[object]]
    face_down_verbs: tuple[Verb, ...] = ()
    """These moves play cards without opening them, so the log has only their names and slots."""
    instead_of_cards: Callable[[P], str] | None = None
    """It says what to type, at a point where no move names a card."""


@dataclass(frozen=True, slots=True)
class Explanations(Generic[P]):
    """Each function gives the part of `engines.scene.Guide` that it is named after."""

    terms: Callable[[P], Terms]
    card: Callable[[P, Card], str]
    seat: Callable[[P, Voice, int], str]
    verbs: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Presentation(Generic[P]):
    """Each function gives the part of `engines.scene`, or of `State`, that it is named after."""

    facts: Callable[[P, int | None, Voice], Iterable[Fact]]
    """It takes the viewer."""
    prompt: Callable[[P, Sequence[CardMove], Known, Voice], str]
    """It takes the viewer's legal moves, and is called only if there are some."""
    seat_cards: Callable[[P, int, tuple[Face, ...]], SeatCards]
    """It takes a seat, and its hand as the viewer sees it."""
    centre: Callable[[P], tuple[Pile, ...]]
    choice: Callable[[P, CardMove, Voice], CardChoice]
    tally: Callable[[P, Sequence[tuple[Face, ...]], Voice], Iterable[str]]
    """It takes every hand, once the game has been played out or cut short."""
    describe: Callable[[P, int, CardMove, Voice], str]
    describe_answer: Callable[[P, Known, Voice], str]
    guide: Explanations[P]
    skipped: Callable[[P, P], Iterable[int]] | None = None
    """It takes the positions before and after a move, and gives the seats that miss a turn."""
    completed: Callable[[P, CardTable, Known, Voice], CardTable] | None = None
    """It adds to the table what only some games have, such as a trick."""


def texts(cards: Iterable[Card | None]) -> list[str | None]:
    """Write cards for a view, where a hidden card is None."""
    return [card and str(card) for card in cards]


def canonical_cards(position: CardPosition) -> list[object]:
    """Write down what every position has, for a game's `canonical` to include."""
    request: object = None
    match position.request:
        case None:
            pass
        case Shuffle(cards, into):
            request = ["shuffle", written(cards), into.start]
        case Show(grants):
            request = ["show", grants]
        case Pass(grants):
            request = ["pass", grants]
        case Turn(slots):
            request = ["turn", slots]
        case Showdown():
            request = ["showdown"]
    opened = [(slot, CARD_TEXTS[position.opened[slot]]) for slot in sorted(position.opened)]
    return [position.hands, position.stock, opened, position.next_slot, request, position.face_up]
