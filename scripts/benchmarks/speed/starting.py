"""Starting to the menu, and the part of any start that goes on other people's code."""

import sys
import time

import pexpect

from scripts.benchmarks.speed.processes import DISK, Process, folder_in
from tests.support.programs import NETGAME, ROOT, environment

FOR_A_HOST = (
    "argparse, asyncio, dataclasses, filelock, json, msgpack, msgspec, nacl.bindings, sqlite3"
)
FOR_THE_MENU = f"{FOR_A_HOST}, prompt_toolkit"


def importing_s(modules: str) -> float:
    code = f"import gc; gc.disable(); import {modules}; print(0, flush=True)"
    with Process(sys.executable, "-c", code) as process:
        process.hear()
        return process.heard_at - process.started_at


def menu_s() -> float:
    with folder_in(DISK) as home:
        env, began = environment(NETGAME_HOME=home, TERM="xterm-256color"), time.monotonic()
        with pexpect.spawn(NETGAME[0], NETGAME[1:], cwd=ROOT, env=env) as child:
            child.delayafterread = None
            child.expect_exact("Quit")
            return time.monotonic() - began
