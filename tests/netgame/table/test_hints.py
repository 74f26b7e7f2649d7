"""Hints and `analyse`, in each front end."""

import json
import re

import pytest

from engines.registry import GAMES
from tests.netgame.ui.test_local_cards import DURAK, TWO
from tests.support.programs import events_of, run
from tests.support.terminal import DOWN, ENTER

SMALL = ("--rule", "cups=4", "--rule", "beads=1")


def analyse(*args):
    return json.loads(run("analyse", "mancala", "--json", *args).stdout)


def scores(analysis):
    return [(move["move"], move["score"], move["exact"]) for move in analysis["moves"]]


def test_analyse_proves_a_small_board_and_returns_early():
    analysis = analyse(*SMALL, "--time", 3600)
    assert scores(analysis)[0] == ("4", 2, True) and all(exact for _, _, exact in scores(analysis))
    assert [score for _, score, _ in scores(analysis)] == sorted(
        (s for _, s, _ in scores(analysis)), reverse=True
    )
    assert all(move["line"][0] == move["move"] for move in analysis["moves"])


def test_analyse_follows_moves_and_keeps_to_a_depth():
    analysis = analyse("--moves", "3, 6 2", "--depth", 2)
    assert analysis["depth"] == 2 and not any(exact for _, _, exact in scores(analysis))
    assert sorted(move for move, _, _ in scores(analysis)) == ["1", "3", "4", "5", "6"]
    assert analyse(*SMALL, "--moves", "4 3 4 3 2")["moves"] == []


def test_analyse_prints_the_board_and_the_reasons_for_a_person():
    out = run("analyse", "mancala", *SMALL).stdout
    assert re.search(r"4 +\+2  proved +go again", out) and "First is to move." in out


@pytest.mark.parametrize(
    ("args", "advice"),
    [
        (["mancala", "--moves", "3 3"], "Move 2 of those (3) cannot be made. Cup 3 is empty."),
        (["durak"], "netgame analyse ID --position N"),
        (["mancala", "--position", "3"], "That needs a saved game."),
    ],
)
def test_analyse_explains_bad_input(args, advice):
    result = run("analyse", *args)
    assert result.returncode == 2 and advice in result.stderr


def test_a_hint_scores_this_position_or_a_later_one_as_analyse_does():
    lines = "hint\nhint 4 3\nhint 9\n4\n"
    result = run("play", "mancala", *SMALL, *TWO, "--think", 60, "--ui", "json", lines=lines)
    now, later = events_of(result, "hint")
    assert scores(now) == scores(analyse(*SMALL))
    assert scores(later) == scores(analyse(*SMALL, "--moves", "4 3"))
    assert [e["event"] for e in events_of(result)][2:] == [
        "hint",
        "hint",
        "refused",
        "move",
        "state",
    ]


@pytest.mark.parametrize("game", [game.name for game in GAMES.values() if game.name != "mancala"])
def test_a_card_hint_gives_chances_for_legal_moves(game):
    is_for_two = any(2 in variant.players for variant in GAMES[game].variants.values())
    seats = TWO if is_for_two else ("--seats", "human,human,human,human")
    result = run(
        "play", game, *seats, "--seed", 1, "--think", 0.05, "--ui", "json", lines="hint\nhint 2C\n"
    )
    [state], [hint] = events_of(result, "state"), events_of(result, "hint")
    chances = [move["score"] for move in hint["moves"]]
    assert chances == sorted(chances, reverse=True) and 0 <= chances[-1] <= chances[0] <= 1
    assert {move["move"] for move in hint["moves"]} <= set(state["legal"])
    assert "cannot look past" in events_of(result, "refused")[0]["reason"]


def test_the_others_are_told_of_a_hint_and_the_host_can_turn_hints_off(start_host, start):
    host = start_host(*SMALL, "--seats", "remote,human")
    guest = start("join", host.address)
    guest.send("hint", "hint 4", "hints off")
    assert host.expect("hinted")["seat"] == 0
    assert "Only the host" in guest.expect("refused")["reason"] and len(guest.seen("hint")) == 2
    host.send("hints off", "say done")
    guest.expect("chat")
    guest.send("hint")
    assert "turned hints off" in guest.expect("refused")["reason"]
    assert len(host.seen("hinted")) == 1 and not guest.seen("hinted")


def test_a_table_can_open_with_hints_off(start_host):
    host = start_host("--no-hints", "--seats", "human,human", "--think", 0.01)
    host.send("hint", "hints on", "hint")
    assert [host.expect("refused", "hint")["event"] for _ in "12"] == ["refused", "hint"]


def test_the_panel_unfolds_replies_and_looks_as_far_as_asked(terminal):
    console = terminal("play", "mancala", *TWO, "--think", 0.05)
    console.wait_for("^T hints")
    console.press("\x14")
    console.wait_for("─ Hints", " best", "go again", "should finish")
    assert console.text.count("►") == 6 + 1 and "┌─────┬─────┬" in console.text
    console.press(*"-" * 30)
    console.wait_for("Looked 1 move ahead")
    console.press("+")
    console.wait_for("Looked 2 moves ahead")
    console.click(*console.find("► 6"))
    console.wait_for("▼ 6", "► Mia 1", "move> 6")
    console.press(DOWN, " ")
    console.wait_until(lambda: console.text.count("▼") == 2 and "Thinking" not in console.text)
    console.press(ENTER)
    console.wait_for("Ana sowed cup 6", " best", gone="▼")
    console.press("\x14")
    console.wait_for("YOUR MOVE, Mia", gone="─ Hints")


def test_a_card_hint_gives_one_move_and_why_and_closes_behind_the_curtain(terminal):
    console = terminal("play", "durak", *TWO, "--deck", DURAK, "--think", 0)
    console.wait_for("Pass to Ana")
    console.press("hint", ENTER)
    console.wait_for("! Pass to Ana")
    console.press("\x15", ENTER, "hint", ENTER)
    console.wait_for("► Attack with 4♣ 4♥", "sheds 2 cards", "No move looks better")
    assert "%" not in console.text
    console.press("4c", ENTER)
    console.wait_for("Pass to Mia", gone="sheds 2 cards")


def test_a_thinking_bot_holds_up_neither_typing_nor_undo_nor_quitting(terminal):
    console = terminal("play", "mancala", "--seats", "human,bot:hard", "--think", 3600)
    console.wait_for("YOUR MOVE")
    console.press("1", ENTER, "say hello")
    console.wait_for("Waiting for Onyx", "move> say hello")
    console.press("\x1a")
    console.wait_for("1 move taken back", "YOUR MOVE")
    console.press("\x15", "2", ENTER, "\x03")
    assert console.wait_for_exit() == 0


def test_a_first_game_offers_its_rules_and_hints_stop_when_a_game_ends(terminal):
    console = terminal("play", "mancala", *TWO, *SMALL)
    console.wait_for("First game of Mancala: type rules")
    console.press("hint", ENTER)
    console.wait_for(" best")
    console.press("resign", ENTER, "y", ENTER, "again", ENTER)
    console.wait_for("Game 2 begins", "^T hints", gone="─ Hints")
