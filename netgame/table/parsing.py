"""The one parser for what a player types, in any front end."""

import re
import unicodedata
from functools import lru_cache

from msgspec.structs import replace

from engines.words import Message
from netgame.language import ENGLISH, Language
from netgame.table.commands.command import COMMANDS, by_itself
from netgame.table.line import Line
from protocol.limits import MAX_MOVE_CHARS
from protocol.text import inert

_MAX_NEXT_CHARS = 500
_MAX_TRANSLATED_CHARS = 1000
_BOT_COLON = re.compile("(?i)^bot: ?")
_SLASH = re.compile("^[/／] ?(?=.)")
_IN_TWO_WORDS = re.compile(r"(?i)^(stand[ -]in|hand[ -]over|take[ -]over)\b")
_WORDS = {
    typed: word
    for word, command in COMMANDS.items()
    for typed in (word, *command.synonyms)
    if word not in ("move", "repeat", "garbled")
}


def parse(text: str, language: Language = ENGLISH) -> Line:
    if language is ENGLISH or len(line := _bare(text)) > _MAX_TRANSLATED_CHARS:
        return _in_english(text)
    first, space, rest = line.partition(" ")
    line = _WORDS.get(first.lower(), first) + space + rest  # No word can hide an English command.
    return replace(_parsed(text, language.english(line), language), language=language)


def _bare(text: str) -> str:
    return _SLASH.sub("", inert(text))


@lru_cache
def _in_english(text: str) -> Line:
    """A game has few moves, and they are typed over and over.

    Equal texts share one `Line`, so a controller copies each that it must tell from the last.
    """
    return _parsed(text, _bare(text), ENGLISH)


def _parsed(text: str, line: str, language: Language) -> Line:
    line = _IN_TWO_WORDS.sub(lambda found: re.sub("[ -]", "", found[0]), line)
    first, _, rest = line.partition(" ")
    if first.lower().rstrip(":") == "say":
        return Line(text, "say", rest)
    # Full-width letters and digits come from East Asian keyboards.
    line = unicodedata.normalize("NFKC", line)
    if len(line) > (_MAX_NEXT_CHARS if line.lower().startswith("next ") else MAX_MOVE_CHARS):
        reason = Message("That is too long to be a move. Type `help` to see what you can type.")
        return Line(text, "garbled", reason)
    if line.startswith("@"):
        if found := re.fullmatch(r"@(\d+) (.+)", line):
            return Line(text, "move", found[2], int(found[1]))
        reason = Message("After @ give the number of a state, a space and a move, as in: `@12 3`")
        return Line(text, "garbled", reason)

    first, _, argument = _BOT_COLON.sub("bot ", line).rstrip(".!").partition(" ")
    word = _WORDS.get(first.lower())
    if word is None:
        is_repeat = argument.lower() == "all"
        return Line(text, "repeat", first) if is_repeat else Line(text, "move", line)
    if word in ("hint", "hints"):
        word = "hints" if language.english_option(argument).lower() in ("on", "off") else "hint"
    takes, is_bad_id = COMMANDS[word].takes, word in ("yes", "no") and not argument.isdecimal()
    if argument and (is_bad_id or takes == "nothing"):
        return Line(text, "garbled", by_itself(word))
    return Line(text, word, rest if takes == "a name" and argument else argument)  # As in "Jr."


def has_slash(text: str) -> bool:
    """Whether a line typed into a chat box is a command. Elsewhere the slash may be left out."""
    return bool(_SLASH.match(inert(text)))


def is_for_seat(line: Line) -> bool:
    return COMMANDS[line.word].is_for_seat


def may_be_a_move(text: str, language: Language) -> bool:
    """Whether a half-typed line acts for a seat, and is not the start of some other command."""
    words = [*_WORDS, *map(language.shown, _WORDS)]
    is_start = any(word.startswith(text.lstrip("/ ").lower()) for word in words)
    return is_for_seat(parse(text, language)) and not is_start
