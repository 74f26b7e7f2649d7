"""How the computer plays Hearts."""

from random import Random

import pytest

from engines.bots.sampling import DealSampler
from engines.hearts import HEARTS
from engines.hearts.judgement import JUDGE
from engines.hearts.strategy import STRATEGY
from tests.support.bots import Deal, wins_in_pairs
from tests.support.games import cards, changed

HANDS = (
    "2C 5C 9C 3D 7D QD 2H 6H 10H 2S 5S 9S JS",
    "3C 6C 10C 4D 8D KD 3H 7H JH 3S 6S 10S QS",
    "4C 7C JC 2D 5D 9D JD 4H 8H QH 4S 7S KS",
    "8C QC KC AC 6D 10D AD 5H 9H KH AH 8S AS",
)


def deal(moves, hands=HANDS, **rules):
    return Deal(HEARTS, *hands, passing=0, **rules).play(moves)


def test_normal_passes_a_queen_that_has_few_guards_and_keeps_its_low_spades():
    game = Deal(HEARTS, "QS AS 3S 2C 4C 6C 9C 3D 5D 7D 2H 4H KH")
    assert game.choice() == "pass QS KH AS"
    assert game.reasons()["pass QS KH AS"] == "gets rid of the queen"


def test_normal_keeps_a_well_guarded_queen_and_voids_a_suit():
    game = Deal(HEARTS, "2S 4S 6S 8S 10S QS 7D 9D JD 2C 3C 2H 5H")
    assert game.choice() == "pass 7D 9D JD"
    assert game.reasons()["pass 7D 9D JD"] == "empties your diamonds"


def test_with_the_jack_rule_normal_keeps_the_jack_and_what_can_win_it():
    hand = "2S 4S 6S 8S JD KD AD 2C 9C 10C 2H 5H 10H"
    assert Deal(HEARTS, hand).choice() == "pass JD KD AD"
    assert "D" not in Deal(HEARTS, hand, jack=1).choice()


def test_normal_sheds_its_highest_club_on_the_first_trick():
    assert deal("2C 10C").choice() == "JC"


def test_normal_ducks_with_the_highest_card_that_loses():
    game = deal("2C 10C JC AC 10D QD KD 2D 3S 4S 8S 9S 9C 6C")
    assert game.choice() == "7C"
    assert game.reasons()["7C"] == "ducks the trick"


def test_playing_last_normal_takes_a_clean_trick_with_a_high_card():
    game = deal("2C 10C JC AC 6D 3D 4D")
    assert game.choice() == "JD"
    assert game.reasons()["JD"] == "takes a trick with no points"


def test_normal_smokes_out_the_queen_unless_it_has_a_higher_spade():
    game = deal("2C 3C 4C AC 6D QD 4D 2D")
    assert game.choice().endswith("S")
    assert game.reasons()[game.choice()] == "smokes out the queen"
    assert not deal("2C 3C 4C AC").choice().endswith("S")


def test_normal_drops_the_queen_under_a_higher_spade():
    assert deal("2C 3C 4C AC AS 2S").choice() == "QS"


def test_normal_does_not_play_the_king_ahead_of_the_queen():
    assert deal("2C 10C 4C 8C 4D 2D AD 3D 8S 2S 3S").choice() == "KS"
    game = deal("2C 3C JC 8C 4S")
    assert game.choice() == "8S"
    assert game.reasons()["AS"] == "risks taking the queen"


def test_normal_throws_the_queen_as_soon_as_it_cannot_follow():
    assert deal("2C 3C 4C AC KC 5C 6C 7C QC 9C 10C JC 8C 2H").choice() == "QS"


def test_with_the_jack_rule_normal_takes_the_jack_when_it_can():
    game = deal("2C 3C JC 8C JD", jack=1)
    assert game.choice() == "AD"
    assert game.reasons()["AD"] == "takes the jack"


def test_normal_leads_a_low_heart_once_the_queen_has_broken_them():
    hands = "2C 8C 9C 10C JC QC KC AC AS 2H 3H 4H 5H", "QS 3C 4C 5C 2D 3D 4D 5D 6D 7D 6H 7H 8H"
    hands += "6C 2S 3S 4S 5S 6S 7S 8D 9D 10D 9H 10H JH", "7C 8S 9S 10S JS KS JD QD KD AD QH KH AH"
    moves = "2C 3C 6C 7C KS AS QS 2S"
    assert deal(moves, hands, **{"queen-breaks": 1}).choice().endswith("H")
    assert not deal(moves, hands).choice().endswith("H")


MOON = (
    "2C 3C 4C 2D 3D 4D 2S 3S 4S 2H 3H 4H AH",
    "AC KC QC AD KD QD AS KS JS KH QH JH 9H",
    "5C 6C 7C 5D 6D 7D 5S 6S QS 5H 6H 7H 8H",
    "8C 9C 10C JC 8D 9D 10D JD 7S 8S 9S 10S 10H",
)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_takes_points_to_stop_a_moon(level):
    game = deal("2C AC 5C 8C AS QS 7S 2S KC 6C 9C 3C QC 7C 10C 4C AD 5D 8D 2D", MOON)
    game.play("KD 6D 9D 3D QD 7D 10D 4D KS 5S 8S 3S JS 6S 9S 4S")
    game.play("KH 5H 10H 2H QH 6H JC 3H JH 7H JD")
    assert game.choice(level) == "AH"
    assert game.reasons() == {"AH": "stops the moon", "4H": "ducks the trick"}


def test_normal_ducks_a_heart_while_no_moon_threatens():
    game = deal("2C AC 5C 8C AD 5D 8D 2D KD 6D 9D 3D QD 7D JD 4D KC 6C 9C 3C QC 7C JC 4C", MOON)
    assert game.play("JS QS 7S 2S 5S 10S 3S AS KS 6S 8S 4S KH 5H 10H").choice() == "4H"


def after_passing(holder):
    """Seat 0 passes the queen to seat 3 if it is the `holder`. Otherwise seat 2 keeps it."""
    first, third = ("QS", "4H") if holder == 0 else ("4H", "QS")
    game = Deal(
        HEARTS,
        f"{first} 2H 3H AS 2S 3C 4C 5C 2D 3D 4D 5D 6D",
        "2C 6C 7C 3S 4S 5S 7D 8D 5H 6H 7H 8H 9H",
        f"{third} 8C 9C 10C 6S 7S 8S 9D 10D JD 10H JH QH",
        "AC KC QC JC 9S 10S JS KS QD KD AD KH AH",
    )
    game.state = changed(game.state, deal=2)  # In this deal, cards go to the seat before.
    return game.play(f"pass {first} 2H 3H, pass 5H 6H 7H, pass 10H JH QH, pass QD KD AD")


def test_a_guess_leaves_what_was_passed_with_its_receiver():
    game = after_passing(0).play("2C 8C AC")
    sampler = DealSampler(game.sight(0), STRATEGY.denials, denied=STRATEGY.denied)
    for seed in range(10):
        guess = sampler.sample(Random(seed))
        assert {*cards("QS 2H 3H")} <= {guess[slot] for slot in game.state.position.hands[3]}


def test_normal_remembers_that_the_queen_went_to_a_seat_that_has_played():
    assert after_passing(0).play("2C 8C AC 3C 9S").choice() == "AS"
    assert after_passing(2).play("2C 8C AC 3C 9S").choice() == "2S"


def test_hard_weighs_only_a_few_passes_and_stops_when_told():
    game, glances = Deal(HEARTS, *HANDS), []
    assert 3 < len(game.hint()) < 10
    HEARTS.bots["hard"](game.sight(), Random(0), lambda: glances.append(0) or len(glances) > 5)
    assert len(glances) == 6


def test_the_chance_follows_the_totals_and_firms_up_near_the_target():
    def chances(*totals):
        position = changed(Deal(HEARTS, "").state, totals=totals).position
        return [JUDGE.chance(position, seat, {}) for seat in range(4)]

    early, late = chances(0, 10, 20, 30), chances(65, 75, 85, 95)
    assert chances(13, 13, 13, 13) == pytest.approx([0.25] * 4, abs=0.03)
    assert early == sorted(early, reverse=True) and sum(early) == pytest.approx(1, abs=0.05)
    assert 0.3 < early[0] < 0.5 < late[0] < 0.9


def test_normal_beats_random_and_easy():
    assert wins_in_pairs(HEARTS, "normal", "random", 10) >= 9
    assert wins_in_pairs(HEARTS, "normal", "easy", 10) >= 7
