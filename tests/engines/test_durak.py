"""Durak's rules, words and table."""

from dataclasses import replace
from random import Random

import pytest

from engines.cardgame.moves import CardMove
from engines.cards import NOTHING, Held, Show, Showdown, Turn
from engines.durak import DURAK
from engines.durak.rules import ATTACK, LACK
from engines.game import IllegalMove, Outcome
from engines.plain_deck import PlainDeck
from engines.scene import Fact, Pile
from engines.setup import BadSetup
from engines.words import Voice
from tests.support.games import NAMES, Sitting, cards, playout

ANA, BEN, CLEO, DEV = range(4)


def bout(*hands, stock="", variant="house", **fields):
    """Ana is about to attack Ben. Spades are trumps, and all other cards are discarded."""
    game = Sitting(DURAK, " ".join([*hands, stock]), variant, len(hands))
    slots = iter(game.deck.cards)
    dealt = [tuple(next(slots) for _ in place.split()) for place in (*hands, stock)]
    game.deck.answer(Show(tuple((s, slot) for s in range(len(hands)) for slot in dealt[s])))
    game.position = replace(
        game.position,
        hands=tuple(dealt[:-1]),
        stock=dealt[-1],
        discard=tuple(slots),
        opened={},
        trump=cards("AS")[0],
        attacker=ANA,
        defender=BEN,
        **fields,
    )
    return game


def hand(game, seat):
    return " ".join(game.view(seat)["hands"][seat])


def roles(game):
    return game.view()["attacker"], game.view()["defender"]


def notes(game):
    return [f"{seat.part} {seat.note}".strip() for seat in game.scene().layout.seats]


def calls(deck, variant="house", first_seat=0):
    """The moments of a two-player trump call. The bottom card is AS unless all are listed."""
    plain = PlainDeck(Random(0), cards(deck))
    moments = playout(DURAK, DURAK.setup(variant, 2), Random(0), first_seat, plain)
    return [at for at in moments if at.state.awaits_automatic], plain


LOW_TRUMP_WITH_BEN = "2C 3C 4C 5C 6C 9S  2D 3D 4D 5D 6D 3S"


@pytest.mark.parametrize(
    ("variant", "size"), [("house", 52), ("podkidnoy", 36), ("perevodnoy", 36)]
)
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_six_cards_each_and_the_bottom_card_sets_trumps(variant, size, players):
    view = Sitting(DURAK, variant=variant, players=players).view()
    assert [len(each) for each in view["hands"]] == [6] * players
    assert (view["stock"], view["trump"]) == (size - 6 * players, "AS")
    assert set(view) == {"hands", "stock", "trump", "table", "attacker", "defender", "taking"}


def test_four_play_by_default_and_seven_cannot():
    assert DURAK.setup().players == 4
    with pytest.raises(BadSetup):
        DURAK.setup(players=7)


def test_dealing_starts_with_the_first_seat():
    assert hand(Sitting(DURAK, LOW_TRUMP_WITH_BEN, players=2, first_seat=1), BEN).endswith("6C 9S")


def test_the_lowest_trump_attacks_first_and_only_that_card_is_shown():
    game = Sitting(DURAK, LOW_TRUMP_WITH_BEN, players=2)
    assert roles(game) == (BEN, ANA)
    assert sorted(game.position.opened.values()) == cards("3S AS")


def test_trumps_are_called_upwards_one_seat_at_a_time():
    moments, _ = calls(LOW_TRUMP_WITH_BEN)
    assert [(at.state.to_move, at.move.text) for at in moments] == [
        ({ANA}, "lack 2S"),
        ({BEN}, "lack 2S"),
        ({ANA}, "lack 3S"),
        ({BEN}, "show 3S"),
    ]
    assert [at.state.describe(at.seat, at.move, NAMES) for at in moments] == [
        *[""] * 3,
        "Ben showed 3S, the lowest trump, and will attack first.",
    ]


def test_the_bottom_card_is_not_called():
    pack = [str(card) for card in DURAK.variants["podkidnoy"].pack]
    moments, _ = calls(" ".join([*pack[1:], "6C"]), "podkidnoy")
    assert [at.move.text for at in moments] == ["show 7C"]


def test_with_no_trump_dealt_the_first_seat_attacks():
    deck = "2C 3C 4C 5C 6C 7C 2D 3D 4D 5D 6D 7D"
    assert roles(Sitting(DURAK, deck, players=2, first_seat=1)) == (BEN, ANA)
    moments, _ = calls(deck, first_seat=1)
    assert [at.state.describe(at.seat, at.move, NAMES) for at in moments] == [
        *[""] * 23,
        "Nobody was dealt a trump, so Ben will attack first.",
    ]


def test_a_false_lack_is_caught_only_by_knowing_the_hand():
    moments, deck = calls(LOW_TRUMP_WITH_BEN)
    state = moments[-1].state
    lie = state.read(BEN, "lack 3S", NOTHING)
    state.check(BEN, lie, NOTHING)
    with pytest.raises(IllegalMove, match="You hold 3S, so you must show it"):
        state.check(BEN, lie, deck.cards)


def test_only_the_called_seat_answers_and_only_for_the_called_card():
    moments, deck = calls(LOW_TRUMP_WITH_BEN)
    state = moments[0].state
    with pytest.raises(IllegalMove, match="not your turn"):
        state.check(BEN, CardMove(LACK, targets=tuple(cards("2S"))), NOTHING)
    for line in ("lack 3S", "show 9S", "show"):
        with pytest.raises(IllegalMove, match="being called is 2S"):
            state.check(ANA, state.read(ANA, line, deck.known(ANA)), NOTHING)


def test_the_attacker_opens_with_cards_of_one_rank():
    game = bout("4C 4H 9D", "5C 6C 7C", "4D")
    assert game.legal() == ["attack 4C", "attack 4H", "attack 9D", "attack 4C 4H"]
    assert game.refusal("4C 9D") == "4C and 9D differ in rank: attack with one rank at a time."
    assert game.refusal("pass").startswith("You must open the bout")
    assert game.refusal("4D", CLEO).startswith("It is not your turn")


def test_an_attack_cannot_outnumber_the_defenders_hand():
    game = bout("4C 4D 4H", "5C 6C")
    assert game.refusal("4C 4D 4H") == "The defender holds 2 cards. Play at most 2 cards."
    assert game.play("4C 4D").refusal("4H", ANA) == (
        "The defender holds 2 cards and already faces 2. No more can be thrown in."
    )


def test_an_attack_that_names_a_card_twice_is_refused():
    game = bout("4C 4D", "5C 6C")
    before = game.state
    assert game.refusal("attack 4C 4C") == "4C is named twice. Name each card once."
    assert game.state == before
    with pytest.raises(IllegalMove, match="named twice"):
        before.check(ANA, CardMove(ATTACK, (Held(cards("4C")[0], 0),) * 2), NOTHING)


def test_others_may_throw_in_but_not_pass_while_play_waits_for_the_defender():
    game = bout("4C 9C", "5C 6C 7C", "4D 8D").play("4C")
    assert game.state.to_move == {BEN}
    assert game.legal(CLEO) == ["attack 4D"]
    assert game.refusal("8D", CLEO) == "8D matches no rank on the table: throw in a four."
    assert game.refusal("pass", CLEO).startswith("It is the defender's turn")
    assert game.refusal("take", CLEO) == "Only the defender can take. Throw in or wait."
    assert game.play("4D", seat=CLEO).view()["table"] == [["4C", None], ["4D", None]]


def test_a_defending_cards_rank_can_be_thrown_in():
    game = bout("4C 5D 9C", "5C 6C 7C").play("4C", "5C")
    assert game.legal(ANA) == ["attack 5D", "pass"]


def test_a_higher_card_of_the_suit_or_a_trump_beats():
    game = bout("9H 2C", "2S 6H 10H AD").play("9H")
    assert game.legal() == ["beat 9H with 10H", "beat 9H with 2S", "take"]
    assert game.refusal("6H") == "6H does not beat 9H: play a higher heart or a spade."
    assert game.refusal("pass") == "The defender cannot pass. Beat 9H, or take."


def test_only_a_higher_trump_beats_a_trump():
    game = bout("9S 2C", "2S 10S AH").play("9S")
    assert game.legal() == ["beat 9S with 10S", "take"]
    assert game.refusal("AH") == "AH does not beat 9S: play a higher spade."


def test_only_a_trump_beats_an_ace():
    assert bout("AH", "KH").play("AH").refusal("KH") == "KH does not beat AH: play a spade."


def test_the_prompt_names_up_to_three_attacks():
    def prompt(attack):
        return bout("4C 4D 4H 4S", "5C 6C 7D 9H").play(attack).scene(BEN).prompt

    assert "Beat 4C, 4D and 4H, each with" in prompt("4C 4D 4H")
    assert "Beat each attack with" in prompt("4C 4D 4H 4S")


def test_a_card_is_beaten_only_once():
    game = bout("4C 4D", "5C 6C 7D").play("4C 4D", "5C")
    assert game.refusal("beat 4C with 6C") == "There is no 4C to beat. Beat 4D, or take."


def test_the_defender_cannot_move_once_all_is_beaten_or_after_taking():
    assert "everything is beaten" in bout("4C 9C", "5C 6C").play("4C", "5C").refusal("take", BEN)
    assert "you are taking" in bout("4C 9C", "5C 4D").play("4C", "take").refusal("5C", BEN)


def test_deflecting_makes_the_defender_the_attacker():
    game = bout("4C 9C", "4D 4H", "5C 6C 7C").play("4C", "deflect 4D 4H")
    assert roles(game) == (BEN, CLEO)
    assert game.told[-1] == "Ben deflected to Cleo with 4D 4H."
    assert hand(game, BEN) == ""


def test_deflecting_needs_the_attacks_rank_and_nothing_beaten():
    game = bout("4C 4D", "4H 5C 9D", "6C 7C 8C").play("4C 4D")
    assert game.refusal("deflect 5C") == "Deflect with the attack's rank only: add a four."
    assert game.play("5C").refusal("deflect 4H").startswith("It is too late to deflect")


def test_deflecting_stays_within_the_next_seats_cap():
    game = bout("4C 9C", "4D 4H", "5C 6C").play("4C")
    assert game.legal() == ["deflect 4D", "deflect 4H", "take"]
    assert game.refusal("4D 4H") == (
        "The next player holds 2 cards, too few to face 3. Deflect with at most 1 card."
    )


def test_a_deflection_skips_a_seat_that_is_out_but_not_one_that_has_just_emptied_its_hand():
    game = bout("4C 8C 9C", "4D 5D", "", out=frozenset([CLEO]))
    assert roles(game.play("4C", "4D")) == (BEN, ANA)
    game = bout("4C 7C 8C 9C", "4D 5D", "4H").play("4C").play("4H", seat=CLEO)
    assert game.legal() == ["take"]


def test_perevodnoy_has_deflecting_and_podkidnoy_has_not():
    hands = "7C 8C 9C", "7D 8D"
    assert "deflect 7D" in bout(*hands, variant="perevodnoy").play("7C").legal()
    game = bout(*hands, variant="podkidnoy").play("7C")
    assert game.legal() == ["take"]
    assert game.refusal("deflect 7D").startswith("There is no deflecting in podkidnoy")


@pytest.mark.parametrize("variant", DURAK.variants)
def test_only_house_allows_more_than_six_attack_cards(variant):
    game = bout("7C 7D 7H 7S 8D 8H 8S AC", "8C 9C 9D 9H JC JD JH QC QD", variant=variant)
    game.play("7C 7D 7H 7S", "8C", "take")
    if variant == "house":
        assert len(game.play("8D 8H 8S").view()["table"]) == 7
    else:
        assert (
            game.refusal("8D 8H 8S") == "A bout has at most 6 attack cards. Play at most 2 cards."
        )
        assert game.play("8D 8H").told[-1] == "Ana threw in 8D 8H. Ben took 7 cards."


def test_play_waits_for_every_seat_with_cards_even_if_it_has_nothing_to_throw_in():
    game = bout("4C", "5C 6C", "KD", "QD").play("4C", "5C")
    assert game.state.to_move == {CLEO, DEV}
    assert (game.legal(ANA), game.legal(CLEO)) == ([], ["pass"])


@pytest.mark.parametrize("answer", ["6D", "take"])
def test_a_pass_holds_until_a_card_is_beaten_or_the_defender_takes(answer):
    game = bout("4C 4H", "5C 6D 7C 8C", "4D KD").play("4C", "5C", "pass", "4D")
    assert game.refusal("4H", ANA).startswith("It is not your turn: you have passed.")
    assert game.play(answer).legal(ANA) == ["attack 4H", "pass"]


def test_a_pass_holds_while_others_throw_in_to_a_defender_who_is_taking():
    game = bout("4C 4H", "5C 6D 7C 8C", "4D KD").play("4C", "take", "pass", "4D")
    assert game.state.to_move == {CLEO}


def test_a_taker_with_two_cards_who_faces_one_is_given_one_more_not_two():
    game = bout("4C 4D 4H", "8D 9D").play("4C", "take")
    assert game.legal() == ["attack 4D", "attack 4H", "pass"]
    assert game.refusal("4D 4H").endswith("Play at most 1 card.")
    assert hand(game.play("4D"), BEN) == "4C 4D 8D 9D"


def test_a_beaten_bout_is_discarded_and_the_defender_attacks():
    game = bout("4C 9C", "5C 6C", "KD")
    stage = game.state.stage
    game.play("4C", "5C", "pass", "pass")
    assert (roles(game), hand(game, BEN), game.view()["table"]) == ((BEN, CLEO), "6C", [])
    assert game.state.stage != stage
    assert game.told == [
        "Ana attacked Ben with 4C.",
        "Ben beat 4C with 5C.",
        "Ana passed.",
        "Cleo passed. 2 cards were discarded.",
    ]


def test_a_taker_picks_up_everything_and_misses_their_attack():
    game = bout("4C 4D 9C", "5C 6C 7C", "KD").play("4C 4D", "5C", "take", "pass", "pass")
    assert (roles(game), hand(game, BEN)) == ((CLEO, ANA), "4C 4D 5C 6C 7C")
    assert game.told[2:] == ["Ben chose to take.", "Ana passed.", "Cleo passed. Ben took 3 cards."]


def test_hands_refill_attacker_first_and_defender_last():
    game = bout("4C 2D 3D 6D 7D 8D", "5C", "2H 3H 6H 7H 8H", stock="JC QC KC").play("4C", "5C")
    assert [hand(game, seat)[-2:] for seat in (ANA, CLEO, BEN)] == ["JC", "QC", "KC"]
    assert game.told[-1].endswith("The stock ran out.")


def test_after_a_deflection_the_latest_attacker_refills_first():
    game = bout("4C 9H", "4D", "5C 5D", stock="KC").play("4C", "4D", "5C", "5D")
    assert (hand(game, ANA), hand(game, BEN)) == ("9H", "KC")


def test_a_defender_who_beats_with_their_last_card_refills_and_attacks():
    game = bout("4C 2D 3D 6D 7D 8D", "5C", stock="9C 10C JC QC KC AC 2H AS").play("4C", "5C")
    assert (roles(game), hand(game, BEN)) == ((BEN, ANA), "2H 10C JC QC KC AC")


def test_the_trump_card_is_drawn_last_and_needs_no_showing():
    game = bout("4C 9C", "5C 6C", stock="AS")
    game.position = replace(game.position, opened={4: cards("AS")[0]})
    game.play("4C", "5C")
    after = game.state.apply(ANA, game.state.read(ANA, "pass", NOTHING))
    assert after.request is None
    assert "AS" in after.view(ANA, NOTHING)["hands"][ANA]


def test_when_the_seat_due_to_attack_has_gone_out_the_next_attacks():
    game = bout("4C 9C", "5C", "KD").play("4C", "5C")
    assert roles(game) == (CLEO, ANA)
    assert game.told[-1].endswith("Ben went out.")
    assert game.refusal("pass", BEN).startswith("You are out")


def test_the_last_seat_with_cards_is_the_fool():
    game = bout("4C", "5D 6D", "4D").play("4C", "take", "4D")
    assert game.state.outcome == Outcome(winners=(ANA, CLEO), losers=(BEN,))
    assert game.told[-2] == "Cleo threw in 4D. Ben took 2 cards. Ana and Cleo went out."
    assert game.view()["hands"] == [[], ["4C", "4D", "5D", "6D"], []]
    assert game.scene(ANA).layout.tally == (
        "Ben ended as the fool, with 4 cards left.",
        "Out in time: you and Cleo.",
    )
    assert game.refusal("4C", BEN) == "The game is over."


def test_there_is_no_outcome_until_the_showdown():
    game = bout("4C", "5D").play("4C")
    after = game.state.apply(BEN, game.state.read(BEN, "take", NOTHING))
    assert (after.request, after.outcome) == (Showdown(), None)


def test_beating_the_last_card_with_the_last_card_is_a_draw():
    game = bout("6C", "9C").play("6C", "9C")
    assert game.state.outcome == Outcome((), ())
    assert game.told[-1] == "The last players went out together: no fool."


def test_seats_that_were_out_before_a_draw_win():
    game = bout("6C", "9C", "", out=frozenset([CLEO])).play("6C", "9C")
    assert game.state.outcome == Outcome((CLEO,), ())
    assert game.scene().layout.tally[1:] == ("Out in time: Cleo.", "Drawn: Ana and Ben.")


def test_fifty_bouts_with_no_discard_and_no_draw_end_the_game():
    game = bout("2C 3C", "4D 5D", "6H 7H", "", out=frozenset([DEV]))
    while not game.state.outcome:
        legal = game.legal()
        game.play(legal[-1] if game.view()["table"] else legal[0])
    assert (game.state.stage, game.state.outcome) == (50, Outcome((DEV,), ()))
    assert game.told[-1] == "50 bouts passed with no card discarded or drawn: no fool."


@pytest.mark.parametrize(("stock", "answer"), [("", "5C"), ("AS", "take")])
def test_a_discard_or_a_drawn_card_restarts_the_count_of_idle_bouts(stock, answer):
    game = bout("4C 9C", "5C 6D", stock=stock, idle_bouts=49).play("4C", answer, "pass")
    assert (game.state.outcome, game.position.idle_bouts) == (None, 0)


def test_going_out_in_the_fiftieth_idle_bout_still_counts():
    assert bout("4C", "5D", idle_bouts=49).play("4C", "take").state.outcome.losers == (BEN,)
    game = bout("4C", "5D", "6D", idle_bouts=49).play("4C", "take")
    assert game.state.outcome == Outcome((ANA,), ())


@pytest.mark.parametrize(
    "line", ["10h", "T♥", "ten", "BEAT 4h WITH th", "10H on 4H", "4h,10h", "cover 4", "beat 4H"]
)
def test_a_defence_can_be_typed_in_many_ways(line):
    assert bout("4H 9C", "10H 2C").play("4H", line).view()["table"] == [["4H", "10H"]]


def test_unclear_lines_ask_for_more():
    game = bout("4H 8C 9C", "4S 10H").play("throw in 4")
    assert game.refusal("4S") == "That could be beat 4H with 4S or deflect 4S. Say which."
    assert game.refusal("beat 4H") == (
        "Name both cards, as in beat 4H with 10H. You can use 10H or 4S."
    )
    assert game.refusal("take 4H") == "Type take by itself, with no cards."
    assert game.refusal("beat").startswith("Beat one card at a time")
    assert game.refusal("JH") == "You have no JH to play. You have 4S 10H."


def test_the_history_speaks_to_you_and_names_the_trumps():
    game = bout("4C", "5C").play("4C")
    move = game.state.read(BEN, "take", NOTHING)
    assert game.state.describe(BEN, move, Voice(NAMES.names, BEN)) == (
        "You took 1 card. Ana went out."
    )
    deck = PlainDeck(Random(0), [])
    moments = playout(DURAK, DURAK.setup(), Random(0), deck=deck)
    at = next(at for at in moments if isinstance(at.state.request, Turn))
    assert at.state.describe_answer(at.answer, NAMES) == "The bottom card, AS, made spades trumps."


def test_the_scene_shows_the_stock_each_pair_and_the_discard():
    game = bout("4C 4D", "5C 6D 7C", stock="KD AS").play("4C 4D", "5C")
    scene = game.scene(BEN)
    assert (scene.standing, scene.prompt) == (
        "bout 1, trumps spades",
        "Beat 4D with a higher diamond or a trump. Or take the 3 cards.",
    )
    assert scene.layout.centre == (
        Pile((None, *cards("AS")), "stock 2", "stock", 2),
        Pile(tuple(cards("4C 5C")), "beaten"),
        Pile(tuple(cards("4D")), "to beat"),
        Pile((None,), "discard 45", "discard", 45),
    )
    beat = scene.layout.choices[0]
    assert ([*beat.cards, *beat.targets], beat.summary) == (cards("6D 4D"), "Beat 4D with 6D")


def test_an_attacker_who_has_passed_is_still_the_attacker():
    game = bout("4C 4D", "5C 6D", "KD").play("4C", "5C").play("pass", seat=ANA)
    assert notes(game) == ["ATTACKER passed", "DEFENDER", ""]


def test_trumps_are_a_fact_of_the_table_when_no_card_shows_them():
    scene = Sitting(DURAK, "", "perevodnoy", 6).scene(ANA)
    assert not any(pile.faces for pile in scene.layout.centre)
    assert Fact("trumps spades", is_stressed=True, suit="S", name="trumps") in scene.facts


def test_a_stock_of_one_is_the_trump_card_alone():
    assert bout("4C", "5C", stock="AS").scene().layout.centre[0].faces == tuple(cards("AS"))
    assert bout("4C", "5C").scene().layout.centre[0] == Pile((), "stock 0", "stock", 0)


def test_notes_give_each_seats_part_and_passing_is_routine():
    game = bout("4C 4D", "5C 6D", "KD", "", out=frozenset([DEV])).play("4C")
    assert notes(game) == ["ATTACKER", "DEFENDER", "", "out"]
    game.play("take").play("pass", seat=CLEO)
    assert notes(game) == ["ATTACKER", "DEFENDER taking", "passed", "out"]
    assert (
        game.scene(ANA).prompt == "Throw in a four to add to the attack (1 card at most), or pass."
    )
    assert [choice.routine for choice in game.scene(ANA).layout.choices] == [None, "pass"]


@pytest.mark.parametrize("variant", DURAK.variants)
def test_the_rules_page_fits_the_variant(variant):
    page = DURAK.rules_text(DURAK.setup(variant))
    assert ("deflect" in page.lower()) == (variant != "podkidnoy")
    assert ("36 cards" in page) == ("at most 6 attack cards" in page) == (variant != "house")
