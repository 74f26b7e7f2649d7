"""The bots of Hearts and Spades against each other, with two of each sitting alternately.

Each deal is played in both rotations. In Hearts a level wins a game if either of its seats does.
"""

from dataclasses import replace
from functools import partial
from random import Random
from statistics import fmean
from typing import Any

from engines.bots.duel import play_game
from engines.cards import PACK, Showdown
from engines.game import Bot, PastMove, Sight
from engines.plain_deck import PlainDeck
from engines.registry import GAMES, find_bot
from netgame.study.arena import Played
from scripts.benchmarks.hints import share, timer
from scripts.benchmarks.ismcts import with_interval

NAMES, SEED = ("hearts", "spades"), 1
GAMES_EACH = 400
DEALS, THINK_S = 300, 0.04


def _seated(name: str, level: str, rival: str, turn: int) -> list[Bot]:
    return [find_bot(GAMES[name], level if seat % 2 == turn else rival) for seat in range(4)]


def whole_game(name: str, level: str, rival: str, number: int) -> Played:
    game, (deal, turn) = GAMES[name], divmod(number, 2)
    bots = _seated(name, level, rival, turn)
    outcome = play_game(game, game.setup(), bots, f"{SEED}/{deal}", partial(timer, THINK_S))
    return deal, [outcome.winners[0] % 2 == turn]


def margin(name: str, number: int, turn: int) -> float:
    """Count the points by which `hard` does better than `normal` in a deal, with level totals."""
    game, rng, bots = GAMES[name], Random(number), _seated(name, "hard", "normal", turn)
    deck, past = PlainDeck(Random(f"{SEED}/{number}")), list[PastMove]()
    state: Any = game.start(game.setup(), 0)
    # The number of the deal decides which way cards are passed.
    state = replace(state, position=replace(state.position, deal=1 + number % 4))
    while (request := state.request) != Showdown():
        if request:
            state = state.answered(deck.answer(request))
            continue
        seat = min(state.to_move)
        move = bots[seat](Sight(state, seat, deck.known(seat), past, PACK), rng, timer(THINK_S))
        past.append(PastMove(state, seat, state.logged_form(move)[0]))
        state = state.apply(seat, move)
    points = state.position.deal_score()
    gap = fmean(points[turn::2]) - fmean(points[1 - turn :: 2])
    return -gap if state.position.lowest_wins else gap


def levels() -> None:
    for name in NAMES:
        for level, rival in ("normal", "random"), ("normal", "easy"), ("easy", "random"):
            played = [whole_game(name, level, rival, number) for number in range(GAMES_EACH)]
            print(f"{name}: {level} beats {rival} in {share(played)}", flush=True)


def hard() -> None:
    for name in NAMES:
        gaps = (fmean(margin(name, number, turn) for turn in (0, 1)) for number in range(DEALS))
        print(f"{name}: hard beats normal by {with_interval(gaps)} points a deal", flush=True)
