"""Holding each line of standard input until the table is ready, so a script can type ahead."""

from collections.abc import Callable
from contextlib import closing
from functools import partial

from netgame.table.commands import arranges_table
from netgame.table.table import Table
from netgame.terminal.input import LineReader
from netgame.terminal.output import room_to_write


async def take_lines(
    table: Table, submit: Callable[[str], object], ready: Callable[[str | None], object]
) -> None:
    """Pass on each line of standard input when `ready`, until it ends or the player quits."""
    with closing(LineReader()) as lines:
        while not table.quitting:
            await room_to_write()  # So that a script loses none of its answers to a slow reader.
            line = await lines.next()
            await table.until(partial(ready, line))
            if line is None:
                await table.until(lambda: table.people or _nothing_more_to_see(table))
                return
            submit(line)


def ready_for_script(table: Table, line: str | None) -> bool:
    """The game has begun, the last line is logged or refused, and this peer's bots have moved."""
    if not table.caught_up or table.hints.busy:
        return False
    if _is_free_to_act(table):
        return True
    # Or an empty seat, or a peer that stalls the deal, could hold the host for ever.
    return table.is_host and not table.due_bots and arranges_table(line or "")


def _is_free_to_act(table: Table) -> bool:
    match = table.match
    if match.result:
        return table.desk.pending is None or table.is_cut_off
    in_flight = table.driver.peer.pending and (
        table.desk.pending is not None or not table.is_cut_off
    )
    if not match.started or in_flight or table.due_bots:
        return False
    return not match.working or table.is_cut_off or bool(table.held_up_by)


def _nothing_more_to_see(table: Table) -> bool:
    stuck = table.match.paused and not table.is_shared
    return stuck or (bool(table.match.result) and table.caught_up)
