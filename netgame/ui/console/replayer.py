"""Stepping through a saved game in the console."""

from functools import partial

from engines.scene import Board, CardTable, Sheet
from netgame.study.replay import Frame
from netgame.ui.console import panes
from netgame.ui.console.board import BoardView
from netgame.ui.console.canvas import Canvas, Click
from netgame.ui.console.canvas_control import CanvasControl
from netgame.ui.console.card_table import CardView
from netgame.ui.console.full_screen import FullScreen
from netgame.ui.console.sheet import SheetView
from netgame.ui.console.view import View
from netgame.view.display import Display
from netgame.view.staging import Cursor, Staging

_LEAP = 10


class Replayer:
    def __init__(self, frames: list[Frame], display: Display) -> None:
        self._frames = frames
        self._display = display
        self._at = 0
        self._app = FullScreen(CanvasControl(self._draw, lambda up: self._step(-up), display), self)

    async def run(self) -> int | None:
        """Returns the frame to branch from, if any."""
        result: int | None = await self._app.show()
        return result

    def press(self, key: str) -> None:
        whole = len(self._frames)
        steps = {"left": -1, "up": -1, "right": 1, "down": 1, " ": 1, "enter": 1}
        leaps = {"pageup": -_LEAP, "pagedown": _LEAP, "home": -whole, "end": whole}
        if key in ("q", "Q", "escape", "c-c", "c-d"):
            self._leave()
        elif key in ("b", "B"):
            self._branch()
        else:
            self._step((steps | leaps).get(key, 0))

    def paste(self, text: str) -> None:
        """There is nowhere to type."""

    def offer(self, line: str | None) -> None:
        """A replay has no move to make, so clicks on its table do nothing."""

    def choose(self, line: str) -> None:
        """Likewise."""

    def _step(self, count: int) -> None:
        self._at = max(0, min(self._at + count, len(self._frames) - 1))

    def _leave(self) -> None:
        if not self._app.is_done:
            self._app.exit()

    def _branch(self) -> None:
        if self._frames[self._at].can_branch and not self._app.is_done:
            self._app.exit(result=self._at)

    def _view(self, frame: Frame) -> View:
        match frame.scene().layout:
            case Board() as board:
                return BoardView(board, frame.voice, self._display.mirror, None)
            case Sheet() as sheet:
                return SheetView(sheet, None)
            case CardTable() as cards:
                staging = Staging(cards, False, Cursor(), "", None)
                return CardView(staging, frame.voice, frame.match.game.title, (), over=True)

    def _draw(self, canvas: Canvas) -> None:
        frame = self._frames[self._at]
        match, view = frame.match, self._view(frame)
        place = f"position {self._at + 1} of {len(self._frames)}"
        title = f"Replay: {match.game.title} ({match.setup.variant}) · {place}"
        canvas.put(1, 0, f"{title} · {frame.scene().standing}", "title")
        panes.draw_rule(canvas.part(0, 1), view.heading)
        body = canvas.part(0, 2, height=canvas.height - 4)
        rows = min(view.wanted_rows(body.height - 8, body.width), body.height)
        view.draw(body.part(0, 0, height=rows), self)
        told = (line for earlier in self._frames[self._at :: -1] for line in earlier.told[::-1])
        panes.draw_feed(
            canvas.part(0, 2 + rows, height=body.height - rows + 1),
            "What happened",
            told,
            0,
            match.names,
        )

        buttons: list[tuple[str, Click]] = [
            ("← back", partial(self._step, -1)),
            ("→ next", partial(self._step, 1)),
            ("Home", partial(self._step, -self._at)),
            ("End", partial(self._step, len(self._frames))),
            *([("B play on from here", self._branch)] if frame.can_branch else []),
            ("Esc leave", self._leave),
        ]
        x = 1
        for label, click in buttons:
            x = canvas.put(x, canvas.height - 1, f"[{label}]", "key", click) + 1
