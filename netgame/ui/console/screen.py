"""The table's screen: what it is showing, and what the player can do to it."""

from collections.abc import Callable

from engines.scene import Board, CardTable, Sheet
from netgame.table import commands, events
from netgame.table.table import Table
from netgame.ui import links
from netgame.ui.console.board import BoardView
from netgame.ui.console.card_table import CardView
from netgame.ui.console.entry import EntryLine
from netgame.ui.console.hint_panel import HintPanel
from netgame.ui.console.link_sheet import LinkSheet
from netgame.ui.console.overlays import Menu, Reading
from netgame.ui.console.sheet import SheetView
from netgame.ui.console.view import View
from netgame.view import status
from netgame.view.curtain import Curtain
from netgame.view.display import Display
from netgame.view.key_guard import NEW_QUESTION, KeyGuard, is_answer
from netgame.view.staging import Cursor, Staging

_PAGE_LINES, _HISTORY_LINES = 10, 3
_KEYS_HELP = """\
Choose a move with the arrow keys or a click, or type it; then press Enter. When you have only one \
legal move, Enter alone makes it.

- Space, up and down, or a click: stage and unstage cards, to play several together. A dot marks a \
card that you can play, and a plus one that you can add.
- Up and down: where a card can be played in several ways, choose among them.
- Ctrl-R: draw until a card fits. Ctrl-P: pass. Ctrl-O: sort.
- Ctrl-T: hints. In Mancala, up and down choose a row, Space unfolds it into its replies, and + \
and - change how far ahead to look.
- Tab: switch between moves and chat. In the chat, a line that starts with / is a command.
- Ctrl-A, Ctrl-E, Ctrl-W, Ctrl-U, Ctrl-K, Alt-B, Alt-F, Alt-D: edit the line, as in a shell.
- Ctrl-Z, Ctrl-Y: undo and redo.
- PgUp, PgDn or the wheel: scroll what happened, or the chat while you are in it.
- Esc: the menu, with the rules and display settings. Ctrl-C: quit.

You can also type:
"""


class Screen:
    def __init__(self, table: Table, display: Display, redraw: Callable[[], None]) -> None:
        self.table = table
        self.display = display
        self.curtain = Curtain(table, open_hands=display.open_hands)
        self.guard = KeyGuard(table, self.curtain, redraw)
        self.entry = EntryLine()
        self.hints = HintPanel(table, self.offer)
        self.overlay: Reading | Menu | LinkSheet | None = None
        self.links = LinkSheet(table, display, self.close_overlay)
        self.refusal = ""
        self.scrolled = 0
        self.missed = 0
        """How many lines of history are new to the person who has just taken the keyboard."""
        self._cursor = Cursor()
        self._viewer: int | None = None
        self._question: object = None
        """The one that was being asked when the typing on the move line began."""

    def on_event(self, event: events.Event) -> None:
        if self.table.joined and self.curtain.viewer != self._viewer:
            if self.curtain.in_use and self._viewer is not None:
                self._change_hands()
            self._viewer = self.curtain.viewer
        match event:
            case events.Refused(reason=reason):
                self.refusal = reason
            case events.Settled() | events.Asked():
                self.refusal, self.missed = "", 0
                self.hints.position_changed()
            case events.Over():
                self.hints.close()  # Or it would take a hint in the rematch before anyone asked.
            case events.Hinted(path, typed=True) if not self.curtain.blocks("hint"):
                self.hints.show(path)
            case events.LinkServed(seat=None):
                told = links.announcement(self.table, event, self.display)
                self.table.history.append(events.Remark(told))
            case events.LinkServed(asked=True):
                self.overlay = self.links
            case events.Page(text=commands.HELP):
                self.read("Help", _KEYS_HELP + commands.HELP)
            case events.Page(title, text):
                self.read(title, text)

    def view(self) -> View:
        table, viewer = self.table, self.curtain.viewer
        line = "" if self.entry.chatting else self.entry.moves.text
        move = table.desk.preview(line) if viewer == table.seat else None
        scene = table.scene(viewer)
        match (scene if viewer == table.seat else scene.without_choices()).layout:
            case Board() as board:
                return BoardView(board, table.voice, self.display.mirror, move)
            case Sheet() as sheet:
                return SheetView(sheet, move)
            case CardTable() as cards:
                staging = Staging(cards, table.desk.by_suit, self._cursor, line, move)
                title, over = table.match.game.title, bool(table.match.result)
                return CardView(staging, table.voice, title, table.presence.away_s, over)

    def submit(self, line: str) -> bool:
        self.refusal, self.scrolled = self.curtain.blocks(line) or "", 0
        accepted = not self.refusal and self.table.submit(line, careful=True)
        self.hints.is_open |= accepted and self.table.hints.busy
        return accepted

    def enter(self) -> None:
        entry, text = self.entry, self.entry.line.text
        if text.strip():
            entry.restore("")
            line = f"say {text}" if entry.chatting and not commands.has_slash(text) else text
            if self._answers_another_question(line):
                self.refusal = f"{NEW_QUESTION} {status.situation(self.table, self.curtain).text}"
            elif not self.submit(line):
                # Behind the curtain, it would be left for the next person.
                entry.restore(text if self.curtain.awaits is None else "")
        elif self.curtain.awaits is not None:
            self.lift_curtain()
        elif not entry.chatting and (move := self.table.desk.only_move()):
            self.submit(move)
        else:
            self.refusal = ""

    def lift_curtain(self) -> None:
        if self.curtain.awaits is not None and self.curtain.is_ready:
            self._change_hands()
            self.missed = len(self.curtain.lift())
            self._viewer = self.curtain.viewer

    def type(self, text: str) -> None:
        entry, self.refusal = self.entry, ""
        request = self.table.match.request
        if not entry.line.text or (entry.offered and not entry.chatting):
            self._question = self.guard.question
        if text == "?" and self.picking:
            self.submit("help")
        elif text in ("+", "-", " ") and self.hints.unfolds and self.picking:
            self.hints.press(text)
        elif text == " " and entry.offered and self.picking and (staging := self._staging()):
            self.offer(staging.toggle(self._cursor.at))
        elif text in ("y", "n") and request and not entry.chatting and entry.moves.text.isdigit():
            entry.restore("")  # A move typed ahead would otherwise spoil the answer.
            self._question = self.guard.question
            entry.type(text)
        else:
            self._cursor.at = None
            entry.type(text)

    @property
    def picking(self) -> bool:
        """Whether arrows choose a move, because there is no half-typed line for them to edit."""
        entry, text = self.entry, self.entry.moves.text
        if entry.chatting:
            return False
        return not text or entry.picked or self.table.desk.preview(text) is not None

    def across(self, step: int) -> None:
        self.offer(self.view().across(step))

    def vertical(self, up: int) -> None:
        staging = None if self.overlay or not self.picking else self._staging()
        if self.links.unused and not self.overlay:
            self.links.move(-up)
        elif staging and staging.table.choices:
            self.offer(staging.vertical(up))
        elif self.hints.unfolds and self.picking and not self.overlay:
            self.hints.step(-up)
        else:
            self.scroll(up)

    def switch_hints(self) -> None:
        if self.hints.is_open:
            self.hints.close()
        else:
            self.refusal = self.curtain.blocks("hint") or ""
            if not self.refusal:
                self.hints.show(())

    def routine(self, kind: str) -> None:
        staging = self._staging()
        for choice in staging.table.choices if staging else ():
            if choice.routine == kind:
                self.entry.offer("")
                self.submit(f"{choice.move} all" if kind == "repeat" else choice.move)

    def offer(self, line: str | None) -> None:
        if line is not None:
            self.entry.chatting, self.refusal = False, ""
            self.entry.offer(line)

    def choose(self, line: str) -> None:
        again = self.entry.moves.text == line
        self.offer(line)
        if again or self.table.desk.preview(line) is None:
            self.enter()

    def scroll(self, up: int) -> None:
        if self.overlay:
            self.overlay.move(-up)
        else:
            self.scrolled = max(0, self.scrolled + up)

    def page(self, up: int) -> None:
        self.scroll(up * (_PAGE_LINES if isinstance(self.overlay, Reading) else _HISTORY_LINES))

    def switch_line(self) -> None:
        self.entry.chatting, self.scrolled = not self.entry.chatting, 0

    def read(self, title: str, text: str) -> None:
        self.overlay = Reading(title, text, self.close_overlay)

    def close_overlay(self) -> None:
        self.overlay = None

    def _answers_another_question(self, line: str) -> bool:
        question = self.guard.question
        was_typed_ahead = bool(question) and question != self._question and is_answer(line)
        return was_typed_ahead or self.guard.answers_another_question(line)

    def _change_hands(self) -> None:
        """Leave nothing of one person's for the next: any of it may name their cards."""
        self.entry, self._cursor = EntryLine(), Cursor()
        self.overlay, self.refusal, self.scrolled = None, "", 0
        self.table.desk.doubt = None
        self.hints.close()

    def _staging(self) -> Staging | None:
        view = self.view()
        return view.staging if isinstance(view, CardView) else None
