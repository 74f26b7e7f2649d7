"""Mancala's `hard` against OpenSpiel's C++ MCTSBot, with the two engines checking each other.

OpenSpiel's `mancala` is our `kalah`. Each opening is played twice, with the seats swapped.
"""

import sys
import time
from importlib import import_module
from random import Random
from statistics import fmean
from typing import Any

from engines.bots.rollouts import result_for
from engines.cards import NOTHING
from engines.game import Sight, State
from engines.mancala import MANCALA
from engines.mancala.state import Sow
from netgame.study.arena import Standing
from scripts.benchmarks.mancala import timer

GAMES = 100
THINK_S = 0.1
OPENING_MOVES = 4
TRIAL_SIMULATIONS = 1000
SEED = 1


class Match:
    def __init__(self, pyspiel: Any) -> None:
        self._pyspiel, self._game = pyspiel, pyspiel.load_game("mancala")
        self._rng = Random(SEED)
        self.times_s: dict[str, list[float]] = {"hard": [], "MCTSBot": []}
        self.simulations: list[int] = []
        self.unsolved_s: list[float] = []
        """The times of the moves on which MCTSBot ran all its simulations."""

    def play(self, opening: list[int], hard_seat: int) -> float:
        """The points that `hard` gets."""
        ours, theirs = MANCALA.start(MANCALA.setup("kalah"), 0), self._game.new_initial_state()
        cups = iter(opening)
        while not ours.outcome:
            [seat] = ours.to_move
            cup = next(cups, 0) or (
                self._hard(ours, seat) if seat == hard_seat else self._mcts(theirs) - 7 * seat
            )
            ours = ours.apply(seat, Sow(cup))
            theirs.apply_action(cup + 7 * seat)
            check_agreement(ours, theirs)
        return result_for(ours, hard_seat)

    def _hard(self, state: State[Any], seat: int) -> int:
        began = time.process_time()
        move = MANCALA.bots["hard"](Sight(state, seat), self._rng, timer(THINK_S))
        self.times_s["hard"].append(time.process_time() - began)
        return int(move.text)

    def _mcts(self, state: Any) -> int:
        # Simulations get cheaper as the board empties, so an uncounted trial times them each move.
        root, spent_s = self._search(state, TRIAL_SIMULATIONS)
        simulations = max(TRIAL_SIMULATIONS, round(root.explore_count * THINK_S / spent_s))
        root, spent_s = self._search(state, simulations)
        self.times_s["MCTSBot"].append(spent_s)
        if root.explore_count >= simulations:
            self.simulations.append(simulations)
            self.unsolved_s.append(spent_s)
        return int(root.best_child().action)

    def _search(self, state: Any, simulations: int) -> tuple[Any, float]:
        seed = self._rng.getrandbits(31)
        bot = self._pyspiel.MCTSBot(
            self._game,
            self._pyspiel.RandomRolloutEvaluator(1, seed),
            uct_c=2,
            max_simulations=simulations,
            max_memory_mb=1000,
            solve=True,
            seed=seed,
            verbose=False,
        )
        began = time.process_time()
        root = bot.mcts_search(state)
        return root, max(time.process_time() - began, 1e-6)


def check_agreement(ours: State[Any], theirs: Any) -> None:
    trouble = f"the engines disagree after the actions {theirs.history()}"
    if ours.outcome:
        # OpenSpiel leaves the last beads in their cups, so only the results can be compared.
        returns = [2 * result_for(ours, seat) - 1 for seat in (0, 1)]
        assert theirs.is_terminal() and theirs.returns() == returns, trouble
        return
    [seat], view = ours.to_move, ours.view(None, NOTHING)
    board = [view["stores"][1], *view["cups"][0], view["stores"][0], *view["cups"][1]]
    actions = [move.cup + 7 * seat for move in ours.legal(seat, NOTHING)]
    assert theirs.current_player() == seat and theirs.legal_actions() == actions, trouble
    assert theirs.observation_tensor(0)[: len(board)] == board, trouble


def openings(count: int) -> list[list[int]]:
    """All different."""
    rng, found = Random(SEED), list[list[int]]()
    while len(found) < count:
        state, cups = MANCALA.start(MANCALA.setup("kalah"), 0), []
        for _ in range(OPENING_MOVES):
            [seat] = state.to_move
            move = rng.choice(state.legal(seat, NOTHING))
            state = state.apply(seat, move)
            cups.append(move.cup)
        if cups not in found:
            found.append(cups)
    return found


def main() -> None:
    try:
        match = Match(import_module("pyspiel"))
    except ImportError:
        print(f"This needs OpenSpiel. Run: uv pip install --python {sys.executable} open_spiel")
        return
    played = [
        (number, [match.play(opening, seat)])
        for number, opening in enumerate(openings(GAMES // 2))
        for seat in (0, 1)
    ]
    standing = Standing.of(played, 0)
    low, high = standing.interval
    print(
        f"hard scores {standing.score:.1%} ({low:.1%} to {high:.1%}; the target is 65%): "
        f"won {standing.wins}, drew {standing.draws}, lost {standing.losses}"
    )
    print("The engines agreed after every move.")
    for name, times_s in match.times_s.items():
        print(f"{name} took {fmean(times_s):.3f} s a move, and {max(times_s):.3f} s at most")
    print(
        f"Both stop early on a proof. Otherwise MCTSBot took {fmean(match.unsolved_s):.3f} s a "
        f"move, for {fmean(match.simulations):,.0f} simulations."
    )
