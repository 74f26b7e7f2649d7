"""The prompt_toolkit application around the screen. However it ends, the terminal is restored."""

import asyncio
from contextlib import suppress

from prompt_toolkit.filters import Condition

from engines.words import Message, joined
from netgame.errors import Failure
from netgame.session.session import DROPPED, Session
from netgame.table import events
from netgame.table.snapshot import Phase
from netgame.terminal.output import write_line
from netgame.ui.console.canvas import Canvas
from netgame.ui.console.canvas_control import CanvasControl
from netgame.ui.console.full_screen import FullScreen
from netgame.ui.console.keys import TableKeys
from netgame.ui.console.knock_line import draw_waiting
from netgame.ui.console.layout import Layout
from netgame.ui.console.replayer import Replayer
from netgame.ui.console.window import Window
from netgame.view.controller import OpenScreen, ScreenEvent
from netgame.view.display import Display
from netgame.view.screen import Follow, KnockShown, Rung, Screen, Told

_CLOCK_S = 0.25


class Console:
    live = True

    def __init__(self, session: Session, display: Display) -> None:
        self._session = session
        self._display = display
        self._was_due = False
        self._statuses: object = None
        self._keys: TableKeys | None = None
        """Its window is the one on show, which stays until the next table has been joined."""

    def follow(self, open_screen: OpenScreen) -> None:
        self._newest = Window(open_screen, self._display, self._on_event)
        if self._keys is None:
            self._keys = keys = TableKeys(self._newest, self._session.quit)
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
                self._redraw_if_changed()

        self._app.create_background_task(keep_time())

    def _redraw_if_changed(self) -> None:
        """Heartbeats and the clock mostly change nothing that is worth drawing."""
        if self._newest.controller.has_joined:
            screen = self._newest.controller.screen()
            statuses = (
                screen.link,
                screen.status,
                screen.turn and screen.turn.status,
                screen.off,
                screen.replies,
                self._newest.controller.lingering.trick,
            )
            if statuses != self._statuses or screen.hints:
                self._statuses = statuses
                self._app.invalidate()

    def _on_event(self, event: ScreenEvent) -> None:
        if isinstance(event, Follow):
            self.follow(event.open_screen)
        window, keys = self._newest, self._keys
        if not (keys and window.controller.has_joined):
            if keys and isinstance(event, events.Departed):
                write_line(self._display.read(keys.window.controller.farewell()))
            self._app.invalidate()  # The last table's window may still be typed at.
            return
        if (last := keys.window) is not window:
            # A chat line that is half typed belongs to the room.
            window.entry.chat, window.entry.chatting = last.entry.chat, last.entry.chatting
            keys.window = window
        self._follow_review(keys, event)
        match event:
            case events.Departed():
                write_line(self._display.read(window.controller.farewell()))
                return
            case events.Refresh():
                if self._app.is_running:
                    self._redraw_if_changed()
                return
            case Told([line]) if line is DROPPED.text:
                self._app.renderer.reset()  # Each frame builds on the last, and some never arrived.
            case events.Returned(call) if call:
                self._ring()
            case events.Settled() | events.Asked() | events.Answered():
                self._call_player(window.screen)
            case KnockShown(is_alone=True) | Rung():
                self._ring()
        self._app.invalidate()

    def _follow_review(self, keys: TableKeys, event: ScreenEvent) -> None:
        """It gives way to anything at the table that needs the player."""
        controller = keys.window.controller

        def leave() -> None:
            assert keys.review
            replay, keys.review = keys.review.replay, None
            replay.close()
            try:
                if replay.branch:
                    self._session.play_on(replay.branch)
            except Failure as failure:
                controller.refusal = str(failure)
            self._app.invalidate()

        if keys.review and not controller.is_free_to_review:
            leave()
        elif isinstance(event, events.ReviewWanted) and not event.line.argument:
            keys.review = Replayer(self._session.review_at(controller), self._display, leave)
            keys.review.replay.subscribe(self._app.invalidate)

    def _ring(self) -> None:
        if self._display.has_sound:
            self._app.output.bell()

    def _call_player(self, screen: Screen) -> None:
        """Say in the window's title whose turn it is, and ring when a friend has made it yours."""
        if screen.is_due and not self._was_due and screen.is_shared:
            self._ring()
        self._was_due = screen.is_due
        title = joined(
            [Message("Your move") if screen.is_due else "", screen.game, "netgame"], " - "
        )
        self._app.output.set_title(self._display.read(title))
        self._app.output.flush()


def _application(keys: TableKeys, display: Display) -> FullScreen:
    def draw(canvas: Canvas) -> None:
        window = keys.window
        if not window.controller.has_joined:
            draw_waiting(canvas, window.controller.arrival)
        elif keys.review:
            keys.review.draw(canvas)
            window.knock.draw(canvas.part(0, 0, height=1), window.screen.knocks)
        else:
            Layout(window).draw(canvas)

    def has_started() -> bool:
        return keys.window.controller.phase not in (Phase.ARRIVING, Phase.LOBBY)

    control = CanvasControl(
        draw,
        lambda up: (keys.review or keys.window).scroll(up),
        display,
        showing=lambda: keys.review or keys.window.showing,
        clicked=lambda: keys.window.keys.clicked(),
        explain=lambda topic: None if keys.review else keys.window.explain(topic),
    )
    # Until the game starts, the mouse is better left free to copy the invitation.
    return FullScreen(control, keys, Condition(has_started))
