"""Keeping a finished trick in sight for a moment, though the next is led or the deal has ended."""

import math

from engines.scene import Trick
from netgame.table import events
from netgame.table.table import Table
from netgame.table.tricks import has_tricks
from protocol.entries import Logged

LINGER_S = 1.4


class Lingering:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._finished: Trick | None = None
        self._until = -math.inf

    @property
    def trick(self) -> Trick | None:
        """While there is one, a screen draws this in the place of the present trick."""
        return self._finished if self._table.driver.now < self._until else None

    def follow(self, event: events.Event) -> None:
        table = self._table
        match event:
            case events.Moved(seat=seat) if has_tricks(table.scene(table.seat)):
                trick = table.trick_after(table.match.timeline.step)
                if trick and trick.winner is not None:
                    self._finished, self._until = trick, table.driver.now + LINGER_S
                elif trick and trick.cards[1:] and seat in table.people:
                    self.end()  # Someone here has answered the next lead.
            case events.Taught() if table.takes_moves:
                self.end()  # The step speaks of the present trick.
            case Logged(after=after) if after.granted_at == after.seq:
                self.end()

    def end(self) -> None:
        self._until = -math.inf
