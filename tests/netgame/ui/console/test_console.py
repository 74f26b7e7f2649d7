"""The console in a pseudo-terminal, judged by what is on the screen."""

import re
import signal
import sqlite3
import termios
from contextlib import closing

import pytest

from netgame.ui.console.canvas import Canvas
from tests.engines.test_mancala import PERFECT
from tests.support.knocking import LOCAL, address_on
from tests.support.terminal import DOWN, ENTER, ESCAPE, LEFT, PAGE_DOWN, PAGE_UP, RIGHT, UP

HOT_SEAT = ("play", "mancala", "--seats", "human:Ana,human:Ben")


@pytest.fixture
def console(terminal):
    console = terminal(*HOT_SEAT)
    console.wait_for("YOUR MOVE, Ana")
    return console


@pytest.fixture
def hosted(terminal, start):
    """Ana's console, and Ben's program, with Ben to move."""
    console = terminal("host", "mancala", "--bind", "127.0.0.1", "--port", 0, "--name", "Ana")
    console.wait_for("netgame join", "Waiting for 1 more player")
    guest = start("join", re.search(r"netgame join (\S+)", console.text)[1], "--name", "Ben")
    console.wait_for("YOUR MOVE, Ana", "Ben: in sync")
    console.press("1", ENTER)
    guest.expect("state", to_move=[1])
    console.wait_for("Waiting for Ben.")
    return console, guest


def counts(console):
    """The numbers in the far row of cups and in the near one, left to right, stores included."""
    rows = [line for line in console.lines if re.match(r"\s*[│|].*[│|] *\d", line)]
    return [[int(n) for n in re.findall(r"[│|] *(\d+)", row)] for row in rows[:2]]


def test_the_opening_screen(console):
    assert "Mancala (house) · move 1 · Ana 0, Ben 0" in console.lines[0]
    assert counts(console) == [[4] * 6, [0, *[4] * 6, 0]]
    assert "\n".join(console.lines[1:]).count("●") == 48
    assert re.search(r"6 +5 +4 +3 +2 +1 +← Ana", console.text)
    assert "? help   Esc menu" in console.lines[23]


def test_arrows_fill_in_the_move_and_preview_it(console):
    console.press(LEFT, LEFT, LEFT, LEFT, RIGHT)
    console.wait_for(
        "move> 3", "[3] ends in Ana's store: go again.", "Enter: Sow cup 3 and go again."
    )
    assert console.text.count("+1") == 4
    console.press(ENTER)
    console.wait_for("1. Ana sowed cup 3 into the store: another go.", gone="move> 3")
    assert counts(console)[1] == [1, 5, 5, 5, 0, 4, 4, 0]


def test_one_click_previews_and_a_second_sows(console):
    x, y = console.find(" 6 ")
    console.click(x + 1, y - 3)
    console.wait_for("move> 6", "[6] ends in Ben's (3).")
    console.click(x + 1, y - 3)
    console.wait_for("Ana sowed cup 6", "YOUR MOVE, Ben")


def test_a_refused_line_stays_to_be_mended_or_typed_over(console):
    console.press("19", ENTER)
    console.wait_for("! There is no cup 19. Sow cup 1, 2, 3, 4, 5 or 6.", "move> 19")
    console.press("\x7f", ENTER)
    console.wait_for("1. Ana sowed cup 1")
    console.press("8", ENTER, "2", ENTER)
    console.wait_for("2. Ben sowed cup 2")


def test_a_whole_game_with_undo_redo_history_and_a_rematch(console):
    console.press(*(f"{cup}\r" for cup in PERFECT["games"][-1]["line"]))
    console.wait_for("Ana won 29-19", "Type again or quit")
    console.press("\x1a")
    console.wait_for("1 move taken back", "YOUR MOVE")
    console.press("\x19", PAGE_UP * 30)
    console.wait_for("opened a table", "Type again or quit")
    console.press(PAGE_DOWN, "again", ENTER)
    console.wait_for("Game 2 begins.", "YOUR MOVE, Ben")


def test_help_rules_and_the_menu(console):
    console.press("?")
    console.wait_for("─ Help ─", "Ctrl-Z")
    console.press(PAGE_DOWN * 5)
    console.wait_for("quit: leave.")
    console.press(ESCAPE)
    console.wait_for("What happened", gone="─ Help ─")
    console.press(ESCAPE)
    console.wait_for("─ Menu ─")
    console.press(DOWN, ENTER, DOWN, ENTER)
    console.wait_for("Two players each have a store and 6 cups")
    console.press(ENTER)
    console.pick("Settings", "Mancala board: usual")
    console.wait_for("anticlockwise", "Mancala board: mirrored")
    console.press(ESCAPE)
    console.wait_for("─ Menu ─", "► Settings")
    console.press(UP * 2, ENTER)
    console.wait_for("─ This game ─")
    console.press(UP, ENTER)
    console.wait_until(lambda: re.search(r"Ana → +1 +2 +3 +4 +5 +6", console.text))
    console.wait_for("Resign for Ana, and lose? Type yes or no.")
    console.press("y", ENTER)
    console.wait_for("Ana resigned.")


def test_an_arriving_move_does_not_disturb_what_is_being_typed(hosted):
    console, guest = hosted
    console.press("say good lck", LEFT, LEFT)
    console.wait_for("move> say good lck")
    guest.send("1", "say \x1b[31m<b>李</b>")
    console.wait_for(
        "Ben sowed cup 1", "YOUR MOVE, Ana", "Ben: [31m<b>李</b>", "move> say good lck"
    )
    console.press("u", "\t", "and you", ENTER, "\t", ENTER)
    assert [guest.expect("chat", name="Ana")["text"] for _ in "12"] == ["and you", "good luck"]


def test_a_slash_in_the_chat_gives_a_command(hosted):
    console, guest = hosted
    console.press("\t", "/undo", ENTER)
    assert guest.expect("ask")["detail"].startswith("Ana asks to undo 1 move. It is move 1: Ana")


def test_a_request_is_put_to_the_player(hosted):
    console, guest = hosted
    guest.send("undo")
    console.wait_for("► Ben asks to undo 1 move. It is move 1: You sowed cup 1", "Type yes or no.")
    console.press("yes", ENTER)
    console.wait_for("YOUR MOVE, Ana", "You agreed.")


def test_the_screen_says_who_is_away_and_for_how_long(hosted):
    console, guest = hosted
    guest.kill()
    # A slow machine may skip any one second.
    console.wait_until(lambda: re.search(r"○ Ben away 0:(?!00)\d\d", console.text))
    console.wait_for("[Keep waiting: wait]", "[End this game: close]")
    console.press("close", ENTER, "yes", ENTER)
    console.wait_for("closed with no result", "again bots")


def test_a_move_typed_while_cut_off_is_shown_as_pending(start_host, start, terminal):
    host = start_host("--seats", "remote,human")
    console = terminal("join", host.address, "--name", "Ben")
    console.wait_for("YOUR MOVE")
    host.kill()
    console.wait_for("Ana away 0:0")
    console.press("1", ENTER)
    console.wait_for("Pending: 1.")
    start("resume")
    console.wait_for("1. You sowed cup 1", "Ana is back", "in sync", gone="Pending")


def test_it_survives_any_size(console):
    console.press("2")
    for rows, columns in [(50, 200), (16, 50), (10, 40), (5, 20), (1, 12), (60, 14), (24, 80)]:
        console.resize(rows, columns)
        console.wait_for("move> 2")
        assert "too small" not in console.text
        if rows >= 5 and columns >= 20:
            assert console.text.count("4") >= 11, console.text
    console.press(ESCAPE)
    console.wait_for("─ Menu ─")
    console.resize(1, 1)
    console.press(DOWN, "?")
    console.resize(24, 80)
    console.wait_for("move> 2", gone="─ Menu ─")


@pytest.mark.parametrize(("cups", "beads"), [(1, 1), (8, 12)])
def test_the_smallest_and_largest_boards_fit(terminal, cups, beads):
    console = terminal(*HOT_SEAT, "--rule", f"cups={cups}", "--rule", f"beads={beads}")
    console.wait_for("YOUR MOVE")
    assert counts(console) == [[beads] * cups, [0, *[beads] * cups, 0]]
    assert "\n".join(console.lines[1:]).count("●") == 2 * cups * beads


@pytest.mark.parametrize("no_color", [False, True])
def test_no_color_is_honoured(terminal, no_color):
    console = terminal(*HOT_SEAT, env={"NO_COLOR": "1"} if no_color else {})
    console.press("3")
    console.wait_for("[3]")
    colours = {cell.fg for row in console.screen.buffer.values() for cell in row.values()}
    assert (colours == {"default"}) == no_color


@pytest.mark.parametrize(
    ("args", "env"),
    [
        (["--ascii"], {}),
        ([], {"NETGAME_ASCII": 1}),
        ([], {"PYTHONIOENCODING": "latin-1"}),
        ([], {"LC_ALL": "C"}),
    ],
)
def test_ascii_mode(terminal, args, env):
    console = terminal(*HOT_SEAT, *args, env=env)
    console.wait_for("YOUR MOVE")
    assert counts(console) == [[4] * 6, [0, *[4] * 6, 0]] and "o o o o" in console.text
    console.press(ESCAPE)
    console.wait_for("Menu")
    assert console.raw.isascii() and "?" not in console.text


@pytest.mark.parametrize(
    "how", ["quit\r", "\x03", "\x04", signal.SIGTERM, signal.SIGINT, "failure"]
)
def test_the_terminal_is_restored_on_every_exit(console, how, home):
    assert not termios.tcgetattr(console.child.child_fd)[3] & termios.ECHO
    if how == "failure":
        with closing(sqlite3.connect(home / "netgame.db")) as sql:
            sql.execute("DROP TABLE entries")
        console.press("1\r")
    elif isinstance(how, str):
        console.press(how)
    else:
        console.child.kill(how)
    assert console.wait_for_exit() == (how == "failure")
    assert termios.tcgetattr(console.child.child_fd)[3] & termios.ECHO
    for mode in (b"1049", b"1000", b"2004"):  # The second screen, the mouse, bracketed paste.
        assert console.raw.rfind(b"\x1b[?%sl" % mode) > console.raw.rfind(b"\x1b[?%sh" % mode) > -1
    assert not console.screen.cursor.hidden
    last_words = console.raw[console.raw.rfind(b"\x1b[?1049l") :]
    assert (b"damaged" if how == "failure" else b"netgame resume") in last_words


def test_a_dumb_terminal_gets_plain_text(terminal):
    plain = terminal(*HOT_SEAT, env={"TERM": "dumb"})
    plain.press("1\r")
    plain.wait_for("YOUR MOVE, Ben")
    assert b"\x1b" not in plain.raw


def test_a_password_is_asked_for_and_not_shown(start_host, terminal):
    address = start_host("--password", "sesame").address
    console = terminal("join", address, "--password", "--name", "Ben")
    console.wait_for("Table password:")
    console.press("sesame\r")
    console.wait_for("Waiting for Ana")
    assert b"sesame" not in console.raw


def test_wide_characters_are_never_cut_in_half():
    canvas = Canvas.blank(7, 1)
    canvas.put(0, 0, "李李李李")
    canvas.put(1, 0, "e\u0301x")
    assert [cell.text for cell in canvas.grid[0]] == [" ", "e\u0301", "x", " ", "李", "", " "]


def test_a_change_in_the_room_leaves_the_keys_with_a_half_typed_chat_line(terminal, start):
    ana = terminal("host", "mancala", *LOCAL)
    ben = start("join", address_on(ana), "--name", "Ben")
    ben.expect("state")
    ben.send("resign")
    ana.wait_for("Ben resigned.")
    ana.press("\x0e")
    ana.wait_for("move> next")
    ana.press("\t", "one more?")
    ana.wait_for("chat> one more?")
    ben.send("stand")
    ana.wait_for("watches next")
    ana.press(ENTER)
    ben.expect("chat", text="one more?")
