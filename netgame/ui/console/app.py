"""The prompt_toolkit application around the screen. However it ends, the terminal is restored."""

import asyncio
from contextlib import suppress

from prompt_toolkit.filters import Condition

from netgame.errors import Failure
from netgame.session.session import DROPPED, Session
from netgame.table import events
from netgame.table.table import Table
from netgame.terminal.output import write_line
from netgame.ui.console.canvas import Canvas
from netgame.ui.console.canvas_control import CanvasControl
from netgame.ui.console.full_screen import FullScreen
from netgame.ui.console.keys import TableKeys
from netgame.ui.console.knock_line import draw_waiting
from netgame.ui.console.layout import draw_screen
from netgame.ui.console.replayer import Replayer
from netgame.ui.console.screen import Screen
from netgame.view import parting, status
from netgame.view.controller import ScreenEvent
from netgame.view.display import Display
from protocol.node.effects import Knocked

_CLOCK_S = 0.25


class Console:
    live = True

    def __init__(self, session: Session, display: Display) -> None:
        self._session = session
        self._display = display
        self._was_due = False
        self._statuses: tuple[status.Status | None, ...] = ()
        self._keys: TableKeys | None = None
        """Its screen is the one on show, which stays until the next table has been joined."""

    def follow(self, table: Table) -> None:
        self._newest = Screen(table, self._display, self._on_event)
        if self._keys is None:
            self._keys = keys = TableKeys(self._newest, lambda: self._session.table.quit())
            self._app = _application(keys, self._display)

    async def run(self) -> None:
        try:
            await self._app.show(self._start_clock, sigint=False)
        finally:
            with suppress(OSError):  # The terminal may be what has gone.
                self._app.output.clear_title()
                self._app.output.flush()

    def _start_clock(self) -> None:
        async def keep_time() -> None:
            while True:
                await asyncio.sleep(_CLOCK_S)
                self._on_event(events.Refresh())

        self._app.create_background_task(keep_time())

    def _on_event(self, event: ScreenEvent) -> None:
        screen, table = self._newest, self._newest.table
        if self._keys and not table.joined and isinstance(event, events.Departed):
            write_line(parting.farewell(self._keys.screen.table))
        if not (self._keys and table.joined):
            self._app.invalidate()  # The last table's screen may still be typed at.
            return
        if (last := self._keys.screen) is not screen:
            # A chat line that is half typed belongs to the room.
            screen.entry.chat, screen.entry.chatting = last.entry.chat, last.entry.chatting
            self._keys.screen = screen
        self._follow_review(self._keys, event)
        if isinstance(event, events.Departed):
            write_line(parting.farewell(table))
        elif not isinstance(event, events.Refresh):
            if event is DROPPED:
                self._app.renderer.reset()  # Each frame builds on the last, and some never arrived.
            if isinstance(event, events.Settled | events.Asked | events.Answered):
                self._call_player(table)
            if isinstance(event, Knocked) and table.knocks == [event]:
                self._ring()
            if isinstance(event, events.Nudged) and set(event.seats) & set(table.people):
                self._ring()
            self._app.invalidate()
        elif self._app.is_running:
            # Heartbeats come every second, and mostly change nothing worth drawing.
            statuses = status.link(table), screen.controller.status(), status.turn_time(table)
            if statuses != self._statuses or screen.hints.is_open:
                self._statuses = statuses
                self._app.invalidate()

    def _follow_review(self, keys: TableKeys, event: ScreenEvent) -> None:
        """It gives way to anything at the table that needs the player."""
        table = keys.screen.table

        def leave() -> None:
            assert keys.review
            replay, keys.review = keys.review.replay, None
            replay.close()
            try:
                if replay.branch:
                    self._session.play_on(replay.branch)
            except Failure as failure:
                keys.screen.controller.refusal = str(failure)
            self._app.invalidate()

        if keys.review and not table.is_free_to_review:
            leave()
        elif isinstance(event, events.ReviewWanted) and not event.line.argument:
            keys.review = Replayer(self._session.review(table), self._display, leave)
            keys.review.replay.on_change = self._app.invalidate

    def _ring(self) -> None:
        if self._display.has_sound:
            self._app.output.bell()

    def _call_player(self, table: Table) -> None:
        """Say in the window's title whose turn it is, and ring when a friend has made it yours."""
        match, output = table.match, self._app.output
        is_own_turn = table.seat in match.to_move and not table.auto_moves.is_about_to_pass
        is_due = table.is_asked or is_own_turn
        if is_due and not self._was_due and table.is_shared:
            self._ring()
        self._was_due = is_due
        output.set_title(f"{'Your move - ' if is_due else ''}{match.game.title} - netgame")
        output.flush()


def _application(keys: TableKeys, display: Display) -> FullScreen:
    def draw(canvas: Canvas) -> None:
        if not keys.screen.table.joined:
            draw_waiting(canvas, keys.screen.table)
        elif keys.review:
            keys.review.draw(canvas)
            keys.screen.knock.draw(canvas.part(0, 0, height=1))
        else:
            draw_screen(keys.screen, canvas)

    def has_started() -> bool:
        return keys.screen.table.joined and keys.screen.table.match.started

    control = CanvasControl(
        draw,
        lambda up: (keys.review or keys.screen).scroll(up),
        display,
        showing=lambda: keys.review or keys.screen.showing,
        clicked=lambda: keys.screen.keys.clicked(),
    )
    # Until the game starts, the mouse is better left free to copy the invitation.
    return FullScreen(control, keys, Condition(has_started))
