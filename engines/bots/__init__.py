"""Computer players that suit any game. A bot is given only what its own seat knows."""

from collections.abc import Callable
from random import Random
from typing import Protocol

from engines.cards import Known
from engines.game import M, State


class Bot(Protocol):
    def __call__(
        self, state: State[M], seat: int, known: Known, rng: Random, should_stop: Callable[[], bool]
    ) -> M:
        """Choose a legal move, soon after `should_stop` first returns true."""


def random_bot(
    state: State[M], seat: int, known: Known, rng: Random, should_stop: Callable[[], bool]
) -> M:
    return rng.choice(state.legal(seat, known))
