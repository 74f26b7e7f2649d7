"""Where people wait for saved games: long logs of a hosted card game, and a store of thousands."""

import os
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from random import Random

from netgame.session.menu import Menu
from netgame.store.database import Database
from tests.support.programs import Program, play_out, run, with_bots

DEALS = (1, 10, 40)
GAMES = 10_000
ROUNDS = 5
ROUNDS_OF_LISTS = 15


def by_turns(rounds: int, /, **jobs: Callable[[], object]) -> dict[str, float]:
    """Each one's median time."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, job in jobs.items():
            began = time.perf_counter()
            job()
            times[name].append(time.perf_counter() - began)
    return {name: statistics.median(each) for name, each in times.items()}


def command(home: Path, *args: object) -> None:
    run(*args, env={"NETGAME_HOME": home}, check=True)


def resume(home: Path) -> None:
    with Program("resume", "--port", 0, env={"NETGAME_HOME": home}) as program:
        program.expect("state")


def long_logs(folder: Path) -> None:
    """Basra between two peers, a deal to a game. Times are beyond those for no finished deal."""
    with ExitStack() as stack:

        def start(name: str, *args: object) -> Program:
            env = {"NETGAME_HOME": folder / name}
            return stack.enter_context(Program(*args, env=env))

        host = start("host", "host", "basra", "--bind", "127.0.0.1", "--port", 0)
        address = f"127.0.0.1:{host.expect('listening')['port']}"
        game, guest = host.expect("joined")["id"], start("guest", "join", address)
        for deals in range(max(DEALS) + 1):
            host.expect("state")
            guest.expect("state")
            if deals in (0, *DEALS):
                command(folder / "host", "export", game, folder / f"{deals}.json")
                _copy(folder / "host", folder / str(deals))
            if deals < max(DEALS):
                play_out([host, guest], Random(deals))
                host.send("again")
                guest.expect("ask")
                guest.send("yes")
        began, watcher = time.perf_counter(), start("watcher", "join", address, "--watch")
        watcher.expect("state")
        took_s = time.perf_counter() - began
        lost = sum(event["status"] == "lost" for event in watcher.seen("link"))
        print(f"a watcher: {host.state['seq']} entries in {took_s:.1f} s, {lost} lost links")
    jobs: dict[str, Callable[[], object]] = {}
    for deals in (0, *DEALS):
        jobs[f"resume {deals}"] = partial(resume, folder / str(deals))
        jobs[f"verify {deals}"] = partial(command, folder, "verify", folder / f"{deals}.json")
    took = by_turns(ROUNDS, **jobs)
    for deals in DEALS:
        resumed, verified = (
            took[f"{job} {deals}"] - took[f"{job} 0"] for job in ("resume", "verify")
        )
        print(
            f"{deals:2} finished deals: resume {resumed:.3f} s more than {took['resume 0']:.3f} s, "
            f"verify {verified:.2f} s more; ratio {resumed / verified:.3f}"
        )


def _copy(home: Path, to: Path) -> None:
    to.mkdir()
    source, copy = (closing(sqlite3.connect(path / "netgame.db")) for path in (home, to))
    with source as reader, copy as writer:
        reader.backup(writer)


def full_store(folder: Path) -> None:
    """Copies of one finished game under other ids, beside one that is unfinished."""
    small, full, empty = folder / "small", folder / "full", folder / "empty"
    with Program("play", "mancala", env={"NETGAME_HOME": small}) as program:
        program.expect("state")
        with_bots([program], Random(1))
        program.finish()
    run("play", "mancala", lines="1\n", env={"NETGAME_HOME": small}, check=True)
    _copy(small, full)
    with closing(sqlite3.connect(full / "netgame.db")) as sql, sql:
        for key in (os.urandom(32) for _ in range(GAMES - 2)):
            row = sql.execute(
                "INSERT INTO peers (table_key, key, signing_seed, role, settings, summary, room)"
                " SELECT ?, ?, signing_seed, role, settings, summary, room FROM peers WHERE id = 1",
                (key, key),
            ).lastrowid
            sql.execute(
                "INSERT INTO entries SELECT ?, seq, author, body, signature, digest, saved_at,"
                " stamp FROM entries WHERE peer = 1",
                (row,),
            )
    for words in ("games", "games --json", "stats", "ratings"):
        jobs = {home.name: partial(command, home, *words.split()) for home in (empty, full)}
        took = by_turns(ROUNDS_OF_LISTS, **jobs)
        _compare(words, took["full"], took["empty"])
    took = by_turns(ROUNDS_OF_LISTS, small=partial(resume, small), full=partial(resume, full))
    _compare("resume, against a store of two games", took["full"], took["small"])
    with closing(Database(full)) as database:
        listing = by_turns(ROUNDS_OF_LISTS, menu=Menu(database).saved_games)["menu"]
    print(f"the menu's list of {GAMES} games: {listing:.3f} s")


def _compare(what: str, full_s: float, empty_s: float) -> None:
    print(f"{what}: {full_s:.3f} s, against {empty_s:.3f} s; ratio {full_s / empty_s:.2f}")


def main() -> None:
    for part in (full_store, long_logs):
        with tempfile.TemporaryDirectory() as folder:
            part(Path(folder))
