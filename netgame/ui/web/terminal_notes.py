"""What the terminal says while the table is only in the browser."""

import asyncio

from netgame.table import events
from netgame.table.table import Table
from netgame.terminal.output import write_line
from netgame.ui import links
from netgame.view import knocks, parting
from netgame.view.display import Display
from protocol.node.effects import Knocked, Knocking


class TerminalNotes:
    live = True

    def __init__(self, display: Display) -> None:
        self._display = display

    def follow(self, table: Table) -> None:
        self._table = table
        table.subscribe(self._on_event)

    async def run(self) -> None:
        write_line("Keep this running while you play. Ctrl-C saves the game and quits.")
        await asyncio.Future()

    def _on_event(self, event: events.Event) -> None:
        match event:
            case events.Listening(invitation=lines):
                write_line("\n".join(lines))
            case events.LinkServed() | events.DoorShown():
                write_line(links.announcement(event, self._display))
            case Knocking():
                write_line(knocks.waiting(event))
            case Knocked() if self._table.knocks == [event]:
                write_line(f"{knocks.question(event)} Answer in your browser.")
            case events.Departed():
                write_line(parting.farewell(self._table))
