"""Computer players. Each is given only what its own seat knows, even if one program holds all."""

from random import Random

from engines.game import Bot, Move, PastMove, ShouldStop, Sight

__all__ = ["Bot", "PastMove", "ShouldStop", "Sight", "random_bot"]


def random_bot(sight: Sight, rng: Random, should_stop: ShouldStop) -> Move:
    return rng.choice(sight.legal)
