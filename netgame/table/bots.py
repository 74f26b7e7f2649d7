"""Playing this peer's bots."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random

from msgspec import Struct

from engines.game import BadMove
from engines.registry import bots_of, default_bot, find_bot
from engines.words import Message
from netgame.errors import Failure
from netgame.table.events import DealEnded
from netgame.table.search import think
from netgame.table.table import Table
from netgame.table.tricks import trick_in

LONGEST_READING_S = 20.0
"""Nobody's look at the end of a deal holds up other people for longer than this."""
UNSEEN_READING_S = 5.0
"""Another computer does not say when its person has looked, so they are given this long."""


class Bots(Struct, frozen=True):
    table: Table
    seed: int
    think_s: float
    pace_s: Callable[[], float]
    """The least time that a move takes, so that a person can follow it."""
    is_live: bool = False
    """Only people are at this program's screens, so there is no script to hold up."""

    async def run(self) -> None:
        ended: list[DealEnded] = []
        self.table.subscribe(ended.append, DealEnded)
        while True:
            await self.table.until(lambda: ended or self.table.due_bots)
            if not ended:
                await self._take_turn(self.table.due_bots[0])
                continue
            ended.clear()
            if self.is_live:
                await self._let_people_read()
            self.table.context.summary_readers.clear()

    async def _let_people_read(self) -> None:
        """Wait for the players who are here, or for this screen if only bots are playing."""
        table, readers = self.table, self.table.context.summary_readers
        players = table.match.parties(table.match.people)
        present = players - table.absent
        readers &= present if players else {table.party}
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_READING_S if table.others else None):
                if any(party.key != table.key for party in present):
                    await asyncio.sleep(UNSEEN_READING_S)
                await table.until(lambda: not readers)

    async def _take_turn(self, seat: int) -> None:
        table, match = self.table, self.table.match
        player, sight = match.seats[seat], table.sight(seat)
        assert player and player.bot
        # Seeded by the position's place in the game, so resuming changes no bot's mind.
        rng = Random(f"{self.seed}/{match.rematches}/{match.timeline.step.moves}/{seat}")

        def overtaken() -> bool:
            return table.match.timeline is not match.timeline or seat not in table.due_bots

        # A stand-in's level was chosen at another computer, which may have other bots installed.
        is_own = not (match.former_hosts or seat in match.stand_ins)
        is_known = is_own or player.bot in bots_of(match.game)
        bot = find_bot(match.game, player.bot if is_known else default_bot(match.game))
        search = partial(bot, sight, rng)
        trick = trick_in(table.scene(table.seat)) if (pace_s := self.pace_s()) else None
        if trick and trick.winner is not None:  # A lead would clear it from every screen.
            pace_s *= 2
        if (move := await think(table, search, overtaken, self.think_s, pace_s)) is not None:
            try:
                sight.state.check(seat, move, sight.known)
            except BadMove as error:  # It may be a bot from another package.
                words = Message(
                    "The bot {level} chose {move}, which is not legal. "
                    "The game is saved: mend the bot, then run netgame resume.",
                    level=player.bot,
                    move=move.text,
                )
                raise Failure(words) from error
            table.driver.propose(table.dealer.play(table.match, seat, move))
