"""The clock, under the simulator's time."""

import asyncio

import pytest

from netgame.table import events, turn_clock
from netgame.table.parsing import parse
from netgame.tasks import first_of
from netgame.view import parting
from netgame.view.screen import TurnLost
from netgame.view.turn_guard import TOO_LATE
from protocol.actions import Resign
from tests.simulator.world import World
from tests.support.screens import Screen
from tests.support.survival import seated_world


def with_clock(world, *nodes):
    """Their screens, at a table with ten seconds for a turn."""
    screens = [Screen(node) for node in nodes]
    world.host.edit(clock_ms=10_000)
    world.run(0.05)
    return screens


async def run_out(world, screen):
    """Until the clock has chosen its move. A guest's is then on its way to the host."""
    world.run(10.1)
    table, seq = screen.table, screen.table.snapshot.seq
    async with asyncio.timeout(45):
        await first_of(
            turn_clock.run(table),
            table.until(lambda: table.driver.pending or table.snapshot.seq > seq),
        )


@pytest.fixture
async def hot_seat():
    world = World(0, "mancala", ("human", "human"))
    return world, *with_clock(world, world.host)


async def test_a_program_that_was_stopped_has_the_time_that_it_had(hot_seat):
    world, screen = hot_seat
    world.run(1)
    world.now += 14
    assert screen.table.turn_left_s == pytest.approx(9, abs=0.4)
    world.run(2)
    assert screen.table.turn_left_s == pytest.approx(7, abs=0.5)


async def test_the_seconds_before_a_silent_player_is_missed_are_given_back():
    world = seated_world("mancala", "house", guests=1)
    [ana] = with_clock(world, world.host)
    ana.type("1")
    world.run(2)
    world.nodes[1].crash(quietly=True)
    world.run(12)
    assert ana.table.turn_left_s is None
    world.nodes[1].boot()
    assert world.run(5, until=lambda: ana.table.turn_left_s)
    assert 7.9 < ana.table.turn_left_s < 9.1  # It was last heard up to a heartbeat earlier.


async def test_a_move_just_after_the_time_ran_out_is_not_the_next_persons(hot_seat):
    world, screen = hot_seat
    await run_out(world, screen)
    seq = screen.table.snapshot.seq
    move = screen.table.legal(screen.table.seat)[0]
    assert screen.seen(TurnLost) == [TurnLost("clock")]
    assert screen.type(move) == screen.type("resign") == TOO_LATE and not screen.type("say oops")
    world.run(1)
    assert (
        not screen.controller.submit(parse(move), is_late=True) and screen.table.snapshot.seq == seq
    )
    assert not screen.type(move) and screen.table.snapshot.seq == seq + 1


async def test_a_turn_is_lost_to_another_screen_and_to_an_undo_but_not_to_its_own_move(hot_seat):
    _, screen = hot_seat
    other = Screen(beside=screen)
    screen.type("1")
    assert (screen.seen(TurnLost), other.seen(TurnLost)) == ([], [TurnLost("move")])
    other.type("undo")
    assert screen.seen(TurnLost) == [TurnLost("undo")]


@pytest.mark.parametrize("is_overtaken", [False, True])
async def test_a_timeout_is_told_only_with_its_move(is_overtaken):
    world = seated_world("mancala", "house", guests=1)
    ana, ben = screens = with_clock(world, *world.nodes)
    ana.type("1")
    world.settle()
    await run_out(world, ben)
    assert not parting.left_undone(ben.table), "nothing was entered"
    if is_overtaken:
        world.host.propose(Resign(0))
    world.settle()
    for screen in screens:
        told = [
            type(event) for event in screen.seen(events.TimedOut | events.Moved | events.Refused)
        ]
        assert told[1:] == ([] if is_overtaken else [events.TimedOut, events.Moved])
    assert not ben.table.driver.pending
