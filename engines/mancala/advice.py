"""Mancala's hints: every move's final margin, and how that is made up."""

from contextlib import suppress
from random import Random

from engines.analysis import Analysis, ScoredMove
from engines.game import ShouldStop, Sight
from engines.mancala.deepening import Candidate, Deepening
from engines.mancala.rules import Sowing, sow
from engines.mancala.search import Stopped
from engines.mancala.state import Mancala
from engines.scene import STORE, Spot
from engines.words import counted

_CHEAP_DEPTH = 7
_LAG = 5
"""Beyond the cheap depths, the moves that are not best are valued this many moves less deeply.
That leaves most of the time for finding the best, as `hard` does."""


def advise(sight: Sight, rng: Random, should_stop: ShouldStop, limit: int | None) -> Analysis:
    """Rates the moves of the seat to move, whoever asks."""
    state = sight.state
    assert isinstance(state, Mancala)
    if state.turn is None:
        return Analysis(0, ())
    deepening, reached = Deepening(state, should_stop, limit), 1
    with suppress(Stopped):
        for depth in deepening.depths():
            if all(move.exact for move in deepening.moves):
                break
            deepening.choose(depth)
            reached = depth
            _rate_the_rest(deepening, depth)
    return Analysis(reached, tuple(_scored_move(state, state.turn, m) for m in deepening.ranked()))


def _rate_the_rest(deepening: Deepening, depth: int) -> None:
    deepening.trace(deepening.best)
    if not deepening.decided and depth < deepening.limit:
        depth = max(min(depth, _CHEAP_DEPTH), depth - _LAG)
    for move in sorted(deepening.moves, key=lambda move: -move.value):
        if move is not deepening.best:
            if move.depth < depth:
                deepening.rate(move, depth)
            deepening.trace(move)


def _scored_move(state: Mancala, seat: int, move: Candidate) -> ScoredMove:
    lead = state.sides[seat][STORE] - state.sides[1 - seat][STORE]
    sowing = sow(state.sides, seat, move.cup, lone_capture=state.lone_capture)
    return ScoredMove(
        move=str(move.cup),
        score=lead + move.value,
        exact=move.exact,
        line=tuple(str(cup) for cup, _ in move.line),
        reason=_reason(sowing, seat),
        makeup=_makeup(lead, move),
    )


def _reason(sowing: Sowing, seat: int) -> str:
    if sowing.swept:
        return "ends the game"
    if sowing.captured:
        return f"captures {sowing.captured}"
    if sowing.goes_again:
        return "go again"
    stored = sowing.path.count(Spot(seat, STORE))
    return f"stores {counted(stored, 'bead')}" if stored else "stores no beads"


def _makeup(lead: int, move: Candidate) -> str:
    now = f"Lead {lead}" if lead > 0 else f"Down {-lead}" if lead else "Level"
    if move.exact:
        return f"{now} now, {move.value:+} by the end with best play; proved."
    _, seen = move.line[-1]
    moves = counted(len(move.line), "move")
    return f"{now} now, {seen:+} in {moves}, {move.value - seen:+} later; not proved."
