"""A page of the menu: text, buttons, fields and choices, whose words a screen renders."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from engines.words import Reader
from netgame.ui.text import left_aligned, right_aligned, width

LONGEST_TEXT = 200

_numbers = count(1)


@dataclass(eq=False)
class _Numbered:
    id: int = field(default_factory=lambda: next(_numbers), init=False)


@dataclass(eq=False)
class Button(_Numbered):
    label: str
    action: Callable[[], object]
    key: str = ""
    """A letter that presses it, on a page with nothing to type in."""
    note: str = ""


@dataclass(eq=False)
class Field(_Numbered):
    label: str
    text: str = ""
    secret: bool = False
    error: str = ""
    optional: bool = False
    note: str = ""
    is_default: bool = False
    """Typing replaces the text."""
    is_indented: bool = False

    @property
    def is_wanting(self) -> bool:
        return not (self.text or self.optional)

    def set(self, text: str) -> None:
        self.text, self.error, self.is_default = text[:LONGEST_TEXT], "", False


@dataclass(eq=False)
class Choice(_Numbered):
    label: str
    options: Mapping[str, str]
    """Each fixed value has its label."""
    value: str
    changed: Callable[[], object] = lambda: None
    note: str = ""
    error: str = ""

    def set(self, value: str) -> None:
        self.value, self.error = value, ""
        self.changed()

    def turn(self, step: int) -> None:
        values = list(self.options)
        self.set(values[(values.index(self.value) + step) % len(values)])


@dataclass(eq=False)
class Row(_Numbered):
    """A row shows something in a list, and what can be done with it."""

    title: str
    detail: str
    buttons: Sequence[Button]
    index: int = 0
    """The one that Enter presses."""


@dataclass(frozen=True)
class Grid:
    """Its first column names each row."""

    headings: Sequence[str]
    rows: Sequence[Sequence[object]]

    def lines(self, read: Reader) -> list[str]:
        """Lay it out for a terminal."""
        rows = [[read(cell) for cell in row] for row in (self.headings, *self.rows)]
        first, *others = (max(map(width, column)) for column in zip(*rows, strict=True))
        return [
            left_aligned(name, first)
            + "".join(f"  {right_aligned(cell, n)}" for cell, n in zip(cells, others, strict=True))
            for name, *cells in rows
        ]


Control = Button | Field | Choice | Row
Item = Control | Grid | str
"""A string is text to read, and an empty one a gap."""


@dataclass(eq=False)
class Form(_Numbered):
    title: str
    items: Callable[[], Sequence[Item]]
    """Called for every key and drawing. To keep the focus, a control must stay the same one."""
    back: Callable[[], object]
    submit: Callable[[], object] | None = None
    """What Enter does on a choice, or on the last field before a button."""
    message: str = ""
    focus: Control | None = None
    is_home: bool = False

    @property
    def controls(self) -> list[Control]:
        return [item for item in self.items() if not isinstance(item, str | Grid)]

    def complain(self, at: Field | Choice, error: str) -> None:
        """Explain a bad entry beside it."""
        for control in self.controls:
            if isinstance(control, Choice):
                control.error = ""
        self.focus, at.error = at, error


def fixed(*items: Item) -> Callable[[], Sequence[Item]]:
    return lambda: items
