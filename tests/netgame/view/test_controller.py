"""The policy that every screen shares, in the test's own process."""

import asyncio
from collections import Counter

import pytest

from engines.mancala.state import Mancala
from netgame.table import events, hints, parsing
from netgame.view.screen import NextPerson
from protocol.match import fold
from tests.simulator.world import World
from tests.support import screens
from tests.support.screens import Screen

pytestmark = pytest.mark.usefixtures("toy_deck")


@pytest.fixture
def shared():
    """Two people at one keyboard, with the first to move having lifted the curtain."""
    world = World(0, "durak", ("human", "human"), "podkidnoy")
    screen = Screen(world.host)
    world.settle()
    screen.controller.lift_curtain()
    screen.events.clear()
    return screen


def attack(screen):
    assert not screen.type(screen.table.legal(screen.table.seat)[0])


def hands(screen):
    return [any(seat.hand) for seat in screen.controller.scene.layout.seats]


def test_the_curtain_falls_after_a_move_and_leaves_nothing_of_the_mover(shared):
    controller, mover = shared.controller, shared.table.seat
    assert hands(shared) == [seat == mover for seat in (0, 1)]
    controller.switch_hints(on=True)
    attack(shared)
    assert not any(hands(shared)) and not controller.scene.layout.choices
    assert shared.seen(NextPerson) and not controller.hints.is_open
    assert "attacked" in controller.lift_curtain()[-1] and hands(shared)[1 - mover]


@pytest.mark.parametrize("text", ["take", "2S", "resign", "hint", "autopass"])
def test_behind_the_curtain_even_a_refusal_tells_nothing(shared, text):
    attack(shared)
    seq = shared.table.snapshot.seq
    assert shared.type(text).startswith("Pass to") and shared.table.snapshot.seq == seq
    assert shared.controller.preview(text) is None and shared.controller.only_move() is None


def test_a_question_lasts_for_one_line_and_is_for_the_screen_that_asked(shared):
    other = Screen(beside=shared)
    shared.type("resign")
    assert shared.controller.question and not other.controller.question
    assert other.type("yes") and not shared.controller.refusal
    shared.type("sort")
    assert shared.type("yes") and shared.table.match.playing
    for screen, text in [(shared, "help"), (other, "say wait")]:
        assert not shared.type("resign") and not screen.type(text)
        assert shared.type("yes") and shared.table.match.playing
    assert not shared.type("resign") and not shared.type("yes")
    assert not shared.table.match.playing
    assert shared.seen(events.Reading) and not other.seen(events.Reading)


def test_one_persons_question_is_not_left_for_the_next(shared):
    other = Screen(beside=shared)
    other.controller.lift_curtain()
    shared.type("resign")
    attack(other)
    shared.controller.lift_curtain()
    assert shared.type("yes") and shared.table.match.playing


def test_a_curtain_that_is_dropped_takes_the_hints_with_it(shared):
    shared.controller.switch_hints(on=True)
    shared.controller.drop_curtain()
    assert not shared.controller.hints.is_open and not any(hands(shared))


async def test_an_open_panel_gets_hints_for_a_position_that_overtook_its_search():
    screen = Screen(World(seats=("human", "human")).host)
    table = screen.table
    screen.controller.switch_hints(on=True)
    working = asyncio.create_task(hints.run(table, 0.01))
    await asyncio.sleep(0)
    screen.type("1")
    await table.until(lambda: not table.hints.wanted)
    working.cancel()
    assert len(list(screen.controller.hints.rows())) == 6


def test_a_move_chosen_on_an_earlier_table_is_refused():
    screen = Screen(World(seats=("human", "human")).host)
    screen.type("3")
    assert "moved on" in screen.type("@1 4") and not screen.type("@2 4")


def test_a_move_is_parsed_once_and_folded_once_by_each_peer(monkeypatch):
    world = World(seats=("remote", "human"))
    ben, ana, calls = Screen(world.join("Ben")), Screen(world.host), Counter()
    world.settle()

    def count(owner, name):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args: calls.update([name]) or real(*args))

    for owner, name in [
        (screens, "parse"),
        (parsing, "inert"),
        (fold, "after"),
        (Mancala, "check"),
    ]:
        count(owner, name)
    parsing._in_english.cache_clear()  # An earlier test may have typed the same.
    assert not ben.type("1")
    world.settle()
    assert "Ben sowed cup 1" in ana.history
    assert calls == {"parse": 1, "inert": 1, "after": 2, "check": 3}
