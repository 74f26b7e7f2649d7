"""Changing role at one table: from guest to heir to host, and back."""

import asyncio
import os
import socket
import time
from collections.abc import Callable

from msgspec.structs import replace

from netgame.errors import Failure
from netgame.net.address import DEFAULT_PORT, Address
from netgame.net.driver import Driver
from netgame.net.listening import open_listener
from netgame.net.searching import Found, addresses_at, reachable_at, search
from netgame.session.host import Hosting, listen_again
from netgame.session.join import Joining
from netgame.session.plans import ResumeGame
from netgame.store.database import Database
from netgame.store.running import RunningPeer
from netgame.table.table import Table
from protocol.limits import SEARCH_S
from protocol.peers import roles
from protocol.peers.effects import BecameHost, Notice
from protocol.peers.heir import Heir
from protocol.peers.messages import Claim
from protocol.peers.peer import Kept
from protocol.refusals import NotAllowed


class TakingOver:
    def __init__(self, guest: Joining) -> None:
        """Raises NotAllowed."""
        self.saved, self.finder = guest.saved, guest.finder
        self.rival: Found | None = None
        secret, now = guest.saved.settings.secret, time.monotonic()
        self.peer = Heir(guest.peer.kept, secret, os.urandom, now, guest.peer.cut_off_at)
        try:
            self.listener = _heirs_listener(guest)
        except Failure as failure:
            raise NotAllowed(f"You cannot host just now. {failure}") from failure

    def attach(self, table: Table, move_to: Callable[[Joining], None]) -> None:
        """It leads to no other table."""

    def on_notice(self, table: Table, notice: Notice) -> None:
        """Nothing can turn it away."""

    async def run(self, table: Table) -> None:
        """If the host is back, or someone else was quicker, nothing has been logged yet."""
        host = self.finder.address

        def is_wanted(address: Address, claim: Claim) -> bool:
            return (address == host or claim.stage != "opener") and self.peer.gives_way_to(claim)

        await table.driver.listen()
        while not self.rival:
            others = dict.fromkeys([host, *addresses_at(self.peer.places, host.host)])
            self.rival = await search(others, self.peer.seek(time.monotonic()), is_wanted)
            await asyncio.sleep(0 if self.rival else SEARCH_S)
        table.driver.step_down()
        await asyncio.Future()

    async def announce(self, table: Table) -> None:
        """Only a host does."""

    def close(self, driver: Driver) -> None:
        self.saved.release()


Role = Hosting | Joining | TakingOver


async def resumed(database: Database, saved: RunningPeer, plan: ResumeGame) -> Hosting | Joining:
    """A host looks for its table before it listens, in case another has taken it over."""
    if saved.role not in ("local", "host"):
        return Joining(database, saved)
    kept = saved.load_kept()
    if kept.log.host != kept.identity.key:
        return _deposed(database, saved, kept, None)
    hosting = Hosting(database, saved, None, kept=kept)
    if rival := await hosting.find_rival():
        return _deposed(database, saved, kept, rival)
    listen_again(hosting, plan)
    return hosting


def as_host(database: Database, was: Joining | TakingOver, became: BecameHost) -> Hosting:
    saved, kept, old_host = was.saved, was.peer.kept, was.finder.address
    if saved.role == "host":  # It could not follow its rival after all.
        listener = open_listener(saved.settings.address, None, saved.settings.port or DEFAULT_PORT)
        saved.save_settings(replace(saved.settings, port=listener.getsockname()[1]))
        return Hosting(database, saved, listener, kept=kept, is_inherited=True)
    listener = was.listener or _heirs_listener(was)
    bind = old_host.host if old_host.is_own else None
    saved.become("host", replace(saved.settings, address=bind, port=listener.getsockname()[1]))
    if room := kept.room:
        people = (
            replace(person, address=reachable_at(person.address, old_host.host) or "")
            for person in room.people
        )
        place = "127.0.0.1" if old_host.host == "localhost" else old_host.host[:64], old_host.port
        kept = kept._replace(
            room=roles.inherited(replace(room, people=tuple(people)), became, place)
        )
    since = None if became.gathered is None else was.peer.cut_off_at
    return Hosting(database, saved, listener, kept=kept, is_inherited=True, gone_since=since)


def as_guest(database: Database, was: Hosting | TakingOver) -> Joining:
    if isinstance(was, Hosting):
        return _deposed(database, was.saved, was.peer.kept, was.rival)
    guest = _deposed(database, was.saved, was.peer.kept, Found(was.finder.address, b""))
    guest.finder.heir = was.rival.address if was.rival else None
    return guest


def _deposed(database: Database, saved: RunningPeer, kept: Kept, rival: Found | None) -> Joining:
    """With no rival, it has handed over, and its room says where the heir is."""
    settings = saved.settings
    if not rival:
        heir = kept.room and kept.room.with_key(kept.log.host)
        bind = settings.address if settings.address and Address(settings.address).is_own else None
        address = heir and reachable_at(heir.address, bind)
        port = (kept.room and kept.room.port) or DEFAULT_PORT
        rival = Found(Address(address or "localhost", port), kept.log.host)
    settings = replace(settings, address=rival.address.host, port=rival.address.port, waits=True)
    return Joining(database, saved, settings, kept=kept, winner=rival.host)


def _heirs_listener(guest: Joining | TakingOver) -> socket.socket:
    """On the table's port or the next that is free, and on loopback if the old host was there."""
    host, room = guest.finder.address, guest.peer.room
    return open_listener(
        host.host if host.is_own else None, None, (room and room.port) or host.port
    )
