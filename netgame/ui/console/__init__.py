"""The full-screen console."""

import sys


def is_usable() -> bool:
    """False where the terminal turns out not to be one, as in Git Bash on Windows."""
    if sys.platform == "win32":
        from prompt_toolkit.output import create_output
        from prompt_toolkit.output.win32 import NoConsoleScreenBufferError

        try:
            create_output()
        except NoConsoleScreenBufferError:
            return False
    return True
