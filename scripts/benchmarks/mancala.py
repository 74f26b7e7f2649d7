"""How often Mancala's search finds a perfect move, and how fast it proves the small boards."""

import json
import time
from collections import Counter
from pathlib import Path
from random import Random
from typing import Any

from engines.game import ShouldStop, Sight
from engines.mancala import MANCALA
from engines.mancala.advice import advise
from engines.mancala.state import Sow

DATA = Path(__file__).parents[2] / "tests" / "data"
THINK_S = 1.0
PROOF_S = 60.0
MOST_BEADS_TO_PROVE = 24


def timer(seconds: float) -> ShouldStop:
    # Processor time, so that a busy machine does not weaken the search.
    deadline = time.process_time() + seconds
    return lambda: time.process_time() >= deadline


def sight_after(variant: str, cups: list[int]) -> Sight:
    state = MANCALA.start(MANCALA.setup(variant), 0)
    for cup in cups:
        state = state.apply(min(state.to_move), Sow(cup))
    return Sight(state, min(state.to_move))


def tally(variant: str, positions: list[dict[str, Any]]) -> Counter[str]:
    counts = Counter(positions=len(positions))
    for position in positions:
        sight, values = sight_after(variant, position["moves"]), position["values"]
        move = MANCALA.bots["hard"](sight, Random(0), timer(THINK_S))
        ratings = advise(sight, Random(0), timer(THINK_S), None).moves
        counts["hard"] += values[move.text] == max(values.values())
        counts["adviser"] += values[ratings[0].move] == max(values.values())
        counts["scores"] += len(ratings)
        counts["exact"] += sum(rating.exact for rating in ratings)
        counts["wrong"] += sum(r.exact and r.score != values[r.move] for r in ratings)
    return counts


def report(name: str, counts: Counter[str]) -> None:
    total = counts["positions"]
    hard, adviser = (f"{counts[who]} ({counts[who] / total:.1%})" for who in ("hard", "adviser"))
    print(
        f"{name}: of {total} positions, hard is optimal in {hard} and the adviser in {adviser}; "
        f"{counts['exact']} of {counts['scores']} scores exact, {counts['wrong']} of them wrong"
    )


def prove(cups: int, beads: int, margin: int) -> None:
    state = MANCALA.start(MANCALA.setup(rules={"cups": cups, "beads": beads}), 0)
    began = time.process_time()
    ratings = advise(Sight(state, 0), Random(0), timer(PROOF_S), None).moves
    verdict = "every move proved" if all(rating.exact for rating in ratings) else "NOT PROVED"
    agreement = "as published" if ratings[0].score == margin else f"NOT the published {margin:+}"
    print(
        f"{cups} cups of {beads}: {ratings[0].score:+}, {agreement}; "
        f"{verdict} in {time.process_time() - began:.2f} s"
    )


def main() -> None:
    for game in json.loads((DATA / "mancala_perfect_games.json").read_text())["games"]:
        if 2 * game["cups"] * game["beads"] <= MOST_BEADS_TO_PROVE:
            prove(game["cups"], game["beads"], game["margin"])
    print(f"At {THINK_S:g} s a move (the target is 95% of both, and none wrong):")
    solved, both = json.loads((DATA / "mancala_positions.json").read_text()), Counter[str]()
    for variant in MANCALA.variants:
        counts = tally(variant, solved[variant])
        report(variant, counts)
        both.update(counts)
    report("both", both)
