"""The prompt_toolkit application around the screen. However it ends, the terminal is restored."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any

from prompt_toolkit import Application
from prompt_toolkit.filters import Condition
from prompt_toolkit.layout import Dimension, HSplit, Layout, Window
from prompt_toolkit.output import create_output

from netgame import events, status
from netgame.session import DROPPED
from netgame.table import Table
from netgame.ui.console.canvas import CanvasControl
from netgame.ui.console.full_screen import ESCAPE_WAIT_S
from netgame.ui.console.keys import key_bindings
from netgame.ui.console.layout import draw_keys, draw_screen
from netgame.ui.console.screen import Screen
from netgame.ui.console.theme import STYLE
from netgame.ui.display import Display
from netgame.ui.output import write_line

_CLOCK_S = 0.5


class Console:
    live = True

    def __init__(self, table: Table, display: Display) -> None:
        output = create_output()
        self._table = table
        self._screen = screen = Screen(table, display)
        self._was_due = False
        self._statuses: tuple[status.Status, ...] = ()

        def key_rows() -> int:
            rows = output.get_size().rows
            return 2 if rows >= 22 else 1 if rows >= 16 else 0

        body = CanvasControl(partial(draw_screen, screen), screen.scroll, display)
        keys = CanvasControl(partial(draw_keys, screen), screen.scroll, display)
        root = HSplit(
            [
                Window(body, height=Dimension(min=0)),
                screen.entry.container,
                Window(keys, height=key_rows),
            ]
        )
        self._app: Application[None] = Application(
            Layout(root, screen.entry.window),
            STYLE,
            key_bindings=key_bindings(screen, table.quit),
            full_screen=True,
            # Until the game starts, the mouse is better left free to copy the invitation.
            mouse_support=Condition(lambda: table.match.started),
            before_render=self._follow_focus,
            output=output,
        )
        self._app.key_processor.after_key_press += self._follow_focus
        self._app.ttimeoutlen = ESCAPE_WAIT_S
        table.subscribe(self._on_event)

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        previous = loop.get_exception_handler()
        loop.set_exception_handler(self._on_crash)
        try:
            with suppress(EOFError):
                await self._app.run_async(
                    self._start_tasks, set_exception_handler=False, handle_sigint=False
                )
        finally:
            loop.set_exception_handler(previous)
            with suppress(OSError):  # The terminal may be what has gone.
                self._app.output.clear_title()
                self._app.output.flush()

    def _start_tasks(self) -> None:
        self._app.create_background_task(self._keep_time())
        self._app.create_background_task(self._screen.hints.keep_coming(self._app.invalidate))

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(_CLOCK_S)
            self._on_event(events.Refresh())

    def _follow_focus(self, _: object) -> None:
        self._app.layout.focus(self._screen.entry.window)

    def _on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Departed):
            write_line(status.farewell(self._table))
        elif not isinstance(event, events.Refresh):
            if event is DROPPED:
                self._app.renderer.reset()  # Each frame builds on the last, and some never arrived.
            self._screen.on_event(event)
            if isinstance(event, events.Settled | events.Asked | events.Answered):
                self._call_player()
            self._app.invalidate()
        elif self._app.is_running:
            # Heartbeats come every second, and mostly change nothing worth drawing.
            statuses = (
                status.link(self._table),
                status.situation(self._table, self._screen.curtain),
            )
            if statuses != self._statuses:
                self._statuses = statuses
                self._app.invalidate()

    def _call_player(self) -> None:
        """Say in the window's title whose turn it is, and ring when a friend has made it yours."""
        table, match, output = self._table, self._table.match, self._app.output
        is_due = table.is_asked or table.seat in match.to_move
        if is_due and not self._was_due and table.is_shared:
            output.bell()
        self._was_due = is_due
        output.set_title(f"{'Your move - ' * is_due}{match.game.title} - netgame")
        output.flush()

    def _on_crash(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """End the application, so that a bug is reported on a terminal that works."""
        error = context.get("exception")
        if error and not isinstance(error, OSError) and not self._app.is_done:
            self._app.exit(exception=error)
