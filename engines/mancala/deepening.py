"""Iterative deepening over the moves of one position. It may be stopped at any moment."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from engines.game import ShouldStop
from engines.mancala.packed import PackedBoard, Step, pack
from engines.mancala.search import DEEPEST, PackedPosition, Search
from engines.mancala.state import Mancala

_NO_CAP = 10_000
# With no more depth or beads than these, a large table takes longer to clear than it saves.
_SHALLOW, _FEW = 6, 12


@dataclass(slots=True, eq=False)
class Candidate:
    """What is known of one move. Values are gains from here on, without the stores."""

    step: Step
    floor: int
    ceiling: int
    """These two are proved."""
    value: int = 0
    cap: int = _NO_CAP
    """The most that it was worth when it was last weighed against the best move."""
    depth: int = 0
    """How far ahead `value` looked."""
    line: list[int] = field(default_factory=list)
    """These cups are expected to be sown, starting with this one."""

    @property
    def cup(self) -> int:
        return self.step[0]

    @property
    def exact(self) -> bool:
        return self.floor == self.ceiling

    def believe(self, value: int) -> None:
        self.value = max(self.floor, min(value, self.ceiling))


class Deepening:
    """It starts with every move valued at depth 1. The methods that look further raise Stopped."""

    def __init__(self, state: Mancala, should_stop: ShouldStop, limit: int | None = None) -> None:
        assert state.turn is not None
        own, other = state.sides[state.turn][1:], state.sides[1 - state.turn][1:]
        beads = sum(own + other)
        self.limit = DEEPEST if limit is None else max(1, min(limit, DEEPEST))
        self._should_stop = should_stop
        self._root = PackedPosition(pack(own), pack(other), beads)
        board = PackedBoard(len(own), lone_capture=state.lone_capture)
        self._search = Search(board, should_stop, small=self.limit <= _SHALLOW or beads <= _FEW)
        self.moves = [Candidate(step, -beads, beads) for step in self._search.steps(self._root)]
        for move in self.moves:
            gain, _, after = self._search.follow(self._root, move.step)
            left = after.beads if after else 0
            move.floor, move.ceiling, move.line = gain - left, gain + left, [move.cup]
            self.rate(move, 1)
        self.best = max(self.moves, key=lambda move: move.value)

    @property
    def decided(self) -> bool:
        """Whether it is proved that no move is better than the best."""
        return all(move is self.best or move.ceiling <= self.best.floor for move in self.moves)

    def ranked(self) -> list[Candidate]:
        """The verdict, best first. A shallow look at a move gives way to the deeper `choose`."""
        others = [move for move in self.moves if move is not self.best]
        for move in others:
            move.believe(min(move.value, move.cap, self.best.value))
        return sorted([self.best, *others], key=lambda move: -move.value)

    def depths(self) -> Iterator[int]:
        """The depths to search. The strides lengthen while the work is slow to grow, as it is when
        only a few long endings stand in the way of a proof."""
        depth, stride, last_work = 1, 1, 0
        while depth < self.limit and not self._should_stop():
            depth, nodes = min(depth + stride, self.limit), self._search.nodes
            yield depth
            work = self._search.nodes - nodes
            if work < 2 * last_work:
                stride += 1
            elif work > 4 * last_work:
                stride = max(1, stride - 1)
            last_work = work

    def choose(self, depth: int) -> None:
        """Find the best move and its value. Of the others, learn only that they are no better."""
        self.rate(self.best, depth)
        for move in sorted(self.moves, key=lambda move: -move.value):
            if move is self.best:
                continue
            bound = self._test(move, self.best.value + 1, depth)
            if bound > self.best.value:
                move.believe(bound)
                self.best, move.cap = move, _NO_CAP
                self.rate(move, depth, at_least=bound)
            else:
                move.cap = bound

    def rate(self, move: Candidate, depth: int, at_least: int | None = None) -> None:
        """Close in on a move's value by null-window searches, starting from its last: MTD(f)."""
        value, low, high = move.value, move.floor if at_least is None else at_least, move.ceiling
        while low < high:
            target = max(low + 1, min(value, high))
            value = self._test(move, target, depth)
            low, high = (value, high) if value >= target else (low, value)
        move.believe(value)
        move.depth = depth

    def trace(self, move: Candidate) -> None:
        """Find the play that leads to a move's value. A proved move's line is perfect play."""
        gained, side, position = self._search.follow(self._root, move.step)
        line, depth = [move.cup], self.limit if move.exact else move.depth
        if move.exact:
            move.line = line  # If stopped, a short true line is better than an old guess.
        while position and len(line) < depth:
            target = side * (move.value - gained)
            step = self._step_worth(position, target, depth - len(line), surely=move.exact)
            if step is None:
                break
            gain, sign, position = self._search.follow(position, step)
            gained, side = gained + side * gain, side * sign
            line.append(step[0])
        move.line = line

    def _step_worth(
        self, position: PackedPosition, target: int, depth: int, *, surely: bool
    ) -> Step | None:
        bounds = {}
        for step in self._search.steps(position):
            bounds[step], proved = self._search.test(position, step, target, depth)
            if bounds[step] >= target and (proved or not surely):
                return step
        # Estimates from different depths mix in the table, so none may quite reach the target.
        return None if surely else max(bounds, key=bounds.__getitem__)

    def _test(self, move: Candidate, target: int, depth: int) -> int:
        if target <= move.floor:
            return move.floor
        if target > move.ceiling:
            return move.ceiling
        value, proved = self._search.test(self._root, move.step, target, depth)
        if proved:
            if value >= target:
                move.floor = value
            else:
                move.ceiling = value
            move.believe(move.value)
            if move.exact:
                del move.line[1:]  # It was a guess.
        return max(move.floor, min(value, move.ceiling))
