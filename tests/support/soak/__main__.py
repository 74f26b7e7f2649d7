"""Seeded chaos among three to five real netgame processes, which must end up in one room."""

import argparse
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

from tests.support import lan
from tests.support.soak.run import try_seed


def try_apart(seed):
    """A pool of processes would begin the seeds in its queue even after Ctrl-C."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(try_seed, seed).result()


def positive(text):
    if (number := int(text)) < 1:
        raise ValueError(text)
    return number


def main():
    parser = argparse.ArgumentParser(prog="scripts/kill-soak", description=__doc__)
    parser.add_argument("--seeds", type=positive, default=10, help="how many (default: 10)")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--jobs", type=positive, default=3, help="how many at once (default: 3)")
    args = parser.parse_args()
    if not lan.is_possible():
        sys.exit("The soak makes network namespaces, which needs Linux, iproute2 and root.")
    seeds, began_at = range(args.first_seed, args.first_seed + args.seeds), time.monotonic()
    with ThreadPoolExecutor(args.jobs) as pool:
        outcomes = dict(zip(seeds, pool.map(try_apart, seeds), strict=True))
    clean = [counts for counts in outcomes.values() if counts]
    for column, title in enumerate(["Made or typed in the clean runs:", "Found in their logs:"]):
        print(title)
        for what, count in sorted(sum((counts[column] for counts in clean), Counter()).items()):
            print(f"{count:7} {what}")
    print(f"{len(clean)} of {len(seeds)} seeds were clean, in {time.monotonic() - began_at:.0f} s.")
    if failed := [str(seed) for seed, counts in outcomes.items() if not counts]:
        sys.exit(f"These failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
