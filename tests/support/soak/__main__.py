"""Seeded chaos among three to five real netgame processes, which must end up in one room."""

import argparse
import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.support import lan
from tests.support.soak.run import soak


def try_seed(seed):
    """Return its counts, or None if it failed. Only a failure's folder is kept."""
    folder, began_at = Path(tempfile.mkdtemp(prefix=f"netgame-soak-{seed}-")), time.monotonic()
    try:
        counts = soak(seed, folder)
    except Exception as error:  # noqa: BLE001 - it is reported, and fails the run
        what = error if isinstance(error, AssertionError) else traceback.format_exc()
        print(
            f"Seed {seed} FAILED: {what}\n"
            f"  Rerun it with scripts/kill-soak --first-seed {seed} --seeds 1\n"
            f"  Every process's lines are in {folder / 'transcript'}, beside each data folder.",
            flush=True,
        )
        return None
    shutil.rmtree(folder)
    print(f"Seed {seed} was clean, in {time.monotonic() - began_at:.0f} s.", flush=True)
    return counts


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
    with ProcessPoolExecutor(args.jobs) as pool:
        outcomes = dict(zip(seeds, pool.map(try_seed, seeds), strict=True))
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
