"""Turning what was typed, on any keyboard, into words of plain Latin letters and digits."""

import re
import unicodedata
from typing import NamedTuple

from engines.game import UnreadableMove
from engines.words import Message

RANK = "(?:10|[2-9tjqka])"

_SEPARATORS = re.compile(r"[\s,;.+/&،؛]+")
_SYMBOLS = str.maketrans("♣♧♦♢♥♡♠♤", "ccddhhss", "\ufe0e\ufe0f[]()\"'")
# The letters that look Latin; and В and Д, which Russian cards have for the jack and the queen.
_CYRILLIC = str.maketrans("акснхѕјовдт", "akchxsjojqt")
_WHOLE_CARDS = re.compile(rf"(?:{RANK}[cdhs]|x[rb])+[cdhs]?|(?:[cdhs]{RANK})+|{RANK}|[cdhsx]")


class Word(NamedTuple):
    plain: str
    typed: str
    """A refusal quotes this."""


def words_of(text: str) -> list[Word]:
    """Split a line into words. Raises UnreadableMove."""
    return [
        Word(plain, typed)
        for typed in _SEPARATORS.split(text)
        for plain in re.sub(r"^([a-z]{4,}|bid|set)(?=\d)", r"\1 ", _plain(typed)).split()
    ]


def _plain(typed: str) -> str:
    word = "".join(str(unicodedata.decimal(char, char)) for char in typed.lower())
    word = word.translate(_SYMBOLS)
    latin = word.replace("хв", "xb").translate(_CYRILLIC).replace("1o", "10")
    if latin != word and not _WHOLE_CARDS.fullmatch(latin):
        return word  # A Russian word such as да must not be taken for a queen and an ace.
    if "т" in word:
        raise UnreadableMove(
            Message(
                "In {word!r}, the Cyrillic Т could be an ace or a ten. Type A or 10 for it.",
                word=typed[:20],
            )
        )
    if re.fullmatch(rf"(?:[cdhs]{RANK})+", latin):
        return re.sub(rf"([cdhs])({RANK})", r"\2\1", latin)
    return latin
