"""Whether card hints and reviews are right, against long playouts of positions that no fit saw."""

import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from multiprocessing import Pool
from pathlib import Path
from random import Random
from statistics import fmean, variance
from typing import NamedTuple

from engines.bots.rollouts import Strategy
from engines.bots.sampling import DealSampler
from engines.cardgame.moves import CardMove
from engines.registry import GAMES
from netgame.study.marks import Job, Mark, judge
from netgame.study.review import THINK_S
from scripts.benchmarks.hints import CARD_GAMES, HINT_S, timer
from scripts.benchmarks.playouts import Case, case_of, worths
from scripts.fitting.self_play import strategy_of

POSITIONS = {name: 120 if name in ("durak", "bismarck") else 60 for name in CARD_GAMES}
SIZES = [
    ("durak", "podkidnoy", 2),
    ("durak", "house", 3),
    ("durak", "perevodnoy", 5),
    ("durak", "house", 6),
    ("crazy-eights", "house", 4),
    ("crazy-eights", "classic", 3),
    ("crazy-eights", "party", 5),
    ("basra", "egyptian", 3),
    ("basra", "egyptian", 4),
]
SIZE_POSITIONS, SIZE_DEALS = 60, 60


class Checked(NamedTuple):
    marks: list[tuple[float, Mark]]
    """Each comes with the points of chance that its move really loses."""
    hint_loses: float
    usual_loses: float
    is_all_tied: bool


def check(name: str, folder: Path, number: int) -> Checked | None:
    """It leaves out a position in which the hint has a proof, since playouts are not best play."""
    game = GAMES[name]
    case, adviser = case_of(game, game.setup(), number), game.adviser
    assert adviser
    sight = case.sight
    hint = adviser(sight, Random(number), timer(HINT_S), None)
    if any(scored.exact for scored in hint.moves):
        return None
    advised = sight.state.read(sight.seat, hint.moves[0].move, sight.known)
    real = worths(case, list(dict.fromkeys([*case.moves, advised])), folder)
    loses = {move: 100 * (max(real.values()) - worth) for move, worth in real.items()}
    marks = [
        (loses[move.text], judge(Job(name, game.version, sight, move.text, number, THINK_S)))
        for move in case.moves
    ]
    return Checked(marks, loses[advised.text], loses[case.moves[0].text], hint.is_undecided)


def _share(facts: Iterable[bool]) -> str:
    listed = list(facts)
    return f"{sum(listed)} of {len(listed)}"


def report(name: str, found: Sequence[Checked]) -> None:
    marks = [each for checked in found for each in checked.marks]
    is_mistake = {"mistake", "blunder"}.__contains__
    telling = [c for c in found if max(loss for loss, _ in c.marks) >= 5]
    good = [loss for loss, mark in marks if mark.is_sure and not mark.is_fault]
    lines = [
        f"{name}: {len(found)} positions without a proof, and {len(marks)} moves",
        f"losing 8 or more, and marked: {_share(m.is_fault for loss, m in marks if loss >= 8)}",
        "losing under 2, and called a mistake: "
        + _share(is_mistake(m.verdict) for loss, m in marks if loss < 2),
        f"losing under 1, and marked: {_share(m.is_fault for loss, m in marks if loss < 1)}",
        f"called good or best, and losing 8 or more: {_share(loss >= 8 for loss in good)}",
        f"not sure: {_share(not m.is_sure for _, m in marks)}",
        f"marked, with a reason: {_share(bool(m.habit) for _, m in marks if m.is_fault)}",
        f"the hint loses {fmean(c.hint_loses for c in found):.2f}, "
        f"and normal {fmean(c.usual_loses for c in found):.2f}",
        f"all tied, where a move loses 5: {_share(c.is_all_tied for c in telling)}",
    ]
    print("\n  ".join(lines), flush=True)


def main(kept: Path | None) -> None:
    with tempfile.TemporaryDirectory() as scratch, Pool() as pool:
        (folder := kept or Path(scratch)).mkdir(parents=True, exist_ok=True)
        for name, count in POSITIONS.items():
            found = pool.map(partial(check, name, folder), range(count), chunksize=1)
            report(name, list(filter(None, found)))


def _gaps(strategy: Strategy, case: Case, pair: list[CardMove]) -> tuple[list[float], float]:
    """Give the gap between two moves on each deal, and how many deals a review has time for."""
    sampler, began = DealSampler(case.sight, strategy.denials), time.process_time()
    trials = strategy.trials(case.sight, sampler, pair, Random(case.seed), lambda: False)
    gaps = [one.chance - other.chance for one, other in islice(trials, SIZE_DEALS)]
    return gaps, THINK_S * SIZE_DEALS / (time.process_time() - began) * 2 / len(case.moves)


def squared_errors(name: str, variant: str, players: int, number: int) -> tuple[float, float]:
    """Estimate those of a review's gap between two moves, with the judgement and without it.

    The judgement's bias is measured on two halves of the deals, so that their product has no luck
    in it on average.
    """
    game = GAMES[name]
    case, strategy = case_of(game, game.setup(variant, players), number), strategy_of(game)
    assert strategy.judge
    pair = [case.moves[0], Random(number).choice(case.moves[1:])]
    to_the_end = replace(strategy, judge=replace(strategy.judge, is_ending=lambda *_: True))
    (short, many), (full, few) = _gaps(strategy, case, pair), _gaps(to_the_end, case, pair)
    misses = [one - other for one, other in zip(short, full, strict=True)]
    return fmean(misses[::2]) * fmean(misses[1::2]) + variance(short) / many, variance(full) / few


def sizes() -> None:
    with Pool() as pool:
        for table in SIZES:
            found = pool.map(partial(squared_errors, *table), range(SIZE_POSITIONS))
            judged, full = (100 * max(0, fmean(each)) ** 0.5 for each in zip(*found, strict=True))
            print(f"{table}: off by {judged:.1f} judged, {full:.1f} played out", flush=True)
