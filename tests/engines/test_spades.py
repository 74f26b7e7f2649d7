"""The rules of Spades."""

import pytest

from engines.cards import Card
from engines.scene import Trick
from engines.spades import SPADES
from engines.tricks.rules import Scored
from tests.engines.test_hearts import MIXED, ONE_SUIT_EACH, play_out_the_deal
from tests.support.games import Sitting, changed


def bid(*bids, deck=MIXED, **rules):
    return Sitting(SPADES, deck, **rules).play(*(f"bid {each}" for each in bids))


def test_each_bids_once_and_partners_bids_come_to_13_at_most():
    game = bid()
    assert game.legal() == [f"bid {n}" for n in range(14)] and game.view()["bids"] == [None] * 4
    game.play("bid 9", "nil")
    assert game.legal()[-1] == "bid 4" and game.view()["bids"] == [9, 0, None, None]
    assert game.refusal("bid 5") == "Bid from 0 to 4 tricks, as in bid 3."
    assert game.play("4", "13").state.to_move == {0} and "2C" in game.legal()
    assert "no bidding now" in game.refusal("bid 3")


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        *((line, "bid 0") for line in ("nil", "NIL", "bid nil", "0", "bid zero")),
        *((line, "bid 3") for line in ("3", "Bid 3", "bid3", "bid three", "3 tricks", "bid ٣")),
        ("bid 03", "bid 3"),
        ("one", "bid 1"),
        ("10", "bid 10"),
        ("bid twelve", "bid 12"),
    ],
)
def test_a_bid_is_read_as_people_type_it(line, meant):
    assert bid().play(line).position.bids[0] == int(meant.split()[1])


@pytest.mark.parametrize("line", ["14", "bid -1", "bid 3 4", "3C", "J", "pass", "blind nil", "1.5"])
def test_anything_else_in_the_bidding_says_what_can_be_bid(line):
    assert bid().refusal(line) == "Bid from 0 to 13 tricks, as in bid 3."


def test_a_bid_is_one_stepper_for_whoever_is_to_bid():
    game = bid(11, 2)
    stepper = game.scene(2).layout.stepper
    assert (stepper.moves, stepper.captions) == (("bid 0", "bid 1", "bid 2"), ("nil", "1", "2"))
    assert stepper.start == 2 and game.scene(3).layout.stepper is None


def test_a_spade_trumps_and_is_not_led_until_one_has_been_played():
    game = bid(3, 3, 3, 3)
    assert game.refusal("2S") == "A spade may not be led until one has been played."
    game.play("2C", "6C", "AC", "9S")
    assert game.told[-1] == "Dev trumped with 9S. Dev took the trick." and "AS" in game.legal()
    table = game.scene(0).layout
    assert table.trick == table.last_trick and table.trick.winner == 3
    table = game.play("AS").scene(0).layout
    assert table.trick == Trick(((3, Card(14, "S")),)) and table.last_trick.winner == 3


def scored(bids, won, carried=0, totals=(0, 0), **rules):
    """Score a deal with these bids and tricks, after one in which Ana's side took some bags."""
    position = changed(
        bid(**rules).state,
        deal=2,
        sheet=(Scored((0,) * 4, (0,) * 4, (carried, 0, 0, 0)),),
        totals=totals * 2,
        bids=bids,
        taken=tuple(Trick((), seat) for seat, count in enumerate(won) for _ in range(count)),
    ).position.deal_ended({})
    assert position.totals[:2] == position.totals[2:]
    return position


@pytest.mark.parametrize(
    ("bids", "won", "totals", "bags"),
    [
        ((4, 3, 3, 3), (4, 3, 3, 3), (70, 60), (0, 0)),
        ((4, 2, 3, 2), (1, 3, 6, 3), (70, 42), (0, 2)),
        ((4, 3, 4, 1), (4, 3, 3, 3), (-80, 42), (0, 2)),
        ((0, 3, 5, 3), (0, 3, 6, 4), (151, 61), (1, 1)),
        ((0, 3, 5, 3), (1, 4, 4, 4), (-50, 62), (0, 2)),
        ((0, 3, 5, 3), (0, 4, 4, 5), (50, 63), (0, 3)),
        ((0, 6, 0, 5), (0, 6, 2, 5), (2, 110), (2, 0)),
    ],
    ids=["made", "bags", "set", "nil", "a failed nil's trick counts", "nil but set", "two nils"],
)
def test_a_deal_is_scored_by_side(bids, won, totals, bags):
    position = scored(bids, won)
    assert (position.totals[:2], (position.bags(0), position.bags(1))) == (totals, bags)


@pytest.mark.parametrize(("rule", "total", "left"), [(1, -57, 1), (0, 43, 11)])
def test_bags_carry_over_and_every_tenth_costs_100(rule, total, left):
    position = scored((2, 3, 2, 3), (4, 3, 3, 3), carried=8, bags=rule)
    assert (position.totals[0], position.bags(2)) == (total, left)


@pytest.mark.parametrize(
    ("totals", "target", "winners"),
    [
        ((420, 0), 500, None),
        ((430, 0), 500, (0, 2)),
        ((430, 450), 500, (1, 3)),
        ((430, 440), 500, None),
        ((0, -259), 500, None),
        ((0, -260), 500, (0, 2)),
        ((0, 10), 0, ()),
    ],
)
def test_the_game_ends_at_the_target_or_at_minus_200_unless_it_is_tied(totals, target, winners):
    position = scored((4, 3, 3, 3), (4, 3, 3, 3), totals=totals, target=target)
    assert (position.verdict().winners if position.is_last_deal else None) == winners


def test_the_next_seat_bids_and_leads_in_the_next_deal():
    game = play_out_the_deal(bid(1, 1, 1, 10, deck=ONE_SUIT_EACH))
    assert (game.view()["totals"], game.view()["bags"]) == ([-20, 112] * 2, [0, 2] * 2)
    assert [side.text for side in game.scene(1).layout.sheet.sides] == [
        "Us 112 · 2 bags",
        "Them -20 · 0 bags",
    ]
    assert game.state.to_move == {1} and game.play("1", "1", "1", "1").state.to_move == {1}
