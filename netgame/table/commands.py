"""One parser for what a player types, in any front end."""

import re
import unicodedata
from difflib import get_close_matches
from typing import Literal, cast, get_args

from msgspec import Struct

from protocol.limits import MAX_MOVE_CHARS
from protocol.text import inert

Keyword = Literal[
    "yes",
    "no",
    "go",
    "resign",
    "close",
    "start",
    "web",
    "links",
    "browser",
    "autopass",
    "state",
    "sort",
    "rules",
    "help",
    "quit",
]

HELP = """\
- undo, undo 3, undo all: take back moves. Other players are asked first.
- redo, redo 3, redo all: bring them back.
- go: let a bot play on after an undo.
- yes, no: answer a question. No also withdraws your own.
- draw all: draw until a card fits.
- autopass: pass by itself when you have nothing to throw in. The others can tell.
- sort: order your hand by suit, or by rank again.
- hint, hint 3 6: score your moves, or those after some moves. Other players are told.
- hints off, hints on: forbid or allow hints, if you are the host.
- say TEXT: chat.
- resign: give up this game.
- again: a rematch. A host can type again bots, to seat bots for those who have left.
- start, bot, bot hard, web, remove NAME: before the game, as host: start with those who are \
here, fill a seat with a bot, keep one for a phone or other browser, or empty one.
- links: show the links and QR codes for those browsers again.
- browser: open this table in your own browser too.
- close: end the game with no result, if you are the host.
- state, rules, help: show the table, the rules or this page.
- quit: leave. The game is saved, and netgame resume brings it back."""

_SLASH = re.compile("^[/／] ?(?=.)")
_KEYWORDS = get_args(Keyword)
_SYNONYMS = {
    "y": "yes",
    "n": "no",
    "?": "help",
    "exit": "quit",
    "rematch": "again",
    "phone": "web",
    "link": "links",
}


class BadCommand(Exception):
    """The message is for the player."""


class MoveText(Struct, frozen=True):
    """Anything that is no command. Only the game can tell what it means."""

    text: str
    answers: int | None = None
    """The state that the move is a reply to, from `@SEQ`."""


class Repeat(Struct, frozen=True):
    """Make a move, and make it again for as long as there is no other."""

    text: str


class Rewind(Struct, frozen=True):
    what: Literal["undo", "redo"]
    steps: int | None
    """None is all the way."""


class Again(Struct, frozen=True):
    with_bots: bool


class WantHint(Struct, frozen=True):
    moves: tuple[str, ...]


class SwitchHints(Struct, frozen=True):
    allowed: bool


class SeatBot(Struct, frozen=True):
    level: str


class Unseat(Struct, frozen=True):
    name: str


class Say(Struct, frozen=True):
    text: str


Command = (
    MoveText | Repeat | Rewind | Again | WantHint | SwitchHints | SeatBot | Unseat | Say | Keyword
)


def parse(line: str) -> Command:
    line = _SLASH.sub("", inert(line))
    first, _, rest = line.partition(" ")
    if first.lower().rstrip(":") == "say":
        return Say(rest)
    # Full-width letters and digits come from East Asian keyboards.
    text = unicodedata.normalize("NFKC", line)
    if len(text) > MAX_MOVE_CHARS:
        raise BadCommand("That is too long to be a move. Type help to see what you can type.")
    if text.startswith("@"):
        if found := re.fullmatch(r"@(\d+) (.+)", text):
            return MoveText(found[2], int(found[1]))
        raise BadCommand("After @ give the number of a state, a space and a move, as in: @12 3")

    word, _, argument = text.lower().rstrip(".!").partition(" ")
    word, as_typed = _SYNONYMS.get(word, word), text.rstrip(".!").partition(" ")[2]
    if word in ("undo", "redo"):
        return Rewind("undo" if word == "undo" else "redo", _steps(word, argument))
    if word == "again":
        if argument not in ("", "bot", "bots"):
            raise BadCommand("Type again for a rematch, or again bots to replace those who left.")
        return Again(with_bots=bool(argument))
    if word in ("hint", "hints"):
        switching = argument in ("on", "off")
        return SwitchHints(argument == "on") if switching else WantHint(listed_moves(as_typed))
    if word == "bot" or word.startswith("bot:"):
        return SeatBot(as_typed or text[4:])
    if word in ("remove", "kick"):
        return Unseat(rest)
    if word in _KEYWORDS:
        if argument:
            raise BadCommand(f"Type {word} by itself. To chat, start with say.")
        return cast(Keyword, word)
    return Repeat(word) if argument == "all" else MoveText(text)


def has_slash(line: str) -> bool:
    """Whether a line typed into a chat box is a command. Elsewhere the slash may be left out."""
    return bool(_SLASH.match(inert(line)))


def listed_moves(text: str) -> tuple[str, ...]:
    """`3 6 2` or `3,6,2`."""
    return tuple(re.findall(r"[^\s,;،؛]+", text))


def arranges_table(line: str) -> bool:
    """Whether a line is one of the host's that must not wait for the game to start or go on."""
    try:
        command = parse(line)
    except BadCommand:
        return False
    return isinstance(command, SeatBot | Unseat) or command in (
        "start",
        "close",
        "web",
        "links",
        "browser",
    )


def is_any_players(command: Command) -> bool:
    """Whether a browser may give a command, though it goes out under its host's signature."""
    if isinstance(command, Again):
        return not command.with_bots
    keywords = ("yes", "no", "go", "resign", "autopass", "state", "sort", "rules", "help")
    return isinstance(command, MoveText | Repeat | Rewind | WantHint | Say) or command in keywords


def acts_for_seat(line: str) -> bool:
    """Whether a line acts for one seat, so that only that seat's person should type it."""
    try:
        command = parse(line)
    except BadCommand:
        return False
    return isinstance(command, MoveText | Repeat | WantHint) or command in ("resign", "autopass")


def advice_for(text: str) -> str:
    """What to add when text turns out to be neither a command nor a move."""
    words = [*_KEYWORDS, "undo", "redo", "again", "hint", "say"]
    close = get_close_matches(text.lower().partition(" ")[0], words, n=1, cutoff=0.7)
    return f"Did you mean {close[0]}?" if close else "Type help for the commands."


def _steps(word: str, argument: str) -> int | None:
    if argument == "all":
        return None
    if re.fullmatch(r"\d{0,9}", argument):
        return int(argument or 1)
    raise BadCommand(f"Type {word}, {word} 3 or {word} all.")
