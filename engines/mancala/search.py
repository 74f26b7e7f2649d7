"""Null-window alpha-beta on the packed board, which knows when its answer is a proof.

A value is what the seat to move will gain on the other from here on. A bound is proved when no
guess went into it: for a lower bound, into the one move that reached it; for an upper, into any.
"""

from array import array
from typing import NamedTuple

from engines.game import ShouldStop
from engines.mancala.packed import PackedBoard, Step

DEEPEST = 254
_PROVED = 255
"""Stands for the depth of a proved bound, so that it serves a search of any depth."""

_NODES_A_POLL = 32
# Primes, so that every cup has a say in the slot. At 23 bytes a slot, the larger takes 6 MB.
_FEW_SLOTS, _MANY_SLOTS = 4093, 262_139
_MIX = 104_729
_WORST = -10_000


class Stopped(Exception):
    """Time ran out in mid-search."""


class PackedPosition(NamedTuple):
    """As the seat to move sees it."""

    own: int
    other: int
    beads: int
    """How many are in the cups."""


class Bound(NamedTuple):
    """The value is at least this if this reaches the target, and otherwise at most this."""

    value: int
    proved: bool


class Search:
    """One thread's search.

    Its transposition table has a fixed size. It keeps whole positions rather than hashes, so that
    a collision cannot forge a proof.
    """

    def __init__(self, board: PackedBoard, should_stop: ShouldStop, *, small: bool) -> None:
        self.nodes = 0
        self._guesses = 0
        self._board, self._should_stop = board, should_stop
        self._slots = slots = _FEW_SLOTS if small else _MANY_SLOTS
        self._owns, self._others = array("Q", [0]) * slots, array("Q", [0]) * slots
        self._lows, self._highs = array("h", [0]) * slots, array("h", [0]) * slots
        self._low_depths, self._high_depths = bytearray(slots), bytearray(slots)
        self._firsts = bytearray(slots)

    def steps(self, position: PackedPosition) -> tuple[Step, ...]:
        """The legal moves, starting with the one that last did well here."""
        own, other, _ = position
        steps, slot = self._board.steps[own], (own * _MIX + other) % self._slots
        first = self._firsts[slot] if (self._owns[slot], self._others[slot]) == (own, other) else 0
        return (steps[first], *steps[:first], *steps[first + 1 :])

    def follow(
        self, position: PackedPosition, step: Step
    ) -> tuple[int, int, PackedPosition | None]:
        """What a move gains; 1 if the same seat moves next, or else -1; and where it leads."""
        own, other, stored, again = self._board.play(position.own, position.other, step)
        left = position.beads - stored
        if not own or not other:
            return stored + (left if own else -left), 1, None
        if again:
            return stored, 1, PackedPosition(own, other, left)
        return stored, -1, PackedPosition(other, own, left)

    def test(self, position: PackedPosition, step: Step, target: int, depth: int) -> Bound:
        """Whether a move is worth `target`, looking `depth` moves ahead with this as the first.

        Raises Stopped, but never at depth 1.
        """
        gain, sign, after = self.follow(position, step)
        if after is None:
            return Bound(gain, True)
        own, other, beads = after
        if depth == 1:
            guess = self._board.worth_to_move[own] + self._board.worth_waiting[other]
            return Bound(gain + sign * guess, False)
        guesses, needed = self._guesses, target - gain if sign > 0 else gain - target + 1
        value = self._bound(own, other, beads, needed, depth - 1)
        return Bound(gain + sign * value, self._guesses == guesses)

    def _bound(self, own: int, other: int, beads: int, target: int, depth: int) -> int:
        """Leaves `_guesses` as it was if, and only if, the bound is proved.

        All the time is spent here, so the table and `PackedBoard.play` are written out in line.
        """
        if target > beads:
            return beads
        if target <= -beads:
            return -beads
        board = self._board
        steps = usual = board.steps[own]
        if depth > 1:
            self.nodes += 1
            if not self.nodes % _NODES_A_POLL and self._should_stop():
                raise Stopped
            slot = (own * _MIX + other) % self._slots
            if self._owns[slot] == own and self._others[slot] == other:
                if (known := self._low_depths[slot]) >= depth and self._lows[slot] >= target:
                    self._guesses += known != _PROVED
                    return self._lows[slot]
                if (known := self._high_depths[slot]) >= depth and self._highs[slot] < target:
                    self._guesses += known != _PROVED
                    return self._highs[slot]
                if first := self._firsts[slot]:
                    steps = (steps[first], *steps[:first], *steps[first + 1 :])

        best, guesses = _WORST, self._guesses
        for step in steps:
            _, mine, theirs, value, again, last, opposite = step
            mine += own
            theirs += other
            if last and ((taken := theirs >> opposite & 255) or board.lone_capture):
                mine -= last
                theirs -= taken << opposite
                value += taken + 1
            before = self._guesses
            if not mine:
                value += value - beads
            elif not theirs:
                value = beads
            elif depth == 1:
                self._guesses += 1
                if again:
                    value += board.worth_to_move[mine] + board.worth_waiting[theirs]
                else:
                    value -= board.worth_to_move[theirs] + board.worth_waiting[mine]
            elif again:
                value += self._bound(mine, theirs, beads - value, target - value, depth - 1)
            else:
                value -= self._bound(theirs, mine, beads - value, value - target + 1, depth - 1)
            if value > best:
                best = value
                if value >= target:
                    if self._guesses == before:
                        self._guesses = guesses
                    break

        if depth > 1:
            if self._owns[slot] != own or self._others[slot] != other:
                self._owns[slot], self._others[slot] = own, other
                self._low_depths[slot] = self._high_depths[slot] = self._firsts[slot] = 0
            known = _PROVED if self._guesses == guesses else depth
            if best >= target:
                self._lows[slot], self._low_depths[slot] = best, known
                self._firsts[slot] = usual.index(step)
            else:
                self._highs[slot], self._high_depths[slot] = best, known
        return best
