from dataclasses import replace
from random import Random

import pytest

from engines.cardgame.moves import CardMove
from engines.cards import CARDS, NOTHING, PACK, Held, Show, Showdown
from engines.crazy_eights import CRAZY_EIGHTS
from engines.crazy_eights.rules import DRAW, PASS, PLAY, PLAY_NAMING
from engines.game import IllegalMove, Outcome
from engines.plain_deck import stacked
from engines.scene import Pile
from engines.setup import BadSetup
from engines.words import Voice
from tests.support.games import NAMES, Sitting, cards, playout, settled


def position(*hands, pile, stock="", variant="house", **fields):
    """A game in progress with just these cards, the pile bottom first, and seat 0 to move."""
    game = Sitting(CRAZY_EIGHTS, variant=variant, players=len(hands))
    places = []
    for text in (*hands, stock, pile):
        first = len(game.deck.cards)
        places.append(tuple(range(first, first + len(cards(text)))))
        game.deck.cards.update(zip(places[-1], cards(text), strict=True))
    *held, stock_slots, pile_slots = places
    game.deck.answer(Show(tuple((seat, slot) for seat, hand in enumerate(held) for slot in hand)))
    game.position = replace(
        game.position,
        hands=tuple(held),
        stock=stock_slots,
        pile=pile_slots,
        opened={slot: game.deck.cards[slot] for slot in pile_slots},
        next_slot=len(game.deck.cards),
        **fields,
    )
    return game


def classic(*hands, **rest):
    return position(*hands, variant="classic", **rest)


def hand(game, seat):
    return " ".join(game.view(seat)["hands"][seat])


def first_card(game, name):
    return (Held(CARDS[name], game.position.hands[0][0]),)


def test_five_cards_are_dealt_in_blocks_from_the_first_seat_and_the_next_starts_the_pile():
    game = Sitting(CRAZY_EIGHTS, "2C 3C 4C 5C 6C 2H 3H 4H 5H 6H KS", first_seat=1)
    assert game.state.to_move == {1}
    assert game.view(1) == {
        "hands": [[None] * 5, ["2C", "3C", "4C", "5C", "6C"]],
        "stock": 41,
        "top": "KS",
        "suit": "S",
        "pile": ["KS"],
        "stock_cards": None,
    }


@pytest.mark.parametrize(("variant", "players"), [("house", 6), ("classic", 1), ("classic", 8)])
def test_other_numbers_of_players_are_refused(variant, players):
    with pytest.raises(BadSetup):
        CRAZY_EIGHTS.setup(variant, players)


def test_a_card_follows_by_suit_or_rank_or_by_being_an_eight():
    game = position("2C 8D 9H QS", "3C", pile="9C", stock="4D")
    assert game.legal() == ["2C", "8D", "9H"]
    assert game.refusal("QS") == "QS does not follow 9C. Play a club, a nine or an eight."


def test_a_house_eight_counts_as_its_printed_suit():
    game = position("8D 2C", "3C 3D 8S", pile="9C")
    assert game.refusal("8D H") == "No card names a suit in the house rules. Play 8D by itself."
    assert game.play("8D").legal() == ["3D", "8S"]
    assert game.refusal("3C") == "3C does not follow 8D. Play a diamond or an eight."


def test_a_house_pile_may_start_with_an_eight():
    assert Sitting(CRAZY_EIGHTS, "2C 3C 4C 5C 6C 8H", players=1).view()["pile"] == ["8H"]


@pytest.mark.parametrize(("move", "stock"), [(DRAW, "4D"), (PASS, "")])
def test_being_unable_to_play_is_a_claim_that_only_knowledge_disproves(move, stock):
    game = position("2C 8D QS", "3C", pile="9C", stock=stock)
    assert game.refusal(move.text) == f"You cannot {move.text} while you can play. Play 2C or 8D."
    game.state.check(0, move, NOTHING)
    with pytest.raises(IllegalMove):
        game.state.check(0, move, game.deck.cards)


def test_a_stuck_seat_draws_until_a_card_fits_and_must_play_it():
    game = position("2H 3H 4H 5H 6H", "3C", pile="9C", stock="KD 9S AD")
    assert game.refusal("2H") == "2H does not follow 9C. You have no club, nine or eight, so draw."
    assert game.play("draw").legal(0) == ["draw"]
    assert game.play("draw").legal(0) == ["9S"]
    assert game.scene(0).prompt == "Play 9S, the card that you drew."
    assert game.play("9S").state.to_move == {1}
    assert hand(game, 0) == "2H 3H 4H 5H 6H KD"
    assert game.told == ["Ana drew a card.", "Ana drew a card.", "Ana played 9S."]


def test_after_a_house_draw_everyone_can_refuse_an_older_card():
    game = position("2C QS", "3C", pile="9C", stock="KD AD")
    state = settled(game.state.apply(0, DRAW), game.deck)
    with pytest.raises(IllegalMove, match="You held 2C before you drew"):
        state.check(0, CardMove(PLAY, first_card(game, "2C")), NOTHING)


def test_a_pass_needs_an_empty_stock_and_a_house_stock_is_never_rebuilt():
    game = position("2H", "3C", pile="4C 9C", stock="KD")
    with pytest.raises(IllegalMove, match="cannot pass with cards to draw"):
        game.state.check(0, PASS, NOTHING)
    assert game.play("draw").legal() == ["pass"]
    assert game.refusal("draw") == "The stock is empty. You have no club, nine or eight, so pass."
    assert game.play("pass").told == ["Ana drew the stock's last card.", "Ana passed."]


def test_a_seat_left_with_fewer_than_five_is_dealt_one_while_the_stock_lasts():
    game = position("2C 3H 4H 5H 6H", "3C 4S 5S", pile="9C", stock="KD").play("2C", "3C")
    assert (hand(game, 0), hand(game, 1)) == ("3H 4H 5H 6H KD", "4S 5S")
    assert game.told == ["Ana played 2C and got the last new card.", "Ben played 3C."]


def test_the_first_empty_hand_wins_and_scores_are_the_cards_left():
    game = position("2C", "3C 4S", "KD", pile="9C").play("2C")
    assert game.state.outcome == Outcome((0,), (1, 2), (0, 2, 1))
    assert game.told == ["Ana played 2C and went out.", "Ana won."]
    assert game.refusal("3C", seat=1) == "The game is over."


def test_when_all_pass_the_fewest_cards_share_the_win():
    game = position("2H", "3H 4H", "5H", pile="9C").play("pass", "pass", "pass")
    assert game.state.outcome == Outcome((0, 2), (1,), (1, 2, 1))
    assert game.told[-1] == "Everyone passed, and the smallest hand had 1 card. Ana and Cleo won."


def test_when_all_pass_with_equal_hands_all_win():
    game = position("2H", "3H", pile="9C").play("pass", "pass")
    assert game.state.outcome == Outcome((0, 1), (), (1, 1))


def test_a_play_breaks_a_row_of_passes():
    game = position("2H", "3C 4S", pile="9C").play("pass", "3C", "pass")
    assert game.state.to_move == {1}
    assert [seat.note for seat in game.scene().layout.seats] == ["passed", ""]


def test_alone_only_an_empty_hand_wins():
    assert position("2C 2H", pile="9C").play("2C", "2H").state.outcome == Outcome((0,), (), (0,))
    game = position("2H", pile="9C").play("pass")
    assert game.state.outcome == Outcome((), (0,), (1,))
    assert game.told[-1] == "The game was blocked with 1 card left."


def test_the_end_shows_every_hand_the_stock_and_the_pile():
    game = position("2C", "4S 3C", pile="9D 9C").play("2C")
    view = game.view()
    assert view["hands"] == [[], ["3C", "4S"]]
    assert (view["stock_cards"], view["pile"]) == ([], ["9D", "9C", "2C"])
    assert game.scene(0).layout.tally == (
        "You have no cards left.",
        "Ben has 2 cards left: 3C 4S",
        "Stock, top first: no cards",
        "Pile, top last: 9D 9C 2C",
    )


def test_a_game_cut_short_shows_whatever_was_opened():
    game = classic("2C", "3C", pile="9C", stock="KD 4S")
    shown = game.state.exposed(game.deck.cards)
    assert not shown.to_move and not shown.outcome
    assert shown.view(None, NOTHING)["stock_cards"] == ["KD", "4S"]
    assert game.state.exposed(NOTHING).scene(None, NOTHING, NAMES).layout.tally[1:3] == (
        "Ben has 0 points. Cards left: 1 unseen",
        "Stock, top first: 2 unseen",
    )


@pytest.mark.parametrize(("players", "size"), [(2, 7), (3, 5), (5, 5)])
def test_classic_deals_seven_to_two_players_and_otherwise_five(players, size):
    game = Sitting(CRAZY_EIGHTS, variant="classic", players=players)
    assert [len(held) for held in game.view()["hands"]] == [size] * players


def test_classic_covers_a_starting_eight_until_another_rank_shows():
    dealt = " ".join(map(str, PACK[:14]))
    view = Sitting(CRAZY_EIGHTS, f"{dealt} 8S 8H KD", "classic").view()
    assert (view["pile"], view["suit"], view["stock"]) == (["8S", "8H", "KD"], "D", 35)


def test_classic_does_not_top_up():
    game = classic("2C 3H", "3C", pile="9C", stock="KD").play("2C")
    assert hand(game, 0) == "3H"
    assert game.told == ["Ana played 2C: one card left."]


def test_only_the_named_suit_or_an_eight_follows_a_classic_eight():
    game = classic("8S 2D 4S", "3H 3S 8C", pile="9C", stock="KD")
    assert game.legal() == ["8S C", "8S D", "8S H", "8S S", "draw"]
    assert game.play("8S H").told == ["Ana played 8S and named hearts."]
    assert (game.view()["top"], game.view()["suit"]) == ("8S", "H")
    assert game.scene().layout.centre[1] == Pile((CARDS["8S"],), "now hearts", "pile", 2)
    assert game.legal() == ["3H", "8C C", "8C D", "8C H", "8C S", "draw"]
    assert game.refusal("3S") == (
        "3S does not follow 8S, which named hearts. Play a heart or an eight, or draw."
    )


def test_a_named_suit_lasts_only_until_it_is_covered():
    game = classic("8S 3D", "3H 4S", pile="9C").play("8S H", "3H")
    assert game.legal() == ["3D", "draw"]
    assert game.scene().layout.centre[1].label == "pile 3"


def test_a_classic_eight_must_name_a_suit_and_no_other_card_may():
    game = classic("8S 2C", "3H", pile="9C")
    assert game.refusal("8S") == "That could be 8S C, 8S D, 8S H or 8S S. Say which."
    assert game.refusal("2C H") == "Only an eight names a suit. Play 2C by itself."
    eight = first_card(game, "8S")
    for move in (CardMove(PLAY, eight), CardMove(PLAY_NAMING, eight, choice="X")):
        with pytest.raises(IllegalMove, match="An eight names a suit"):
            game.state.check(0, move, NOTHING)


@pytest.mark.parametrize("line", ["8S", "8S H"])
def test_an_eight_as_the_last_card_wins_and_no_suit_is_asked(line):
    game = classic("8S", "3H", pile="9C")
    assert game.legal() == ["8S"]
    assert game.play(line).state.position.totals == (3, 0)
    assert game.told[0] == "Ana played 8S and went out."


def test_a_named_suit_does_not_outlive_its_deal():
    game = classic("8S 2D", "3S 4S", pile="9C", rebuilds=5).play("8S H", "pass")
    state = game.state.apply(0, PASS).answered(game.deck.cards)
    order = stacked(cards("2H 3H 4H 5H 6C 7H 9H 2S 3S 4S 6S 7S 9S JS 5C"), PACK)
    game.deck.cards.update(zip(state.request.into, order, strict=True))
    game.state = settled(state.answered(NOTHING), game.deck)
    assert game.view()["suit"] == "C"
    assert game.legal() == ["5H", "6C", "draw"]


def test_a_classic_seat_may_draw_when_it_can_play_and_keeps_the_turn():
    game = classic("2C 3H", "3C", pile="9C", stock="KC KD")
    game.state.check(0, DRAW, game.deck.cards)
    assert game.play("draw").legal(0) == ["2C", "KC", "draw"]
    assert game.scene().layout.seats[0].note == "0 pts, drew 1"


def test_a_draw_from_an_empty_stock_shuffles_the_cards_under_the_top():
    game = classic("8S 2H", "3C", pile="KD 4D 9D").play("8S H")
    assert game.state.apply(1, DRAW).request.cards == tuple(cards("4D 9D KD"))
    view = game.play("draw").view(1)
    assert (view["pile"], view["suit"], view["stock"]) == (["8S"], "H", 2)
    assert view["hands"][1][1] in ("4D", "9D", "KD")
    assert game.state.to_move == {1}
    assert game.told[-1] == "The stock was rebuilt (1 of 5). Ben drew a card."


def test_the_stock_is_rebuilt_five_times_a_deal_at_most():
    game = classic("2H 3H", "3C 4S", pile="9D 9C", rebuilds=4)
    assert game.refusal("pass").startswith("You cannot pass with cards to draw.")
    game.play("draw", "9D")
    assert game.legal() == ["pass"]
    assert "has been rebuilt 5 times" in game.refusal("draw")


def test_a_pile_of_one_card_cannot_rebuild_the_stock():
    game = classic("2H", "3C", pile="9C")
    assert game.legal() == ["pass"]
    assert "the pile has no cards to spare" in game.refusal("draw")


def test_a_classic_pass_is_a_hidden_claim_too():
    game = classic("2C", "3C", pile="9C")
    game.state.check(0, PASS, NOTHING)
    with pytest.raises(IllegalMove, match="while you can play"):
        game.state.check(0, PASS, game.deck.cards)


def test_the_winner_collects_the_other_hands_and_the_next_seat_starts_a_new_deal():
    game = classic("2C", "8H KD AS", "7D 10S JH", pile="9C", totals=(5, 0, 0), rebuilds=3)
    assert game.state.apply(0, game.state.legal(0, game.deck.cards)[0]).request == Showdown()
    state = game.play("2C").state
    assert game.told[1] == "Ana won deal 1: 88 points, making 93."
    assert game.told[-1] == f"Deal 2 started with {state.position.top}."
    assert (state.position.totals, state.to_move, state.stage, state.position.rebuilds) == (
        (93, 0, 0),
        {1},
        2,
        0,
    )
    assert set(state.position.opened) == set(state.position.pile)


def test_tied_winners_each_collect_the_losers_cards():
    game = classic("2H", "3H KH", "5H", pile="9C").play("pass", "pass", "pass")
    assert game.position.totals == (13, 0, 13)
    assert (
        "Everyone passed, and the smallest hand had 1 card. "
        "Ana and Cleo won deal 1: 13 points each."
    ) in game.told


def test_a_lead_with_a_hundred_ends_the_game():
    game = classic("2C", "3H 7D", pile="9C", stock="KD 4S", totals=(90, 99)).play("2C")
    assert game.state.outcome == Outcome((0,), (1,), (100, 99))
    assert game.view()["stock_cards"] == ["KD", "4S"]
    assert game.scene().layout.tally == (
        "Ana won 10 points. Total: 100.",
        "Ben gave away 10 points. Total: 99. Cards left: 3H 7D",
        "Stock, top first: KD 4S",
        "Pile, top last: 9C 2C",
    )


def test_a_shared_lead_above_a_hundred_plays_on():
    game = classic("2H", "3H KH", "5H", pile="9C", totals=(95, 0, 95)).play("pass", "pass", "pass")
    assert game.position.totals == (108, 0, 108)
    assert not game.state.outcome


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("tc", "10C"),
        ("play 10 ♣", "10C"),
        ("9", "9H"),
        ("nine of hearts", "9H"),
        ("as", "AS"),
        ("8sh", "8S H"),
        ("8♠, ♦", "8S D"),
        ("8s name clubs", "8S C"),
        ("hearts 8", "8S H"),
        ("DRAW", "draw"),
        ("pick up", "draw"),
    ],
)
def test_input_is_forgiving(line, meant):
    game = classic("8S 9H 10C AS", "3H", pile="9C", stock="KD")
    assert game.state.read(0, line, game.deck.known(0)).text == meant


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("KD", "You have no KD to play. You have 2C 9H."),
        ("2C 9H", "A turn plays just one card. Play a club, a nine or an eight."),
        ("play", "That is not one card. Play a club, a nine or an eight."),
        ("2C 11", "That is not one card. Play a club, a nine or an eight."),
        ("draw 3", "Type draw by itself, with no card or number."),
    ],
)
def test_a_refusal_gives_the_next_step(line, reason):
    assert position("2C 9H", "3C", pile="9C", stock="KD").refusal(line) == reason


def test_a_move_out_of_turn_is_refused():
    assert position("2C", "3C", pile="9C").refusal("3C", seat=1).startswith("It is not your turn")


def test_one_key_may_repeat_a_draw_but_a_pass_is_never_routine():
    game = position("2H", "3C", pile="9C", stock="KD")
    assert [choice.routine for choice in game.scene(0).layout.choices] == ["repeat"]
    assert [choice.routine for choice in game.play("draw").scene(0).layout.choices] == [None]


@pytest.mark.parametrize("variant", CRAZY_EIGHTS.variants)
def test_the_scene_fits_its_spaces(variant):
    for at in playout(CRAZY_EIGHTS, CRAZY_EIGHTS.setup(variant, 5), Random(2)):
        scene = at.state.scene(0, at.known[0], Voice(NAMES.names, 0))
        assert len(scene.standing) <= 30
        assert all(len(pile.label) <= 12 for pile in scene.layout.centre)
        assert all(len(seat.note) <= 18 for seat in scene.layout.seats)
    assert set(CARDS).intersection(" ".join(scene.layout.tally).split()) == set(map(str, PACK))


@pytest.mark.parametrize("variant", CRAZY_EIGHTS.variants)
def test_the_rules_end_with_how_to_type_a_move(variant):
    page = CRAZY_EIGHTS.rules_text(CRAZY_EIGHTS.setup(variant))
    assert page.splitlines()[-1].startswith("To move, type")
    assert ("8S H" in page) == (variant != "house")
