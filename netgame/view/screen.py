"""All that the console, the page and `plain` may know of a table: a `Screen`, and its cues.

Its words are messages, which each front end renders for its own reader.
"""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from engines.analysis import Analysis, ScoredMove
from engines.cards import Card
from engines.scene import Scene, Spot
from engines.words import Message, Voice, sentences
from netgame.table.commands.command import Button, Group
from netgame.view.knocks import Arrival, Knock

Path = tuple[str, ...]


class Status(Struct, frozen=True):
    mood: Literal["act", "wait", "trouble", "over"]
    facts: str
    typing: str = ""
    """What can be typed about it. A screen that has buttons for that leaves it out."""
    note: str = ""
    """What one of the choices would do."""
    mover: str = ""
    """The person at this screen whose move it is, if it is anyone's."""

    @property
    def text(self) -> str:
        call = Message("YOUR MOVE, {name}.", name=self.mover) if self.mover else ""
        return sentences(call, self.facts, self.typing, self.note)


class Seat(NamedTuple):
    name: str | None
    bot: str | None
    is_browser: bool
    is_due: bool
    is_away: bool
    is_winner: bool
    is_loser: bool
    """It was left with its cards, in a game that has no scores."""


class Lobby(Struct, frozen=True):
    invitation: tuple[str, ...]
    terms: list[str]
    disclosure: list[str]
    """Whether the game is rated, and who can see which cards."""
    vacancies: Mapping[int, str]
    """What to call each empty seat."""
    moves_up: Mapping[int, Button]
    removals: Mapping[int, Button]


class Link(NamedTuple):
    url: str
    is_wanted: bool
    """It is to be shown in the lobby, for someone to scan."""
    seat: int | None = None
    name: str = ""

    @property
    def is_door(self) -> bool:
        return self.seat is None and not self.name


class Standing(NamedTuple):
    name: str
    wins: int
    draws: int
    losses: int
    note: str


class Field(NamedTuple):
    key: str
    label: str
    options: Mapping[str, str]
    """The label of each value."""
    value: str
    note: str = ""


class Form(Struct, frozen=True):
    """The host's form for the next game."""

    fields: list[Field]
    standings: list[Standing]
    note: str
    start: Button | None
    """It is None while the form would be refused, and the note then says why."""


class Evening(Struct, frozen=True):
    tonight: str
    """The score in one line, between games."""
    standings: list[Standing]
    games: str
    outlook: str
    buttons: list[Button]
    form: Form | None


class HintRow(NamedTuple):
    path: Path
    scored: ScoredMove
    who: str
    """Whose move it is, unless it is the reader's."""
    best: bool
    lead: float
    """The score from the reader's side, whoever moves."""
    is_open: bool
    depth: int


class Hints(Struct, frozen=True):
    unfolds: bool
    told: list[str]
    """The others who are told of each hint."""
    excuse: str
    """What to say when there are no rows."""
    is_busy: bool
    depth: int
    rows: list[HintRow]
    analysis: Analysis | None
    labels: Mapping[str, str]
    """What to call each move, in a card game."""


class Turn(Struct, frozen=True):
    lasted_s: float
    left_s: float | None
    status: Status


class Lesson(NamedTuple):
    """Its step's words are the screen's status."""

    heading: str
    wants: Literal["move", "go"] | None
    marks: tuple[str, ...]
    """These are the topics of what it points at."""
    hint: str
    has_chat: bool
    """The learner is waiting in a room, and shares in its chat."""


class MenuGroup(NamedTuple):
    name: Group
    label: str
    buttons: list[Button]


class Screen(Struct, frozen=True, kw_only=True):
    id: str
    seq: int
    game: str
    variant: str
    title: str
    heading: str
    """The title, with any rules that have been changed."""
    seats: list[Seat]
    voice: Voice
    people: tuple[int, ...]
    viewer: int | None
    """Whose hand is on the screen."""
    lobby: Lobby | None
    invitation: tuple[str, ...]
    """How friends who run netgame can join."""
    scene: Scene
    by_suit: bool
    move_number: int
    bots: str
    curtain: str | None
    """The name of whoever should take the keyboard, while the hands are hidden."""
    status: Status
    replies: list[Button]
    has_choices: bool
    """The replies are more than a yes and a no, so any screen should show them."""
    refusal: str
    news: str
    """Since someone here last gave a line, a move was made for them or they were called back."""
    link: Status
    hold_up: Status | None
    """Who is away, and what can be done about it."""
    turn: Turn | None
    knocks: list[Knock]
    links: list[Link]
    evening: Evening | None
    hints: Hints | None
    lesson: Lesson | None
    off: Mapping[str, str]
    """Why each of the commands that have a key or a fixed button is off, or else nothing."""
    traits: frozenset[str]
    """Which the game has of `cards`, `hints`, `draw all` and `pass`."""
    is_host: bool
    is_shared: bool
    is_cut_off: bool
    has_others: bool
    is_over: bool
    shows_ended_deal: bool
    is_due: bool
    """It waits for a move or an answer from someone here."""
    is_asking: bool
    """A request is open, or this screen has a question of its own."""
    is_confirming: bool
    is_sending: bool
    is_automatic: bool
    """The program is about to take the turn of the person who is awaited here."""
    is_fleeting: bool
    """The program is about to move on from this position by itself."""

    @property
    def is_playing(self) -> bool:
        return not (self.lobby or self.is_over)

    @property
    def levels(self) -> list[str | None]:
        return [seat.bot for seat in self.seats]


class Played(NamedTuple):
    """What everyone saw of a move: the cards laid down, or the cup and its beads' path."""

    seat: int
    cards: tuple[Card, ...] = ()
    spot: Spot | None = None
    path: tuple[Spot, ...] = ()


class Told(Struct, frozen=True):
    """These are new lines of history."""

    lines: list[str]
    result: str = ""
    played: Played | None = None


class DealShown(Struct, frozen=True):
    scene: Scene


class KnockShown(Struct, frozen=True):
    knock: Knock
    is_alone: bool


class KnockAnswered(Struct, frozen=True):
    text: str


class Explained(Struct, frozen=True):
    """Someone at this screen has asked what one thing means, or with no `topic`, everything."""

    topic: str
    title: str
    text: str


class Rung(Struct, frozen=True):
    """Someone has nudged a person at this screen."""


class Confirming(Struct, frozen=True):
    """The screen has a question about the line that it was just given."""


class NextPerson(Struct, frozen=True):
    """The screen is changing hands, so anything typed or opened on it must go."""


class KeysQuiet(Struct, frozen=True):
    """The keyboard has been left alone for long enough that Enter counts again."""


class MovedOn(Struct, frozen=True):
    """The person has looked long enough at the end of a deal."""


class TurnLost(Struct, frozen=True):
    """Whatever has been typed or staged on this screen so far must not become a move."""

    cause: Literal["clock", "move", "undo"]


class Pointed(Struct, frozen=True):
    """This is the move that a lesson wants."""

    move: str


class Follow(Struct, frozen=True):
    """This controller is done, and the screen is to follow another in its place."""

    open_screen: Any


OfTheTable = Told | DealShown | Arrival | KnockShown | KnockAnswered | Rung
Cue = (
    OfTheTable
    | Confirming
    | NextPerson
    | KeysQuiet
    | MovedOn
    | TurnLost
    | Explained
    | Pointed
    | Follow
)
