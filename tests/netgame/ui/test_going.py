"""What the console and `plain` offer when someone has gone, or is about to."""

import pytest

from netgame.view import replies
from tests.support.games import SHORT_PACK
from tests.support.screens import Screen
from tests.support.survival import seated_world
from tests.support.terminal import ENTER


@pytest.fixture
def three(start_host, start, terminal):
    """Ana hosts and Cleo joins through JSON lines; Ben is at a terminal."""

    def three(*options):
        ana = start_host("--players", 3, *SHORT_PACK, game="durak")
        ben = terminal("join", ana.address, "--name", "Ben", *options)
        ana.expect("room", where=lambda room: len(room["people"]) == 2)
        cleo = start("join", ana.address, "--name", "Cleo")
        for program in (ana, cleo):
            program.expect("state")
        return ana, ben, cleo

    return three


def test_the_console_offers_a_stand_in_beside_the_cards_and_a_click_asks_for_it(three):
    ana, ben, cleo = three()
    cleo.kill()
    ana.expect("link", status="lost")
    ana.send("resign")
    ben.wait_for(
        "Cleo has been away for 0:0",
        "Cleo's hand will be lost. Other hands are kept",
        "[Keep waiting",
    )
    ben.press("wait", ENTER)
    ben.wait_for("Wait, or quit", gone="[Keep waiting")
    ben.pick("People", "Let a bot play for Cleo")
    ana.expect("ask", what="standin")
    ana.send("yes")
    ben.wait_for("that win is nobody's")


@pytest.mark.parametrize(
    ("ui", "word"), [("console", "resign"), ("console", "quit"), ("plain", "quit")]
)
def test_resigning_or_quitting_offers_to_leave_the_seat_to_a_bot(three, word, ui):
    ana, ben, _ = three("--ui", ui)
    ben.wait_for("Cleo", "ATTACKER")  # Until then its program may be calling the lowest trump.
    ben.press(word, ENTER)
    ben.wait_until(lambda: "seattoabot" in "".join(ben.text.split()))
    ben.press("leave", ENTER)
    ben.wait_for("Leaving now counts as a loss for you")
    assert not ana.seen("standin")
    ben.press("yes", ENTER)
    ana.expect("standin", seat=1)
    assert (
        ben.wait_for_exit() == 0
        and b"A bot has your seat. This game counts as your loss." in ben.raw
    )


def test_a_host_that_quits_is_offered_to_pass_the_table_on_or_keep_it(toy_deck):
    world = seated_world()
    ana = Screen(world.host)
    ana.type("quit")
    assert not ana.table.snapshot.going and "leave to pass the table on to Ben" in ana.status
    assert ana.replies == ["leave", "yes 1", "no 1"]
    ana.type("no")
    ana.type("quit")
    assert not ana.table.snapshot.going
    ana.type("yes")
    assert ana.table.snapshot.going == "now"


def test_a_takeover_is_offered_only_after_a_while_and_only_to_a_player(toy_deck):
    world = seated_world()
    wen = world.join("Wen", watch=True)
    world.settle()
    ben, watcher = Screen(world.nodes[1]), Screen(wen)
    world.host.die(quietly=False)
    world.run(replies.TAKEOVER_AFTER_S - 1)
    assert "takeover" not in ben.status
    world.run(2)
    assert ben.status.startswith("Ana, the host, has been away for 0:1")
    assert ben.replies == ["wait", "takeover", "quit"]
    assert "takeover" not in watcher.status and "only watches" in watcher.type("take over")
    assert "Type takeover" in ben.type("standin") and "Type quit" in ben.type("leave")


def test_a_host_that_would_leave_a_bot_in_its_seat_is_asked_but_not_one_that_stays(toy_deck):
    world = seated_world()
    ana = Screen(world.host)
    ana.type("leave")
    assert ana.status.startswith("Leaving now counts as a loss for you")
    ana.type("no")
    assert ana.table.is_host and not ana.table.match.left
    ana.type("handover")
    assert ana.table.match.host == world.nodes[1].key and not ana.table.match.left
