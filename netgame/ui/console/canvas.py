"""A grid of cells to draw on. Whatever falls outside it is dropped, so any size is safe."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from wcwidth import iter_graphemes

from engines.words import Reader
from netgame.ui.text import shorten, steady, width

Click = Callable[[], object]
_IN_ENGLISH = Reader()


class Cell(NamedTuple):
    text: str = " "
    """Empty for the later columns of a wide character."""
    style: str = ""
    click: Click | None = None
    has_cursor: bool = False
    topic: str = ""
    """It is part of the thing that `explain` knows by this name."""


_BLANK = Cell()


@dataclass(frozen=True, slots=True)
class Canvas:
    """A rectangle of a grid. Coordinates count from its own corner."""

    grid: list[list[Cell]]
    left: int
    top: int
    width: int
    height: int
    reader: Reader = _IN_ENGLISH
    """It renders whatever is put here. Text that is measured first must be rendered first."""

    @classmethod
    def blank(cls, width: int, height: int, reader: Reader = _IN_ENGLISH) -> "Canvas":
        return cls([[_BLANK] * width for _ in range(height)], 0, 0, width, height, reader)

    def part(self, x: int, y: int, width: int | None = None, height: int | None = None) -> "Canvas":
        x, y = max(0, x), max(0, y)
        width = self.width - x if width is None else min(width, self.width - x)
        height = self.height - y if height is None else min(height, self.height - y)
        size = max(0, width), max(0, height)
        return Canvas(self.grid, self.left + x, self.top + y, *size, self.reader)

    def put(self, x: int, y: int, text: str, style: str = "", click: Click | None = None) -> int:
        """Write text, and return the column after it."""
        text = self.reader(text)
        if not 0 <= y < self.height:
            return x + width(text)
        row, style = self.grid[self.top + y], style and f"class:{style}"
        columns = _columns_of(text)
        # A wide character that crosses either edge is left out whole.
        first, last = max(0, -x), min(len(columns), self.width - x)
        while first < last and not columns[first]:
            first += 1
        while first < last < len(columns) and not columns[last]:
            last -= 1
        if first < last:
            start, end, shown = self.left + x + first, self.left + x + last, columns[first:last]
            cells = {each: Cell(each, style, click) for each in set(shown)}
            _free(row, start, end)
            row[start:end] = map(cells.__getitem__, shown)
        return x + len(columns)

    def centre(self, y: int, text: str, style: str = "") -> None:
        text = shorten(self.reader(text), self.width)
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

    def on_click(self, click: Click | None) -> None:
        """Make all of this canvas, as drawn so far, a button."""
        self._change(lambda c: Cell(c.text, c.style, click, c.has_cursor, c.topic))

    def about(self, topic: str) -> None:
        """Give a topic to all of this canvas, as drawn so far, that has none yet."""
        self._change(
            lambda c: c if c.topic else Cell(c.text, c.style, c.click, c.has_cursor, topic)
        )

    def about_span(self, start: int, end: int, y: int, topic: str) -> None:
        """Do the same for some columns of one row."""
        if y >= 0:
            self.part(start, y, end - max(0, start), 1).about(topic)

    def _change(self, changed: Callable[[Cell], Cell]) -> None:
        """Most cells are the same as the one before, and can share what it is changed to."""
        for row in self.grid[self.top : self.top + self.height]:
            before, after = None, _BLANK
            for x in range(self.left, self.left + self.width):
                if row[x] is not before:
                    before, after = row[x], changed(row[x])
                row[x] = after


@lru_cache(maxsize=1024)
def _columns_of(text: str) -> tuple[str, ...]:
    """Give each column its `Cell.text`. Most of a frame's words were in the frame before."""
    text = steady(text)
    if text.isascii():
        return tuple(text)
    return tuple(chain.from_iterable(map(_columns_of_cluster, iter_graphemes(text))))


@lru_cache(maxsize=1024)
def _columns_of_cluster(cluster: str) -> tuple[str, ...]:
    return tuple("" if column else cluster for column in range(width(cluster)))


def _free(row: list[Cell], start: int, end: int) -> None:
    """Blank the rest of any wide character that is about to be partly overwritten."""
    while end < len(row) and not row[end].text:
        row[end], end = Cell(), end + 1
    if not row[start].text:
        while not row[start].text:
            row[start], start = Cell(), start - 1
        row[start] = Cell()
