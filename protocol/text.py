"""Names and chat: no player's text can drive another's terminal, or pass for another's name."""

import re
import unicodedata
from collections.abc import Iterable

from engines.words import Message
from protocol.limits import MAX_NAME_CHARS
from protocol.refusals import NotAllowed

# Spelled out, not taken from unicodedata, whose tables differ between versions of Python.
# Joiners (U+200C, U+200D) stay: Persian and emoji need them.
_ACTIVE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u00ad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufff9-\ufffb]"
)
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\ufff0-\ufff8\ufffc\U0001bca0-\U0001bca3\U0001d159\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
# Cyrillic and Greek letters whose small or capital form looks like a Latin one.
_LOOKALIKES = str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχ", "abekmhopctyxijsabezhikmnoptyx")


def inert(text: str) -> str:
    """One line with no control or direction characters."""
    spaced = " ".join(text.split())
    return " ".join(_ACTIVE.sub("", spaced).split())


def is_visible(text: str) -> bool:
    return any(unicodedata.category(char)[0] not in "MZ" for char in _BLANK.sub("", inert(text)))


def looks(name: str) -> str:
    """The same for two names that a reader could not tell apart, or only by their case."""
    plain = unicodedata.normalize("NFKD", _BLANK.sub("", inert(name))).casefold()
    return " ".join(unicodedata.normalize("NFKD", plain).translate(_LOOKALIKES).split())


def typed_name(text: str) -> str:
    """Read a name that a person gave here, and so can give again. Raises NotAllowed."""
    name = unicodedata.normalize("NFC", inert(text))
    if len(name) > MAX_NAME_CHARS or not is_visible(name):
        raise NotAllowed(Message("Give a name of 1 to {most} characters.", most=MAX_NAME_CHARS))
    return name


def clean_name(text: str) -> str:
    """Make a usable name of whatever came from another program, or from the system."""
    name = unicodedata.normalize("NFC", inert(text))[:MAX_NAME_CHARS].strip()
    return name if is_visible(name) else "Player"


def unique_name(wanted: str, taken: Iterable[str]) -> str:
    """`ana`, or `ana (2)` if there is an Ana already."""
    used = set(map(looks, taken))
    name = base = clean_name(wanted)
    number = 1
    while looks(name) in used:
        number += 1
        name = _numbered(base, f" ({number})")
    return name


def goes_by(wanted: str, given: str) -> bool:
    """Whether a table may have given this name to someone who asked for the other."""
    if given == wanted or looks(given) == looks(wanted):
        return True
    found = re.search(r" \(\d+\)$", given)
    return found is not None and looks(given) == looks(_numbered(wanted, found[0]))


def short_id(table: bytes) -> str:
    """Write a table's id as people and the JSON lines see it."""
    return table[:5].hex()


def _numbered(name: str, suffix: str) -> str:
    return name[: MAX_NAME_CHARS - len(suffix)].rstrip() + suffix
