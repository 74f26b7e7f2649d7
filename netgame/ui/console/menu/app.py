"""The menu's application: it shows one form at a time, until the player has chosen what to do."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from engines.game import Game
from engines.setup import Setup
from netgame.session.menu import Menu
from netgame.session.plans import Plan
from netgame.session.signals import on_signal
from netgame.ui.console.canvas import Canvas
from netgame.ui.console.canvas_control import CanvasControl
from netgame.ui.console.full_screen import FullScreen
from netgame.ui.console.menu.form import Button, Form, fixed
from netgame.view.display import Display

_PAGE_LINES = 10
_MOVES = {
    "up": -1,
    "s-tab": -1,
    "down": 1,
    "tab": 1,
    "pageup": -_PAGE_LINES,
    "pagedown": _PAGE_LINES,
}


class MenuApp:
    def __init__(self, menu: Menu, display: Display) -> None:
        self.menu = menu
        self.display = display
        self.shows_user = True
        """Not until they have logged in or chosen to be a guest."""
        self.form = Form("", fixed(), self.leave)
        self._work: Callable[[], Coroutine[Any, Any, None]] | None = None
        self._task: asyncio.Task[None] | None = None
        control = CanvasControl(
            self._draw, lambda up: self.form.move(-up), display, showing=lambda: self.form
        )
        self._app = FullScreen(control, self)

    async def run(self) -> Plan | None:
        """Show the present form. Returns what the player chose, or None to quit."""
        with on_signal(self.leave):  # An interrupt that is raised inside a finaliser is lost.
            plan: Plan | None = await self._app.show(self._restart_work, sigint=False)
        self._task = None
        return plan

    def show(self, form: Form, work: Callable[[], Coroutine[Any, Any, None]] | None = None) -> None:
        """`work` runs for as long as the form is on the screen."""
        self.form, self._work = form, work
        if self._app.is_running:
            self._restart_work()

    def press(self, key: str) -> None:
        form = self.form
        if key == "c-c" or (key == "c-d" and not form.is_editing):
            self.leave()
        elif key == "escape":
            form.back()
        elif key == "enter":
            form.enter()
        elif key in _MOVES:
            form.move(_MOVES[key])
        else:
            form.press(key)

    def paste(self, text: str) -> None:
        self.form.type(text)

    def redraw(self) -> None:
        self._app.invalidate()

    def leave(self, plan: Plan | None = None) -> None:
        if self._app.is_running and not self._app.is_done:
            self._app.exit(result=plan)

    def launch(self, plan: Plan, game: Game, setup: Setup) -> None:
        """Go ahead, after offering the rules if this is the player's first game of its kind."""
        if not self.menu.is_new_to(game):
            self.leave(plan)
            return
        before, work = self.form, self._work

        def back() -> None:
            self.show(before, work)

        def start() -> None:
            self.menu.note_tried(game)
            back()
            self.leave(plan)

        def read() -> None:
            text = game.rules_text(setup)
            self.show(Form(game.title, fixed(text, "", Button("Start the game", start)), back))

        buttons = Button("Read the rules first", read, "r"), Button("Start the game", start, "s")
        self.show(
            Form(game.title, fixed(f"This is your first game of {game.title}.", "", *buttons), back)
        )

    def _restart_work(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = self._work and self._app.create_background_task(self._work())

    def _draw(self, canvas: Canvas) -> None:
        user = self.menu.user
        name = user.name if user.account else f"{user.name} (guest)"
        self.form.draw(canvas, name if self.shows_user else "")
