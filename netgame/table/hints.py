"""Working out a table's hints, one at a time, and keeping them until the position changes."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from engines.analysis import Analysis
from engines.cards import NOTHING
from engines.game import BadMove, ShouldStop, State
from engines.words import Message, sentences
from netgame.table.events import Hinted, Refused
from netgame.table.line import Line
from netgame.table.search import think
from netgame.table.table import Path, Table
from protocol.actions import Hint
from protocol.refusals import NotAllowed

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
            which = Message("Move {n} of those ({move}) cannot be made.", n=number, move=text[:20])
            raise BadMove(sentences(which, str(error))) from error
        state, path = state.apply(seat, move), (*path, move.text)
    return state, path


def as_json(analysis: Analysis) -> dict[str, Any]:
    fields = ("move", "score", "exact", "line", "reason", "makeup", "tied")
    moves = [{name: getattr(move, name) for name in fields} for move in analysis.moves]
    return {"depth": analysis.depth, "moves": moves}


def objection(table: Table) -> str:
    """Say why this party can have no hints at all just now, or else nothing."""
    match = table.match
    if match.game.adviser is None:
        return Message("{game} has no hints.", game=match.game.title)
    if table.seat is not None:
        try:
            table.log.follow(table.key, Hint(table.seat), table.log.head)
        except NotAllowed as error:
            return str(error)
        return ""
    if match.deck:
        return Message("A watcher has no cards, so there is nothing to give a hint about.")
    if not match.hints_allowed:
        return Message("The host has turned hints off.")
    return "" if match.playing else Message("There is no move to give a hint about.")


def found(table: Table, path: Path) -> Analysis | None:
    work = table.hints
    return work.found.get((path, work.depth)) if work.position == _position(table) else None


def checked(table: Table, texts: Sequence[str]) -> Path:
    """Read the moves after which a hint is wanted. Raises NotAllowed if it cannot be given."""
    match, seat = table.match, table.seat
    if reason := objection(table):
        raise NotAllowed(reason)
    if match.deck and texts:
        raise NotAllowed(
            Message("With hidden cards, a hint cannot look past a move. Type `hint` by itself.")
        )
    if match.deck and not table.legal(seat):
        raise NotAllowed(Message("You have no move to make now. Ask again on your turn."))
    try:
        _, path = after_moves(match.state, texts)
    except BadMove as error:
        raise NotAllowed(str(error)) from error
    if table.hints.position != _position(table) and seat is not None:
        if table.is_cut_off:
            raise NotAllowed(
                Message("The others must be told of a hint. Ask again when the host is back.")
            )
        table.check(Hint(seat))
    return path


def want(table: Table, path: Path, line: Line | None = None) -> None:
    """Start on a path that has been `checked`. A `line` is answered even if the answer is known."""
    work = table.hints
    if work.position != _position(table):
        # This comes first, because the entry makes a panel ask again.
        work.position, work.found = _position(table), {}
        work.wanted = [job for job in work.wanted if job[1]]
        if table.seat is not None:  # A watcher cannot write to the log.
            table.driver.propose(Hint(table.seat))
    if line or not (found(table, path) or (path, None) in work.wanted):
        work.wanted.append((path, line))
        table.refresh()


def look_to(table: Table, depth: int | None) -> None:
    """Set how far to look, and stop working on anything that was not typed."""
    work = table.hints
    work.depth, work.wanted = depth, [job for job in work.wanted if job[1]]


async def run(table: Table, think_s: float) -> None:
    work = table.hints
    while True:
        await table.until(lambda: work.wanted)
        job, depth = work.wanted[0], work.depth
        path, line = job
        analysis = found(table, path) or await _search(table, job, think_s)
        await table.until(lambda: not table.driver.pending or table.is_cut_off)
        if work.wanted and work.wanted[0] is job:
            del work.wanted[0]
        # A hint that the others have not heard of is withheld.
        if analysis and not (table.driver.pending and table.people):
            work.found[path, depth] = analysis
            table.tell(Hinted(path, analysis, line))
        elif line:
            reason = Message("The game moved on, or the link dropped. Ask again.")
            table.tell(Refused(line, reason))
        table.refresh()


def _position(table: Table) -> object:
    """It outlasts what others play face down while the seat is choosing too, as in a pass."""
    step, seat = table.match.timeline.step, table.seat
    while (before := step.previous) and step.move and step.seat != seat and not step.dealt:
        _, face_down = before.state.logged_form(step.move)
        if step.cut_short or not (face_down and seat in before.state.to_move & step.state.to_move):
            break
        step = before
    return step, seat, table.match.hints_allowed


async def _search(table: Table, job: tuple[Path, Line | None], think_s: float) -> Analysis | None:
    work, adviser = table.hints, table.match.game.adviser
    position, depth = work.position, work.depth
    if position != _position(table) or adviser is None:
        return None
    sight, rng = table.sight(table.seat or 0), Random(table.snapshot.seq)
    if not table.match.deck:
        state, _ = after_moves(sight.state, job[0])
        if not state.to_move:
            return Analysis(0, ())
        sight = replace(sight, state=state, seat=min(state.to_move))

    # The replies to a move were looked at one move less deeply than it was.
    limit = depth and max(1, depth - len(job[0]))

    def search(should_stop: ShouldStop) -> Analysis:
        return adviser(sight, rng, should_stop, limit)

    def overtaken() -> bool:
        return position != _position(table) or not any(wanted is job for wanted in work.wanted)

    return await think(table, search, overtaken, think_s if depth is None else _DEEP_SEARCH_S)
