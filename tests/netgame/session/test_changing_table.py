"""A session goes from table to table, and from host to guest, with the same front ends."""

import sys
from pathlib import Path
from random import Random

import pytest

from tests.support.programs import play_one
from tests.support.terminal import ENTER

CHANGING = [sys.executable, "-m", "tests.support.changing"]


def test_a_host_keeps_its_listener_becomes_a_guest_and_hosts_again(start_host, start):
    ana = start_host(command=CHANGING)
    first = ana.expect("joined")["id"]
    ana.send("bot", "say to host basra")
    assert ana.expect("listening")["port"] == ana.port
    assert ana.expect("joined", game="basra")["id"] != first
    ben = start("join", ana.address, "--name", "Ben")
    for program in (ana, ben):
        program.expect("state")
    play_one([ana, ben], Random(1))

    cleo = start_host("--name", "Cleo")
    ana.send(f"say to {cleo.address}")
    assert ana.expect("joined", game="mancala")["seats"] == [1]
    assert "Ana left" in ben.expect("link", status="lost")["detail"]
    assert "Nobody answered" in start("join", ana.address).expect("error")["message"]
    for program in (ana, cleo):
        program.expect("state")
    play_one([ana, cleo], Random(1))

    ana.send("say to host durak")
    assert start("join", f"127.0.0.1:{ana.expect('listening')['port']}").expect("state")
    assert ana.finish() == 0


def test_a_change_that_fails_leaves_the_table_as_it_was(start):
    ana = start("play", "mancala", command=CHANGING)
    ana.send("say to 127.0.0.1:1")
    assert "Nobody answered" in ana.expect("remark")["text"]
    ana.send("1")
    assert ana.expect("move")["move"] == "1"


@pytest.mark.skipif(sys.platform != "linux", reason="it counts open files through /proc")
def test_a_table_that_was_left_keeps_no_file_or_lock(start, home):
    ana, open_files = start("play", "mancala", command=CHANGING), []
    ana.expect("state")
    for _ in range(10):
        ana.send("say to mancala")
        ana.expect("state")
        open_files.append(len(list(Path(f"/proc/{ana.process.pid}/fd").iterdir())))
    assert len(set(open_files)) == 1 and len(list((home / "running").iterdir())) == 1


@pytest.mark.parametrize("ui", ["console", "plain"])
def test_a_terminal_goes_on_to_the_next_table(terminal, ui):
    screen = terminal("play", "mancala", "--ui", ui, "--name", "Ana", command=CHANGING, rows=50)
    screen.wait_for("YOUR MOVE")
    screen.press("say to basra", ENTER)
    screen.wait_for("Basra (house)")
    screen.press("resign", ENTER)
    screen.wait_for("Resign and lose?")
    screen.press("yes", ENTER)
    screen.wait_for("You resigned.")
    screen.press("\x03")
    assert screen.wait_for_exit() == 0
    assert screen.raw.count(b"\x1b[?1049h") == (ui == "console"), "it never left the screen"
