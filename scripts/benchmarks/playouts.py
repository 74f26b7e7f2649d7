"""What each move of a position is really worth, by 2,000 games played to their end by `normal`."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from engines.bots.duel import play_game
from engines.bots.rollouts import Strategy, result_for
from engines.bots.sampling import DealSampler
from engines.cardgame.moves import CardMove
from engines.cardgame.position import CardPosition
from engines.cardgame.state import position_of
from engines.cards import Showdown
from engines.game import Game, Move, ShouldStop, Sight
from engines.plain_deck import PlainDeck
from engines.setup import Setup
from engines.tricks.rules import Tricks
from scripts.fitting.self_play import strategy_of

PLAYOUTS = 2000

_later_deals: dict[tuple[type, int, int], Tricks] = {}


class Case(NamedTuple):
    game: Game
    sight: Sight
    moves: list[CardMove]
    """They are `normal`'s, the others that `hard` would try, and one more at random."""
    seed: str


def choices(game: Game, setup: Setup, seed: str) -> list[Sight]:
    """List the turns with more than one legal move, in a game between `normal` bots."""
    seen = list[Sight]()

    def noting(sight: Sight, rng: Random, should_stop: ShouldStop) -> Move:
        if len(sight.legal) > 1:
            seen.append(replace(sight, past=tuple(sight.past)))
        return game.bots["normal"](sight, rng, should_stop)

    play_game(game, setup, [noting] * setup.players, seed, lambda: lambda: True)
    return seen


def case_of(game: Game, setup: Setup, number: int) -> Case:
    seed, strategy = f"{game.name}-{setup.variant}-{setup.players}-{number}", strategy_of(game)
    rng = Random(seed)
    sight = rng.choice(choices(game, setup, seed))
    position, moves = position_of(sight.state), strategy.moves_to_try(sight, rng)
    others = [move for move in position.legal(sight.seat, sight.known) if move not in moves]
    moves = strategy.distinct(position, moves) if strategy.distinct else moves
    return Case(game, sight, moves + rng.sample(others, min(1, len(others))), seed)


def worths(case: Case, moves: list[CardMove], folder: Path) -> dict[str, float]:
    """Give each move's chance, on the same guessed deals. The folder keeps those worked out."""
    path = folder / f"{case.seed}-{case.sight.state.digest().hex()[:8]}.json"
    found: dict[str, float] = json.loads(path.read_text()) if path.exists() else {}
    if missing := [move for move in moves if move.text not in found]:
        results = zip(*played_out(case, missing, PLAYOUTS), strict=True)
        found |= {move.text: fmean(each) for move, each in zip(missing, results, strict=True)}
        path.write_text(json.dumps(found))
    return {move.text: found[move.text] for move in moves}


def played_out(case: Case, moves: list[CardMove], count: int) -> list[list[float]]:
    """For each of so many guessed deals, give the result of the game after each move."""
    strategy = replace(strategy_of(case.game), judge=None, horizon=None, chance=lambda *_: 0)
    sampler = DealSampler(case.sight, strategy.denials, denied=strategy.denied)
    trials = strategy.trials(case.sight, sampler, moves, Random(case.seed), lambda: False)
    return [
        [result_for(_finished(strategy, trial.end, number), case.sight.seat) for trial in each]
        for number, each in zip(range(count), trials, strict=False)
    ]


def _finished(strategy: Strategy, position: CardPosition, number: int) -> CardPosition:
    """`normal` plays a deal of tricks alike at any score, so each later one is played only once."""
    while not position.played_out:
        if not isinstance(position, Tricks):
            position = _ended_deal(strategy, position, f"{number}/{position.stage}")[1]
            continue
        if (key := (type(position), position.deal, number)) not in _later_deals:
            _later_deals[key] = _ended_deal(strategy, position, f"{number}/{position.deal}")[0]
        ended = _later_deals[key]._with(totals=position.totals, sheet=position.sheet)
        position = ended.answered({})
    return position


def _ended_deal(strategy: Strategy, position: Any, seed: str) -> tuple[Any, Any]:
    """Play a deal from its shuffle, and give the positions before and after it is scored."""
    deck = PlainDeck(rng := Random(seed))
    while not isinstance(request := position.request, Showdown):
        if request:
            position = position.answered(deck.answer(request))
        elif strategy.shortcut and (end := strategy.shortcut(position, deck.cards)):
            position = end
        else:
            seat = min(position.to_move)
            position = position.apply(seat, strategy.normal(position, seat, deck.cards, rng))
    return position, position.answered(deck.cards)
