"""Telling a person at a terminal where the pages are."""

import sys
from typing import NamedTuple

from netgame.table.events import DoorShown, LinkServed
from netgame.table.table import Table
from netgame.ui import qr
from netgame.view.display import Display

_WHITE_ON_BLACK, _RESET = "\x1b[97;40m", "\x1b[0m"


class Link(NamedTuple):
    owner: str
    url: str
    is_wanted: bool
    """It is to be shown in the lobby, for someone to scan."""
    seat: int | None = None
    name: str = ""


def served(table: Table) -> list[Link]:
    """The door's comes first."""
    match = table.match
    # Then the door would seat nobody, and its code would be scanned in place of that seat's.
    needs_a_link = not match.free_seats and any(
        link.seat in match.kept and not link.name for link in table.links
    )
    is_wanted = not (match.started or match.closed or needs_a_link)
    door = [Link("Any phone", table.door_url, is_wanted)] if table.door_url else []
    return door + [
        Link(_owner(s), s.url, s.seat in match.kept, s.seat, s.name) for s in table.links
    ]


def _owner(link: LinkServed) -> str:
    assert link.seat is not None
    return link.name or f"Seat {link.seat + 1}"


def announcement(link: LinkServed | DoorShown, display: Display) -> str:
    if link.url is None:
        return "The door is shut. Those who came through it can stay."
    if isinstance(link, DoorShown):
        lines = ["Any phone or browser on your network can come in, at:", f"    {link.url}"]
    elif link.seat is None:
        return f"This table is in your browser at {link.url}"
    else:
        lines = [f"{_owner(link)} plays in a browser, at:", f"    {link.url}"]
    if not display.ascii:
        ink, reset = (_WHITE_ON_BLACK, _RESET) if sys.stdout.isatty() else ("", "")
        lines += [f"    {ink}{row}{reset}" for row in qr.in_blocks(link.url)]
    return "\n".join(lines)
