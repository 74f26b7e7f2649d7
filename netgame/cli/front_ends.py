"""Putting a session's tables on the chosen screens. The menu starts without any of this."""

import sys
from functools import partial
from typing import TYPE_CHECKING, Literal

from netgame.session.advice import Audience
from netgame.session.menu import Menu
from netgame.session.plans import Ending, Learn, TablePlan
from netgame.session.session import FrontEnd, Session
from netgame.table.table import Table
from netgame.terminal.windows import allow_escapes
from netgame.ui.jsonlines import JsonLines
from netgame.ui.web.front import Web
from netgame.view.display import Display

if TYPE_CHECKING:
    from netgame.ui.console.app import Console
    from netgame.ui.plain.front import Plain
    from netgame.ui.web.own_site import OwnSite

Kind = Literal["console", "plain", "json", "web"]


class _WithScreens:
    """It gives a front end a screen on each table, and never the table."""

    def __init__(self, front_end: "Console | Plain") -> None:
        self._front_end, self.live = front_end, front_end.live

    def follow(self, table: Table) -> None:
        from netgame.view.controller import Controller

        self._front_end.follow(partial(Controller, table))

    async def run(self) -> None:
        await self._front_end.run()


async def play(
    menu: Menu, plan: TablePlan | Learn, kind: Kind, display: Display, site: "OwnSite | None"
) -> Ending:
    session = Session(menu)
    front_end = _front_end(kind, session, display)
    audience = Audience(kind != "json", front_end.live)
    return await session.play(plan, [Web(session, display, site), front_end], audience)


def _front_end(kind: Kind, session: Session, display: Display) -> FrontEnd:
    """Most are imported only when they are used, for their slow libraries."""
    if kind == "console":
        from netgame.ui.console.app import Console

        return _WithScreens(Console(session, display))
    allow_escapes(sys.stdout)
    if kind == "plain":
        from netgame.ui.plain.front import Plain

        return _WithScreens(Plain(session, display))
    if kind == "web":
        from netgame.ui.web.terminal_notes import TerminalNotes

        return TerminalNotes(display)
    return JsonLines(session)
