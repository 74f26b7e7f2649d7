"""The rules of Hearts."""

import pytest

from engines.cards import PACK
from engines.hearts import HEARTS
from tests.support.games import NAMES, Sitting, changed, settled


def suit(letter, without=""):
    return " ".join(str(c) for c in PACK if c.suit == letter and str(c) not in without.split())


ONE_SUIT_EACH = " ".join(map(suit, "CDHS"))
"""Ana has the clubs, Ben the diamonds, Cleo the hearts and Dev the spades."""
MIXED = (
    "2C 3C 4C 5C 2D 3D 4D 2H 3H 4H 2S 3S 4S "
    "6C 7C 8C 5D 6D 7D 8D 5H 6H 7H 5S 6S 7S "
    "9C 10C JC QC KC AC 9D 10D JD 8H 9H 10H 8S "
    "QD KD AD JH QH KH AH 9S 10S JS QS KS AS"
)
"""Dev has no clubs."""


def hearts(deck=MIXED, **rules):
    return Sitting(HEARTS, deck, **{key.replace("_", "-"): n for key, n in rules.items()})


def play(game, *lines):
    for line in lines:
        game.play(line)
        game.state = settled(game.state, game.deck)
    return game


def play_out_the_deal(game):
    deal = game.position.deal
    while not game.state.outcome and game.position.deal == deal:
        play(game, game.legal()[0])
    return game


def test_each_seat_is_dealt_thirteen_cards_in_turn_and_all_pass_at_once():
    game = hearts(ONE_SUIT_EACH)
    assert [" ".join(game.view(seat)["hands"][seat]) for seat in range(4)] == [*map(suit, "CDHS")]
    assert game.state.to_move == {0, 1, 2, 3} and len(game.legal(2)) == 286
    assert game.legal(2)[0] == "pass 2H 3H 4H"


def test_nobody_sees_their_new_cards_until_all_have_passed():
    game = hearts(ONE_SUIT_EACH)
    game.play("pass 2C 3C 4C", "pass 2D 3D 4D", "pass 2H 3H 4H")
    assert " ".join(game.view(1)["hands"][1]) == suit("D", without="2D 3D 4D")
    assert " ".join(game.view(3)["hands"][3]) == suit("S")
    assert "Wait for the others" in game.refusal("pass 5C 6C 7C", seat=0)
    play(game, "pass 2S 3S 4S")
    assert game.view(1)["hands"][1][:4] == ["2C", "3C", "4C", "5D"]
    assert game.state.to_move == {1} and game.legal() == ["2C"]
    assert "from Ana: 2C 3C 4C" in game.scene(1).standing and "2C" not in game.scene(2).standing
    assert not any(card in line for line in game.told for card in ("3C", "3D", "3H", "3S"))


def test_cards_go_on_then_back_then_across_then_stay():
    game, receivers = hearts(target=1000), []
    for _ in range(5):
        if game.legal()[0].startswith("pass"):
            given = set(game.legal(0)[0].split()[1:])
            play(game, *(game.legal(seat)[0] for seat in range(4)))
            receivers += [seat for seat in range(4) if given <= {*game.view(seat)["hands"][seat]}]
        else:
            receivers.append(None)
        play_out_the_deal(game)
    assert receivers == [1, 3, 2, None, 1]


@pytest.mark.parametrize(
    "line",
    ["pass 2C 3D 4H", "4h,2c,3d", "PASS 2♣ 3♦ 4♥", "give 2c3d4h", "pass ♣2 ♦3 ♥4", "2С 3D 4Н"],
)
def test_a_pass_is_read_as_people_type_it(line):
    game = hearts()
    assert game.state.read(0, line, game.deck.known(0)).text == "pass 2C 3D 4H"


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("pass", "Pass three different cards"),
        ("2C", "Pass three different cards"),
        ("pass 2C 3C", "Pass three different cards"),
        ("pass 2C 3C 4C 5C", "Pass three different cards"),
        ("pass 2C 3C AS", "You have no AS"),
        ("pass 2C 2C 3C", "2C is named twice"),
        ("pass 2 3 4", "Say which"),
        ("bid 3", "Pass three different cards"),
    ],
)
def test_a_bad_pass_says_what_to_do(line, refusal):
    assert refusal in hearts().refusal(line, seat=0)


def test_the_two_of_clubs_is_led_and_suit_must_be_followed():
    game = hearts(passing=0)
    assert game.refusal("3C") == "Lead 2C to the first trick."
    assert "cannot pass" in game.refusal("pass 2C 3C 4C")
    assert "not your turn" in game.refusal("6C", seat=1)
    assert game.play("2C").refusal("5D") == "You must follow suit. Play a club."
    assert game.play("6C").view()["trick"] == [[0, "2C"], [1, "6C"]]
    game.play("AC", "AD")
    assert (game.view()["trick"], game.view()["tricks"]) == ([], [0, 0, 1, 0])
    assert game.state.to_move == {2} and game.told[-1] == "Dev played AD. Cleo took the trick."


def test_no_points_go_to_the_first_trick_unless_the_hand_has_nothing_else():
    game = hearts(passing=0).play("2C", "6C", "9C")
    assert all("first trick" in game.refusal(card) for card in ("QS", "AH"))
    assert not {"QS", "AH"} & set(game.legal())
    game = hearts(ONE_SUIT_EACH, passing=0).play("2C", "2D")
    assert " ".join(game.legal()) == suit("H")


@pytest.mark.parametrize(
    ("discard", "queen_breaks", "may_lead"), [("QS", 0, False), ("QS", 1, True), ("AH", 0, True)]
)
def test_a_heart_is_led_only_once_hearts_are_broken(discard, queen_breaks, may_lead):
    game = hearts(passing=0, queen_breaks=queen_breaks).play("2C", "6C", "9C", "AD")
    assert "may not be led until" in game.refusal("8H")
    game.play("10C", discard, "3C", "7C")
    assert ("8H" in game.legal()) == may_lead
    assert game.view()["points"] == [0, 0, 13 if discard == "QS" else 1, 0]


def test_a_hand_of_hearts_may_lead_one():
    game = hearts(passing=0).play("2C", "6C", "9C", "AD")
    hands = game.position.hands
    only_hearts = tuple(slot for slot in hands[2] if game.deck.cards[slot].suit == "H")
    game.state = changed(game.state, hands=(*hands[:2], only_hearts, hands[3]))
    assert game.legal() == ["8H", "9H", "10H"]


@pytest.mark.parametrize(("jack", "scores"), [(0, (0, 26, 26, 26)), (1, (-10, 26, 26, 26))])
def test_whoever_takes_all_26_gives_them_to_the_others(jack, scores):
    game = play_out_the_deal(hearts(ONE_SUIT_EACH, passing=0, target=0, jack=jack))
    outcome = game.state.outcome
    assert (outcome.winners, outcome.losers, outcome.scores) == ((0,), (1, 2, 3), scores)
    assert game.view()["totals"] == list(scores) and "Ana shot the moon!" in game.told[-1]


def ending(totals, target):
    """Ana shoots the moon, after deals that had come to these totals."""
    game = hearts(ONE_SUIT_EACH, passing=0, target=target)
    game.state = changed(game.state, totals=totals)
    return play_out_the_deal(game).state


def test_the_lowest_total_wins_once_someone_reaches_the_target():
    assert not ending((50, 73, 0, 10), 100).outcome
    outcome = ending((50, 74, 0, 10), 100).outcome
    assert (outcome.winners, outcome.scores) == ((2,), (50, 100, 26, 36))


def test_a_tie_for_the_lead_plays_another_deal_or_with_no_target_draws():
    state = ending((26, 74, 0, 10), 100)
    assert not state.outcome and state.position.deal == 2
    state = ending((26, 74, 0, 10), 0)
    assert (state.outcome.winners, state.outcome.losers) == ((), (1, 3))
    assert HEARTS.result_text(state, NAMES).startswith("Ana and Cleo drew.")


def test_the_score_sheet_has_each_deal_with_the_viewer_first():
    game = play_out_the_deal(hearts(ONE_SUIT_EACH, passing=0))
    sides = game.scene(2).layout.sheet.sides
    assert [(s.label, s.deals) for s in sides[:3]] == [
        ("You", (26,)),
        ("Dev", (26,)),
        ("Ana", (0,)),
    ]
