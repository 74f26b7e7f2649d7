"""Standard input for the front ends that work a line at a time."""

import asyncio
import io
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import cast

from netgame.commands import arranges_table
from netgame.table import Table

_LONGEST_LINE_BYTES = 16 * 1024


async def take_lines(
    table: Table, submit: Callable[[str], object], ready: Callable[[str | None], object]
) -> None:
    """Pass on each line of standard input when `ready`, until it ends or the player quits."""
    lines: asyncio.Queue[str | None] = asyncio.Queue()
    room = threading.Semaphore(64)
    loop = asyncio.get_running_loop()

    def deliver(line: str | None) -> None:
        room.acquire()
        with suppress(RuntimeError):  # The loop has closed, and the program is on its way out.
            loop.call_soon_threadsafe(lines.put_nowait, line)

    # A thread, because Windows cannot wait on a pipe; a daemon, so that it cannot hold up the exit.
    threading.Thread(target=_read_lines, args=[deliver], daemon=True).start()
    while not table.quitting:
        line = await lines.get()
        room.release()
        await table.until(partial(ready, line))
        if line is None:
            await table.until(lambda: table.people or _nothing_more_to_see(table))
            return
        submit(line)


def ready_for_script(table: Table, line: str | None) -> bool:
    """The game has begun, the last line is logged or refused, and this peer's bots have moved."""
    match, cut_off = table.match, table.presence.host_away_s is not None
    if not table.caught_up or table.hints.busy:
        return False
    if table.is_host and not table.due_bots and arranges_table(line or ""):
        return (
            True  # Or an empty seat, or a peer that stalls the deal, could hold the host for ever.
        )
    if match.result:
        return table.desk.pending is None or cut_off
    in_flight = table.desk.pending is not None or (table.driver.peer.pending and not cut_off)
    if not match.started or in_flight or table.due_bots:
        return False
    return not match.working or cut_off or bool(table.held_up_by)


def _nothing_more_to_see(table: Table) -> bool:
    stuck = table.match.paused and not table.is_shared
    return stuck or (bool(table.match.result) and table.caught_up)


def _read_lines(deliver: Callable[[str | None], None]) -> None:
    for line in typed_lines():
        deliver(line)
    deliver(None)


def typed_lines() -> Iterator[str]:
    with suppress(OSError, ValueError):
        stream = _standard_input()
        while stream and (line := stream.readline(_LONGEST_LINE_BYTES)):
            rest = line
            while len(rest) == _LONGEST_LINE_BYTES and not rest.endswith(b"\n"):
                rest = stream.readline(_LONGEST_LINE_BYTES)
            yield line.decode("utf-8-sig", "replace").rstrip("\r\n")


@cache
def _standard_input() -> io.BufferedReader | None:
    """Not sys.stdin itself, whose lock a reading thread would be holding at shutdown."""
    return io.BufferedReader(cast(io.BufferedReader, sys.stdin.buffer).raw) if sys.stdin else None
