"""Putting positions to a game's bots, with a clock that counts glances at it."""

from collections import Counter
from itertools import chain, count, cycle, islice, product
from random import Random

from engines.bots.duel import play_game
from engines.cards import PACK, Showdown
from engines.game import PastMove, Sight
from engines.plain_deck import PlainDeck
from engines.registry import bots_of
from tests.support.games import cards, playout, settled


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


class Deal:
    """A deal of Hearts or Spades with stacked hands, which remembers its moves for the bots.

    A hand that is given fewer than 13 cards is filled up from the rest, a card to each in turn.
    """

    def __init__(self, game, *hands, first_seat=0, **rules):
        hands = [cards(hand) for hand in (*hands, "", "", "")[:4]]
        rest = [card for card in PACK if not any(card in hand for hand in hands)]
        for hand in cycle(hands):
            if not rest:
                break
            hand += [rest.pop()] if len(hand) < 13 else []
        self.game, self.past = game, []
        self.deck = PlainDeck(Random(0), list(chain(*hands[first_seat:], *hands[:first_seat])))
        self.state = settled(game.start(game.setup(rules=rules), first_seat), self.deck)

    def sight(self, seat=None):
        seat = min(self.state.to_move) if seat is None else seat
        return Sight(self.state, seat, self.deck.known(seat), tuple(self.past), PACK)

    def play(self, moves):
        """The moves are separated by commas, or by spaces if there are no commas."""
        for line in moves.split("," if "," in moves else None):
            seat = min(self.state.to_move)
            move = self.state.read(seat, line.strip(), self.deck.known(seat))
            self.state.check(seat, move, self.deck.cards)
            self.past.append(PastMove(self.state, seat, self.state.logged_form(move)[0]))
            self.state = settled(self.state.apply(seat, move), self.deck)
        return self

    def choice(self, level="normal", glances=100):
        return self.game.bots[level](self.sight(), Random(0), stop_after(glances)).text

    def hint(self, deals=1):
        return self.game.adviser(self.sight(), Random(0), lambda: False, deals).moves

    def reasons(self):
        return {move.move: move.reason for move in self.hint()}


def wins_in_pairs(game, level, rival, games, **rules):
    """Count the games that `level` won with two of each at the table, from both sets of seats."""
    bots, setup, won = bots_of(game), game.setup(rules=rules), 0
    for number in range(games):
        deal, turn = divmod(number, 2)
        levels = [(level, rival)[(seat + turn) % 2] for seat in range(4)]
        seated = [bots[each] for each in levels]
        outcome = play_game(game, setup, seated, str(deal), lambda: stop_after(0))
        won += levels[outcome.winners[0]] == level
    return won
