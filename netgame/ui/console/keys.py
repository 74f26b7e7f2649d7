"""What each key does. Shortcuts avoid plain letters, so that typing always works."""

from collections.abc import Callable
from functools import partial

from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from netgame.ui.console import full_screen
from netgame.ui.console.screen import Screen
from netgame.ui.console.table_menu import open_menu


def key_bindings(screen: Screen, leave: Callable[[], None]) -> KeyBindings:
    bindings = KeyBindings()
    covered = Condition(lambda: screen.overlay is not None)
    picking = ~covered & Condition(lambda: screen.picking)

    bind = partial(full_screen.bind, bindings)

    def escape() -> None:
        if screen.overlay:
            screen.close_overlay()
        elif screen.entry.chatting:
            screen.switch_line()
        else:
            open_menu(screen)

    bind("c-c", leave)
    bind("c-d", leave, Condition(lambda: not screen.entry.buffer.text))
    bind("escape", escape)
    bind("enter", lambda: screen.overlay.enter() if screen.overlay else screen.enter())
    bind("tab", screen.switch_line, ~covered)
    bind("c-z", lambda: screen.submit("undo"), ~covered)
    bind("c-y", lambda: screen.submit("redo"), ~covered)
    bind("f1", lambda: screen.submit("help"))
    bind("left", lambda: screen.across(-1), picking)
    bind("right", lambda: screen.across(1), picking)
    bind("up", lambda: screen.vertical(1))
    bind("down", lambda: screen.vertical(-1))
    bind("pageup", lambda: screen.page(1))
    bind("pagedown", lambda: screen.page(-1))
    bind("c-t", screen.switch_hints, ~covered)
    bind("c-o", lambda: screen.submit("sort"), ~covered)
    bind("c-p", lambda: screen.routine("pass"))
    bind("c-r", lambda: screen.routine("repeat"))
    bind("c-s", lambda: None)  # The editor would open a search bar, and this screen has none.

    @bindings.add(Keys.BracketedPaste)
    @bindings.add(Keys.Any)
    def _(event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        if isinstance(key, Keys) and key != Keys.BracketedPaste:
            return
        was_covered = screen.overlay is not None
        screen.close_overlay()
        if not (was_covered and event.data == "?"):
            screen.type(" ".join(event.data.splitlines()))

    return bindings
