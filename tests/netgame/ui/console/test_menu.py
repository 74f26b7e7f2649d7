"""The menu in a pseudo-terminal."""

import json
import re
import signal

import pytest

from netgame.cli.arguments import build_parser
from tests.support.programs import run
from tests.support.terminal import DOWN, ENTER, ESCAPE, LEFT, RIGHT, UP

TAB, CLEAR = "\t", "\x15"


@pytest.fixture
def welcome(terminal):
    welcome = terminal()
    welcome.wait_for("Play as a guest", "Log in", "Create an account")
    return welcome


@pytest.fixture
def menu(welcome):
    welcome.press("g")
    welcome.wait_for("Main menu", "(guest)")
    return welcome


def escape_to(screen, text):
    screen.press(ESCAPE)
    screen.wait_for(text)


def test_from_a_new_account_to_a_rating_and_back_in(welcome):
    welcome.press("c", "Zoë", ENTER, "sesame", ENTER, "sesam", ENTER)
    welcome.wait_for("! The two passwords differ", "••••••")
    welcome.press("sesame", ENTER)
    welcome.wait_for("Main menu", "Zoë")
    assert b"sesame" not in welcome.raw

    welcome.press("p")
    welcome.wait_for("← Mancala →", "← you →", "← bot: normal →")
    welcome.click(*welcome.find("Cups"))
    welcome.press("9", ENTER)
    welcome.wait_for("! Give 1 to 8: ")
    welcome.press(CLEAR, "2", TAB, "1", ENTER)
    welcome.wait_for("This is your first game of Mancala.")
    escape_to(welcome, "← Mancala →")
    welcome.press(ENTER, "r")
    welcome.wait_for("a store and 2 cups")
    welcome.press(ENTER)
    welcome.wait_for("YOUR MOVE, Zoë")
    welcome.press("2", ENTER, "1", ENTER)
    welcome.wait_for("You won 3-1", "is unrated")
    welcome.press("quit", ENTER)
    welcome.wait_for("Main menu", "You won 3-1")
    welcome.press("p")
    welcome.wait_for("2_______ cups on each side", "1_______ beads in each cup")
    welcome.press(*[TAB] * 4, "6", TAB, "4", ENTER)
    welcome.wait_for("YOUR MOVE, Zoë")
    welcome.press("resign", ENTER, "yes", ENTER)
    welcome.wait_for("rating is 985 (-15)")
    welcome.press("quit", ENTER)
    welcome.wait_for("Main menu", "rating is 985")

    welcome.press("b")
    welcome.wait_until(lambda: re.search(r"1\. Zoë +985 +0 +1", welcome.text))
    escape_to(welcome, "Main menu")
    welcome.press("l")
    welcome.wait_for("Welcome", gone="Zoë")
    welcome.press("l", "ZOE\u0308", ENTER, "barley", ENTER)
    welcome.wait_for("! Wrong password")
    welcome.press("sesame", TAB, RIGHT, ENTER)
    welcome.wait_for("Main menu", "Zoë")
    welcome.press("p", ENTER)
    welcome.wait_for("YOUR MOVE", gone="first game")
    welcome.press("\x03")
    welcome.wait_for("Main menu", "The game is saved.")
    welcome.press("q")
    assert welcome.wait_for_exit() == 0
    assert "YOUR MOVE, Zoë" in run("play", "mancala").stdout, "direct commands stay logged in"


def test_a_game_is_set_up_by_keys_and_mouse_then_resumed_and_replayed(menu):
    menu.click(*menu.find("Play"))
    menu.wait_for("← Mancala →")
    menu.press(*[LEFT] * 4)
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
    menu.wait_for("Durak", "Mia, Basil")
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


def test_the_host_form_listens_on_the_address_that_it_is_given(menu):
    menu.press("h")
    menu.wait_for("Listen only on")
    menu.click(*menu.find("Listen only on"))
    menu.press("192.0.2.1", ENTER)
    menu.wait_for("! 192.0.2.1 is not an address of this computer")
    menu.press(CLEAR, "127.0.0.1", ENTER)
    menu.wait_for("This is your first game")
    menu.press("s")
    menu.wait_for("netgame join 127.0.0.1", "only on this computer")


def test_the_rules_can_be_read_to_the_end(menu):
    menu.press("u", *[LEFT] * 4, ENTER)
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
