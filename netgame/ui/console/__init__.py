"""The full-screen console."""

import sys

from prompt_toolkit.output import create_output

from netgame.table import Table
from netgame.ui.console.app import Console
from netgame.ui.display import Display


def open_console(table: Table, display: Display) -> Console | None:
    """None where the terminal turns out not to be one, as in Git Bash on Windows."""
    if sys.platform == "win32":
        from prompt_toolkit.output.win32 import NoConsoleScreenBufferError

        try:
            return Console(table, display, create_output())
        except NoConsoleScreenBufferError:
            return None
    return Console(table, display, create_output())
