"""Rule options and large tables, as people and programs meet them."""

import pytest

from netgame.store.habits import Habits
from netgame.table import auto_moves
from tests.support.card_worlds import card_world, legal, make, play_until
from tests.support.programs import Brisk, events_of, play_out, run
from tests.support.screens import Screen
from tests.support.terminal import DOWN, ENTER, RIGHT

PASSING = ("play", "durak", "--deck", "2S 4C 4H 9C JC KC 5D 6D 7D 8D 10D QD", "--ui", "plain")


def test_the_rules_are_told_as_they_are_being_played():
    page = " ".join(
        run("rules", "party", "--rule", "Draw_Two=OFF", "--rule", "target=50").stdout.split()
    )
    assert "After a queen" in page and "After a two" not in page and "leads with 50 points" in page
    assert "--rule draw-two=off: a two makes the next player draw two. Choose off or on." in page
    page = " ".join(
        run("rules", "durak", "--rule", "teams=yes", "--rule", "cards=24").stdout.split()
    )
    assert "Four play. The pack has 24 cards" in page and "anyone on the attacking side" in page


@pytest.mark.parametrize(
    ("game", "players", "rules"),
    [("party", 3, {"target": 1}), ("podkidnoy", 4, {"cards": 24, "teams": 1})],
)
def test_options_are_played_with_hidden_hands_and_audited(start_host, start, game, players, rules):
    options = [word for key, value in rules.items() for word in ("--rule", f"{key}={value}")]
    host = start_host("--players", players, *options, game=game)
    programs = [host, *(start("join", host.address) for _ in range(players - 1))]
    for program in programs:
        assert program.expect("joined")["rules"] == rules
        program.expect("state")
    assert play_out(programs, Brisk(1))["audited"]


def test_a_lobby_grows_past_the_first_rules_and_starts_only_with_numbers_that_work(start_host):
    ana = start_host("--players", 5, game="durak")
    ana.send("seat add", *["bot"] * 5)
    assert len(ana.expect("state")["names"]) == 6
    ana.send("close", "next durak teams=on with me, free, free, free", "bot", "bot", "start")
    assert "Seat 4, or turn teams off" in ana.expect("refused")["reason"]


@pytest.mark.parametrize(
    ("options", "texts"),
    [
        (("party", "--players", 7), ["Cedar bot", "one deal · clockwise"]),
        (("durak", "--players", 6, "--rule", "teams=on"), ["You + Juniper + Clover v", "partner"]),
    ],
)
def test_the_largest_tables_fit_the_smallest_console(terminal, options, texts):
    screen = terminal("play", *options, "--seed", 1)
    screen.wait_for(*texts, "move>")


def test_the_form_explains_each_option_and_a_clash(terminal):
    screen = terminal()
    screen.wait_for("guest")
    screen.press("g")
    screen.wait_for("Play")
    screen.press(ENTER, RIGHT, RIGHT, DOWN, RIGHT)
    screen.wait_for("Crazy Eights", "a queen skips the next player", "← off →")
    screen.press(*[DOWN] * 5, RIGHT, ENTER)
    screen.wait_for("turn draw-two on")


def test_against_bots_a_pass_with_nothing_to_throw_in_is_made_unasked_and_undo_goes_past_it():
    out = run(*PASSING, "--players", 2, lines="9C\nundo\n").stdout
    assert "so netgame passed for you" in out and "Pass: you" not in out and "at the start" in out
    run(*PASSING, "--players", 2, lines="autopass off\n")
    assert "Pass: you have no card" in run(*PASSING, "--players", 2, lines="9C\n").stdout
    assert events_of(run(*PASSING[:-1], "json", "--players", 2, lines="9C\n"), "state")[-1][
        "legal"
    ] == ["pass"]


def test_among_people_autopass_is_offered_once_and_the_answer_is_remembered(toy_deck):
    habits = Habits()
    for is_first in (True, False):
        world = card_world(guests=1, seed=1)
        ben = Screen(world.nodes[1], habits=habits)
        world.settle()
        while is_first and not auto_moves.is_offering(ben.table):
            make(world, seat := min(world.host.peer.log.match.to_move), legal(world, seat)[0])
            world.settle()
        if is_first:
            assert "a pause tells them the opposite" in ben.remarks
            assert ben.replies == ["autopass on", "autopass off"]
            moves = ben.table.match.timeline.step.moves
            ben.type("yes")
            world.settle()
        else:
            play_until(world, lambda match, n=moves: match.timeline.step.moves > n)
            assert ben.remarks == "You had nothing to throw in, so netgame passed for you."
        assert "You passed" in ben.history and auto_moves.is_passing(ben.table, 1)
