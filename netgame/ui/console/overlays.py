"""What opens on top of the table: a page to read, or a menu."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from netgame.ui.console.canvas import Canvas
from netgame.ui.text import width, wrap_page

_WIDEST_PAGE = 84


@dataclass(slots=True)
class TextBox:
    title: str
    text: str
    close: Callable[[], None]
    first_line: int = 0

    keys = (("↑↓ PgUp PgDn", "scroll"), ("Esc", "close"))

    def move(self, down: int) -> None:
        self.first_line = max(0, self.first_line + down)

    def enter(self) -> None:
        self.close()

    def draw(self, canvas: Canvas) -> None:
        columns = min(canvas.width, _WIDEST_PAGE)
        lines = wrap_page(self.text, columns - 4)
        inside = _frame(canvas, self.title, columns, len(lines) + 2)
        self.first_line = min(self.first_line, max(0, len(lines) - inside.height))
        shown = lines[self.first_line :]
        for y, line in enumerate(shown):
            inside.put(1, y, line)
        if len(shown) > inside.height:
            bottom = canvas.part(0, canvas.height - 1)
            bottom.centre(0, f" ↓ {len(shown) - inside.height} more ", "label")
        canvas.on_click(self.close)


@dataclass(slots=True)
class MenuBox:
    items: Sequence[tuple[str, Callable[[], object]]]
    close: Callable[[], None]
    index: int = 0

    keys = (("↑↓", "choose"), ("Enter", "do it"), ("Esc", "close"))

    def move(self, down: int) -> None:
        self.index = (self.index + down) % len(self.items)

    def enter(self, index: int | None = None) -> None:
        self.close()
        self.items[self.index if index is None else index][1]()

    def draw(self, canvas: Canvas) -> None:
        canvas.on_click(self.close)
        columns = max(width(label) for label, _ in self.items) + 4
        inside = _frame(canvas, "Menu", columns + 2, len(self.items) + 2)
        first = max(0, self.index - inside.height + 1)
        for index, (label, _) in enumerate(self.items):
            mark, style = ("►", "chosen") if index == self.index else (" ", "")
            text = f" {mark} {label}".ljust(columns)
            inside.put(0, index - first, text, style, partial(self.enter, index))


def _frame(canvas: Canvas, title: str, columns: int, rows: int) -> Canvas:
    """Draw a titled box in the middle, and return its inside."""
    box = canvas.part((canvas.width - columns) // 2, (canvas.height - rows) // 2, columns, rows)
    box.box("label")
    box.part(0, 0, box.width - 1).put(2, 0, f" {title} ", "title")
    return box.part(1, 1, box.width - 2, box.height - 2)
