"""Starting to the menu, and the part of any start that goes on other people's code."""

import os
import subprocess
import sys
import termios
import time

from scripts.benchmarks.speed.processes import DISK, Process, folder_in
from tests.support.programs import NETGAME, ROOT, environment

_FOR_ANY_START = "argparse, asyncio, dataclasses, filelock, json, msgpack, msgspec, sqlite3"
FOR_A_HOST = f"{_FOR_ANY_START}, nacl.bindings"
FOR_THE_MENU = f"{_FOR_ANY_START}, prompt_toolkit"


def importing_s(modules: str) -> float:
    code = f"import gc; gc.disable(); import {modules}; print(0, flush=True)"
    with Process(sys.executable, "-c", code) as process:
        process.hear()
        return process.heard_at - process.started_at


def menu_s(*command: str) -> float:
    return _shown_s("Quit", "en", *command)


def table_s(code: str) -> float:
    """Arabic has no console, so each language is timed in `plain`, until its first choice."""
    return _shown_s(" 1) ", code, *NETGAME, "play", "basra", "--seats=human,bot", "--ui=plain")


def _shown_s(text: str, code: str, *command: str) -> float:
    with folder_in(DISK) as home:
        env = environment(NETGAME_HOME=home, TERM="xterm-256color", LANGUAGE=code)
        near, far = os.openpty()
        termios.tcsetwinsize(near, (24, 80))
        shown, began = b"", time.monotonic()
        # It is started as the programs that it is compared with are. pexpect forks far more slowly.
        with subprocess.Popen(command, stdin=far, stdout=far, cwd=ROOT, env=env) as child:
            os.close(far)
            while text.encode() not in shown:
                shown += os.read(near, 65536)
            took_s = time.monotonic() - began
            child.kill()
        os.close(near)
        return took_s
