"""Mancala reviews against solved positions, and how long a whole one takes."""

import json
import statistics
import tempfile
import time
from collections import Counter
from random import Random

from engines.mancala import MANCALA
from netgame.study.marks import Job, judge
from netgame.study.review import THINK_S
from scripts.benchmarks.mancala import DATA, sight_after
from tests.support.programs import Program, run, with_bots

BLUNDER = 8
GAMES = 5


def against_solved_positions() -> None:
    """In each, the least bad blunder is planted if there is one, and the best move is tried too."""
    counts = Counter[str]()
    solved = json.loads((DATA / "mancala_positions.json").read_text())
    for variant in MANCALA.variants:
        for position in solved[variant]:
            sight, values = sight_after(variant, position["moves"]), position["values"]
            losses = {move: max(values.values()) - value for move, value in values.items()}
            blunders = [move for move, loss in losses.items() if loss >= BLUNDER]
            for kind, moves in (("planted", blunders), ("best", list(losses))):
                if move := min(moves, key=losses.__getitem__, default=None):
                    mark = judge(Job(MANCALA.name, MANCALA.version, sight, move, 0, THINK_S))
                    counts[kind] += 1
                    counts[f"{kind} called"] += mark.verdict in ("mistake", "blunder")
                    counts[f"{kind} called blunder"] += mark.verdict == "blunder"
                    counts["exact"] += mark.exact
                    counts["wrong"] += mark.exact and mark.loss != losses[move]
    for kind in ("planted", "best"):
        print(
            f"{counts[kind]} {kind} moves: {counts[f'{kind} called']} called a mistake or worse, "
            f"{counts[f'{kind} called blunder']} a blunder"
        )
    print(f"{counts['exact']} losses marked exact, {counts['wrong']} of them wrong")


def whole_games() -> None:
    """Both seats are people's, which is the longer case."""
    first, again, moves = list[float](), list[float](), []
    for seed in range(GAMES):
        with tempfile.TemporaryDirectory() as home:
            env = {"NETGAME_HOME": home}
            with Program("play", "mancala", "--seats", "human,human", env=env) as program:
                game = program.expect("joined")["id"]
                program.expect("state")
                with_bots([program], Random(seed))
                moves.append(len(program.seen("move")))
            for times in (first, again):
                began = time.perf_counter()
                run("review", game, "--json", env=env, check=True)
                times.append(time.perf_counter() - began)
    print(
        f"{min(moves)} to {max(moves)} moves: median {statistics.median(first):.1f} s, "
        f"slowest {max(first):.1f} s; the second time {statistics.median(again):.2f} s"
    )


def main() -> None:
    against_solved_positions()
    whole_games()
