"""The board's columns hold whatever is in a name, and however a terminal measures it."""

import pyte.screens
import pytest
from wcwidth import wcwidth

from netgame.ui.console.canvas import Canvas
from tests.support.programs import run
from tests.support.terminal import ENTER

FAMILY, FLAG, THUMB, HEART = "👨\u200d👩\u200d👧", "🇩🇪", "👍🏽", "❤\ufe0f"
RAM, ZOE, NEW_EMOJI = "राम", "Zoe\u0308", "🫠"


@pytest.mark.parametrize("columns", [1, 2])
def test_a_terminal_that_disagrees_on_widths_keeps_the_columns(terminal, monkeypatch, columns):
    def measure(char):
        is_disputed = ord(char) > 0xFFFF or char in "\u200d\ufe0f"
        return columns if is_disputed else 1 if char == RAM[1] else wcwidth(char)

    def frame():
        cells = console.screen.buffer
        return {(x, y) for y in range(20) for x in range(80) if cells[y][x].data in set("│┌┐└┘")}

    monkeypatch.setattr(pyte.screens, "wcwidth", measure)
    frames = []
    for one, other in [("Ana", "Ben"), (FAMILY, RAM + HEART)]:
        console = terminal("play", "mancala", "--seats", f"human:{one},human:{other}")
        console.wait_for("YOUR MOVE")
        console.press("\t", THUMB, ZOE, NEW_EMOJI, ENTER, "\t", "1", ENTER, "\t", FLAG, "  !")
        console.wait_until(
            lambda screen=console: (
                "sowed cup 1" in screen.text and "!" in screen.lines[21] and "👍" in screen.text
            )
        )
        assert (console.screen.cursor.x, console.screen.cursor.y) == (12, 21)
        frames.append(frame())
    assert frames[0] == frames[1] and RAM in console.text and "👧" in console.text


def test_a_cell_holds_a_letter_with_its_marks_or_a_whole_flag():
    canvas = Canvas.blank(12, 1)
    assert canvas.put(0, 0, f"\u0301{FLAG}{THUMB}{HEART}{RAM}{FLAG}{FLAG}") == 12
    cells = [FLAG, "", "👍", "", "❤", "रा", "", "म", FLAG, "", FLAG, ""]
    assert [cell.text for cell in canvas.grid[0]] == cells


def test_plain_lines_up_its_board_without_what_terminals_measure_differently():
    out = run("play", "mancala", "--seats", f"human:{FAMILY},human:{THUMB}{HEART}").stdout
    names = [line.split("[")[0] for line in out.splitlines() if "[ 4]" in line]
    assert {name.strip() for name in names} == {"👨👩👧", "👍❤"}
    assert len({sum(map(wcwidth, name)) for name in names}) == 1
