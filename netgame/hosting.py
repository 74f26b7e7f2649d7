"""Running a table from its host's side: a new one, on one machine or the LAN, or a saved one."""

import asyncio
import os
import socket
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from msgspec.structs import replace

from engines.cards import CARDS
from engines.game import Game, Setup
from netgame.events import Remark
from netgame.net.driver import Driver
from netgame.net.invitation import firewall_advice, invite
from netgame.net.listening import open_listener
from netgame.news import News
from netgame.seating import SeatPlan, players_for
from netgame.session import FrontEndMaker, sit
from netgame.store.database import Database
from netgame.store.peers import Role, RunningPeer, Settings
from netgame.table import Table
from protocol.actions import Action, AllowHints, Open
from protocol.deck.dealer import LocalDealer
from protocol.deck.local import Luck
from protocol.host import Host
from protocol.keys import Identity
from protocol.password import table_secret
from protocol.version import LOG_FORMAT

LONELY_AFTER_S = 30.0


@dataclass(frozen=True, slots=True)
class NewTable:
    game: Game
    setup: Setup
    seats: Sequence[SeatPlan]
    settings: Settings
    listens: bool
    password: str | None = None
    hints: bool = True


async def open_table(database: Database, new: NewTable, makers: Sequence[FrontEndMaker]) -> None:
    identity, settings = Identity(os.urandom(32)), new.settings
    opening = Open(
        LOG_FORMAT,
        new.game.name,
        new.game.version,
        new.setup.variant,
        tuple(new.setup.rules.items()),
        settings.name,
        players_for(new.seats, identity.key, settings.name),
        local=not new.listens,
    )
    with ExitStack() as stack:
        listener = None
        if new.listens:
            listener = stack.enter_context(open_listener(settings.address, settings.port))
            secret = table_secret(identity.key, new.password) if new.password else None
            settings = replace(settings, port=listener.getsockname()[1], secret=secret)
        role: Role = "host" if new.listens else "local"
        saved = RunningPeer.create(database, identity.key, identity, role, settings)
        stack.callback(saved.release)
        await _run(
            saved, listener, makers, [opening] if new.hints else [opening, AllowHints(False)]
        )


async def resume_table(
    saved: RunningPeer, makers: Sequence[FrontEndMaker], bind: str | None, port: int | None
) -> None:
    """A host listens where it did before, unless `bind` or `port` says otherwise."""
    if saved.role == "local":
        await _run(saved, None, makers, [])
        return
    bind = bind or saved.settings.address
    with open_listener(bind, saved.settings.port if port is None else port) as listener:
        saved.save_settings(replace(saved.settings, address=bind, port=listener.getsockname()[1]))
        await _run(saved, listener, makers, [])


async def _run(
    saved: RunningPeer,
    listener: socket.socket | None,
    makers: Sequence[FrontEndMaker],
    opening: Sequence[Action],
) -> None:
    identity, log, _ = saved.load()
    settings = saved.settings
    host = Host(identity, log, settings.secret, os.urandom, time.monotonic())
    if saved.role == "local":
        top = None if settings.deck is None else tuple(CARDS[name] for name in settings.deck)
        host.dealer = LocalDealer(identity.key, Luck(settings.seed, top))
    driver = Driver(host, saved)
    table = Table(driver)
    news = News(table)
    driver.notify = news.notice

    async def begin() -> None:
        if listener:
            table.tell(invite(listener, locked=settings.secret is not None))
        news.reload()
        for action in opening:
            driver.propose(action)
        driver.start()
        if listener and table.joined:
            await driver.listen(listener)
            await _advise_if_lonely(driver, table, listener.getsockname()[1])

    await sit(driver, table, makers, settings, begin)


async def _advise_if_lonely(driver: Driver, table: Table, port: int) -> None:
    try:
        async with asyncio.timeout(LONELY_AFTER_S):
            await table.until(lambda: table.quitting)
    except TimeoutError:
        if not driver.visits and (table.match.free_seats or table.presence.away_s):
            table.tell(Remark(firewall_advice(port)))
