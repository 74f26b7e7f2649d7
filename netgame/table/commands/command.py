"""What a command is, and the one list of them. Buttons, menus, help and refusals all come from it.

A command's function reads its argument and checks it, but changes nothing. It raises NotAllowed, or
returns the deed. So a screen can ask whether a line would be refused, and offers it only if not.
"""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import Literal, NamedTuple

from msgspec import Struct, field

from engines.words import Message
from netgame.table.line import Line
from netgame.table.table import Table
from protocol.actions import Action
from protocol.node.role import CHANGING_HOST
from protocol.refusals import NotAllowed
from protocol.room.room import Room
from protocol.room.seating import Lineup

Deed = Action | Lineup | Callable[[], object]
"""An entry to propose, a table to go on to, or anything else to do."""
Prepare = Callable[[Table, Line], Deed]
Group = Literal["help", "invite", "game", "people", "settings", "leave"]

GROUPS: dict[Group, str] = {
    "help": Message("Rules and help"),
    "invite": Message("Invite someone"),
    "game": Message("This game"),
    "people": Message("People"),
    "settings": Message("Settings"),
    "leave": Message("Leave"),
}
ONLY_THE_HOST = Message("Only the host can do that. Ask them.")


class Button(NamedTuple):
    label: str
    argument: str = ""
    advice: str = ""
    """A sentence that says what to type, for a screen that has no buttons."""
    word: str = ""
    """Its command. One that a command makes for itself may leave this out."""

    @property
    def line(self) -> Line:
        return Line(f"{self.word} {self.argument}".strip(), self.word, self.argument)


class Commands(Struct, frozen=True):
    """All that one kind of table takes, by word."""

    listed: dict[str, "Command"] = field(default_factory=dict)
    preparers: dict[str, Prepare] = field(default_factory=dict)


IN_GAMES, IN_LESSONS = Commands(), Commands()
EVERYWHERE = IN_GAMES, IN_LESSONS
COMMANDS = IN_GAMES.listed
"""Every word is among these, so a line is parsed in the same way at any table."""


def taken_at(table: Table) -> Commands:
    return IN_LESSONS if table.teaching else IN_GAMES


class Command(Struct, frozen=True):
    """Used as a decorator, it enters the list with the function that prepares its deed."""

    word: str
    group: Group
    help: str = ""
    applies: Callable[[Table], object] = bool
    """Whether the help lists it for this person, at this table."""
    buttons: str | Callable[[Table], Iterable[Button]] = ""
    """A label, or what makes the buttons that are worth showing. Refused ones are left out."""
    who: Literal["anyone", "a program", "the host"] = "anyone"
    """A friend's browser is not a program: its lines go out under the host's signature."""
    takes: Literal["nothing", "text", "a name"] = "nothing"
    synonyms: tuple[str, ...] = ()
    is_for_seat: bool = False
    """It acts for one seat, so it waits behind the curtain for that seat's person."""
    pace: Literal["in turn", "in the lobby too", "before the deal too", "at once"] = "in turn"
    """How soon a script's line is taken. See `pacing.py`."""
    among: tuple[Commands, ...] = (IN_GAMES,)

    def __call__(self, prepare: Prepare) -> Prepare:
        for commands in self.among:
            assert self.word not in commands.listed, f"there are two commands called {self.word}"
            commands.listed[self.word], commands.preparers[self.word] = self, prepare
        return prepare

    def is_open_to(self, table: Table) -> bool:
        if self.who == "the host":
            return table.is_host
        return self.who == "anyone" or not table.party.browser


def when(condition: object, label: str, argument: str = "", advice: str = "") -> list[Button]:
    return [Button(label, argument, advice)] if condition else []


def is_seated(table: Table) -> bool:
    return bool(table.people)


def is_shared(table: Table) -> bool:
    return table.is_shared


def is_among_others(table: Table) -> bool:
    return bool(table.people) and table.is_shared


def room_of(table: Table) -> Room:
    """Return the room as the node has it, which is what a change must start from."""
    if not (room := table.driver.room):
        raise NotAllowed(
            Message("The host has yet to say who is in the room. Try again in a second.")
        )
    return room


def require_steady_host(table: Table) -> None:
    if table.driver.node.is_changing_host:
        raise NotAllowed(CHANGING_HOST)


def require_link(table: Table) -> None:
    require_steady_host(table)
    if table.is_cut_off or not table.presence.is_known:
        raise NotAllowed(Message("The host is away. Try again when they are back."))


def by_itself(word: str) -> str:
    return Message("Type `{word}` by itself. To chat, start with `say`.", word=word)


def advice_for(text: str) -> str:
    """Say what to try, when some text turns out to be neither a command nor a move."""
    too_like_other_words = {
        "remove",
        "repeat",
        "bot",
        "hints",
        "sit",
        "seat",
        "door",
        "wait",
        "leave",
        "learn",
        "name",
    }
    words = {word for word, command in COMMANDS.items() if command.help} - too_like_other_words
    if close := get_close_matches(text.lower().partition(" ")[0], words, n=1, cutoff=0.7):
        return Message("Did you mean `{word}`?", word=close[0])
    return Message("Type `help` for the commands.")
