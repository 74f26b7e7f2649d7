"""A grid of cells to draw on. Whatever falls outside it is dropped, so any size is safe."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from prompt_toolkit.data_structures import Point
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import UIContent, UIControl
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType

from netgame.ui.console.theme import TO_ASCII
from netgame.ui.display import Display
from netgame.ui.text import clip, width

Click = Callable[[], object]


class _Cell(NamedTuple):
    text: str = " "
    """Empty for the second column of a wide character."""
    style: str = ""
    click: Click | None = None
    has_cursor: bool = False


@dataclass(frozen=True, slots=True)
class Canvas:
    """A rectangle of a grid. Coordinates count from its own corner."""

    grid: list[list[_Cell]]
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def blank(cls, width: int, height: int) -> "Canvas":
        return cls([[_Cell()] * width for _ in range(height)], 0, 0, width, height)

    def part(self, x: int, y: int, width: int | None = None, height: int | None = None) -> "Canvas":
        x, y = max(0, x), max(0, y)
        width = self.width - x if width is None else min(width, self.width - x)
        height = self.height - y if height is None else min(height, self.height - y)
        return Canvas(self.grid, self.left + x, self.top + y, max(0, width), max(0, height))

    def put(self, x: int, y: int, text: str, style: str = "", click: Click | None = None) -> int:
        """Write text, and return the column after it."""
        if not 0 <= y < self.height:
            return x + width(text)
        row, style = self.grid[self.top + y], style and f"class:{style}"
        previous = None
        for char in text:
            columns = width(char)
            if columns == 0 and previous is not None:
                row[previous] = row[previous]._replace(text=row[previous].text + char)
            elif columns and x >= 0 and x + columns <= self.width:
                previous = self.left + x
                _free(row, previous, previous + columns)
                row[previous] = _Cell(char, style, click)
                if columns == 2:
                    row[previous + 1] = _Cell("", style, click)
            else:
                previous = None
            x += columns
        return x

    def centre(self, y: int, text: str, style: str = "") -> None:
        text = shorten(text, self.width)
        self.put((self.width - width(text)) // 2, y, text, style)

    def box(self, style: str, lines: str = "┌─┐│└┘") -> None:
        """Frame this canvas, and blank its inside."""
        top_left, across, top_right, down, bottom_left, bottom_right = list(lines)
        inside = self.width - 2
        for y in range(1, self.height - 1):
            self.put(0, y, down + " " * inside + down, style)
        self.put(0, 0, top_left + across * inside + top_right, style)
        self.put(0, self.height - 1, bottom_left + across * inside + bottom_right, style)

    def place_cursor(self, x: int, y: int) -> None:
        """The last cell to be given the cursor has it."""
        if 0 <= x < self.width and 0 <= y < self.height:
            row = self.grid[self.top + y]
            row[self.left + x] = row[self.left + x]._replace(has_cursor=True)

    def on_click(self, click: Click) -> None:
        """Make all of this canvas, as drawn so far, a button."""
        for row in self.grid[self.top : self.top + self.height]:
            for x in range(self.left, self.left + self.width):
                row[x] = row[x]._replace(click=click)


def shorten(text: str, columns: int) -> str:
    return text if width(text) <= columns else clip(text, columns - 1) + "…"


def _free(row: list[_Cell], start: int, end: int) -> None:
    """Blank the other half of any wide character that is about to be half overwritten."""
    if not row[start].text:
        row[start - 1] = _Cell()
    if end < len(row) and not row[end].text:
        row[end] = _Cell()


class CanvasControl(UIControl):
    """Shows what `draw` puts on a canvas, and passes on clicks and the wheel."""

    def __init__(
        self,
        draw: Callable[[Canvas], None],
        scroll: Callable[[int], None],
        display: Display,
        has_cursor: bool = False,
    ) -> None:
        self._has_cursor = has_cursor
        self._draw = draw
        self._scroll = scroll
        self._display = display
        self._grid: list[list[_Cell]] = []

    def create_content(self, width: int, height: int) -> UIContent:
        canvas = Canvas.blank(width, height)
        self._draw(canvas)
        self._grid = canvas.grid
        lines = [self._fragments(row) for row in canvas.grid]
        cursor = Point(0, 0)
        for y, row in enumerate(canvas.grid if self._has_cursor else ()):
            for x in (x for x, cell in enumerate(row) if cell.has_cursor):
                cursor = Point(sum(len(cell.text) for cell in row[:x]), y)
        return UIContent(lambda y: lines[y], len(lines), cursor, show_cursor=self._has_cursor)

    def is_focusable(self) -> bool:
        return self._has_cursor

    def mouse_handler(self, mouse_event: MouseEvent) -> None:
        kind, (x, y) = mouse_event.event_type, mouse_event.position
        if kind in (MouseEventType.SCROLL_UP, MouseEventType.SCROLL_DOWN):
            self._scroll(1 if kind == MouseEventType.SCROLL_UP else -1)
        elif kind == MouseEventType.MOUSE_UP and y < len(self._grid):
            # The position counts characters, not columns.
            clicks = [cell.click for cell in self._grid[y] for _ in cell.text]
            if x < len(clicks) and (click := clicks[x]):
                click()

    def _fragments(self, row: list[_Cell]) -> StyleAndTextTuples:
        runs = groupby(row, key=lambda cell: cell.style)
        return [(style, self._showable("".join(c.text for c in cells))) for style, cells in runs]

    def _showable(self, text: str) -> str:
        if not self._display.ascii:
            return text
        encoding = sys.stdout.encoding
        return "".join(
            char if char.encode(encoding, "ignore") else "?" * width(char)
            for char in text.translate(TO_ASCII)
        )
