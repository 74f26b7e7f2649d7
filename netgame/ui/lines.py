"""Passing the lines of standard input to whichever table a session is at."""

from collections.abc import Callable
from contextlib import closing
from functools import partial

from netgame.session.session import Session
from netgame.table.commands import Line, parse
from netgame.table.table import Table
from netgame.terminal.input import LineReader
from netgame.terminal.output import room_to_write
from netgame.view.pacing import nothing_more_to_see


async def take_lines(
    session: Session,
    submit: Callable[[Line], object],
    ready: Callable[[Table, Line | None], object],
) -> None:
    """Each line waits until the table is `ready`. It returns at the end of input, or a quit."""

    def is_ready(line: Line | None) -> object:
        if session.table.is_stranded:
            return line is None or line.word == "quit"
        return session.is_at_table and ready(session.table, line)

    with closing(LineReader()) as reader:
        while not session.is_quitting:
            await room_to_write()  # So that a script loses none of its answers to a slow reader.
            line = None if (text := await reader.next()) is None else parse(text)
            await session.until(partial(is_ready, line))
            if session.table.is_stranded:
                return
            if line is None:
                await session.until(
                    lambda: session.is_at_table and nothing_more_to_see(session.table)
                )
                return
            submit(line)
