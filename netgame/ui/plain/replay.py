"""Replaying a game in plain text."""

from contextlib import closing

from engines.words import counted
from netgame.study.replay import WORDS, Replay
from netgame.terminal.input import LineReader
from netgame.terminal.output import write_line
from netgame.ui.plain_drawing import table_lines
from netgame.view.display import Display


async def replay_in_plain(replay: Replay, display: Display) -> None:
    """With no input at all, it prints the whole game."""
    count, has_heard = len(replay.frames), False

    def show(index: int) -> None:
        frame = replay.frames[index]
        table = table_lines(frame.scene(), frame.voice, display.mirror, by_suit=False)
        game = [f"Game {frame.match.rematches + 1} of {replay.games}"] if replay.games > 1 else []
        write_line("\n".join(["", f"Position {index + 1} of {count}", *game, *frame.told, *table]))

    write_line(f"{counted(count, 'position')}. {WORDS}")
    show(0)
    with closing(LineReader()) as reader:
        while not replay.has_ended and (line := await reader.next()) is not None:
            has_heard = True
            if refusal := replay.obey(line.strip().lower()):
                write_line(refusal)
            elif not replay.has_ended:
                show(replay.at)
    for index in range(1, 0 if has_heard else count):
        show(index)
