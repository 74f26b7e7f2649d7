"""Runs the benchmarks that are named, or all of them."""

import argparse

from scripts.benchmarks import dealing, long_logs, mancala, open_spiel

BENCHMARKS = {
    "long-logs": long_logs.main,
    "dealing": dealing.main,
    "mancala": mancala.main,
    "open-spiel": open_spiel.main,
}

parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
for name in parser.parse_args().names or BENCHMARKS:
    if name not in BENCHMARKS:
        parser.error(f"there is no benchmark called {name!r}")
    print(f"== {name}")
    BENCHMARKS[name]()
