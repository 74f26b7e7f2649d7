"""The page of a friend who plays through the host's program, with a table model of their own."""

from contextlib import suppress

from netgame.session.session import Session
from netgame.table.commands import parse
from netgame.table.table import Table
from netgame.ui.web import messages
from netgame.ui.web.table_page import TablePage
from netgame.ui.web.viewer import Description, Viewer
from netgame.view.display import Display
from protocol.actions import Admit, Player
from protocol.refusals import NotAllowed
from protocol.text import inert, unique_name


class SeatPage(TablePage):
    def __init__(self, session: Session, browser: int, display: Display) -> None:
        table = Table(session.table.driver, session.waiters, browser, watching=True)
        table.notices.reload()
        super().__init__(table, display)

    async def run(self, think_s: float) -> None:
        subscribers = self.table.driver.subscribers
        try:
            await self.table.hints.run(think_s)
        finally:
            self.table.is_left = True
            subscribers.remove(self.table.notices.notice)

    def attach(self) -> Viewer:
        table = self.table
        self._say_where(here=True)
        if not table.people and (before := table.match.returning.get(table.party.browser)):
            with suppress(NotAllowed):
                self._sit(before.name)
        return super().attach()

    def detach(self, viewer: Viewer) -> None:
        super().detach(viewer)
        if not self.viewers:
            self._say_where(here=False)

    def obey(self, message: messages.Message) -> Description:
        if self.table.people or (
            isinstance(message, messages.Typed) and parse(message.text).word in ("rules", "help")
        ):
            return super().obey(message)
        if not isinstance(message, messages.Sit) or not inert(message.name):
            return {"refused": "Type your name first."}
        try:
            self._sit(message.name)
        except NotAllowed:
            return {"refused": "This table has closed. Ask the host for a new link."}
        return {}

    def describe(self) -> Description:
        match = self.table.match
        held = "holds your cards" if match.deck else "makes your moves for you"
        return super().describe() | {
            "naming": not self.table.people,
            "caveat": f"You play through the host: {match.name_of(match.host)}'s program {held}.",
        }

    def _sit(self, wanted: str) -> None:
        table, match = self.table, self.table.match
        if (seat := match.browsers.get(table.party.browser)) is None:
            raise NotAllowed
        name = unique_name(wanted, [*match.names, match.name_of(match.host)])
        table.driver.propose(Admit(seat, Player(table.key, name, browser=table.party.browser)))

    def _say_where(self, *, here: bool) -> None:
        table = self.table
        if table.driver.log is table.log:
            table.driver.browser_moved(table.party.browser, here=here)
