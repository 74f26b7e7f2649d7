"""Knocks in the console, at both ends."""

import time
from types import SimpleNamespace

import pytest

from netgame.ui.console import knock_line
from netgame.ui.console.canvas import Canvas
from netgame.view.key_guard import NEW_QUESTION, QUIET_S
from netgame.view.knocks import shown
from protocol.node.effects import Knocked
from tests.support.knocking import LOCAL, VIA, address_on, drawn, knock
from tests.support.terminal import DOWN, ENTER, ESCAPE

F2, F3 = "\x1bOQ", "\x1bOR"
CODE = ("10H", "10S", "10D")


def line_of(*knocks):
    """The line, the list that it shows, and the lines that it has sent."""
    sent = []
    controller = SimpleNamespace(
        knocks=list(map(shown, knocks)), submit=lambda line: sent.append(line.text)
    )
    return knock_line.KnockLine(controller), controller, sent


def text_of(line, controller, columns=80):
    row = Canvas.blank(columns, 1)
    line.draw(row, controller.knocks, takes_enter=True)
    return "".join(cell.text for cell in row.grid[0])


@pytest.mark.parametrize("what", ["admit", "reclaim"])
@pytest.mark.parametrize("name", ["Ben", "W" * 24, "漢" * 24])
def test_the_cards_and_the_choices_fit_whatever_the_name(what, name):
    line, controller, _ = line_of(
        *(Knocked(n, what, name, "fe80::" + "a" * 30, CODE) for n in range(1, 9))
    )
    text = text_of(line, controller)
    assert drawn(CODE) in text and "+7 [Enter" in text and "[F3 No]" in text and name[:3] in text


def test_a_knock_that_takes_anothers_place_does_not_take_its_answer(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(knock_line, "time", clock)
    line, controller, sent = line_of(*(Knocked(n, "admit", "Ben", "::1", CODE) for n in (1, 2)))
    text_of(line, controller)
    del controller.knocks[0]
    line.answer("yes")
    assert sent == ["yes 1"], "it answers what was drawn"
    text_of(line, controller)
    for _ in range(5):
        clock.now += QUIET_S / 2
        line.answer("yes")
    assert sent == ["yes 1"] and controller.refusal == NEW_QUESTION
    clock.now += QUIET_S
    line.answer("no")
    assert sent == ["yes 1", "no 2"]


def press_afresh(terminal, key):
    """A key that comes too soon after another is ignored, so it is pressed after a pause."""
    time.sleep(QUIET_S + 0.1)
    terminal.press(key)


def test_enter_lets_a_friend_into_a_lobby_and_both_screens_show_the_cards(terminal):
    ana = terminal("host", "mancala", *LOCAL, *VIA)
    ben = terminal("join", address_on(ana), "--name", "Ben")
    ben.wait_for("Waiting for Ana to let you in.", "Esc stop waiting")
    cards = ben.text.partition("shows ")[2].partition(".")[0]
    ana.wait_for("Ben (127.0.0.1) wants to join", cards, "[Enter Let in] [F3 No]")
    press_afresh(ana, ENTER)
    ben.wait_for("Waiting for Ana.", gone="let you in")
    ana.wait_for("YOUR MOVE", gone="wants to join")


def test_in_a_game_only_its_own_keys_answer_even_in_a_menu_or_a_review(terminal, start):
    ana = terminal("host", "mancala", *LOCAL, *VIA)
    address = address_on(ana)
    ana.press("bot", ENTER)
    ana.wait_for("YOUR MOVE")
    before = ana.find("YOUR MOVE")
    eve = knock(start, address, "Eve")
    ana.wait_for(drawn(eve.code), "[F2 Let in]")
    assert ana.find("YOUR MOVE") == before
    ana.press(ENTER, " ", "\x15", "resign", ENTER)
    ana.wait_for("Resign and lose?")
    ana.press("yes", ENTER)
    ana.wait_for("Wins tonight", drawn(eve.code))
    ana.press(ESCAPE)
    ana.wait_for("Back to the table", drawn(eve.code), "Esc back")
    ana.press(F3)
    eve.expect("error")
    ana.press(ENTER, "review", ENTER)
    ana.wait_for("Review: Mancala")
    cleo = knock(start, address, "Cleo")
    ana.wait_for(drawn(cleo.code))
    press_afresh(ana, F2)
    cleo.expect("joined")


def test_a_guest_from_the_menu_can_stop_waiting_or_is_told_no(start_host, terminal):
    ana, ben = start_host(*VIA), terminal()
    ben.wait_for("Play as a guest")
    ben.press("g")
    for is_refused in (False, True):
        ben.wait_for("Main menu")
        ben.press("j")
        ben.wait_for("Your name")
        ben.press(ana.address, DOWN, DOWN, DOWN, "Ben", ENTER)
        ben.wait_for(drawn(ana.expect("ask")["code"]))
        ana.send("no") if is_refused else ben.press(ESCAPE)
        ana.expect("answered", accepted=False)
    ben.wait_for("did not let you in", "Address")


def test_the_menu_removes_someone_in_mid_game(terminal, start):
    ana = terminal("host", "mancala", *LOCAL, rows=40)
    ben = start("join", address_on(ana), "--name", "Ben")
    ana.wait_for("YOUR MOVE")
    ana.pick("People", "Remove Ben")
    assert "removed you" in ben.expect("error")["message"]
    ana.wait_for("bot for Ben", "Ben was removed from the room.")
