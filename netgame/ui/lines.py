"""Passing the lines of standard input to whichever table a session is at.

Lines are taken in order, except that an answer to a knock goes ahead of those that are waiting.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import closing

from msgspec import Struct
from msgspec.structs import replace

from netgame.language import Language
from netgame.session.session import Session
from netgame.table.line import Line
from netgame.table.parsing import parse
from netgame.tasks import first_of
from netgame.terminal.input import LineReader
from netgame.terminal.output import room_to_write
from netgame.view.pacing import nothing_more_to_see

_MOST_LINES_AHEAD = 2000


class _Read(Struct, frozen=True):
    line: Line | None
    """None for the end of the input."""
    open_asks: list[int]
    """What it can have been an answer to. A script's yes for some later question is not one."""


async def take_lines(
    session: Session,
    language: Callable[[], Language],
    submit: Callable[[Line], object],
    ready: Callable[[Line | None], object],
    *,
    is_person: bool = False,
) -> None:
    """Each line waits until the table is `ready`. It returns at the end of input, or a quit.

    A script's lines also wait while it knocks. A person's would then stand in the way of a quit.
    """
    with closing(LineReader()) as reader:
        await _Queue(session, reader, language, ready, is_person=is_person).run(submit)


class _Queue:
    def __init__(
        self,
        session: Session,
        reader: LineReader,
        language: Callable[[], Language],
        ready: Callable[[Line | None], object],
        *,
        is_person: bool,
    ) -> None:
        self._session, self._reader, self._ready = session, reader, ready
        self._language, self._is_person = language, is_person
        self._waiting: deque[_Read] = deque()
        self._reading: asyncio.Task[None] | None = None
        """The read that is looking ahead. It outlasts a wait, since a thread may be at work."""

    async def run(self, submit: Callable[[Line], object]) -> None:
        session = self._session
        try:
            while not session.is_quitting:
                await room_to_write()  # So a script loses none of its answers to a slow reader.
                line = await self._next()
                is_outside = session.table.snapshot.is_stranded or session.table.snapshot.knocking
                if is_outside and (line is None or line.word == "quit"):
                    return
                if line is None:
                    await session.until(
                        lambda: session.is_at_table and nothing_more_to_see(session.table)
                    )
                    return
                submit(line)
                if line.word == "lang":
                    self._read_again()
        finally:
            if self._reading:
                self._reading.cancel()

    async def _next(self) -> Line | None:
        if not self._waiting:
            await (self._reading or self._read())
        while not self._is_first_ready():
            if urgent := self._urgent():
                place, answer = urgent
                del self._waiting[place]
                return answer
            await self._wait()
        return self._waiting.popleft().line

    async def _wait(self) -> None:
        """Only a host at which someone could knock reads on meanwhile."""
        session, now = self._session, self._session.table.snapshot
        has_more = self._waiting[-1].line and len(self._waiting) < _MOST_LINES_AHEAD
        if not self._reading and has_more and (now.listening or now.pages.door_url):
            self._reading = asyncio.create_task(self._read())
        is_due = session.until(lambda: self._is_first_ready() or self._urgent())
        await (first_of(is_due, asyncio.wait([self._reading])) if self._reading else is_due)

    async def _read(self) -> None:
        text = await self._reader.next()
        line = None if text is None else parse(text, self._language())
        asks = self._session.table.open_asks if line and line.is_answer else []
        self._waiting.append(_Read(line, asks))
        self._reading = None

    def _read_again(self) -> None:
        """Lines that were read ahead are in the new language."""
        self._waiting = deque(
            replace(read, line=read.line and parse(read.line.text, self._language()))
            for read in self._waiting
        )

    def _is_first_ready(self) -> object:
        now, line = self._session.table.snapshot, self._waiting[0].line
        if now.is_stranded:
            return line is None or line.word == "quit"
        if now.knocking and not now.is_left:
            return self._is_person or (line and line.word == "quit")
        return self._session.is_at_table and self._ready(line)

    def _urgent(self) -> tuple[int, Line] | None:
        """Find the first answer that is not for the log's request, and make it name its knock.

        Bare answers are matched in order with the questions that were open when they were read.
        """
        table = self._session.table
        if not (self._session.is_at_table and table.is_host):
            return None
        unanswered, request = table.open_asks, table.request_id
        for place, read in enumerate(self._waiting):
            if not ((line := read.line) and line.is_answer):
                continue
            oldest = next((ask for ask in read.open_asks if ask in unanswered), None)
            meant = oldest if line.ask_id is None else line.ask_id
            if meant not in (None, request):
                return place, replace(line, argument=str(meant))
            unanswered = [ask for ask in unanswered if ask != meant]
        return None
