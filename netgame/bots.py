"""Playing this peer's bots. They think off the event loop, so typing and heartbeats never stall."""

import asyncio
import threading
import time
from dataclasses import dataclass
from random import Random
from typing import Any

from engines.registry import find_bot
from netgame.table import Table


@dataclass(frozen=True, slots=True)
class Bots:
    table: Table
    seed: int
    think_s: float
    pace_s: float
    """The least time that a move takes, so that a person can follow it."""

    async def run(self) -> None:
        while True:
            await self.table.until(lambda: self.table.due_bots)
            await self._take_turn(self.table.due_bots[0])

    async def _take_turn(self, seat: int) -> None:
        table, match = self.table, self.table.match
        player = match.seats[seat]
        assert player and player.bot
        # Seeded by the position's place in the game, so resuming changes no bot's mind.
        rng = Random(f"{self.seed}/{match.rematches}/{match.timeline.step.moves}/{seat}")
        called_off = threading.Event()
        deadline = time.monotonic() + self.think_s

        def should_stop() -> bool:
            return called_off.is_set() or time.monotonic() >= deadline

        def overtaken() -> bool:
            return table.match.timeline is not match.timeline or seat not in table.due_bots

        bot = find_bot(match.game, player.bot)
        thinking = asyncio.gather(
            asyncio.to_thread(bot, table.sight(seat), rng, should_stop),
            asyncio.sleep(self.pace_s),
        )
        watching = asyncio.create_task(table.until(overtaken))
        rivals: list[asyncio.Future[Any]] = [thinking, watching]
        try:
            await asyncio.wait(rivals, return_when=asyncio.FIRST_COMPLETED)
        finally:
            called_off.set()
            for work in rivals:
                work.cancel()
            await asyncio.gather(*rivals, return_exceptions=True)
        if not overtaken():
            table.play_for_bot(seat, thinking.result()[0])
