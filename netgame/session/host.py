"""Running a table from its host's side: a new one, on one machine or the LAN, or a saved one."""

import asyncio
import os
import socket
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from ipaddress import ip_address

from msgspec.structs import replace

from engines.cards import CARDS
from netgame.net import discovery
from netgame.net.address import DEFAULT_PORT, Address
from netgame.net.driver import Driver
from netgame.net.invitation import (
    LONELY_AFTER_S,
    addresses_of,
    firewall_advice,
    invitation,
    reachable,
)
from netgame.net.listening import open_listener
from netgame.net.searching import Found, addresses_at, search
from netgame.session.plans import NewTable, ResumeGame
from netgame.session.seats import players_for
from netgame.store.accounts import choices_of, note_choices
from netgame.store.database import Database
from netgame.store.earlier import EarlierTables
from netgame.store.peers import Role
from netgame.store.rooms import host_next, next_secrets
from netgame.store.running import RunningPeer
from netgame.table.events import Listening, Remark
from netgame.table.history import changed_rules
from netgame.table.room_commands import grant_rematches
from netgame.table.table import Table
from protocol.actions import Action, AllowHints, Handover, Keep, Open
from protocol.deck.local import ShuffleSeed
from protocol.entries import Logged
from protocol.keys import Identity
from protocol.match.fold import LOG_FORMAT
from protocol.peers import roles
from protocol.peers.dealer import LocalDealer
from protocol.peers.effects import Notice
from protocol.peers.messages import Claim
from protocol.peers.password import table_secret
from protocol.peers.peer import Kept
from protocol.room.seating import Lineup

_RIVALS_S = 2.0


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
        kept: Kept | None = None,
        is_inherited: bool = False,
        gone_since: float | None = None,
    ) -> None:
        """With `is_next` or `is_inherited`, the room's people are on their way."""
        kept, settings = kept or saved.load_kept(), saved.settings
        self.saved, self.listener, self._opening = saved, listener, opening
        self.rival: Found | None = None
        """The host that this one has given way to."""
        self._database, self._password, self._is_next = database, password, is_next
        self._is_awaited = is_next or is_inherited
        self.peer = roles.as_host(
            kept,
            settings.secret,
            os.urandom,
            time.monotonic(),
            (saved.role == "host" and settings.port) or 0,
            earlier=EarlierTables(database, saved),
            is_new_table=self._is_awaited,
            gone_since=gone_since,
        )
        if saved.role == "local":
            top = None if settings.deck is None else tuple(CARDS[name] for name in settings.deck)
            dealt = {slot: CARDS[name] for slot, name in settings.dealt.items()}
            self.peer.dealer = LocalDealer(
                kept.identity.key, ShuffleSeed(settings.seed, top, dealt)
            )

    def attach(self, table: Table, move_to: Callable[["Hosting"], None]) -> None:
        table.open_next = lambda lineup: move_to(self._open_next(table, lineup))
        if table.log.head:
            self._invite(table)

    def begin(self, table: Table) -> None:
        table.notices.reload()
        for count, action in enumerate(self._opening, start=1):
            table.auto_moves.is_held = count < len(self._opening)
            table.driver.propose(action)

    def on_notice(self, table: Table, notice: Notice) -> None:
        match notice:
            case Logged(action=Open()):
                # Only now, or a crash could erase a table that friends have been told of.
                self._invite(table)
            case Logged(action=Handover()):
                table.driver.stop_listening()  # An heir on this computer can then have the port.

    async def run(self, table: Table) -> None:
        """Until it is cancelled."""
        async with asyncio.TaskGroup() as tasks:
            if self.listener and table.joined:
                await table.driver.listen()
                tasks.create_task(self._watch_for_rivals(table.driver))
                if not self._is_awaited:
                    tasks.create_task(_advise_if_lonely(table, self.listener.getsockname()[1]))
            await grant_rematches(table)

    async def find_rival(self) -> Found | None:
        """Before it listens, even someone who is still gathering the log has the better claim."""

        def is_wanted(_: Address, claim: Claim) -> bool:
            return self.peer.gives_way_to(claim) or (
                claim.stage == "gathering" and not self.listener
            )

        bind = self.saved.settings.address
        others = addresses_at(self.peer.places, bind if bind and Address(bind).is_own else None)
        if self.listener and others:
            port, own = self.listener.getsockname()[1], addresses_of(self.listener)
            others = [a for a in others if a.port != port or not (a.is_own or a.host in own)]
        return await search(others, self.peer.seek(time.monotonic()), is_wanted)

    async def _watch_for_rivals(self, driver: Driver) -> None:
        while not self.rival:
            await asyncio.sleep(_RIVALS_S)
            self.rival = await self.find_rival() if driver.is_hosting else None
        driver.step_down()

    async def announce(self, table: Table) -> None:
        settings = self.saved.settings
        if self.listener and settings.announce and table.is_host:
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
    game, setup = new.game, new.setup
    opening = Open(
        LOG_FORMAT,
        game.name,
        game.version,
        setup.variant,
        tuple(setup.rules.items()),
        settings.name,
        players_for(new.seats, identity.key, settings.name),
        local=not new.listens,
    )
    actions: list[Action] = [opening, *new.moves]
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


def listen_again(hosting: Hosting, plan: ResumeGame) -> None:
    """Where it did before, unless the plan says otherwise. An heir is also looked for nearby."""
    saved, was = hosting.saved, hosting.saved.settings
    settings = replace(was, address=plan.bind or was.address)
    with ExitStack() as on_error:
        if saved.role == "host":
            port = was.port if plan.port is None else plan.port
            is_free = plan.port is None and hosting.peer.log.tally.successions
            hosting.listener = listener = on_error.enter_context(
                open_listener(settings.address, None if is_free else port, port or DEFAULT_PORT)
            )
            announce = was.announce and not plan.no_announce
            settings = replace(settings, port=listener.getsockname()[1], announce=announce)
            hosting.peer.room = roles.listening_on(hosting.peer.room, listener.getsockname()[1])
        elif not any(person.came_by_door for person in hosting.peer.room.members):
            # A game on one computer serves the LAN again only for those who were playing there.
            hosting.peer.room = hosting.peer.room.with_door(is_open=False)
        saved.save_settings(settings)
        on_error.pop_all()


async def _announce(table: Table, listener: socket.socket, locked: bool) -> None:
    bound, port = listener.getsockname()[:2]

    def advert() -> discovery.Advert:
        match, addresses = table.match, reachable(addresses_of(listener))
        awaited = [person.waiting_seat for person in table.room.members] if table.room else []
        free = 0 if match.closed else len(set(match.free_seats).difference(awaited))
        name = match.name_of(table.key)
        terms = match.setup.variant, changed_rules(match)
        return discovery.Advert(
            table.id, match.game.name, name, free, locked, addresses, port, *terms
        )

    if discovery.is_allowed() and not ip_address(bound).is_loopback:
        await discovery.announce(advert, None if ip_address(bound).is_unspecified else bound)


async def _advise_if_lonely(table: Table, port: int) -> None:
    before = table.driver.connections
    await asyncio.sleep(LONELY_AFTER_S)
    guests_away = table.presence.away_s.keys() - table.match.browsers.values()
    if table.driver.connections == before and (table.match.free_seats or guests_away):
        table.tell(Remark(firewall_advice(port)))
