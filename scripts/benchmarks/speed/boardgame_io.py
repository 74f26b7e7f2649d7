"""The same game on boardgame.io: a server and two players, each a Node process."""

import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from scripts.benchmarks.speed.processes import Process
from tests.support.programs import ROOT

_PACKAGES = ["boardgame.io@0.50.2", "node-persist@3.1.0"]  # Its file store needs the second.
_FOLDER = ROOT / ".tools" / "boardgame.io"
_QUIET_S = 0.02


@dataclass(frozen=True, slots=True)
class Played:
    times_s: list[float]
    """From each call that made a move until the other player's client had it."""
    bytes_a_move: float
    """To and from both players."""


def install() -> str | None:
    """Returns why it cannot be had, if it cannot."""
    if not (shutil.which("node") and shutil.which("npm")):
        return "node and npm are not both on the PATH"
    stamp = _FOLDER / "installed"
    if stamp.exists() and stamp.read_text().split() == _PACKAGES:
        return None
    _FOLDER.mkdir(parents=True, exist_ok=True)
    options = ["--prefix", _FOLDER, "--ignore-scripts", "--no-audit", "--no-fund", "--silent"]
    if subprocess.call(["npm", "install", *options, *_PACKAGES], stdout=2):
        return "npm could not install it"
    stamp.write_text(" ".join(_PACKAGES))
    return None


def _node(*words: object) -> Process:
    script = Path(__file__).with_suffix(".cjs")
    return Process(
        "node", script, *words, NODE_PATH=_FOLDER / "node_modules", NODE_ENV="production"
    )


@contextmanager
def serving(*folder: str) -> Iterator[tuple[Process, int]]:
    """A server that saves in the folder if there is one, and its port, once it is listening."""
    with _node("server", *folder) as server:
        yield server, server.hear(b'"port"')["port"]


def play(moves: int, *folder: str) -> Played:
    """Whole games, until there have been that many moves."""
    with ExitStack() as stack:
        server, port = stack.enter_context(serving(*folder))
        players = [stack.enter_context(_node("player", port, seat)) for seat in (0, 1)]

        def carried() -> int:
            time.sleep(_QUIET_S)  # Nothing says when the server has finished telling everyone.
            server.say("")
            return int(server.hear(b'"bytes"')["bytes"])

        times_s: list[float] = []
        total_bytes = 0
        while len(times_s) < moves:
            for player in players:
                player.say(f"join from-move-{len(times_s)}")
                player.hear(b'"joined"')
            before = carried()
            for player in reversed(players):
                player.say("play")
            first, second = (player.hear(b'"made"') for player in players)
            total_bytes += carried() - before
            made, seen = first["made"] + second["made"], second["seen"] + first["seen"]
            times_s += [end - start for start, end in sorted(zip(made, seen, strict=True))]
    return Played(times_s, total_bytes / len(times_s))
