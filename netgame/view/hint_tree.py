"""The hints that one screen has on show: each move, unfolding into its scored replies."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from engines.bots.analysis import ScoredMove
from netgame.table.hints import Path, after_moves
from netgame.table.table import Table
from protocol.refusals import NotAllowed

_DEEPEST_LOOK = 60


@dataclass(frozen=True, slots=True)
class Row:
    path: Path
    rating: ScoredMove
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
        self.is_open, self._table.hints.depth = False, None
        self._table.hints.forget()

    def position_changed(self) -> None:
        self.unfolded, self._table.hints.depth = set(), None

    def work(self) -> None:
        """Ask for whatever is on show and not yet known."""
        table, self._trouble = self._table, ""
        if not self.is_open or table.seat not in table.match.to_move or table.driver.peer.pending:
            return
        try:
            for path in sorted({(), *self.unfolded}, key=len):
                table.hints.want(path)
        except NotAllowed as error:
            self._trouble = str(error)

    async def keep_coming(self, redraw: Callable[[], None]) -> None:
        """Work again after each entry, until cancelled."""
        table = self._table
        while True:
            await table.until(partial(lambda seq: table.seq != seq, table.seq))
            self.work()
            redraw()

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
        for index, rating in enumerate(analysis.moves):
            lead = rating.score if seat == table.seat else -rating.score
            row = Row((*path, rating.move), rating, seat, index == 0, lead)
            yield row
            if row.path in self.unfolded:
                yield from self.rows(row.path)
