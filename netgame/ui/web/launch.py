"""Opening a page in the player's own browser."""

import os
import subprocess
import sys
import threading
from contextlib import suppress

from netgame.env import is_set


def open_in_browser(url: str) -> None:
    """In a process of its own, since a browser may block, and print over the table."""
    has_desktop = sys.platform in ("win32", "darwin") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
    if is_set("NETGAME_NO_BROWSER") or not has_desktop:
        return
    with suppress(OSError):  # The address is on the screen too.
        opener = subprocess.Popen(
            [sys.executable, "-I", "-m", "webbrowser", "-t", url],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        threading.Thread(target=opener.wait, daemon=True).start()
