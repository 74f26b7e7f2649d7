"""A key meant for one screen never acts on the next, and nobody is left another's things."""

import re
import signal
import sys
from functools import partial

import pytest

from netgame.view.key_guard import LET_GO
from tests.netgame.ui.test_local_cards import DURAK, EIGHTS, TWO
from tests.support.terminal import ENTER, RIGHT

TAB = "\t"


STEPPED = [sys.executable, "-m", "tests.support.stepped"]


@pytest.fixture
def terminal(terminal):
    """No time passes between keys, however slow the machine, until `let_go`."""
    return partial(terminal, command=STEPPED)


def let_go(screen):
    screen.child.kill(signal.SIGUSR1)


def sit_down(screen, name):
    screen.wait_for(f"{name} is next")
    let_go(screen)
    screen.wait_for(f"Pass to {name}, then press Enter.")
    screen.press(ENTER)
    screen.wait_for(f"YOUR MOVE, {name}")


@pytest.mark.parametrize(("ui", "mias"), [("console", "7♣"), ("plain", "7C")])
def test_a_doubled_or_held_enter_does_not_lift_the_curtain(terminal, ui, mias):
    screen = terminal("play", "durak", *TWO, "--deck", DURAK, "--ui", ui, rows=60)
    sit_down(screen, "Ana")
    screen.press("4c", ENTER, ENTER)
    screen.wait_for("Mia is next")
    screen.press(ENTER * 20, "say done", ENTER)
    screen.wait_for("Mia is next", ": done" if ui == "console" else "> done")
    assert mias.encode() not in screen.raw
    sit_down(screen, "Mia")
    assert mias in screen.text


@pytest.mark.parametrize("ui", ["console", "plain"])
def test_a_held_enter_makes_one_only_move(terminal, ui):
    screen = terminal(
        "play", "crazy-eights", *TWO, "--deck", EIGHTS, "--open-hands", "--ui", ui, rows=99
    )
    screen.wait_for("YOUR MOVE, Ana")
    screen.press("draw", ENTER, ENTER)
    screen.wait_for("1. Ana drew", LET_GO[:10])
    let_go(screen)
    screen.wait_for("Enter: Draw" if ui == "console" else f"{LET_GO}\nYOUR MOVE")
    assert "2. Ana" not in screen.text
    screen.press(ENTER)
    screen.wait_for("2. Ana drew")


def test_a_doubled_click_lifts_nothing_and_the_next_person_finds_nothing(terminal):
    console = terminal("play", "durak", *TWO, "--deck", DURAK)
    sit_down(console, "Ana")
    console.press("10d jd", "\x15", TAB, "my secret", TAB, RIGHT, RIGHT)
    console.wait_for("move> attack 4C")
    play = console.find("[Play]")
    console.click(*play)
    console.click(*play)
    console.click(play[0] - 5, play[1])
    console.wait_for("Mia is next")
    console.press("9d", ENTER, "\x1f\x18\x15\x1by\x1b[A", TAB, "!")
    console.wait_for("chat> !")
    let_go(console)
    console.wait_for("Pass to Mia, then press Enter.")
    assert "7♣".encode() not in console.raw and "secret" not in console.text
    for _ in "12":
        console.click(*console.find("▒▒▒"))
    console.wait_for("7♣", "YOUR MOVE, Mia")
    assert console.lines[21].strip() == "move>"
    console.press(TAB, "?")
    console.wait_for("chat> ?")


def test_an_answer_counts_only_for_the_question_that_it_was_typed_to(terminal, start):
    console = terminal("host", "mancala", "--bind", "127.0.0.1", "--port", 0, "--name", "Ana")
    console.wait_for("netgame join")
    guest = start("join", re.search(r"netgame join (\S+)", console.text)[1], "--name", "Ben")
    console.wait_for("YOUR MOVE, Ana")
    console.press("3", ENTER, "1", ENTER, "yes")
    console.wait_for("Waiting for Ben", "move> yes")
    guest.send("undo")
    console.wait_for("Ben asks")
    console.press(ENTER)
    console.wait_for("The question has just changed", gone="move> yes")
    guest.send("no", "undo all")
    console.wait_for("Ben asks", gone="The question has just changed")
    guest.expect("answered", accepted=False)
    guest.send("say now")
    console.wait_for("Ben: now")
    console.press("y", ENTER)
    console.wait_for("The question has just changed")
    console.press("y", ENTER)
    console.wait_for("2 moves taken back")
