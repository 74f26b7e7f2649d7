"""Stepping through a saved game in the console."""

from functools import partial

from engines.scene import Board, CardTable, Sheet
from netgame.study.replay import Frame, Replay
from netgame.table.history import levels
from netgame.ui.console import panes
from netgame.ui.console.board import BoardView
from netgame.ui.console.canvas import Canvas
from netgame.ui.console.canvas_control import CanvasControl
from netgame.ui.console.card_seats import Seats
from netgame.ui.console.card_table import CardView
from netgame.ui.console.full_screen import FullScreen
from netgame.ui.console.sheet import SheetView
from netgame.ui.console.view import View
from netgame.view.display import Display
from netgame.view.staging import Cursor, Staging

_STEPS = {"left": -1, "up": -1, "right": 1, "down": 1, " ": 1, "enter": 1}
_STEPS |= {"pageup": -10, "pagedown": 10}
_WORDS = {"home": "start", "end": "end", "b": "branch", "[": "[", "]": "]"}
_WORDS |= dict.fromkeys(["q", "escape", "c-c", "c-d"], "quit")


class Replayer:
    def __init__(self, replay: Replay, display: Display) -> None:
        self._replay = replay
        self._display = display
        self.app = FullScreen(CanvasControl(self._draw, lambda up: replay.step(-up), display), self)

    def press(self, key: str) -> None:
        key = key.lower()
        if key in _WORDS:
            self._replay.obey(_WORDS[key])
        self._replay.step(_STEPS.get(key, 0))
        if self._replay.has_ended and not self.app.is_done:
            self.app.exit()

    def paste(self, text: str) -> None:
        """There is nowhere to type."""

    def offer(self, line: str | None) -> None:
        """A replay has no move to make, so clicks on its table do nothing."""

    def choose(self, line: str) -> None:
        """Likewise."""

    def _view(self, frame: Frame) -> View:
        match frame.scene().layout:
            case Board() as board:
                return BoardView(board, frame.voice, self._display.mirror, None)
            case Sheet() as sheet:
                return SheetView(sheet, None)
            case CardTable() as cards:
                staging = Staging(cards, False, Cursor(), "", None)
                return CardView(
                    staging,
                    Seats(frame.voice, levels(frame.match)),
                    frame.match.game.title,
                    over=True,
                )

    def _draw(self, canvas: Canvas) -> None:
        frames, at, frame = self._replay.frames, self._replay.at, self._replay.frame
        match, view = frame.match, self._view(frame)
        place = f"position {at + 1} of {len(frames)}"
        if self._replay.games > 1:
            place = f"game {self._replay.game} of {self._replay.games} · {place}"
        title = f"Replay: {match.game.title} ({match.setup.variant}) · {place}"
        canvas.put(1, 0, f"{title} · {frame.scene().standing}", "title")
        panes.draw_rule(canvas.part(0, 1), view.heading)
        body = canvas.part(0, 2, height=canvas.height - 4)
        rows = min(view.wanted_rows(body.height - 8, body.width), body.height)
        view.draw(body.part(0, 0, height=rows), self)
        told = (line for earlier in frames[at::-1] for line in earlier.told[::-1])
        panes.draw_feed(
            canvas.part(0, 2 + rows, height=body.height - rows + 1),
            "What happened",
            told,
            0,
            match.names,
        )

        buttons = {"left": "← back", "right": "→ next", "home": "Home", "end": "End"}
        if self._replay.games > 1:
            buttons |= {"[": "[ game", "]": "] game"}
        buttons |= (
            {"b": "B play on" if self._replay.games > 1 else "B play on from here"}
            if frame.can_branch
            else {}
        )
        x = 1
        for key, label in (buttons | {"escape": "Esc leave"}).items():
            x = canvas.put(x, canvas.height - 1, f"[{label}]", "key", partial(self.press, key)) + 1
