"""Every key that a terminal can send does what its label says, or nothing."""

import os
import shlex
import signal
import termios

import pytest
from prompt_toolkit.input import create_pipe_input

from netgame.ui.console.keyboard import NAMED, Keyboard
from netgame.ui.console.line import LineEditor
from tests.support.programs import NETGAME
from tests.support.terminal import ENTER, LEFT

HOT_SEAT = ("play", "mancala", "--seats", "human:Ana,human:Ben")
ALT_BACKSPACE, HOME, DELETE = "\x1b\x7f", "\x1b[H", "\x1b[3~"
MEANINGLESS = [
    *(f"\x1b{key}" for key in "qx1 é\r\x03"),  # With Alt.
    *("\x1b\x1b[A", "\x1b[1;3A", "\x1b[5;3~", "\x1b[1;2D", "\x1b[1;16C", "\x1b[a", "\x1b[2$"),
    *("\x1bOQ", "\x1bO5R", "\x1b[[B", "\x1b[24;3~", "\x1b[1;2R", "\x1b[11^", "\x1b[2~", "\x1b[E"),
    *("\x1b[I", "\x1b[O", "\x1b[97;5u", "\x1b[27;5;49~", "\x1b[?62;4c", "\x1b[201~", "\x1b[1m"),
    *("\x1b]11;rgb:0/0/0\x07", "\x1bP>|tmux\x1b\\", "\x1b[1;2M", "\x1b[M$!!"),
    *"\x00\x07\x0e\x11\x13\x16\x1c\x1d\x1e\x1f",
]


def keys_of(*reads):
    with create_pipe_input() as pipe:
        keyboard, presses = Keyboard(pipe), []
        for data in reads:
            pipe.send_text(data)
            presses += keyboard.read_keys()
        return [*presses, *keyboard.flush_keys()]


def test_a_sequence_is_one_key_and_never_esc_or_text_however_it_is_split():
    for sent in MEANINGLESS:
        for reads in ([f"{sent}z"], [*sent, "z"]):
            key, *rest = keys_of(*reads)
            assert key.key == NAMED and key.data != "escape", repr(sent)
            assert [press.data for press in rest] == ["z"], repr(sent)
    for sent in ("\x1b[", "\x1bO", "\x1b]", "\x1bP", "\x1b\x1b", "\x1b[1;"):
        assert [(k.key, k.data == "escape") for k in keys_of(sent)] == [(NAMED, False)], repr(sent)


def test_the_keypad_and_esc_are_what_their_labels_say():
    click = "\x1b[<0;1;1m"
    names = [press.data for press in keys_of("\x1bOs\x1bOk\x1bOM\x1b\t\x1b", click, "\x1b")]
    assert names == ["3", "+", "enter", "s-tab", "escape", click, "escape"]


@pytest.mark.parametrize(
    ("sent", "after"),
    [
        (ALT_BACKSPACE, "say a-| two"),
        ("\x1b\x08", "say a-| two"),
        ("\x17", "say | two"),
        ("\x15", "| two"),
        ("\x0b", "say a-zoe\u0308|"),
        ("\x7f", "say a-zo| two"),
        *((sent, "say a-zoe\u0308|two") for sent in (DELETE, "\x04")),
        *((sent, "say a-zoe\u0308|") for sent in ("\x1bd", "\x1b[3;5~")),
        *((sent, "|say a-zoe\u0308 two") for sent in ("\x01", HOME, "\x1bOH", "\x1b[1~")),
        *((sent, "say a-zoe\u0308 two|") for sent in ("\x05", "\x1b[F", "\x1bf", "\x1b[1;5C")),
        *((sent, "say a-|zoe\u0308 two") for sent in ("\x1bb", "\x1b[1;5D", "\x1b\x1b[D")),
        *((sent, "say a-zo|e\u0308 two") for sent in (LEFT, "\x02")),
    ],
)
def test_the_usual_keys_edit_a_line(sent, after):
    line = LineEditor()
    line.set("say a-zoe\u0308 two")
    for press in keys_of(LEFT * 4, sent):
        assert line.edit(press.data)
    line.insert("|")
    assert line.text == after


def test_at_the_table_keys_edit_the_line_or_do_nothing(terminal):
    console = terminal(*HOT_SEAT)
    console.wait_for("YOUR MOVE, Ana")
    console.press("\t", "I play cup", ALT_BACKSPACE, *MEANINGLESS, "3", ENTER)
    console.wait_for("Ana: I play 3", "chat>", "YOUR MOVE, Ana", "Tab or Esc moves")
    console.press("\t", "x1", HOME, DELETE, *MEANINGLESS, "\x1bOP")
    console.wait_for("─ Help ─")
    console.press("\x1a\x19\x15\x7f\t", *MEANINGLESS, ENTER)
    console.wait_for("Enter: Sow cup 1", gone="─ Help ─")
    assert console.lines[21].rstrip() == " move> 1"


def test_in_the_menu_and_a_replay_keys_edit_a_field_or_do_nothing(terminal):
    menu = terminal()
    menu.wait_for("Play as a guest")
    menu.press(*MEANINGLESS, "\x1b[200~\x1b[201~", "\x1b[200~q\x1b[201~", "gj")
    menu.press("x10.0.0.99", ALT_BACKSPACE, *MEANINGLESS, "7", HOME, "\x04", "\x1bf", "1")
    menu.wait_for("Address           101.0.0.7_")
    menu.press("\x1b")
    menu.wait_for("Main menu")
    menu.press("p", ENTER, "s")
    menu.wait_for("YOUR MOVE")
    menu.press("3", ENTER)
    menu.wait_for("sowed cup 3")
    menu.press("\x03")
    menu.wait_for("Main menu")
    menu.press("e", ENTER)
    menu.wait_for("position 1 of")
    menu.press(*MEANINGLESS, "\x1bb", " ")
    menu.wait_for("position 2 of")


def test_a_stopped_console_gives_the_terminal_back_and_fg_redraws_it(terminal):
    def echoes():
        return bool(termios.tcgetattr(shell.child.child_fd)[3] & termios.ECHO)

    shell = terminal(
        command=["bash", "--norc", "--noediting", "-i"], env={"PS1": "shell$ ", "HISTFILE": ""}
    )
    shell.press(shlex.join([*NETGAME, *HOT_SEAT]), ENTER)
    shell.wait_for("YOUR MOVE, Ana")
    job = os.tcgetpgrp(shell.child.child_fd)
    for number, stop in enumerate([signal.SIGTSTP, signal.SIGSTOP, signal.SIGTSTP], start=1):
        shell.screen.erase_in_display(2)
        os.kill(job, stop)
        shell.wait_for("Stopped", "shell$")
        for mode in (b"1049", b"1000", b"2004") if stop == signal.SIGTSTP else ():
            assert shell.raw.rfind(b"\x1b[?%sl" % mode) > shell.raw.rfind(b"\x1b[?%sh" % mode)
        shell.press("fg", ENTER)
        shell.wait_for("YOUR MOVE, Ana", "Esc menu", gone="shell$")
        assert not echoes()
        shell.press("\x15", str(number))
        shell.wait_for(f"move> {number}")
    shell.press("\x03")
    shell.wait_for("netgame resume", "shell$")
    assert echoes()
