"""What a bot is. It is given only what its own seat knows, even when one program holds them all."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from engines.cards import NOTHING, Card, Known
from engines.game import Move, State


class PastMove(NamedTuple):
    state: State[Any]
    """The state that the move was made in."""
    seat: int
    move: Move


@dataclass(frozen=True, slots=True)
class Sight:
    """All that one seat has seen."""

    state: State[Any]
    seat: int
    known: Known = field(default_factory=lambda: NOTHING)
    past: Sequence[PastMove] = ()
    """In a card game, this deal's moves so far, automatic ones included."""
    pack: Sequence[Card] = ()

    @property
    def legal(self) -> Sequence[Move]:
        return self.state.legal(self.seat, self.known)


ShouldStop = Callable[[], bool]

Bot = Callable[[Sight, Random, ShouldStop], Move]
"""Chooses a legal move, soon after the last argument first returns true."""


def random_bot(sight: Sight, rng: Random, should_stop: ShouldStop) -> Move:
    return rng.choice(sight.legal)
