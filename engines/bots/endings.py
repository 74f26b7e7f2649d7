"""Solving the end of a deal, once a seat can work out every hidden card."""

from collections.abc import Callable, Generator, Hashable, Iterator, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

from engines.cardgame.moves import CardMove
from engines.cardgame.position import CardPosition
from engines.cards import Known

_POSITIONS_A_SLICE = 200
_PER_POINT = 1e-9
"""So that points decide only between equal chances."""


class Proof(NamedTuple):
    """How the deal ends with best play on both sides."""

    chance: float
    lead: int = 0
    """In points, where a game has them."""
    is_final: bool = True
    """The game ends with the deal, so the chance is its result."""
    is_shared: bool = False
    """Both win. That counts as a win, though to play for, it is worth half of one."""


Steps = Iterator[tuple[CardMove, Proof] | None]
"""Each move with its proof, and None after every few milliseconds of work."""

Solver = Callable[[Any, int, Known, Sequence[CardMove]], Steps | None]
"""It takes a position, a seat and a guess at every card. It gives None if that is in doubt."""


class Ending:
    """A solver's work on one position, done a slice at a time."""

    def __init__(self, steps: Steps | None, moves: Sequence[CardMove]) -> None:
        self.proofs: dict[CardMove, Proof] = {}
        self.is_busy = steps is not None
        self._steps, self._moves = steps or iter(()), moves

    def advance(self) -> None:
        for step in self._steps:
            if step is None:
                return
            self.proofs[step[0]] = step[1]
        self.is_busy = False

    @property
    def is_solved(self) -> bool:
        return len(self.proofs) == len(self._moves)

    @property
    def best(self) -> list[CardMove]:
        """The moves that are proved to be as good as any."""
        top = max(self.proofs.values(), default=None)
        is_enough = self.is_solved or top == Proof(1.0)
        return [move for move, proof in self.proofs.items() if is_enough and proof == top]


@dataclass(frozen=True, slots=True)
class AlphaBeta:
    """A solver for two seats that move in turn, with nothing left to deal."""

    applies: Callable[[Any], bool]
    key: Callable[[Any], Hashable]
    """All that decides the rest of the deal and its score."""
    proof: Callable[[Any, int], Proof]
    """For a seat, once the deal has been scored."""
    has_points: bool

    def __call__(
        self, position: CardPosition, seat: int, cards: Known, moves: Sequence[CardMove]
    ) -> Steps | None:
        return _Search(self, seat, cards).steps(position, moves) if self.applies(position) else None


class _Search:
    def __init__(self, game: AlphaBeta, seat: int, cards: Known) -> None:
        self._game, self._seat, self._cards = game, seat, cards
        self._bounds: dict[Hashable, tuple[float, float]] = {}
        self._proofs: dict[float, Proof] = {}
        self._visited = 0

    def steps(self, position: CardPosition, moves: Sequence[CardMove]) -> Steps:
        low, high = (-inf, inf) if self._game.has_points else (0, 1)
        for move in moves:
            value = yield from self._value(position.apply(self._seat, move), low, high)
            yield move, self._proofs[value]

    def _value(
        self, position: CardPosition, low: float, high: float
    ) -> Generator[None, None, float]:
        """Exact if it lies between `low` and `high`, and otherwise a bound beyond them."""
        self._visited += 1
        if not self._visited % _POSITIONS_A_SLICE:
            yield None
        if position.request:
            proof = self._game.proof(position.answered(self._cards), self._seat)
            self._proofs[value := proof.chance + _PER_POINT * proof.lead] = proof
            return value
        least, most = self._bounds.get(key := self._game.key(position), (-inf, inf))
        if most <= low or least == most:
            return most
        if least >= high:
            return least
        [mover] = position.to_move
        is_own = mover == self._seat
        best = -inf if is_own else inf
        for move in sorted(position.legal(mover, self._cards), key=lambda move: -len(move.targets)):
            window = (max(low, best), high) if is_own else (low, min(high, best))
            value = yield from self._value(position.apply(mover, move), *window)
            best = max(best, value) if is_own else min(best, value)
            if best >= high if is_own else best <= low:
                break
        self._bounds[key] = (best if best > low else least, best if best < high else most)
        return best
