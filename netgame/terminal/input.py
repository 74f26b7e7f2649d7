"""Reading lines from standard input.

It is read only when no line is waiting, so a flood of input cannot fill the memory.
"""

import asyncio
import io
import os
import stat
import sys
import threading
from collections import deque
from contextlib import suppress
from typing import cast

from netgame.terminal.output import write_note
from netgame.terminal.windows import is_terminal

_LONGEST_LINE_BYTES = 16 * 1024


class _Lines:
    """What has been read and not yet taken. It outlasts a reader: a replay can lead to a game."""

    def __init__(self) -> None:
        self._waiting: deque[str] = deque()
        self._unfinished = b""
        self._ended = False

    @property
    def wanted(self) -> bool:
        return not self._waiting and not self._ended

    def take(self) -> str | None:
        return self._waiting.popleft() if self._waiting else None

    def read(self) -> None:
        """Wait for some bytes, and cut them into lines."""
        data = _read_some()
        lines = (self._unfinished + data).split(b"\n")
        self._unfinished = lines.pop()[:_LONGEST_LINE_BYTES] if data or not lines[-1] else b""
        self._waiting += [
            line[:_LONGEST_LINE_BYTES].decode("utf-8", "replace").strip("\r\ufeff")
            for line in lines
        ]
        self._ended = not data


_LINES = _Lines()


def answer_to(question: str) -> str:
    """Ask, and wait for a line."""
    write_note(question, end=" ")
    return sys.stdin.readline().strip()


def is_typed() -> bool:
    return bool(sys.stdin) and is_terminal(sys.stdin)


def drop_half_typed_line() -> bool:
    """The terminal holds it until Enter. Returns False where it cannot be taken away."""
    if sys.platform != "win32":
        import termios

        with suppress(termios.error):
            termios.tcflush(sys.stdin, termios.TCIFLUSH)
            return True
    return False


class LineReader:
    """Lines for the event loop, which watches a pipe itself: a thread would delay every move."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._pipe = _watchable_pipe()
        self._watching = False
        self._was_read: asyncio.Future[None] = self._loop.create_future()

    async def next(self) -> str | None:
        """None once the input has ended."""
        if not _LINES.wanted:
            await asyncio.sleep(0)  # A long script must not keep heartbeats and signals waiting.
        while _LINES.wanted:
            self._was_read = self._loop.create_future()
            if self._pipe is None:
                # A daemon, so that it cannot hold up the exit.
                threading.Thread(target=self._read_in_thread, daemon=True).start()
            elif not self._watching:
                self._watching = True
                self._loop.add_reader(self._pipe, self._on_readable)
            await self._was_read
        return _LINES.take()

    def close(self) -> None:
        if self._watching and self._pipe is not None:
            self._watching = False
            self._loop.remove_reader(self._pipe)

    def _on_readable(self) -> None:
        if _LINES.wanted:
            _LINES.read()
            self._wake()
        else:
            self.close()  # Until the waiting lines have been taken.

    def _read_in_thread(self) -> None:
        _LINES.read()
        with suppress(RuntimeError):  # The loop has closed, and the program is on its way out.
            self._loop.call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        if not self._was_read.done():
            self._was_read.set_result(None)


def _read_some() -> bytes:
    if not sys.stdin:
        return b""
    try:
        # Not through the buffer, whose lock a reading thread would be holding at shutdown.
        return cast(io.BufferedReader, sys.stdin.buffer).raw.read(_LONGEST_LINE_BYTES) or b""
    except (OSError, ValueError):
        return b""


def _watchable_pipe() -> int | None:
    """Windows cannot wait on a pipe, and no system can on a file."""
    with suppress(OSError, ValueError):
        if sys.platform != "win32" and sys.stdin:
            mode = os.fstat(sys.stdin.fileno()).st_mode
            if stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode):
                return sys.stdin.fileno()
    return None
