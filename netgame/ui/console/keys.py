"""What each key does at a table. Shortcuts avoid plain letters, so that typing always works."""

from collections.abc import Callable

from netgame.ui.console import knock_line
from netgame.ui.console.overlays import MenuBox
from netgame.ui.console.replayer import Replayer
from netgame.ui.console.table_menu import open_menu
from netgame.ui.console.window import Window

_ONCE_A_PRESS = ("enter", "c-p", "c-r")
"""These can make a move by themselves, so holding one would make the next move too."""


class TableKeys:
    def __init__(self, window: Window, leave: Callable[[], None]) -> None:
        self.window = window
        self.review: Replayer | None = None
        """It takes the table's place until it is left."""
        self._leave = leave

    def press(self, key: str) -> None:
        window = self.window
        if not window.controller.has_joined:
            if key in ("escape", "c-c", "c-d", "q"):
                self._leave()
            return
        if key in knock_line.KEYS:
            window.knock.answer(knock_line.KEYS[key])
            return
        if self.review and key != "c-c":
            self.review.press(key)
            return
        if key not in _ONCE_A_PRESS:
            window.keys.other_key()
            self._obey(key)
            return
        if window.overlay or not window.keys.is_repeat(key):
            self._obey(key)
        window.keys.pressed(key)

    def paste(self, text: str) -> None:
        if self.review or not self.window.controller.has_joined:
            return
        self.window.keys.other_key()
        self.window.close_overlay()
        self.window.explained = ""
        self.window.type(text)

    def _obey(self, key: str) -> None:
        window = self.window
        if key == "c-x" and not window.overlay:
            window.explain_cursor()
            return
        was_explaining, window.explained = bool(window.explanation), ""
        match key:
            case "escape" if was_explaining and not window.overlay:
                pass
            case "c-x":
                window.close_overlay()
            case "c-c":
                self._leave()
            case "c-d" if not window.entry.line.text:
                self._leave()
            case "f1":
                window.submit("help")
            case "up" | "down":
                window.vertical(1 if key == "up" else -1)
            case "pageup" | "pagedown":
                window.page(1 if key == "pageup" else -1)
            case "escape" if isinstance(window.overlay, MenuBox):
                window.overlay.back()
            case "escape" | "?" if window.overlay:
                window.close_overlay()
            case "enter" if window.overlay:
                window.overlay.enter()
            case _ if len(key) == 1:
                self.paste(key)
            case _ if not window.overlay:
                self._obey_uncovered(key)

    def _obey_uncovered(self, key: str) -> None:
        window = self.window
        match key:
            case "enter":
                window.enter()
            case "escape" | "c-n" if (
                window.room.is_open(window.screen) and not window.entry.chatting
            ):
                window.close_room()
            case "c-n":
                window.submit("standings")
            case "escape" if not window.entry.chatting:
                open_menu(window)
            case "escape" | "tab" | "s-tab":
                window.switch_line()
            case "left" | "right" if window.picking:
                window.across(-1 if key == "left" else 1)
            case "f4":
                window.submit("leave" if window.screen.lesson else "learn")
            case "c-z":
                window.submit("undo")
            case "c-y":
                window.submit("redo")
            case "c-o":
                window.submit("sort")
            case "c-t" if window.controller.is_free_to_review:
                window.submit("review")
            case "c-t":
                window.switch_hints()
            case "c-p":
                window.routine("pass")
            case "c-r":
                window.routine("repeat")
            case _:
                window.entry.edit(key)
