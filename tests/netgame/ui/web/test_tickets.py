"""The address on a browser's command line, which other users of the computer can read."""

import os

import pytest

from tests.support.browser import NO_STORAGE
from tests.support.programs import netgame_after
from tests.support.sockets import beside, opens_nothing, refusal_at

USED_TWICE = "Two browsers have opened this link"


@pytest.fixture
def launch(start, tmp_path):
    """It gives a program whose `handed()` reads the address that its browser was started with."""
    os.mkfifo(handed := tmp_path / "handed")
    script = tmp_path / "browser"
    script.write_text(f'#!/bin/sh\nprintf %s "$1" > "{handed}"\n')
    script.chmod(0o755)

    def launch(*args, **options):
        env = {"BROWSER": script, "NETGAME_NO_BROWSER": ""}
        program = start(*args, "--ui", "web", env=env, **options)
        program.url, program.handed = program.expect("web")["url"], handed.read_text
        return program

    return launch


def test_a_browser_swaps_its_ticket_for_a_secret_that_outlasts_a_reload_and_the_menu(launch, visit):
    program = launch()
    tab = visit(ticket := program.handed(), script=NO_STORAGE)
    tab.choose("Play as a guest")
    assert len({ticket, tab.page.url, program.url}) == 3
    tab.page.reload()
    for label in ("Learn", "Durak", "Lesson 1"):
        tab.choose(label)
    tab.shows("#lesson", "lesson 1")


def test_a_browser_that_comes_second_says_so_and_the_first_is_shut_out(launch, visit, connect):
    program = launch("play", "mancala", "--seats", "human:Ana,human:Ben")
    ticket, by_terminal = program.handed(), connect(program.url)
    told = connect(ticket, device="other").read()
    assert told.keys() == {"changes", "go"} and not told["changes"]
    first = connect(granted := beside(ticket, told["go"]), device="other")
    assert first.type("browser") == {}

    visit(ticket).shows("#status", USED_TWICE)
    assert USED_TWICE in first.drain()[-1]
    assert program.url.partition("#")[2] not in "".join(first.frames)
    assert USED_TWICE in refusal_at(granted)
    assert USED_TWICE in connect(ticket, device="other").read()["farewell"]
    assert by_terminal.type("1") == {"moved": True}
    again = beside(ticket, connect(program.handed(), device="own").read()["go"])
    assert connect(again).until(lambda page: page["history"])


def test_only_the_browser_that_used_a_ticket_can_use_it_again(launch, connect):
    program = launch("play", "mancala")
    ticket = program.handed()
    more_than_the_rate = range(120)  # Or whoever came first could use it up, and never be shown up.
    assert len({connect(ticket, device="own").read()["go"] for _ in more_than_the_rate}) == 1
    program.send("browser")
    nameless = program.handed()
    assert connect(nameless).read()["go"]
    assert USED_TWICE in refusal_at(nameless)


def test_a_ticket_that_no_browser_brings_lapses(launch):
    at_once = netgame_after("import netgame.ui.web.tickets as t; t.UNUSED_TICKET_S = 0")
    program = launch("play", "mancala", command=at_once)
    assert opens_nothing(program.handed()) and not opens_nothing(program.url)
