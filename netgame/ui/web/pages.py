"""A table's pages and their sites. The LAN is served only while a seat is a browser's."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from msgspec.structs import replace

from netgame.errors import Failure
from netgame.net.invitation import LONELY_AFTER_S, addresses_of, firewall_advice
from netgame.net.listening import open_listener, usual_ports
from netgame.session.session import Session
from netgame.table.events import LinkServed, Remark
from netgame.ui.web.launch import open_in_browser
from netgame.ui.web.seat_page import SeatPage
from netgame.ui.web.site import Site
from netgame.ui.web.table_page import TablePage
from netgame.ui.web.tokens import fresh_token, seat_token
from netgame.view import status
from netgame.view.display import Display

USUAL_PORT = 7560

Spawn = Callable[[Coroutine[Any, Any, None]], asyncio.Task[None]]


class Pages:
    def __init__(self, session: Session, display: Display, spawn: Spawn) -> None:
        self._session = session
        self._display = display
        self._spawn = spawn
        self._own: TablePage | None = None
        self._own_url = ""
        self._lan: Site | None = None
        self._seats: dict[str, tuple[int, asyncio.Task[None]]] = {}
        """For each token, its browser's number and the task that runs its page."""

    def open_own(self) -> None:
        if not self._own:
            self._own = page = TablePage(self._session.table, self._display)
            site = Site.on_loopback(lambda: f"netgame has stopped. {status.farewell(page.table)}")
            token = fresh_token()
            site.pages[token], self._own_url = page, site.url(token)
            self._spawn(site.serve())
        self._session.table.tell(LinkServed(self._own_url, None))
        open_in_browser(self._own_url)

    def follow_own(self) -> None:
        if self._own and self._own.table is not self._session.table:
            self._own.follow(self._session.table)

    def revoke_seats(self) -> None:
        """They were at a table that has been left."""
        for _, task in self._seats.values():
            task.cancel()
        if self._lan:
            self._lan.stop()
        self._lan, self._seats = None, {}

    def follow_seats(self) -> None:
        """Make the links match the seats."""
        table = self._session.table
        identity = table.driver.identity
        match = table.match
        if match.vacated and match.vacated.browser:
            return  # The next entry keeps the seat again, for the same link.
        site = self._lan = self._lan or self._open_lan()
        browsers = {
            seat_token(identity, first.browser if (first := match.returning.get(n)) else n): (
                n,
                seat,
            )
            for n, seat in match.browsers.items()
        }
        for token, (number, task) in list(self._seats.items()):
            if token not in browsers:
                deed = "closed the table" if match.closed else "taken this seat back"
                site.revoke(token, f"The host has {deed}. Ask them for a new link.")
            elif browsers[token][0] == number:
                continue
            del self._seats[token]
            task.cancel()
        for token in browsers.keys() - self._seats.keys():
            number = browsers[token][0]
            site.pages[token] = page = SeatPage(self._session, number, self._display)
            self._seats[token] = number, self._spawn(page.run(self._session.saved.settings.think_s))
        if not browsers:
            self._lan = None
            site.stop()
        known = table.links
        in_order = sorted(browsers.items(), key=lambda item: item[1][1])
        table.links = [LinkServed(site.url(token), seat) for token, (_, seat) in in_order]
        for link in table.links:
            if link not in known:
                table.tell(link)

    def _open_lan(self) -> Site:
        settings = self._session.saved.settings
        try:
            listener = open_listener(settings.address, settings.web_port, USUAL_PORT)
        except Failure:  # Something else has its old port, so the links have to change.
            was_usual = settings.web_port is None or settings.web_port in usual_ports(USUAL_PORT)
            listener = open_listener(settings.address, None if was_usual else 0, USUAL_PORT)
        table, address = self._session.table, addresses_of(listener)[0]
        # An unfinished game may be resumed, so its pages wait for that.
        site = Site(listener, address, lambda: "The host has left." if table.match.result else "")
        self._session.saved.save_settings(replace(settings, web_port=site.port))
        self._spawn(site.serve())
        self._spawn(self._advise_if_lonely(site))
        return site

    async def _advise_if_lonely(self, site: Site) -> None:
        await asyncio.sleep(LONELY_AFTER_S)
        if site is self._lan and not site.visited:
            self._session.table.tell(Remark(firewall_advice(site.port)))
