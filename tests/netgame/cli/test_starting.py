"""A command loads only what it needs, which is most of what makes it start quickly."""

import subprocess
import sys

import pytest

from engines.registry import GAMES
from tests.support.programs import Program

REPORTING_ITS_MODULES = [
    sys.executable,
    "-c",
    "import sys; from netgame.cli.main import main; main(); print(*sys.modules, file=sys.stderr)",
]
HEAVY = {
    "cryptography",
    "ifaddr",
    "importlib.metadata",
    "multiprocessing",
    "netgame.study",
    "prompt_toolkit",
    "segno",
    "spake2",
    "wcwidth",
    "websockets",
    "zeroconf",
}
OTHER_GAMES = {f"engines.{name.replace('-', '_')}" for name in GAMES if name != "mancala"}
OTHER_GAMES.add("engines.cardgame")


def test_a_json_host_and_its_guest_load_no_library_or_game_that_they_do_not_need(start_host, start):
    host = start_host(command=REPORTING_ITS_MODULES)
    guest = start("join", host.address, command=REPORTING_ITS_MODULES)
    for program in (host, guest):
        program.expect("state")
    for program in (guest, host):
        program.finish()
        loaded = set(program.errors.split())
        assert "engines.mancala" in loaded
        assert not loaded & (HEAVY | OTHER_GAMES)


def test_the_menu_loads_none_of_the_code_for_a_table():
    menu = "netgame.cli.main, netgame.cli.menu, netgame.ui.console.menu_app"
    command = [sys.executable, "-c", f"import sys, {menu}; print(*sys.modules)"]
    loaded = set(subprocess.check_output(command, text=True).split())
    assert "prompt_toolkit" in loaded
    assert not loaded & {"engines.scene", "nacl", "netgame.table", "protocol.match"}


def test_wrong_usage_is_reported_without_loading_the_table():
    with Program("hots", command=REPORTING_ITS_MODULES) as program:
        program.expect("error")
        program.finish()
    assert not set(program.errors.split()) & {"asyncio", "sqlite3", "nacl"}


@pytest.mark.parametrize("name", GAMES)
def test_a_game_is_listed_under_its_own_name(name):
    assert GAMES[name].name == name
