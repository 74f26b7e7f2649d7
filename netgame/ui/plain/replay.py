"""Replaying a game in plain text."""

from contextlib import closing

from engines.words import counted
from netgame.study.replay import CANNOT_BRANCH, Frame, stepped
from netgame.terminal.input import LineReader
from netgame.terminal.output import write_line
from netgame.ui.plain_drawing import table_lines
from netgame.view.display import Display

_COMMANDS = "Press Enter for the next position, or type back, start, end, a number, branch or quit."


async def replay_in_plain(frames: list[Frame], display: Display) -> int | None:
    """Returns the frame to branch from, if any. With no input at all, it prints the whole game."""

    def show(index: int) -> None:
        frame = frames[index]
        table = table_lines(frame.scene(), frame.voice, display.mirror, by_suit=False)
        write_line("\n".join(["", f"Position {index + 1} of {len(frames)}", *frame.told, *table]))

    at, heard = 0, False
    write_line(f"{counted(len(frames), 'position')}. {_COMMANDS}")
    show(at)
    with closing(LineReader()) as reader:
        while (line := await reader.next()) is not None:
            word, heard = line.strip().lower(), True
            if word in ("q", "quit", "exit"):
                break
            if word == "branch" and frames[at].can_branch:
                return at
            if word == "branch":
                write_line(CANNOT_BRANCH)
            elif (to := stepped(frames, at, word)) is not None:
                show(at := to)
            else:
                write_line(_COMMANDS)
    for index in range(1, 0 if heard else len(frames)):
        show(index)
    return None
