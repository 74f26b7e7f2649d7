"""A page of buttons, fields and choices, worked by keys or the mouse.

prompt_toolkit's widgets would not serve: they place text by counting characters, so a name with a
joined emoji shifts its row by up to four columns in tmux. A canvas puts each cell in its column.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from netgame.ui.console import panes
from netgame.ui.console.canvas import Canvas, shorten
from netgame.ui.console.line import LineEditor
from netgame.ui.text import width, wrap, wrap_page
from protocol.text import inert

_WIDEST = 76
_LABEL_COLUMNS = 18
_LONGEST_TEXT = 200


@dataclass(eq=False)
class Button:
    label: str
    action: Callable[[], object]
    key: str = ""
    """A letter that presses it, on a page with nothing to type in."""


@dataclass(eq=False)
class Field(LineEditor):
    label: str
    text: str = ""
    secret: bool = False
    error: str = ""
    optional: bool = False
    note: str = ""
    is_default: bool = False
    """Typing replaces the text."""

    @property
    def is_wanting(self) -> bool:
        return not (self.text or self.optional)


@dataclass(eq=False)
class Choice:
    label: str
    options: Sequence[str]
    index: int = 0
    changed: Callable[[], object] = lambda: None
    note: str = ""
    error: str = ""

    @property
    def value(self) -> str:
        return self.options[self.index]

    def turn(self, step: int) -> None:
        self.index, self.error = (self.index + step) % len(self.options), ""
        self.changed()


Control = Button | Field | Choice
Item = Control | str
"""A string is text to read."""


@dataclass(eq=False)
class Form:
    title: str
    items: Callable[[], Sequence[Item]]
    """Called for every key and drawing. To keep the focus, a control must stay the same one."""
    back: Callable[[], object]
    submit: Callable[[], object] | None = None
    """What Enter does on a choice, or on the last field before a button."""
    message: str = ""
    focus: Control | None = None
    _scrolled: int = field(default=0, init=False)

    @property
    def _controls(self) -> list[Control]:
        return [item for item in self.items() if not isinstance(item, str)]

    @property
    def _focused(self) -> Control:
        controls = self._controls
        if self.focus is None or self.focus not in controls:
            self.focus = controls[0]
        return self.focus

    def move(self, down: int) -> None:
        controls = self._controls
        if len(controls) == 1:
            self._scrolled = max(0, self._scrolled + down)
        self.focus = controls[(controls.index(self._focused) + down) % len(controls)]

    @property
    def is_editing(self) -> bool:
        return isinstance(control := self._focused, Field) and bool(control.text)

    def enter(self) -> None:
        control, controls = self._focused, self._controls
        following = controls[(controls.index(control) + 1) % len(controls)]
        self.message = ""
        if isinstance(control, Button):
            control.action()
        elif isinstance(control, Field) and isinstance(following, Field) and following.is_wanting:
            self.focus = following
        elif self.submit:
            self.submit()

    def press(self, key: str) -> None:
        control = self._focused
        if isinstance(control, Field):
            if len(key) == 1:
                self.type(key)
            elif control.edit(key):
                control.error, control.is_default = "", False
        elif isinstance(control, Choice) and key in ("left", "right", " "):
            control.turn(-1 if key == "left" else 1)
        else:
            for button in self._controls:
                if isinstance(button, Button) and button.key == key.lower():
                    self._press(button)

    def type(self, text: str) -> None:
        if isinstance(control := self._focused, Field):
            if control.is_default:
                control.set("")
            text = text if control.secret or text == " " else inert(text)
            control.insert(text[: max(0, _LONGEST_TEXT - len(control.text))])
            control.error, control.is_default = "", False

    def complain(self, at: Field | Choice, error: str) -> None:
        """Explain a bad entry beside it."""
        for control in self._controls:
            if isinstance(control, Choice):
                control.error = ""
        self.focus, at.error = at, error

    def draw(self, canvas: Canvas, standing: str) -> None:
        canvas.put(1, 0, "♠ ♥ netgame ♦ ♣", "title")
        canvas.put(max(18, canvas.width - width(standing) - 1), 0, standing, "name")
        panes.draw_rule(canvas.part(0, 1), self.title)
        columns = min(canvas.width - 2, _WIDEST)
        body = canvas.part((canvas.width - columns) // 2, 2, columns, canvas.height - 3)

        rows: list[tuple[Item, str]] = [
            (line, "mood.trouble") for line in wrap(self.message, columns)
        ]
        if self.message:
            rows.append(("", ""))
        for item in self.items():
            rows += (
                [(line, "") for line in wrap_page(item, columns)]
                if isinstance(item, str)
                else [(item, "")]
            )
            if isinstance(item, Field | Choice) and item.error:
                rows += [(line, "refusal") for line in wrap(f"  ! {item.error}", columns, "    ")]
        if len(self._controls) > 1:
            at = next(y for y, (item, _) in enumerate(rows) if item is self._focused)
            self._scrolled = max(min(self._scrolled, at - 1), at + 2 - body.height)
        self._scrolled = max(0, min(self._scrolled, len(rows) - body.height))
        for y, (item, style) in enumerate(rows[self._scrolled :]):
            if isinstance(item, str):
                body.put(0, y, item, style)
            elif y < body.height:
                self._draw_control(body.part(0, y, height=1), item)

        keys = [("↑↓", "move"), ("Enter", "choose"), ("Esc", "back")]
        if isinstance(self._focused, Choice):
            keys.insert(1, ("←→", "change"))
        if self._scrolled + body.height < len(rows):
            keys.insert(0, ("↓", "more below"))
        panes.draw_keys(canvas.part(0, canvas.height - 1), [keys])

    def _draw_control(self, row: Canvas, control: Control) -> None:
        focused = control is self._focused
        style = "chosen" if focused else ""
        row.put(0, 0, "►" if focused else " ", "mood.act")
        if focused:
            row.place_cursor(0, 0)
        if isinstance(control, Button):
            row.put(2, 0, shorten(f" {control.label} ", row.width - 2), style)
            if control.key:
                row.put(row.width // 2, 0, control.key.upper(), "faint")
            row.on_click(partial(self._press, control))
            return
        x = max(row.put(3, 0, control.label) + 1, min(_LABEL_COLUMNS + 3, row.width // 3))
        row.on_click(partial(setattr, self, "focus", control))
        if isinstance(control, Choice):
            x = row.put(x, 0, "← ", "label", partial(self._turn, control, -1))
            x = row.put(x, 0, control.value, style, partial(self._turn, control, 1))
            x = row.put(x, 0, " →", "label", partial(self._turn, control, 1))
            row.put(x + 2, 0, control.note, "faint")
            return
        room = min(8 if control.note else 40, row.width - x - 1)
        row.put(x + room + 1, 0, "optional" if control.optional else control.note, "faint")
        row.put(x, 0, "_" * room, "faint", partial(setattr, self, "focus", control))
        mask = "•" if control.secret else ""
        control.draw(row.part(x, 0, room), "count", has_cursor=focused, mask=mask)
        if not focused:
            row.on_click(partial(setattr, self, "focus", control))

    def _press(self, button: Button) -> None:
        self.focus = button
        self.enter()

    def _turn(self, choice: Choice, step: int) -> None:
        self.focus = choice
        choice.turn(step)


def fixed(*items: Item) -> Callable[[], Sequence[Item]]:
    return lambda: items
