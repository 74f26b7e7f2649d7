"""A peer whose output is not being read goes on playing."""

import json
import os
import select
import socket
import subprocess
import sys
import threading

import pytest

from netgame.terminal import backlog
from netgame.terminal.backlog import Backlog
from tests.support.programs import NETGAME, PATIENCE_S, environment

termios = pytest.importorskip("termios")

KEEPING_LITTLE = [
    sys.executable,
    "-c",
    "import sys; from netgame.cli.main import main; from netgame.terminal import backlog; "
    "backlog.KEPT_BYTES = int(sys.argv.pop(1)); sys.exit(main())",
]
LINES = [b"%d %s\n" % (n, b"x" * (n * 37 % 9000)) for n in range(200)]


@pytest.fixture
def pipe(cleanup):
    reader, writer = os.pipe()
    return cleanup.enter_context(os.fdopen(reader, "rb")), cleanup.enter_context(
        os.fdopen(writer, "wb", 0)
    )


def fill(writer):
    os.set_blocking(writer.fileno(), False)
    while writer.write(b"\n" * 512):
        pass
    os.set_blocking(writer.fileno(), True)


def spare_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def launch(cleanup, command, *args, **streams):
    process = subprocess.Popen(
        [*command, *map(str, args)], env=environment(TERM="xterm"), **streams
    )
    cleanup.enter_context(process)
    cleanup.callback(process.kill)
    return process


def test_with_room_in_the_pipe_a_write_is_done_when_it_returns(pipe, monkeypatch):
    monkeypatch.delattr(threading, "Thread")
    Backlog(pipe[1], lambda: None).write(b"x" * 6000)
    assert len(pipe[0].read1(9000)) == 6000 and os.get_blocking(pipe[1].fileno())


@pytest.mark.parametrize("blocking", [True, False])
def test_a_reader_that_comes_back_gets_everything_in_order(pipe, blocking):
    reader, writer = pipe
    os.set_blocking(writer.fileno(), blocking)
    stream = Backlog(writer, lambda: None)
    for line in LINES:
        stream.write(line)
    assert stream.is_backed_up and os.get_blocking(writer.fileno()) == blocking
    assert [reader.readline() for _ in LINES] == LINES and not stream.has_dropped


def test_past_the_bound_the_oldest_lines_are_dropped_whole(pipe, monkeypatch):
    monkeypatch.setattr(backlog, "KEPT_BYTES", 50_000)
    fill(pipe[1])
    stream = Backlog(pipe[1], pipe[1].close)
    for line in LINES:
        stream.write(line)
    read = [line for line in pipe[0] if line != b"\n"]
    gap = next(n for n, line in enumerate(read) if line != LINES[n])
    assert read[gap:] == LINES[gap - len(read) :] and stream.has_dropped
    assert 40_000 < sum(map(len, read[gap:])) <= 50_000


def test_a_reader_that_leaves_in_the_middle_of_a_backlog_is_noticed(pipe):
    done = threading.Event()
    stream = Backlog(pipe[1], done.set)
    stream.write(b"".join(LINES))
    pipe[0].close()
    assert done.wait(PATIENCE_S) and isinstance(stream.error, BrokenPipeError)


def test_play_goes_on_past_a_full_pipe_whose_reader_is_then_brought_up_to_date(
    start_host, cleanup, pipe
):
    reader, writer = pipe
    fill(writer)
    host = start_host("--seats", "remote,human")
    join = ["join", host.address, "--name", "Ben", "--ui", "json"]
    guest = launch(cleanup, KEEPING_LITTLE, 1000, *join, stdin=subprocess.PIPE, stdout=writer)
    writer.close()
    guest.stdin.write(b"1\n" + b"state\n" * 9 + b"say done\n")
    guest.stdin.flush()
    host.expect("chat", text="done")

    events = (json.loads(line) for line in reader if line.strip())
    assert "dropped" in next(event for event in events if event["event"] == "remark")["text"]
    assert next(events)["digest"] == host.state["digest"] and len(host.seen("move")) == 1


def test_a_script_waits_for_a_slow_reader_and_all_is_written_before_it_exits(
    cleanup, pipe, tmp_path
):
    reader, writer = pipe
    (script := tmp_path / "script").write_text("state\n" * 1500)
    play = ["play", "mancala", "--ui", "json"]
    lines = cleanup.enter_context(script.open())
    process = launch(cleanup, KEEPING_LITTLE, 100_000, *play, stdin=lines, stdout=writer)
    select.select([reader], [], [], PATIENCE_S)
    writer.close()
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(0.5)
    assert [json.loads(line)["event"] for line in reader] == ["joined", *["state"] * 1501]
    assert process.wait(PATIENCE_S) == 0


@pytest.mark.parametrize("ui", ["plain", "console", "web"])
def test_a_host_and_its_bot_play_on_past_a_stopped_terminal_and_a_signal_quits(ui, start, cleanup):
    port = spare_port()
    screen, device = (cleanup.enter_context(os.fdopen(fd, "r+b", 0)) for fd in os.openpty())
    table = ["mancala", "--seats", "remote,bot:random", "--bind", "127.0.0.1", "--port", port]
    host = launch(cleanup, NETGAME, "host", *table, "--ui", ui, stdin=device, stdout=device)
    shown = b""
    while str(port).encode() not in shown:
        assert select.select([screen], [], [], PATIENCE_S)[0], shown
        shown += screen.read(65536)
    termios.tcflow(device, termios.TCOOFF)

    guest = start("join", f"127.0.0.1:{port}")
    guest.expect("state")
    guest.send("1")
    guest.expect("move", seat=1)
    assert os.get_blocking(device.fileno())
    host.terminate()
    assert host.wait(PATIENCE_S) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the terminal through /proc")
def test_the_console_is_drawn_afresh_after_frames_were_dropped(terminal, start, cleanup):
    port = spare_port()
    host = terminal(
        1, "host", "mancala", "--bind", "127.0.0.1", "--port", port, command=KEEPING_LITTLE
    )
    host.wait_for(str(port))
    device = os.open(f"/proc/{host.child.pid}/fd/1", os.O_RDWR | os.O_NOCTTY)
    cleanup.callback(os.close, device)
    termios.tcflow(device, termios.TCOOFF)
    guest = start("join", f"127.0.0.1:{port}")
    for word in ["apple", "birch", "cedar", "daisy"]:
        guest.send(f"say {word}")
        guest.expect("chat", text=word)
    termios.tcflow(device, termios.TCOON)
    host.wait_for("dropped", "Board", "daisy", "YOUR MOVE", gone="Tell your friends")


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the terminal through /proc")
def test_a_console_that_came_from_the_menu_plays_on_too(terminal, start_host, cleanup):
    host, guest = start_host(), terminal()
    guest.wait_for("Play as a guest")
    guest.press("gj", host.address, "\r")
    guest.wait_for("Waiting for Ana")
    device = os.open(f"/proc/{guest.child.pid}/fd/1", os.O_RDWR | os.O_NOCTTY)
    cleanup.callback(os.close, device)
    termios.tcflow(device, termios.TCOOFF)
    host.send("1")
    host.expect("state", to_move=[1])
    for word in ("apple", "birch"):
        guest.press(f"say {word}\r")
        host.expect("chat", text=word)
