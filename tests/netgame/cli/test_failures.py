"""Each failure is a sentence or two with the next step, and the right exit status."""

import asyncio
import socket
import threading

import pytest

from engines.registry import GAMES
from netgame.net import invitation
from netgame.session.menu import Menu
from netgame.session.plans import NewTable
from netgame.session.seats import default_seats
from netgame.session.session import Session
from netgame.store.database import Database
from netgame.store.peers import Settings
from netgame.table.events import Remark
from protocol.node.messages import Version
from protocol.version import RELEASE
from protocol.wire import frame, pack
from tests.support.programs import events_of, netgame_after, run


def failure(*args, status):
    result = run(*args, "--ui", "json")
    [event] = events_of(result)
    assert (result.returncode, event["event"]) == (status, "error")
    assert result.stderr == event["message"] + "\n"
    return event["message"]


@pytest.fixture
def fake_host(cleanup):
    def fake_host(reply):
        listener = cleanup.enter_context(socket.create_server(("127.0.0.1", 0)))

        def answer():
            cleanup.enter_context(listener.accept()[0]).sendall(reply)

        threading.Thread(target=answer, daemon=True).start()
        return f"127.0.0.1:{listener.getsockname()[1]}"

    return fake_host


@pytest.mark.parametrize(
    ("args", "advice"),
    [
        ("play mancla", "Did you mean mancala?"),
        ("host chess", "Choose mancala"),
        ("hots mancala", "Did you mean host?"),
        ("mancala", "netgame play mancala"),
        ("play mancala --variant kala", "Did you mean kalah?"),
        ("play mancala --rule cups=9", "Choose 1 to 8."),
        ("play mancala --rule cup=3", "Did you mean cups?"),
        ("play mancala --rule cups", "such as beads=3"),
        ("play mancala --players 3", "Seat 2."),
        ("play mancala --seats human,remote", "netgame host mancala"),
        ("play mancala --seats human,bots", "Did you mean bot?"),
        ("play mancala --seats human,bot:randum", "Did you mean random?"),
        ("play mancala --seats human,bot --players 3", "Give one."),
        ("play mancala --think nan", "a number of seconds"),
        ("host mancala --port 99999", "0 to 65535"),
        ("host mancala --seed 1", "--help"),
        ("join 192.168.1", "Give the one on the host's screen"),
    ],
)
def test_wrong_usage(args, advice, home):
    assert advice in failure(*args.split(), status=2)
    assert not home.exists()


def test_a_busy_port(start_host):
    port = start_host().port
    message = failure("host", "mancala", "--bind", "127.0.0.1", "--port", port, status=1)
    assert f"Port {port} is in use" in message and "--port" in message


def test_an_address_that_this_computer_does_not_have():
    assert "not an address of this" in failure("host", "mancala", "--bind", "203.0.113.9", status=1)


def test_nobody_listening():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        assert failure("join", address, status=1) == (
            f"Nobody answered at {address}. "
            "Is the host running, and does its firewall allow that port?"
        )


@pytest.mark.parametrize(
    ("reply", "cause"), [(b"", "stayed silent"), (b"SSH-2.0-OpenSSH\r\n", "not a netgame table")]
)
def test_something_else_listening(fake_host, reply, cause):
    assert cause in failure("join", fake_host(reply), status=1)


def test_a_full_table(pair):
    assert "is full. Add --watch" in failure("join", pair[0].address, status=1)


@pytest.mark.parametrize(
    ("greeting", "who"),
    [
        ([9, "9.1.0", "anything"], "You"),
        ([0, "9.1.0"], "The host"),
    ],
)
def test_another_version_names_both_and_who_should_upgrade(fake_host, greeting, who):
    message = failure("join", fake_host(frame(pack(["netgame", *greeting]))), status=1)
    assert "9.1.0" in message and RELEASE in message and f"{who} should upgrade" in message


@pytest.mark.parametrize(
    ("versions", "advice"),
    [([0], "You should upgrade."), ([99], "The host should upgrade."), ([], "no game called")],
    ids=["older rules", "newer rules", "not the game"],
)
def test_a_guest_without_the_tables_rules_is_told_who_should_upgrade(
    start_host, start, versions, advice
):
    host = start_host(command=netgame_after("import protocol.version as v; v.RELEASE = '9.1.0'"))
    change = f"from engines.registry import GAMES; GAMES.versions = lambda name: {versions}"
    guest = start("join", host.address, command=netgame_after(change))
    message = guest.expect("error")["message"]
    assert "9.1.0" in message and RELEASE in message and advice in message
    assert guest.wait() == 1


def test_the_host_hears_of_a_guest_with_another_version(start_host):
    host = start_host()
    with socket.create_connection(("127.0.0.1", host.port)) as sock:
        sock.sendall(frame(pack(Version(9, "9.1.0"))))
        text = host.expect("remark")["text"]
    assert "9.1.0" in text and RELEASE in text and "You should upgrade" in text


async def test_a_host_that_nobody_reaches_is_given_firewall_advice(home, monkeypatch):
    monkeypatch.setattr(invitation, "LONELY_AFTER_S", 0)
    remarks = asyncio.Queue()

    class Listener:
        live = False

        def follow(self, table):
            table.subscribe(lambda event: isinstance(event, Remark) and remarks.put_nowait(event))
            self.table = table

        async def run(self):
            assert (
                f"TCP port {self.table.snapshot.listening.port} through"
                in (await remarks.get()).text
            )

    game, seats = GAMES["mancala"], default_seats(GAMES["mancala"], 2, hosting=True)
    new = NewTable(game, game.setup(), seats, Settings("Ana", "127.0.0.1", 0), True)
    await Session(Menu(Database(home))).play(new, [Listener()])


def test_someone_who_runs_the_script_is_told_to_run_the_script():
    env = {"NETGAME_LAUNCHER": "scripts/play"}
    assert "scripts/play takes the place of netgame" in run("resume", env=env).stderr
    left = run("play", "mancala", "--ui", "plain", lines="3\nquit\n", env=env).stdout
    assert "scripts/play resume " in left and "netgame resume" not in left
