"""Every typed command, and the one parser for what a player types in any front end.

A new command goes into COMMANDS here and into help.py, and is carried out in submit.py.
"""

import re
import unicodedata
from difflib import get_close_matches

from msgspec import Struct

from protocol.limits import MAX_MOVE_CHARS
from protocol.text import inert


class Command(Struct, frozen=True, kw_only=True):
    synonyms: tuple[str, ...] = ()
    takes_text: bool = False
    in_any_browser: bool = False
    """A friend's browser may give it, though it goes out under the host's signature."""
    arranges: bool = False
    """From a host's script, it waits neither for the game to start nor for a deal."""
    for_seat: bool = False
    """It acts for one seat, so it waits behind the curtain for that seat's person."""
    in_lobby: bool = False
    """From any script, it does not wait for the game to start."""
    for_room: bool = False
    for_absence: bool = False
    for_study: bool = False
    """These three came after 0.1.0, so they give way to a move of that name in a package's game."""


COMMANDS = {
    "yes": Command(synonyms=("y",), takes_text=True, in_any_browser=True, in_lobby=True),
    "no": Command(synonyms=("n",), takes_text=True, in_any_browser=True, in_lobby=True),
    "undo": Command(takes_text=True, in_any_browser=True),
    "redo": Command(takes_text=True, in_any_browser=True),
    "go": Command(in_any_browser=True),
    "again": Command(synonyms=("rematch",), takes_text=True, in_any_browser=True),
    "say": Command(takes_text=True, in_any_browser=True),
    "state": Command(in_any_browser=True),
    "sort": Command(in_any_browser=True),
    "rules": Command(in_any_browser=True),
    "help": Command(synonyms=("?",), in_any_browser=True),
    "hint": Command(takes_text=True, in_any_browser=True, for_seat=True),
    "resign": Command(in_any_browser=True, for_seat=True),
    "autopass": Command(takes_text=True, in_any_browser=True, for_seat=True),
    "start": Command(arranges=True),
    "close": Command(arranges=True),
    "bot": Command(takes_text=True, arranges=True),
    "remove": Command(synonyms=("kick",), takes_text=True, arranges=True),
    "web": Command(synonyms=("phone",), arranges=True),
    "links": Command(synonyms=("link",), arranges=True),
    "browser": Command(arranges=True),
    "hints": Command(takes_text=True),
    "quit": Command(synonyms=("exit",)),
    "next": Command(takes_text=True, in_lobby=True, for_room=True),
    "seat": Command(takes_text=True, arranges=True, for_room=True),
    "door": Command(takes_text=True, arranges=True, for_room=True),
    "clock": Command(takes_text=True, arranges=True, for_room=True),
    "sit": Command(takes_text=True, in_any_browser=True, in_lobby=True, for_room=True),
    "stand": Command(takes_text=True, in_any_browser=True, in_lobby=True, for_room=True),
    "standings": Command(in_any_browser=True, in_lobby=True, for_room=True),
    "nudge": Command(in_any_browser=True, for_room=True),
    "standin": Command(takes_text=True, in_any_browser=True, for_absence=True),
    "leave": Command(in_any_browser=True, for_absence=True),
    "wait": Command(in_any_browser=True, for_absence=True),
    "handover": Command(takes_text=True, for_absence=True),
    "takeover": Command(for_absence=True),
    "review": Command(takes_text=True, in_any_browser=True, for_study=True),
}

EVERY_SCREEN = object()
"""The `screen` of a line that was not typed in this run, such as a move that was saved pending."""
AUTOMATIC = object()
"""The `screen` of a line that the program gave by itself. Nobody is told if it comes too late."""

MAX_NEXT_CHARS = 500

_ENDS_IN_A_NAME = ("remove", "next", "sit", "stand", "standin", "handover")
"""A name may end in a dot."""
_BOT_COLON = re.compile("(?i)^bot: ?")
_SLASH = re.compile("^[/／] ?(?=.)")
_IN_TWO_WORDS = re.compile(r"(?i)^(stand[ -]in|hand[ -]over|take[ -]over)\b")
_WORDS = {typed: word for word, command in COMMANDS.items() for typed in (word, *command.synonyms)}
_MOVE = Command(in_any_browser=True, for_seat=True)
_OTHERS = {"move": _MOVE, "repeat": _MOVE, "garbled": Command(in_any_browser=True)}


class Line(Struct, frozen=True):
    text: str
    """As it was typed."""
    word: str
    """One of COMMANDS; or `move`, `repeat` or `garbled`."""
    argument: str = ""
    """What follows the word. For a move it is the move, and for a garbled line the reason."""
    seen: int | None = None
    """For a move, the entry that it answers, if that is known."""
    screen: object = None
    """The controller that it was typed at, which shows the answer. None for JSON lines."""

    @property
    def command(self) -> Command:
        return COMMANDS.get(self.word) or _OTHERS[self.word]

    @property
    def is_answer(self) -> bool:
        return self.word in ("yes", "no")

    @property
    def ask_id(self) -> int | None:
        """The question that a yes or a no names, if it names one."""
        return int(self.argument) if self.is_answer and self.argument else None


def parse(text: str) -> Line:
    line = _SLASH.sub("", inert(text))
    line = _IN_TWO_WORDS.sub(lambda found: re.sub("[ -]", "", found[0]), line)
    first, _, rest = line.partition(" ")
    if first.lower().rstrip(":") == "say":
        return Line(text, "say", rest)
    # Full-width letters and digits come from East Asian keyboards.
    line = unicodedata.normalize("NFKC", line)
    if len(line) > (MAX_NEXT_CHARS if line.lower().startswith("next ") else MAX_MOVE_CHARS):
        reason = "That is too long to be a move. Type help to see what you can type."
        return Line(text, "garbled", reason)
    if line.startswith("@"):
        if found := re.fullmatch(r"@(\d+) (.+)", line):
            return Line(text, "move", found[2], int(found[1]))
        reason = "After @ give the number of a state, a space and a move, as in: @12 3"
        return Line(text, "garbled", reason)

    first, _, argument = _BOT_COLON.sub("bot ", line).rstrip(".!").partition(" ")
    word = _WORDS.get(first.lower())
    if word is None:
        is_repeat = argument.lower() == "all"
        return Line(text, "repeat", first) if is_repeat else Line(text, "move", line)
    if word in ("hint", "hints"):
        word = "hints" if argument.lower() in ("on", "off") else "hint"
    is_bad_id = word in ("yes", "no") and not argument.isdecimal()
    if argument and (is_bad_id or not COMMANDS[word].takes_text):
        return Line(text, "garbled", f"Type {word} by itself. To chat, start with say.")
    return Line(text, word, rest if word in _ENDS_IN_A_NAME and argument else argument)


def has_slash(text: str) -> bool:
    """Whether a line typed into a chat box is a command. Elsewhere the slash may be left out."""
    return bool(_SLASH.match(inert(text)))


def may_be_a_move(text: str) -> bool:
    """Whether a half-typed line acts for a seat, and is not the start of some other command."""
    is_start = any(word.startswith(text.lstrip("/ ").lower()) for word in _WORDS)
    return parse(text).command.for_seat and not is_start


def advice_for(text: str) -> str:
    """What to add when text turns out to be neither a command nor a move."""
    words = COMMANDS.keys() - {
        "remove",
        "bot",
        "hints",
        "sit",
        "seat",
        "door",
        "wait",
        "leave",
    }  # Too like other words.
    close = get_close_matches(text.lower().partition(" ")[0], words, n=1, cutoff=0.7)
    return f"Did you mean {close[0]}?" if close else "Type help for the commands."
