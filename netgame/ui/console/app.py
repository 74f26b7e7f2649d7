"""The prompt_toolkit application around the screen. However it ends, the terminal is restored."""

import asyncio
from contextlib import suppress
from functools import partial

from prompt_toolkit.filters import Condition

from netgame.session.run import DROPPED
from netgame.table import events
from netgame.table.table import Table
from netgame.terminal.output import write_line
from netgame.ui.console.canvas_control import CanvasControl
from netgame.ui.console.full_screen import FullScreen
from netgame.ui.console.keys import TableKeys
from netgame.ui.console.layout import draw_screen
from netgame.ui.console.screen import Screen
from netgame.view import status
from netgame.view.display import Display

_CLOCK_S = 0.5


class Console:
    live = True

    def __init__(self, table: Table, display: Display) -> None:
        self._table = table
        self._screen = screen = Screen(table, display, lambda: self._app.invalidate())
        self._was_due = False
        self._statuses: tuple[status.Status, ...] = ()
        control = CanvasControl(
            partial(draw_screen, screen),
            screen.scroll,
            display,
            showing=lambda: (table.seq, screen.curtain.viewer, id(screen.overlay)),
            clicked=screen.guard.clicked,
        )
        # Until the game starts, the mouse is better left free to copy the invitation.
        mouse = Condition(lambda: table.match.started)
        self._app: FullScreen = FullScreen(control, TableKeys(screen), mouse)
        table.subscribe(self._on_event)

    async def run(self) -> None:
        try:
            self._screen.guard.pressed("enter")  # The one that started the game may still be down.
            await self._app.show(self._start_tasks, sigint=False)
        finally:
            self._screen.guard.close()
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
