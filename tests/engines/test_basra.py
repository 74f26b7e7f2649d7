"""The rules of Basra, and how it speaks of them."""

import time
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from engines.basra import BASRA
from engines.basra.captures import captures, pips
from engines.basra.rules import PLAY
from engines.cardgame.moves import CardMove
from engines.cards import CARDS, NOTHING, PACK, Held, Show, Shuffle, Turn, written
from engines.game import IllegalMove, Outcome
from engines.plain_deck import PlainDeck
from engines.scene import Pile
from engines.setup import BadSetup
from tests.support.games import NAMES, Sitting, cards, playout

VARIANTS = ["house", "egyptian"]


def position(floor, *hands, variant="house", won="", rules=None, **fields):
    """The last round of a deal. Seat 0 has captured `won`, and seat 1 whatever is not named."""
    game = Sitting(BASRA, variant=variant, players=len(hands), **(rules or {}))
    slots = {card: slot for slot, card in game.deck.cards.items()}
    held = tuple(tuple(slots[card] for card in cards(hand)) for hand in hands)
    game.deck.answer(Show(tuple((seat, slot) for seat, hand in enumerate(held) for slot in hand)))
    rest = tuple(sorted(set(PACK) - set(cards(" ".join([floor, won, *hands])))))
    layout = {
        "hands": held,
        "stock": (),
        "floor": tuple(cards(floor)),
        "opened": {slots[card]: card for card in (*cards(floor), *cards(won), *rest)},
        "captured": (tuple(cards(won)), rest, (), ())[: len(hands)],
        "last_capturer": 1,
    }
    game.position = replace(game.position, **layout | fields)
    return game


def egyptian(floor, *hands, **options):
    return position(floor, *hands, variant="egyptian", **options)


def before_ending(extra="", count=24, variant="house", **options):
    """Seat 0 can take 9C with 9H, having won `count` cards, of which only `extra` score."""
    plain = [c for c in PACK if c.rank in (3, 4, 5, 6, 8, 12)] + cards("2D 2H 2S 7C 7H 7S")
    won = f"{extra} {written(plain[: count - len(extra.split())])}"
    return position("9C KC", "9H", "KH", variant=variant, won=won, **options)


def ending(*args, **options):
    return before_ending(*args, **options).play("9H", "KH")


# Setting up and dealing


def test_each_variant_has_its_own_bonuses():
    assert BASRA.setup().rules == {"basra": 10, "majority": 3}
    assert BASRA.setup("egyptian", 4).rules == {
        "basra": 10,
        "majority": 30,
        "target": 101,
        "hand": 4,
    }
    assert BASRA.setup(rules={"basra": 0, "majority": 100})
    with pytest.raises(BadSetup, match="Choose 0 to 100"):
        BASRA.setup(rules={"basra": 101})
    with pytest.raises(BadSetup, match="cannot be played by 4"):
        BASRA.setup("house", 4)


def test_the_floor_is_dealt_first_then_four_each_from_the_first_seat():
    game = Sitting(BASRA, "KS 5D 9H 2C 3C 3D 3H 3S 4C 4D 4H 4S", first_seat=1)
    assert game.state.to_move == {1}
    assert game.view(1) == {
        "hands": [[None] * 4, ["3C", "3D", "3H", "3S"]],
        "stock": 40,
        "floor": ["KS", "5D", "9H", "2C"],
        "captured": [0, 0],
        "basras": [0, 0],
    }


@pytest.mark.parametrize("offender", ["JS", "7D"])
def test_a_house_floor_with_a_jack_or_7d_is_shuffled_back(offender):
    deck = PlainDeck(Random(0), cards(f"2C {offender} 3C 4C"))
    _, turn, again, *_ = playout(BASRA, BASRA.setup(), Random(0), deck=deck)
    assert again.state.request == Shuffle(PACK, range(52, 104))
    assert again.state.position.floor == () and not again.state.position.opened
    assert (
        turn.state.describe_answer(turn.answer, None)
        == f"The floor had {offender}, so it was dealt again."
    )


def test_an_egyptian_floor_buries_each_jack_and_7d_until_none_is_left():
    deck = PlainDeck(Random(0), cards("JS 2C 7D 3C JH 4C 5C"))
    moments = list(playout(BASRA, BASRA.setup("egyptian"), Random(0), deck=deck))
    assert [at.state.request for at in moments[1:4]] == [
        Turn((0, 1, 2, 3)),
        Turn((4, 5)),
        Turn((6,)),
    ]
    assert moments[5].state.position.floor == tuple(cards("2C 3C 4C 5C"))
    assert moments[5].state.position.stock[-3:] == (0, 2, 4)
    last_round = next(at for at in moments if at.move and not at.state.position.stock)
    assert {"JS", "7D", "JH"} < set(last_round.state.view(1, last_round.known[1])["hands"][1])
    assert last_round.state.view(0, last_round.known[0])["hands"][1] == [None] * 4


def test_seats_alternate_through_six_rounds_of_four_cards():
    moves = [at for at in playout(BASRA, BASRA.setup(), Random(0), first_seat=1) if at.move]
    assert [at.seat for at in moves] == [1, 0] * 24
    assert [len(at.state.position.hands[at.seat]) for at in moves] == [4, 4, 3, 3, 2, 2, 1, 1] * 6
    assert [at.state.position.rounds for at in moves[::8]] == [(n, 6) for n in range(1, 7)]


# Capturing


def test_a_card_captures_every_floor_card_of_its_rank():
    game = position("5C 9H 5D", "5H", "2S").play("5H")
    assert game.view()["floor"] == ["9H"]
    assert sorted(game.position.captured[0]) == cards("5C 5D 5H")
    assert game.told == ["Ana took 5C 5D with 5H."]


def test_a_house_card_that_matches_nothing_stays_even_if_cards_add_up_to_it():
    game = position("3C 4D", "7H", "2S").play("7H")
    assert game.view()["floor"] == ["3C", "4D", "7H"]
    assert game.told == ["Ana played 7H."]


@pytest.mark.parametrize("card", ["JH", "7D"])
def test_a_house_sweep_is_a_basra(card):
    game = position("KC 9D", card, "2S").play(card)
    assert (game.view()["floor"], game.view()["basras"]) == ([], [1, 0])
    assert game.told == [f"Ana swept 9D KC with {card}: a basra."]


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("card", ["JH", "7D"])
def test_a_jack_or_7d_on_an_empty_floor_stays_there(card, variant):
    game = position("", f"{card} 3S", "2S 4S", variant=variant).play(card, "2S")
    assert (game.view()["floor"], game.view()["basras"]) == ([card, "2S"], [0, 0])


@pytest.mark.parametrize("variant", VARIANTS)
def test_7c_on_a_lone_7d_is_a_basra(variant):
    assert position("7D", "7C", "2S", variant=variant).play("7C").view()["basras"] == [1, 0]


def test_the_last_card_can_make_a_basra():
    assert position("", "5C", "5H").play("5C", "5H").view()["basras"] == [0, 1]


def test_the_last_capturer_takes_the_floor_without_a_basra():
    game = position("5C 9D", "5H", "KS").play("5H", "KS")
    view = game.view()
    assert (view["floor"], view["captured"], view["basras"]) == ([], [4, 48], [0, 0])
    assert game.told[-1] == "Ana took the rest: 9D KS. Score: 0 for Ana, 14 for Ben."


@pytest.mark.parametrize(
    ("card", "floor", "options"),
    [
        ("9H", "9C 5D 4S 8C AH KD", ["4S 5D 8C 9C AH"]),
        ("6H", "AC 2C 3C", ["2C 3C AC"]),
        ("7H", "3C 4D 4S", ["3C 4D", "3C 4S"]),
        ("8H", "AC 2C 5C 6C", ["2C 5C AC", "2C 6C"]),
        ("10H", "AC 2C 7C 9C 8C 3C", ["2C 3C 7C 8C 9C AC"]),
        ("9H", "7D 2C", ["2C 7D"]),
        ("AH", "AC 2C", ["AC"]),
        ("QH", "QC 10C 2C JC AC", ["QC"]),
        ("KH", "QC AC 10C 3C", [""]),
    ],
)
def test_egyptian_captures(card, floor, options):
    assert [written(each) for each in captures(CARDS[card], cards(floor), True)] == options


def test_egyptian_captures_are_those_that_no_other_contains():
    rng, numerals = Random(0), [card for card in PACK if pips(card) and str(card) != "7D"]
    for _ in range(300):
        card, *floor = rng.sample(numerals, 11)
        possible = {frozenset()}
        for size in range(1, 11):
            for group in combinations(floor, size):
                if sum(map(pips, group)) == pips(card):
                    possible |= {each.union(group) for each in possible if each.isdisjoint(group)}
        expected = [tuple(sorted(c)) for c in possible if not any(c < other for other in possible)]
        assert sorted(captures(card, floor, True)) == sorted(expected)


def test_captures_from_a_floor_of_twenty_are_found_quickly():
    floor = cards("AC AD AH AS 2C 2D 2H 3C 3D 3H 4C 4D 5C 5D 6C 6D 7C 7H 8C 9C")
    began = time.process_time()
    assert captures(CARDS["10H"], floor, True)
    assert time.process_time() - began < 0.5


@pytest.mark.parametrize(
    ("card", "floor", "basras"),
    [
        ("9H", "4C 5C 9C", 1),
        ("QH", "QC", 1),
        ("JH", "2C", 0),
        ("JH", "JC", 0),
        ("7D", "AC 4C 5C", 1),
        ("7D", "2C 4C 5C", 0),
        ("7D", "QC", 0),
    ],
)
def test_egyptian_basras(card, floor, basras):
    view = egyptian(floor, card, "2S").play(card).view()
    assert (view["floor"], view["basras"]) == ([], [basras, 0])


# Scoring


def test_house_scores_one_for_each_jack_ace_7d_2c_and_10d():
    game = ending("JC JD AC 7D 2C 10D", count=25, basras=(2, 0))
    assert game.state.outcome == Outcome((0,), (1,), (29, 15))
    assert game.scene(0).layout.tally == (
        "You: 29 points, 27 cards",
        "  more cards 3, basras 20, jacks 2, aces 1, 2C 1, 7D 1, 10D 1",
        "Ben: 15 points, 25 cards",
        "  basras 10, jacks 2, aces 3",
    )


def test_nobody_has_more_cards_at_26_each():
    assert ending().state.outcome.scores == (0, 21)


def test_the_bonuses_can_be_changed_and_equal_scores_draw():
    game = ending(count=25, rules={"basra": 4, "majority": 15})
    assert game.state.outcome == Outcome((), (), (15, 15))


def test_egyptian_scores_a_deal_and_moves_the_first_seat_on():
    game = ending("JC AC 7D 2C 10D", count=25, variant="egyptian")
    assert (game.position.totals, game.state.outcome, game.state.to_move) == ((37, 16), None, {1})
    assert (game.view()["captured"], game.view()["basras"]) == ([0, 0], [0, 0])
    assert game.told[2] == "Deal 1 scored 37 for Ana, 16 for Ben."
    assert game.scene(1).standing == "deal 2, playing to 101, you 16, them 37"


def test_level_cards_add_the_majority_to_the_next_deal():
    game = ending(variant="egyptian")
    assert (game.position.totals, game.position.carried) == ((0, 23), 30)
    assert game.told[2].endswith("Cards were level: 30 carried over.")
    assert ending(variant="egyptian", carried=30).state.position.carried == 60
    claimed = ending(count=25, variant="egyptian", carried=60).position
    assert (claimed.totals, claimed.carried) == ((90, 23), 0)


def summary(count=24, **options):
    """Give the tally that is shown at the end of the deal that `ending` plays."""
    game = before_ending(count=count, variant="egyptian", **options).play("9H")
    last = game.state.apply(1, game.state.read(1, "KH", game.deck.known(1)))
    return last.deal_ended(game.deck.cards).scene(None, NOTHING, NAMES).layout.tally


def test_points_that_are_carried_over_are_explained_before_during_and_after_their_deal():
    assert summary(carried=30)[-1] == (
        "Cards were level, so 60 points for most cards are carried over to the next deal."
    )
    assert (
        ending(variant="egyptian").scene(0).facts[-1].text == "most cards: 30 extra, carried over"
    )
    assert summary(count=25, carried=60)[1:3] == (
        "  more cards 90",
        "  Of the points for more cards, 60 were carried over from a tie.",
    )


def test_no_points_are_said_to_be_carried_over_from_the_last_deal():
    assert "carried" not in " ".join(summary(totals=(0, 100)))


def test_three_players_scores_each_have_a_name():
    facts = Sitting(BASRA, "", "egyptian", 3).scene(1).facts
    assert [fact.text for fact in facts if fact.is_stressed] == ["you 0", "Cleo 0", "Ana 0"]


@pytest.mark.parametrize(
    ("before", "outcome"),
    [((70, 0), None), ((71, 0), Outcome((0,), (1,), (101, 23))), ((80, 87), None)],
)
def test_egyptian_ends_when_a_side_leads_with_101(before, outcome):
    assert ending(count=25, variant="egyptian", totals=before).state.outcome == outcome


def test_partners_pool_their_cards_and_show_one_total():
    game = egyptian("9C", "9H", "KH", "KS", "2D", totals=(90, 10), deal=3)
    game.play("9H", "KH", "KS", "2D")
    assert game.state.outcome == Outcome((0, 2), (1, 3), (110, 53, 110, 53))
    assert game.told[-1] == (
        "Cleo took the rest: 2D. Deal 3 scored 20 for Ana and Cleo, 43 for Ben and Dev. "
        "Totals: 110 and 53."
    )
    assert game.scene(2).layout.tally[:2] == (
        "You and Ana: 110 points, 5 cards",
        "  earlier deals 90, basras 20",
    )


# Typing, and being refused


def test_a_move_names_its_capture_only_if_its_card_has_a_choice():
    game = egyptian("3C 4D 4S KC", "7H KH 2H", "2S")
    assert game.legal() == ["2H", "7H takes 3C 4D", "7H takes 3C 4S", "KH"]
    choices = game.scene(0).layout.choices
    assert [written(choice.targets) for choice in choices] == ["", "3C 4D", "3C 4S", "KC"]
    assert game.refusal("7H") == "That could be 7H takes 3C 4D or 7H takes 3C 4S. Say which."
    assert game.play("7H takes 3C 4S").view()["floor"] == ["4D", "KC"]


@pytest.mark.parametrize(
    "line", ["7H", "7", "play 7♥", "7H takes 3C 4D", "7 takes 4, 3", "take 4d 3c with 7h"]
)
def test_input_is_forgiving(line):
    assert egyptian("3C 4D KC", "7H 2H", "2S").play(line).told == ["Ana took 3C 4D with 7H."]


def test_a_house_capture_may_be_spelled_out():
    assert position("5C 9D", "5H", "2S").play("5H takes 5C").view()["floor"] == ["9D"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("9S", "You have no 9S to play. You have 2H 7H QH."),
        ("7H 2H", "Play one card at a time."),
        ("7H takes 5C", "There is no 5C on the floor. It has 3C 4D 7C KC."),
        ("7H takes 7C", "7H must take all that it can. Type 7H to take 3C 4D 7C."),
        ("take 7C with 7H", "7H must take all that it can. Type 7H to take 3C 4D 7C."),
        (
            "7H takes KC",
            "7H cannot take KC: it takes its own rank, and separate groups that add up to 7. "
            "Type 7H to take 3C 4D 7C.",
        ),
        (
            "QH takes KC",
            "QH cannot take KC: it takes only a queen. Type QH to leave it on the floor.",
        ),
        ("hearts", "Name a card by its rank and suit, such as 7D, 10H or AS."),
    ],
)
def test_refusals_explain_the_rule(line, reason):
    assert egyptian("3C 4D 7C KC", "7H 2H QH", "2S").refusal(line) == reason


def test_a_move_out_of_turn_is_refused():
    assert position("3C", "7H", "2S").refusal("2S", seat=1).startswith("It is not your turn:")


def test_captures_are_compulsory():
    state = position("5C 9D", "5H", "2S").state
    with pytest.raises(IllegalMove, match="must take all"):
        state.check(0, CardMove(PLAY, (Held(CARDS["5H"], state.position.hands[0][0]),)), NOTHING)


def test_a_false_card_is_refused_once_anything_disproves_it():
    game = position("5C", "5H", "2S")
    state, slot = game.state, game.position.hands[0][0]
    hidden = state.read(0, "2S", {slot: CARDS["2S"]})
    state.check(0, hidden, NOTHING)
    with pytest.raises(IllegalMove, match="You have no 2S"):
        state.check(0, hidden, game.deck.cards)
    for name in ("5C", "XR"):
        with pytest.raises(IllegalMove, match=f"You have no {name}"):
            state.check(0, state.read(0, name, {slot: CARDS[name]}), NOTHING)


# Showing


def test_the_scene_has_the_stock_and_the_floor_in_one_pile():
    game = Sitting(BASRA, "5C 5D 5H 9S 9H JC 2C 2D 3C 3D 3H 3S")
    scene = game.scene(0)
    assert (scene.standing, scene.prompt) == (
        "round 1 of 6",
        "Play a card. It takes its own rank from the floor. JC takes the whole floor.",
    )
    assert scene.layout.centre == (
        Pile((None,), "stock 40", "stock", 40),
        Pile(tuple(cards("5C 5D 5H 9S")), "floor", "floor", spread=True),
    )
    assert [choice.summary for choice in scene.layout.choices[1:]] == [
        "Lay down 2D",
        "Take 9S with 9H",
        "Take 5C 5D 5H 9S with JC: a basra",
    ]
    after = game.play("JC").scene(0)
    assert [seat.note for seat in after.layout.seats] == ["5 won, 1 basra", "0 won"]
    assert (after.prompt, after.layout.tally) == ("", ())


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_rules_page_gives_the_agreed_bonuses_and_ends_with_how_to_move(variant):
    page = BASRA.rules_text(BASRA.setup(variant, rules={"basra": 25, "majority": 7}))
    assert "- 25 for each basra." in page and "- 7 for having" in page
    assert page.splitlines()[-1].startswith("To move, type")
