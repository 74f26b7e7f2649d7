"""Knocks in JSON lines and in plain text, between real processes."""

import pytest

from netgame.table.parsing import parse
from tests.support.evening import people
from tests.support.knocking import LOCAL, VIA, address_on, knock
from tests.support.terminal import ENTER


@pytest.fixture
def playing(start_host, start):
    """Ana and Ben at Mancala, with Ana to move."""
    ana = start_host(*VIA)
    ben = knock(start, ana.address, "Ben")
    ana.send(f"yes {ana.expect('ask')['id']}")
    for each in (ana, ben):
        each.expect("state")
    return ana, ben


def test_an_answer_takes_a_number_and_nothing_else():
    assert [parse(text).ask_id for text in ("yes 12", "N ٣.", "yes")] == [12, 3, None]
    assert {parse(text).word for text in ("no way", "yes -1", "yes 1 2")} == {"garbled"}


def test_both_ends_have_the_same_cards_and_a_bare_yes_passes_a_move_typed_ahead(start_host, start):
    ana = start_host(*VIA)
    ana.send("3")
    ben = knock(start, ana.address, "Ben")
    ask = ana.expect("ask")
    assert ask == {
        "event": "ask",
        "id": ask["id"],
        "what": "admit",
        "seat": None,
        "name": "Ben",
        "address": "127.0.0.1",
        "code": ben.code,
        "detail": f"Ben (127.0.0.1) wants to join. Their screen shows {' '.join(ben.code)}.",
    }
    assert [event["event"] for event in ben.events] == ["knocking"]
    ana.send("yes")
    ana.expect("answered", id=ask["id"], what="admit", accepted=True)
    ben.expect("move", move="3")


def test_a_yes_that_was_written_before_a_knock_lets_nobody_in(start_host, start):
    ana = start_host(*VIA)
    ana.send("3", "yes")
    eve = knock(start, ana.address, "Eve")
    ana.send(f"no {ana.expect('ask')['id']}")
    assert "did not let you in" in eve.expect("error")["message"] and eve.wait() == 1
    ana.expect("answered", accepted=False)


def test_a_guest_can_stop_waiting_and_a_late_answer_is_not_the_next_knocks(start_host, start):
    ana = start_host(*VIA)
    ben = knock(start, ana.address, "Ben")
    first = ana.expect("ask")["id"]
    ben.send("quit")
    assert ben.wait() == 0
    ana.expect("answered", id=first, accepted=False)
    ana.send("yes")
    ana.expect("refused", input="yes")
    eve = knock(start, ana.address, "Eve")
    second = ana.expect("ask")["id"]
    ana.send("3", f"yes {first}", f"no {second}")
    assert "not open" in ana.expect("refused", input=f"yes {first}")["reason"]
    eve.expect("error")


def test_requests_and_knocks_share_their_ids_and_a_bare_answer_takes_the_oldest(playing, start):
    ana, ben = playing
    ana.send("1")
    ben.expect("move")
    ben.send("undo")
    undo = ana.expect("ask", what="undo")["id"]
    cleo = knock(start, ana.address, "Cleo")
    admit = ana.expect("ask", what="admit")["id"]
    ana.send("no", "yes")
    ana.expect("answered", id=undo, what="undo", accepted=False)
    ana.expect("answered", id=admit, what="admit", accepted=True)
    cleo.expect("joined", seats=[])
    ben.send("undo")
    again = ana.expect("ask", what="undo")["id"]
    ana.send(f"yes {undo}", f"yes {again}")
    ana.expect("refused", input=f"yes {undo}")
    ana.expect("answered", id=again, accepted=True)
    assert len({ask["id"] for ask in ana.seen("ask")}) == 4 and not ben.seen("ask")


def test_a_knock_outlasts_a_change_of_table(playing, start):
    ana, _ = playing
    cleo = knock(start, ana.address, "Cleo")
    ask = ana.expect("ask")["id"]
    ana.send("resign", "next")
    table = ana.expect("joined")["id"]
    ana.send(f"yes {ask}")
    cleo.expect("joined", id=table)


def test_someone_removed_in_mid_game_gets_a_stand_in_and_knocks_to_come_back(playing, start):
    ana, ben = playing
    ana.send("remove Ben")
    ana.expect("standin", seat=1, bot="normal")
    assert "removed you" in ben.expect("error")["message"] and ben.wait() == 1
    ben = knock(start, ana.address, "Ben")
    ana.expect("ask", name="Ben", code=ben.code)
    ana.send("yes")
    ana.expect("standin", seat=1, bot=None)


def test_a_new_key_with_an_absent_persons_name_is_asked_about(start_host, start, tmp_path):
    ana = start_host()
    ben = start("join", ana.address, "--name", "Ben")
    ana.expect("state")
    ana.send("resign")
    ben.expect("over")
    ben.kill()
    ana.expect("room", where=lambda room: people(room, "away")["Ben"])
    start("join", ana.address, "--name", "Ben", "--wait", env={"NETGAME_HOME": tmp_path / "new"})
    assert "asks for Ben's place" in ana.expect("ask", what="reclaim", name="Ben")["detail"]
    ana.send("no")
    ana.expect("answered", what="reclaim", accepted=False)
    ana.expect("room", where=lambda room: "Ben (2)" in people(room, "away"))


def test_plain_shows_the_cards_at_both_ends_and_a_guest_can_give_up(terminal):
    ana = terminal("host", "mancala", *LOCAL, *VIA, "--ui", "plain", columns=140)
    join = "join", address_on(ana), "--ui", "plain", "--name"
    eve = terminal(*join, "Eve", columns=140)
    eve.wait_for("Waiting for Ana to let you in.", "Type quit to stop waiting.")
    cards = eve.text.partition("should show ")[2].partition(".")[0]
    ana.wait_for(f"Eve (127.0.0.1) wants to join. Their screen shows {cards}. Type yes 1 ")
    eve.press("hello", ENTER, "quit", ENTER)
    assert eve.wait_for_exit() == 0
    ana.wait_for("Eve (127.0.0.1) was not let in.")
    ben = terminal(*join, "Ben")
    ana.wait_for("Type yes 2 ")
    ana.press("yes 2", ENTER)
    ben.wait_for("Waiting for Ana.")


def test_plain_says_a_knock_again_after_wiping_a_hand_and_answers_at_the_curtain(terminal, start):
    seats = "--seats", "human:Ana,human:Bo,remote"
    ana = terminal("host", "durak", *seats, *LOCAL, *VIA, "--ui", "plain", rows=60, columns=140)
    cleo = knock(start, address_on(ana), "Cleo")
    ana.press("bot easy", ENTER)
    ana.wait_for("then press Enter.")
    ana.wait_until(lambda: ana.text.count("Cleo (127.0.0.1) wants to join") > 1)
    ana.press("y", ENTER)
    cleo.expect("joined", seats=[])


def test_a_latecomer_and_a_resumed_host_show_the_time_that_is_left(start_host, start, connect):
    def left_s(program):
        page = connect(program.expect("web", seat=None)["url"])
        return lambda: seconds(page)

    def seconds(page):
        page.type("state")
        shown = page.until(lambda page: page["turn"] and "left" in page["turn"][1])["turn"][1]
        return int(shown.removeprefix("0:").removesuffix(" left"))

    ana = start_host("--clock", 50, "--ui", "web")
    at_anas, ben = left_s(ana), start("join", ana.address, "--name", "Ben")
    page = connect(ana.seen("web")[0]["url"])
    page.until(
        lambda page: page["turn"] and page["turn"][1] <= "0:46 left" and "left" in page["turn"][1]
    )
    at_cleos = left_s(start("join", ana.address, "--name", "Cleo", "--watch", "--ui", "web"))
    before, late, after = at_anas(), at_cleos(), at_anas()
    assert before + 1 >= late >= after - 1
    ana.finish()
    ben.expect("link", status="lost")
    resumed = left_s(start("resume", "--name", "Ana", "--ui", "web"))()
    assert resumed <= after + 1 <= 47


def test_a_removed_person_who_resumes_is_shown_their_knock(playing, terminal):
    ana, ben = playing
    ana.send("remove Ben")
    ben.wait()
    ben = terminal("resume", "--name", "Ben")
    ben.wait_for("Waiting for Ana to let you in.")
    ana.send(f"yes {ana.expect('ask')['id']}")
    ben.wait_for("Waiting for Ana.", gone="let you in")
