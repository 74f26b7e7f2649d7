"""The pages that a host serves to friends. The LAN is served only while there is a link for it."""

import asyncio
import socket
from contextlib import suppress

from msgspec.structs import replace

from engines.words import Message
from netgame.errors import Failure
from netgame.net.address import Address
from netgame.net.invitation import LONELY_AFTER_S, addresses_of, firewall_advice, watch_address
from netgame.net.listening import open_listener
from netgame.session.session import Session
from netgame.table.events import DoorShown, LinkServed, Remark
from netgame.table.snapshot import Served
from netgame.tasks import first_of
from netgame.ui.web.door_page import REMOVED, DoorPage
from netgame.ui.web.following import Followers
from netgame.ui.web.own_pages import Spawn
from netgame.ui.web.seat_page import SeatPage
from netgame.ui.web.site import Site
from netgame.ui.web.tokens import link_token
from netgame.view import parting
from netgame.view.display import Display
from protocol.limits import HEIR_PORTS
from protocol.node.effects import KnockEnded
from protocol.room.room import Person, Room
from protocol.text import short_id

USUAL_PORT = 7560


class PhonePages:
    def __init__(self, session: Session, display: Display, spawn: Spawn) -> None:
        self._session, self._display, self._spawn = session, display, spawn
        self._site: Site | None = None
        self._address = ""
        """That of this computer, as it is put in links."""
        self._seats: dict[str, tuple[SeatPage, asyncio.Task[None]]] = {}
        """By each link's token, with the task that runs the page."""
        self._door, self._door_token = DoorPage(session, self._token), ""
        self._followers = Followers(lambda: session.table.driver)
        self._told: set[str] = set()

    def follow_knock(self, ended: KnockEnded) -> None:
        self._door.follow_knock(ended)
        self._followers.follow_knock(ended)
        for page, _ in self._seats.values():
            page.changed()

    def be_found(self, room: Room) -> None:
        """While this program is taking over, phones can already find it and choose to follow."""
        self._site = self._site or self._open_site(room)

    def follow_room(self, room: Room) -> None:
        """Make the links match a host's people and its door."""
        people = {self._token(p.link): p for p in room.people if p.link and not p.is_removed}
        if not (people or room.door or self._site):
            return
        site = self._site = self._site or self._open_site(room)
        for token in self._seats.keys() - people.keys():
            self._close_page(site, token, room)
        site.refusals |= {
            self._token(p.link): REMOVED for p in room.people if p.is_removed and p.link
        }
        for token, person in people.items():
            if token not in self._seats:
                site.pages[token] = page = SeatPage(self._session, person, self._display)
                self._seats[token] = page, self._spawn(page.run())
            self._seats[token][0].follow_person(person)
        self._follow_door(site, self._token(room.door) if room.door else "")
        self._tell_links(site, people)
        if not (people or room.door):
            self.leave_room()
        elif not _is_findable(site.port, room) and (now := self._session.table.driver.room):
            self._session.table.driver.edit_room(replace(now, page_port=site.port))
        self._followers.begin_hosting()

    def leave_room(self, *, has_new_host: bool = False) -> None:
        for page, task in self._seats.values():
            if has_new_host:
                page.dismiss("")
            task.cancel()
        if has_new_host:
            self._door.dismiss(Message("The table has a new host. Scan the code on their screen."))
        if self._site:
            self._site.stop()
        self._site, self._seats, self._door_token = None, {}, ""

    def _close_page(self, site: Site, token: str, room: Room) -> None:
        page, task = self._seats.pop(token)
        for viewer in page.viewers:
            if place := room.with_device(viewer.caller.device):
                viewer.go(self._token(place.link))
        reason = Message("The host has cancelled this link.")
        if room.with_link(page.person.link):
            reason = REMOVED
        elif room.called(page.person.name):
            reason = Message(
                "The host has given your place to another browser, so this link no longer works. "
                "If that was not you, tell the host."
            )
        elif self._session.table.log.match.closed:
            reason = Message("The host has closed the table.")
        site.revoke(token, reason)
        task.cancel()

    def _follow_door(self, site: Site, token: str) -> None:
        if self._door_token != token:
            if self._door_token:
                self._door.withdraw_knocks()
                site.revoke(self._door_token, Message("This door has been shut. Ask the host."))
            if token:
                site.pages[token] = self._door
            self._door_token = token
        self._door.changed()

    def _tell_links(self, site: Site, people: dict[str, Person]) -> None:
        """A seat's is told once, and again if `start` changes its seat or it is still unused."""
        table, known = self._session.table, self._session.table.snapshot.pages.links
        base = (
            self._session.saved.settings.page_via or f"http://{Address(self._address, site.port)}/"
        )
        every = {p: LinkServed(f"{base}#{token}", p.seat, p.name) for token, p in people.items()}
        seated = (p for p in every if p.seat is not None and not p.came_by_door)
        links = tuple(every[p] for p in sorted(seated, key=lambda p: p.seat or 0))
        door = f"{base}#{self._door_token}" if self._door_token else None
        named = tuple(link for link in every.values() if link.name)
        table.take(Served(door, links, len(self._door.viewers) if door else 0, named))
        for link in links:
            was = next((each for each in known if each.url == link.url), None)
            if was.seat != link.seat if was else not (link.name and link.url in self._told):
                self._told.add(link.url)
                table.tell(link)

    def _token(self, link: int) -> str:
        stay = self._session.table.driver.node.stay
        return link_token(stay.identity, stay.room, link)

    def _open_site(self, room: Room) -> Site:
        site, settings = Site(self._listen(room), self._farewell), self._session.saved.settings
        site.room, site.followers = short_id(room.id), self._followers.pages
        site.via = tuple(
            filter(None, (settings.page_via, settings.via and f"http://{settings.via}"))
        )
        self._address = addresses_of(site.listener)[0]
        self._session.saved.save_settings(replace(settings, web_port=site.port))
        self._spawn(self._serve(site))
        return site

    def _listen(self, room: Room) -> socket.socket:
        """It keeps its port through a restart, and an heir's is one at which phones will look."""
        settings, bind = self._session.saved.settings, self._session.bind
        port = settings.web_port
        port = settings.page_port or (
            port if not room.page_port or _is_findable(port, room) else None
        )
        if port is not None:
            with suppress(Failure):  # Something else has it, so the links have to change.
                return open_listener(bind, port)
        listener = open_listener(bind, None, room.page_port or port or USUAL_PORT)
        if settings.page_port:
            words = Message(
                "Port {port} is in use, so the page for phones is on port {other}. "
                "Point any tunnel at that.",
                port=port,
                other=listener.getsockname()[1],
            )
            self._session.table.tell(Remark(words))
        return listener

    async def _serve(self, site: Site) -> None:
        await first_of(site.serve(), self._follow_address(site), self._advise_if_lonely(site))

    async def _follow_address(self, site: Site) -> None:
        async for best in watch_address(lambda: site.listener):
            if best == self._address:
                continue
            self._address = best
            table, was = self._session.table, self._session.table.snapshot.pages.door_url
            is_serving = site is self._site and table.is_host and self._session.is_at_table
            if is_serving and (room := table.driver.room):
                self.follow_room(room)
                if table.snapshot.pages.door_url != was:
                    table.tell(DoorShown(table.snapshot.pages.door_url))

    def _farewell(self) -> str:
        """An unfinished game may be resumed, so its pages wait for that."""
        table = self._session.table
        is_host = table.snapshot.has_joined and table.log.host == table.key
        is_over = is_host and (table.match.result or parting.tonight(table))
        return Message("The host has left, and the evening is over.") if is_over else ""

    async def _advise_if_lonely(self, site: Site) -> None:
        await asyncio.sleep(LONELY_AFTER_S)
        if not site.visited:
            via = self._session.saved.settings.page_via
            self._session.table.tell(Remark(firewall_advice(site.port, via)))
        await asyncio.Future()


def _is_findable(port: int | None, room: Room) -> bool:
    return bool(port and room.page_port) and port in range(
        room.page_port, room.page_port + HEIR_PORTS
    )
