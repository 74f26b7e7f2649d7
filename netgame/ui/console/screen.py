"""The table's screen: what it is showing, what the player can do to it, and where things go."""

from collections.abc import Callable, Sequence
from functools import partial

from engines.scene import Board
from netgame import commands, events, status
from netgame.table import Table
from netgame.ui.console import panes
from netgame.ui.console.board import BoardView
from netgame.ui.console.canvas import Canvas
from netgame.ui.console.entry import EntryLine
from netgame.ui.console.overlays import Menu, Reading
from netgame.ui.display import Display
from netgame.ui.text import wrap

_KEYS_HELP = """\
Choose a move with the arrow keys or a click, or type it. Enter or a second click makes it.

- Tab: switch between moves and chat.
- Ctrl-Z, Ctrl-Y: undo and redo.
- PgUp, PgDn or the wheel: scroll what happened, or the chat while you are in it.
- Esc: the menu, with the rules and display settings. Ctrl-C: quit.

You can also type:
"""
_TALK_ROWS = 6
_FEWEST_TALK_ROWS = 3
_SMALLEST_GAME_ROWS = 8
_LONGEST_STATUS_ROWS = 3


class Screen:
    def __init__(self, table: Table, display: Display) -> None:
        self.entry = EntryLine()
        self.overlay: Reading | Menu | None = None
        self._table = table
        self._display = display
        self._refusal = ""
        self._scrolled = 0

    def on_event(self, event: events.Event) -> None:
        match event:
            case events.Refused(reason=reason):
                self._refusal = reason
            case events.Settled() | events.Asked():
                self._refusal = ""
            case events.Page(text=commands.HELP):
                self.overlay = Reading("Help", _KEYS_HELP + commands.HELP, self.close_overlay)
            case events.Page(title, text):
                self.overlay = Reading(title, text, self.close_overlay)

    def submit(self, line: str) -> bool:
        self._refusal, self._scrolled = "", 0
        return self._table.submit(line, careful=True)

    def enter(self) -> None:
        entry = self.entry
        text = entry.buffer.text
        if not text.strip():
            self._refusal = ""
        elif self.submit(f"say {text}" if entry.chatting else text):
            entry.buffer.reset()
        elif not entry.chatting:
            entry.offer(text)

    def type(self, text: str) -> None:
        self._refusal = ""
        if text == "?" and not self.entry.chatting and self.picking:
            self.submit("help")
        else:
            self.entry.type(text)

    @property
    def picking(self) -> bool:
        """Whether arrows choose a move, because there is no half-typed line for them to edit."""
        entry = self.entry
        if entry.chatting:
            return False
        return not entry.moves.text or self._table.preview(entry.moves.text) is not None

    def arrow(self, across: int) -> None:
        if move := self._view().step(across):
            self._refusal = ""
            self.entry.offer(move)

    def click(self, move: str) -> None:
        """The first click shows what a move would do; a second makes it."""
        self.entry.chatting, self._refusal = False, ""
        again = self.entry.moves.text == move
        self.entry.offer(move)
        if again or self._table.preview(move) is None:
            self.enter()

    def scroll(self, up: int) -> None:
        if self.overlay:
            self.overlay.move(-up)
        else:
            self._scrolled = max(0, self._scrolled + up)

    def switch_line(self) -> None:
        self.entry.chatting, self._scrolled = not self.entry.chatting, 0

    def close_overlay(self) -> None:
        self.overlay = None

    def open_menu(self) -> None:
        table, match, display = self._table, self._table.match, self._display
        seated = bool(table.people)
        invitation = "\n".join(table.listening.invitation) if table.listening else ""
        items: list[tuple[object, str, str | Callable[[], object]]] = [
            (True, "Back to the table", self.close_overlay),
            (True, "Rules", "rules"),
            (True, "Help", "help"),
            (
                invitation,
                "How friends join",
                lambda: self.on_event(events.Page("Join", invitation)),
            ),
            (True, "Mirror the board", lambda: setattr(display, "mirror", not display.mirror)),
            (
                True,
                "Draw with symbols" if display.ascii else "Draw with ASCII only",
                lambda: setattr(display, "ascii", not display.ascii),
            ),
            (match.result and (seated or table.is_host), "Play again", "again"),
            (match.playing and seated, "Resign", "resign"),
            (table.listening and not match.result, "Close the game, with no result", "close"),
            (True, "Quit" if match.result else "Save and quit", "quit"),
        ]
        self.overlay = Menu(
            [
                (label, partial(self.submit, action) if isinstance(action, str) else action)
                for offered, label, action in items
                if offered
            ],
            self.close_overlay,
        )

    def draw(self, canvas: Canvas) -> None:
        """Rows go first to the status, then the game, then the title, then history and chat."""
        view = self._view()
        said = self._status_lines(view, canvas.width)[: max(1, canvas.height // 4)]
        for y, (text, style) in enumerate(said, start=canvas.height - len(said)):
            canvas.put(1, y, text, style)
        above = canvas.part(0, 0, height=canvas.height - len(said))
        body = above
        if above.height > 4:
            panes.draw_title(above, self._table, self._table.scene().standing)
            body = above = above.part(0, 1)
        if body.height > _SMALLEST_GAME_ROWS:
            panes.draw_rule(body, view.heading if self._table.match.started else "Table")
            body = body.part(0, 1)
        used = self._draw_game(body, view, len(said) - 1)
        if body.height - used >= _FEWEST_TALK_ROWS:
            self._scrolled = panes.draw_talk(
                body.part(0, used), self._table, self._scrolled, chatting=self.entry.chatting
            )
        if self.overlay:
            self.overlay.draw(above)

    def draw_keys(self, canvas: Canvas) -> None:
        table = self._table
        if self.overlay:
            panes.draw_keys(canvas, [self.overlay.keys])
            return
        first: Sequence[tuple[str, str]] = []
        if self.entry.chatting:
            first = [("Enter", "send")]
        elif table.people and table.match.started:
            others = table.match.owners(table.match.people) - {table.key}
            first = [
                *self._view().keys,
                ("^Z", "undo (asks)" if others else "undo"),
                ("^Y", "redo"),
            ]
        tab = ("Tab", "moves" if self.entry.chatting else "chat")
        panes.draw_keys(canvas, [first, [("PgUp", "history"), tab, ("?", "help"), ("Esc", "menu")]])

    def _view(self) -> BoardView:
        table = self._table
        move = None if self.entry.chatting else table.preview(self.entry.moves.text)
        layout = table.scene().layout
        assert isinstance(layout, Board)
        return BoardView(layout, table.voice, self._display.mirror, move)

    def _draw_game(self, body: Canvas, view: BoardView, borrowed: int) -> int:
        """Returns the rows used. What a long status has `borrowed` comes out of the history."""
        if not self._table.match.started:
            lines = panes.lobby_lines(self._table, body.width - 2)
            for y, (text, style) in enumerate(lines):
                body.put(1, y, text, style)
            return len(lines) + 1
        room = body.height + borrowed
        rows = min(view.wanted_rows(room - _TALK_ROWS), room - _FEWEST_TALK_ROWS - 1)
        rows = min(body.height, max(rows, _SMALLEST_GAME_ROWS))
        view.draw(body.part(0, 0, height=rows), self.click)
        return rows

    def _status_lines(self, view: BoardView, columns: int) -> list[panes.Line]:
        situation = status.situation(self._table)
        text, style = situation.text, f"mood.{situation.mood}"
        if self._refusal:
            text, style = f"! {self._refusal}", "refusal"
        elif situation.mood == "act":
            text = f"► {text}" + (f" Enter {view.summary}." if view.summary else "")
        return [(line, style) for line in wrap(text, columns - 1, "  ")[:_LONGEST_STATUS_ROWS]]
