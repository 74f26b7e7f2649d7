"""Running a search off the event loop, so that typing and heartbeats never stall."""

import asyncio
import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

from engines.game import ShouldStop
from netgame.table.table import Table

T = TypeVar("T")


async def think(
    table: Table,
    search: Callable[[ShouldStop], T],
    overtaken: Callable[[], bool],
    at_most_s: float,
    at_least_s: float = 0,
) -> T | None:
    """What the search finds; or None, and it is called off, once the table has `overtaken` it."""
    called_off = threading.Event()
    deadline = time.monotonic() + at_most_s

    def should_stop() -> bool:
        return called_off.is_set() or time.monotonic() >= deadline

    thinking = asyncio.gather(asyncio.to_thread(search, should_stop), asyncio.sleep(at_least_s))
    rivals: list[asyncio.Future[Any]] = [thinking, asyncio.create_task(table.until(overtaken))]
    try:
        done, _ = await asyncio.wait(rivals, return_when=asyncio.FIRST_COMPLETED)
    finally:
        called_off.set()
        for work in rivals:
            work.cancel()
        await asyncio.gather(*rivals, return_exceptions=True)
    return thinking.result()[0] if thinking in done and not overtaken() else None
