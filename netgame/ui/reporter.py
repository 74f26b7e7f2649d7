"""A review for a front end of lines, which tells of it as it goes, and then sets its mistakes."""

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
        self._tell: Callable[[], None] | None = None
        """It is called at each change, for as long as something is being judged."""

    def holds_up(self, line: Line | None) -> bool:
        """A script's next line waits for the answer, unless it is the one that stops it."""
        return bool(self._tell) and not (line and line.word == "review" and line.argument)

    def follow(self, event: object) -> None:
        table, wanted = self._session.table, event if type(event) is events.ReviewWanted else None
        is_over = self._replay and table.snapshot.phase is Phase.BETWEEN_GAMES and table.can_review
        if self._replay and (wanted or not is_over):
            self._replay.obey("stop")
            self._replay.close()
            self._replay = self._tell = None
            self._session.waiters.wake()
        if wanted and not wanted.line.argument:
            self._open(table)

    def trying(self, line: Line) -> "Replay | None":
        """Give the review, if the line is `try` or answers the mistake that it set."""
        replay = self._replay if line.word == "move" else None
        return replay if replay and replay.takes_at_a_table(line.argument.lower()) else None

    def when_judged(self, tell: Callable[[], None]) -> None:
        """Call it once, when any move that has just been tried has its mark."""
        self._tell = lambda: None if self._is_busy else tell()
        self._changed()

    def _open(self, table: Table) -> None:
        self._replay = replay = self._session.review(table)
        self._tell = self._begin(replay)
        replay.subscribe(self._changed)
        self._changed()

    @property
    def _is_busy(self) -> bool:
        parts = (self._replay.review, self._replay.attempt) if self._replay else ()
        return any(part and part.is_busy for part in parts)

    def _changed(self) -> None:
        if self._tell:
            self._tell()
            if not self._is_busy:
                self._tell = None
                self._session.waiters.wake()
