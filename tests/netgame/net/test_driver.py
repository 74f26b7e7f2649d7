"""The asyncio adapter, on real sockets."""

import asyncio
from contextlib import closing

import pytest

from engines.registry import GAMES
from netgame.errors import Failure
from netgame.session.host import open_table
from netgame.session.plans import NewTable
from netgame.session.seats import default_seats
from netgame.store.database import Database
from netgame.store.peers import Settings
from protocol.actions import Ask, Play
from protocol.limits import FRAME_RATE
from protocol.node.messages import Entries, Fetch
from tests.support.bare_watcher import BareWatcher


@pytest.fixture
async def table(home):
    """A driver with a long log, its store, and a watcher that has been welcomed."""
    game, settings = GAMES["mancala"], Settings("Ana", "127.0.0.1", 0)
    seats = default_seats(game, 2, hosting=True)[:1] * 2
    with closing(Database(home)) as database:
        visit = open_table(database, NewTable(game, game.setup(), seats, settings, True))
        driver = visit.driver
        driver.start()
        await driver.arrival
        driver.turn_to_table()
        driver.go_on()
        for action in [Play(0, "1"), Ask("undo", 1)] * 200:
            driver.propose(action)
        with await asyncio.to_thread(BareWatcher, driver.listener.getsockname()[1]) as watcher:
            yield driver, database, watcher
        await visit.close()


async def batches_sent_to(watcher):
    return await asyncio.to_thread(sum, (isinstance(each, Entries) for each in watcher.read()))


async def test_a_link_whose_send_queue_overflows_is_cut(table):
    driver, _, watcher = table
    asked = FRAME_RATE.burst - 10
    gone = asyncio.Event()
    assert driver.presence().watchers == 1
    driver.subscribers.append(lambda notice: driver.presence().watchers or gone.set())
    watcher.send(*[Fetch(watcher.table, 1)] * asked)
    await gone.wait()
    assert 0 < await batches_sent_to(watcher) < asked / 2


async def test_nobody_hears_of_a_move_that_could_not_be_saved(table):
    driver, database, watcher = table
    driver.subscribers.append((notices := []).append)
    database.sql.execute("PRAGMA query_only = ON")
    driver.propose(Play(0, "1"))
    with pytest.raises(Failure):
        await driver.finished
    await driver.close()
    assert not await batches_sent_to(watcher) and not notices
