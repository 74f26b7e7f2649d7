"""Starting to the menu, and the part of any start that goes on other people's code."""

import sys
import time

import pexpect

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


def _shown_s(text: str, code: str, program: str, *arguments: str) -> float:
    with folder_in(DISK) as home:
        env = environment(NETGAME_HOME=home, TERM="xterm-256color", LANGUAGE=code)
        began = time.monotonic()
        with pexpect.spawn(program, list(arguments), cwd=ROOT, env=env) as child:
            child.delayafterread = None
            child.expect_exact(text)
            return time.monotonic() - began
