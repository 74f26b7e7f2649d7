"""A large terminal, bots' names, and the end of a deal, in the console."""

import pytest

from netgame.ui.text import short_names
from tests.support.terminal import ENTER


def test_people_sit_round_a_large_table_with_larger_cards(terminal):
    seats = ("--seats", "human:Ana,bot:easy,bot,bot:random")
    console = terminal("play", "egyptian", *seats, "--seed", 1, rows=36, columns=120)
    console.wait_for("YOUR MOVE", "Pip (easy)", "Basil (bot, normal)", "partner")
    left, top, right = map(console.find, ["Pip (easy)  ", "Basil (bot,", "│  Dizzy"])
    assert left[0] < top[0] < right[0] and top[1] < left[1] == right[1]
    assert console.find("partner")[1] < left[1]
    assert "┌─────" in console.text and "Chat" not in console.text


def test_the_end_of_a_deal_stays_with_its_hands_and_score_until_enter(start, terminal):
    game = start("play", "egyptian", "--seats", "human:Ana,human:Ben", "--seed", 1)
    moves = []
    while (event := game.expect("state", "deal"))["event"] == "state":
        moves.append(event["legal"][0])
        game.send(moves[-1])
    assert any("cards" in line for line in event["tally"])
    game.send("undo", "quit")
    assert game.wait() == 0
    console = terminal("resume", "--open-hands")
    console.wait_for("YOUR MOVE")
    console.press(moves[-1], ENTER)
    console.wait_for("The deal is over", *(line.strip()[:16] for line in event["tally"]))
    console.press("go", ENTER)
    console.wait_for("YOUR MOVE", gone="The deal is over")


def test_root_is_asked_for_a_name_before_joining(start_host, terminal):
    host = start_host()
    console = terminal("join", host.address, env={"LOGNAME": "root"})
    console.wait_for("What is your name?")
    console.press("Ben", ENTER)
    assert host.expect("state")["names"] == ["Ana", "Ben"]


@pytest.mark.parametrize("columns", range(4, 22))
def test_long_names_are_never_cut_to_look_alike(columns):
    names = ["Bartholomew the 1st", "Bartholomew the 2nd", "Bartholomew 3 the 1st", "Bo"]
    short = short_names(names, columns)
    assert len(set(short)) == 4 and max(map(len, short)) <= columns and short[3] == "Bo"
