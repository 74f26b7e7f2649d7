"""Replaying a game in plain text, or as JSON lines."""

from engines.words import counted
from netgame.study.replay import CANNOT_BRANCH, Frame, stepped
from netgame.table import history
from netgame.terminal.input import typed_lines
from netgame.terminal.output import write_line
from netgame.ui.jsonlines import state_line, write_event, write_joined, write_over
from netgame.ui.plain_drawing import table_lines
from netgame.view.display import Display
from protocol.actions import Play

_COMMANDS = "Press Enter for the next position, or type back, start, end, a number, branch or quit."


def replay_as_json(frames: list[Frame]) -> None:
    write_joined(frames[0].match, [])
    for frame in frames:
        match, entry = frame.match, frame.entries[-1].entry
        for item in frame.entries:
            if isinstance(item.action, Play) and history.was_chosen(item):
                write_event(
                    "move", seq=item.entry.seq, seat=item.action.seat, move=item.action.move
                )
        write_line(state_line(match, entry, None, [], frame.view()))
        if match.result:
            write_over(match, entry)


def replay_in_plain(frames: list[Frame], display: Display) -> int | None:
    """Returns the frame to branch from, if any. With no input at all, it prints the whole game."""

    def show(index: int) -> None:
        frame = frames[index]
        table = table_lines(frame.scene(), frame.voice, display.mirror, by_suit=False)
        write_line("\n".join(["", f"Position {index + 1} of {len(frames)}", *frame.told, *table]))

    at, heard = 0, False
    write_line(f"{counted(len(frames), 'position')}. {_COMMANDS}")
    show(at)
    for line in typed_lines():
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
