"""Running a table from its host's side: a new one, on one machine or the LAN, or a saved one."""

import asyncio
import os
import socket
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from ipaddress import ip_address
from itertools import starmap

from msgspec.structs import replace

from engines.cards import CARDS
from engines.registry import oldest_rules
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
from netgame.session.seats import players_for
from netgame.store.accounts import choices_of, folded, note_choices
from netgame.store.database import Database
from netgame.store.peers import Role
from netgame.store.rooms import host_next, next_secrets
from netgame.store.running import RunningPeer
from netgame.table.events import Listening, Remark
from netgame.table.room_commands import grant_rematches
from netgame.table.table import Table
from protocol.actions import Action, AllowHints, Keep, Open, Play
from protocol.deck.local import ShuffleSeed
from protocol.keys import Identity
from protocol.match.fold import LOG_FORMATS
from protocol.peers.dealer import LocalDealer
from protocol.peers.effects import Notice
from protocol.peers.password import table_secret
from protocol.peers.room_host import RoomHost
from protocol.room.room import Room
from protocol.room.seating import Lineup


class Hosting:
    def __init__(
        self,
        database: Database,
        saved: RunningPeer,
        listener: socket.socket | None,
        opening: Sequence[Action] = (),
        *,
        password: str | None = None,
        is_next: bool = False,
    ) -> None:
        """With `is_next`, the room's people are on their way from its last table."""
        identity, log, _ = saved.load()
        (room, chat), settings = saved.load_room(), saved.settings
        self.saved, self.listener, self._opening = saved, listener, opening
        self._database, self._password, self._is_next = database, password, is_next
        self.peer = RoomHost(
            identity,
            log,
            settings.secret,
            os.urandom,
            time.monotonic(),
            room=room or Room(identity.key),
            first=Identity(settings.first_seed) if settings.first_seed else identity,
            earlier=saved.earlier_entries,
            is_new_table=is_next,
        )
        self.peer.recall(chat)
        if saved.role == "local":
            top = None if settings.deck is None else tuple(CARDS[name] for name in settings.deck)
            self.peer.dealer = LocalDealer(identity.key, ShuffleSeed(settings.seed, top))

    def begin(self, table: Table, move_to: Callable[["Hosting"], None]) -> None:
        driver = table.driver

        def on_first_entry(_: Notice) -> None:
            driver.subscribers.remove(on_first_entry)
            self._invite(table)

        table.open_next = lambda lineup: move_to(self._open_next(table, lineup))
        if table.log.head:
            self._invite(table)
        else:  # Save first, or a crash could erase a table that friends have been told of.
            driver.subscribers.insert(0, on_first_entry)
        table.notices.reload()
        for action in self._opening:
            driver.propose(action)
        driver.start()

    async def run(self, table: Table) -> None:
        """Until it is cancelled."""
        async with asyncio.TaskGroup() as tasks:
            if self.listener and table.joined:
                await table.driver.listen()
                if not self._is_next:
                    tasks.create_task(_advise_if_lonely(table, self.listener.getsockname()[1]))
            await grant_rematches(table)

    async def announce(self, table: Table) -> None:
        settings = self.saved.settings
        if self.listener and settings.announce:
            await _announce(table, self.listener, settings.secret is not None)

    def close(self, driver: Driver) -> None:
        self.saved.release()
        if self.listener and self.listener is not driver.listener:
            self.listener.close()

    def _open_next(self, table: Table, lineup: Lineup) -> "Hosting":
        database, password, account = self._database, self._password, self.saved.settings.account
        saved = host_next(database, self.saved, self.peer, lineup, password)
        table.driver.move_on(f"{lineup.game.title} ({lineup.setup.variant})")
        note_choices(database, account, choices_of(lineup.game, lineup.setup))
        return Hosting(database, saved, self.listener, password=password, is_next=True)

    def _invite(self, table: Table) -> None:
        if self.listener:
            addresses, port = addresses_of(self.listener), self.listener.getsockname()[1]
            lines = invitation(addresses, port, locked=self.saved.settings.secret is not None)
            table.listening = Listening(port, tuple(addresses), lines)
            if not self._is_next:
                table.tell(table.listening)


def open_table(database: Database, new: NewTable, leaving: Hosting | None) -> Hosting:
    """It takes over the listener of the table that is being left, if that will serve."""
    identity, settings = Identity(os.urandom(32)), new.settings
    people = [seat.detail or settings.name for seat in new.seats if seat.kind == "human"]
    if people and folded(settings.name) not in map(folded, people):
        settings = replace(settings, account=None)  # The seats are all someone else's.
    game, setup = oldest_rules(new.game, new.setup)
    opening = Open(
        min(LOG_FORMATS),
        game.name,
        game.version,
        setup.variant,
        tuple(setup.rules.items()),
        settings.name,
        players_for(new.seats, identity.key, settings.name),
        local=not new.listens,
    )
    actions: list[Action] = [opening, *starmap(Play, new.moves)]
    actions += [Keep(seat) for seat, plan in enumerate(new.seats) if plan.kind == "web"]
    if not new.hints:
        actions.append(AllowHints(False))
    with ExitStack() as on_error:
        listener = None
        if new.listens:
            was = leaving and leaving.saved.settings
            if (
                leaving
                and was
                and was.address == settings.address
                and settings.port in (None, was.port)
            ):
                listener = leaving.listener
            listener = listener or on_error.enter_context(
                open_listener(settings.address, settings.port)
            )
            settings = replace(settings, port=listener.getsockname()[1])
            if new.password:
                secret, ahead = (
                    table_secret(identity.key, new.password),
                    next_secrets(identity, 0, new.password),
                )
                settings = replace(settings, secret=secret, next_secrets=ahead)
        elif settings.address:  # Only browsers will use it, but a slip should cost no saved game.
            open_listener(settings.address, 0).close()
        role: Role = "host" if new.listens else "local"
        saved = RunningPeer.create(database, identity.key, identity, role, settings)
        on_error.callback(saved.release)
        hosting = Hosting(database, saved, listener, actions, password=new.password)
        room = replace(hosting.peer.room, clock_ms=new.clock_ms)
        hosting.peer.room = room.with_door(is_open=new.door)
        on_error.pop_all()
    return hosting


def resume_table(database: Database, saved: RunningPeer, plan: ResumeGame) -> Hosting:
    """A host listens where it did before, unless the plan says otherwise."""
    was, hosting = saved.settings, Hosting(database, saved, None)
    settings = replace(was, address=plan.bind or was.address)
    with ExitStack() as on_error:
        if saved.role == "host":
            port = was.port if plan.port is None else plan.port
            hosting.listener = listener = on_error.enter_context(
                open_listener(settings.address, port)
            )
            announce = was.announce and not plan.no_announce
            settings = replace(settings, port=listener.getsockname()[1], announce=announce)
        saved.save_settings(settings)
        on_error.pop_all()
    return hosting


async def _announce(table: Table, listener: socket.socket, locked: bool) -> None:
    bound, port = listener.getsockname()[:2]

    def advert() -> discovery.Advert:
        match, addresses = table.match, reachable(addresses_of(listener))
        free = 0 if match.closed else len(match.free_seats)
        name = match.name_of(table.key)
        return discovery.Advert(table.id, match.game.name, name, free, locked, addresses, port)

    if discovery.is_allowed() and not ip_address(bound).is_loopback:
        await discovery.announce(advert, None if ip_address(bound).is_unspecified else bound)


async def _advise_if_lonely(table: Table, port: int) -> None:
    before = table.driver.connections
    await asyncio.sleep(LONELY_AFTER_S)
    guests_away = table.presence.away_s.keys() - table.match.browsers.values()
    if table.driver.connections == before and (table.match.free_seats or guests_away):
        table.tell(Remark(firewall_advice(port)))
