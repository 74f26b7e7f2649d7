"""A stream whose writer never waits on a reader that has stopped.

What the reader has no room for is kept, and a thread passes it on in order. The file stays in
blocking mode, because that mode is shared with every other program on the terminal or pipe.
"""

import io
import select
import sys
import threading
from collections import deque
from collections.abc import Callable
from typing import Any

KEPT_BYTES = 8 * 1024 * 1024
_BACKED_UP_BYTES = 64 * 1024
_FLUSH_S = 0.1


class Backlog(io.RawIOBase):
    """Past KEPT_BYTES it drops the oldest writes, each whole. So the last ones always arrive."""

    def __init__(self, file: io.RawIOBase, on_done: Callable[[], object]) -> None:
        """`on_done` is called, from any thread, when all that was kept has gone or failed to."""
        self.error: OSError | None = None
        """Why writing failed. All that comes after is discarded."""
        self.has_dropped = False
        self._file = file
        self._on_done = on_done
        self._is_terminal = file.isatty()
        self._lock = threading.Lock()
        self._kept: deque[bytes] = deque()
        self._kept_bytes = 0
        self._empty = threading.Event()
        self._empty.set()
        self._is_worth_waiting = False

    @property
    def is_empty(self) -> bool:
        return self._empty.is_set()

    @property
    def is_backed_up(self) -> bool:
        return self._kept_bytes > _BACKED_UP_BYTES or self.error is not None

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._file.fileno()

    def isatty(self) -> bool:
        return self._is_terminal

    def write(self, data: Any) -> int:
        with self._lock:
            if not self._empty.is_set():
                self._keep(bytes(data))
            elif not self.error and (rest := self._write_what_fits(bytes(data))):
                self._empty.clear()
                self._is_worth_waiting = True
                # A daemon, so that it cannot hold up the exit.
                threading.Thread(target=self._pass_on, args=[rest], daemon=True).start()
        return len(data)

    def flush(self) -> None:
        """Give a reader that was keeping up a moment: a console flushes before it suspends."""
        if self._is_worth_waiting:
            self._is_worth_waiting = False
            self._empty.wait(_FLUSH_S)

    def _write_what_fits(self, data: bytes) -> bytes:
        """Returns the rest. Neither a terminal nor Windows will say how much would fit."""
        if sys.platform != "win32" and not self._is_terminal:
            try:
                while data and select.select([], [self._file], [], 0)[1]:
                    data = data[self._file.write(data[: select.PIPE_BUF]) or 0 :]
            except OSError as error:
                self.error, data = error, b""
                self._on_done()
        return data

    def _keep(self, data: bytes) -> None:
        self._kept.append(data)
        self._kept_bytes += sys.getsizeof(data)
        while self._kept_bytes > KEPT_BYTES and len(self._kept) > 1:
            self._take_oldest()
            self.has_dropped = True

    def _take_oldest(self) -> bytes:
        self._kept_bytes -= sys.getsizeof(self._kept[0])
        return self._kept.popleft()

    def _pass_on(self, data: bytes) -> None:
        while True:
            try:
                self._write_all(data)
            except OSError as error:
                self.error = error
            with self._lock:
                if self.error or not self._kept:
                    self._kept.clear()
                    self._kept_bytes = 0
                    self._empty.set()
                    break
                data = self._take_oldest()
        self._on_done()

    def _write_all(self, data: bytes) -> None:
        while data:
            written = self._file.write(data)
            if written is None:  # Another program has left the file in non-blocking mode.
                select.select([], [self._file], [])
            data = data[written or 0 :]
