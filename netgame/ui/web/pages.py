"""A table's pages and their sites. The LAN is served only while there is a link for it."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from msgspec.structs import replace

from engines.words import Message, sentences
from netgame.errors import Failure
from netgame.net.invitation import LONELY_AFTER_S, addresses_of, firewall_advice
from netgame.net.listening import open_listener, usual_ports
from netgame.session.session import Session
from netgame.table.events import LinkServed, Remark
from netgame.table.snapshot import Served
from netgame.table.table import Table
from netgame.ui.web.door_page import REMOVED, DoorPage
from netgame.ui.web.knock_page import KnockPage
from netgame.ui.web.launch import open_in_browser
from netgame.ui.web.own_site import OwnSite
from netgame.ui.web.seat_page import SeatPage
from netgame.ui.web.site import Site
from netgame.ui.web.table_page import TablePage
from netgame.ui.web.tokens import seat_token
from netgame.view import parting
from netgame.view.controller import Controller
from netgame.view.display import Display
from netgame.view.knocks import Arrival
from protocol.keys import Identity
from protocol.node.effects import KnockEnded
from protocol.room.room import Person, Room

USUAL_PORT = 7560

_NEW_HOST = Message(
    "The table has a new host. Scan the door's code on their screen and give the same name, "
    "to ask for your seat back."
)
_NEW_HOST_WITH_NO_DOOR = Message(
    "The table has a new host. Ask them for your new link, or scan its code on their screen."
)

Spawn = Callable[[Coroutine[Any, Any, None]], asyncio.Task[None]]


class Pages:
    def __init__(
        self, session: Session, display: Display, spawn: Spawn, own_site: OwnSite | None
    ) -> None:
        self._session = session
        self._display = display
        self._spawn = spawn
        self._own: TablePage | None = None
        self._own_table: Table | None = None
        self._own_site = own_site
        self._is_knocking = False
        self._lan: Site | None = None
        self._seats: dict[int, tuple[SeatPage, asyncio.Task[None]]] = {}
        """By each link's number, with the task that runs the page."""
        self._door, self._door_link = DoorPage(session, self._token), 0
        self._tokens: dict[int, str] = {}
        self._told: set[str] = set()

    def open_own(self) -> None:
        site, was_knocking, self._is_knocking = self._site_of_own(), self._is_knocking, False
        if self._own:
            open_in_browser(site.url)
        else:
            self._own_table = table = self._session.table
            self._own = page = TablePage(
                self._session, partial(Controller, table), self._display, has_menu=site.has_menu
            )
            site.show(
                page, lambda: sentences(Message("netgame has stopped."), page.controller.farewell())
            )
        if not was_knocking:
            self._session.table.tell(LinkServed(site.url, None))

    def open_knocking(self, arrival: Arrival) -> None:
        """The table takes this page's place, in the same tab."""
        site, page = self._site_of_own(), KnockPage(self._session, arrival)
        self._is_knocking = True
        site.show(page, page.farewell)
        self._session.table.tell(LinkServed(site.url, None))

    def _site_of_own(self) -> OwnSite:
        if not self._own_site:
            self._own_site = OwnSite()
            self._spawn(self._own_site.serve())
        return self._own_site

    def follow_knock(self, ended: KnockEnded) -> None:
        self._door.follow_knock(ended)

    def follow_own(self) -> None:
        if self._own and self._own_table is not self._session.table:
            self._own_table = table = self._session.table
            self._own.follow(partial(Controller, table))

    def follow_room(self, room: Room) -> None:
        """Make the links match a host's people and its door."""
        table = self._session.table
        people = {p.link: p for p in room.people if p.link and not p.is_removed}
        if not (people or room.door or self._lan):
            return
        site = self._lan = self._lan or self._open_lan()
        site.refusals = {
            self._token(p.link): REMOVED for p in room.people if p.link and p.is_removed
        }
        is_closed = table.log.match.closed
        reason = Message(
            "The host has closed the table." if is_closed else "The host has cancelled this link."
        )
        for link in self._seats.keys() - people.keys():
            token = self._token(link)
            site.revoke(token, site.refusals.get(token, reason))
            self._seats.pop(link)[1].cancel()
        for link, person in people.items():
            if link not in self._seats:
                site.pages[self._token(link)] = page = SeatPage(
                    self._session, person, self._display
                )
                self._seats[link] = page, self._spawn(page.run())
            self._seats[link][0].follow_person(person)
        self._follow_door(site, room.door)
        if not (people or room.door):
            self._lan = None
            site.stop()
        self._tell_links(site, [person for person in people.values() if not person.came_by_door])

    def _follow_door(self, site: Site, door: int) -> None:
        if self._door_link != door:
            if self._door_link:
                self._door.withdraw_knocks()
                site.revoke(
                    self._token(self._door_link), Message("This door has been shut. Ask the host.")
                )
            if door:
                site.pages[self._token(door)] = self._door
            self._door_link = door
        self._door.changed()

    def _tell_links(self, site: Site, people: list[Person]) -> None:
        """Each is told once, and again if `start` changes its seat or it has yet to be used."""
        table, known = self._session.table, self._session.table.snapshot.pages.links
        seated = sorted((p.seat, p.link, p.name) for p in people if p.seat is not None)
        links = tuple(LinkServed(site.url(self._token(n)), seat, name) for seat, n, name in seated)
        door = site.url(self._token(self._door_link)) if self._door_link else None
        table.take(Served(door, links, len(self._door.viewers) if door else 0))
        for link in links:
            was = next((each for each in known if each.url == link.url), None)
            if was.seat != link.seat if was else not (link.name and link.url in self._told):
                self._told.add(link.url)
                table.tell(link)

    def _token(self, link: int) -> str:
        if link not in self._tokens:
            first_seed = self._session.saved.settings.first_seed
            host = Identity(first_seed) if first_seed else self._session.table.driver.identity
            self._tokens[link] = seat_token(host, link)
        return self._tokens[link]

    def leave_room(self, *, has_new_host: bool = False) -> None:
        for page, task in self._seats.values():
            if has_new_host:
                page.dismiss(_NEW_HOST if self._door_link else _NEW_HOST_WITH_NO_DOOR)
            task.cancel()
        if self._lan:
            self._lan.stop()
        self._lan, self._seats, self._door_link, self._tokens = None, {}, 0, {}

    def _open_lan(self) -> Site:
        settings = self._session.saved.settings
        try:
            listener = open_listener(settings.address, settings.web_port, USUAL_PORT)
        except Failure:  # Something else has its old port, so the links have to change.
            was_usual = settings.web_port is None or settings.web_port in usual_ports(USUAL_PORT)
            listener = open_listener(settings.address, None if was_usual else 0, USUAL_PORT)
        site = Site(listener, addresses_of(listener)[0], self._farewell)
        self._session.saved.save_settings(replace(settings, web_port=site.port))
        self._spawn(site.serve())
        self._spawn(self._advise_if_lonely(site))
        return site

    def _farewell(self) -> str:
        """An unfinished game may be resumed, so its pages wait for that."""
        table = self._session.table
        is_over = table.snapshot.has_joined and (table.match.result or parting.tonight(table))
        return Message("The host has left, and the evening is over.") if is_over else ""

    async def _advise_if_lonely(self, site: Site) -> None:
        await asyncio.sleep(LONELY_AFTER_S)
        if site is self._lan and not site.visited:
            self._session.table.tell(Remark(firewall_advice(site.port)))
