"""How much of card advice is luck: in endings, and in a game of Basra."""

import time
from dataclasses import replace
from functools import partial
from multiprocessing import Pool
from random import Random

from engines.basra.judgement import lead
from engines.basra.rules import Position
from engines.basra.strategy import STRATEGY
from engines.bots.duel import play_game
from engines.bots.sampling import DealSampler
from engines.cardgame.moves import CardMove
from engines.cardgame.state import position_of
from engines.cards import Known
from engines.game import Move, ShouldStop, Sight
from engines.plain_deck import PlainDeck
from engines.registry import GAMES
from netgame.study.arena import Played, Standing
from scripts.benchmarks.playouts import choices

CARD_GAMES = ("basra", "crazy-eights", "durak", "bismarck", "hearts", "spades")
POSITIONS, HINT_S = 100, 1.0
BASRA_GAMES, BASRA_SEED, THINK_S = 400, 902, 0.02


def timer(seconds: float) -> ShouldStop:
    deadline = time.process_time() + seconds
    return lambda: time.process_time() >= deadline


def share(played: list[Played]) -> str:
    standing = Standing.of(played, 0)
    return f"{standing.score:.1%} ({standing.interval[0]:.1%} to {standing.interval[1]:.1%})"


def first_ending(name: str, number: int) -> tuple[bool, bool] | None:
    """At the first choice with no stock, whether the best move is proved, and whether all are."""
    game, adviser = GAMES[name], GAMES[name].adviser
    assert adviser
    for sight in choices(game, game.setup(players=2), f"hints/{number}"):
        if not position_of(sight.state).stock:
            moves = adviser(sight, Random(number), timer(HINT_S), None).moves
            return moves[0].exact, all(move.exact for move in moves)
    return None


def endings() -> None:
    for name in ("basra", "crazy-eights", "durak"):
        with Pool() as pool:
            found = list(filter(None, pool.map(partial(first_ending, name), range(POSITIONS))))
        best, every = map(sum, zip(*found, strict=True))
        print(f"{name}: of {len(found)} endings, {best} had the best move proved, {every} all")


def seeing_hands(cards: Known, sight: Sight, rng: Random, should_stop: ShouldStop) -> Move:
    """`hard`, with nothing left to guess but the stock."""
    hands = {slot: cards[slot] for hand in position_of(sight.state).hands for slot in hand}
    return STRATEGY.hard(replace(sight, known=hands, past=()), rng, should_stop)


def seeing_all(cards: Known, sight: Sight, rng: Random, should_stop: ShouldStop) -> Move:
    """Plays each move out to the end on the true cards, and takes the biggest lead."""
    sight = replace(sight, known=cards)
    strategy = replace(STRATEGY, judge=None, horizon=None, clues=None)
    moves: list[CardMove] = strategy.moves_to_try(sight, rng)
    trials = next(strategy.trials(sight, DealSampler(sight, ()), moves, rng, lambda: False))
    leads = [lead(end, sight.seat) for end, _, _ in trials if isinstance(end, Position)]
    return moves[leads.index(max(leads))]


SEERS = {"the other hand": seeing_hands, "every card": seeing_all}


def peeking_game(sees: str, number: int) -> Played:
    """The arena's deals, each from both seats."""
    game, (deal, seat) = GAMES["basra"], divmod(number, 2)
    seed = f"{BASRA_SEED}/{deal}"
    deck, bots = PlainDeck(Random(f"deck {seed}")), [game.bots["normal"]]
    bots.insert(seat, partial(SEERS[sees], deck.cards))
    outcome = play_game(game, game.setup(), bots, seed, partial(timer, THINK_S), deck)
    return deal, [(1 + (seat in outcome.winners) - (seat in outcome.losers)) / 2]


def basra_luck() -> None:
    for sees in SEERS:
        with Pool() as pool:
            played = pool.map(partial(peeking_game, sees), range(BASRA_GAMES))
        print(f"Seeing {sees}, against normal: {share(played)}", flush=True)
