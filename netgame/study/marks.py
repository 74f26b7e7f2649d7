"""Judging one move. docs/advice.md states these thresholds."""

import time
from random import Random
from typing import Literal, NamedTuple

from msgspec import Struct

from engines.analysis import Analysis
from engines.game import Sight
from engines.registry import GAMES

Verdict = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

_FAULTS: tuple[Verdict, ...] = ("inaccuracy", "mistake", "blunder")
_IN_CHANCE, _IN_BEADS = (0.02, 0.08, 0.2), (1, 4, 8)
"""The least loss, beyond the search's noise, for each of those."""


class Mark(Struct, frozen=True):
    best: str
    verdict: Verdict = "best"
    loss: float = 0
    exact: bool = True
    score: float | None = None
    """Of the move that was played, as a hint would give it. None if it was forced."""
    accuracy: float = 1
    reason: str = ""
    best_reason: str = ""
    line: tuple[str, ...] = ()
    """Play after the best move, starting with it."""
    is_sure: bool = True
    """It is false where the search cannot tell the move from a mistake."""
    habit: str = ""
    """This says how to avoid a fault, whose `reason` then says what was wrong with it."""

    @property
    def is_forced(self) -> bool:
        return self.score is None

    @property
    def is_fault(self) -> bool:
        return self.verdict in _FAULTS


class Job(NamedTuple):
    """All that another process is given, so it has no hindsight to judge by."""

    game: str
    version: int
    sight: Sight
    move: str
    seed: int
    think_s: float


def judge(job: Job) -> Mark:
    """Its time is the processor's, so that a busy computer is slower, and no less right."""
    adviser, sight = GAMES.versions(job.game)[job.version].adviser, job.sight
    assert adviser
    played = sight.state.read(sight.seat, job.move, sight.known)
    deadline = time.process_time() + job.think_s
    analysis = adviser(
        sight, Random(job.seed), lambda: time.process_time() >= deadline, None, played
    )
    return mark_of(analysis, job.move)


def mark_of(analysis: Analysis, move: str) -> Mark:
    best = analysis.moves[0]
    played = next(scored for scored in analysis.moves if scored.move == move)
    loss = max(0, round(best.score - played.score, 3))
    if played.tied and not loss:
        best = played
    exact = best.exact and played.exact
    steps = _IN_CHANCE if analysis.chances else _IN_BEADS
    sure = 0 if played.tied else max(0, round(loss - played.noise, 3))
    if exact and not analysis.chances and loss and best.score >= 0 >= played.score:
        sure = max(sure, steps[1])  # It changed the result, however few beads it cost.
    faults = [fault for fault, least in zip(_FAULTS, steps, strict=True) if sure >= least]
    is_one_of_many = analysis.chances and not exact and sum(m.tied for m in analysis.moves) > 1
    is_best = best is played and not is_one_of_many
    verdict: Verdict = faults[-1] if faults else "best" if is_best else "good"
    accuracy = max(0, 1 - max(loss, sure) / steps[-1])
    is_sure = bool(faults) or loss + played.doubt < steps[1]
    reason, habit = played.flaw if faults and played.flaw else (played.reason, "")
    figures = loss, exact, played.score, accuracy
    return Mark(best.move, verdict, *figures, reason, best.reason, best.line, is_sure, habit)
