"""Working out a table's hints, one at a time, and keeping them until the position changes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from engines.analysis import Analysis
from engines.cards import NOTHING
from engines.game import BadMove, ShouldStop, Sight, State
from netgame.table import to_actions
from netgame.table.commands import Line
from netgame.table.events import Hinted, Refused
from netgame.table.model import TableModel
from netgame.table.search import think
from protocol.actions import Hint
from protocol.refusals import NotAllowed

Path = tuple[str, ...]
"""Moves from the present position, in canonical text."""

_DEEP_SEARCH_S = 60.0


def after_moves(state: State[Any], texts: Sequence[str]) -> tuple[State[Any], Path]:
    """Play moves in a game with nothing hidden. Raises BadMove, naming the one at fault."""
    path: Path = ()
    for number, text in enumerate(texts, start=1):
        seat = min(state.to_move, default=0)
        try:
            move = state.read(seat, text, NOTHING)
            state.check(seat, move, NOTHING)
        except BadMove as error:
            raise BadMove(
                f"Move {number} of those ({text[:20]}) cannot be made. {error}"
            ) from error
        state, path = state.apply(seat, move), (*path, move.text)
    return state, path


def as_json(analysis: Analysis) -> dict[str, Any]:
    fields = ("move", "score", "exact", "line", "reason", "makeup", "tied")
    moves = [{name: getattr(move, name) for name in fields} for move in analysis.moves]
    return {"depth": analysis.depth, "moves": moves}


class Hints:
    def __init__(self, table: TableModel) -> None:
        self.depth: int | None = None
        """How far to look, if not simply as far as the time allows."""
        self._table = table
        self._position: object = None
        self._found: dict[tuple[Path, int | None], Analysis] = {}
        self._wanted: list[tuple[Path, Line | None]] = []

    @property
    def busy(self) -> bool:
        return bool(self._wanted)

    @property
    def objection(self) -> str:
        """Why this party can have no hint just now, if so."""
        table, match = self._table, self._table.match
        if match.game.adviser is None:
            return f"{match.game.title} has no hints."
        if table.seat is not None:
            return table.objection_to(Hint(table.seat))
        if match.deck:
            return "A watcher has no cards, so there is nothing to give a hint about."
        if not match.hints_allowed:
            return "The host has turned hints off."
        return "" if match.playing else "There is no move to give a hint about."

    def found(self, path: Path) -> Analysis | None:
        return self._found.get((path, self.depth)) if self._position == self._here else None

    def want(self, texts: Sequence[str], line: Line | None = None) -> None:
        """Start on the position after some moves. Raises NotAllowed.

        With the `line` that asked for it, the answer is told even if it is known already.
        """
        table, match = self._table, self._table.match
        seat = None if table.seat is None else to_actions.own_seat(table)
        if objection := self.objection:
            raise NotAllowed(objection)
        if match.deck and texts:
            raise NotAllowed(
                "With hidden cards, a hint cannot look past a move. Type hint by itself."
            )
        if match.deck and not table.legal(seat):
            raise NotAllowed("You have no move to make now. Ask again on your turn.")
        try:
            _, path = after_moves(match.state, texts)
        except BadMove as error:
            raise NotAllowed(str(error)) from error

        if self._position != self._here:
            if table.is_cut_off and seat is not None:
                raise NotAllowed(
                    "The others must be told of a hint. Ask again when the host is back."
                )
            # First, because the entry makes a panel ask again.
            self._position, self._found = self._here, {}
            self._wanted = [job for job in self._wanted if job[1]]
            try:
                if seat is not None:  # A watcher cannot write to the log.
                    table.driver.propose(Hint(seat))
            except NotAllowed:
                self._position = None
                raise
        if line or not (self.found(path) or (path, None) in self._wanted):
            self._wanted.append((path, line))
            table.refresh()

    def forget(self) -> None:
        """Stop working on anything that was not typed."""
        self._wanted = [(path, line) for path, line in self._wanted if line]
        self._table.refresh()

    async def run(self, think_s: float) -> None:
        while True:
            await self._table.until(lambda: self._wanted)
            job, depth = self._wanted[0], self.depth
            path, line = job
            analysis = self.found(path) or await self._search(job, think_s)
            await self._table.until(self._is_told_or_cut_off)
            if (
                self._table.driver.pending and self._table.people
            ):  # Nobody has heard of this hint, so it is withheld.
                analysis = None
            if self._wanted and self._wanted[0] is job:
                del self._wanted[0]
            if analysis:
                self._found[path, depth] = analysis
                self._table.tell(Hinted(path, analysis, line))
            elif line:
                self._table.tell(
                    Refused(line, "The game moved on, or the link dropped. Ask again.")
                )
            self._table.refresh()

    def _is_told_or_cut_off(self) -> bool:
        return not self._table.driver.pending or self._table.is_cut_off

    @property
    def _here(self) -> object:
        table = self._table
        return table.match.timeline, table.seat, table.match.hints_allowed

    async def _search(self, job: tuple[Path, Line | None], think_s: float) -> Analysis | None:
        table, position, depth = self._table, self._position, self.depth
        adviser = table.match.game.adviser
        if position != self._here or adviser is None:
            return None
        sight = table.sight(table.seat or 0)
        if not table.match.deck:
            state, _ = after_moves(sight.state, job[0])
            if not state.to_move:
                return Analysis(0, ())
            sight = replace(sight, state=state, seat=min(state.to_move))

        # The replies to a move were looked at one move less deeply than it was.
        limit = depth and max(1, depth - len(job[0]))

        def search(sight: Sight, should_stop: ShouldStop) -> Analysis:
            return adviser(sight, Random(table.seq), should_stop, limit)

        def overtaken() -> bool:
            return position != self._here or not any(wanted is job for wanted in self._wanted)

        at_most_s = think_s if depth is None else _DEEP_SEARCH_S
        return await think(table, partial(search, sight), overtaken, at_most_s)
