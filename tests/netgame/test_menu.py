"""The front door in a pseudo-terminal."""

import json
import re
import signal

import pytest

from netgame.cli.arguments import build_parser
from tests.support.programs import run
from tests.support.terminal import DOWN, ENTER, ESCAPE, LEFT, RIGHT, UP

TAB, CLEAR = "\t", "\x15"


@pytest.fixture
def door(terminal):
    door = terminal()
    door.wait_for("Play as a guest", "Log in", "Create an account")
    return door


@pytest.fixture
def menu(door):
    door.press("g")
    door.wait_for("Main menu", "(guest)")
    return door


def escape_to(screen, text):
    screen.press(ESCAPE)
    screen.wait_for(text)


def test_from_a_new_account_to_a_rating_and_back_in(door):
    door.press("c", "Zoë", ENTER, "sesame", ENTER, "sesam", ENTER)
    door.wait_for("! The two passwords differ", "••••••")
    door.press("sesame", ENTER)
    door.wait_for("Main menu", "Zoë")
    assert b"sesame" not in door.raw

    door.press("p")
    door.wait_for("← Mancala →", "← you →", "← bot: normal →")
    door.click(*door.find("Cups"))
    door.press("9", ENTER)
    door.wait_for("! Give a number from 1 to 8")
    door.press(CLEAR, "2", TAB, "1", ENTER)
    door.wait_for("This is your first game of Mancala.")
    escape_to(door, "← Mancala →")
    door.press(ENTER, ENTER)
    door.wait_for("2 cups of 1 bead")
    door.press(ENTER)
    door.wait_for("YOUR MOVE, Zoë")
    door.press("2", ENTER, "1", ENTER)
    door.wait_for("You won 3-1", "is unrated")
    door.press("quit", ENTER)
    door.wait_for("Main menu", "You won 3-1")
    door.press("p", ENTER)
    door.wait_for("YOUR MOVE, Zoë")
    door.press("resign", ENTER, "yes", ENTER)
    door.wait_for("rating is 985 (-15)")
    door.press("quit", ENTER)
    door.wait_for("Main menu", "rating is 985")

    door.press("b")
    door.wait_until(lambda: re.search(r"1\. Zoë +985 +0 +1", door.text))
    escape_to(door, "Main menu")
    door.press("l")
    door.wait_for("Welcome", gone="Zoë")
    door.press("l", "ZOE\u0308", ENTER, "barley", ENTER)
    door.wait_for("! Wrong password")
    door.press("sesame", TAB, RIGHT, ENTER)
    door.wait_for("Main menu", "Zoë")
    door.press("p", ENTER)
    door.wait_for("YOUR MOVE", gone="first game")
    door.press("\x03")
    door.wait_for("Main menu", "The game is saved.")
    door.press("q")
    assert door.wait_for_exit() == 0
    assert "YOUR MOVE, Zoë" in run("play", "mancala").stdout, "direct commands stay logged in"


def test_a_game_is_set_up_by_keys_and_mouse_then_resumed_and_replayed(menu):
    menu.click(*menu.find("Play"))
    menu.wait_for("← Mancala →")
    menu.press(LEFT, LEFT)
    menu.wait_for("← Durak →", "Seat 4")
    x, y = menu.find("← 4 →")
    menu.click(x, y)
    menu.wait_for("← 3 →", gone="Seat 4")
    menu.press(DOWN, DOWN, UP, DOWN, *[LEFT] * 4)
    menu.wait_for("someone else")
    menu.press(ENTER)
    menu.wait_for("! Give a name")
    menu.press("Mia", ENTER, "s")
    menu.wait_for("DURAK", "→ Mia →", "Pass to")
    menu.press("\x03")
    menu.wait_for("Main menu")
    menu.press("r")
    menu.wait_for("durak", "Mia, Bot")
    menu.press(ENTER)
    menu.wait_for("Pass to")
    menu.press("\x03")
    menu.wait_for("Main menu")
    menu.press("e", ENTER)
    menu.wait_for("Replay: Durak")
    escape_to(menu, "Main menu")


def test_joining_explains_a_bad_entry_in_place_and_keeps_what_was_typed(menu, start_host):
    host = start_host("--password", "sesame")
    menu.press("j", "127.0.0", ENTER)
    menu.wait_for("! '127.0.0' is not an address")
    menu.press(CLEAR, host.address, ENTER)
    menu.wait_for("type it below", f"Address           {host.address}")
    menu.press(TAB, "sesame", ENTER)
    menu.wait_for("Waiting for Ana", "in sync")


def test_the_rules_can_be_read_to_the_end(menu):
    menu.press("u", LEFT, LEFT, ENTER)
    menu.wait_for("Durak (house)", "more below")
    menu.press("\x1b[6~" * 3)
    menu.wait_for("To move, type", gone="more below")


def test_the_menu_survives_any_size_and_a_signal_restores_the_terminal(menu):
    menu.press("p", ENTER, "s")
    menu.wait_for("YOUR MOVE")
    menu.press("\x03")
    menu.wait_for("Main menu")
    menu.press("p")
    for rows, columns in [(6, 30), (2, 8), (60, 200)]:
        menu.resize(rows, columns)
        menu.press(DOWN)
        menu.wait_for("♠ ♥")
    menu.child.kill(signal.SIGTERM)
    assert menu.wait_for_exit() == 0
    assert menu.raw.rfind(b"\x1b[?1049l") > menu.raw.rfind(b"\x1b[?1049h")


def test_off_a_terminal_it_prints_help_with_every_command_and_option(capsys):
    def help_for(command):
        with pytest.raises(SystemExit):
            build_parser().parse_args([command, "--help"])
        return capsys.readouterr().out

    options = {
        "play": "--seats --players --variant --rule --seed --deck --name --think --ui",
        "host": "--seats --players --variant --rule --port --bind "
        "--password --name --think --ui --no-announce",
        "join": "--password --watch --name --ui",
        "resume": "--ui",
        "replay": "--ui",
        "export": "ID FILE",
        "delete": "ID --yes",
        "rules": "--variant --rule",
        "analyse": "--moves --time --depth --variant --rule --json",
        "arena": "--seats --games --variant --rule --seed --think --json",
        **dict.fromkeys(["games", "ratings", "verify"], "--json"),
    }
    overview = run().stdout
    for command, words in options.items():
        page = help_for(command)
        assert f"    {command} " in overview and all(word in page for word in words.split())
    assert json.loads(run("ratings", "--json").stdout) == []
