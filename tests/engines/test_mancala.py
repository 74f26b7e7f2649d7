import json
from pathlib import Path

import pytest

from engines.cards import NOTHING
from engines.game import IllegalMove, Outcome, UnreadableMove
from engines.mancala import MANCALA
from engines.mancala.state import Mancala, Sow
from engines.scene import Spot
from engines.setup import BadSetup
from engines.words import Voice

PERFECT = json.loads((Path(__file__).parents[1] / "data/mancala_perfect_games.json").read_text())
START = MANCALA.start(MANCALA.setup(), 0)


def board(mine, theirs, stores=(0, 0), house=True):
    return Mancala(((stores[0], *mine), (stores[1], *theirs)), 0, house)


def after(state, cup):
    state = state.apply(0, Sow(cup))
    view = state.view(None, NOTHING)
    return *view["cups"], view["stores"], set(state.to_move)


@pytest.mark.parametrize("game", PERFECT["games"], ids=lambda g: f"{g['cups']}x{g['beads']}")
def test_perfect_games_end_on_their_published_margin(game):
    state = MANCALA.start(MANCALA.setup(rules={k: game[k] for k in ("cups", "beads")}), 0)
    for cup in game["line"]:
        [seat] = state.to_move
        state.check(seat, Sow(cup), NOTHING)
        state = state.apply(seat, Sow(cup))
    first, second = state.outcome.scores
    assert first - second == game["margin"]


def test_sowing_passes_your_store_and_goes_on_to_the_other_side():
    assert after(START, 6) == ([4, 4, 4, 4, 4, 0], [5, 5, 5, 4, 4, 4], [1, 0], {1})


def test_last_bead_in_your_store_moves_again():
    assert after(START, 3) == ([4, 4, 0, 5, 5, 5], [4] * 6, [1, 0], {0})


def test_a_lap_skips_the_other_store_but_not_the_emptied_cup():
    assert after(board([6, 1], [1, 1]), 1) == ([1, 3], [2, 2], [1, 0], {1})


def test_a_lap_that_ends_in_the_emptied_cup_captures():
    assert after(board([5, 1], [1, 1]), 1) == ([0, 2], [2, 0], [4, 0], {1})


@pytest.mark.parametrize("house", [True, False])
def test_last_bead_in_an_empty_cup_takes_what_is_opposite(house):
    assert after(board([1, 0, 2], [3, 7, 1], house=house), 1) == ([0, 0, 2], [3, 0, 1], [8, 0], {1})


def test_house_stores_the_last_bead_even_if_nothing_is_opposite():
    assert after(board([1, 0, 2], [3, 0, 1]), 1) == ([0, 0, 2], [3, 0, 1], [1, 0], {1})


def test_kalah_leaves_the_last_bead_if_nothing_is_opposite():
    assert after(board([1, 0, 2], [3, 0, 1], house=False), 1) == ([0, 1, 2], [3, 0, 1], [0, 0], {1})


def test_last_bead_in_an_empty_cup_of_theirs_captures_nothing():
    assert after(board([1, 2], [0, 3]), 2) == ([1, 0], [1, 3], [1, 0], {1})


def test_the_side_with_beads_left_stores_them_and_can_come_from_behind():
    state = board([0, 0, 0, 0, 0, 1], [1, 0, 2, 0, 3, 0], stores=(21, 20)).apply(0, Sow(6))
    assert state.outcome == Outcome(winners=(1,), losers=(0,), scores=(22, 26))


def test_a_capture_that_empties_the_other_side_ends_the_game():
    assert after(board([1, 0, 2], [0, 4, 0]), 1) == ([0, 0, 0], [0, 0, 0], [7, 0], set())


def test_equal_stores_draw():
    assert board([1], [1]).apply(0, Sow(1)).outcome == Outcome((), (), (1, 1))


@pytest.mark.parametrize(
    "text", ["3", " 3 ", "03", "cup 3", "Sow cup 3.", "sow3", "[3]", "３", "3,"]
)
def test_a_cup_can_be_typed_in_many_ways(text):
    assert START.read(0, text, NOTHING) == Sow(3)


@pytest.mark.parametrize("text", ["", "three", "3 4", "-3", "3.5", "9" * 5000])
def test_other_text_is_unreadable(text):
    with pytest.raises(UnreadableMove, match="Sow cup 1, 2, 3, 4, 5 or 6"):
        START.read(0, text, NOTHING)


@pytest.mark.parametrize(
    ("seat", "cup", "reason"),
    [
        (0, 2, "Cup 2 is empty. Sow cup 1 or 3."),
        (0, 0, "There is no cup 0. Sow cup 1 or 3."),
        (0, 4, "There is no cup 4. Sow cup 1 or 3."),
        (1, 1, "It is not your turn: wait for the other side to move."),
    ],
)
def test_a_refusal_says_what_to_do(seat, cup, reason):
    with pytest.raises(IllegalMove) as refusal:
        board([1, 0, 2], [1, 1, 1], stores=(5, 5)).check(seat, Sow(cup), NOTHING)
    assert str(refusal.value) == reason


@pytest.mark.parametrize("rules", [{"cups": 0}, {"cups": 9}, {"beads": 0}, {"beads": 13}])
def test_board_size_is_limited(rules):
    with pytest.raises(BadSetup, match="Choose 1 to"):
        MANCALA.setup(rules=rules)


def test_a_preview_shows_where_the_move_lands_and_what_it_takes():
    state = board([1, 3, 8, 8, 0, 1], [1, 7, 1, 0, 1, 1])
    choice = state.scene(0, NOTHING, Voice(["Ana", "Ben"], you=0)).layout.choices[1]
    assert choice.preview == "[2] ends in your empty (5), capturing Ben's (2)."
    assert choice.summary == "Sow cup 2 and capture 8"
    assert choice.caption == "Drops 3 beads, ending in your cup 5. It captures 8."
    assert choice.drops == {Spot(0, 3): 1, Spot(0, 4): 1, Spot(0, 5): 1}
    assert choice.marked == {Spot(0, 5), Spot(1, 2)}
