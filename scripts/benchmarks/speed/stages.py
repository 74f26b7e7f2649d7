"""Where a move's time goes. Run as a program, this is netgame with timers around its stages."""

import atexit
import json
import sys
import time
from bisect import bisect
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from scripts.benchmarks.speed.pair import TimedMove, seated
from scripts.benchmarks.speed.processes import RAM_DISK, folder_in

_SIGNATURES, _SAVING, _PASSING = "signing and checking", "SQLite", "pipes, socket and waking"
_READ, _SEND, _RECEIVE, _PRINT = "read", "send", "receive", "print"
_TIMED = {
    "nacl.bindings:crypto_sign": _SIGNATURES,
    "nacl.bindings:crypto_sign_open": _SIGNATURES,
    "netgame.store.database:Database.write": _SAVING,
    "netgame.terminal.input:_Lines.read": _READ,
    "asyncio.selector_events:_SelectorSocketTransport.write": _SEND,
    "netgame.net.driver:Driver._received": _RECEIVE,
    "netgame.terminal.backlog:Backlog.write": _PRINT,
}

Call = tuple[float, float, str]
"""When it began and ended, and its stage."""


def of_moves(count: int, *, by_host: bool) -> list[dict[str, float]]:
    """For each move that went one way, the seconds in each stage."""
    with folder_in(RAM_DISK) as folder:
        with seated(RAM_DISK, [sys.executable, "-m", __name__, folder]) as pair:
            moves = [move for move in pair.moves(count) if move.by_host == by_host]
            pair.guest.quit()
            pair.host.quit()
        host, guest = (
            sorted(map(tuple, json.loads(Path(folder, name).read_text())))
            for name in ("host", "join")
        )
    mover, other = (host, guest) if by_host else (guest, host)
    return [_stages(move, mover, other) for move in moves]


def _stages(move: TimedMove, mover: list[Call], other: list[Call]) -> dict[str, float]:
    ended_at = move.typed_at + move.took_s
    mover, other = (c[bisect(c, (move.typed_at,)) : bisect(c, (ended_at,))] for c in (mover, other))
    read = next(end for _, end, stage in mover if stage == _READ)
    sent = next(began for began, _, stage in mover if stage == _SEND and began > read)
    printed = max(began for began, _, stage in other if stage == _PRINT)
    received = max(began for began, _, stage in other if stage == _RECEIVE and began < printed)
    calls = [c for c in mover if read < c[0] < sent] + [
        c for c in other if received < c[0] < printed
    ]
    spent = {
        wanted: sum(end - began for began, end, stage in calls if stage == wanted)
        for wanted in (_SIGNATURES, _SAVING)
    }
    spent[_PASSING] = move.took_s - (sent - read) - (printed - received)
    return spent | {"the rest, in Python": move.took_s - sum(spent.values())}


def _timed(real: Callable[..., Any], stage: str, calls: list[Call]) -> Callable[..., Any]:
    def timed(*args: object) -> object:
        began = time.monotonic()
        result = real(*args)
        calls.append((began, time.monotonic(), stage))
        return result

    return timed


def _run_netgame(folder: str, *args: str) -> int:
    from netgame.cli.main import main

    calls: list[Call] = []
    for place, stage in _TIMED.items():
        owner, _, name = place.replace(":", ".").rpartition(".")
        setattr(resolve_name(owner), name, _timed(resolve_name(place), stage, calls))
    atexit.register(lambda: Path(folder, args[0]).write_text(json.dumps(calls)))
    return main(args)


if __name__ == "__main__":
    sys.exit(_run_netgame(*sys.argv[1:]))
