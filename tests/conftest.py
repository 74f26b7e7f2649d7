import gc
import os
import sys
from contextlib import ExitStack
from functools import cache
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings
from nacl.pwhash import argon2id

from netgame.language import ENGLISH, speak
from tests.simulator.toy_group import toy_group
from tests.simulator.world import doing_each_sum_once
from tests.support import forking, lan, programs
from tests.support.programs import Program
from tests.support.proxy import Proxy
from tests.support.sockets import PageSocket
from tests.support.terminal import Terminal

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--update-golden",
        action="store_true",
        help="rewrite the golden playthroughs and docs/rules.md",
    )
    parser.addoption(
        "--require-browser", action="store_true", help="fail, not skip, without a browser or axe"
    )


def pytest_configure():
    gc.set_threshold(50_000)  # Collection makes little garbage, and a great deal to look through.
    # Syncing hundreds of stores to a real disk is an eighth of their tests' cost.
    memory = os.statvfs("/dev/shm") if os.access("/dev/shm", os.W_OK) else None
    if memory and memory.f_bavail * memory.f_bsize > 2**32 and not memory.f_flag & os.ST_NOEXEC:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", "/dev/shm")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Tests that lose frames sit through timeouts, so they go first, while others have work."""
    items.sort(key=lambda item: "proxy" not in item.fixturenames)


def pytest_collection_finish():
    """Or Python would look through every test and module for garbage, over and over."""
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def quick_starts(tmp_path_factory):
    if sys.platform != "linux":
        yield
        return
    with forking.forking(programs.environment(NETGAME_HOME=tmp_path_factory.mktemp("unused"))):
        programs.Process = forking.Process
        yield


@pytest.fixture(autouse=True, scope="session")
def quick_sums():
    with doing_each_sum_once(), mock.patch.object(argon2id, "str", cache(argon2id.str)):
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's own data or settings."""
    for name in [name for name in os.environ if name.startswith("NETGAME_") or name == "NO_COLOR"]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("NETGAME_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    speak(ENGLISH)
    monkeypatch.setenv("NETGAME_NO_MDNS", "1")
    monkeypatch.setenv("NETGAME_NO_BROWSER", "1")
    return tmp_path / "home"


@pytest.fixture
def toy_deck():
    with toy_group():
        yield


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def start(cleanup):
    """Starts `netgame ... --ui json`."""
    return lambda *args, **options: cleanup.enter_context(Program(*args, **options))


@pytest.fixture
def start_host(start):
    def start_host(*args, game="mancala", **options):
        local = ["--bind", "127.0.0.1", "--port", "0", "--name", "Ana"]
        host = start("host", game, *local, *args, **options)
        host.port = host.expect("listening")["port"]
        host.address = f"127.0.0.1:{host.port}"
        return host

    return start_host


@pytest.fixture
def pair(start_host, start):
    """Ana hosting and Ben joined, each having read the first state."""
    host = start_host()
    guest = start("join", host.address, "--name", "Ben")
    host.expect("state")
    guest.expect("state")
    return host, guest


@pytest.fixture
def proxy(cleanup):
    return lambda *args, **options: cleanup.enter_context(Proxy(*args, **options))


@pytest.fixture
def connect(cleanup):
    """Opens a page's socket, with no browser."""
    return lambda url, **options: cleanup.enter_context(PageSocket(url, **options))


@pytest.fixture
def terminal(cleanup):
    """Starts netgame in a pseudo-terminal."""
    return lambda *args, **options: cleanup.enter_context(Terminal(*args, **options))


@pytest.fixture
def computers(cleanup, tmp_path):
    """Options for `start` that run a program on each of two computers, which share a LAN."""
    if not lan.is_possible():
        assert not os.environ.get("CI"), "CI must be able to make network namespaces"
        pytest.skip("making network namespaces needs Linux, iproute2 and root")
    return [
        {
            "command": lan.inside(name),
            "env": {"NETGAME_NO_MDNS": "", "NETGAME_HOME": tmp_path / name},
        }
        for name in lan.build_lan(cleanup)
    ]
