"""Measuring and wrapping text in terminal columns, where a character may be none, one or two."""

import re
import unicodedata
from functools import lru_cache

# Joiners, variation selectors, skin tones and tags each turn emoji into one of another width, in
# some terminals only. Control characters have no width at all.
_UNSTEADY = re.compile(
    "[\x00-\x1f\x7f-\x9f\u200d\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\U000e0000-\U000e01ef]"
)
_HALF_A_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]")


def steady(text: str) -> str:
    """The text without what terminals measure differently: a family becomes its people."""
    return _UNSTEADY.sub("", text)


def width(text: str) -> int:
    """Of the text once it is `steady`."""
    return len(text) if text.isascii() else sum(map(_columns, text))


@lru_cache(maxsize=4096)
def _columns(char: str) -> int:
    from wcwidth import wcwidth  # Slow to import, and most text is ASCII.

    if _UNSTEADY.match(char):
        return 0
    if _HALF_A_FLAG.match(char) or unicodedata.category(char) == "Mc":
        return 1  # As the C library has it, and so tmux.
    return max(0, wcwidth(char))


@lru_cache(maxsize=4096)
def has_agreed_width(cluster: str) -> bool:
    """Whether it is one character that has been as wide since 2002, so in any terminal's tables."""
    old = unicodedata.ucd_3_2_0
    if len(cluster) > 1 or old.category(cluster)[0] in "CM":
        return False
    return width(cluster) == (2 if old.east_asian_width(cluster) in ("W", "F") else 1)


def clusters(text: str) -> list[str]:
    """What a reader takes for characters: each with its marks, and a flag's halves together."""
    if text.isascii():
        return list(text)
    found: list[str] = []
    for char in text:
        if found and (
            _is_mark(char) or (_HALF_A_FLAG.match(char) and _HALF_A_FLAG.fullmatch(found[-1]))
        ):
            found[-1] += char
        else:
            found.append(char)
    return found


def _is_mark(char: str) -> bool:
    return not _columns(char) or unicodedata.category(char) == "Mc"


def clip(text: str, columns: int) -> str:
    """As much of the text as fits."""
    if text.isascii():
        return text[: max(0, columns)]
    for index, char in enumerate(text):
        columns -= width(char)
        if columns < 0:
            return text[:index]
    return text


def wrap(text: str, columns: int, indent: str = "") -> list[str]:
    """Break one paragraph into lines, starting those after the first with `indent`."""
    lines: list[str] = []
    columns = max(columns, len(indent) + 2)
    while width(text) > columns:
        margin = len(text) - len(text.lstrip(" "))
        space = clip(text, columns + 1).rfind(" ", margin)
        line = text[:space] if space > 0 else clip(text, columns)
        lines.append(line)
        text = indent + text[len(line) :].lstrip(" ")
    return [*lines, text]


def wrap_page(text: str, columns: int) -> list[str]:
    """Wrap paragraphs and `- ` items, one to a line."""
    return [
        line
        for paragraph in text.split("\n")
        for line in wrap(paragraph, columns, "  " if paragraph.startswith("- ") else "")
    ]
