"""The hints that one screen has on show: each move, unfolding into its scored replies."""

from collections.abc import Iterator
from dataclasses import dataclass

from engines.analysis import ScoredMove
from netgame.table.hints import Path, after_moves
from netgame.table.table import Table
from protocol.refusals import NotAllowed

_DEEPEST_LOOK = 60


@dataclass(frozen=True, slots=True)
class Row:
    path: Path
    scored: ScoredMove
    seat: int
    best: bool
    lead: float
    """The score from the reader's side, whoever moves."""


class HintTree:
    def __init__(self, table: Table) -> None:
        self.is_open = False
        self.unfolded: set[Path] = set()
        self._table = table
        self._trouble = ""
        self._worked_at = 0

    @property
    def unfolds(self) -> bool:
        """Moves can be unfolded only where nothing is hidden."""
        return self.is_open and self._table.match.deck is None

    @property
    def excuse(self) -> str:
        """What to say when there are no rows."""
        waiting = "Thinking ..." if self._table.hints.busy else "Hints come on your turn."
        return self._trouble or waiting

    def show(self, path: Path) -> None:
        """Open at the position after some moves."""
        self.is_open = True
        self.unfolded.update(path[: n + 1] for n in range(len(path)))
        self.work()

    def close(self) -> None:
        if self.is_open:
            self.is_open, self._table.hints.depth = False, None
            self._table.hints.forget()

    def position_changed(self) -> None:
        self.unfolded = set()
        if self.is_open:
            self._table.hints.depth = None

    def work(self) -> None:
        """Ask for whatever is on show and not yet known."""
        table, self._trouble, self._worked_at = self._table, "", self._table.seq
        if not self.is_open or table.seat not in table.match.to_move or table.driver.pending:
            return
        try:
            for path in sorted({(), *self.unfolded}, key=len):
                table.hints.want(path)
        except NotAllowed as error:
            self._trouble = str(error)

    def keep_up(self) -> None:
        """Work again, once the table has come to a new entry."""
        if self._worked_at != self._table.seq == self._table.log.head:
            self.work()

    def fold(self, path: Path) -> None:
        """Open a move to its replies, or fold them away."""
        if path in self.unfolded:
            self.unfolded = {other for other in self.unfolded if other[: len(path)] != path}
        elif self.unfolds:
            self.unfolded.add(path)
            self.work()

    def look(self, further: int) -> None:
        hints = self._table.hints
        reached = hints.depth or (analysis.depth if (analysis := hints.found(())) else 1)
        hints.depth = max(1, min(reached + further, _DEEPEST_LOOK))
        hints.forget()
        self.work()

    def rows(self, path: Path = ()) -> Iterator[Row]:
        table = self._table
        if table.seat is None or not (analysis := table.hints.found(path)) or not analysis.moves:
            return
        seat = min(after_moves(table.match.state, path)[0].to_move) if self.unfolds else table.seat
        for index, scored in enumerate(analysis.moves):
            lead = scored.score if seat == table.seat else -scored.score
            row = Row((*path, scored.move), scored, seat, index == 0, lead)
            yield row
            if row.path in self.unfolded:
                yield from self.rows(row.path)
