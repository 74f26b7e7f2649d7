"""What sowing a cup does to a Mancala board."""

from functools import cache
from typing import NamedTuple

from engines.scene import STORE, Spot

Side = tuple[int, ...]
"""One seat's beads: its store at index 0, then its cups from 1."""


class Sowing(NamedTuple):
    """One move, worked out."""

    sides: tuple[Side, Side]
    path: tuple[Spot, ...]
    """Where each bead fell, in order."""
    captured: int
    """Beads that a capture stored, the last one sown included."""
    robbed: Spot | None
    """The opposite cup, if a capture took anything from it."""
    swept: tuple[int, int] | None
    """What each side had left to store, if the move ended the game."""

    @property
    def goes_again(self) -> bool:
        return self.path[-1].cup == STORE and self.swept is None


def sow(before: tuple[Side, Side], seat: int, cup: int, *, lone_capture: bool) -> Sowing:
    """With `lone_capture`, a last bead in an empty cup is stored even if it faces nothing."""
    sides = [list(side) for side in before]
    own, other = sides[seat], sides[1 - seat]
    cups = range(1, len(own))

    path = _path(seat, cups, cup, own[cup])
    own[cup] = 0
    for spot in path:
        sides[spot.seat][spot.cup] += 1

    captured, robbed = 0, None
    last = path[-1]
    if last.seat == seat and last.cup != STORE and own[last.cup] == 1:
        opposite = len(own) - last.cup
        if other[opposite] or lone_capture:
            captured = 1 + other[opposite]
            robbed = Spot(1 - seat, opposite) if other[opposite] else None
            own[STORE] += captured
            own[last.cup] = other[opposite] = 0

    swept = None
    if not any(own[1:]) or not any(other[1:]):
        swept = (sum(sides[0][1:]), sum(sides[1][1:]))
        sides = [[sum(side)] + [0] * len(cups) for side in sides]

    return Sowing((tuple(sides[0]), tuple(sides[1])), path, captured, robbed, swept)


@cache
def _path(seat: int, cups: range, cup: int, beads: int) -> tuple[Spot, ...]:
    lap = [*(Spot(seat, n) for n in cups), Spot(seat, STORE), *(Spot(1 - seat, n) for n in cups)]
    return tuple(lap[(cup + bead) % len(lap)] for bead in range(beads))
