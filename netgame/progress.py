"""Showing how far a long job has got."""

import sys
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

from netgame.language import own_reader

T = TypeVar("T")

_QUIET_S, _REDRAW_S = 0.4, 0.1
_CELLS = 20


def bar(done: int, total: int) -> str:
    """It looks like `[#####---------------] 25%`."""
    filled = _CELLS * done // total
    return f"[{'#' * filled}{'-' * (_CELLS - filled)}] {100 * done // total}%"


def with_progress(items: Sequence[T], doing: str) -> Iterator[T]:
    """If they take a while, a terminal shows a bar on standard error until they are done."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield from items
        return
    due, shown, doing = time.monotonic() + _QUIET_S, "", own_reader()(doing)
    try:
        for done, item in enumerate(items):
            if time.monotonic() >= due:
                due, shown = time.monotonic() + _REDRAW_S, f"{doing} {bar(done, len(items))}"
                print(f"\r{shown}", end="", file=sys.stderr, flush=True)
            yield item
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
