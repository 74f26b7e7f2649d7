"""Putting a canvas on the terminal, and finding what a click landed on."""

import sys
import time
from collections.abc import Callable
from itertools import groupby
from typing import Any

from prompt_toolkit import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import UIContent, UIControl
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from netgame.ui.console.canvas import Canvas, Cell
from netgame.ui.console.theme import STYLE, TO_ASCII
from netgame.ui.text import has_agreed_width, width
from netgame.view.display import Display

_DOUBLE_CLICK_S = 0.4
_WHEEL = {MouseEventType.SCROLL_UP: 1, MouseEventType.SCROLL_DOWN: -1}


class CanvasControl(UIControl):
    """Shows what `draw` puts on a canvas, and passes on clicks and the wheel.

    `showing` tells one screen from the next, which must not get the rest of a double click.
    `explain` is given the topic of a right click, or of a left click on what is no button.
    """

    def __init__(
        self,
        draw: Callable[[Canvas], None],
        scroll: Callable[[int], None],
        display: Display,
        showing: Callable[[], object] = lambda: None,
        clicked: Callable[[], None] = lambda: None,
        explain: Callable[[str], None] = lambda topic: None,
    ) -> None:
        self._explain = explain
        self._draw = draw
        self._scroll = scroll
        self._display = display
        self._showing = showing
        self._clicked = clicked
        self._grid: list[list[Cell]] = []
        self._last_click: tuple[Point, object, float] | None = None
        self._cursor = Point(0, 0)
        self._disputed: list[tuple[Point, Cell]] = []

    def create_content(self, width: int, height: int) -> UIContent:
        canvas = Canvas.blank(width, height, self._display.reader)
        self._draw(canvas)
        self._grid = canvas.grid
        self._cursor, self._disputed = Point(0, 0), []
        lines = [self._fragments(y, row) for y, row in enumerate(self._grid)]
        x, y = self._cursor
        cursor = Point(sum(len(cell.text) for cell in self._grid[y][:x]) if x else 0, y)
        return UIContent(lambda y: lines[y], len(lines), cursor)

    def overprint(self, app: Application[Any]) -> None:
        """Write each character of disputed width at its own column, so that it moves no other.

        The library moves the cursor by counting, and so is only ever given stand-ins for these.
        """
        if not self._disputed or app.is_done:
            return
        output = app.output
        output.hide_cursor()
        for (x, y), cell in self._disputed:
            output.set_attributes(STYLE.get_attrs_for_style_str(cell.style), app.color_depth)
            for text in (" " * width(cell.text), cell.text):
                output.cursor_goto(y + 1, x + 1)
                output.write(text)
        output.reset_attributes()
        output.cursor_goto(self._cursor.y + 1, self._cursor.x + 1)
        output.show_cursor()
        output.flush()

    def is_focusable(self) -> bool:
        return True

    def mouse_handler(self, mouse_event: MouseEvent) -> None:
        kind, button = mouse_event.event_type, mouse_event.button
        if kind in _WHEEL:
            self._scroll(_WHEEL[kind])
        elif kind == MouseEventType.MOUSE_UP and button == MouseButton.RIGHT:
            if topic := self._cell_at(mouse_event.position).topic:
                self._explain(topic)
        elif kind == MouseEventType.MOUSE_UP and button != MouseButton.MIDDLE:
            self._click(mouse_event.position)
            self._clicked()

    def _click(self, at: Point) -> None:
        showing = self._showing()
        if self._last_click:
            place, then_showing, when = self._last_click
            is_double = place == at and time.monotonic() - when < _DOUBLE_CLICK_S
            if is_double and then_showing != showing:
                return
        if (cell := self._cell_at(at)).click:
            cell.click()
        elif cell.topic:
            self._explain(cell.topic)
        self._last_click = at, showing, time.monotonic()

    def _cell_at(self, at: Point) -> Cell:
        """The position counts characters, not columns."""
        cells = [cell for row in self._grid[at.y : at.y + 1] for cell in row for _ in cell.text]
        return cells[at.x] if at.x < len(cells) else Cell()

    def _fragments(self, y: int, row: list[Cell]) -> StyleAndTextTuples:
        for x, cell in enumerate(row):
            if cell.has_cursor:
                self._cursor = Point(x, y)
            if cell.text.isascii():
                continue
            if self._display.ascii:
                row[x] = cell = cell._replace(text=_encodable(cell.text))
            if not cell.text.isascii() and not has_agreed_width(cell.text):
                self._disputed.append((Point(x, y), cell))
                row[x] = cell._replace(text="." * width(cell.text), style="class:stand-in")
        runs = groupby(row, key=lambda cell: cell.style)
        more = " class:four-colours" if self._display.has_four_colours else ""
        return [(style + more, "".join(cell.text for cell in cells)) for style, cells in runs]


def _encodable(text: str) -> str:
    encoding = sys.stdout.encoding
    return "".join(
        char if char.encode(encoding, "ignore") else "?" * width(char)
        for char in text.translate(TO_ASCII)
    )
