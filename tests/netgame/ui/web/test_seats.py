"""What a browser's seat can see and do, over a bare socket."""

import json
import re
import socket
from contextlib import suppress
from random import Random
from urllib.parse import urlsplit

import pytest
import zxingcpp

from tests.support.browser import CARD
from tests.support.programs import run
from tests.support.sockets import beside, opens_nothing, refusal_at
from tests.support.terminal import DOWN, ENTER, ESCAPE


@pytest.fixture
def mancala(start_host, connect):
    """Ana hosting, and Cleo in a browser, with Ana to move."""
    host = start_host("--seats", "human,web")
    host.url = host.expect("web", seat=1)["url"]
    cleo = connect(host.url).sit("Cleo")
    host.expect("state")
    return host, cleo


def cards_since_last_look(page):
    frames, page.frames = page.frames, []
    return set(CARD.findall("".join(frames)))


@pytest.mark.parametrize("game", ["basra", "crazy-eights", "durak", "bismarck"])
def test_no_page_or_terminal_is_given_a_card_of_another_seat(start_host, start, connect, game):
    host = start_host("--seats", "human,web", "--ui", "web", "--think", 0.02, game=game)
    pages = [connect(host.expect("web")["url"]), connect(host.expect("web")["url"])]
    # A watcher holds no key to the deal, so its page can be sent only what is public.
    watcher = connect(start("join", host.address, "--watch", "--ui", "web").expect("web")["url"])
    watcher.until(lambda page: page["lobby"])
    pages[1].sit("Cleo")
    rng, own, public = Random(1), [set(), set()], set()
    for turn in range(30):
        if not (state := host.expect("state"))["to_move"]:
            break
        assert state["seat"] == 0 and not any(state["view"]["hands"][1])
        watcher.reach(state)
        public |= cards_since_last_look(watcher)
        hands = [page.reach(state)["layout"]["seats"][n]["hand"] for n, page in enumerate(pages)]
        assert hands[0] == state["view"]["hands"][0] and not set(hands[0]) & set(hands[1])
        for page, hand, held in zip(pages, hands, own, strict=True):
            held.update(hand)
            assert cards_since_last_look(page) <= held | public
        assert set(CARD.findall(json.dumps(host.events))) <= own[0] | public
        mover = pages[state["to_move"][0]]
        if turn in (2, 3):
            mover.ask("hints", open=True)
            mover.until(lambda page: page["hints"]["rows"])
            mover.ask("hints", open=False)
        choices = mover.state["layout"]["choices"]
        mover.type(rng.choice([choice["move"] for choice in choices if not choice["risky"]]))
    assert turn > 5


def test_a_browser_has_none_of_its_hosts_powers(start_host, connect):
    host = start_host("--seats", "human,web,bot,web", game="durak")
    cleo = connect(host.expect("web", seat=1)["url"])
    other = host.expect("web", seat=3)["url"]
    assert cleo.type("say hello") == {"refused": "Type your name first."}
    assert cleo.ask("sit", name=" \u202e ") == {"refused": "Type your name first."}
    cleo.sit("ana")
    before = cleo.state["seq"]
    lines = ["start", "bot", "web", "remove Bot", "close", "hints off", "again bots", "links"]
    for line in [*lines, "browser", "quit"]:
        assert cleo.type(line) == {"refused": "Only the host can do that. Ask them."}, line
    cleo.sit("Dev")
    assert cleo.state["seq"] == before
    assert [seat["name"] for seat in cleo.state["seats"]] == ["Ana", "ana (2)", "Basil", None]
    assert urlsplit(other).fragment not in "".join(cleo.frames)


def test_each_side_moves_only_for_itself(mancala):
    host, cleo = mancala
    assert "not your turn" in cleo.type("1")["refused"]
    host.send("1", "2")
    assert "not your turn" in host.expect("refused", input="2")["reason"]
    cleo.type("resign")
    assert cleo.state["status"]["text"] == "Resign and lose?"
    cleo.type("yes")
    assert host.expect("over")["losers"] == [1]
    assert len(host.seen("refused")) == 1


def test_undo_needs_a_yes_from_the_browser_and_from_its_host(mancala):
    host, cleo = mancala
    host.send("1", "undo", "yes")
    assert "must come from the others" in host.expect("refused")["reason"]
    cleo.until(lambda page: page["status"]["text"].startswith("Ana asks to undo 1 move"))
    cleo.type("yes")
    host.expect("answered", what="undo", accepted=True)
    cleo.type("redo")
    host.expect("ask", what="redo", seat=1)
    host.send("no")
    cleo.until(lambda page: page["history"][-1] == "Ana said no.")
    asked = cleo.state["history"][-2]
    assert asked.startswith("You asked to redo 1 move. It is move 1: Ana sowed cup 1")


def test_a_guest_hears_a_browser_by_name_and_sees_it_leave(start_host, start, connect):
    host = start_host("--seats", "web,remote")
    url = host.expect("web", seat=0)["url"]
    guest = start("join", host.address, "--name", "Ben")
    assert guest.expect("joined")["seats"] == [1]
    assert "is full" in start("join", host.address).expect("error")["message"]
    cleo = connect(url).sit("Cleo")
    cleo.type("say hello")
    guest.expect("chat", name="Cleo", text="hello")
    cleo.type("hint")
    guest.expect("hinted", seat=0)
    cleo.socket.close()
    guest.expect("waiting", seats=[0])


def test_a_move_chosen_before_the_table_changed_is_refused(start_host, connect):
    host = start_host("--seats", "web,human")
    cleo = connect(host.expect("web")["url"]).sit("Cleo")
    seen = cleo.state["seq"]
    assert cleo.type("3", seen=seen) == {"moved": True}
    assert "moved on" in cleo.type("1", seen=seen)["refused"]
    assert cleo.type("1", seen=cleo.state["seq"]) == {"moved": True}


def test_the_lan_is_served_only_while_a_seat_is_a_browsers(start_host, connect):
    host = start_host("--players", 3, game="durak")
    host.send("links")
    host.expect("refused", input="links")
    assert not host.seen("web")
    host.send("web")
    first = host.expect("web", seat=1)["url"]
    page = connect(first)
    host.send("remove seat 2")
    while "farewell" not in page.read():
        pass
    host.send("remove ana2", "web", "remove 2", "phone", "remove Seat2")
    assert host.expect("refused")["reason"] == "Nobody has joined yet."
    for url in (first, host.expect("web")["url"], host.expect("web")["url"]):
        assert urlsplit(url).port != 7560
        with pytest.raises(ConnectionRefusedError):
            for _ in range(1000):
                with suppress(ConnectionResetError):
                    socket.create_connection(("127.0.0.1", urlsplit(url).port)).close()
    host.send("web")
    second = host.expect("web", seat=1)["url"]
    assert urlsplit(second).fragment != urlsplit(first).fragment
    assert not opens_nothing(second) and opens_nothing(beside(second, urlsplit(first).fragment))


def test_a_name_cannot_stand_for_another_seat(start_host, connect):
    host = start_host("--seats", "human,web,web", game="durak")
    page = connect(host.expect("web", seat=1)["url"])
    assert "fool" in page.type("rules")["reading"]["text"]
    page.sit("seat 3")
    host.send("remove seat 3")
    seats = page.until(lambda shown: not shown["seats"][2]["browser"])["seats"]
    assert seats[1]["name"] == "seat 3"
    host.send("close")
    assert host.expect("over")["detail"] == "The game was closed with no result."


def test_a_question_about_a_hidden_hand_stays_behind_the_curtain(play, connect):
    program = play("bismarck", "--seats", "human:Ana,human:Ben")
    page, risky = connect(program.url), None
    while not risky:
        page.reach(program.expect("state"))
        page.ask("lift")
        choices = page.state["layout"]["choices"]
        if not (risky := next((choice for choice in choices if choice["risky"]), None)):
            page.type(max(choices, key=lambda choice: choice["cards"])["move"])
    page.type(risky["move"])
    assert risky["cards"][0] in page.state["status"]["text"]
    page.socket.close()
    later = connect(program.url)
    later.until(lambda shown: shown["curtain"])
    assert "Pass to" in later.state["status"]["text"] and not later.state["replies"]
    assert "Pass to" in later.type("yes")["refused"]
    later.ask("lift")
    assert later.type("yes") == {"moved": True}


def test_a_link_follows_its_person_when_the_seats_close_up(start_host, connect):
    host = start_host("--seats", "web,human,web", game="durak")
    unused, url = (host.expect("web", seat=seat)["url"] for seat in (0, 2))
    cleo = connect(url).sit("Cleo")
    host.send("start")
    assert host.expect("web", seat=1)["url"] == url
    page = cleo.reach(host.expect("state"))
    assert page["people"] == [1] and all(page["layout"]["seats"][1]["hand"])
    assert "cancelled" in refusal_at(unused)


def test_a_local_game_can_have_a_browser_whose_link_moves_if_its_port_is_taken(start, connect):
    program = start("play", "basra", "--seats", "web,human", "--bind", "127.0.0.1", "--seed", 1)
    url = urlsplit(program.expect("web", seat=0)["url"])
    hand = connect(url.geturl()).sit("Cleo").reach(program.expect("state"))["layout"]["seats"][0]
    assert program.finish() == 0
    with socket.create_server(("127.0.0.1", url.port)):
        moved = urlsplit(start("resume").expect("web", seat=0)["url"])
    assert (moved.hostname, moved.fragment) == (
        "127.0.0.1",
        url.fragment,
    ) and moved.port != url.port
    assert connect(moved.geturl()).until(lambda page: page["people"])["layout"]["seats"][0] == hand


def test_the_console_shows_a_link_and_a_code_for_each_seat(terminal, connect):
    seats = "human,web,web,bot,remote"  # The status then takes two rows.
    host = terminal("host", "durak", "--seats", seats, "--bind", "127.0.0.1", "--port", 0)
    urls = []
    for seat in (2, 3):
        host.wait_for(f"Scan for seat {seat}", f"Seat {seat}: http")
        urls.append(re.search(rf"Seat {seat}: (\S+)", host.text)[1])
        assert scanned(host.lines) == urls[-1]
        host.press(DOWN)
    for url, name in zip(urls, ["Cleo", "Dev"], strict=True):
        connect(url).sit(name)
    host.press("start", ENTER)
    host.wait_for("trumps", gone="Scan for")
    host.press("links", ENTER)
    host.wait_for(f"Cleo: {urls[0]}")
    assert scanned(host.lines) == urls[0]
    host.press(ESCAPE)
    host.wait_for(gone="Scan for")


def test_the_lobby_shows_the_door_only_while_it_can_seat_someone(terminal):
    host = terminal("host", "mancala", "--door", "--bind", "127.0.0.1", "--port", 0)
    host.wait_for("Scan to come in")
    host.press("web", ENTER)
    host.wait_for("Scan for seat 2", gone="Any phone")
    host.press("remove seat 2", ENTER)
    host.wait_for("Scan to come in")


def test_plain_prints_a_link_and_a_code():
    arguments = ["mancala", "--seats", "human,web", "--bind", "127.0.0.1", "--ui", "plain"]
    lines = run("play", *arguments, lines="quit\n").stdout.splitlines()
    assert scanned(lines) == lines[lines.index("Seat 2 plays in a browser, at:") + 1].strip()


def scanned(lines):
    """What a camera would read from a screen that draws light blocks on a dark ground."""
    width, scale = max(map(len, lines)) + 2, 4
    rows = [
        bytes(255 * (char in light) for char in f" {line}".ljust(width) for _ in range(scale))
        for line in ["", *lines, ""]
        for light in ("█▀", "█▄")
        for _ in range(scale)
    ]
    picture = memoryview(b"".join(rows)).cast("B", (len(rows), width * scale))
    [code] = zxingcpp.read_barcodes(picture)
    return code.text
