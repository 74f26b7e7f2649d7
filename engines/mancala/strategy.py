"""Mancala's computer players."""

from collections.abc import Mapping
from contextlib import suppress
from random import Random

from engines.game import Bot, ShouldStop, Sight
from engines.mancala.deepening import Deepening
from engines.mancala.search import Stopped
from engines.mancala.state import Mancala, Sow

_EASY_ATTENTION = 0.25
_NORMAL_DEPTH = 3


def easy(sight: Sight, rng: Random, should_stop: ShouldStop) -> Sow:
    """Now and then notices a capture or another go. It never thinks of the reply."""
    state = _state(sight)

    def appeal(move: Sow) -> int:
        sowing = state.sowing(move.cup)
        return sowing.captured + (2 if sowing.goes_again else 0)

    moves = state.legal(sight.seat, sight.known)
    rng.shuffle(moves)
    return max(moves, key=appeal) if rng.random() < _EASY_ATTENTION else moves[0]


def normal(sight: Sight, rng: Random, should_stop: ShouldStop) -> Sow:
    """Looks three moves ahead: enough to set up a capture, and to see one coming."""
    deepening = Deepening(_state(sight), lambda: False, _NORMAL_DEPTH)
    for move in deepening.moves:
        deepening.rate(move, _NORMAL_DEPTH)
    best = max(move.value for move in deepening.moves)
    return Sow(rng.choice([move.cup for move in deepening.moves if move.value == best]))


def hard(sight: Sight, rng: Random, should_stop: ShouldStop) -> Sow:
    """Searches until it is stopped, or has proved which move is best."""
    deepening = Deepening(_state(sight), should_stop)
    with suppress(Stopped):
        for depth in deepening.depths():
            if deepening.decided:
                break
            deepening.choose(depth)
    return Sow(deepening.ranked()[0].cup)


def _state(sight: Sight) -> Mancala:
    assert isinstance(sight.state, Mancala) and sight.state.turn == sight.seat
    return sight.state


BOTS: Mapping[str, Bot] = {"easy": easy, "normal": normal, "hard": hard}
