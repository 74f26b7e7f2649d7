"""Every name is visible, and can be told from the others."""

import pytest

from protocol.actions import Admit, Player
from protocol.text import clean_name, unique_name
from tests.simulator.world import World


@pytest.mark.parametrize("name", ["\u200d", "\u3164", "\u2800 \ufe0f", "\u0301", "\U000e0041", " "])
def test_a_name_that_shows_nothing_is_replaced(name):
    assert clean_name(name) == "Player"


@pytest.mark.parametrize("name", ["👨‍👩‍👧", "می‌خواهم", "李", "❤️", "Zoé"])
def test_a_visible_name_is_kept_whole(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("taken", "twin"),
    [
        ("Zoé", "Zoe\u0301"),
        ("Ana", "Ana\u200d"),
        ("Ana", "Ａｎａ"),
        ("Ana", "\u0410na"),
        ("A B", "a  b"),
    ],
)
def test_a_name_that_looks_like_another_is_numbered(taken, twin):
    assert unique_name(twin, [taken]).endswith(" (2)")


def test_an_accent_tells_two_names_apart():
    assert unique_name("Zoe", ["Zoé"]) == "Zoe"


def test_even_a_host_that_logs_twins_cannot_make_a_guest_show_them():
    world = World(0, "durak", ("human", "remote", "remote", "remote"))
    ben = world.join("Ben")
    world.settle()
    world.host.propose(Admit(2, Player(world.host.key, "Ben\u200d", "random")))
    world.settle()
    assert ben.peer.log.match.names[2].endswith("(2)")
