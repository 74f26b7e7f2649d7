"""Measuring and wrapping text in terminal columns, where a character may be none, one or two."""

import re
import shutil
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import wcwidth

# Joiners, variation selectors, skin tones and tags each turn emoji into one of another width, in
# some terminals only. Control characters have no width at all.
_UNSTEADY = re.compile(
    "[\x00-\x1f\x7f-\x9f\u200d\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\U000e0000-\U000e01ef]"
)


def terminal_columns() -> int:
    """How wide a line of plain text may be."""
    return min(shutil.get_terminal_size().columns - 1, 79)


def steady(text: str) -> str:
    """The text without what terminals measure differently: a family becomes its people."""
    return _UNSTEADY.sub("", text)


def width(text: str) -> int:
    """Of the text once it is `steady`."""
    return wcwidth.wcswidth(steady(text))


@lru_cache(maxsize=4096)
def has_agreed_width(cluster: str) -> bool:
    """Whether it is one character that has been as wide since 2002, so in any terminal's tables."""
    old = unicodedata.ucd_3_2_0
    if len(cluster) > 1 or old.category(cluster)[0] in "CM":
        return False
    return width(cluster) == (2 if old.east_asian_width(cluster) in ("W", "F") else 1)


def left_aligned(text: str, columns: int) -> str:
    return steady(text) + " " * (columns - width(text))


def right_aligned(text: str, columns: int) -> str:
    return " " * (columns - width(text)) + steady(text)


def shorten(text: str, columns: int) -> str:
    if width(text) <= columns:
        return text
    return wcwidth.clip(steady(text), 0, max(0, columns - 1), fillchar="") + "…"


def short_names(names: Sequence[str], columns: int) -> list[str]:
    """Each cut to fit, and no two alike: those lose their middles, or else end in their seats."""
    short = [shorten(name, columns) for name in names]
    for keeps_end in (True, False):
        for seat in [n for n, name in enumerate(short) if short.count(name) > 1]:
            end = list(wcwidth.iter_graphemes(steady(names[seat])))[-max(1, columns // 3) :]
            tail = "".join(end) if keeps_end else str(seat + 1)
            if width(names[seat]) > columns > width(tail):
                short[seat] = shorten(names[seat], columns - width(tail)) + tail
    return short


def wrap(text: str, columns: int, indent: str = "") -> list[str]:
    """Break one paragraph into lines, starting those after the first with `indent`."""
    return wcwidth.wrap(
        steady(text),
        max(columns, len(indent) + 2),
        subsequent_indent=indent,
        line_break="ascii",
        break_on_hyphens=False,
    ) or [""]


def wrap_page(text: str, columns: int) -> list[str]:
    """Wrap paragraphs and `- ` items, one to a line."""
    return [
        line
        for paragraph in text.split("\n")
        for line in wrap(paragraph, columns, "  " if paragraph.startswith("- ") else "")
    ]
