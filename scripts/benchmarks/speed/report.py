"""Every speed figure beside its target. It needs Linux, for /proc and /dev/shm.

Whatever is compared is measured by turns, so that a busy spell falls on both sides of a ratio.
"""

import os
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from statistics import mean, median

from netgame.language import codes
from scripts.benchmarks.speed import bare, boardgame_io, calls, stages, starting
from scripts.benchmarks.speed.pair import TimedMove, hosting, seated
from scripts.benchmarks.speed.processes import DISK, RAM_DISK, Process, folder_in
from scripts.install_releases import program
from tests.support.programs import NETGAME
from tests.support.traffic import MOST_BYTES_A_MOVE, bytes_a_move

MOVES = 1100
WARM_UP_MOVES = 100
WATCHERS = 100
MOST_CALLS = 900
WAYS = {"host to guest": True, "guest to host": False}


def show(what: str, figure: str, target: str = "", met: bool | None = None) -> None:
    verdict = "" if met is None else "met" if met else "MISSED"
    print(f"  {what:44}{figure:36}{target:18}{verdict}".rstrip(), flush=True)


def spread(times_s: Iterable[float]) -> str:
    ordered = sorted(times_s)
    p99 = ordered[len(ordered) * 99 // 100]
    return f"median {median(ordered) * 1e3:.3f} ms, p99 {p99 * 1e3:.2f} ms"


def one_way(moves: Iterable[TimedMove], way: str) -> list[float]:
    return [move.took_s for move in moves if move.by_host == WAYS[way]]


@cache
def has_rival() -> bool:
    if why_not := boardgame_io.install():
        print(f"  boardgame.io is left out: {why_not}.")
    return not why_not


def bare_times_s() -> list[float]:
    with (
        Process(sys.executable, bare.__file__) as listener,
        Process(sys.executable, bare.__file__, listener.hear()) as dialler,
    ):
        return [t for end in (listener, dialler) for t in end.hear()[WARM_UP_MOVES // 2 :]]


def moves(rounds: int) -> None:
    """A move, from typing it to the other player's state"""
    runs: dict[str, list[list[float]]] = defaultdict(list)

    def time_ours(name: str, place: Path) -> None:
        with seated(place) as pair:
            made = pair.moves(MOVES)[WARM_UP_MOVES:]
        for way in WAYS:
            runs[f"{name}, {way}"].append(one_way(made, way))

    def time_theirs(name: str, *folder: str) -> None:
        if has_rival():
            runs[name].append(boardgame_io.play(MOVES, *folder).times_s[WARM_UP_MOVES:])

    def ratio(ours: str, theirs: str) -> tuple[float, str]:
        ratios = [median(a) / median(b) for a, b in zip(runs[ours], runs[theirs], strict=True)]
        return median(ratios), f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"

    floor, unsaved, filed = "bare asyncio", "boardgame.io, unsaved", "boardgame.io, file store"
    for _ in range(rounds):
        runs[floor].append(bare_times_s())
        time_ours("RAM disk", RAM_DISK)
        time_theirs(unsaved)
        time_ours("disk", DISK)
        with folder_in(DISK) as folder:
            time_theirs(filed, folder)

    for name, times_s in runs.items():
        show(name, spread(t for run in times_s for t in run))
    for way in WAYS:
        show(f"RAM disk, {way} / bare", ratio(f"RAM disk, {way}", floor)[1])
        if has_rival():
            value, text = ratio(f"RAM disk, {way}", unsaved)
            show(f"RAM disk, {way} / unsaved", text, "0.65", value <= 0.65)
            value, text = ratio(f"disk, {way}", filed)
            show(f"disk, {way} / file store", text, "under 1", value < 1)


def sealing(rounds: int) -> None:
    """A sealed move against a plain one of 0.2.0, on a RAM disk"""
    if not (last_release := program("0.2.0")).exists():
        print("  It is left out. Run scripts/install-releases first.")
        return
    ratios = defaultdict(list)
    for _ in range(2 * rounds):
        sealed, plain = [], []
        with seated(RAM_DISK) as new, seated(RAM_DISK, ["env", "PYTHONPATH=", last_release]) as old:
            for _ in range(MOVES // 20):  # The two are so close that longer turns would blur them.
                sealed += new.moves(20)
                plain += old.moves(20)
        for way in WAYS:
            ours, theirs = (median(one_way(made[WARM_UP_MOVES:], way)) for made in (sealed, plain))
            ratios[way].append(ours / theirs)
    for way, each in ratios.items():
        figure = f"{median(each):.2f} ({min(each):.2f} to {max(each):.2f})"
        show(way, figure, "at most 1", median(each) <= 1)


def profile(rounds: int) -> None:
    """Where a move's time goes, on a RAM disk: its calls, and each stage with timers in place"""
    counted = calls.of_moves(MOVES, sys.executable)[WARM_UP_MOVES:]
    for way, by_host in WAYS.items():
        count = median(n for move, n in counted if move.by_host == by_host)
        show(f"{way}, calls", f"median {count:.0f}", f"under {MOST_CALLS}", count < MOST_CALLS)
    show("calls, with every ending and rematch", f"mean {mean(n for _, n in counted):.0f}")
    for way, by_host in WAYS.items():
        spent = stages.of_moves(MOVES, by_host=by_host)[WARM_UP_MOVES // 2 :]
        for stage in spent[0]:
            show(f"{way}, {stage}", f"{median(move[stage] for move in spent) * 1e6:.0f} µs")


def traffic(rounds: int) -> None:
    """Bytes on the wire for the largest move of a game, both directions together"""
    for table, options in {"": [], " with a password": ["--password", "open sesame"]}.items():
        with folder_in(RAM_DISK) as home:
            sizes = bytes_a_move(home, *options)
        for mover, size in sizes.items():
            met = size <= MOST_BYTES_A_MOVE
            show(f"the {mover}'s move{table}", str(size), str(MOST_BYTES_A_MOVE), met)
    if has_rival():
        show("boardgame.io's mean", f"{boardgame_io.play(200).bytes_a_move:.0f}")


def start(rounds: int) -> None:
    """From starting with no store yet until a host is listening, or the menu is on the screen"""
    runs: dict[str, list[float]] = defaultdict(list)
    for _ in range(7 * rounds):
        with hosting(DISK) as (host, _):
            runs["listening"].append(host.heard_at - host.started_at)
        runs["the menu"].append(starting.menu_s(*NETGAME))
        if (last_release := program("0.2.0")).exists():
            runs["0.2.0's menu"].append(starting.menu_s("env", "PYTHONPATH=", str(last_release)))
        runs["a host's libraries alone"].append(starting.importing_s(starting.FOR_A_HOST))
        runs["the menu's libraries alone"].append(starting.importing_s(starting.FOR_THE_MENU))
        if has_rival():
            with boardgame_io.serving() as (server, _):
                runs["boardgame.io"].append(server.heard_at - server.started_at)
    for name, times_s in runs.items():
        show(name, f"median {median(times_s):.3f} s, slowest {max(times_s):.3f} s")
    if theirs := runs.pop("boardgame.io", None):
        for name, times_s in runs.items():
            ratio = median(ours / other for ours, other in zip(times_s, theirs, strict=True))
            most = {"listening": 0.75, "the menu": 1.0}.get(name)
            target = (str(most), ratio <= most) if most else ("", None)
            show(f"{name} / boardgame.io", f"{ratio:.2f}", *target)


def languages(rounds: int) -> None:
    """From starting until a table is on the screen, in each language"""
    runs = [{code: starting.table_s(code) for code in codes()} for _ in range(3 * rounds)]
    english_s = median(run["en"] for run in runs)
    show("en", f"median {english_s:.3f} s")
    for code in codes()[1:]:
        more_s = median(run[code] - run["en"] for run in runs)
        figures = f"{1 + more_s / english_s:.2f} of English, or {1000 * more_s:.0f} ms more"
        show(code, figures, "50 ms", more_s <= 0.05)


def idle(rounds: int) -> None:
    """An idle table's share of a core"""
    with seated(DISK) as pair:
        pair.moves(10)
        before = {"host": pair.host.cpu_s, "guest": pair.guest.cpu_s}
        time.sleep(seconds := 3 * rounds)
        for name, process in {"host": pair.host, "guest": pair.guest}.items():
            share = (process.cpu_s - before[name]) / seconds
            show(f"the {name}, over {seconds} s", f"{share:.3%}", "under 1%", share < 0.01)


def watchers(rounds: int) -> None:
    """A move in front of 100 watchers, with the players' stores on disk"""
    os.sync()  # Or a move's fsync may wait for whatever was written before the benchmark.
    crowding = [sys.executable, "-m", "scripts.benchmarks.speed.crowd"]
    with seated(DISK) as pair, Process(*crowding, pair.port, WATCHERS) as crowd:
        made = []
        for _ in range(100 * rounds):
            crowd.say(pair.seq)
            crowd.hear()
            made.append(pair.move())
        for way in WAYS:
            times_s = one_way(made, way)
            show(way, spread(times_s))
            slowest = max(times_s)
            show(f"{way}, slowest", f"{slowest * 1e3:.1f} ms", "20 ms", slowest <= 0.02)
        show_memory(pair.host.peak_mb)


def age(rounds: int) -> None:
    """A table's thousandth move against an early one at another table, on a RAM disk"""
    # A process is slower until it has warmed up, which could hide a growing cost at the tenth.
    for young_at in (10, 10 + WARM_UP_MOVES):
        early, late, peak_mb = [], [], 0.0
        for _ in range(rounds):
            with seated(RAM_DISK) as old, seated(RAM_DISK) as young:
                old.moves(990)
                young.moves(young_at - 10)
                for _ in range(20):
                    early.append(young.move())
                    late.append(old.move())
                peak_mb = max(peak_mb, old.host.peak_mb)
        for way in WAYS:
            early_s, late_s = median(one_way(early, way)), median(one_way(late, way))
            text = f"{late_s * 1e3:.3f} ms / {early_s * 1e3:.3f} ms = {late_s / early_s:.2f}"
            show(f"{way}, 1000th / {young_at}th", text, "1 (within 10%)", late_s <= 1.1 * early_s)
    show_memory(peak_mb)


def show_memory(peak_mb: float) -> None:
    show("the host's peak memory", f"{peak_mb:.1f} MB", "under 60 MB", peak_mb < 60)


PARTS: dict[str, Callable[[int], None]] = {
    part.__name__: part
    for part in (moves, sealing, profile, traffic, start, languages, idle, watchers, age)
}


def main(parts: Sequence[str], rounds: int) -> None:
    if sys.platform != "linux":
        print("Left out: this benchmark needs Linux.")
        return
    for name in parts:
        print(PARTS[name].__doc__)
        PARTS[name](rounds)
