"""Keeping a key that was meant for one screen from acting on the next.

A terminal never says that a key was let go. All that tells a second press from a doubled or a held
one is the pause before it.
"""

import asyncio
import math
import time
from collections.abc import Callable

from engines.words import Message
from netgame.view.curtain import Curtain

QUIET_S = 0.75
"""Longer than the usual waits before a held key starts to repeat, which go up to 0.66 s."""
TYPING_S = 3.0
"""How long after reading the screen someone may still be typing their reply to it."""

LET_GO = Message("Let go of the key for a moment.")
NEW_QUESTION = Message("The question has just changed. Read it, and answer again.")


class KeyGuard:
    """`on_quiet` is called when a wait ends, for the screen to show that it is ready."""

    def __init__(self, curtain: Curtain, on_quiet: Callable[[], None]) -> None:
        self.is_held = False
        """A key has come again too soon, and has not been left alone since."""
        self._curtain = curtain
        self._on_quiet = on_quiet
        self._key = ""
        # Timers, not a clock: after a stall, the loop takes the waiting keys before its timers.
        self._waits: dict[str, asyncio.TimerHandle] = {}
        self._awaited: int | None = None
        self._question: object = None
        self._is_own_question = False
        self._answered: object = None
        self._question_lost_at = -math.inf
        self._sees_typing = False
        self._typed_ahead = False
        """The question has changed since the typing of this line began."""
        self.pressed("enter")  # The one that started the game may still be down.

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

    def began_typing(self) -> None:
        """From a screen that sees each key."""
        self._sees_typing, self._typed_ahead = True, False

    def answers_another_question(self) -> bool:
        """Whether a yes or a no was meant for something before this question. True only once."""
        is_fresh = time.monotonic() - self._question_lost_at < TYPING_S
        is_early = self._typed_ahead or (is_fresh and not self._is_own_question)
        self._question_lost_at, self._typed_ahead = -math.inf, False
        if self._question and is_early:
            return True
        self._answered = self._question
        return False

    def answered(self, question: object) -> None:
        """An answer has named its question, so that one's going will be no surprise."""
        self._answered = question

    def follow(self, question: object, *, own: bool) -> None:
        """`question` stands for what a yes would answer. It is `own` if this screen asked it."""
        awaited = self._curtain.awaits
        if awaited is not None and awaited != self._awaited:
            self._wait("curtain")
        if question != self._question:
            self._typed_ahead = self._sees_typing
            if self._question and self._question != self._answered:
                self._question_lost_at = time.monotonic()
        self._awaited, self._question, self._is_own_question = awaited, question, own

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
