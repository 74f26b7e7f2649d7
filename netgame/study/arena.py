"""Bots playing each other on every core, with each deal repeated in every rotation of the seats."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import sqrt
from multiprocessing.connection import wait
from statistics import fmean, stdev
from typing import Any

from engines.bots.duel import play_game
from engines.game import ShouldStop
from engines.ledger import BrokenGame
from engines.registry import GAMES, find_bot
from engines.setup import Setup
from engines.words import Message
from netgame.errors import Failure
from netgame.study.workers import workers

_Z95 = 1.96
_ENOUGH_DEALS = 30

Played = tuple[int, list[float]]
"""A game's deal, and each bot's points from it: 1, a half or 0."""


@dataclass(frozen=True, slots=True)
class Arena:
    game: str
    setup: Setup
    levels: Sequence[str]
    seed: int
    think_s: float

    def run(self, games: int) -> Iterator[Played]:
        size = 1 + games // 500
        batches = [range(games)[start : start + size] for start in range(0, games, size)]
        with workers(self._play_all, len(batches)) as pipes, suppress(EOFError, OSError):
            waiting, left = iter(batches), len(batches)
            for pipe, batch in zip(pipes, waiting, strict=False):
                pipe.send(batch)
            while pipes and left:
                ready: Any = wait(pipes)[0]
                if isinstance(played := ready.recv(), BrokenGame):
                    raise played
                yield from played
                left -= 1
                if following := next(waiting, None):
                    ready.send(following)
        if left:
            raise Failure(
                Message(
                    "A process that plays the games has stopped, or could not start. "
                    "If no cause is shown above, check that there is memory free, and try again."
                )
            )

    def _play_all(self, numbers: range) -> list[Played] | BrokenGame:
        try:
            return [self.play(number) for number in numbers]
        except BrokenGame as error:  # It is for the program to tell, and not this process.
            return error

    def play(self, number: int) -> Played:
        game, count = GAMES[self.game], len(self.levels)
        deal, turn = divmod(number, count)
        bots = [find_bot(game, self.levels[(seat - turn) % count]) for seat in range(count)]
        outcome = play_game(game, self.setup, bots, f"{self.seed}/{deal}", self._timer)
        if count > 1 and not outcome.losers:  # A win that all share sets no bot above another.
            return deal, [0.5] * count
        seats = [(index + turn) % count for index in range(count)]
        return deal, [(1 + (s in outcome.winners) - (s in outcome.losers)) / 2 for s in seats]

    def _timer(self) -> ShouldStop:
        # Processor time, so that a busy machine does not weaken the bots.
        deadline = time.process_time() + self.think_s
        return lambda: time.process_time() >= deadline


@dataclass(frozen=True, slots=True)
class Standing:
    wins: int
    draws: int
    losses: int
    score: float
    """The share of the points, with a draw as half a win."""
    interval: tuple[float, float]
    """Its 95% interval."""

    @classmethod
    def of(cls, played: Iterable[Played], index: int) -> "Standing":
        by_deal = defaultdict(list)
        for deal, points in played:
            by_deal[deal].append(points[index])
        games = [points for deal in by_deal.values() for points in deal]
        score, deals = fmean(games), [fmean(deal) for deal in by_deal.values()]
        if len(deals) >= _ENOUGH_DEALS and stdev(deals):
            # Over whole deals, where the luck of the cards largely cancels.
            centre, reach = score, _Z95 * stdev(deals) / sqrt(len(deals))
        else:  # Wilson's interval, which holds for few games and for a clean sweep.
            n, pull = len(games), _Z95**2 / len(games)
            centre = (score + pull / 2) / (1 + pull)
            reach = _Z95 * sqrt(score * (1 - score) / n + pull / (4 * n)) / (1 + pull)
        interval = (max(0.0, centre - reach), min(1.0, centre + reach))
        return cls(games.count(1), games.count(0.5), games.count(0), score, interval)
