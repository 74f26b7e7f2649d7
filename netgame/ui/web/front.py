"""Deciding which pages a table serves: the player's own on loopback, and friends' on the LAN."""

import asyncio
from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any

from netgame.session.session import Session
from netgame.table import events
from netgame.table.table import Table
from netgame.view.display import Display
from protocol.log import Logged

if TYPE_CHECKING:
    from netgame.ui.web.pages import Pages


class Web:
    """It runs beside every other front end, and loads its pages only when one is called for."""

    live = True

    def __init__(self, session: Session, display: Display) -> None:
        self._session = session
        self._display = display
        self._own_page = display.in_browser
        self._pages: Pages | None = None
        self._followed: dict[int, int] = {}
        """The browsers' seats as the links were last made for them."""
        self._tasks: set[asyncio.Task[None]] = set()
        self._crash: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def follow(self, table: Table) -> None:
        self._table, self._followed = table, {}
        table.subscribe(self._on_event)
        if self._pages:
            self._pages.revoke_seats()

    async def run(self) -> None:
        try:
            await self._crash
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    def _on_event(self, event: events.Event) -> None:
        table = self._table
        is_joining = isinstance(event, events.Joined)
        if is_joining and self._pages:
            self._pages.follow_own()
        if isinstance(event, events.BrowserWanted) or (is_joining and self._own_page):
            self._own_page = False
            self._loaded().open_own()
        may_be_seating = is_joining or isinstance(event, Logged)
        if may_be_seating and table.is_host and table.match.browsers != self._followed:
            self._followed = table.match.browsers
            self._loaded().follow_seats()

    def _loaded(self) -> "Pages":
        if self._pages is None:
            from netgame.ui.web.pages import Pages

            self._pages = Pages(self._session, self._display, self._spawn)
        return self._pages

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._on_done)
        return task

    def _on_done(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()) and not self._crash.done():
            self._crash.set_exception(error)
