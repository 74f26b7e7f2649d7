"""The player's own address on loopback. Its tab follows them from the menu to a table and back."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Self

from netgame.net.listening import open_listener
from netgame.ui.web.launch import open_in_browser
from netgame.ui.web.site import Site
from netgame.ui.web.tickets import UNUSED_TICKET_S, USED_TWICE, Ticket
from netgame.ui.web.tokens import fresh_token
from netgame.ui.web.viewer import Presenter
from netgame.view.display import Display


class OwnSite:
    def __init__(self, display: Display, *, has_menu: bool = False) -> None:
        self.has_menu = has_menu
        self._farewell: Callable[[], str] = str
        self._site = Site(open_listener("127.0.0.1", 0), self._last_words)
        self._site.given_language = lambda: display.chosen_language
        self._token, self.serve = fresh_token(), self._site.serve
        self._granted: set[str] = set()
        """The secrets that tickets have been exchanged for. They open what `url` does."""
        self.url = self._url_with(self._token)

    def show(self, page: Presenter, farewell: Callable[[], str]) -> None:
        """`farewell` is for if the program stops while this page is on show."""
        shown, self._farewell = self._site.pages.get(self._token), farewell
        self._site.pages |= dict.fromkeys([self._token, *self._granted], page)
        if shown is None:
            self.open_in_browser()
        elif shown is not page:
            for viewer in shown.viewers:
                viewer.reload()

    def open_in_browser(self) -> None:
        ticket = fresh_token()
        self._site.pages[ticket] = entry = Ticket(self._grant, partial(self._withdraw, ticket))
        asyncio.get_running_loop().call_later(UNUSED_TICKET_S, self._expire, ticket, entry)
        open_in_browser(self._url_with(ticket))

    def _expire(self, ticket: str, entry: Ticket) -> None:
        """No browser has started, so none would show up whoever else used the ticket."""
        if not entry.is_used:
            del self._site.pages[ticket]

    def _url_with(self, token: str) -> str:
        return f"http://127.0.0.1:{self._site.port}/#{token}"

    def _grant(self) -> str:
        self._granted.add(secret := fresh_token())
        self._site.pages[secret] = self._site.pages[self._token]
        return secret

    def _withdraw(self, ticket: str, secret: str) -> None:
        """Tabs that came by any other secret stay."""
        self._granted.remove(secret)
        for token in (ticket, secret):
            self._site.refusals[token] = USED_TWICE
            for viewer in self._site.pages.pop(token).viewers:
                if viewer.secret == token:
                    viewer.dismiss(USED_TWICE)

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[Self]:
        """A fault in the site ends the body, and is raised in its place."""
        body, serving = asyncio.current_task(), asyncio.create_task(self.serve())
        assert body

        def interrupt(_: object) -> None:
            body.cancel()

        serving.add_done_callback(interrupt)
        try:
            yield self
        finally:
            serving.remove_done_callback(interrupt)
            self._site.stop()
            await serving

    def _last_words(self) -> str:
        return self._farewell()
