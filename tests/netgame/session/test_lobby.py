"""A hosted table before its game starts."""

import re

from tests.support.games import SHORT_PACK
from tests.support.programs import run
from tests.support.terminal import ENTER


def test_the_host_can_remove_someone_seat_a_bot_and_start_with_fewer(start_host, start):
    host = start_host("--players", 5, game="durak")
    guests = []
    for name in ("Eve", "Dan", "Ben"):
        guests.append(start("join", host.address, "--name", name))
        guests[-1].expect("joined")
    eve, _, ben = guests
    host.send("remove nobody", "remove EVE", "remove Dan", "bot Clever", "bot EASY", "start")
    assert ": Eve, Dan or Ben." in host.expect("refused")["reason"]
    assert "no bot called 'Clever'" in host.expect("refused")["reason"]
    assert "removed you" in eve.expect("error")["message"] and eve.wait() == 1
    assert ben.expect("joined")["seats"] == [2]
    state = ben.expect("state")
    assert state["names"] == ["Ana", "Pip", "Ben"] and all(state["view"]["hands"][2])
    eve = start("join", host.address, "--name", "Eve")
    host.expect("ask", what="admit", name="Eve")
    host.send("no")
    assert "did not let you in" in eve.expect("error")["message"] and eve.wait() == 1
    assert "no unfinished game" in run("resume", "--name", "Eve").stderr
    host.send("remove Ben")
    host.expect("standin", seat=2)
    assert "removed you" in ben.expect("error")["message"]


def test_a_guests_script_can_change_its_name_before_the_game(start_host, start):
    host = start_host("--players", 3, game="durak")
    start("join", host.address, "--name", "Ben").send("name Benny")
    host.expect("room", where=lambda room: "Benny" in [p["name"] for p in room["people"]])


def test_someone_who_is_knocking_in_plain_is_told_which_languages_there_are(start_host, terminal):
    host = start_host("--via", "example.org")
    guest = terminal("join", host.address, "--name", "Ben", "--ui", "plain")
    host.expect("ask", what="admit")
    guest.press("lang xx", ENTER)
    guest.wait_for("Choose a language")


def test_a_game_cannot_start_with_too_few(start_host):
    host = start_host()
    host.send("start", "remove Ana", "bot")
    assert "cannot be played by 1 player" in host.expect("refused")["reason"]
    assert "only a guest or a bot" in host.expect("refused")["reason"]
    assert host.expect("state")["names"] == ["Ana", "Basil"]


def test_the_lobby_shows_who_is_there_has_chat_and_starts_from_its_menu(terminal):
    host = terminal("host", "durak", "--bind", "127.0.0.1", "--port", 0, "--name", "Ana")
    host.wait_for("Waiting for 3 more players. Type web to invite a phone, or bot to fill")
    guest = terminal("join", re.search(r"netgame join (\S+)", host.text)[1], "--name", "Ben")
    guest.wait_for("● Ana", "● Ben (you)", "○ Free seat")
    guest.press("start", ENTER, "say shall we?", ENTER)
    host.wait_for("Ben: shall we?", "Type start")
    host.pick("This game", "Start with those who are here")
    guest.wait_for("DURAK", "started the game with 2 players")


def test_a_bell_and_the_window_title_say_that_it_is_your_turn(start_host, terminal):
    host = start_host()
    console = terminal("join", host.address, "--name", "Ben")
    console.wait_for("Waiting for Ana")
    assert console.screen.title == "Mancala - netgame" and b"\a\x1b]2;Your" not in console.raw
    host.send("1")
    console.wait_for("YOUR MOVE")
    assert console.screen.title == "Your move - Mancala - netgame"
    console.press("3", ENTER)
    console.wait_for("another go")
    assert console.raw.count(b"\a\x1b]2;Your") == 1, "a second go of your own does not ring"
    console.press("\x03")
    console.wait_for_exit()
    assert console.screen.title == ""


def test_ctrl_c_in_the_lobby_frees_the_seat_and_whoever_quits_a_deal_is_told(start_host, start):
    host = start_host("--players", 3, *SHORT_PACK, game="durak")
    ben = start("join", host.address, "--name", "Ben")
    ben.expect("joined")
    ben.process.terminate()
    assert ben.wait() == 0 and not ben.seen("remark")
    cy = start("join", host.address, "--name", "Cy")
    cy.expect("joined")
    start("join", host.address, "--name", "Di")
    assert cy.expect("state")["names"] == ["Ana", "Cy", "Di"]
    cy.send("quit")
    assert "cannot finish this deal without you" in cy.expect("remark")["text"]


def test_a_phone_that_left_the_lobby_holds_up_the_start_and_its_link_seats_it_again(
    start_host, start, connect
):
    host = start_host("--seats", "web,remote")
    url = host.expect("web")["url"]
    connect(url).sit("Cleo").socket.close()
    ben = start("join", host.address, "--name", "Ben")
    ben.expect("joined")
    assert not ben.seen("state") and len({link["url"] for link in host.seen("web")}) == 1
    assert connect(url).until(lambda page: page["layout"])["people"] == [0]
    assert ben.expect("state")["names"] == ["Cleo", "Ben"]
