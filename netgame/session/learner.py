"""Taking one party's screens from its real table to the lessons, and calling them back.

The real table goes on as ever, so the party stays in the room and its program does its share.
"""

import asyncio
from collections.abc import Callable

from engines.game import Game
from engines.words import Message, sentences
from netgame.store.progress import Progress
from netgame.table.commands import why_not
from netgame.table.commands.lessons import is_needed
from netgame.table.events import Returned
from netgame.table.learning import HOLD_S, Studies
from netgame.table.line import Line
from netgame.table.table import Table
from netgame.tasks import Waiters, first_of


class Learner:
    _table: Table

    def __init__(self, progress: Progress, waiters: Waiters) -> None:
        self.studies, self._waiters = Studies(progress), waiters

    def follow(self, table: Table) -> None:
        """The party has come to another real table, and its screens are following by themselves."""
        self._table, self.studies.wanted = table, None
        self._waiters.wake()

    async def run(self, pace_s: Callable[[], float]) -> None:
        """Until it is cancelled."""
        while True:
            await self._waiters.until(lambda: self.studies.wanted)
            left = self._table
            game, had_seat = left.match.game, left.snapshot.has_a_place
            unfinished = await self._learn(left, pace_s)
            await self._waiters.until(lambda: self._table.snapshot.has_joined)
            table, call = self._table, _call(self._table, game, had_seat=had_seat)
            if table is not left and not call:
                self.studies.wanted = unfinished  # It is still waiting for the same game.
            if call:
                call = sentences(call, Message("The lessons can wait."))
                asyncio.get_running_loop().call_later(HOLD_S + 0.05, table.refresh)
            if not self.studies.wanted:
                table.tell(Returned(call))

    async def _learn(self, table: Table, pace_s: Callable[[], float]) -> int | None:
        """Return the number of the lesson that was cut short, if one was."""
        from netgame.session.course import Course, Pupil

        studies, game, had_seat = self.studies, table.match.game, table.snapshot.has_a_place
        number, studies.wanted, studies.offered = studies.wanted or 1, None, None
        name = next((person.name for person in table.snapshot.me), table.match.name_of(table.key))
        pupil = Pupil(name, studies.progress, self._waiters, pace_s, table)
        course = Course(game, number, pupil, "their own game")
        table.turn_to(course.table)
        course.begin()

        def is_called() -> bool:
            return self._table is not table or bool(_call(table, game, had_seat=had_seat))

        try:
            await first_of(course.run(), table.until(is_called))
        finally:
            if self._table is table:
                course.table.turn_to(table)
        return course.teaching.number if course.teaching.wanted is None else None


def _call(table: Table, learning: Game, *, had_seat: bool) -> str:
    """Say why the real table wants a learner back, if it does."""
    game = table.match.game
    if is_needed(table):
        return Message("Your game of {game} has begun.", game=game.title)
    if table.open_asks:
        return Message("There is a question for you at the table.")
    if table.snapshot.has_a_place and not had_seat:
        return Message("You have a seat for {game}.", game=game.title)
    if game.name != learning.name:
        return Message("The room has gone on to {game}.", game=game.title)
    if table.room and table.room.has_ended and table.is_cut_off:
        return Message("The evening is over.")
    if table.is_cut_off and not why_not(table, Line("takeover", "takeover")):
        return Message("The link to the host is down.")
    return ""
