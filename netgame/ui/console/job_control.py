"""Giving the terminal back when the program is stopped, and taking it again after `fg`."""

import asyncio
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from prompt_toolkit import Application

if sys.platform == "win32":

    @contextmanager
    def job_control(app: Application[Any]) -> Iterator[None]:
        yield

else:

    @contextmanager
    def job_control(app: Application[Any]) -> Iterator[None]:
        """To be entered before the application starts: `raw` goes back to the modes of now."""
        loop, raw = asyncio.get_running_loop(), app.input.raw_mode()

        def stop() -> None:
            app.renderer.erase()
            raw.__exit__(None, None, None)
            loop.remove_signal_handler(signal.SIGTSTP)
            signal.raise_signal(signal.SIGTSTP)
            loop.add_signal_handler(signal.SIGTSTP, stop)
            carry_on()  # With no shell to continue it, a process is not stopped at all.

        def carry_on() -> None:
            if app.is_running:
                raw.__enter__()
                app.renderer.reset()
                app.invalidate()

        if signal.getsignal(signal.SIGTSTP) != signal.SIG_IGN:
            loop.add_signal_handler(signal.SIGTSTP, stop)
        loop.add_signal_handler(signal.SIGCONT, carry_on)
        try:
            yield
        finally:
            loop.remove_signal_handler(signal.SIGCONT)
            loop.remove_signal_handler(signal.SIGTSTP)
