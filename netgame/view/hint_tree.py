"""The hints that one screen has on show: each move, unfolding into its scored replies."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engines.analysis import Analysis, ScoredMove
from engines.words import COMMA, Message, joined, sentences
from netgame.table import hints
from netgame.table.table import Path, Table
from netgame.view.screen import HintRow, Hints
from protocol.refusals import NotAllowed

_DEEPEST_LOOK = 60

_UNDECIDED = Message("No move looks better than another, so this is the usual one.")
_TIES = Message("Tied moves look about as good as the first.")


def worth_showing(analysis: Analysis) -> Sequence[ScoredMove]:
    """Where the search cannot choose, there is only the advice."""
    return analysis.moves[:1] if analysis.is_undecided else analysis.moves


def figure_of(move: ScoredMove, analysis: Analysis) -> str:
    if not analysis.chances:
        return f"{move.score:+g}"
    return "" if analysis.is_undecided else f"{move.score:.0%}"


def notes_on(move: ScoredMove, analysis: Analysis) -> str:
    """`tied, proved: keeps your trumps`."""
    tied = Message("tied") if move.tied and move.move != analysis.moves[0].move else ""
    proved = Message("proved") if move.exact else ""
    return joined([joined([tied, proved], COMMA), move.reason], ": ")


def footnote(analysis: Analysis) -> str:
    if analysis.is_undecided:
        return _UNDECIDED
    has_ties = any(move.tied for move in analysis.moves[1:])
    return sentences(analysis.moves[0].makeup, _TIES if has_ties else "")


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

    def shown(self) -> Hints:
        table = self._table
        is_busy, analysis = bool(table.hints.wanted), hints.found(table, ())
        told = sorted(table.match.name_of(*party) for party in table.others if table.people)
        excuse = self._trouble or Message("Thinking ..." if is_busy else "Hints come on your turn.")
        depth = table.hints.depth or (analysis.depth if analysis else 0)
        rows, labels = list(self.rows()), table.scene(table.seat).labels if analysis else {}
        return Hints(self.unfolds, told, excuse, is_busy, depth, rows, analysis, labels)

    def show(self, path: Path) -> None:
        """Open at the position after some moves."""
        self.is_open = True
        self.unfolded.update(path[: n + 1] for n in range(len(path)))
        self.work()

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            hints.look_to(self._table, None)
            self._table.refresh()

    def position_changed(self) -> None:
        self.unfolded = set()
        if self.is_open:
            hints.look_to(self._table, None)

    def work(self) -> None:
        """Ask for whatever is on show and not yet known."""
        table, self._trouble, self._worked_at = self._table, "", self._table.snapshot.seq
        if not self.is_open or self.reader not in table.match.to_move or table.driver.pending:
            return
        try:
            for path in sorted({(), *self.unfolded}, key=len):
                hints.want(table, hints.checked(table, path))
        except NotAllowed as error:
            self._trouble = str(error)

    def keep_up(self) -> None:
        """Work again, once the table has come to a new entry."""
        if self._worked_at != self._table.snapshot.seq == self._table.log.head:
            self.work()

    def fold(self, path: Path) -> None:
        """Open a move to its replies, or fold them away."""
        if all(row.path != path for row in self.rows()):
            return
        if path in self.unfolded:
            self.unfolded = {other for other in self.unfolded if other[: len(path)] != path}
        elif self.unfolds:
            self.unfolded.add(path)
            self.work()

    def look(self, further: int) -> None:
        reached = self.shown().depth or 1
        hints.look_to(self._table, max(1, min(reached + further, _DEEPEST_LOOK)))
        self.work()

    def rows(self, path: Path = (), parent: ScoredMove | None = None) -> Iterator[HintRow]:
        """An unfolded move has the score of its best reply, which was searched more fully."""
        table = self._table
        if not (analysis := hints.found(table, path)) or not analysis.moves:
            return
        seat = self._mover(path)
        sign, moves = 1 if seat == self.reader else -1, list(worth_showing(analysis))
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
            who, is_open = "" if sign > 0 else table.match.names[seat], own in self.unfolded
            yield HintRow(own, scored, who, own == best, lead, is_open, analysis.depth)
            yield from replies

    @property
    def reader(self) -> int:
        """Whose side the leads are given from: a watcher's is that of the seat to move."""
        table = self._table
        return min(table.match.to_move, default=0) if table.seat is None else table.seat

    def _mover(self, path: Path) -> int:
        match = self._table.match
        return self.reader if match.deck else min(hints.after_moves(match.state, path)[0].to_move)


def _proved(replies: list[ScoredMove], parent: ScoredMove, sign: int) -> list[ScoredMove]:
    """The proof of a move names its best reply, and no other can be better."""
    score = sign * parent.score
    return [
        replace(reply, score=score, exact=True, makeup=Message("Proved by the move before."))
        if reply.move == parent.line[1]
        else replace(reply, score=min(reply.score, score))
        for reply in sorted(replies, key=lambda reply: reply.move != parent.line[1])
    ]
