"""Long checks show how far they have got."""

import io
import itertools
import re
import sys
from types import SimpleNamespace

import pytest

from netgame import progress
from netgame.store.records import read_record
from tests.simulator.world import World
from tests.support.card_worlds import play_until
from tests.support.programs import ROOT
from tests.support.screens import Screen


def percentages(text):
    return [int(number) for number in re.findall(r"\[[#-]{20}\] (\d+)%", text)]


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_slow_check_draws_a_bar_on_a_terminal_and_rubs_it_out(monkeypatch, is_terminal):
    errors = io.StringIO()
    errors.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", errors)
    clock = SimpleNamespace(monotonic=itertools.count(0, 0.05).__next__)
    monkeypatch.setattr(progress, "time", clock)
    read_record(ROOT / "tests/releases/0.1.0/mancala-kalah.json")
    if not is_terminal:
        assert not errors.getvalue()
        return
    *_, last, blank, end = errors.getvalue().split("\r")
    shown = percentages(errors.getvalue())
    assert shown == sorted(shown) and 0 < shown[0] < 50 < shown[-1]
    assert (blank, end) == (" " * len(last), "")


def test_a_late_watcher_sees_a_bar_until_it_has_caught_up():
    world = World(rules={"beads": 12})
    world.join("Ben")
    play_until(world, lambda match: match.seq > 45)
    watcher = world.join("Wes", watch=True)
    screen, statuses = Screen(watcher), []
    watcher.subscribers.append(
        lambda _: screen.table.snapshot.has_joined and statuses.append(screen.status)
    )
    world.settle()
    shown = percentages(" ".join(statuses))
    assert shown == sorted(shown) and len(set(shown)) > 10 and not percentages(screen.status)
