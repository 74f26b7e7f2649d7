"""What each key does at a table. Shortcuts avoid plain letters, so that typing always works."""

from collections.abc import Callable

from netgame.ui.console import knock_line
from netgame.ui.console.replayer import Replayer
from netgame.ui.console.screen import Screen
from netgame.ui.console.table_menu import open_menu

_ONCE_A_PRESS = ("enter", "c-p", "c-r")
"""These can make a move by themselves, so holding one would make the next move too."""


class TableKeys:
    def __init__(self, screen: Screen, leave: Callable[[], None]) -> None:
        self.screen = screen
        self.review: Replayer | None = None
        """It takes the table's place until it is left."""
        self._leave = leave

    def press(self, key: str) -> None:
        screen = self.screen
        if not screen.table.joined:
            if key in ("escape", "c-c", "c-d", "q"):
                self._leave()
            return
        if key in knock_line.KEYS:
            screen.knock.answer(knock_line.KEYS[key])
            return
        if self.review and key != "c-c":
            self.review.press(key)
            return
        if key not in _ONCE_A_PRESS:
            screen.keys.other_key()
            self._obey(key)
            return
        if screen.overlay or not screen.keys.is_repeat(key):
            self._obey(key)
        screen.keys.pressed(key)

    def paste(self, text: str) -> None:
        if self.review or not self.screen.table.joined:
            return
        self.screen.keys.other_key()
        self.screen.close_overlay()
        self.screen.type(text)

    def _obey(self, key: str) -> None:
        screen = self.screen
        match key:
            case "c-c":
                self._leave()
            case "c-d" if not screen.entry.line.text:
                self._leave()
            case "f1":
                screen.submit("help")
            case "up" | "down":
                screen.vertical(1 if key == "up" else -1)
            case "pageup" | "pagedown":
                screen.page(1 if key == "pageup" else -1)
            case "escape" | "?" if screen.overlay:
                screen.close_overlay()
            case "enter" if screen.overlay:
                screen.overlay.enter()
            case _ if len(key) == 1:
                self.paste(key)
            case _ if not screen.overlay:
                self._obey_uncovered(key)

    def _obey_uncovered(self, key: str) -> None:
        screen = self.screen
        match key:
            case "enter":
                screen.enter()
            case "escape" | "c-n" if screen.room.is_open and not screen.entry.chatting:
                screen.close_room()
            case "c-n":
                screen.submit("standings")
            case "escape" if not screen.entry.chatting:
                open_menu(screen)
            case "escape" | "tab" | "s-tab":
                screen.switch_line()
            case "left" | "right" if screen.picking:
                screen.across(-1 if key == "left" else 1)
            case "c-z":
                screen.submit("undo")
            case "c-y":
                screen.submit("redo")
            case "c-o":
                screen.submit("sort")
            case "c-t" if screen.table.can_review:
                screen.submit("review")
            case "c-t":
                screen.switch_hints()
            case "c-p":
                screen.routine("pass")
            case "c-r":
                screen.routine("repeat")
            case _:
                screen.entry.edit(key)
