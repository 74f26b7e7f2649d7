"""The turn's time as a screen shows it, and the move for someone whose time runs out."""

import asyncio
from functools import partial
from random import Random

from engines.registry import default_bot, find_bot
from netgame.table.commands import AUTOMATIC, Line
from netgame.table.model import TableModel
from netgame.table.search import think
from protocol.node.turn import TICK_S, movers
from protocol.refusals import NotAllowed

_THINK_S = 1.0


class TurnClock:
    def __init__(self, table: TableModel) -> None:
        self._table, self._timer = table, table.driver.node.timer

    @property
    def lasted_s(self) -> float | None:
        """None unless a person is to move."""
        lasted_ms = self._timer.reading(self._table.driver.now).lasted_ms
        return lasted_ms / 1000 if movers(self._table.match) else None

    @property
    def left_s(self) -> float | None:
        """None unless the countdown is running."""
        return self._timer.left_s(self._table.driver.now)

    async def run(self) -> None:
        while True:
            await self._table.until(lambda: self._own_seat is not None)
            if left_s := self.left_s:
                await asyncio.sleep(min(TICK_S, left_s))
            elif (seat := self._own_seat) is not None:
                await self._move_for(seat)

    @property
    def _own_seat(self) -> int | None:
        """The one of this party's that the clock is running against."""
        table = self._table
        is_running = self._timer.running_since is not None and table.seq == table.log.head
        if not (is_running and table.joined and table.can_propose):
            return None
        return table.seat if table.seat in table.match.to_move else None

    async def _move_for(self, seat: int) -> None:
        table, match = self._table, self._table.match
        bot = partial(find_bot(match.game, default_bot(match.game)), table.sight(seat), Random())

        def overtaken() -> bool:
            return table.match.timeline is not match.timeline or self._own_seat != seat

        if move := await think(table, bot, overtaken, _THINK_S):
            try:
                play = table.dealer.play(table.match, seat, move, by_clock=True)
                table.send(Line(move.text, "move", screen=AUTOMATIC), play)
            except NotAllowed:
                await asyncio.sleep(_THINK_S)
