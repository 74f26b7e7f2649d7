"""Running a table from a guest's side: joining, taking back a saved seat, or resuming."""

import asyncio
import os
import socket
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress

from msgspec.structs import replace

from netgame.errors import Failure
from netgame.net.address import Address
from netgame.net.dialling import FirstContact, first_contact
from netgame.net.driver import Driver
from netgame.session.finding import Finder
from netgame.session.join_errors import clash_failure, divergence_failure, refusal_failure
from netgame.session.plans import JoinTable, User
from netgame.store.database import Database
from netgame.store.peers import Role, Settings, is_running, saved_peers
from netgame.store.rooms import follow_host, identity_in_room, next_secrets
from netgame.store.running import RunningPeer
from netgame.table.table import Table
from protocol.keys import Identity
from protocol.limits import HANDSHAKE_TIMEOUT_S
from protocol.peers import roles
from protocol.peers.effects import Diverged, MovedOn, Notice, TurnedAway, VersionClash, Welcomed
from protocol.peers.handshake import OUR_VERSION, version_clash
from protocol.peers.messages import Greeting
from protocol.peers.password import table_secret
from protocol.peers.peer import Kept
from protocol.wire import frame, pack


class Joining:
    listener = None
    other_name: str | None = None
    """Another name, under which this data folder has a seat at the table."""

    def __init__(
        self,
        database: Database,
        saved: RunningPeer,
        settings: Settings | None = None,
        contact: FirstContact | None = None,
        *,
        is_next: bool = False,
        kept: Kept | None = None,
        winner: bytes | None = None,
    ) -> None:
        """`settings` are saved once the host accepts them, so a wrong password spoils nothing."""
        self.saved, self.is_resumed = saved, contact is None and not is_next
        self._database, self._contact, self._is_next = database, contact, is_next
        self._settings = settings = settings or saved.settings
        assert settings.address and settings.port
        self.peer = roles.as_guest(
            kept or saved.load_kept(),
            settings.secret,
            os.urandom,
            time.monotonic(),
            name=settings.name,
            watch=saved.role == "watcher",
            on_trial=contact is not None,
            waits=settings.waits,
            was_host=saved.role == "host" and contact is None,
            winner=winner,
        )
        self.finder = Finder(self.peer, Address(settings.address, settings.port))
        self.may_watch = bool(settings.waits or settings.tables or saved.role == "watcher")

    def attach(self, table: Table, move_to: Callable[["Joining"], None]) -> None:
        self._move_to, table.driver.dial = move_to, self._dial
        table.listening = table.open_next = None

    def begin(self, table: Table) -> None:
        if len(saved_peers(self._database, table.log.table)) > 1:
            table.resume_command += f' --name "{self._settings.name}"'
        # A join may yet be turned away, so it shows nothing until it is let in.
        if not self._contact:
            table.notices.reload()

    async def run(self, table: Table) -> None:
        """Until it is cancelled."""
        try:
            async with asyncio.timeout(None if self._is_next else 2 * HANDSHAKE_TIMEOUT_S):
                await table.until(lambda: table.joined)
        except TimeoutError:
            raise Failure(
                f"The host at {self.finder.address} stopped answering before you had a seat. "
                "Check that it is running, and join again."
            ) from None
        await asyncio.Future()

    async def announce(self, table: Table) -> None:
        """Only a host does."""

    def close(self, driver: Driver) -> None:
        self.saved.release()
        if self._contact:
            self._contact.sock.close()

    async def _dial(self) -> tuple[socket.socket, bytes]:
        if first := self._contact:
            self._contact = None
            return first.sock, first.already_read
        return await self.finder.dial()

    def on_notice(self, table: Table, notice: Notice) -> None:
        match notice:
            case Welcomed():
                self._note_host()
                if not self.is_resumed and not table.joined:
                    table.notices.reload()
            case MovedOn():
                self._note_host()
                saved = follow_host(self._database, self.saved, self.peer, notice)
                self._move_to(Joining(self._database, saved, is_next=True))
            case TurnedAway(why):
                is_over = table.log.head and table.log.match.result
                if why in ("full", "shut", "removed") and (is_over or not self.peer.is_seated):
                    self.saved.give_up()
                raise refusal_failure(why, self.finder.address, self.other_name)
            case VersionClash():
                raise clash_failure(notice, self.finder.address)
            case Diverged():
                raise divergence_failure(
                    notice, self.peer.identity, table.log, self._database.folder
                )

    def _note_host(self) -> None:
        self.finder.welcomed()
        address, role = self.finder.address, self.saved.role
        settings = replace(self._settings, address=address.host, port=address.port)
        self.saved.become("guest" if role == "host" else role, settings)


async def join_table(database: Database, plan: JoinTable, user: User) -> Joining:
    user = User.of(user.account, plan.name) if plan.name else user
    address, password, watch, name = plan.address, plan.password, plan.watch, user.name
    contact = await first_contact(address)
    with ExitStack() as on_error:
        on_error.enter_context(contact.sock)
        if clash := version_clash(contact.opening):
            with suppress(OSError):  # It is only a courtesy, so that the host hears of it too.
                contact.sock.send(frame(pack(OUR_VERSION)))
            raise clash_failure(clash, address)
        assert isinstance(contact.opening, Greeting)
        table = contact.opening.table
        role: Role = "watcher" if watch else "guest"
        secret = table_secret(table, password) if password else None

        # A table that has changed hands may be joined by someone who was its host.
        was_host = not watch
        mine = [
            peer
            for peer in saved_peers(database, table)
            if peer.role == role or (peer.role == "host" and was_host and peer.is_called(name))
        ]
        mine = [peer for peer in mine if peer.is_open_to(user.account_id)]
        mine.sort(key=lambda peer: (not peer.is_called(name), not peer.entries))
        others = [peer for peer in mine if peer.summary and peer.summary.seat is not None]
        if user.named:  # With no name at all, it takes back a seat as `resume` does.
            mine = [peer for peer in mine if peer.is_called(name)]
        if not (saved := RunningPeer.claim(database, mine)):
            fresh = user.settings(address=address.host, port=address.port, secret=secret)
            fresh = replace(fresh, first_seed=os.urandom(32))
            if identity := identity_in_room(database, table, role, fresh):
                fresh = replace(fresh, first_key=os.urandom(32), tables=1)
            identity = identity or Identity(os.urandom(32))
            saved = RunningPeer.create(database, table, identity, role, fresh)
        on_error.callback(saved.release)
        settings = replace(
            saved.settings,
            name=name if watch else saved.settings.name,
            address=address.host,
            port=address.port,
            waits=plan.wait or saved.settings.waits,
            secret=secret or (saved.settings.secret if saved.was_let_in else None),
        )
        if password and settings.first_seed:  # In case it becomes the host.
            ahead = next_secrets(Identity(settings.first_seed), settings.opened, password)
            settings = replace(settings, next_secrets=ahead)
        joining = Joining(database, saved, settings, contact)
        if not (watch or saved.was_let_in):
            stopped = (peer.settings.name for peer in others if not is_running(database, peer))
            joining.other_name = next(stopped, None)
        on_error.pop_all()
    return joining
