"""Making the move of someone whose time has run out."""

import asyncio
from functools import partial
from random import Random

from engines.registry import default_bot, find_bot
from netgame.table import auto_moves
from netgame.table.line import AUTOMATIC, Line
from netgame.table.search import think
from netgame.table.snapshot import Phase
from netgame.table.table import Table
from protocol.node.turn import TICK_S
from protocol.refusals import NotAllowed

_THINK_S = 1.0


async def run(table: Table) -> None:
    while True:
        await table.until(lambda: _timed_seat(table) is not None)
        if left_s := table.turn_left_s:
            await asyncio.sleep(min(TICK_S, left_s))
        elif (seat := _timed_seat(table)) is not None:
            await _move_for(table, seat)


def _timed_seat(table: Table) -> int | None:
    """Find the seat of this party's that the clock is running against."""
    is_running = table.driver.node.stay.timer.running_since is not None and table.is_at_head
    if not (is_running and table.snapshot.phase is Phase.PLAYING and table.can_propose):
        return None
    return table.seat if table.seat in table.match.to_move else None


async def _move_for(table: Table, seat: int) -> None:
    match = table.match
    bot = partial(find_bot(match.game, default_bot(match.game)), table.sight(seat), Random())

    def overtaken() -> bool:
        return table.match.timeline is not match.timeline or _timed_seat(table) != seat

    if move := await think(table, bot, overtaken, _THINK_S):
        try:
            play = table.dealer.play(table.match, seat, move, by_clock=True)
            table.send(Line(move.text, "move", screen=AUTOMATIC), play)
            late = table.voice.about(
                seat,
                "Your time ran out, so a bot moved for you.",
                "Time ran out for {name}, so a bot moved.",
            )
            auto_moves.note_made(table, late)
        except NotAllowed:
            await asyncio.sleep(_THINK_S)
