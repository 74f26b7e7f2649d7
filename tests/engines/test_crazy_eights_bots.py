"""How the bots play Crazy Eights."""

from collections import Counter
from dataclasses import replace
from itertools import count, islice, product
from random import Random

import pytest

from engines.bots import PastMove, Sight
from engines.bots.duel import play_game
from engines.cards import PACK, Showdown
from engines.crazy_eights import CRAZY_EIGHTS as GAME
from engines.crazy_eights.strategy import STRATEGY
from engines.plain_deck import PlainDeck
from engines.registry import bots_of
from tests.support.games import Sitting, playout

TABLES = [
    (variant, players, {}) for variant, offer in GAME.variants.items() for players in offer.players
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


@pytest.mark.parametrize(("variant", "deals"), [("house", 60), ("classic", 40)])
def test_normal_beats_easy(variant, deals):
    won, lost = wins("normal", "easy", variant, deals)
    assert won > 1.2 * lost


def test_normal_keeps_an_eight_while_another_card_follows():
    assert choice("normal", Sitting(GAME, "8C 4C 2H 3H 9S 2D 3D 4D 5D 6D KC")) == "4C"


def test_normal_changes_to_its_long_suit():
    assert choice("normal", Sitting(GAME, "4C KH 2H 3H 9H 2D 3D 4D 5D 6D KC")) == "KH"


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_an_eight_is_played_rather_than_drawing_and_names_a_suit_in_hand(level):
    game = Sitting(GAME, "8C 2H 3H 4H 5H 6H 7H 2D 3D 4D 5D 6D 7D 9D KC", "classic")
    assert {choice(level, game, seed) for seed in range(10)} == {"8C H"}


def test_a_lead_counts_for_more_near_the_target_and_the_chances_add_up():
    state = Sitting(GAME, variant="classic", players=3).state
    early, late = replace(state, totals=(30, 10, 0)), replace(state, totals=(95, 75, 65))
    assert 1 / 3 < STRATEGY.chance(early, 0) < STRATEGY.chance(late, 0) < 1
    assert sum(STRATEGY.chance(late, seat) for seat in range(3)) == pytest.approx(1)


def test_a_shared_win_is_a_win_but_hard_would_rather_win_alone():
    tied = replace(Sitting(GAME).state, played_out=True)
    assert (STRATEGY.chance(tied, 0), STRATEGY.worth(tied, 0)) == (1, 0.5)
