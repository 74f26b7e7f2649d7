"""Real netgame processes, driven through their JSON lines."""

import json
import os
import queue
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parents[2]
NETGAME = [sys.executable, "-m", "netgame"]
PIPES = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
Process = subprocess.Popen
"""The tests put a quicker one here."""
PATIENCE_S = 45


def netgame_after(change):
    """Return a command that runs netgame once a line of Python has changed it."""
    return [sys.executable, "-c", f"{change}; from netgame.cli.main import main; exit(main())"]


def environment(**extra):
    assert "NETGAME_HOME" in {**os.environ, **extra}, "never use the real data folder"
    return {
        **os.environ,
        "PYTHONPATH": str(ROOT),
        "LC_ALL": "C.UTF-8",
        "NETGAME_NO_MDNS": "1",
        "PYTHONDONTWRITEBYTECODE": "",  # Hundreds of processes need not each compile the source.
        **{k: str(v) for k, v in extra.items()},
    }


def run(*args, lines="", env=None, check=False, **options):
    """Run to the end, with `lines` as standard input."""
    command, env = [*NETGAME, *map(str, args)], environment(**env or {})
    with Process(command, encoding="utf-8", env=env, **PIPES, **options) as process:
        try:
            out, errors = process.communicate(lines, timeout=PATIENCE_S)
        finally:
            process.kill()
    assert not (check and process.returncode), errors
    return subprocess.CompletedProcess(command, process.returncode, out, errors)


def events_of(result, *kinds):
    events = [json.loads(line) for line in result.stdout.splitlines()]
    return [event for event in events if not kinds or event["event"] in kinds]


class Program:
    def __init__(self, *args, env=None, command=NETGAME, on_event=None, **options):
        self.process = Process(
            [*command, *map(str, args), "--ui", "json"],
            **PIPES,
            encoding="utf-8",
            env=environment(**env or {}),
            **options,
        )
        self.events = []
        """Everything printed so far, whether or not `expect` has reached it."""
        self.state = None
        """The latest state that `expect` has reached."""
        self.on_event = on_event or (lambda event: None)
        self._unread = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            if line.endswith("\n"):  # A kill can cut the last one short.
                event = json.loads(line)
                self.events.append(event)
                self.on_event(event)
                self._unread.put(event)
        self._unread.put(None)

    def send(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()

    def expect(self, *kinds, where=lambda event: True, **fields):
        """Read up to the next event that matches."""
        wanted = f"{kinds} {fields}"
        while True:
            try:
                event = self._unread.get(timeout=PATIENCE_S)
            except queue.Empty:
                raise AssertionError(f"no {wanted} after {self.events[-3:]}") from None
            assert event, f"ended before {wanted}: {self.events[-3:]} {self.process.stderr.read()}"
            if event["event"] == "state":
                self.state = event
            if event["event"] in kinds and fields.items() <= event.items() and where(event):
                return event

    def seen(self, kind):
        return [event for event in self.events if event["event"] == kind]

    def finish(self):
        """End the input, and return the exit status."""
        with suppress(BrokenPipeError):
            self.process.stdin.close()
        return self.wait()

    def wait(self):
        status = self.process.wait(PATIENCE_S)
        self._reader.join()
        self.errors = self.process.stderr.read()
        assert "Traceback" not in self.errors, self.errors
        return status

    def kill(self):
        self.process.kill()
        return self.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        for stream in (self.process.stdin, self.process.stdout, self.process.stderr):
            with suppress(BrokenPipeError):
                stream.close()


class Brisk(Random):
    """Mostly chooses the first legal move, which ends a card game several times sooner."""

    def choice(self, moves):
        return moves[0] if self.random() < 0.9 else super().choice(moves)


def play_one(programs, rng):
    """Make a random move, and bring every program to the state after it."""
    mover = next(p for p in programs if p.state["seat"] in p.state["to_move"])
    mover.send(rng.choice(mover.state["legal"]))
    states = [program.expect("state") for program in programs]
    assert len({(state["seq"], state["digest"]) for state in states}) == 1, states


def play_out(programs, rng):
    """Play to the end from a state that all have read, and return the `over` that all agree on."""
    while programs[0].state["to_move"]:
        play_one(programs, rng)
    overs = [program.expect("over") for program in programs]
    assert all(over == overs[0] for over in overs), overs
    return overs[0]


def with_bots(programs, rng):
    """Play to the end, with bots moving in between."""
    while True:
        state = programs[0].state
        for program in programs[1:]:
            if program.state["seq"] < state["seq"]:
                program.expect("state", where=lambda each, seq=state["seq"]: each["seq"] >= seq)
        if not state["to_move"]:
            return [program.expect("over") for program in programs]
        for program in programs:
            own = program.state
            if own["seat"] in own["to_move"] and own["seq"] == state["seq"]:
                program.send(f"@{own['seq']} {rng.choice(own['legal'])}")
                break
        programs[0].expect("state")
