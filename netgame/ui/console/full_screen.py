"""An application that is one canvas and its keys."""

from collections.abc import Callable
from typing import Any

from prompt_toolkit import Application
from prompt_toolkit.filters import FilterOrBool
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import Layout, Window

from netgame.ui.console.canvas import Canvas, CanvasControl
from netgame.ui.console.theme import STYLE
from netgame.ui.display import Display

ESCAPE_WAIT_S = 0.05


def full_screen(
    draw: Callable[[Canvas], None],
    scroll: Callable[[int], None],
    display: Display,
    keys: KeyBindings,
) -> Application[Any]:
    window = Window(CanvasControl(draw, scroll, display, has_cursor=True))
    app: Application[Any] = Application(
        Layout(window), STYLE, key_bindings=keys, full_screen=True, mouse_support=True
    )
    app.ttimeoutlen = ESCAPE_WAIT_S
    return app


def bind(
    keys: KeyBindings, key: str, action: Callable[[], object], when: FilterOrBool = True
) -> None:
    def handler(event: KeyPressEvent) -> None:
        action()

    # Eager, or Esc would wait to see whether it begins one of the editor's own shortcuts.
    keys.add(key, filter=when, eager=True)(handler)
