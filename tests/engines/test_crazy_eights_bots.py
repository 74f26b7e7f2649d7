"""How the bots play Crazy Eights."""

from dataclasses import replace
from functools import partial

import pytest

from engines.crazy_eights import CRAZY_EIGHTS as GAME
from engines.crazy_eights.strategy import STRATEGY
from tests.support import bots
from tests.support.games import Sitting

choice, wins = partial(bots.choice, GAME), partial(bots.wins, GAME)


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
    position = Sitting(GAME, variant="classic", players=3).position
    early, late = replace(position, totals=(30, 10, 0)), replace(position, totals=(95, 75, 65))
    assert 1 / 3 < STRATEGY.chance(early, 0) < STRATEGY.chance(late, 0) < 1
    assert sum(STRATEGY.chance(late, seat) for seat in range(3)) == pytest.approx(1)


def test_a_shared_win_is_a_win_but_hard_would_rather_win_alone():
    tied = replace(Sitting(GAME).position, played_out=True)
    assert (STRATEGY.chance(tied, 0), STRATEGY.bonus(tied, 0)) == (1, -0.5)
