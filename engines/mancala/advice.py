"""Mancala's hints: every move's final margin, and what the move does."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from engines.analysis import Analysis, Flaw, ScoredMove
from engines.game import Move, ShouldStop, Sight
from engines.mancala.deepening import Candidate, Deepening
from engines.mancala.rules import Sowing
from engines.mancala.search import Stopped
from engines.mancala.state import Mancala, Sow
from engines.scene import STORE, Spot
from engines.words import Message

_NOISE = 2
"""In beads: how far the gap between two moves is often off, unless it is proved."""
_IN_SIGHT = 6
"""How many moves ahead a capture may be, and still be given as a reason."""
_CHEAP_DEPTH = 7
_LAG = 5
"""Beyond the cheap depths, the moves that are not best are valued this many moves less deeply.
That leaves most of the time for finding the best, as `hard` does."""

_LEAVING_OPEN = Message("Before you sow, see which of your full cups face an empty one.")
_MISSING_CAPTURES = Message("Look for a last bead that would land in an empty cup of yours.")
_MISSING_GOES = Message("Look first for a cup whose last bead would land in your store.")
_HURRYING = Message("Count where each of the other player's replies would end.")


def advise(
    sight: Sight,
    rng: Random,
    should_stop: ShouldStop,
    limit: int | None,
    played: Move | None = None,
) -> Analysis:
    """Rates the moves of the seat to move, whoever asks."""
    state = sight.state
    assert isinstance(state, Mancala)
    if state.turn is None:
        return Analysis(0, ())
    deepening, reached = Deepening(state, should_stop, limit), 1
    if played:
        return _against_best(state, deepening, int(played.text))
    with suppress(Stopped):
        for depth in deepening.depths():
            if all(move.exact for move in deepening.moves):
                break
            deepening.choose(depth)
            reached = depth
            _rate_the_rest(deepening, depth)
    return Analysis(reached, _scored(state, deepening.ranked()))


def _against_best(state: Mancala, deepening: Deepening, cup: int) -> Analysis:
    """Only a depth that was finished counts, so that both moves were looked at equally far."""
    [played] = [move for move in deepening.moves if move.cup == cup]

    def so_far(depth: int) -> Analysis:
        best = played if played.value >= deepening.best.value else deepening.best
        is_proved = deepening.decided and deepening.best.exact and played.exact
        moves = _scored(state, list(dict.fromkeys([best, played])))
        noise = 0 if is_proved else _NOISE
        return Analysis(
            depth, tuple(replace(m, exact=is_proved, noise=noise, doubt=noise) for m in moves)
        )

    analysis = so_far(1)
    with suppress(Stopped):
        for depth in deepening.depths():
            deepening.choose(depth)
            if played is not deepening.best:
                deepening.rate(played, depth)
                deepening.trace(played)
            deepening.trace(deepening.best)
            if (analysis := so_far(depth)).moves[0].exact:
                break
    if len(analysis.moves) < 2:
        return analysis
    best, worse = analysis.moves
    (gain, risk), (other_gain, danger) = _captures(state, best.line), _captures(state, worse.line)
    sowing, other = state.sowing(int(best.move)), state.sowing(int(worse.move))
    if danger > risk:
        flaw = Flaw(Message("loses {n} to a capture", n=danger), _LEAVING_OPEN)
    elif sowing.captured > other.captured:
        flaw = Flaw(Message("misses a capture of {n}", n=sowing.captured), _MISSING_CAPTURES)
    elif sowing.goes_again and not other.goes_again:
        flaw = Flaw(Message("misses another go"), _MISSING_GOES)
    elif gain > other_gain:
        flaw = Flaw(Message("gives up a capture to come"), _MISSING_CAPTURES)
    else:
        flaw = Flaw(Message("leaves you worse placed"), _HURRYING)
    worse = replace(worse, flaw=flaw)
    if sowing.swept or sowing.captured or sowing.goes_again:
        return replace(analysis, moves=(best, worse))
    if gain > other_gain:
        reason = Message("sets up a capture of {n}", n=gain)
    else:
        reason = Message(
            "avoids that" if danger > risk else "it pays off later, as the better line shows"
        )
    return replace(analysis, moves=(replace(best, reason=reason), worse))


def _captures(state: Mancala, line: Sequence[str]) -> tuple[int, int]:
    """The mover's largest capture in the first moves of a line, and the other side's."""
    seat, most = state.turn, [0, 0]
    for cup in map(int, line[:_IN_SIGHT]):
        if state.turn is None:
            break
        captured = state.sowing(cup).captured
        most[state.turn != seat] = max(most[state.turn != seat], captured)
        state = state.apply(state.turn, Sow(cup))
    return most[0], most[1]


def _rate_the_rest(deepening: Deepening, depth: int) -> None:
    deepening.trace(deepening.best)
    if not deepening.decided and depth < deepening.limit:
        depth = max(min(depth, _CHEAP_DEPTH), depth - _LAG)
    for move in sorted(deepening.moves, key=lambda move: -move.value):
        if move is not deepening.best:
            if move.depth < depth:
                deepening.rate(move, depth)
            deepening.trace(move)


def _scored(state: Mancala, ranked: Sequence[Candidate]) -> tuple[ScoredMove, ...]:
    seat = state.turn
    assert seat is not None
    lead = state.sides[seat][STORE] - state.sides[1 - seat][STORE]
    return tuple(
        ScoredMove(
            move=str(move.cup),
            score=lead + move.value,
            exact=move.exact,
            line=tuple(map(str, move.line)),
            reason=_reason(state.sowing(move.cup), seat),
            makeup=_makeup(lead + move.value, is_proved=move.exact),
            tied=move.value == ranked[0].value,
        )
        for move in ranked
    )


def _reason(sowing: Sowing, seat: int) -> str:
    if sowing.swept:
        return Message("ends the game")
    if sowing.captured:
        return Message("captures {n}", n=sowing.captured)
    if sowing.goes_again:
        return Message("go again")
    if stored := sowing.path.count(Spot(seat, STORE)):
        return Message(("stores {n} bead", "stores {n} beads"), n=stored)
    return Message("stores no beads")


def _makeup(margin: int, *, is_proved: bool) -> str:
    if not margin:
        return Message(
            "With best play, this move draws."
            if is_proved
            else "This move should finish about level."
        )
    if is_proved:
        return Message(
            (
                "With best play, this move wins by {n} bead.",
                "With best play, this move wins by {n} beads.",
            )
            if margin > 0
            else (
                "With best play, this move loses by {n} bead.",
                "With best play, this move loses by {n} beads.",
            ),
            n=abs(margin),
        )
    return Message(
        (
            "This move should finish about {n} bead ahead.",
            "This move should finish about {n} beads ahead.",
        )
        if margin > 0
        else (
            "This move should finish about {n} bead behind.",
            "This move should finish about {n} beads behind.",
        ),
        n=abs(margin),
    )
