"""How long the turn has lasted, and the move that is made for someone whose time runs out.

Only time in which the player could have moved is counted against them.
"""

import asyncio
from collections import deque
from contextlib import suppress
from functools import partial
from random import Random

from engines.registry import default_bot, find_bot
from netgame.table.commands import AUTOMATIC, Line
from netgame.table.model import TableModel
from netgame.table.search import think
from protocol.refusals import NotAllowed

_THINK_S = 1.0
_TICK_S = 0.1
_LONGEST_TICK_S = 0.3
"""A longer gap means that this program was suspended, or that its computer slept."""
_KEPT_TICKS = 200
"""More than the time that it takes to notice that someone has gone silent."""


class TurnClock:
    def __init__(self, table: TableModel) -> None:
        self._table = table
        self._turn: object = None
        self._began_at = 0.0
        self._limit_ms: int | None = None
        self._spent_s = 0.0
        self._running_since: float | None = None
        self._ticks = deque[tuple[float, float]](maxlen=_KEPT_TICKS)
        """The time at each of this turn's latest, with what had been spent by then."""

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
        return max(0, self._limit_ms / 1000 - self._spent_by(self._table.driver.now))

    def follow(self) -> None:
        """After every notice."""
        table, now = self._table, self._table.driver.now
        limit_ms = table.room.clock_ms if table.room else None
        self._spent_s, was_running = self._spent_by(now), self._running_since is not None
        if self._turn is not table.match.timeline:
            self._turn, self._began_at = table.match.timeline, now
            self._restart()
        if limit_ms != self._limit_ms:
            self._limit_ms = limit_ms
            self._restart()
        self._running_since = now if limit_ms and self._may_run() else None
        if was_running and self._running_since is None:
            self._give_back_silence(now)

    def tick(self) -> None:
        self.follow()
        self._ticks.append((self._table.driver.now, self._spent_s))

    async def run(self) -> None:
        while True:
            await self._table.until(lambda: self._running_since is not None)
            if (seat := self._own_seat) is not None and not self.left_s:
                await self._move_for(seat)
            else:
                await asyncio.sleep(min(_TICK_S, self.left_s or _TICK_S))
                self.tick()

    def _restart(self) -> None:
        self._spent_s = 0
        self._ticks.clear()

    def _spent_by(self, now: float) -> float:
        since = now if self._running_since is None else self._running_since
        return self._spent_s + min(now - since, _LONGEST_TICK_S)

    def _give_back_silence(self, now: float) -> None:
        """Someone who goes silent is missed only seconds later."""
        away_s = self._table.presence.away_s
        if gone_s := [away_s[seat] for seat in self._table.match.to_move if seat in away_s]:
            while self._ticks and self._ticks[-1][0] > now - max(gone_s):
                self._ticks.pop()
            self._spent_s = self._ticks[-1][1] if self._ticks else 0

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

    async def _move_for(self, seat: int) -> None:
        table, match = self._table, self._table.match
        bot = partial(find_bot(match.game, default_bot(match.game)), table.sight(seat), Random())

        def overtaken() -> bool:
            return table.match.timeline is not match.timeline or self._own_seat != seat

        if move := await think(table, bot, overtaken, _THINK_S):
            self._restart()
            with suppress(NotAllowed):  # Then it is tried again after another turn's time.
                play = table.dealer.play(table.match, seat, move, by_clock=True)
                table.send(Line(move.text, "move", screen=AUTOMATIC), play)
