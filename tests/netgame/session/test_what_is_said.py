"""Screens say what is so about people who come, wait and go."""

import pytest

from tests.support.evening import arrive, finish
from tests.support.games import SHORT_PACK
from tests.support.programs import events_of, run
from tests.support.sockets import PageSocket, listening_at
from tests.support.terminal import ENTER


@pytest.fixture
def page_of(connect):
    def page_of(program):
        program.send("browser")
        return connect(program.expect("web", seat=None)["url"])

    return page_of


def told(page, words):
    return " ".join(page.until(lambda page: words in " ".join(page["history"]))["history"])


def test_a_phone_that_went_away_is_not_said_to_have_agreed(start_host, start, page_of):
    ana = start_host("--seats", "human,web,remote", *SHORT_PACK, game="durak")
    with PageSocket(ana.expect("web")["url"]) as phone:
        phone.sit("Cleo")
        ben = start("join", ana.address, "--name", "Ben")
        ana.expect("state")
        ben.kill()
        ana.expect("link", status="lost")
        page = page_of(ana)
        ana.send("standin Ben")
        phone.until(lambda page: "Yes" in dict(page["replies"]))
    assert "agreed" not in told(page, "A bot (normal) has Ben's seat")


def test_a_request_that_a_return_ends_is_nobodys_no(start_host, start, page_of):
    ana = start_host("--players", 3, *SHORT_PACK, game="durak")
    cleo, ben = arrive(start, ana, "Cleo"), arrive(start, ana, "Ben")
    ana.expect("state")
    ben.kill()
    ana.expect("link", status="lost")
    ana.send("standin")
    cleo.expect("ask")
    start("resume", "--name", "Ben")
    assert "withdrew" not in told(page_of(cleo), "was called off")


def test_a_lobby_names_whom_it_keeps_a_seat_for(start_host, page_of):
    ana = start_host("--seats", "human,web")
    with PageSocket(ana.expect("web")["url"]) as phone:
        phone.sit("Cleo")
        finish(ana)
    ana.expect("room", where=lambda room: room["people"][1]["away"])
    page = page_of(ana)
    ana.send("next durak with Ana, Cleo, free")
    lobby = page.until(lambda page: page["lobby"] and "Cleo" in page["status"]["text"])
    assert lobby["lobby"]["empty"] == {"1": "Seat 2, kept for Cleo", "2": "Free seat"}
    assert lobby["status"]["text"] == "Waiting for Cleo and 1 more player."


def test_a_latecomer_is_not_invited_to_sit_out_and_no_player_is_said_to_watch(pair, start, page_of):
    ana, ben = pair
    late = arrive(start, ana, "Cleo")
    page = page_of(late)
    assert page.until(lambda page: page["room"])["replies"] == []
    assert ["Sit out the next game", "stand"] in page.menu("people")
    page.type("stand")
    page.until(lambda page: page["replies"] == [["Play in the next game", "sit"]])
    page.type("sit")
    finish(ben, ana)
    room = page_of(ana).until(lambda page: page["room"]["rows"][-1][-1] == "in line")["room"]
    assert {row[0]: row[-1] for row in room["rows"]} == {"Ana": "", "Ben": "", "Cleo": "in line"}
    assert [row[-1] for row in room["form"]["rows"]] == ["plays next", "watches next", "plays next"]


def test_a_host_is_asked_before_ending_the_evening_and_told_how_to_open_it_again(terminal, connect):
    options = "--seats", "human,web", "--bind", "127.0.0.1", "--port", 0, "--ui", "plain"
    screen = terminal("host", "mancala", *options, rows=80, columns=120)
    screen.wait_for("http://", "Waiting for")
    phone = connect(next(word for word in screen.text.split() if word.startswith("http://")))
    phone.sit("Cleo").type("resign")
    phone.type("yes")
    screen.wait_for("You won")
    screen.press("quit", ENTER)
    screen.wait_for("End the evening for everyone?")
    screen.press("yes", ENTER)
    assert screen.wait_for_exit() == 0
    assert "To open the room again, run: netgame resume " in screen.text


def test_quitting_with_a_move_unsent_says_so(pair):
    ana, ben = pair
    ana.send("1")
    ben.expect("state")
    ana.kill()
    ben.expect("link", status="lost")
    ben.send("2")
    ben.expect("pending")
    ben.process.terminate()
    ben.wait()
    assert "not confirmed what you last entered (2)" in ben.seen("remark")[-1]["text"]


def test_a_game_on_one_computer_is_resumed_with_its_unused_door_shut(start):
    game = "play", "mancala", "--bind", "127.0.0.2", "--ui", "json"
    assert events_of(run(*game, lines="door\n"), "door")[0]["url"]
    resumed = start("resume")
    resumed.expect("state")
    assert not resumed.seen("door") and not listening_at(resumed.process.pid)
