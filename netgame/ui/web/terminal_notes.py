"""What the terminal says while the table is only in the browser."""

import asyncio

from engines.words import Message, joined, sentences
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
        self._say(
            Message(
                "Keep this running while you learn. Ctrl-C quits."
                if self._table.teaching
                else "Keep this running while you play. Ctrl-C saves the game and quits."
            )
        )
        await asyncio.Future()

    def _say(self, words: str) -> None:
        write_line(self._display.read(words))

    def _on_event(self, event: events.Event) -> None:
        match event:
            case events.Listening(invitation=lines):
                self._say(joined(lines, "\n"))
            case events.LinkServed() | events.DoorShown():
                self._say(links.announcement(event, self._display))
            case Knocking():
                self._say(knocks.arrival(event).text)
            case Knocked() if self._table.knocks == [event]:
                self._say(
                    sentences(knocks.shown(event).wordings[0], Message("Answer in your browser."))
                )
            case events.Turned(other) if self._table.teaching:
                self.follow(other)
            case events.Departed():
                self._say(parting.farewell(self._table))
