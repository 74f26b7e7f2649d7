"""`netgame learn`, and the offer at a first game, as real processes."""

import json

import pytest

from engines.registry import GAMES
from tests.support.in_process import call
from tests.support.programs import events_of, run
from tests.support.terminal import ENTER

F4 = "\x1bOS"


def script(*lessons):
    return "".join(f"{(*step.moves, 'go')[0]}\n" for each in lessons for step in each.steps)


def saved_games():
    return json.loads(call("games", "--json").stdout)


def test_a_program_is_given_a_state_only_when_a_move_is_wanted_and_can_stop_at_done(start):
    program, lessons = start("learn", "Podkidnoy"), GAMES["durak"].lessons()
    while not (step := program.expect("lesson", "state", "over"))["done"]:
        if step["wants"] == "go":
            program.send("go")
            continue
        legal = program.expect("lesson", "state")["legal"]
        program.send("hint")
        move = program.expect("hint")["moves"][0]["move"]
        assert move in legal
        program.send(move)
    program.finish()
    assert (step["number"], step["of"]) == (len(lessons), len(lessons))
    assert len(program.seen("lesson")) == sum(len(lesson.steps) for lesson in lessons)
    assert not program.seen("refused") and not saved_games()


def test_a_piped_script_goes_on_from_the_first_lesson_not_done_into_a_saved_game():
    first, *rest = GAMES["mancala"].lessons()
    plain = run("learn", "kalah", "--ui", "plain", lines=script(first), check=True).stdout
    assert f"Mancala · lesson 1 of {len(rest) + 1}: {first.title}" in plain
    assert "run: netgame learn mancala" in plain and not saved_games()

    result = run("learn", "mancala", "--ui", "json", lines=f"{script(*rest)}1\n", check=True)
    assert events_of(result, "lesson")[0]["number"] == 2 and not events_of(result, "refused")
    assert events_of(result, "state")[-1]["bots"] == [None, "easy"]
    assert [game["id"] for game in saved_games()] == [events_of(result, "joined")[-1]["id"]]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["durak", "--lesson", "9"], "Durak has no lesson 9. Give a number from 1 to 6."),
        (["crazy", "eights", "--lesson", "0"], "Crazy Eights has no lesson 0."),
        (["durak", "--lesson", "two"], "not a whole number"),
        (["duraq"], "Did you mean durak?"),
        ([], "as in: netgame learn durak"),
    ],
)
def test_bad_input_is_told_the_next_step(args, words):
    result = call("learn", *args)
    assert result.returncode == 2 and words in result.stderr


def test_a_first_game_offers_the_lessons_once_and_is_there_afterwards(terminal):
    console = terminal("play", "mancala", "--name", "Ana")
    console.wait_for("YOUR MOVE", "F4 lessons")
    console.press(F4)
    console.wait_for("Mancala · lesson 1 of", gone="YOUR MOVE")
    console.press(F4)
    console.wait_for("YOUR MOVE", gone="F4 lessons")
    console.press("3", ENTER)
    console.wait_for("You sowed")


def test_the_menu_goes_on_to_the_game_that_was_meant_and_lists_progress(terminal):
    run("learn", "mancala", lines=script(GAMES["mancala"].lessons()[0]), check=True)
    menu = terminal()
    menu.wait_for("Play as a guest")
    menu.press("g", "n")
    menu.wait_for("Spades", "1 of 5 done")
    menu.click(*menu.find("Back"))
    menu.wait_for("Main menu")
    menu.press("p", "\x1b[C")
    menu.wait_for("← Basra →")
    menu.press(ENTER)
    menu.wait_for("Take the lessons first")
    menu.press("l")
    menu.wait_for("Basra · lesson 1 of")
    menu.press(F4)
    menu.wait_for("Basra (", "saved", gone="lesson 1")
