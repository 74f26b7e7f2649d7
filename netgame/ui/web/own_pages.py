"""The player's own page at a table, or at its door while they knock."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from engines.words import Message, sentences
from netgame.session.session import Session
from netgame.table.events import LinkServed
from netgame.table.table import Table
from netgame.ui.web.knock_page import KnockPage
from netgame.ui.web.own_site import OwnSite
from netgame.ui.web.table_page import TablePage
from netgame.view.controller import Controller
from netgame.view.display import Display
from netgame.view.knocks import Arrival

Spawn = Callable[[Coroutine[Any, Any, None]], asyncio.Task[None]]


class OwnPages:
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

    def open_own(self) -> None:
        site, was_knocking, self._is_knocking = self._site_of_own(), self._is_knocking, False
        if self._own:
            site.open_in_browser()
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
            self._own_site = OwnSite(self._display)
            self._spawn(self._own_site.serve())
        return self._own_site

    def follow_own(self) -> None:
        if self._own and self._own_table is not self._session.table:
            self._own_table = table = self._session.table
            self._own.follow(partial(Controller, table))
