"""How long the turn has lasted, and the move that is made for someone whose time runs out."""

import asyncio
from contextlib import suppress
from functools import partial
from random import Random

from engines.registry import default_bot, find_bot
from netgame.table.commands import EVERY_SCREEN, Line
from netgame.table.model import TableModel
from netgame.table.search import think
from protocol.peers.messages import Want
from protocol.refusals import NotAllowed

_THINK_S = 1.0


class TurnClock:
    def __init__(self, table: TableModel) -> None:
        self._table = table
        self._turn: object = None
        self._began_at = 0.0
        self._limit_ms: int | None = None
        self._spent_s = 0.0
        self._running_since: float | None = None

    @property
    def lasted_s(self) -> float | None:
        """None unless a person is to move."""
        match = self._table.match
        is_turn = self._turn is match.timeline and match.to_move.intersection(match.people)
        return self._table.driver.now - self._began_at if is_turn else None

    @property
    def left_s(self) -> float | None:
        """None unless the countdown is running."""
        if self._limit_ms is None or self._running_since is None:
            return None
        spent_s = self._spent_s + self._table.driver.now - self._running_since
        return max(0, self._limit_ms / 1000 - spent_s)

    def follow(self) -> None:
        """After every notice."""
        table, now = self._table, self._table.driver.now
        limit_ms = table.room.clock_ms if table.room else None
        if self._running_since is not None:
            self._spent_s += now - self._running_since
        if self._turn is not table.match.timeline:
            self._turn, self._began_at, self._spent_s = table.match.timeline, now, 0
        if limit_ms != self._limit_ms:
            self._limit_ms, self._spent_s = limit_ms, 0
        self._running_since = now if limit_ms and self._may_run() else None

    async def run(self) -> None:
        table = self._table
        while True:
            await table.until(lambda: self._own_seat is not None)
            if left_s := self.left_s:
                await self._wait(left_s)
            elif (seat := self._own_seat) is not None:
                await self._move_for(seat)

    def _may_run(self) -> bool:
        """A phone is mostly away because its screen has locked, which matters only in its turn."""
        table, match = self._table, self._table.match
        awaited = match.parties(match.to_move.intersection(match.people))
        is_anyone_away = any(not party.browser or party in awaited for party in table.absent)
        return bool(awaited) and not (
            match.request or match.paused or is_anyone_away or table.is_cut_off
        )

    @property
    def _own_seat(self) -> int | None:
        """The one of this party's that the clock is running against."""
        table = self._table
        if self._running_since is None or table.driver.pending or table.is_left:
            return None
        return table.seat if table.seat in table.match.to_move else None

    async def _wait(self, left_s: float) -> None:
        was = self._turn, self._limit_ms
        with suppress(TimeoutError):
            async with asyncio.timeout(left_s):
                await self._table.until(
                    lambda: (self._turn, self._limit_ms) != was or self._own_seat is None
                )

    async def _move_for(self, seat: int) -> None:
        table, match = self._table, self._table.match
        bot = partial(find_bot(match.game, default_bot(match.game)), table.sight(seat), Random())

        def overtaken() -> bool:
            return table.match.timeline is not match.timeline or self._own_seat != seat

        if move := await think(table, bot, overtaken, _THINK_S):
            self._spent_s, self._running_since = 0, table.driver.now
            with suppress(NotAllowed):  # Then it is tried again after another turn's time.
                table.driver.want(Want("timeout", seat), table.party.browser)
                line = Line(move.text, "move", screen=EVERY_SCREEN)
                table.send(line, table.dealer.play(table.match, seat, move))
