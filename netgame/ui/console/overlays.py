"""What opens on top of the table: a page to read, or a menu."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from engines.words import Message, joined
from netgame.ui.console.canvas import Canvas
from netgame.ui.console.view import Keys
from netgame.ui.text import width, wrap_page

_WIDEST_PAGE = 84


@dataclass(slots=True)
class TextBox:
    title: str
    text: str
    close: Callable[[], None]
    first_line: int = 0

    keys = (("↑↓ PgUp PgDn", Message("scroll")), ("Esc", Message("close")))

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
        _say_how_many_more(canvas, len(shown) - inside.height)
        canvas.on_click(self.close)


class Item(NamedTuple):
    label: str
    act: Callable[[], object]
    opens: bool = False
    """It leads to more items."""


@dataclass(slots=True)
class MenuBox:
    title: str
    items: Sequence[Item]
    close: Callable[[], None]
    back: Callable[[], None]
    index: int = 0

    keys = (("↑↓", Message("choose")), ("Enter", Message("do it")), ("Esc", Message("back")))

    def move(self, down: int) -> None:
        self.index = (self.index + down) % len(self.items)

    def enter(self, index: int | None = None) -> None:
        self.close()
        self.items[self.index if index is None else index].act()

    def draw(self, canvas: Canvas) -> None:
        canvas.on_click(self.close)
        title, *labels = map(canvas.reader, [self.title, *(item.label for item in self.items)])
        columns = max(map(width, [title, *labels])) + 6
        inside = _frame(canvas, title, columns + 2, len(labels) + 2)
        first = max(0, min(self.index - inside.height + 2, len(labels) - inside.height))
        for index, (item, label) in enumerate(zip(self.items, labels, strict=True)):
            mark, style = ("►", "chosen") if index == self.index else (" ", "")
            text = (
                f" {mark} {label}{' ' * (columns - 5 - width(label))}{'›' if item.opens else ' '} "
            )
            inside.put(0, index - first, text, style, partial(self.enter, index))
        _say_how_many_more(canvas, len(labels) - first - inside.height)


@dataclass(slots=True)
class TopicBox(MenuBox):
    """A list of the things on the table. The status line explains the one that is chosen."""

    topics: Sequence[str] = ()

    @property
    def keys(self) -> Keys:  # type: ignore[override]
        return ("↑↓", Message("explain another")), ("Esc", Message("close"))


def _say_how_many_more(canvas: Canvas, count: int) -> None:
    if count > 0:
        words = joined([" ↓ ", Message("{n} more", n=count), " "], "")
        canvas.centre(canvas.height - 1, words, "label")


def _frame(canvas: Canvas, title: str, columns: int, rows: int) -> Canvas:
    """Draw a titled box in the middle, and return its inside."""
    box = canvas.part((canvas.width - columns) // 2, (canvas.height - rows) // 2, columns, rows)
    box.box("label")
    box.part(0, 0, box.width - 1).put(2, 0, f" {title} ", "title")
    return box.part(1, 1, box.width - 2, box.height - 2)
