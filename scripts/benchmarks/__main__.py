"""Runs the benchmarks that are named, or all of them."""

import argparse
from collections.abc import Callable
from pathlib import Path

from scripts.benchmarks import (
    advice,
    dealing,
    first_load,
    hard_bots,
    hints,
    house_rules,
    ismcts,
    long_logs,
    mancala,
    open_spiel,
    phones,
    review,
    rooms,
    survival,
    trick_bots,
    trick_rules,
    waiting,
)
from scripts.benchmarks.speed import report

BENCHMARKS: dict[str, Callable[[], None]] = {
    "speed": lambda: report.main(args.only or list(report.PARTS), args.rounds),
    "long-logs": long_logs.main,
    "waiting": waiting.main,
    "dealing": dealing.main,
    "rooms": rooms.main,
    "survival": survival.main,
    "phones": phones.main,
    "first-load": first_load.main,
    "house-rules": house_rules.main,
    "advice": lambda: advice.main(args.playouts),
    "advice-sizes": advice.sizes,
    "hard": hard_bots.main,
    "endings": hints.endings,
    "basra-luck": hints.basra_luck,
    "review": review.main,
    "mancala": mancala.main,
    "open-spiel": open_spiel.main,
    "trick-rules": trick_rules.main,
    "trick-levels": trick_bots.levels,
    "trick-hard": trick_bots.hard,
    "ismcts": ismcts.main,
    "ismcts-trial": ismcts.trial,
}

parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
options = parser.add_argument_group("options of speed")
options.add_argument("--only", nargs="+", choices=report.PARTS, help="default: every part")
options.add_argument("--rounds", type=int, default=5, metavar="N", help="default: 5")
parser.add_argument_group("options of advice").add_argument(
    "--playouts", type=Path, metavar="FOLDER", help="keep the long playouts here for the next run"
)
args: argparse.Namespace = parser.parse_args()
if args.rounds < 1:
    parser.error("--rounds must be at least 1")
for name in args.names or BENCHMARKS:
    if name not in BENCHMARKS:
        parser.error(f"there is no benchmark called {name!r}")
    print(f"== {name}")
    BENCHMARKS[name]()
