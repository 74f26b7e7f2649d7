"""Hearts' `hard` against OpenSpiel's C++ ISMCTSBot, two of each, with equal processor time.

The two kinds sit alternately, so a deal has two rotations, and each is played. A deal is played as
one from a game to 100 with the totals level, and the direction of the pass goes round.
"""

import sys
import time
from collections.abc import Iterable, Sequence
from importlib import import_module
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any

from engines.cardgame.moves import CardMove
from engines.cards import PACK
from engines.hearts import HEARTS
from engines.tricks.rules import CARDS_PASSED, Phase
from scripts.benchmarks.hints import timer
from scripts.benchmarks.trick_rules import TwinDeal, hearts_deal

DEALS, THINK_S, SEED = 400, 0.04, 1
UCT_C = 8
TRIAL_DEALS, TRIAL_UCT_CS = 48, (3, 8, 20, 50)
_Z95 = 1.96


class Searcher:
    """ISMCTSBot counts simulations, so their number is set by what they have cost before."""

    def __init__(self, pyspiel: Any, uct_c: float, rng: Random) -> None:
        self._pyspiel, self._uct_c, self._rng = pyspiel, uct_c, rng
        self._costs_s: dict[int, float] = {}
        """A simulation takes this long, by the number of tricks that have been played."""
        self.simulations: list[int] = []

    def move(self, deal: TwinDeal, seat: int) -> CardMove:
        """OpenSpiel passes a card at a time, so the three share one move's time."""
        is_pass = deal.position.phase is Phase.PASS
        state = _first_to_pass(deal.theirs, seat) if is_pass else deal.theirs.clone()
        steps, stage = (CARDS_PASSED, -1) if is_pass else (1, len(deal.position.taken))
        cards = set()
        for _ in range(steps):
            action = self._search(state, stage, THINK_S / steps)
            state.apply_action(action)
            cards.add(PACK[action])
        return next(move for move in deal.legal(seat) if {*move.cards} == cards)

    def _search(self, state: Any, stage: int, think_s: float) -> int:
        pyspiel, seed = self._pyspiel, self._rng.getrandbits(31)
        cost_s = self._costs_s.get(stage, 4e-5)
        simulations = max(20, round(think_s / cost_s))
        bot = pyspiel.ISMCTSBot(
            seed,
            pyspiel.RandomRolloutEvaluator(1, seed),
            self._uct_c,
            simulations,
            final_policy_type=pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
        )
        began = time.process_time()
        action = int(bot.step(state))
        self._costs_s[stage] = 0.8 * cost_s + 0.2 * (time.process_time() - began) / simulations
        self.simulations.append(simulations)
        return action


def _first_to_pass(state: Any, seat: int) -> Any:
    """Give the same deal with the table turned, so that this seat passes first.

    The seat knows just as much there. Once it has been passed cards that it has not yet seen,
    OpenSpiel's guesses at the deal hold those cards twice, and its search crashes.
    """
    turned, (direction, *cards) = state.get_game().new_initial_state(), state.history()
    turned.apply_action(direction)
    for at in range(len(PACK)):
        turned.apply_action(cards[at - at % 4 + (at + seat) % 4])
    return turned


class Match:
    def __init__(self, pyspiel: Any, level: str, uct_c: float) -> None:
        self._pyspiel, self._level, self._rng = pyspiel, level, Random(SEED)
        self.searcher = Searcher(pyspiel, uct_c, self._rng)
        self.times_s: tuple[list[float], list[float]] = ([], [])
        """These are our bot's and theirs, on the moves that had a choice."""

    def points(self, number: int) -> tuple[float, float]:
        """Give the mean points of one of our seats, and of one of theirs, in both rotations."""
        first, second = (self._play(number, ours) for ours in (0, 1))
        return fmean([*first[::2], *second[1::2]]), fmean([*first[1::2], *second[::2]])

    def _play(self, number: int, ours: int) -> Sequence[int]:
        deal = hearts_deal(self._pyspiel, {}, 1 + number % 4, Random(f"{SEED}/{number}"))
        while (seat := deal.turn) is not None:
            sight, is_theirs = deal.sight(seat), seat % 2 != ours
            move, *others = sight.legal
            began = time.process_time()
            if others and is_theirs:
                move = self.searcher.move(deal, seat)
            elif others:
                move = HEARTS.bots[self._level](sight, self._rng, timer(THINK_S))
            self.times_s[is_theirs].extend([time.process_time() - began] if others else [])
            assert isinstance(move, CardMove)
            deal.play(seat, move)
        assert deal.scores() == deal.their_scores()
        return deal.scores()


def with_interval(values: Iterable[float]) -> str:
    each = list(values)
    mean, reach = fmean(each), _Z95 * stdev(each) / sqrt(len(each))
    return f"{mean:.2f} ({mean - reach:.2f} to {mean + reach:.2f})"


def _report(level: str, uct_c: float, numbers: range) -> None:
    try:
        match = Match(import_module("pyspiel"), level, uct_c)
    except ImportError:
        print(f"This needs OpenSpiel. Run: uv pip install --python {sys.executable} open_spiel")
        return
    ours, theirs = zip(*map(match.points, numbers), strict=True)
    print(f"{len(numbers)} deals in both rotations, with uct_c {uct_c}:")
    for name, points, times_s in zip(
        (level, "ISMCTSBot"), (ours, theirs), match.times_s, strict=True
    ):
        print(
            f"{name} took {with_interval(points)} points a deal, "
            f"and {fmean(times_s):.4f} s a move ({max(times_s):.3f} s at most)"
        )
    gaps = (b - a for a, b in zip(ours, theirs, strict=True))
    print(
        f"ISMCTSBot took {with_interval(gaps)} more, "
        f"with {fmean(match.searcher.simulations):,.0f} simulations a search.",
        flush=True,
    )


def main() -> None:
    _report("hard", UCT_C, range(DEALS))


def trial() -> None:
    """Try each exploration constant against `normal`, on deals that the match does not use."""
    for uct_c in TRIAL_UCT_CS:
        _report("normal", uct_c, range(DEALS, DEALS + TRIAL_DEALS))
