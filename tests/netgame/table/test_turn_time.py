"""Every screen shows the same time for a turn, whoever has come, gone or come back."""

import pytest

from protocol.limits import PULSE_S
from tests.support.screens import Screen
from tests.support.survival import move, seated_world, take_over

LIMIT_S = 60
each_clock = pytest.mark.parametrize("has_clock", [True, False], ids=["clock", "no clock"])
each_mover = pytest.mark.parametrize("mover", [0, 1], ids=["the host's turn", "a guest's turn"])
each_way_to_go = pytest.mark.parametrize("going", ["crash", "quit"])


def ten_seconds_into_a_turn(mover, has_clock):
    """Ana and Ben play, and Cleo waits for a seat."""
    world = seated_world("mancala", "house", guests=1)
    world.join("Cleo")
    world.settle()
    world.host.edit(clock_ms=LIMIT_S * 1000 if has_clock else None)
    world.run(3.4)
    move(world)
    while world.host.peer.log.match.to_move != {mover}:
        move(world)
    world.run(10)
    return world


def shown(world):
    """Return how long the turn has lasted and how long is left, on which all screens agree."""
    tables = {node.name: Screen(node).table for node in world.living}
    times = {name: (table.turn_lasted_s, table.turn_left_s) for name, table in tables.items()}
    first = next(iter(times.values()))
    assert times == dict.fromkeys(times, pytest.approx(first, abs=0.1))
    return first


def assert_goes_on_from_ten_seconds(world, has_clock, since):
    """The clock stood still for whoever was missed, and lost at most what a pulse had not saved."""
    world.settle(5)
    world.run(2 * PULSE_S)
    lasted_s, left_s = shown(world)
    assert lasted_s >= 10 + PULSE_S
    if has_clock:
        assert 10 + PULSE_S <= LIMIT_S - left_s <= 10.2 + world.now - since
    else:
        assert left_s is None


@each_clock
@each_mover
@pytest.mark.parametrize("watch", [True, False], ids=["watcher", "next in line"])
async def test_a_latecomer_sees_the_time_that_the_players_see(mover, has_clock, watch):
    world = ten_seconds_into_a_turn(mover, has_clock)
    world.join("Dev", watch=watch)
    world.settle()
    world.run(0.05)
    assert shown(world) == pytest.approx((10, LIMIT_S - 10 if has_clock else None), abs=0.2)


@each_clock
@each_mover
@each_way_to_go
@pytest.mark.parametrize("who", [0, 1], ids=["the host", "a guest"])
async def test_resuming_does_not_start_the_turn_afresh(mover, has_clock, going, who):
    world = ten_seconds_into_a_turn(mover, has_clock)
    getattr(world.nodes[who], going)()
    world.run(20)
    world.nodes[who].boot()
    assert_goes_on_from_ten_seconds(world, has_clock, world.now)


@each_clock
@each_mover
@each_way_to_go
async def test_a_turn_keeps_its_time_when_everyone_resumes(mover, has_clock, going):
    world = ten_seconds_into_a_turn(mover, has_clock)
    for node in world.nodes:
        getattr(node, going)()
    world.run(3600)
    for node in world.nodes:
        node.boot()
    assert_goes_on_from_ten_seconds(world, has_clock, world.now)


@each_clock
@each_mover
@pytest.mark.parametrize("heir", [1, 2], ids=["a player", "the next in line"])
async def test_a_turn_keeps_its_time_through_a_takeover(mover, has_clock, heir):
    world = ten_seconds_into_a_turn(mover, has_clock)
    world.host.die(quietly=False)
    take_over(world, world.nodes[heir], [world.nodes[3 - heir]])
    world.run(20)
    assert shown(world)[1] is None, "the clock stands still while a player is away"
    world.host.is_dead = False
    world.host.boot()
    assert_goes_on_from_ten_seconds(world, has_clock, world.now)
    assert world.hosts == [world.nodes[heir]]


@each_clock
@each_mover
async def test_a_turn_keeps_its_time_through_a_handover(mover, has_clock):
    world = ten_seconds_into_a_turn(mover, has_clock)
    assert not Screen(world.host).type("handover to Ben")
    assert_goes_on_from_ten_seconds(world, has_clock, world.now)
    assert world.hosts == [world.nodes[1]]


@pytest.mark.parametrize("going", ["kill", "finish"])
def test_a_game_on_one_computer_is_resumed_with_the_time_that_was_left(start, connect, going):
    def page_of(program):
        return connect(program.expect("web")["url"])

    def left_s(page):
        minutes, _, seconds = page["turn"][1].removesuffix(" left").partition(":")
        return 60 * int(minutes) + int(seconds)

    def is_running(page):
        return page["turn"] and page["turn"][1].endswith(" left")

    ana = start("play", "mancala", "--clock", LIMIT_S, "--ui", "web")
    before = page_of(ana).until(lambda page: is_running(page) and left_s(page) <= LIMIT_S - 3)
    getattr(ana, going)()
    after = page_of(start("resume", "--ui", "web")).until(is_running)
    assert left_s(after) <= left_s(before) + PULSE_S
