"""The page of a friend who plays through the host's program, with a table model of their own."""

import asyncio
from contextlib import suppress

from netgame.net.driver import Driver
from netgame.table.notices import Notices
from netgame.table.table import Table
from netgame.ui.web import messages
from netgame.ui.web.table_page import TablePage
from netgame.ui.web.viewer import Description, Viewer
from netgame.view.display import Display
from protocol.actions import Admit, Player
from protocol.log import Logged
from protocol.peers.effects import Notice
from protocol.refusals import NotAllowed
from protocol.text import inert, unique_name


class SeatPage(TablePage):
    def __init__(self, driver: Driver, browser: int, display: Display) -> None:
        table = Table(driver, browser)
        self._news = Notices(table, watching=True)
        self._news.reload()
        super().__init__(table, display)
        driver.listeners.append(self._notice)

    async def run(self, think_s: float) -> None:
        try:
            await asyncio.gather(self._table.hints.run(think_s), self.keep_hints_coming())
        finally:
            self._table.driver.listeners.remove(self._notice)

    def attach(self) -> Viewer:
        table, browser = self._table, self._table.party.browser
        table.driver.browser_moved(browser, here=True)
        if not table.people and (before := table.match.returning.get(browser)):
            with suppress(NotAllowed):
                self._sit(before.name)
        return super().attach()

    def detach(self, viewer: Viewer) -> None:
        super().detach(viewer)
        if not self.viewers:
            self._table.driver.browser_moved(self._table.party.browser, here=False)

    def obey(self, message: messages.Message) -> Description:
        only_reads = isinstance(message, messages.Line) and self._table.desk.reading(message.text)
        if self._table.people or only_reads:
            return super().obey(message)
        if not isinstance(message, messages.Sit) or not inert(message.name):
            return {"refused": "Type your name first."}
        try:
            self._sit(message.name)
        except NotAllowed:
            return {"refused": "This table has closed. Ask the host for a new link."}
        return {}

    def describe(self) -> Description:
        match = self._table.match
        held = "holds your cards" if match.deck else "makes your moves for you"
        return super().describe() | {
            "naming": not self._table.people,
            "caveat": f"You play through the host: {match.name_of(match.host)}'s program {held}.",
        }

    def _sit(self, wanted: str) -> None:
        table, match = self._table, self._table.match
        if (seat := match.browsers.get(table.party.browser)) is None:
            raise NotAllowed
        name = unique_name(wanted, [*match.names, match.name_of(match.host)])
        table.driver.propose(Admit(seat, Player(table.key, name, browser=table.party.browser)))

    def _notice(self, notice: Notice) -> None:
        # Entries that were reloaded may still have been on their way to the listeners.
        if not isinstance(notice, Logged) or notice.entry.seq > self._table.seq:
            self._news.notice(notice)
