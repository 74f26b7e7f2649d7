"""Durak's computer players."""

from itertools import islice
from random import Random

import pytest

from engines.bots.duel import play_game
from engines.bots.sampling import DealSampler
from engines.cards import PACK
from engines.durak import DURAK
from engines.durak.strategy import STRATEGY, candidates, normal
from engines.game import Sight
from engines.plain_deck import PlainDeck
from engines.registry import bots_of
from tests.engines.test_durak import BEN, bout
from tests.support.bots import stop_after
from tests.support.games import playout


def sight(game, seat=0):
    return Sight(game.state, seat, game.deck.known(seat), pack=PACK)


def choice(level, game, seat=0, polls=200):
    return DURAK.bots[level](sight(game, seat), Random(0), stop_after(polls)).text


def outcome(levels, seed, polls=0):
    bots = [bots_of(DURAK)[level] for level in levels]
    setup = DURAK.setup(players=len(levels))
    return play_game(DURAK, setup, bots, str(seed), lambda: stop_after(polls))


@pytest.mark.parametrize("variant", DURAK.variants)
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_every_level_moves_legally_for_any_seat_that_may_move(variant, players):
    rng, deck = Random(players), PlainDeck(Random(players))
    pack = DURAK.variants[variant].pack
    for at in islice(playout(DURAK, DURAK.setup(variant, players), rng, deck=deck), 0, 250, 3):
        for seat in range(players):
            seen = Sight(at.state, seat, at.known[seat], pack=pack)
            if not (legal := seen.legal):
                continue
            for bot in DURAK.bots.values():
                assert bot(seen, rng, stop_after(0)) in legal
            tried = candidates(at.state.position, seat, seen.known)
            assert 0 < len(tried) <= 6 and set(tried) <= set(legal)
            fairly = normal(at.state.position, seat, seen.known, Random(0))
            assert normal(at.state.position, seat, deck.cards, Random(0)) == fairly


def test_normal_leads_low_and_keeps_its_trumps():
    assert choice("normal", bout("2S 5C 5D 9H", "6C 7C 8C", stock="KD")) == "attack 5C 5D"


@pytest.mark.parametrize(
    ("hand", "move"),
    [
        ("8C KC 2S", "beat 7C with 8C"),
        ("3C 9H 2S", "beat 7C with 2S"),
        ("8C 7H 2S", "deflect 7H"),
        ("8C 7S 2S", "beat 7C with 8C"),
        ("3C 9H KD", "take"),
    ],
)
def test_normal_defends_as_cheaply_as_it_can(hand, move):
    assert choice("normal", bout("7C 4D 5D", hand).play("attack 7C"), BEN) == move


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_no_card_is_wasted_on_a_defence_that_must_fail(level):
    assert choice(level, bout("7C 7D 5D", "8C 3D 4H").play("attack 7C 7D"), BEN) == "take"


@pytest.mark.parametrize(("stock", "move"), [("KD", "pass"), ("", "attack 7S")])
def test_normal_throws_in_a_trump_only_once_the_stock_is_gone(stock, move):
    game = bout("7C 7S 5D", "8C 3D 4H", stock=stock).play("attack 7C", "beat 7C with 8C")
    assert choice("normal", game) == move


def test_hard_and_the_hint_find_a_win_that_the_rule_of_thumb_misses():
    game = bout("3C AH", "4C 5D")
    assert (choice("normal", game), choice("hard", game)) == ("attack 3C", "attack AH")
    best = DURAK.adviser(sight(game), Random(0), stop_after(1000), 5).moves[0]
    assert (best.move, best.score) == ("attack AH", 1)


def test_guesses_agree_with_the_trump_call():
    guesses = []

    def guess(seen, rng, should_stop):
        if not guesses:
            deals = DealSampler(seen, STRATEGY.denials)
            [shown] = seen.past[-1].move.cards
            for deal in (deals.sample(rng) for _ in range(10)):
                held = [deal[slot] for hand in seen.state.position.hands for slot in hand]
                guesses.append(min(filter(seen.state.position.is_trump, held)) == shown)
        return normal(seen.state.position, seen.seat, seen.known, rng)

    for seed in range(10):
        guesses.clear()
        play_game(DURAK, DURAK.setup(), [guess] * 4, str(seed), lambda: stop_after(0))
        assert guesses == [True] * 10


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_full_table_does_not_stall(level):
    assert all(outcome([level] * 4, seed).winners[1:] for seed in range(15))


def test_hard_finishes_a_game_among_several():
    assert outcome(["hard", "normal", "easy"], 0, polls=40).winners


@pytest.mark.parametrize(
    ("better", "worse", "least"),
    [("normal", "random", 37), ("normal", "easy", 25), ("easy", "random", 25)],
)
def test_each_level_beats_those_below(better, worse, least):
    assert sum(outcome([better, worse], seed).winners == (0,) for seed in range(40)) >= least
