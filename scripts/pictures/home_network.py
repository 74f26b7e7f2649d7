"""Ana's computer and Ben's as network namespaces, so that pictures show a home's addresses."""

import shlex
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from playwright.sync_api import Browser

from scripts.far_away.computers import Computer
from tests.support import lan
from tests.support.browser import CHROMIUM
from tests.support.programs import ROOT
from tests.support.terminal import Terminal


@contextmanager
def two_computers() -> Iterator[tuple[Computer, Computer]]:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        host, guest = lan.build_lan(stack)
        ana = Computer.at(host, "192.168.1.20", Path(folder), stack)
        ben = Computer.at(guest, "192.168.1.21", Path(folder), stack)
        ana.ip("link delete docker0")
        for computer in (ana, ben):
            computer.ip("-6 address flush dev eth0")
        yield ana, ben


def shell_at(computer: Computer, rows: int = 24) -> Terminal:
    """Open a terminal with a shell, in the project's folder."""
    env = {"NETGAME_HOME": computer.folder / "data", "NETGAME_LANG": "en", "PS1": "$ "}
    command = [*computer.shell, "env", f"--chdir={ROOT}", "sh"]
    terminal = computer.stack.enter_context(Terminal(command=command, env=env, rows=rows))
    terminal.wait_for("$")
    return terminal


def browser_at(computer: Computer, like: Browser) -> Browser:
    launcher = computer.folder / "chromium"
    launcher.write_text(f'#!/bin/sh\nexec {shlex.join([*computer.shell, CHROMIUM])} "$@"\n')
    launcher.chmod(0o700)
    flags = ["--no-proxy-server", "--disable-gpu"]
    browser = like.browser_type.launch(executable_path=launcher, args=flags)
    return computer.stack.enter_context(closing(browser))
