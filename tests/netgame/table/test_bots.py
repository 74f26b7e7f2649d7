"""This program's bots, on a node of the simulator."""

import asyncio

import pytest

from netgame.table.bots import Bots
from netgame.table.snapshot import Abandoned
from tests.simulator.world import World
from tests.support.screens import Screen


@pytest.mark.parametrize("is_left", [False, True])
async def test_a_bot_makes_no_move_at_a_table_that_was_left_while_it_thought(is_left):
    world = World(0, "mancala", ("bot", "human"))
    table = Screen(world.host).table
    head = table.log.head

    def pace_s():  # It is asked once the bot has taken up its turn.
        if is_left:
            table.take(Abandoned())
        return 0

    async with asyncio.timeout(45):
        await Bots(table, 0, 1, pace_s)._take_turn(*table.due_bots)
    assert table.log.head == head + (not is_left)
