"""Choosing a front end that will work where the program finds itself."""

import os
import sys
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from engines.words import Message, joined
from netgame.env import is_set
from netgame.errors import UsageError
from netgame.session.menu import Menu
from netgame.session.plans import Ending, Learn, TablePlan
from netgame.tasks import first_of
from netgame.terminal.input import is_typed
from netgame.terminal.output import write_json, write_line, write_note
from netgame.terminal.windows import is_terminal
from netgame.ui import console
from netgame.view.display import Display

if TYPE_CHECKING:
    from netgame.cli.front_ends import Kind
    from netgame.study.replay import Place, Replay
    from netgame.ui.web.own_site import OwnSite


@dataclass(slots=True)
class Screens:
    """It imports a front end only when that is wanted, so that the menu comes up quickly."""

    kind: "Kind"
    """What has the terminal. With web, it only says where the page is."""
    display: Display
    site: "OwnSite | None" = None
    """The one that a page stays at, from the menu or a replay to a table."""

    @classmethod
    def chosen(cls, args: Namespace) -> "Screens":
        wanted = set(args.ui) - {"web"}
        if len(wanted) > 1:
            raise UsageError(
                Message("Those front ends would share one terminal. Give one, with or without web.")
            )
        is_mirrored = args.mirror or is_set("NETGAME_MIRROR")
        display = Display(
            ascii=args.ascii or is_set("NETGAME_ASCII") or not _can_encode("●─╔▒♠←►·"),
            for_this_run={"mancala": "mirrored" if is_mirrored else "", "language": args.lang},
            open_hands=args.open_hands,
            in_browser="web" in args.ui,
        )
        if display.in_browser and not wanted:
            return cls("web", display)
        if "json" in wanted:
            return cls("json", display)
        if "plain" not in wanted and _on_a_terminal() and console.is_usable():
            display.is_console = True
            display.speak(display.language)
            return cls("console", display)
        if "console" in wanted:
            write_note(Message("This terminal cannot show the console, so plain text it is."))
        return cls("plain", display)

    @property
    def are_for_people(self) -> bool:
        return self.kind in ("console", "web") or (self.kind == "plain" and is_typed())

    async def play(self, menu: Menu, plan: TablePlan | Learn) -> Ending:
        from netgame.cli.front_ends import play

        if self.kind == "json":  # A program gets the language that it asks for, or else English.
            self.display.habits = menu.settings
        else:
            self.display.adopt(menu.settings)
        return await play(menu, plan, self.kind, self.display, self.site)

    @asynccontextmanager
    async def in_one_tab(self, *, has_menu: bool = False) -> AsyncIterator["OwnSite"]:
        from netgame.ui.web.own_site import OwnSite

        if self.site:
            yield self.site
            return
        try:
            async with OwnSite(self.display, has_menu=has_menu).serving() as self.site:
                yield self.site
        finally:
            self.site = None

    def announce(self, url: str, where: partial[Message]) -> None:
        if self.kind == "json":
            write_json({"event": "web", "url": url, "seat": None})
        else:
            write_line(joined([where(url=url), Message("Keep this running. Ctrl-C quits.")], "\n"))

    async def replay(self, replay: "Replay") -> "Place | None":
        """Return where to play on from, if anywhere."""
        with closing(replay):
            await first_of(replay.coach.run(), self._show(replay))
        return replay.branch

    async def _show(self, replay: "Replay") -> None:
        if self.display.in_browser:
            from netgame.ui.jsonlines import replay_as_json
            from netgame.ui.web.replay_page import replay_in_browser

            async with self.in_one_tab() as site:
                if not site.has_menu:
                    where = partial(Message, "The replay is in your browser at {url}")
                    self.announce(site.url, where)
                if self.kind == "json":
                    replay_as_json(replay.frames)
                await replay_in_browser(replay, self.display, site)
        elif self.kind == "console":
            from netgame.ui.console.replayer import replay_in_console

            await replay_in_console(replay, self.display)
        else:
            from netgame.ui.plain.replay import replay_in_plain

            await replay_in_plain(replay, self.display)


def _on_a_terminal() -> bool:
    dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    return not dumb and is_typed() and is_terminal(sys.stdout)


def _can_encode(symbols: str) -> bool:
    # Python writes UTF-8 under LC_ALL=C, though that says the terminal may not read it.
    if os.environ.get("LC_ALL") in ("C", "POSIX"):
        return False
    try:
        symbols.encode(sys.stdout.encoding)
    except UnicodeError:
        return False
    return True
