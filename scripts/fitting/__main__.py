"""Fits the judgements that are named, or all of them, and writes their weights."""

import argparse
import json
import os
import time
from multiprocessing import Pool
from random import Random

from engines.registry import GAMES
from scripts.environment import ROOT
from scripts.fitting.self_play import Samples, rows_of

PLANS = {
    "basra-house": (16_000, 12),
    "basra-egyptian": (5_000, 12),
    "crazy-eights-house": (7_000, 16),
    "crazy-eights-classic": (1_500, 16),
    "crazy-eights-party": (10_000, 16),
    "durak-house": (14_000, 24),
    "durak-podkidnoy": (20_000, 24),
    "durak-perevodnoy": (20_000, 24),
    "bismarck-house": (14_000, 24),
    "hearts-standard": (4_000, 4),
    "spades-standard": (3_000, 4),
}
"""Each fit has this many games, and this many hidden units."""


def fit(name: str, seed: int) -> None:
    """Half the games have the default number of players, and two is the likeliest of the rest."""
    from scripts.fitting.learning import Fit

    title, _, variant = name.rpartition("-")
    game, (games, hidden), began = GAMES[title], PLANS[name], time.process_time()
    sizes = [size for size in game.player_counts(variant, {}) if size > 1]
    sizes += [game.default_players] * len(sizes) + [2] * 2 * (2 in sizes)
    rng, samples = Random(f"fit/{name}/{seed}"), Samples()
    for _ in range(games):
        for row, result in rows_of(game, game.setup(variant, rng.choice(sizes)), rng):
            samples.add(row, result)
    rows, last = Fit(samples, hidden, seed).learn()
    lines = (f"{json.dumps(k)}:{json.dumps(v, separators=(',', ':'))}" for k, v in rows.items())
    text = '{"rows":{\n' + ",\n".join(lines) + f'\n}},"hidden":{json.dumps(last)}}}\n'
    (ROOT / "engines" / "bots" / "weights" / f"{name}.json").write_text(text)
    spent_s = time.process_time() - began
    print(
        f"{name}: {len(samples.sizes)} positions, {len(rows)} features, {spent_s:.0f} s", flush=True
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/fit", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(PLANS))
    parser.add_argument("--seed", type=int, default=1, help="default: 1")
    args = parser.parse_args()
    if unknown := set(args.names) - set(PLANS):
        parser.error(f"there is no fit called {min(unknown)!r}")
    os.environ["OMP_NUM_THREADS"] = "1"  # Each fit has a core of its own.
    with Pool() as pool:
        pool.starmap(fit, [(name, args.seed) for name in args.names or PLANS], chunksize=1)
