"""A review for a front end of lines, which tells of it as it goes."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from netgame.session.session import Session
from netgame.table import events
from netgame.table.line import Line
from netgame.table.snapshot import Phase
from netgame.table.table import Table

if TYPE_CHECKING:
    from netgame.study.replay import Replay


class Reporter:
    def __init__(self, session: Session, begin: Callable[["Replay"], Callable[[], None]]) -> None:
        """`begin` returns what to call at each change. The review is no longer busy at the last."""
        self._session, self._begin = session, begin
        self._replay: Replay | None = None

    def holds_up(self, line: Line | None) -> bool:
        """A script's next line waits for the answer, unless it is the one that stops it."""
        return bool(self._replay) and not (line and line.word == "review" and line.argument)

    def follow(self, event: object) -> None:
        table, is_wanted = self._session.table, isinstance(event, events.ReviewWanted)
        is_over = self._replay and table.snapshot.phase is Phase.BETWEEN_GAMES and table.can_review
        if self._replay and (is_wanted or not is_over):
            self._replay.obey("stop")
        if isinstance(event, events.ReviewWanted) and not event.line.argument:
            self._open(table)

    def _open(self, table: Table) -> None:
        self._replay = replay = self._session.review(table)
        tell = self._begin(replay)

        def changed() -> None:
            tell()
            if replay.review and not replay.review.is_busy:
                replay.close()
                self._replay = None
                self._session.waiters.wake()

        replay.subscribe(changed)
        changed()
