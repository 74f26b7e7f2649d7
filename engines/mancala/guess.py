"""A guess at what the beads in a side's cups will add to the margin of the seat to move.

The weights are a least-squares fit to 18,000 solved six-cup positions from random play, averaged
over the two variants. A search makes under half as many mistakes with them as by the stores alone.
"""

from collections.abc import Callable
from functools import cache
from operator import getitem
from typing import NamedTuple

_MOST_BEADS = 255


class Weights(NamedTuple):
    """In hundredths of a bead, for one cup."""

    playable: int
    goes_again: int
    kept: int
    """Each bead, if none reaches the store."""
    tempo: int
    """Each place that those beads will still be short of the store: moves to spare."""
    spills: int
    """If sowing it passes the store. The rest are for each bead of such a cup."""
    before_spill: int
    spilt: int
    comes_round: int


TO_MOVE = Weights(91, 192, 48, 26, -225, 55, 23, 122)
WAITING = Weights(-117, -90, -58, -10, 158, -15, 8, -129)


def side_worth(cups: int, weights: Weights) -> Callable[[int], int]:
    """A function from a packed side to whole beads."""
    tables = _tables(cups, weights)
    return lambda side: (sum(map(getitem, tables, side.to_bytes(cups, "little"))) + 50) // 100


@cache
def _tables(cups: int, weights: Weights) -> list[list[int]]:
    lap, tables = 2 * cups + 1, []
    for distance in range(cups, 0, -1):
        table = [0, *(_cup_worth(cups, distance, n, weights) for n in range(1, lap + 1))]
        # Further laps feed both sides alike.
        tables.append(table + table[-1:] * (_MOST_BEADS - lap))
    return tables


def _cup_worth(cups: int, distance: int, beads: int, weights: Weights) -> int:
    over = beads - distance
    if over == 0:
        return weights.playable + weights.goes_again
    if over < 0:
        tempo = sum(range(-over, distance))
        return weights.playable + weights.kept * beads + weights.tempo * tempo
    return (
        weights.playable
        + weights.spills
        + weights.before_spill * distance
        + weights.spilt * over
        + weights.comes_round * max(0, over - cups)
    )
