"""What a Windows console must be asked, or told, to behave as other terminals do."""

import io
import os
import sys
from typing import TextIO

_ESCAPE_SEQUENCES = 0x4


def write_utf8(*streams: TextIO | None) -> None:
    """Write as input is read. A pipe or a file would otherwise get the legacy code page."""
    if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING"):
        for stream in streams:
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors=stream.errors)


if sys.platform == "win32":
    import ctypes
    import msvcrt

    def is_terminal(stream: TextIO) -> bool:
        """isatty says yes to NUL too."""
        return stream.isatty() and _mode(stream) is not None

    def allow_escapes(stream: TextIO) -> None:
        """A classic console would print them, and so leave a hand on the screen."""
        if stream.isatty() and (mode := _mode(stream)) is not None:
            ctypes.windll.kernel32.SetConsoleMode(_handle(stream), mode | _ESCAPE_SEQUENCES)

    def _mode(stream: TextIO) -> int | None:
        mode = ctypes.c_ulong()
        found = ctypes.windll.kernel32.GetConsoleMode(_handle(stream), ctypes.byref(mode))
        return mode.value if found else None

    def _handle(stream: TextIO) -> ctypes.c_void_p:
        return ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))

else:

    def is_terminal(stream: TextIO) -> bool:
        return stream.isatty()

    def allow_escapes(stream: TextIO) -> None:
        pass
