"""A host and a guest with `--ui json`, playing random Mancala for as long as they are asked."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from scripts.benchmarks.speed.processes import Process, folder_in
from tests.support.programs import NETGAME

_STATE = b'"event": "state"'


@dataclass(frozen=True, slots=True)
class TimedMove:
    by_host: bool
    typed_at: float
    took_s: float
    """From writing the move to one process until the other's `state` has been read."""


class Pair:
    def __init__(self, host: Process, guest: Process, port: int) -> None:
        self.host, self.guest, self.port = host, guest, port
        self._rng = Random(1)
        self._states: dict[Process, Any] = {}
        self._read_states()

    @property
    def seq(self) -> int:
        return int(self._states[self.host]["seq"])

    def move(self) -> TimedMove:
        if not self._states[self.host]["to_move"]:
            self.host.say("again")
            self.guest.hear(b'"event": "ask"')
            self.guest.say("yes")
            self._read_states()
        by_host = bool(self._states[self.host]["legal"])
        mover, other = (self.host, self.guest) if by_host else (self.guest, self.host)
        move = self._rng.choice(self._states[mover]["legal"])
        typed_at = time.monotonic()
        mover.say(move)
        self._states = {process: process.hear(_STATE) for process in (other, mover)}
        assert self._states[other]["digest"] == self._states[mover]["digest"]
        return TimedMove(by_host, typed_at, other.heard_at - typed_at)

    def moves(self, count: int) -> list[TimedMove]:
        return [self.move() for _ in range(count)]

    def _read_states(self) -> None:
        self._states = {process: process.hear(_STATE) for process in (self.host, self.guest)}


@contextmanager
def hosting(place: Path, command: Sequence[object] = NETGAME) -> Iterator[tuple[Process, int]]:
    """A host with a new store in `place`, and its port, once it is listening."""
    options = ["--ui", "json", "--bind", "127.0.0.1", "--port", 0]
    with (
        folder_in(place) as home,
        Process(*command, "host", "mancala", *options, home=home) as host,
    ):
        yield host, host.hear(b'"event": "listening"')["port"]


@contextmanager
def seated(place: Path, command: Sequence[object] = NETGAME) -> Iterator[Pair]:
    with (
        hosting(place, command) as (host, port),
        folder_in(place) as home,
        Process(*command, "join", f"127.0.0.1:{port}", "--ui", "json", home=home) as guest,
    ):
        yield Pair(host, guest, port)
