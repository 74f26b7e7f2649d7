"""Running a table from a guest's side: joining, taking back a saved seat, or resuming."""

import asyncio
import os
import socket
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress

from msgspec.structs import replace

from netgame.errors import Failure
from netgame.net import discovery
from netgame.net.address import Address
from netgame.net.dialling import FirstContact, connect, first_contact
from netgame.net.driver import Driver
from netgame.session.join_errors import clash_failure, divergence_failure, refusal_failure
from netgame.session.plans import JoinTable, User
from netgame.session.run import Ending, FrontEndMaker, sit
from netgame.store.database import Database
from netgame.store.peers import Role, RunningPeer, Settings, saved_peers
from netgame.table.notices import Notices
from netgame.table.table import Table
from protocol.keys import Identity
from protocol.limits import HANDSHAKE_TIMEOUT_S
from protocol.peers.effects import Diverged, Notice, TurnedAway, VersionClash, Welcomed
from protocol.peers.guest import Guest
from protocol.peers.handshake import OUR_VERSION, version_clash
from protocol.peers.messages import Greeting
from protocol.peers.password import table_secret
from protocol.wire import frame, pack

_DIALS_PER_SEARCH = 2
_SEARCH_S = 2.0


async def join_table(
    database: Database, plan: JoinTable, user: User, makers: Sequence[FrontEndMaker]
) -> Ending:
    address, password, watch, name = plan.address, plan.password, plan.watch, user.name
    contact = await first_contact(address)
    with ExitStack() as stack:
        stack.enter_context(contact.sock)
        if clash := version_clash(contact.opening):
            with suppress(OSError):  # It is only a courtesy, so that the host hears of it too.
                contact.sock.send(frame(pack(OUR_VERSION)))
            raise clash_failure(clash, address)
        assert isinstance(contact.opening, Greeting)
        table = contact.opening.table
        role: Role = "watcher" if watch else "guest"
        secret = table_secret(table, password) if password else None

        mine = [p for p in saved_peers(database) if p.table == table and p.role == role]
        mine = [peer for peer in mine if peer.is_open_to(user.account_id)]
        mine.sort(key=lambda peer: (not peer.is_called(name), not peer.entries))
        if contact.opening.seats_free and user.named:
            # Someone else is joining from the same folder, and need not take a friend's seat.
            mine = [peer for peer in mine if peer.is_called(name)]
        saved = RunningPeer.claim(database, mine) or RunningPeer.create(
            database,
            table,
            Identity(os.urandom(32)),
            role,
            user.settings(address=address.host, port=address.port, secret=secret),
        )
        stack.callback(saved.release)
        settings = replace(
            saved.settings,
            name=name if watch else saved.settings.name,
            address=address.host,
            port=address.port,
            secret=secret or (saved.settings.secret if saved.was_let_in else None),
        )
        return await run_guest(database, saved, makers, settings, contact)


async def run_guest(
    database: Database,
    saved: RunningPeer,
    makers: Sequence[FrontEndMaker],
    settings: Settings,
    contact: FirstContact | None = None,
) -> Ending:
    """`settings` are saved once the host has accepted them, so a wrong password spoils nothing."""
    assert settings.address and settings.port
    address, watch = Address(settings.address, settings.port), saved.role == "watcher"
    identity, log, pending = saved.load()
    guest = Guest(
        identity,
        log,
        settings.secret,
        os.urandom,
        time.monotonic(),
        name=settings.name,
        watch=watch,
        pending=pending,
        on_trial=contact is not None,
    )
    driver = Driver(guest, saved)
    table = Table(driver)
    news = Notices(table, watching=watch)
    if sum(peer.table == log.table for peer in saved_peers(database)) > 1:
        table.resume_command += f' --name "{settings.name}"'
    unused = [contact] if contact else []
    dialled, dials = address, 0

    async def dial() -> tuple[socket.socket, bytes]:
        nonlocal dialled, dials
        if unused:
            first = unused.pop()
            return first.sock, first.already_read
        dialled, dials = address, dials + 1
        if dials % _DIALS_PER_SEARCH == 0 and not address.is_own:
            for advert in await discovery.look_around(_SEARCH_S, table.id):
                dialled = advert.address  # Only the table's own host can then give a welcome.
        return await connect(dialled), b""

    def notify(notice: Notice) -> None:
        nonlocal address, dials
        match notice:
            case Welcomed():
                address, dials = dialled, 0
                saved.save_settings(replace(settings, address=address.host, port=address.port))
                if contact and not table.joined:
                    news.reload()
            case TurnedAway(why):
                if why in ("full", "shut", "removed") and not guest.is_seated:
                    saved.give_up()
                raise refusal_failure(why, address)
            case VersionClash():
                raise clash_failure(notice, address)
            case Diverged():
                raise divergence_failure(notice, identity, log, database.folder)
        news.notice(notice)

    async def begin() -> None:
        if not contact:  # A join may yet be turned away, so it shows nothing until it is let in.
            news.reload()
        driver.start()
        try:
            async with asyncio.timeout(2 * HANDSHAKE_TIMEOUT_S):
                await table.until(lambda: table.joined)
        except TimeoutError:
            raise Failure(
                f"The host at {address} stopped answering before you had a seat. "
                "Check that it is running, and join again."
            ) from None

    driver.dial = dial
    driver.listeners.append(notify)
    return await sit(driver, table, makers, saved, begin)
