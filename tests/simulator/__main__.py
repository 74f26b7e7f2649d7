"""Plays as many simulated games as asked, on every core."""

import argparse
import sys
import time
from collections import Counter
from multiprocessing import Pool

from engines.registry import GAMES
from tests.simulator.chaos import simulate
from tests.simulator.promises import Violation
from tests.simulator.rooms import simulate_evening
from tests.simulator.survival import simulate_survival

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/simulate", description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="of each kind")
    parser.add_argument("--game", choices=list(GAMES), action="append", help="default: all")
    parser.add_argument("--seed", type=int, default=0, help="the first game's")
    parser.add_argument("--rooms", action="store_true", help="whole evenings of those games")
    parser.add_argument(
        "--survival", action="store_true", help="with peers that die, new hosts and splits"
    )
    args = parser.parse_args()
    run = simulate_evening if args.rooms else simulate_survival if args.survival else simulate
    with Pool() as pool:
        for game in [args.game or list(GAMES)] if args.rooms else args.game or GAMES:
            began, seeds = time.monotonic(), range(args.seed, args.seed + args.games)
            try:
                tallies = pool.starmap(run, [(game, seed) for seed in seeds], chunksize=10)
            except Violation as error:
                sys.exit(str(error))
            slowest_ms = max(tally.pop("slowest convergence, ms", 0) for tally in tallies)
            print(f"{game}: {args.games} games, no violation, in {time.monotonic() - began:.0f} s")
            if slowest_ms:
                print(f"  slowest convergence: {slowest_ms / 1000:.1f} simulated s")
            print(
                " ", ", ".join(f"{n} {what}" for what, n in sum(tallies, Counter()).most_common())
            )
