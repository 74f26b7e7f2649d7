"""The front end for any terminal, pipe or screen reader: plain lines of text, in order."""

import asyncio
import shutil
import sys

from engines.scene import Board
from netgame import events, narration, status
from netgame.table import Table
from netgame.ui.display import Display
from netgame.ui.streams import ready_for_script, take_lines, write_line
from netgame.ui.text import width, wrap_page
from protocol.log import Logged

_REMINDER_S = 30.0
_RECAP_LINES = 5


class Plain:
    def __init__(self, table: Table, display: Display) -> None:
        self.live = bool(sys.stdin and sys.stdin.isatty())
        self._table = table
        self._display = display
        table.subscribe(self._on_event)

    async def run(self) -> None:
        reminders = asyncio.create_task(self._remind_of_absences())
        try:
            await take_lines(self._table, self._submit, self._ready)
        finally:
            reminders.cancel()
            await asyncio.wait([reminders])

    def _ready(self) -> bool:
        table = self._table
        if not self.live:
            return ready_for_script(table)
        # A person must be able to chat or quit while the table waits for someone else.
        return not (table.people and table.due_bots)

    def _submit(self, line: str) -> None:
        if line.strip():
            self._table.submit(line, careful=True)
        else:
            self._write_situation()

    async def _remind_of_absences(self) -> None:
        while True:
            await asyncio.sleep(_REMINDER_S)
            if self._table.match.playing and (away := status.absences(self._table)):
                write_line(f"{away}. {status.choices_while_away(self._table)}")

    def _on_event(self, event: events.Event) -> None:
        table = self._table
        match event:
            case events.Listening(invitation=lines):
                write_line("\n".join(lines))
            case events.Joined():
                write_line(f"{status.title(table)}, game {table.id}. Type help or rules any time.")
                for happening in list(table.history)[-_RECAP_LINES:]:
                    self._write_history(happening)
                if not table.match.started:
                    self._write_situation()
            case Logged() | events.LinkChanged() | events.Remark() if table.joined:
                self._write_history(event)
            case events.Settled():
                if not table.due_bots or not table.people:
                    write_line("\n".join(["", *_board(table, self._display), ""]))
                    self._write_situation()
            case events.Waiting():
                write_line(f"{status.absences(table)}. {status.choices_while_away(table)}")
            case events.Refused(reason=reason):
                write_line(reason)
            case events.Asked() | events.Pending() | events.Doubted():
                self._write_situation()
            case events.Chatted(name, text):
                write_line(f"<{name}> {text}")
            case events.Page(title, text):
                write_line(page(title, text))
            case events.Departed() if not table.match.result:
                write_line(status.farewell(table))

    def _write_history(self, happening: events.Happening) -> None:
        # The result is told under the board instead.
        for line in narration.recount(happening, self._table.key, with_result=False):
            write_line(line)

    def _write_situation(self) -> None:
        write_line(status.situation(self._table).text)


def page(title: str, text: str) -> str:
    columns = min(shutil.get_terminal_size().columns - 1, 79)
    return "\n".join([title, "", *wrap_page(text, columns)])


def _board(table: Table, display: Display) -> list[str]:
    board = table.scene().layout
    assert isinstance(board, Board)
    near, far = board.near, board.far
    names = [table.voice.subject(row.seat) for row in (far, near)]
    margin = max(map(width, [*names, "cup"]))
    numbers = range(1, len(near.cups) + 1)
    order = -1 if display.mirror else 1

    def line(label: str, cells: list[str], store: int | None = None) -> str:
        ending = "" if store is None else f"  store {store}"
        padding = " " * (margin - width(label))
        return f"{label}{padding} {' '.join(cells)}{ending}".rstrip()

    return [
        line("cup", [f"{n:3} " for n in numbers][::order]),
        line(names[0], [f"[{beads:2}]" for beads in far.cups][::order], far.store),
        line(names[1], [f"[{beads:2}]" for beads in near.cups][::-order], near.store),
        line("cup", [f"{n:3} " for n in numbers][::-order]),
    ]
