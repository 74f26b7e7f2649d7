"""Telling a person at a terminal where the pages are."""

import sys

from netgame.table.events import LinkServed
from netgame.table.table import Table
from netgame.ui import qr
from netgame.view.display import Display

_WHITE_ON_BLACK, _RESET = "\x1b[97;40m", "\x1b[0m"


def owner(table: Table, link: LinkServed) -> str:
    assert link.seat is not None
    player = table.match.seats[link.seat]
    return player.name if player else f"Seat {link.seat + 1}"


def announcement(table: Table, link: LinkServed, display: Display) -> str:
    if link.seat is None:
        return f"This table is in your browser at {link.url}"
    lines = [f"{owner(table, link)} plays in a browser, at:", f"    {link.url}"]
    if not display.ascii:
        ink, reset = (_WHITE_ON_BLACK, _RESET) if sys.stdout.isatty() else ("", "")
        lines += [f"    {ink}{row}{reset}" for row in qr.in_blocks(link.url)]
    return "\n".join(lines)
