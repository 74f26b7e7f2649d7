"""Choosing a front end that will work where the program finds itself."""

import os
import sys
from argparse import Namespace

from netgame.errors import UsageError
from netgame.session import FrontEnd, FrontEndMaker
from netgame.table import Table
from netgame.ui.display import Display


def front_ends(args: Namespace) -> list[FrontEndMaker]:
    wanted = set(args.ui)
    if len(wanted) > 1:
        raise UsageError("Those front ends would share one terminal. Give --ui once.")
    display = Display(
        ascii=args.ascii or _is_set("NETGAME_ASCII") or not _can_encode("●─╔▒♠←►·"),
        mirror=args.mirror or _is_set("NETGAME_MIRROR"),
        open_hands=args.open_hands,
    )

    def make(table: Table) -> FrontEnd:
        # Imported here: the console's library takes longer to load than all the rest.
        if "json" in wanted:
            from netgame.ui.jsonlines import JsonLines

            return JsonLines(table)
        if "plain" not in wanted and _on_a_terminal():
            from netgame.ui.console import open_console

            if console := open_console(table, display):
                return console
        if "console" in wanted:
            print("This terminal cannot show the console, so plain text it is.", file=sys.stderr)
        from netgame.ui.plain import Plain

        return Plain(table, display)

    return [make]


def _is_set(variable: str) -> bool:
    return os.environ.get(variable, "") not in ("", "0")


def _on_a_terminal() -> bool:
    dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    return not dumb and all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _can_encode(symbols: str) -> bool:
    # Python writes UTF-8 under LC_ALL=C, though that says the terminal may not read it.
    if os.environ.get("LC_ALL") in ("C", "POSIX"):
        return False
    try:
        symbols.encode(sys.stdout.encoding)
    except UnicodeError:
        return False
    return True
