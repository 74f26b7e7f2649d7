"""Numbers as people and other keyboards type them."""

import re

from engines.words import Message
from protocol.limits import MAX_CLOCK_MS, MIN_CLOCK_MS

CLOCK_SPAN = Message(
    "a number of seconds from {least:g} to {most}",
    least=MIN_CLOCK_MS / 1000,
    most=MAX_CLOCK_MS // 1000,
)
_TIME = re.compile(r"(?:(\d{1,4}):)?(\d{0,9}\.?\d{1,9}) ?(?:(m|mins?|minutes?)|s|secs?|seconds?)?")


def ascii_digits(text: str) -> str:
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def read_clock(text: str) -> int | None:
    """Read `30`, `2,5 s`, `1:30` or `2 min` in milliseconds, or `off`. Raises ValueError."""
    text = re.sub("[,\u066b]", ".", text.strip().lower())
    if text in ("off", "no", "none"):
        return None
    if found := _TIME.fullmatch(text):
        ms = round(1000 * (60 * int(found[1] or 0) + float(found[2]) * (60 if found[3] else 1)))
        if MIN_CLOCK_MS <= ms <= MAX_CLOCK_MS:
            return ms
    raise ValueError(Message("Give {span}, or off.", span=CLOCK_SPAN))
