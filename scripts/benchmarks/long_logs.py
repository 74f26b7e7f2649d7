"""What a long log costs to resume from disk, and to catch up on over TCP."""

import asyncio
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from netgame.net.address import Address
from netgame.session.menu import Menu
from netgame.session.plans import JoinTable
from netgame.session.session import Session
from netgame.store.database import Database
from netgame.store.peers import saved_peers
from netgame.store.running import RunningPeer
from netgame.table.table import Table
from tests.support.programs import Program

LENGTHS = [50, 500, 5000]
"""One game of Mancala is about the first."""
ROUNDS = 7


def grow(host: Program, entries: int) -> None:
    rng = Random(1)
    while (state := host.expect("state"))["seq"] < entries:
        host.send(rng.choice(state["legal"]) if state["legal"] else "again")


class LeavesOnceCaughtUp:
    live = False

    def follow(self, table: Table) -> None:
        self._table = table

    async def run(self) -> None:
        await self._table.until(lambda: self._table.snapshot.caught_up)
        self.caught_up_at = time.perf_counter()


async def catch_up_s(port: int, folder: Path) -> float:
    """From a new watcher's dial until it has checked and saved the whole log."""
    with closing(Database(folder)) as database:
        session, watcher, began = Session(Menu(database)), LeavesOnceCaughtUp(), time.perf_counter()
        await session.play(JoinTable(Address("127.0.0.1", port), watch=True), [watcher])
    return watcher.caught_up_at - began


def resume_s(folder: Path) -> float:
    with closing(Database(folder)) as database:
        began = time.perf_counter()
        saved = RunningPeer.claim(database, saved_peers(database))
        assert saved
        saved.load()
        saved.release()
        return time.perf_counter() - began


def main() -> None:
    previous = None
    for entries in LENGTHS:
        with tempfile.TemporaryDirectory() as name:
            home = Path(name, "host")
            hosting = [
                "host",
                "mancala",
                "--bind",
                "127.0.0.1",
                "--port",
                0,
                "--seats",
                "human,human",
            ]
            with Program(*hosting, env={"NETGAME_HOME": home}) as host:
                port = host.expect("listening")["port"]
                grow(host, entries)
                catch_up = statistics.median(
                    asyncio.run(catch_up_s(port, Path(name, f"watcher {n}"))) for n in range(ROUNDS)
                )
            resume = statistics.median(resume_s(home) for _ in range(ROUNDS))
        line = (
            f"{entries:5} entries: resume {resume * 1e3:6.1f} ms, catch up {catch_up * 1e3:6.1f} ms"
        )
        if previous:
            line += f" ({resume / previous[0]:.1f} and {catch_up / previous[1]:.1f} times the last)"
        print(line)
        previous = resume, catch_up
