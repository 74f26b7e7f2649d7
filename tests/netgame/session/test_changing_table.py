"""A session goes from table to table with the same front ends."""

import sys
from pathlib import Path

import pytest

from tests.support.terminal import ENTER


@pytest.mark.skipif(sys.platform != "linux", reason="it counts open files through /proc")
def test_a_table_that_was_left_keeps_no_file_or_lock(start, home):
    ana, open_files = start("play", "mancala"), []
    ana.expect("state")
    for _ in range(25):
        ana.send("resign", "next")
        ana.expect("joined")
        ana.expect("state")
        open_files.append(len(list(Path(f"/proc/{ana.process.pid}/fd").iterdir())))
    # The store opens one more file, once, at its first checkpoint.
    assert len(set(open_files[-10:])) == 1 and len(list((home / "running").iterdir())) == 1


@pytest.mark.parametrize("ui", ["console", "plain"])
def test_a_terminal_goes_on_to_the_next_table(terminal, ui):
    screen = terminal("play", "mancala", "--ui", ui, "--name", "Ana", rows=50)
    screen.wait_for("YOUR MOVE")
    screen.press("close", ENTER)
    screen.wait_for("End")
    screen.press("yes", ENTER)
    screen.wait_for("closed")
    screen.press("next basra", ENTER)
    screen.wait_for("Basra (house)")
    screen.press("resign", ENTER)
    screen.wait_for("Resign and lose?")
    screen.press("yes", ENTER)
    screen.wait_for("You resigned.")
    screen.press("\x03")
    assert screen.wait_for_exit() == 0
    assert screen.raw.count(b"\x1b[?1049h") == (ui == "console"), "it never left the screen"
