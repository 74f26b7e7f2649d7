"""A board made for searching: a side's cups are one integer, a byte each, cup 1 lowest.

The stores are left out, because they have no bearing on the best play from here.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

from engines.mancala.guess import TO_MOVE, WAITING, side_worth

_MOST_SIDES = 16_000

V = TypeVar("V")

Step = tuple[int, int, int, int, bool, int, int]
"""Sowing a cup: its number; what is added to the own side, the other side and the store; whether
it earns another go; and, if it ends in an empty cup, that last bead and the opposite cup's shift.

A plain tuple, because Python unpacks those fastest.
"""


class PackedSowing(NamedTuple):
    """The sides are still as the mover sees them."""

    own: int
    other: int
    stored: int
    again: bool


def pack(cups: Sequence[int]) -> int:
    return int.from_bytes(bytes(cups), "little")


class _Memo(dict[int, V]):
    def __init__(self, work_out: Callable[[int], V]) -> None:
        self._work_out = work_out

    def __missing__(self, side: int) -> V:
        if len(self) >= _MOST_SIDES:
            self.clear()
        value = self[side] = self._work_out(side)
        return value


class PackedBoard:
    """The rules for one size and variant. It remembers what it works out for each side it meets."""

    def __init__(self, cups: int, *, lone_capture: bool) -> None:
        self.lone_capture = lone_capture
        self.steps = _Memo(lambda side: _steps(cups, side))
        """A side's moves, the likeliest to be good first."""
        self.worth_to_move = _Memo(side_worth(cups, TO_MOVE))
        self.worth_waiting = _Memo(side_worth(cups, WAITING))

    def play(self, own: int, other: int, step: Step) -> PackedSowing:
        """If this leaves a side empty the game is over, and the other's beads are yet to store."""
        _, to_own, to_other, stored, again, last, opposite = step
        own, other = own + to_own, other + to_other
        if last and ((taken := other >> opposite & 255) or self.lone_capture):
            return PackedSowing(own - last, other - (taken << opposite), stored + taken + 1, False)
        return PackedSowing(own, other, stored, again)


def _steps(cups: int, side: int) -> tuple[Step, ...]:
    agains, captures, rest = [], [], []
    for cup, beads in enumerate(side.to_bytes(cups, "little"), 1):
        if beads:
            plain, capture = _sowing(cups, cup, beads)
            if plain[4]:
                agains.append(plain)
            elif capture and (side + capture[1]) & capture[5] * 255 == capture[5]:
                captures.append(capture)
            else:
                rest.append(plain)
    # Nearest the store first: such a move spoils none of the go-agains behind it.
    return tuple(reversed(rest + captures + agains))


@cache
def _sowing(cups: int, cup: int, beads: int) -> tuple[Step, Step | None]:
    """The step; and if it ends on the own side, the step for when that cup was empty."""
    lap = [0] * (2 * cups + 1)
    for place in range(cup, cup + beads):
        lap[place % len(lap)] += 1
    end = (cup + beads - 1) % len(lap)
    to_own, to_other = pack(lap[:cups]) - (beads << 8 * (cup - 1)), pack(lap[cups + 1 :])
    sown = (cup, to_own, to_other, lap[cups], end == cups)
    return (*sown, 0, 0), (*sown, 1 << 8 * end, 8 * (cups - 1 - end)) if end < cups else None
