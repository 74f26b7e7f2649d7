"""How the bots play Basra."""

from dataclasses import replace
from functools import partial

import pytest

from engines.basra import BASRA as GAME
from engines.basra.strategy import STRATEGY
from tests.support import bots
from tests.support.games import Sitting

choice, wins = partial(bots.choice, GAME), partial(bots.wins, GAME)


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
    position = Sitting(GAME, variant="egyptian", players=4).position
    early, late = replace(position, totals=(30, 10)), replace(position, totals=(95, 75))
    assert (
        STRATEGY.chance(position, 0) == 0.5 < STRATEGY.chance(early, 0) < STRATEGY.chance(late, 0)
    )
    assert STRATEGY.chance(late, 2) == STRATEGY.chance(late, 0)
    assert STRATEGY.chance(late, 1) == pytest.approx(1 - STRATEGY.chance(late, 0))
