"""An application that is one canvas, worked by keys and the mouse."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

from prompt_toolkit import Application
from prompt_toolkit.filters import FilterOrBool
from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.output import create_output

from netgame.ui.console.canvas_control import CanvasControl
from netgame.ui.console.job_control import job_control
from netgame.ui.console.keyboard import NAMED, Keyboard
from netgame.ui.console.theme import STYLE

_ESCAPE_WAIT_S = 0.05
_BREAKS = re.compile(r"[\t\r\n]+")
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class Keyed(Protocol):
    def press(self, key: str) -> None:
        """A character, or a longer name for any other key."""

    def paste(self, text: str) -> None:
        """One line of text, which is never empty."""


class FullScreen(Application[Any]):
    def __init__(self, control: CanvasControl, keyed: Keyed, mouse: FilterOrBool = True) -> None:
        keys = KeyBindings()

        @keys.add(NAMED)
        def _(event: KeyPressEvent) -> None:
            if event.data == "c-l":
                self.renderer.clear()
            else:
                keyed.press(event.data)

        @keys.add(Keys.Any)
        def _(event: KeyPressEvent) -> None:
            if not _NOT_TEXT.match(event.data):
                keyed.press(event.data)

        @keys.add(Keys.BracketedPaste)
        def _(event: KeyPressEvent) -> None:
            if text := _NOT_TEXT.sub("", _BREAKS.sub(" ", event.data.strip("\r\n"))):
                keyed.paste(text)

        super().__init__(
            Layout(Window(control)),
            STYLE,
            key_bindings=keys,
            full_screen=True,
            mouse_support=mouse,
            after_render=control.overprint,
            input=Keyboard(create_input()),
            output=create_output(),  # The library would keep to the first sys.stdout that it saw.
        )
        self.ttimeoutlen = _ESCAPE_WAIT_S

    async def show(self, begin: Callable[[], None] | None = None, *, sigint: bool = True) -> Any:
        """Run until `exit`, or until the terminal has gone."""
        loop = asyncio.get_running_loop()
        previous = loop.get_exception_handler()
        loop.set_exception_handler(self._on_crash)
        try:
            with job_control(self), suppress(EOFError):
                return await self.run_async(
                    begin, set_exception_handler=False, handle_sigint=sigint
                )
        finally:
            loop.set_exception_handler(previous)
        return None

    def _on_crash(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """End the application, so that a bug is reported on a terminal that works."""
        error = context.get("exception")
        if error and not isinstance(error, OSError) and not self.is_done:
            self.exit(exception=error)
