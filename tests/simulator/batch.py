"""Plays as many simulated games as asked, on every core."""

import argparse
import gc
import sys
import time
import traceback
from collections import Counter
from contextlib import nullcontext
from functools import partial
from multiprocessing import Pool

from engines.registry import GAMES
from tests.simulator.chaos import simulate
from tests.simulator.hurry import in_a_hurry
from tests.simulator.rooms import simulate_evening
from tests.simulator.survival import simulate_survival
from tests.simulator.upheaval import simulate_upheaval


def one(run, game, seed, is_toy):
    """A violation is returned, so that one run finds them all."""
    gc.collect()
    with in_a_hurry() if is_toy else nullcontext():
        try:
            return run(game, seed)
        except Exception:  # noqa: BLE001 - a crash is a violation too
            traceback.print_exc(limit=-3)
        return Counter(violations=1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/simulate", description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="of each kind")
    parser.add_argument("--game", choices=list(GAMES), action="append", help="default: all")
    parser.add_argument("--seed", type=int, default=0, help="the first game's")
    parser.add_argument("--rooms", action="store_true", help="each is an evening of those games")
    parser.add_argument(
        "--survival", action="store_true", help="with peers that die, new hosts and splits"
    )
    parser.add_argument(
        "--upheaval", action="store_true", help="evenings in which games and hosts change at once"
    )
    parser.add_argument(
        "--toy-group", action="store_true", help="the same proofs in arithmetic that hides nothing"
    )
    args, violations = parser.parse_args(), 0
    run, games = simulate, args.game or list(GAMES)
    if args.upheaval:
        run = simulate_upheaval
    elif args.survival:
        run = partial(simulate_survival, in_a_room=args.rooms)
    elif args.rooms:
        run, games = simulate_evening, [games]
    gc.freeze()
    with Pool(initializer=gc.disable) as pool:  # A world makes little garbage until its game ends.
        for game in games:
            began, seeds = time.monotonic(), range(args.seed, args.seed + args.games)
            jobs = [(run, game, seed, args.toy_group) for seed in seeds]
            tallies = pool.starmap(one, jobs, chunksize=1)
            slowest_ms = max(tally.pop("slowest convergence, ms", 0) for tally in tallies)
            violations += (found := sum(tally.pop("violations", 0) for tally in tallies))
            took_s = time.monotonic() - began
            what = "evenings" if args.rooms or args.upheaval else "games"
            print(f"{game}: {args.games} {what}, {found} violations, in {took_s:.0f} s")
            if slowest_ms:
                print(f"  slowest convergence: {slowest_ms / 1000:.1f} simulated s")
            print(
                " ", ", ".join(f"{n} {what}" for what, n in sum(tallies, Counter()).most_common())
            )
    sys.exit(violations > 0)
