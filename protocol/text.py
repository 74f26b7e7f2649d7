"""Making names and chat inert, so that no player's text can drive another's terminal."""

import re
from collections.abc import Iterable

from protocol.limits import MAX_NAME_CHARS

# Spelled out, not taken from unicodedata, whose tables differ between versions of Python.
# Joiners (U+200C, U+200D) stay: Persian and emoji need them.
_ACTIVE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u00ad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufff9-\ufffb]"
)


def inert(text: str) -> str:
    """One line with no control or direction characters."""
    spaced = " ".join(text.split())
    return " ".join(_ACTIVE.sub("", spaced).split())


def clean_name(text: str) -> str:
    return inert(text)[:MAX_NAME_CHARS].strip() or "Player"


def unique_name(wanted: str, taken: Iterable[str]) -> str:
    """`ana`, or `ana (2)` if there is an Ana already."""
    used = {name.casefold() for name in taken}
    name = base = clean_name(wanted)
    number = 1
    while name.casefold() in used:
        number += 1
        suffix = f" ({number})"
        name = base[: MAX_NAME_CHARS - len(suffix)].rstrip() + suffix
    return name
