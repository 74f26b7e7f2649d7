"""Putting positions to a game's bots, with a clock that counts glances at it."""

from collections import Counter
from itertools import count, islice, product
from random import Random

from engines.bots.duel import play_game
from engines.cards import PACK, Showdown
from engines.game import PastMove, Sight
from engines.plain_deck import PlainDeck
from engines.registry import bots_of
from tests.support.games import playout


def sights(game, variant, players, seed, turns=6, **rules):
    """Some turns of a random game as the mover saw them, each with all the cards."""
    rng, past, seen = Random(seed), [], []
    deck, setup = PlainDeck(rng), game.setup(variant, players, rules)
    for moment in islice(playout(game, setup, rng, deck=deck), 400):
        if isinstance(moment.state.request, Showdown):
            past = []
        elif moment.move:
            seen.append(Sight(moment.state, moment.seat, moment.known[moment.seat], past, PACK))
            logged, _ = moment.state.logged_form(moment.move)
            past = [*past, PastMove(moment.state, moment.seat, logged)]
    return [(sight, deck.cards) for sight in rng.sample(seen, min(turns, len(seen)))]


def stop_after(glances):
    calls = count()
    return lambda: next(calls) >= glances


def choice(game, level, sitting, seed=0, glances=300):
    [seat] = sitting.state.to_move
    sight = Sight(sitting.state, seat, sitting.deck.known(seat), (), PACK)
    return game.bots[level](sight, Random(seed), stop_after(glances)).text


def wins(game, level, rival, variant, deals):
    """How many games each of the two won, with every deal played from both seats."""
    bots, tally = bots_of(game), Counter()
    for deal, levels in product(range(deals), [(level, rival), (rival, level)]):
        seated = [bots[each] for each in levels]
        outcome = play_game(game, game.setup(variant), seated, str(deal), lambda: stop_after(0))
        tally.update(levels[seat] for seat in outcome.winners)
    return tally[level], tally[rival]
