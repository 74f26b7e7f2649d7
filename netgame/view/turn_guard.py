"""Keeping what was meant for one turn from being played in the next.

A turn is lost to a screen when something else ends it: the clock, another screen, an undo, or a
call back from a lesson.
"""

import math

from engines.words import Message
from netgame.table import events, history
from netgame.table.learning import HOLD_S
from netgame.table.line import AUTOMATIC, EVERY_SCREEN
from netgame.table.table import Table
from netgame.view import key_guard
from netgame.view.screen import TurnLost
from protocol.actions import Play
from protocol.entries import Logged

TOO_LATE = Message("That came after its turn had ended, so it was not played. Look again.")
MEANT_FOR_LESSON = Message("That came as the lesson ended, so it did nothing. Look again.")


class TurnGuard:
    def __init__(self, table: Table, screen: object) -> None:
        self.losses = self.timeouts = 0
        self._table, self._screen = table, screen
        self._timed_out_at = self._called_at = -math.inf

    def follow(self, event: object) -> TurnLost | None:
        table, lost = self._table, None
        match event:
            case events.TimedOut(seat) if seat in table.people:
                self._timed_out_at, lost = table.driver.now, TurnLost("clock")
                self.timeouts += 1
            case events.Returned(call) if call:
                self._called_at, lost = table.driver.now, TurnLost("move")
            case Logged(after=after) if after.granted_at == after.seq:
                lost = TurnLost("undo")
            case Logged(action=Play(seat) as play) if seat in table.match.places_of(table.party):
                # An automatic pass or draw takes no choice away, and the clock has been told.
                line = table.line_for(play)
                is_expected = line and line.screen in (self._screen, AUTOMATIC, EVERY_SCREEN)
                lost = TurnLost("move") if history.was_chosen(event) and not is_expected else None
        self.losses += lost is not None
        return lost

    @property
    def is_just_called(self) -> bool:
        """Whether the real table has only just taken the place of a lesson."""
        return self._table.driver.now - self._called_at < HOLD_S

    @property
    def is_just_lost(self) -> bool:
        """Whether time ran out too recently for anyone to have seen it, and held their hand."""
        return self.is_just_called or self.has_timed_out_within(key_guard.QUIET_S)

    def has_timed_out_within(self, seconds: float) -> bool:
        """Most of the next turn is left free, however short the clock is."""
        clock_ms = self._table.room.clock_ms if self._table.room else None
        return self._table.driver.now - self._timed_out_at < min(seconds, (clock_ms or 0) / 3000)
