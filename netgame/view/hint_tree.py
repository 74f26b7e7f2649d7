"""The hints that one screen has on show: each move, unfolding into its scored replies."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engines.analysis import Analysis, ScoredMove
from netgame.table.hints import Path, after_moves
from netgame.table.table import Table
from protocol.refusals import NotAllowed

_DEEPEST_LOOK = 60

TIED = "Tied moves cannot be told apart: play any of them."


def has_ties(analysis: Analysis) -> bool:
    return sum(move.tied for move in analysis.moves) > 1


def notes_on(move: ScoredMove, analysis: Analysis) -> str:
    """`tied, proved: keeps your trumps`."""
    notes = {"tied": move.tied and has_ties(analysis), "proved": move.exact}
    said = ", ".join(note for note, applies in notes.items() if applies)
    return ": ".join(filter(None, [said, move.reason]))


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
        if not self.is_open or self.reader not in table.match.to_move or table.driver.pending:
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

    def rows(self, path: Path = (), parent: ScoredMove | None = None) -> Iterator[Row]:
        """An unfolded move has the score of its best reply, which was searched more fully."""
        table = self._table
        if not (analysis := table.hints.found(path)) or not analysis.moves:
            return
        seat = self._mover(path)
        sign, moves = 1 if seat == self.reader else -1, list(analysis.moves)
        if parent and parent.exact and not moves[0].exact and len(parent.line) > 1:
            moves = _proved(moves, parent, 1 if seat == self._mover(path[:-1]) else -1)
        branches = []
        for scored in moves:
            own = (*path, scored.move)
            replies = list(self.rows(own, scored)) if own in self.unfolded else []
            leads = (row.lead for row in replies if row.best and len(row.path) == len(own) + 1)
            branches.append((own, scored, next(leads, sign * scored.score), replies))
        best = max(branches, key=lambda branch: sign * branch[2])[0]
        for own, scored, lead, replies in branches:
            yield Row(own, scored, seat, own == best, lead)
            yield from replies

    @property
    def reader(self) -> int:
        """Whose side the leads are given from: a watcher's is that of the seat to move."""
        table = self._table
        return min(table.match.to_move, default=0) if table.seat is None else table.seat

    def _mover(self, path: Path) -> int:
        match = self._table.match
        return self.reader if match.deck else min(after_moves(match.state, path)[0].to_move)


def _proved(replies: list[ScoredMove], parent: ScoredMove, sign: int) -> list[ScoredMove]:
    """The proof of a move names its best reply, and no other can be better."""
    score = sign * parent.score
    return [
        replace(reply, score=score, exact=True, makeup="Proved by the move before.")
        if reply.move == parent.line[1]
        else replace(reply, score=min(reply.score, score))
        for reply in sorted(replies, key=lambda reply: reply.move != parent.line[1])
    ]
