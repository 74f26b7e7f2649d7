"""Choosing a front end that will work where the program finds itself."""

import os
import sys
from argparse import Namespace
from dataclasses import dataclass
from typing import Literal

from netgame.env import is_set
from netgame.errors import UsageError
from netgame.session.run import FrontEnd
from netgame.study.replay import Frame
from netgame.table.table import Table
from netgame.tasks import run_loop
from netgame.terminal.input import is_typed
from netgame.terminal.output import write_line
from netgame.terminal.windows import allow_escapes, is_terminal
from netgame.ui import console
from netgame.ui.jsonlines import JsonLines, write_event
from netgame.ui.line_replay import replay_as_json, replay_in_plain
from netgame.ui.plain import Plain
from netgame.ui.web.terminal_notes import TerminalNotes
from netgame.view.display import Display


@dataclass(frozen=True, slots=True)
class Screens:
    """The console is imported only when it is used, because its library is slow to load."""

    kind: Literal["console", "plain", "json", "web"]
    """What has the terminal. With web, it only says where the page is."""
    display: Display

    @classmethod
    def chosen(cls, args: Namespace) -> "Screens":
        wanted = set(args.ui) - {"web"}
        if len(wanted) > 1:
            raise UsageError(
                "Those front ends would share one terminal. Give one, with or without web."
            )
        display = Display(
            ascii=args.ascii or is_set("NETGAME_ASCII") or not _can_encode("●─╔▒♠←►·"),
            mirror=args.mirror or is_set("NETGAME_MIRROR"),
            open_hands=args.open_hands,
            in_browser="web" in args.ui,
        )
        if display.in_browser and not wanted:
            return cls("web", display)
        if "json" in wanted:
            return cls("json", display)
        if "plain" not in wanted and _on_a_terminal() and console.is_usable():
            return cls("console", display)
        if "console" in wanted:
            print("This terminal cannot show the console, so plain text it is.", file=sys.stderr)
        return cls("plain", display)

    def front_end(self, table: Table) -> FrontEnd:
        if self.kind == "console":
            from netgame.ui.console.app import Console

            return Console(table, self.display)
        allow_escapes(sys.stdout)
        if self.kind == "web":
            return TerminalNotes(table, self.display)
        return JsonLines(table) if self.kind == "json" else Plain(table, self.display)

    def replay(self, frames: list[Frame]) -> int | None:
        """Returns the frame to branch from, if any."""
        if not self.display.in_browser:
            return self._replay_here(frames)
        from netgame.ui.web.replay_page import replay_in_browser

        def announce(url: str) -> None:
            if self.kind == "json":
                write_event("web", url=url, seat=None)
                replay_as_json(frames)
            else:
                write_line(f"The replay is in your browser at {url}\nCtrl-C quits.")

        return run_loop(replay_in_browser(frames, self.display, announce))

    def _replay_here(self, frames: list[Frame]) -> int | None:
        if self.kind == "console":
            from netgame.ui.console.replayer import Replayer

            return Replayer(frames, self.display).run()
        if self.kind == "plain":
            return replay_in_plain(frames, self.display)
        replay_as_json(frames)
        return None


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
