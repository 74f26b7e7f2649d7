"""Writing lines to standard output, whose reader may go away or stop reading."""

import errno
import os
import sys
from types import FrameType

from netgame.errors import Failure

_CLOSED = (errno.EPIPE, errno.EIO, errno.EINVAL)  # A pipe, a terminal, a pipe on Windows.


class ReaderGone(Exception):
    """Whatever was reading standard output has closed it, which is a way to quit."""


def write_line(text: str) -> None:
    try:
        sys.stdout.write(f"{text}\n")  # In one write, even if output is unbuffered.
        sys.stdout.flush()
    except (OSError, ReaderGone) as error:
        # Or the interpreter would trip over the same pipe as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, OSError) and error.errno not in _CLOSED:
            raise Failure(
                f"Could not write the output ({error.strerror}). Send it elsewhere."
            ) from error
        raise ReaderGone from error


def abandon_write(frame: FrameType | None) -> None:
    """For a signal handler: give up on a write that is stuck because nothing is reading."""
    if frame and frame.f_code is write_line.__code__:
        raise ReaderGone
