"""What the port that serves a page refuses, and how the page is opened."""

import os
import re
import signal
import socket
import subprocess
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from netgame.ui.web.guard import MAX_REQUEST_BYTES, MOST_STRANGERS
from netgame.ui.web.site import MAX_MESSAGE_BYTES, MESSAGE_RATE
from netgame.ui.web.viewer import Presenter
from tests.support.programs import NETGAME, PATIENCE_S, environment, run
from tests.support.sockets import beside, fetch, opens_nothing
from tests.support.terminal import ENTER, ESCAPE, RIGHT


def closing_code(page):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            page.read()
    return closed.value.rcvd.code


def test_a_players_own_page_is_on_loopback_alone_with_a_new_token_each_time(play):
    urls = [urlsplit(play("mancala").url) for _ in range(2)]
    assert urls[0].fragment != urls[1].fragment and re.fullmatch(r"\w{22}", urls[0].fragment)
    assert fetch(urls[0].geturl()).status == 200
    with socket.create_server(("127.0.0.2", urls[0].port)):  # Not if it had every address.
        pass


def test_only_the_right_token_host_and_origin_are_answered(start_host, connect):
    host = start_host("--seats", "human,web", "--ui", "web")
    own, url = (host.expect("web")["url"] for _ in range(2))
    site, _, token = url.partition("/#")
    port = urlsplit(url).port
    page = fetch(url)
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert page.headers["Referrer-Policy"] == "no-referrer"
    assert connect(url).until(lambda shown: shown["naming"])
    assert fetch(url, Host=f"localhost:{port}").status == 200

    for wrong in ["", token[:-1], f"{token}a", token.swapcase(), own.partition("#")[2], "é"]:
        assert opens_nothing(beside(url, wrong)), wrong
    assert opens_nothing(url, path="follow"), "other sites can use that path, but not with a link"
    for name in ["rebound.invalid", "127.0.0.1.invalid", "a@127.0.0.1", "127.0.0.2", "[", ""]:
        assert fetch(url, Host=f"{name}:{port}").status == 403, name
    for origin in [
        None,
        "null",
        "http://other.invalid",
        "http://127.0.0.1",
        own.partition("/#")[0],
    ]:
        assert origin is None or fetch(url, Origin=origin).status == 403
        with pytest.raises(InvalidStatus, match="403"):
            connect(url, origin=origin)
    for path in [
        "static/../site.py",
        "static/%2e%2e/site.py",
        "static/",
        token,
        f"{token}/../site.py",
    ]:
        assert fetch(f"{site}/{path}").status == 404, path


def test_other_programs_cookies_are_ignored_up_to_a_limit(play, connect):
    url = play("mancala").url
    cookies = "; ".join(f"app{n}={'é' * 4090}" for n in range(180))
    assert fetch(url, Cookie=cookies).status == 200
    page = connect(url, additional_headers={"Cookie": cookies.replace("é", "e")})
    assert page.type("1") == {"moved": True}
    with socket.create_connection(("127.0.0.1", urlsplit(url).port), PATIENCE_S) as browser:
        request = f"GET / HTTP/1.1\r\nCookie: {cookies}\r\nCookie: {cookies}".encode("latin-1")
        browser.sendall(request[: MAX_REQUEST_BYTES + 1])
        answer = browser.makefile().read()
    assert answer.startswith("HTTP/1.1 431") and "Clear the browser's cookies" in answer


def test_a_page_that_sends_junk_or_too_much_loses_only_its_own_socket(start_host, connect):
    host = start_host("--seats", "human,web", "--ui", "web")
    own, url = connect(host.expect("web")["url"]), host.expect("web")["url"]
    junk = [
        "",
        "[" * 4000,
        '{"a":' + "[" * 4000,
        '{"type": "line"}',
        '{"type": "line", "text": "\\ud800"}',
        b"\xff",
    ]
    for message, code in [*((text, 1003) for text in junk), ("x" * (MAX_MESSAGE_BYTES + 1), 1009)]:
        page = connect(url)
        page.socket.send(message)
        assert closing_code(page) == code, message
    page = connect(url).sit("Cleo")
    assert page.type("say " + "😀" * 300) == {}
    for seen in (-1, 0, 10**30):
        assert page.type("1", seen=seen)["refused"]
    assert page.ask("fold", path=["9"]) == page.ask("look", further=1) == page.ask("lift") == {}
    with pytest.raises(ConnectionClosed, match="too many messages"):
        for _ in range(5 * MESSAGE_RATE.burst):
            page.ask("lift")
    assert own.type("1") == {"moved": True}


def test_idle_connections_and_old_tabs_make_room_and_do_not_delay_the_exit(play, connect):
    program = play("mancala")
    tabs = [connect(program.url) for _ in range(Presenter.most_tabs + 1)]
    while "farewell" not in tabs[0].read():
        pass
    with ExitStack() as stack:
        address = ("127.0.0.1", urlsplit(program.url).port)
        idle = [
            stack.enter_context(socket.create_connection(address, PATIENCE_S))
            for _ in range(MOST_STRANGERS + 1)
        ]
        assert fetch(program.url).status == 200
        assert idle[0].recv(1) == b""
        idle[-1].setblocking(False)
        with pytest.raises(BlockingIOError):
            idle[-1].recv(1)
        assert tabs[1].type("1") == {"moved": True}
        assert program.finish() == 0 and program.errors == ""


@pytest.fixture
def default_browser(tmp_path):
    """A browser that only says what it was asked to open."""
    os.mkfifo(opened := tmp_path / "opened")
    script = tmp_path / "browser"
    script.write_text(f'#!/bin/sh\necho noise; printf %s "$1" > "{opened}"\n')
    script.chmod(0o755)
    return {"BROWSER": script, "NETGAME_NO_BROWSER": ""}, opened.read_text


def test_web_alone_opens_the_browser_and_runs_until_the_page_quits(default_browser, connect):
    env, opened = default_browser
    with subprocess.Popen(
        [*NETGAME, "play", "mancala", "--ui", "web"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        env=environment(**env),
        text=True,
    ) as process:
        try:
            ticket = opened()
            url = beside(ticket, connect(ticket).read()["go"])
            connect(url).socket.send('{"type": "line", "text": "quit"}')
            said = process.communicate(timeout=PATIENCE_S)[0]
        finally:
            process.send_signal(signal.SIGKILL)
    assert process.returncode == 0
    assert re.search(rf"{beside(url, '')}\w{{22}}", said) and ticket not in said
    assert "The game is saved" in said and "noise" not in said


def test_the_menu_can_show_games_in_the_browser(default_browser, terminal, connect):
    env, opened = default_browser
    menu = terminal(env=env)
    menu.wait_for("Play as a guest")
    menu.press("g")
    menu.wait_for("Main menu")
    menu.press("t")
    menu.wait_for("Show games")
    menu.click(*menu.find("Show games"))
    menu.press(RIGHT)
    menu.wait_for("in the browser too")
    menu.press(ESCAPE)
    menu.wait_for("Main menu")
    menu.press("p")
    menu.wait_for("Seat 2")
    menu.press(ENTER)
    menu.wait_for("first game")
    menu.press("s")
    menu.wait_for("YOUR MOVE")
    ticket = opened()
    connect(beside(ticket, connect(ticket).read()["go"])).type("1")
    menu.wait_for("You sowed cup 1")


def test_a_table_can_be_opened_in_the_browser_in_mid_game(start, connect):
    program = start("play", "mancala", "--seats", "human:Ana,human:Ben")
    program.send("1", "browser", "browser")
    first, second = (program.expect("web", seat=None)["url"] for _ in range(2))
    assert first == second
    assert "1. Ana sowed cup 1" in connect(first).until(lambda page: page["history"])["history"][1]


def test_two_front_ends_cannot_share_the_terminal():
    result = run("play", "mancala", "--ui", "console", "--ui", "plain", "--ui", "web")
    assert result.returncode == 2 and "share one terminal" in result.stderr


def test_a_friend_on_the_lan_reaches_the_seats_page_and_not_the_hosts(computers, start):
    here, there = computers
    host = start("host", "durak", "--seats", "human,web", "--no-announce", "--ui", "web", **here)
    own, seat = (host.expect("web")["url"] for _ in range(2))
    assert seat.startswith("http://192.168.1.20:7560/")
    sit = """if True:
        import sys
        from tests.support.sockets import PageSocket, fetch
        own, seat = sys.argv[1:]
        print(fetch(seat.replace("192.168.1.20", "[fd00::20]")).status)
        with PageSocket(seat) as page:
            page.sit("Cleo")
        fetch(own.replace("127.0.0.1", "192.168.1.20"))
    """
    python = there["command"][:-2]
    friend = subprocess.run(
        [*python, "-c", sit, own, seat], env=environment(), capture_output=True, text=True
    )
    assert friend.stdout == "200\n" and "ConnectionRefusedError" in friend.stderr
    assert host.expect("state")["names"][1] == "Cleo"
