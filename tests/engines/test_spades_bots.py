"""How the computer plays Spades."""

from random import Random
from statistics import fmean

import pytest

from engines.bots.sampling import DealSampler
from engines.spades import SPADES
from engines.spades.judgement import JUDGE
from engines.spades.strategy import STRATEGY
from engines.tricks.rules import Scored
from tests.support.bots import Deal, wins_in_pairs
from tests.support.games import changed

HANDS = (
    "2C 5C 9C 3D 7D QD 2H 6H 10H 2S 5S 9S JS",
    "3C 6C 10C 4D 8D KD 3H 7H JH 3S 6S 10S QS",
    "4C 7C JC AC 2D 5D 9D JD 4H 8H QH 4S KS",
    "8C QC KC 6D 10D AD 5H 9H KH AH 7S 8S AS",
)
LOW = "2C 3C 5C 9C 2D 4D 6D JD 3H 4H 7H 2S 4S"


def deal(bids, moves="", hands=HANDS, **rules):
    game = Deal(SPADES, *hands, **rules).play(", ".join(f"bid {bid}" for bid in bids))
    return game.play(moves)


@pytest.mark.parametrize(
    ("hand", "bid"),
    [
        ("AC 5C 3C AD 7D 4D 9H 6H 2H 8H 9S 5S 3S", 2),
        ("AC KC 3C AD 7D 4D 9H 6H 2H 8H AS 5S 3S", 4),
        ("AC 5C 3C 7D 4D 9H AS KS QS 9S 7S 5S 3S", 7),
        (LOW, 0),
        (LOW.replace("4S", "AS"), 1),
    ],
)
def test_normal_bids_its_hand(hand, bid):
    assert Deal(SPADES, hand).choice() == f"bid {bid}"


def test_normal_does_not_bid_nil_beside_its_partners():
    assert deal([3, 3], hands=("", "", LOW)).choice() == "bid 0"
    assert deal([0, 3], hands=("", "", LOW)).choice() == "bid 1"


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_bot_bids_no_more_than_its_partner_has_left(level):
    game = deal([12, 1], hands=("", "", "AS KS QS JS 10S AC AD AH"))
    assert game.choice(level, glances=10) == "bid 1"


def test_a_hint_explains_the_bids_that_are_worth_a_thought():
    assert Deal(SPADES, "AC KC 3C AD 7D 4D 9H 6H 2H 8H AS 5S 3S").reasons() == {
        "bid 0": "you may be forced to win a trick",
        "bid 3": "plays safe",
        "bid 4": "you hold about 4 tricks",
        "bid 5": "needs some luck",
    }


def test_normal_wins_as_cheaply_as_it_can():
    assert deal([3, 3, 3, 3], "2C 3C AC 8C 2D").choice() == "AD"
    assert deal([3, 3, 3, 3], "2C 3C JC").choice() == "QC"


def test_normal_leaves_its_partner_a_trick():
    game = deal([3, 3, 3, 3], "2C 10C 4C")
    assert game.choice() == "8C"
    assert game.reasons()["KC"] == "overtakes your partner"


def test_normal_trumps_low_when_it_cannot_follow():
    game = deal([3, 3, 3, 3], "AD", ("AD", "2C 3C 4C 5C 6C 2H 3H 4H 5H 6H 3S 9S KS"))
    assert game.choice() == "3S"
    assert game.reasons()["3S"] == "trumps the trick"


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_overtakes_a_partner_who_bid_nil(level):
    game = deal([3, 0, 3, 5], "2C 10C 4C")
    assert game.choice(level) in ("QC", "KC")
    assert game.reasons()["QC"] == "covers your partner's nil"


def test_normal_plays_high_ahead_of_a_partner_who_bid_nil():
    assert deal([3, 3, 3, 4], "2H").choice() == "3H"
    assert deal([3, 3, 3, 0], "2H").choice() == "JH"


def test_on_nil_normal_loses_with_the_highest_card_that_it_can():
    game = deal([3, 0, 3, 5], "QD")
    assert game.choice() == "8D"
    assert game.reasons() == {
        "4D": "keeps your nil safe",
        "8D": "keeps your nil safe",
        "KD": "risks your nil",
    }


def test_normal_leads_low_at_a_rivals_nil_and_leaves_it_winning():
    assert deal([3, 0, 3, 5]).choice() in ("2C", "2H")
    game = deal([3, 0, 3, 5], "2C 10C")
    assert game.choice() == "7C"
    assert game.reasons()["7C"] == "leaves the nil winning the trick"


def test_normal_avoids_bags_once_its_bid_is_made_unless_they_are_free():
    moves = "2C 3C 4C KC AD 3D 4D 2D 6D QD 8D 5D 2H 3H QH"
    assert deal([1, 1, 1, 1], moves, bags=0).choice() == "KH"
    game = deal([1, 1, 1, 1], moves)
    assert game.choice() == "9H"
    assert game.reasons()["AH"] == "takes a bag"


def test_normal_takes_a_bag_if_that_may_defeat_the_other_side():
    assert deal([5, 1, 5, 1], "2C 3C 4C KC AD 3D 4D 2D 6D QD 8D 5D 2H 3H QH").choice() == "KH"


def test_a_guess_gives_a_nil_bidder_lower_cards_than_one_who_bid_high():
    sight, rng = deal([3, 0, 3, 6]).sight(0), Random(0)
    sampler, hands = DealSampler(sight, ()), sight.state.position.hands
    guesses = [STRATEGY.amend(sight, sampler, sampler.sample(rng), rng) for _ in range(20)]
    nil, high = (fmean(g[slot].rank for g in guesses for slot in hands[seat]) for seat in (1, 3))
    assert nil < high - 1


def test_the_chance_follows_the_totals_and_the_bags():
    def ours(total, theirs, bags=0):
        sheet = (Scored((0,) * 4, (1, 1, 1, 1), (1 + bags, 1, 1, 1)),)
        state = changed(Deal(SPADES, "").state, totals=(total, theirs) * 2, sheet=sheet)
        chances = [JUDGE.chance(state.position, seat, {}) for seat in range(4)]
        assert chances[0] == chances[2] == pytest.approx(1 - chances[1], abs=0.03)
        return chances[2]

    assert ours(200, 200, bags=9) < 0.4 < ours(200, 200) == pytest.approx(0.5, abs=0.02)
    assert 0.6 < ours(150, 50) < ours(450, 350) < 0.9


def test_normal_beats_random_and_easy():
    assert wins_in_pairs(SPADES, "normal", "random", 10) >= 9
    assert wins_in_pairs(SPADES, "normal", "easy", 10) >= 7
