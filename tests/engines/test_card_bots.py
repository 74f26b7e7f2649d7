"""What the bots and hints of the games with few moves must all do."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from engines.registry import GAMES
from engines.tricks.rules import BID, PASS
from tests.support.bots import sights, stop_after

pytestmark = pytest.mark.parametrize(
    ("name", "variant", "players", "rules"),
    [
        ("basra", "house", 2, {}),
        ("basra", "house", 2, {"basra": 0, "majority": 0}),
        ("basra", "egyptian", 2, {"basra": 100, "majority": 100}),
        ("basra", "egyptian", 4, {}),
        ("crazy-eights", "house", 1, {}),
        ("crazy-eights", "house", 2, {}),
        ("crazy-eights", "house", 3, {}),
        ("crazy-eights", "house", 4, {}),
        ("crazy-eights", "house", 5, {}),
        ("crazy-eights", "classic", 2, {}),
        ("crazy-eights", "classic", 3, {}),
        ("crazy-eights", "classic", 4, {}),
        ("crazy-eights", "classic", 5, {}),
        ("hearts", "standard", 4, {}),
        ("hearts", "standard", 4, {"target": 0, "jack": 1, "queen-breaks": 1}),
        ("hearts", "standard", 4, {"passing": 0}),
        ("spades", "standard", 4, {}),
        ("spades", "standard", 4, {"target": 0, "bags": 0}),
    ],
)


def test_every_level_moves_legally_however_little_time_it_has(name, variant, players, rules):
    for sight, _ in sights(GAMES[name], variant, players, 1, **rules):
        for bot, glances in product(GAMES[name].bots.values(), [0, 3, 40]):
            assert bot(sight, Random(0), stop_after(glances)) in sight.legal


def test_the_rule_of_thumb_does_not_look_at_hidden_cards(name, variant, players, rules):
    normal = GAMES[name].bots["normal"]
    for sight, every_card in sights(GAMES[name], variant, players, 2, turns=100, **rules):
        fair = normal(sight, Random(0), stop_after(0))
        assert normal(replace(sight, known=every_card), Random(0), stop_after(0)) == fair


def test_a_hint_gives_every_move_a_chance_even_with_no_time(name, variant, players, rules):
    for sight, _ in sights(GAMES[name], variant, players, 3, **rules):
        analysis = GAMES[name].adviser(sight, Random(0), stop_after(0), None)
        rated, legal = {each.move for each in analysis.moves}, {move.text for move in sight.legal}
        has_too_many = sight.legal[0].verb in (PASS, BID)
        assert rated <= legal if has_too_many else rated == legal
        assert all(0 <= rating.score <= 1 for rating in analysis.moves)
        assert analysis.depth == 1
