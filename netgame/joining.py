"""Running a table from a guest's side: joining, taking back a saved seat, or resuming."""

import asyncio
import os
import socket
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from msgspec.structs import replace

from netgame.errors import Failure
from netgame.net import discovery
from netgame.net.address import Address
from netgame.net.dialling import FirstContact, connect, first_contact
from netgame.net.driver import Driver
from netgame.news import News
from netgame.plans import JoinTable, Visitor
from netgame.session import FrontEndMaker, Parting, sit
from netgame.store.database import Database
from netgame.store.peers import Role, RunningPeer, Settings, saved_peers
from netgame.store.records import record_bytes
from netgame.table import Table
from protocol.doorway import OUR_VERSION, version_clash
from protocol.effects import Diverged, Notice, Rebuff, TurnedAway, VersionClash, Welcomed
from protocol.guest import Guest
from protocol.keys import Identity, short_id
from protocol.limits import HANDSHAKE_TIMEOUT_S
from protocol.log import Log
from protocol.messages import Greeting
from protocol.password import table_secret
from protocol.wire import frame, pack

_DIALS_PER_SEARCH = 2
_SEARCH_S = 2.0
_REBUFFS: dict[Rebuff, str] = {
    "full": "The table at {} is full. Add --watch to watch, or ask the host to open another.",
    "shut": "The host at {} has closed that table. Ask them to open another.",
    "removed": "The host at {} has removed you from the table. Ask them to open another.",
    "crowded": "The table at {} has no room for more connections. Try again in a moment.",
    "guesses": "The table at {} has had too many wrong passwords. Wait a minute and try again.",
    "wrong password": "That is the wrong password for the table at {}. Ask the host for it.",
    "needs password": "The table at {} needs a password. Ask the host, and add --password.",
    "has no password": (
        "The table at {} has no password, so it may not be the one that you mean. "
        "To join anyway, leave out --password and NETGAME_PASSWORD."
    ),
    "replaced": (
        "Your seat at {} was taken back by another copy of your saved game. Play on there, "
        "or run netgame resume to move it here."
    ),
}


_IN_MENU: dict[Rebuff, str] = {
    "full": "That table is full. Join as a watcher, or ask the host to open another.",
    "needs password": "That table needs a password. Ask the host, and type it below.",
    "has no password": "That table has no password. To join it anyway, empty the field below.",
}


async def join_table(
    database: Database, plan: JoinTable, visitor: Visitor, makers: Sequence[FrontEndMaker]
) -> Parting:
    address, password, watch, name = plan.address, plan.password, plan.watch, visitor.name
    contact = await first_contact(address)
    with ExitStack() as stack:
        stack.enter_context(contact.sock)
        if clash := version_clash(contact.opening):
            with suppress(OSError):  # It is only a courtesy, so that the host hears of it too.
                contact.sock.send(frame(pack(OUR_VERSION)))
            raise _clash_failure(clash, address)
        assert isinstance(contact.opening, Greeting)
        table = contact.opening.table
        role: Role = "watcher" if watch else "guest"
        secret = table_secret(table, password) if password else None

        mine = [p for p in saved_peers(database) if p.table == table and p.role == role]
        mine = [peer for peer in mine if peer.is_open_to(visitor.account_id)]
        mine.sort(key=lambda peer: (not peer.is_called(name), not peer.entries))
        if contact.opening.seats_free and visitor.named:
            # Someone else is joining from the same folder, and need not take a friend's seat.
            mine = [peer for peer in mine if peer.is_called(name)]
        saved = RunningPeer.claim(database, mine) or RunningPeer.create(
            database,
            table,
            Identity(os.urandom(32)),
            role,
            visitor.settings(address=address.host, port=address.port, secret=secret),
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
) -> Parting:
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
    )
    driver = Driver(guest, saved)
    table = Table(driver)
    news = News(table, watching=watch)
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
                if why in ("full", "shut", "removed"):
                    saved.give_up()
                fallback = "The host at {} hung up on this program. Check that it is up to date."
                raise Failure(_REBUFFS.get(why, fallback).format(address), _IN_MENU.get(why))
            case VersionClash():
                raise _clash_failure(notice, address)
            case Diverged():
                raise _divergence_failure(notice, identity, log, database.folder)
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


def _clash_failure(clash: VersionClash, address: Address) -> Failure:
    theirs, ours = clash.theirs, OUR_VERSION
    if clash.unknown_game:
        return Failure(
            f"Your netgame {ours.release} has no game called {clash.unknown_game}, which the host "
            f"at {address} is playing with {theirs.release}. You should upgrade, or install the "
            "package that it comes from."
        )
    return Failure(
        f"The host at {address} runs netgame {theirs.release} (protocol {theirs.protocol}) and "
        f"you run {ours.release} (protocol {ours.protocol}), which cannot play this game together. "
        f"{'You' if clash.they_are_newer else 'The host'} should upgrade."
    )


def _divergence_failure(notice: Diverged, identity: Identity, log: Log, folder: Path) -> Failure:
    what = f"entry {notice.seq} {notice.problem}"
    entries = [item.entry for item in log.since(0)]
    if notice.offered:
        entries.append(notice.offered)
    path = folder / "reports" / f"{short_id(log.table)}-entry-{notice.seq}.json"
    try:
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(record_bytes(identity, log.table, entries, what))
        next_step = f'Start a new game; netgame verify "{path}" replays this one up to that point.'
    except OSError as error:
        next_step = f"No report could be written in {path.parent} ({error.strerror})."
    return Failure(
        f"Play has stopped because the host's copy disagrees with yours: {what}. {next_step}"
    )
