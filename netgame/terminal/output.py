"""Writing lines to standard output, whose reader may go away or stop reading."""

import asyncio
import errno
import io
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar, cast

from engines.words import Message, Reader
from netgame.errors import Failure, cause_of
from netgame.language import own_reader
from netgame.language.rendering import rendered
from netgame.terminal.backlog import Backlog
from netgame.terminal.windows import allow_escapes

T = TypeVar("T")

_CLOSED = (errno.EPIPE, errno.EIO, errno.EINVAL)  # A pipe, a terminal, a pipe on Windows.


class ReaderGone(Exception):
    """Whatever was reading standard output has closed it, which is a way to quit."""


class QueuedOutput(io.TextIOWrapper):
    """Standard output while a table runs, which must go on whether or not anything reads it."""

    def __init__(self, real: io.TextIOWrapper) -> None:
        self._loop = asyncio.get_running_loop()
        self._changed = asyncio.Event()
        # Not through the buffer, whose lock a stuck thread would be holding at shutdown.
        file = cast(io.RawIOBase, getattr(real.buffer, "raw", real.buffer))
        self.backlog = Backlog(file, self._wake)
        buffer = cast(io.BufferedWriter, self.backlog)
        super().__init__(buffer, real.encoding, real.errors, write_through=True)

    async def until(self, condition: Callable[[], object]) -> None:
        """It is tried again whenever the backlog empties or fails."""
        while not condition():
            self._changed.clear()
            await self._changed.wait()

    def check(self) -> None:
        if self.backlog.error:
            raise _why_not_written(self.backlog.error) from self.backlog.error

    def _wake(self) -> None:
        with suppress(RuntimeError):  # The loop has closed, and the program is on its way out.
            self._loop.call_soon_threadsafe(self._changed.set)


@contextmanager
def queued_output() -> Iterator[QueuedOutput]:
    """Stand in for sys.stdout. If its backlog is left unwritten, so is everything after."""
    real = cast(io.TextIOWrapper, sys.stdout)
    real.flush()
    allow_escapes(real)  # The console allows them only during its flush, which a write may outlast.
    sys.stdout = output = QueuedOutput(real)
    try:
        yield output
    finally:
        is_stuck = not output.backlog.is_empty
        sys.stdout = io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8") if is_stuck else real


async def room_to_write() -> None:
    """Wait while the reader is far behind."""
    if isinstance(output := sys.stdout, QueuedOutput) and output.backlog.is_backed_up:
        await output.until(lambda: not output.backlog.is_backed_up)


def write_note(words: str, end: str = "\n") -> None:
    """Write to standard error, which a person sees even if the output has been sent to a file."""
    print(own_reader()(words), end=end, file=sys.stderr, flush=True)


def write_line(words: str) -> None:
    text = words if type(words) is str else own_reader()(words)
    try:
        sys.stdout.write(f"{text}\n")  # In one write, even if output is unbuffered.
        if not isinstance(sys.stdout, QueuedOutput):
            sys.stdout.flush()
    except (OSError, KeyboardInterrupt) as error:
        # Or the interpreter would trip over the same pipe as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, OSError):
            raise _why_not_written(error) from error
        raise


def write_json(value: object) -> None:
    write_line(json.dumps(for_a_program(value)))


def for_a_program(value: T) -> T:
    """Only its sentences are in the language that was asked for. Cards stay as they are typed."""
    reader = own_reader()
    return (
        rendered(value, Reader(reader.catalogue, str, reader.command))
        if reader.catalogue
        else value
    )


def _why_not_written(error: OSError) -> Exception:
    if error.errno in _CLOSED:
        return ReaderGone()
    return Failure(
        Message("Could not write the output ({cause}). Send it elsewhere.", cause=cause_of(error))
    )
