"""Reading typed lines, and carrying them out at a table in the test's own process."""

import re

import pytest

from netgame.cli.arguments import rejoined
from netgame.table.commands.command import COMMANDS, advice_for
from netgame.table.parsing import parse
from protocol.actions import Admit, Keep, Player
from tests.simulator.world import World
from tests.support.programs import ROOT
from tests.support.screens import Screen, every_help


@pytest.fixture
def screen():
    return Screen(World(seats=("human", "human")).host)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("3", ("move", "3", None)),
        ("\ufeff ３\u00a0\r", ("move", "3", None)),
        ("@12  3", ("move", "3", 12)),
        ("UNDO", ("undo", "", None)),
        ("undo\t3", ("undo", "3", None)),
        ("y", ("yes", "", None)),
        ("No.", ("no", "", None)),
        ("?", ("help", "", None)),
        ("exit", ("quit", "", None)),
        ("again bots", ("again", "bots", None)),
        ("bot:Hard", ("bot", "Hard", None)),
        ("link", ("links", "", None)),
        ("Hint OFF", ("hints", "OFF", None)),
        ("hints 3", ("hint", "3", None)),
        ("Draw ALL", ("repeat", "Draw", None)),
        ("kick Ben Jr.", ("remove", "Ben Jr.", None)),
        ("SAY Undo ½!", ("say", "Undo ½!", None)),
    ],
)
def test_lines_are_read_forgivingly(text, meant):
    line = parse(text)
    assert (line.word, line.argument, line.seen) == meant and line.text == text


def test_undo_and_redo_take_a_number_or_all_in_any_case(screen):
    for text, moves in [("1", 1), ("1", 2), ("2", 3), ("Undo ٢", 1), ("UNDO", 0), ("Redo All", 3)]:
        assert not screen.type(text) and screen.table.match.timeline.step.moves == moves


@pytest.mark.parametrize(
    "text", ["undo two", "undo -1", "@ 3", "@12", "no way", "again x", "1" * 999]
)
def test_a_garbled_command_says_what_to_type(screen, text):
    assert re.search("Type|give", screen.type(text)) and screen.table.snapshot.seq == 1


@pytest.mark.parametrize("word", sorted(COMMANDS.keys() - {"move", "repeat", "garbled"}))
def test_every_command_is_in_the_help_and_the_manual_and_is_answered(screen, word):
    assert re.search(rf"^- ([^:]*, )?{word}\b", every_help(), re.MULTILINE)
    manual = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    is_listed = re.search(rf"`{word}\b", manual)
    assert is_listed, f"List `{word}` in docs/commands.md."
    told = len(screen.events)
    screen.type("hints off" if word == "hints" else word)
    assert len(screen.events) > told


@pytest.mark.parametrize(
    "text",
    [
        "start",
        "close",
        "bot",
        "remove Ana",
        "web",
        "links",
        "browser",
        "hints off",
        "quit",
        "again bots",
    ],
)
def test_a_friends_browser_cannot_give_the_hosts_commands(text):
    host = World(seats=("human", "remote")).host
    host.propose(Keep(1))
    host.propose(Admit(1, Player(host.key, "Cleo", browser=2)))
    assert Screen(host, browser=2).type(text).startswith("Only the host can do that")


def test_a_misspelt_command_is_recognised():
    assert advice_for("resing") == "Did you mean resign?"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("play Crazy Eights --seats human, bot , web", "play Crazy Eights --seats human,bot,web"),
        ("play --seats human,bot durak", "play --seats human,bot durak"),
        ("play durak --seats human, --name Ana, x", "play durak --seats human, --name Ana, x"),
    ],
)
def test_words_that_a_shell_has_split_are_joined_again(typed, meant):
    assert rejoined(typed.split()) == meant.split()
