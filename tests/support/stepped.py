"""netgame, with the pauses between keys in a test's hands: each lasts until SIGUSR1."""

import signal
import sys
from asyncio import BaseEventLoop

from netgame.view import key_guard

key_guard.QUIET_S = key_guard.TYPING_S = _ENDLESS_S = 1e6
_call_later, _pauses = BaseEventLoop.call_later, []


def _end_pauses():
    while _pauses:
        timer, callback, args = _pauses.pop(0)
        if not timer.cancelled():
            timer.cancel()
            callback(*args)


def _note_pauses(loop, delay, callback, *args, **options):
    timer = _call_later(loop, delay, callback, *args, **options)
    if delay == _ENDLESS_S:
        _pauses.append((timer, callback, args))
        loop.add_signal_handler(signal.SIGUSR1, _end_pauses)
    return timer


if __name__ == "__main__":
    from netgame.cli.main import main

    BaseEventLoop.call_later = _note_pauses
    sys.exit(main())
