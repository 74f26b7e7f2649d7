"""The vocabulary in which a game describes its table, so that front ends need hold no rules.

Only the fields that docs/extending.md lists are public. They come first, and keep their places.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from engines.cards import Card, Face
from engines.words import Message, joined

STORE = 0


def seat_topic(seat: int) -> str:
    """Name a seat as `explain` takes it. Each thing on a table has such a topic."""
    return f"seat {seat + 1}"


class Spot(NamedTuple):
    """A seat's cup, counted from 1 in sowing order, or its STORE."""

    seat: int
    cup: int

    @property
    def topic(self) -> str:
        return f"{seat_topic(self.seat)} {f'cup {self.cup}' if self.cup else 'store'}"


@dataclass(frozen=True, slots=True)
class CupRow:
    seat: int
    cups: tuple[int, ...]
    store: int


@dataclass(frozen=True, slots=True)
class CupChoice:
    """The move that selecting a cup makes, and what it would do."""

    move: str
    spot: Spot
    summary: str
    """This is a whole label, as on a button: `Sow cup 2 and capture 8`."""
    caption: str
    """This stands alone: `Drops 5 beads, ending in your store. It earns another go.`"""
    preview: str
    """This needs numbered cups: `[2] ends in your empty (5), capturing Ben's (2).`"""
    path: tuple[Spot, ...]
    """Where each bead is sown, in order."""
    marked: frozenset[Spot]
    """Where the last bead lands, and what it captures."""

    @property
    def drops(self) -> Mapping[Spot, int]:
        """How many beads each spot is sown."""
        return Counter(self.path)


@dataclass(frozen=True, slots=True)
class Board:
    """Two rows of cups. The near row is the viewer's; its cup 1 faces the far row's last."""

    near: CupRow
    far: CupRow
    choices: tuple[CupChoice, ...]
    last_sown: Spot | None


@dataclass(frozen=True, slots=True)
class Pile:
    """Cards that are drawn side by side over one short label, such as `stock 12` or `to beat`.

    A deep pile lists only what shows of it. With no cards it is drawn as an empty place.
    """

    faces: tuple[Face, ...]
    label: str
    name: str = ""
    """For a pile that is always there: a word that never changes, so that cards can move to it."""
    size: int = 0
    """How many cards it holds, if that may be more than it lists."""
    spread: bool = False
    """Each card matters as much as the last, so a screen with room should not overlap them."""

    def topic(self, place: int, seat: int | None = None) -> str:
        """It lies at this place, counted from 0, in the centre or else in front of a seat."""
        name = self.name or f"pile {place + 1}"
        return name if seat is None else f"{seat_topic(seat)} {name}"


def face_down(name: str, size: int, label: str) -> Pile:
    return Pile((None,) if size else (), label, name, size)


def stock_pile(size: int) -> Pile:
    return face_down("stock", size, Message("stock {n}", n=size))


@dataclass(frozen=True, slots=True)
class SeatCards:
    seat: int
    hand: tuple[Face, ...]
    note: str = ""
    """Up to about 18 characters: `passed`, `12 won, 1 basra`."""
    piles: tuple[Pile, ...] = ()
    """The few cards that lie in front of the seat. The viewer's can be chosen like its hand."""
    won: int | None = None
    """In a game where cards are won: how many lie face down beside the seat."""
    part: str = ""
    """A word or two, which no note takes the place of: `ATTACKER`, `skipped`."""

    @property
    def all_piles(self) -> tuple[Pile, ...]:
        """List its piles, and then the cards that it has won."""
        if self.won is None:
            return self.piles
        return (*self.piles, face_down("won", self.won, Message("won")))


@dataclass(frozen=True, slots=True)
class Fact:
    """A few words about the whole table, such as `trumps spades`, which are never cut short."""

    text: str
    is_stressed: bool = False
    """A player looks for it at a glance, as for trumps or a score."""
    suit: str = ""
    """The letter of a suit whose symbol may be drawn beside it."""
    name: str = ""
    """The term of the guide's that explains it."""

    def topic(self, place: int) -> str:
        return self.name or f"fact {place + 1}"


@dataclass(frozen=True, slots=True)
class CardChoice:
    """The move that selecting some cards, or none, can make."""

    move: str
    cards: tuple[Card, ...]
    """The viewer's cards that it plays."""
    targets: tuple[Card, ...]
    """Cards on the table to point out: what it beats or captures."""
    summary: str
    """This is a whole label, such as `Beat 2H with 3H`. Another package may give `plays 7D`."""
    warning: str = ""
    """If set, a screen for people says this and asks before it makes the move."""
    routine: Literal["repeat", "pass"] | None = None
    """`repeat` can be made over and over by one key, for as long as it is the only legal move.
    `pass` has a key of its own, and can be left to the program when it is the only legal move."""
    source: tuple[str, int | None] | None = None
    """For a move with no cards: the name of the pile that makes it when it is picked, in the
    centre or the viewer's, and which of its faces, unless any will do."""
    meaning: str = ""
    """One short sentence on what a newcomer could not guess from the label. Screens show it before
    the move is made, so picking a card never makes such a move by itself."""

    @property
    def label(self) -> str:
        """Screens show this. It is the summary, with a capital even if another package wrote it."""
        summary = self.summary
        return summary if isinstance(summary, Message) else summary[:1].upper() + summary[1:]


class Laid(NamedTuple):
    """A card of a trick, which lies in front of the seat that played it."""

    seat: int
    card: Card


class Trick(NamedTuple):
    cards: tuple[Laid, ...] = ()
    """The lead comes first."""
    winner: int | None = None
    """This seat has taken it, once it is finished."""


@dataclass(frozen=True, slots=True)
class Stepper:
    """Some choices that differ only by a number, as bids do. They share one button."""

    moves: tuple[str, ...]
    """Each is the `move` of a choice, lowest first. The button has that choice's label."""
    captions: tuple[str, ...]
    """Each says its move's number in a word at most: `nil`, `3`."""
    start: int
    """The place of the one to offer first."""


@dataclass(frozen=True, slots=True)
class SideScore:
    """One column of a score sheet."""

    seats: tuple[int, ...]
    label: str
    """The reader calls the side this: `Us`, `Them`, `You`, `Ben`."""
    deals: tuple[int, ...]
    """These are its points in each deal that has been scored."""
    total: int
    note: str = ""
    """A word or two about what else carries over: `3 bags`."""

    @property
    def text(self) -> str:
        """Give its running score by itself: `Us 212 · 3 bags`."""
        return joined([joined([self.label, self.total]), self.note], " · ")


@dataclass(frozen=True, slots=True)
class ScoreSheet:
    """The running score of a game of several deals. Its totals are always on the table."""

    sides: tuple[SideScore, ...]
    """The viewer's comes first, and the rest follow clockwise."""
    goal: str
    """This sentence says how the game is won."""


@dataclass(frozen=True, slots=True)
class CardTable:
    viewer: int | None
    seats: tuple[SeatCards, ...]
    """In seat order."""
    centre: tuple[Pile, ...]
    choices: tuple[CardChoice, ...]
    """One for each legal move of the viewer's."""
    tally: tuple[str, ...] = ()
    """At the end, these lines give the score item by item. A screen must wrap them."""
    sides: tuple[tuple[int, ...], ...] = ()
    """The seats of each, if anyone has a partner."""
    is_reversed: bool = False
    """Play is going anticlockwise."""
    facts: tuple[Fact, ...] = ()
    """These are the scene's `standing`, one by one, but for the totals of a `sheet`."""
    trick: Trick | None = None
    """A trick-taking game always has one. Once it is finished, it stays until the next lead."""
    last_trick: Trick | None = None
    """This is the deal's latest finished trick, which anyone may look at again."""
    stepper: Stepper | None = None
    sheet: ScoreSheet | None = None
    received: tuple[Card, ...] = ()
    """These cards of the viewer's hand have just been passed to it."""

    @property
    def others(self) -> tuple[SeatCards, ...]:
        """Every seat but the viewer's, clockwise from the viewer's left."""
        seats, viewer = self.seats, self.viewer
        return seats if viewer is None else (*seats[viewer + 1 :], *seats[:viewer])

    @property
    def labels(self) -> dict[str, str]:
        """Give each legal move its label, or its own text if another move has the same label."""
        uses = Counter(choice.label for choice in self.choices)
        return {c.move: c.label if uses[c.label] == 1 else c.move for c in self.choices}

    def is_partner(self, seat: int) -> bool:
        """Of the viewer."""
        return seat != self.viewer and any({seat, self.viewer} <= {*side} for side in self.sides)

    def remarks_on(self, seat: SeatCards) -> list[str]:
        """List all that is to be said beside a seat's name."""
        partner = Message("partner") if self.is_partner(seat.seat) else ""
        return [words for words in (partner, seat.part, seat.note) if words]


@dataclass(frozen=True, slots=True)
class Sheet:
    """Any other table, as lines of text and the viewer's legal moves."""

    lines: tuple[str, ...]
    choices: tuple[str, ...]


Terms = Mapping[str, str]
"""What each word of a game means. A key is a message, whose English is what `explain` takes."""


def _nothing(_: object) -> str:
    return ""


@dataclass(frozen=True, slots=True)
class Guide:
    """A game's own sentences about its table. None is made until somebody asks."""

    terms: Callable[[], Terms] = dict
    """A pile or a fact is explained by the term that it names, and a move by its first word."""
    card: Callable[[Card], str] = _nothing
    """It says what is special about a card that the viewer can see, if anything is."""
    seat: Callable[[int], str] = _nothing
    """It says what a seat's part and note mean."""
    verbs: tuple[str, ...] = ()
    """These terms are kinds of move, and are explained with the reason when none can be made."""


@dataclass(frozen=True, slots=True)
class Scene:
    """The table as one seat, or a watcher, sees it."""

    standing: str
    """How the game stands, in one line: `You 6, Ben 8`, `bout 7, trumps spades`."""
    prompt: str
    """What the viewer can do now, or nothing: `Sow cup 1, 2 or 6.`"""
    layout: Board | CardTable | Sheet
    guide: Guide = field(default=Guide(), compare=False, repr=False, kw_only=True)

    @property
    def labels(self) -> dict[str, str]:
        """Only a card game's moves have them."""
        return self.layout.labels if isinstance(self.layout, CardTable) else {}

    @property
    def facts(self) -> tuple[Fact, ...]:
        """A card table has its standing drawn on it, whole if another package wrote it."""
        if not isinstance(self.layout, CardTable):
            return ()
        return self.layout.facts or ((Fact(self.standing),) if self.standing else ())

    @property
    def headline(self) -> str:
        """A title line has the standing only if it is not drawn on the table."""
        return "" if self.facts else self.standing

    def without_choices(self) -> "Scene":
        layout: Any = self.layout
        return Scene(self.standing, "", replace(layout, choices=()), guide=self.guide)
