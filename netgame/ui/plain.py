"""The front end for any terminal, pipe or screen reader: plain lines of text, in order."""

import asyncio
import os
import re
import sys
import time
from contextlib import suppress

from engines.scene import CardTable
from netgame.table import commands, events, history
from netgame.table.table import Table
from netgame.tasks import first_of
from netgame.terminal.input import is_typed
from netgame.terminal.output import write_line
from netgame.ui import links
from netgame.ui.plain_drawing import analysis_lines, page, table_lines
from netgame.view import status
from netgame.view.curtain import Curtain
from netgame.view.display import Display
from netgame.view.key_guard import LET_GO, NEW_QUESTION, TYPING_S, KeyGuard, is_answer
from netgame.view.pacing import ready_for_script, take_lines
from protocol.log import Logged

_REMINDER_S = 30.0
_RECAP_LINES = 5
_WIPE_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"


class Plain:
    def __init__(self, table: Table, display: Display) -> None:
        self.live = is_typed()
        self._table = table
        self._display = display
        self._curtain = Curtain(table, open_hands=display.open_hands)
        self._quiet = asyncio.Event()
        self._guard = KeyGuard(table, self._curtain, self._quiet.set) if self.live else None
        """A script means every line that it gives, however fast they come."""
        self._owes_prompt = False
        self._hand_on_screen = False
        self._numbered: list[str] = []
        self._listed_at = 0.0
        self._replaced: list[str] = []
        """The choices that someone else's move has swept from under the player."""
        table.subscribe(self._on_event)

    async def run(self) -> None:
        if self._guard:
            self._guard.pressed("enter")  # The one that started the program may still be down.
        try:
            await first_of(
                take_lines(self._table, self._take, self._ready),
                self._remind_of_absences(),
                self._prompt_when_quiet(),
            )
        finally:
            if self._guard:
                self._guard.close()

    def _ready(self, line: str | None) -> bool:
        table = self._table
        if self.live:  # A person must be able to chat or quit while the table waits for another.
            if line is not None and (not line.strip() or is_answer(line)):
                return True  # If it waited, it would act on a screen that they have not seen.
            return not (table.people and table.due_bots) or table.seat in table.match.to_move
        in_lobby = line and not table.match.started and not commands.acts_for_seat(line)
        return bool(in_lobby) or ready_for_script(table, line)

    def _take(self, line: str) -> None:
        if not (guard := self._guard):
            self._submit(line)
            return
        if line.strip():
            guard.other_key()
        is_early = self._curtain.awaits is not None and not self._curtain.is_ready
        if not line.strip() and (is_early or guard.is_repeat("enter")):
            if not self._owes_prompt:
                write_line(LET_GO)
            self._owes_prompt = True
        elif guard.answers_another_question(line):
            write_line(NEW_QUESTION)
            self._write_situation()
        else:
            self._submit(line)
            self._owes_prompt = self._curtain.awaits is not None
        guard.pressed("enter")

    async def _prompt_when_quiet(self) -> None:
        """Say when Enter counts again."""
        while True:
            await self._quiet.wait()
            self._quiet.clear()
            if self._owes_prompt and self._curtain.is_ready:
                self._owes_prompt = False
                self._write_situation()

    def _submit(self, line: str) -> None:
        table, line = self._table, line.strip()
        replaced, self._replaced = self._replaced, []
        if not line and self._curtain.awaits is not None:
            missed = self._curtain.lift()
            write_line("\n".join(["Since you last looked:", *missed] if missed else []))
            self._write_table()
        elif not line:
            if move := self._curtain.viewer == table.seat and table.desk.only_move():
                table.submit(move, careful=True)
            else:
                self._write_situation()
        elif reason := self._curtain.blocks(line):
            write_line(reason)
        elif self._numbered and re.fullmatch(r"\d{1,9}[.)]?", line):
            self._choose(int(line.rstrip(".)")), replaced)
        else:
            table.submit(line, careful=True)

    def _choose(self, number: int, replaced: list[str]) -> None:
        meant = slice(number - 1, number)
        is_fresh = self.live and time.monotonic() - self._listed_at < TYPING_S
        if is_fresh and replaced and replaced[meant] != self._numbered[meant]:
            write_line("The choices have just changed. Look again, and type your number again.")
        elif 1 <= number <= len(self._numbered):
            self._table.submit(self._numbered[number - 1], careful=True)
        else:
            write_line(f"There is no choice {number}. Type 1 to {len(self._numbered)}, or a move.")
            self._write_situation()

    async def _remind_of_absences(self) -> None:
        while True:
            await asyncio.sleep(_REMINDER_S)
            if not self._table.match.result and status.absences(self._table):
                write_line(status.hold_up(self._table).text)

    def _on_event(self, event: events.Event) -> None:
        table = self._table
        match event:
            case events.Listening(invitation=lines):
                write_line("\n".join(lines))
            case events.LinkServed():
                write_line(links.announcement(table, event, self._display))
            case events.Joined():
                write_line(f"{table.title}, game {table.id}. Type help or rules any time.")
                for happening in list(table.history)[-_RECAP_LINES:]:
                    self._write_history(happening)
                if not table.match.started:
                    write_line(
                        "\n".join(
                            [*status.disclosure(table), status.situation(table, self._curtain).text]
                        )
                    )
            case Logged() | events.LinkChanged() | events.Remark() if table.joined:
                self._write_history(event)
            case events.Moved(seat=seat):
                self._replaced = [] if seat in table.people else self._numbered or self._replaced
            case events.Settled() | events.Sorted():
                self._numbered, self._listed_at = [], time.monotonic()
                if not table.due_bots or not table.people or table.seat in table.match.to_move:
                    self._write_table()
            case events.Over() if not table.match.started:
                self._write_situation()
            case events.Hinted(analysis=analysis, typed=True) if not self._curtain.blocks("hint"):
                write_line("\n".join(analysis_lines(analysis)))
            case events.Waiting():
                write_line(status.hold_up(table).text)
            case events.Refused(reason=reason):
                write_line(reason)
                if self._numbered:
                    self._write_situation()
            case events.Asked() | events.Pending() | events.Doubted():
                self._write_situation()
            case events.Chatted(name, text):
                write_line(f"<{name}> {text}")
            case events.Page(title, text):
                write_line(page(title, text))
            case events.Departed() if not table.match.result:
                self._wipe_hand()
                write_line(status.farewell(table))

    def _write_history(self, happening: events.Happening) -> None:
        # The result is told under the table instead.
        for line in history.recount(happening, self._table.party, with_result=False):
            write_line(line)

    def _write_table(self) -> None:
        table, viewer = self._table, self._curtain.viewer
        if self._curtain.awaits is not None:
            if self.live and self._hand_on_screen:
                table.desk.doubt = None
                _drop_half_typed_line()
            self._wipe_hand()
            write_line(self._curtain.prompt)
            self._owes_prompt = not self._curtain.is_ready
            return
        scene = table.scene(viewer)
        if isinstance(scene.layout, CardTable):
            self._numbered = [choice.move for choice in scene.layout.choices]
            self._hand_on_screen = self._curtain.in_use and viewer is not None
        lines = table_lines(scene, table.voice, self._display.mirror, by_suit=table.desk.by_suit)
        write_line("\n".join(["", *lines, ""]))
        self._write_situation()

    def _wipe_hand(self) -> None:
        if self._hand_on_screen and sys.stdout.isatty():
            dumb = os.environ.get("TERM") == "dumb"
            write_line("\n" * 200 if dumb else _WIPE_SCREEN_AND_SCROLLBACK)
        self._hand_on_screen = False

    def _write_situation(self) -> None:
        write_line(status.situation(self._table, self._curtain).text)


def _drop_half_typed_line() -> None:
    """The terminal holds it until Enter, and would show it to the next person at a Ctrl-R."""
    if sys.platform != "win32":
        import termios

        with suppress(termios.error):
            termios.tcflush(sys.stdin, termios.TCIFLUSH)
