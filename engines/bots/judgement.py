"""Judging a position by a function that was fitted to self-play, so that a rollout can stop early.

The function weighs a game's features directly, and through one small hidden layer. `scripts/fit`
writes its weights, and docs/architecture.md says how.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import log, tanh
from operator import mul
from typing import Any, NamedTuple

from engines.cards import Known

Features = dict[str, float]
"""This says how much a position has of each thing that may matter."""

UNIT = 0.01
"""A file has each weight as a whole number of these."""
_LONGEST_ODDS = 200


def no_features() -> Features:
    return defaultdict(float, always=1)


def log_odds(chance: float) -> float:
    """Turn a rough chance into a feature, for the fit to improve on."""
    return log((1 + _LONGEST_ODDS * chance) / (1 + _LONGEST_ODDS * (1 - chance)))


class Weights(NamedTuple):
    rows: Mapping[str, Sequence[int]]
    """Each feature has its direct weight, and then one for each hidden unit."""
    hidden: Sequence[int]

    def chance(self, features: Features) -> float:
        """A feature that self-play hardly ever met counts for nothing."""
        names = [name for name in features if name in self.rows]
        amounts = [features[name] for name in names]
        columns = zip(*[self.rows[name] for name in names], strict=True)
        direct, *units = [sum(map(mul, column, amounts)) for column in columns]
        through = sum([unit * w for unit, w in zip(units, self.hidden, strict=True) if unit > 0])
        return (1 + tanh(UNIT * (direct + UNIT * through) / 2)) / 2


@cache
def _weights(fit: str) -> Weights:
    return Weights(**json.loads(files("engines.bots").joinpath(f"weights/{fit}.json").read_text()))


@dataclass(frozen=True, slots=True)
class Judge:
    fit: Callable[[Any], str]
    """It names the weights for a position's table, or gives nothing if that has none."""
    features: Callable[[Any, int, Known], Features]
    """It takes a position, a seat and a guess at every card."""
    is_at_rest: Callable[[Any], bool] = lambda position: False
    """Whether a position in mid-deal can be judged. One between deals always can."""
    ahead: int = 1
    """A rollout is judged when it has come to rest this many times."""
    is_ending: Callable[[Any, Any], bool] = lambda start, position: False
    """Whether a rollout from the first position is so near the end in the second that it should go
    on, since single cards decide there and the rest is quickly played."""
    error: float = 0.005
    """However many deals are guessed, the gap between two moves is off by about this much. It comes
    from a comparison with long playouts, which `scripts/bench advice` repeats."""

    def chance(self, position: Any, seat: int, cards: Known) -> float:
        """A seat that is out while others play on has won."""
        if position.is_out(seat):
            return 1
        return _weights(self.fit(position)).chance(self.features(position, seat, cards))
