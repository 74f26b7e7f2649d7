"""Playing an engine directly, for the suites that every game must pass."""

from engines.cards import NOTHING
from engines.registry import GAMES
from engines.words import Voice

NAMES = Voice(["Ana", "Ben", "Cleo", "Dev", "Eve"])
EVERY_VARIANT = [(game.name, variant) for game in GAMES.values() for variant in game.variants]
LONGEST_GAME = 20_000


def playout(game, setup, rng, first_seat=0):
    """Yields (state, seat, move) for each random move, then (final state, None, None)."""
    state = game.start(setup, first_seat)
    for _ in range(LONGEST_GAME):
        if state.outcome:
            yield state, None, None
            return
        assert state.to_move, "the game hangs"
        seat = rng.choice(sorted(state.to_move))
        move = rng.choice(state.legal(seat, NOTHING))
        yield state, seat, move
        state = state.apply(seat, move)
    raise AssertionError("the game does not end")
