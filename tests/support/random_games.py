"""Plays random games of every variant and rule: pieces are conserved, nothing hangs, all end."""

import argparse
import time
from multiprocessing import Pool
from random import Random

from engines.plain_deck import PlainDeck
from engines.registry import GAMES
from tests.support.games import playout, random_setup


def play(name, variant, seed):
    """Returns the number of players, the number of moves, and whether anyone lost."""
    game, rng = GAMES[name], Random(seed)
    counts = game.variants[variant].players
    setup, deck = random_setup(game, variant, rng, counts[seed % len(counts)]), PlainDeck(rng)
    moves, pieces = 0, None
    try:
        for moment in playout(game, setup, rng, rng.randrange(setup.players), deck):
            now = dict(moment.state.pieces(deck.cards))
            pieces = pieces or now
            assert now == pieces, "a piece came or went"
            moves += moment.move is not None
    except AssertionError as error:
        raise AssertionError(f"{name} {variant}, seed {seed}: {error}") from error
    return setup.players, moves, bool(moment.state.outcome.losers)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/random-games", description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="of each variant")
    parser.add_argument("--game", choices=list(GAMES), action="append", help="default: all")
    args = parser.parse_args()
    with Pool() as pool:
        for name in args.game or GAMES:
            for variant in GAMES[name].variants:
                began = time.monotonic()
                jobs = [(name, variant, seed) for seed in range(args.games)]
                players, moves, decided = zip(*pool.starmap(play, jobs, chunksize=50), strict=True)
                print(
                    f"{name} {variant}: {args.games} games "
                    f"of {sorted(set(players))} players ended, "
                    f"{sum(moves) / args.games:.0f} moves on average, longest {max(moves)}, "
                    f"{decided.count(False)} with no loser ({time.monotonic() - began:.0f} s)",
                    flush=True,
                )
