"""How the bots play Basra."""

from collections import Counter
from dataclasses import replace
from itertools import count, islice, product
from random import Random

import pytest

from engines.basra import BASRA as GAME
from engines.basra.strategy import STRATEGY
from engines.bots import PastMove, Sight
from engines.bots.duel import play_game
from engines.cards import PACK, Showdown
from engines.plain_deck import PlainDeck
from engines.registry import bots_of
from tests.support.games import Sitting, playout

TABLES = [
    ("house", 2, {}),
    ("house", 2, {"basra": 0, "majority": 0}),
    ("egyptian", 2, {"basra": 100, "majority": 100}),
    ("egyptian", 4, {}),
]


def sights(variant, players, seed, turns=6, **rules):
    """Some turns of a random game as the mover saw them, each with all the cards."""
    rng, past, seen = Random(seed), [], []
    deck, setup = PlainDeck(rng), GAME.setup(variant, players, rules)
    for moment in islice(playout(GAME, setup, rng, deck=deck), 400):
        if isinstance(moment.state.request, Showdown):
            past = []
        elif moment.move:
            seen.append(Sight(moment.state, moment.seat, moment.known[moment.seat], past, PACK))
            past = [*past, PastMove(moment.state, moment.seat, moment.move)]
    return [(sight, deck.cards) for sight in rng.sample(seen, min(turns, len(seen)))]


def stop_after(glances):
    calls = count()
    return lambda: next(calls) >= glances


def choice(level, game, seed=0, glances=300):
    [seat] = game.state.to_move
    sight = Sight(game.state, seat, game.deck.known(seat), (), PACK)
    return GAME.bots[level](sight, Random(seed), stop_after(glances)).text


def wins(level, rival, variant, deals):
    """How many games each of the two won, with every deal played from both seats."""
    bots, tally = bots_of(GAME), Counter()
    for deal, levels in product(range(deals), [(level, rival), (rival, level)]):
        seated = [bots[each] for each in levels]
        outcome = play_game(GAME, GAME.setup(variant), seated, str(deal), lambda: stop_after(0))
        tally.update(levels[seat] for seat in outcome.winners)
    return tally[level], tally[rival]


@pytest.mark.parametrize(("variant", "players", "rules"), TABLES)
def test_every_level_moves_legally_however_little_time_it_has(variant, players, rules):
    for sight, _ in sights(variant, players, 1, **rules):
        for bot, glances in product(GAME.bots.values(), [0, 3, 40]):
            assert bot(sight, Random(0), stop_after(glances)) in sight.legal


@pytest.mark.parametrize(("variant", "players", "rules"), TABLES)
def test_the_rule_of_thumb_does_not_look_at_hidden_cards(variant, players, rules):
    for sight, every_card in sights(variant, players, 2, turns=100, **rules):
        fair = STRATEGY.normal(sight.state, sight.seat, sight.known, Random(0))
        assert STRATEGY.normal(sight.state, sight.seat, every_card, Random(0)) == fair


@pytest.mark.parametrize(("variant", "players", "rules"), TABLES)
def test_a_hint_gives_every_move_a_chance_even_with_no_time(variant, players, rules):
    for sight, _ in sights(variant, players, 3, **rules):
        analysis = GAME.adviser(sight, Random(0), stop_after(0), None)
        assert {rating.move for rating in analysis.moves} == {move.text for move in sight.legal}
        assert all(0 <= rating.score <= 1 for rating in analysis.moves)
        assert analysis.depth == 1


@pytest.mark.parametrize(("variant", "deals"), [("house", 150), ("egyptian", 10)])
def test_normal_beats_easy(variant, deals):
    won, lost = wins("normal", "easy", variant, deals)
    assert won > 1.1 * lost


def test_normal_does_not_leave_a_lone_card_for_a_basra():
    game = Sitting(GAME, "5C 5D 5H KS 5S 9C 4D QH 2H 3H 6H 10H")
    assert choice("normal", game) != "5S"


def test_normal_takes_a_basra():
    assert choice("normal", Sitting(GAME, "5C 3D 9H KS 5S JC 4D QH")) == "JC"


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_no_level_throws_a_jack_on_an_empty_floor(level):
    game = Sitting(GAME, "5C 3D 9H KS JC 2H 4D QH JH 6C 8D 10S").play("JC")
    assert "JH" not in {choice(level, game, seed) for seed in range(5)}


def test_hard_counts_cards_and_lays_the_one_that_cannot_be_paired():
    game = Sitting(GAME, "KC KD KH 3D JC 2H 4D QH KS 6C 8D 10S").play("JC")
    assert choice("hard", game, glances=1500) == "KS"


def test_a_lead_counts_for_more_near_the_goal_and_partners_share_it():
    state = Sitting(GAME, variant="egyptian", players=4).state
    early, late = replace(state, totals=(30, 10)), replace(state, totals=(95, 75))
    assert STRATEGY.chance(state, 0) == 0.5 < STRATEGY.chance(early, 0) < STRATEGY.chance(late, 0)
    assert STRATEGY.chance(late, 2) == STRATEGY.chance(late, 0)
    assert STRATEGY.chance(late, 1) == pytest.approx(1 - STRATEGY.chance(late, 0))
