"""Reading a list of moves as people write one: with or without move numbers, and any separator."""

import re
import unicodedata

from engines.game import BadMove
from engines.words import Message

_GAP = re.compile(r"(?i)(?:[\s,;،؛、→'\"]|-?>|\b(?:then|and)\b)+")
_FILLER = re.compile(r"(?i)\b(?:sow|cups?|pits?)\s*(?=\d)")
_SET_APART = re.compile(r"(?i)[(\[](\d+)[)\]]|(?:#|\bmove\s*)(\d+)[.:)]*")
_AROUND_ALL = re.compile(r"^[(\[](.*)[)\]]$")
_OF_NUMBERS = re.compile(r"[\d\W_]*")
_NUMBER = re.compile(r"(\d+)\s*([^\d\s]*)")
_COUNTS = re.compile(r"\.+|:|\)")
"""What follows a move's number. A dash or a slash may just as well join two moves."""
_MOVE_NUMBER = re.compile(rf"\d+(?:{_COUNTS.pattern})")
_UNCLEAR = Message(
    "It is not clear which of those are move numbers and which are moves. "
    "Count the moves from 1, or give only the moves, as in: 3 6 2"
)


def listed_moves(text: str) -> tuple[str, ...]:
    """`3 6 2`, `3-6-2`, `[3, 6, 2]` or `1. 3 6 2. 2`. Raises BadMove."""
    words = _GAP.sub(" ", _FILLER.sub("", unicodedata.normalize("NFKC", text))).strip()
    text = _AROUND_ALL.sub(r"\1", _SET_APART.sub(r"\1\2: ", words.rstrip(". ")))
    if not _OF_NUMBERS.fullmatch(text):  # Another package's game, whose moves are not all digits.
        return tuple(word for word in words.split() if not _MOVE_NUMBER.fullmatch(word))
    found = _NUMBER.findall(text)
    if _is_numbered(found):
        return tuple(number for number, mark in found if not mark)
    marks = [mark for _, mark in found]
    is_pair = len(marks) == 2 and _COUNTS.fullmatch(marks[0]) and not marks[1]  # As in `3. 6`.
    if not any(marks) or (all(marks[:-1]) and not is_pair):  # Any marks only part the moves.
        return tuple(number for number, _ in found)
    raise BadMove(_UNCLEAR)


def _is_numbered(found: list[tuple[str, str]]) -> bool:
    """Whether those with a mark count up from 1, each with a move after it."""
    marked = [n for n, (_, mark) in enumerate(found) if mark]
    numbers = [int(found[n][0][:9]) for n in marked]
    return (
        marked[:1] == [0]
        and numbers[0] == 1
        and numbers == sorted(numbers)
        and all(_COUNTS.fullmatch(found[n][1]) for n in marked)
        and all(n + 1 < len(found) and n + 1 not in marked for n in marked)
    )
