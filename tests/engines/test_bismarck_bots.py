"""Bismarck's computer players."""

from random import Random

import pytest

from engines.bismarck import BISMARCK
from engines.bismarck.rules import FULL_PACK
from engines.bismarck.strategy import candidates, normal
from engines.bots.duel import play_game
from engines.bots.sampling import DealSampler
from engines.game import Sight
from engines.registry import bots_of
from tests.engines.test_bismarck import position
from tests.support.bots import stop_after
from tests.support.games import Sitting


def sight(game, seat=0):
    return Sight(game.state, seat, game.deck.known(seat), pack=FULL_PACK)


def choice(level, game, seat=0, polls=200):
    return BISMARCK.bots[level](sight(game, seat), Random(0), stop_after(polls)).text


def outcome(levels, seed, polls=0):
    bots = [bots_of(BISMARCK)[level] for level in levels]
    setup = BISMARCK.setup(players=len(levels))
    return play_game(BISMARCK, setup, bots, str(seed), lambda: stop_after(polls))


@pytest.mark.parametrize("seed", range(4))
def test_every_level_moves_legally_and_normal_does_not_peek(seed):
    def checked(seen, rng, should_stop):
        now, seat, legal = seen.state.position, seen.seat, seen.legal
        for bot in BISMARCK.bots.values():
            assert bot(seen, rng, stop_after(0)) in legal
        tried = candidates(now, seat, seen.known)
        assert 0 < len(tried) <= 7 and set(tried) <= set(legal)
        everything = DealSampler(seen, ()).sample(rng)
        fairly = normal(now, seat, seen.known, Random(0))
        assert normal(now, seat, everything, Random(0)) == fairly
        return rng.choice(legal) if rng.random() < 0.2 else fairly

    play_game(BISMARCK, BISMARCK.setup(), [checked] * 2, str(seed), lambda: stop_after(0))


def test_a_guess_has_a_card_for_every_slot_even_the_final_ones():
    guess = DealSampler(sight(Sitting(BISMARCK)), ()).sample(Random(0))
    assert sorted(guess.values()) == sorted(FULL_PACK)


def test_normal_sets_its_best_cards():
    game = Sitting(BISMARCK, "9C 9D 9H  2C 4C 10C QD KH AS")
    assert choice("normal", game) == "set 2C 10C AS"


@pytest.mark.parametrize(
    ("hand", "reserve", "move"),
    [
        ("2C 4C 8C 8D KC", "5S", "play 8C 8D"),
        ("4C KC KD", "5S", "play KC"),
        ("2C 4C 10C", "5S", "play 2C"),
        ("4C 4D 4H 4S 5C", "5S", "play 4C 4D 4H 4S"),
        ("3C 4C 5C", "5S", "chance"),
        ("3C 4C 5C", "", "lift"),
        ("KC KD XR", "", "play KC KD XR"),
    ],
)
def test_normal_answers_a_seven_as_cheaply_as_it_can(hand, reserve, move):
    assert choice("normal", position(hand, field="7H", reserve=reserve)) == move


def test_normal_lifts_a_low_end_game_card_with_the_field():
    assert choice("normal", position(field="KH", endgame="4C 9C")) == "play 4C"


def test_hard_and_the_hint_find_a_win_that_the_rule_of_thumb_misses():
    game = position("3C 10C", final="", other="AC")
    assert (choice("normal", game), choice("hard", game)) == ("play 3C", "play 10C")
    best = BISMARCK.adviser(sight(game), Random(0), stop_after(1000), 5).moves[0]
    assert (best.move, best.score) == ("play 10C", 1)


def test_normal_does_not_stall_against_itself():
    assert all(outcome(["normal"] * 2, seed).winners for seed in range(40))


def test_hard_finishes_a_game():
    assert outcome(["hard", "normal"], 0, polls=40).winners


@pytest.mark.parametrize(
    ("better", "worse", "least"),
    [("normal", "random", 37), ("normal", "easy", 25), ("easy", "random", 25)],
)
def test_each_level_beats_those_below(better, worse, least):
    assert sum(outcome([better, worse], seed).winners == (0,) for seed in range(40)) >= least
