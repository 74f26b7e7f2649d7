"""Keeping a key that was meant for one screen from acting on the next.

A terminal never says that a key was let go. All that tells a second press from a doubled or a held
one is the pause before it.
"""

import asyncio
import math
import time
from collections.abc import Callable
from contextlib import suppress

from netgame.table import commands
from netgame.table.table import Table
from netgame.view.curtain import Curtain

QUIET_S = 0.75
"""Longer than the usual waits before a held key starts to repeat, which go up to 0.66 s."""
TYPING_S = 3.0
"""How long after reading the screen someone may still be typing their reply to it."""

LET_GO = "Let go of the key for a moment."
NEW_QUESTION = "The question has just changed. Read it, and answer again."


class KeyGuard:
    """`on_quiet` is called when a wait ends, for the screen to show that it is ready."""

    def __init__(self, table: Table, curtain: Curtain, on_quiet: Callable[[], None]) -> None:
        self.is_held = False
        """A key has come again too soon, and has not been left alone since."""
        self._table = table
        self._curtain = curtain
        self._on_quiet = on_quiet
        self._key = ""
        # Timers, not a clock: after a stall, the loop takes the waiting keys before its timers.
        self._waits: dict[str, asyncio.TimerHandle] = {}
        self._awaited: int | None = None
        self._question: object = None
        self._answered: object = None
        self._question_lost_at = -math.inf
        table.subscribe(lambda _: self._follow())

    def is_repeat(self, key: str) -> bool:
        return key == self._key and "key" in self._waits

    def pressed(self, key: str) -> None:
        """After a key that must not act twice, whether it acted or not."""
        self.is_held, self._key = self.is_repeat(key), key
        self._wait("key")

    def other_key(self) -> None:
        """Whatever was pressed before has been let go."""
        if timer := self._waits.pop("key", None):
            timer.cancel()
        self.is_held, self._curtain.is_ready = False, not self._waits

    def clicked(self) -> None:
        """A click is not held, but the curtain waits for the clicking to stop."""
        if self._curtain.awaits is not None and not self._curtain.is_ready:
            self._wait("curtain")
        self.other_key()

    @property
    def question(self) -> object:
        """What a yes or a no would answer, if anything."""
        table = self._table
        request = table.match.request if table.is_asked else None
        return table.desk.doubt or (request and request.seq)

    def answers_another_question(self, line: str) -> bool:
        """Whether a line is a reply to a question that has just given way. True only once."""
        if not is_answer(line):
            return False
        is_fresh = time.monotonic() - self._question_lost_at < TYPING_S
        is_mistaken = is_fresh and bool(self.question) and not self._table.desk.doubt
        self._question_lost_at = -math.inf
        if not is_mistaken:
            self._answered = self.question
        return is_mistaken

    def close(self) -> None:
        for timer in self._waits.values():
            timer.cancel()

    def _follow(self) -> None:
        if not self._table.joined:
            return
        awaited, question = self._curtain.awaits, self.question
        if awaited is not None and awaited != self._awaited:
            self._wait("curtain")
        if self._question and self._question not in (question, self._answered):
            self._question_lost_at = time.monotonic()
        self._awaited, self._question = awaited, question

    def _wait(self, reason: str) -> None:
        if timer := self._waits.get(reason):
            timer.cancel()
        self._waits[reason] = asyncio.get_running_loop().call_later(QUIET_S, self._end, reason)
        self._curtain.is_ready = False

    def _end(self, reason: str) -> None:
        del self._waits[reason]
        if reason == "key":
            self.is_held = False
        self._curtain.is_ready = not self._waits
        self._on_quiet()


def is_answer(line: str) -> bool:
    with suppress(commands.BadCommand):
        return commands.parse(line) in ("yes", "no")
    return False
