"""Running a table from its host's side: a new one, on one machine or the LAN, or a saved one."""

import asyncio
import os
import socket
import time
from collections.abc import Sequence
from contextlib import ExitStack
from ipaddress import ip_address
from itertools import starmap

from msgspec.structs import replace

from engines.cards import CARDS
from netgame.net import discovery
from netgame.net.driver import Driver
from netgame.net.invitation import (
    LONELY_AFTER_S,
    addresses_of,
    firewall_advice,
    invitation,
    reachable,
)
from netgame.net.listening import open_listener
from netgame.session.plans import NewTable, ResumeGame
from netgame.session.run import Ending, FrontEndMaker, sit
from netgame.session.seats import players_for
from netgame.store.accounts import folded
from netgame.store.database import Database
from netgame.store.peers import Role, RunningPeer
from netgame.table.events import Listening, Remark
from netgame.table.notices import Notices
from netgame.table.table import Table
from protocol.actions import Action, AllowHints, Keep, Open, Play
from protocol.deck.local import ShuffleSeed
from protocol.keys import Identity
from protocol.peers.dealer import LocalDealer
from protocol.peers.effects import Notice
from protocol.peers.host import Host
from protocol.peers.password import table_secret
from protocol.version import LOG_FORMAT


async def open_table(database: Database, new: NewTable, makers: Sequence[FrontEndMaker]) -> Ending:
    identity, settings = Identity(os.urandom(32)), new.settings
    people = [seat.detail or settings.name for seat in new.seats if seat.kind == "human"]
    if people and folded(settings.name) not in map(folded, people):
        settings = replace(settings, account=None)  # The seats are all someone else's.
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
        elif settings.address:  # Only browsers will use it, but a slip should cost no saved game.
            open_listener(settings.address, 0).close()
        role: Role = "host" if new.listens else "local"
        saved = RunningPeer.create(database, identity.key, identity, role, settings)
        stack.callback(saved.release)
        actions: list[Action] = [opening, *starmap(Play, new.moves)]
        actions += [Keep(seat) for seat, plan in enumerate(new.seats) if plan.kind == "web"]
        if not new.hints:
            actions.append(AllowHints(False))
        return await _run(saved, listener, makers, actions)


async def resume_table(
    saved: RunningPeer, plan: ResumeGame, makers: Sequence[FrontEndMaker]
) -> Ending:
    """A host listens where it did before, unless the plan says otherwise."""
    was = saved.settings
    bind = plan.bind or was.address
    if saved.role == "local":
        saved.save_settings(replace(was, address=bind))
        return await _run(saved, None, makers, [])
    with open_listener(bind, was.port if plan.port is None else plan.port) as listener:
        port, announce = listener.getsockname()[1], was.announce and not plan.no_announce
        saved.save_settings(replace(was, address=bind, port=port, announce=announce))
        return await _run(saved, listener, makers, [])


async def _run(
    saved: RunningPeer,
    listener: socket.socket | None,
    makers: Sequence[FrontEndMaker],
    opening: Sequence[Action],
) -> Ending:
    identity, log, _ = saved.load()
    settings = saved.settings
    host = Host(identity, log, settings.secret, os.urandom, time.monotonic())
    if saved.role == "local":
        top = None if settings.deck is None else tuple(CARDS[name] for name in settings.deck)
        host.dealer = LocalDealer(identity.key, ShuffleSeed(settings.seed, top))
    driver = Driver(host, saved)
    table = Table(driver)
    news = Notices(table)
    driver.listeners.append(news.notice)

    def invite_friends() -> None:
        if listener:
            addresses, port = addresses_of(listener), listener.getsockname()[1]
            lines = invitation(addresses, port, locked=settings.secret is not None)
            table.tell(Listening(port, tuple(addresses), lines))

    def on_first_entry(_: Notice) -> None:
        driver.listeners.remove(on_first_entry)
        invite_friends()

    async def begin() -> None:
        if log.head:
            invite_friends()
        else:  # Save first, or a crash could erase a table that friends have been told of.
            driver.listeners.insert(0, on_first_entry)
        news.reload()
        for action in opening:
            driver.propose(action)
        driver.start()
        if listener and table.joined:
            await driver.listen(listener)
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(_advise_if_lonely(driver, table, listener.getsockname()[1]))
                if settings.announce:
                    tasks.create_task(_announce(table, listener, settings.secret is not None))

    return await sit(driver, table, makers, saved, begin)


async def _announce(table: Table, listener: socket.socket, locked: bool) -> None:
    bound, port = listener.getsockname()[:2]

    def advert() -> discovery.Advert:
        match, addresses = table.match, reachable(addresses_of(listener))
        free = 0 if match.closed else len(match.free_seats)
        name = match.name_of(table.key)
        return discovery.Advert(table.id, match.game.name, name, free, locked, addresses, port)

    if discovery.is_allowed() and not ip_address(bound).is_loopback:
        await discovery.announce(advert, None if ip_address(bound).is_unspecified else bound)


async def _advise_if_lonely(driver: Driver, table: Table, port: int) -> None:
    await asyncio.sleep(LONELY_AFTER_S)
    guests_away = table.presence.away_s.keys() - table.match.browsers.values()
    if not driver.visits and (table.match.free_seats or guests_away):
        table.tell(Remark(firewall_advice(port)))
