"""A session's stay in one room: its node and driver, and what they need of this computer."""

import asyncio
import os
import socket
import time
from contextlib import suppress
from functools import partial
from ipaddress import ip_address

from msgspec.structs import replace

from engines.cards import CARDS
from engines.words import Message
from netgame.errors import Failure
from netgame.net import discovery, invitation
from netgame.net.address import DEFAULT_PORT, Address, parse_address
from netgame.net.dialling import FirstContact, connect
from netgame.net.driver import Driver
from netgame.net.listening import open_listener, own_address_towards
from netgame.session import join_errors
from netgame.store.accounts import choices_of, note_choices
from netgame.store.database import Database
from netgame.store.rooms import SavedStay
from netgame.store.running import RunningPeer
from netgame.table import auto_moves, unasked
from netgame.table.events import Listening, Remark
from netgame.table.history import changed_rules
from netgame.table.snapshot import Listens
from netgame.table.table import Table
from protocol.actions import Action
from protocol.deck.local import ShuffleSeed
from protocol.entries import Logged
from protocol.limits import HANDSHAKE_TIMEOUT_S, KNOCK_TIMEOUT_S
from protocol.node import effects
from protocol.node.dealer import LocalDealer
from protocol.node.kept import Kept, Place
from protocol.node.node import Node
from protocol.node.seeking import Arrival
from protocol.room.seating import Lineup, open_seats
from protocol.text import short_id

_BROWSE_S = 2.0


class Visit:
    def __init__(
        self, store: Database, saved: RunningPeer, kept: Kept, contact: FirstContact | None = None
    ) -> None:
        """A join comes with the `contact` that it has made."""
        self.is_resumed = not contact and bool(kept.room and kept.room.changes)
        self.opening: list[Action] = []
        """What to log as soon as a new room's table is shown."""
        self.other_name: str | None = None
        """Another name, under which this data folder has a seat at the table."""
        self.chosen_port: int | None = None
        self._database, self._contact = store, contact
        self._stay = SavedStay(store, saved, kept.identity)
        self.save, self._is_first_table, self._has_knocked = self._stay.save, True, False
        settings, now = saved.settings, time.monotonic()
        arrival = Arrival(bool(contact), saved.role == "watcher", settings.waits)
        self.node = Node(kept, settings.name, self._stay, os.urandom, now, arrival)
        self.driver = Driver(self.node, self)

    @property
    def saved(self) -> RunningPeer:
        return self._stay.peer

    @property
    def _address(self) -> Address:
        return Address(*self.node.stay.membership.place or ("localhost",))

    @property
    def bind(self) -> str | None:
        """Pages are served here, even by an heir whose own listener has yet to be opened."""
        return self.saved.settings.address or self._inherited_bind

    @property
    def _inherited_bind(self) -> str | None:
        """An heir listens no more widely than its old host did."""
        stay = self.node.stay
        return own_address_towards(stay.membership.address) if stay.room.is_narrow else None

    async def dial(self, place: Place) -> tuple[socket.socket, bytes]:
        if first := self._contact:
            self._contact = None
            return first.sock, first.already_read
        return await connect(Address(*place)), b""

    def open_listener(self, old_host: Place | None) -> socket.socket:
        """Listen where it did before, or else as its old host did."""
        settings, room = self.saved.settings, self.node.stay.room
        bind, port = settings.address, settings.port
        if old_host:
            bind, port = self._inherited_bind, room.port
        # Once a room has changed hands, its members try several ports.
        is_free = old_host or room.term.number or self.node.stay.port
        chosen, self.chosen_port = self.chosen_port, None
        wanted = chosen if chosen is not None or is_free else port
        listener = open_listener(bind, wanted, port or DEFAULT_PORT)
        self.saved.save_settings(replace(settings, address=bind, port=listener.getsockname()[1]))
        return listener

    def make_dealer(self) -> None:
        if self.saved.role == "local":
            settings = self.saved.settings
            top = None if settings.deck is None else tuple(CARDS[name] for name in settings.deck)
            dealt = {slot: CARDS[name] for slot, name in settings.dealt.items()}
            seed = ShuffleSeed(settings.seed, top, dealt)
            self.node.dealer = LocalDealer(self.node.identity.key, seed)

    def begin(self, table: Table, known: int) -> None:
        """Tell a new table what is history, and let the driver tell it the rest."""
        self._invite(table, is_news=self._is_first_table)
        opening, self.opening, self._is_first_table = self.opening, [], False
        unasked.follow(table, known)
        self.driver.subscribers.append(partial(self._on_notice, table))
        self.driver.go_on()
        self.driver.start()
        auto_moves.open_with(table, opening)

    async def run(self, table: Table) -> None:
        """Until it is cancelled."""
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._look_for_announcement(table))
            tasks.create_task(self._follow_address(table))
            if (listening := table.snapshot.listening) and not self.saved.settings.tables:
                tasks.create_task(self._advise_if_lonely(table, listening.port))
            await self._wait_for_a_place(table)
            await asyncio.Future()

    async def announce(self, table: Table) -> None:
        """Keep the table in the LAN's list until it is cancelled."""
        listener = self.driver.listener
        bound, port = listener.getsockname()[:2] if listener else ("127.0.0.1", 0)

        def advert() -> discovery.Advert:
            assert listener
            match, room = table.match, self.node.stay.room
            free, is_locked = len(open_seats(room, match)), bool(self.node.stay.membership.secret)
            terms = match.setup.variant, changed_rules(match), short_id(room.id)
            facts = table.id, match.game.name, match.name_of(table.key), free, is_locked
            addresses = invitation.reachable(invitation.addresses_of(listener))
            return discovery.Advert(*facts, addresses, port, *terms)

        if listener and self.node.stay.room.is_announced and not ip_address(bound).is_loopback:
            await discovery.announce(advert, None if ip_address(bound).is_unspecified else bound)
        await asyncio.Future()

    async def close(self) -> None:
        await self.driver.close()
        self.saved.release()
        if self._contact:
            self._contact.sock.close()

    def _on_notice(self, table: Table, notice: effects.Notice) -> None:
        node, folder = self.node, self._database.folder
        match notice:
            case Logged():  # Most are.
                pass
            case effects.RoleChanged():
                self._invite(table, is_news=not table.snapshot.listening)
            case effects.Knocking():
                self._has_knocked = True
            case effects.SetAside():
                table.tell(Remark(join_errors.set_aside_report(notice, node.identity, folder)))
            case effects.TurnedAway(why):
                match = node.log.match if node.log.head else None
                has_seat = match and table.key in match.members and not match.result
                if not match or (why in ("full", "shut", "removed") and not has_seat):
                    self.saved.give_up()
                raise join_errors.refusal_failure(why, self._address, self.other_name)
            case effects.VersionClash() if node.is_stopped:
                raise join_errors.clash_failure(notice, self._address)
            case effects.Diverged():
                raise join_errors.divergence_failure(notice, node.identity, table.log, folder)

    def note_choices(self, lineup: Lineup) -> None:
        choices = choices_of(lineup.game, lineup.setup)
        note_choices(self._database, self.saved.settings.account, choices)

    def _invite(self, table: Table, *, is_news: bool) -> None:
        listening = None
        if self.node.is_hosting and (listener := self.driver.listener):
            addresses, port = invitation.addresses_of(listener), listener.getsockname()[1]
            via = parse_address(typed) if (typed := self.saved.settings.via) else None
            is_locked = bool(self.node.stay.membership.secret)
            lines = invitation.invitation(addresses, port, via, locked=is_locked)
            listening = Listening(port, tuple(addresses), lines)
        table.take(Listens(listening, is_news))

    async def _wait_for_a_place(self, table: Table) -> None:
        for patience_s in (2 * HANDSHAKE_TIMEOUT_S, KNOCK_TIMEOUT_S):
            with suppress(TimeoutError):
                async with asyncio.timeout(patience_s):
                    await table.until(lambda: table.snapshot.has_joined)
                return
            if not self._has_knocked:
                break
        raise Failure(
            Message(
                "The host at {address} stopped answering before you had a seat. "
                "Check that it is running, and join again.",
                address=str(self._address),
            )
        )

    async def _look_for_announcement(self, table: Table) -> None:
        """A host's address can change, and an heir may be someone whom this guest never met."""
        await table.until(lambda: table.snapshot.has_joined)
        while discovery.is_allowed():
            await table.until(lambda: table.is_cut_off and not self._address.is_own)
            for advert in await discovery.look_around(_BROWSE_S, short_id(self.node.stay.room.id)):
                self.driver.suggest((advert.address.host, advert.port))
            await asyncio.sleep(_BROWSE_S)

    async def _follow_address(self, table: Table) -> None:
        async for best in invitation.watch_address(lambda: self.driver.listener):
            if (told := table.snapshot.listening) and told.addresses[0] != best:
                self._invite(table, is_news=True)

    async def _advise_if_lonely(self, table: Table, port: int) -> None:
        await asyncio.sleep(invitation.LONELY_AFTER_S)
        guests_away = table.presence.away_s.keys() - table.match.browsers.values()
        if table.is_host and not self.driver.calls and (table.match.free_seats or guests_away):
            table.tell(Remark(invitation.firewall_advice(port, self.saved.settings.via)))
