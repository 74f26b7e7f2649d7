"""Turning Ctrl-C, a kill or a closed terminal into a clean way out."""

import asyncio
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_SIGNALS = [getattr(signal, n) for n in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, n)]


@contextmanager
def on_signal(handler: Callable[[], None]) -> Iterator[None]:
    loop = asyncio.get_running_loop()
    previous = {number: signal.getsignal(number) for number in _SIGNALS}
    # Leave alone what the parent had us ignore, as nohup does.
    for number in [number for number, was in previous.items() if was != signal.SIG_IGN]:
        try:
            loop.add_signal_handler(number, handler)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(handler))
    try:
        yield
    finally:
        for number, was in previous.items():
            with suppress(NotImplementedError):
                loop.remove_signal_handler(number)  # Or closing the loop would undo the next line.
            signal.signal(number, was)
