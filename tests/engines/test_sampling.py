"""A guess at the hidden cards agrees with everything that the seat has seen."""

from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from engines.bots.sampling import DealSampler
from engines.cards import CARDS, Showdown, Shuffle
from engines.crazy_eights import CRAZY_EIGHTS
from engines.crazy_eights.rules import DRAW
from engines.durak import DURAK
from engines.game import PastMove, Sight
from engines.registry import GAMES
from tests.support.games import Sitting, changed, playout

DENIALS = {"crazy-eights": ("draw", "pass"), "durak": ("lack",)}
DENIALS |= dict.fromkeys(["hearts", "spades"], ("play", "lack"))
EVERY_TABLE = [
    (game.name, variant, players)
    for game in GAMES.values()
    for variant, offer in game.variants.items()
    for players in offer.players
    if offer.pack
]


def sights(game, variant, players, seed, moments=700):
    """What some seat has seen at each move of a random game."""
    rng, past = Random(seed), []
    for moment in islice(playout(game, game.setup(variant, players), rng), moments):
        if isinstance(moment.state.request, Showdown):
            past = []
        elif moment.move:
            seat, pack = rng.randrange(players), game.variants[variant].pack
            yield Sight(moment.state, seat, moment.known[seat], tuple(past), pack)
            logged, _ = moment.state.logged_form(moment.move)
            past.append(PastMove(moment.state, moment.seat, logged))


def guesses(game, sight, count):
    deals, rng = DealSampler(sight, DENIALS.get(game.name, ())), Random(0)
    return [deals.sample(rng) for _ in range(count)]


def shuffles(sight):
    requests = (state.apply(seat, move).request for state, seat, move in sight.past)
    return [request for request in requests if isinstance(request, Shuffle)]


def sight_after(game, *lines):
    """Seat 0's, in a sitting of Crazy Eights."""
    past = []
    for line in lines:
        [seat] = game.state.to_move
        past.append(PastMove(game.state, seat, game.state.read(seat, line, game.deck.known(seat))))
        game.play(line)
    return Sight(game.state, 0, game.deck.known(0), past, CRAZY_EIGHTS.variants["house"].pack)


@pytest.mark.parametrize(("name", "variant", "players"), EVERY_TABLE)
def test_a_guess_is_a_whole_pack_that_agrees_with_all_that_was_seen(name, variant, players):
    game = GAMES[name]
    every = list(sights(game, variant, players, seed=players))
    for sight in [*Random(0).sample(every, min(10, len(every))), every[-1]]:
        state = sight.state
        for deal in guesses(game, sight, 2):
            assert state.pieces(deal) == Counter(sight.pack)
            assert state.position.opened.items() <= deal.items()
            assert all(deal[slot] == sight.known[slot] for slot in deal.keys() & sight.known)
            assert state.legal(sight.seat, deal) == sight.legal
            for before, seat, move in sight.past:
                before.check(seat, move, deal)


@pytest.mark.parametrize("players", [2, 3, 5])
def test_a_rebuilt_stock_holds_just_the_cards_that_were_shuffled_into_it(players):
    most = 0
    for sight in islice(sights(CRAZY_EIGHTS, "classic", players, seed=1), 0, None, 12):
        rebuilds = shuffles(sight)
        most = max(most, len(rebuilds))
        for deal in guesses(CRAZY_EIGHTS, sight, 2):
            for shuffle in rebuilds:
                assert sorted(deal[slot] for slot in shuffle.into) == list(shuffle.cards)
    assert most > 1


def test_every_card_drawn_before_the_last_is_one_that_could_not_be_played():
    game = Sitting(CRAZY_EIGHTS, "2C 3C 4C 5C 6C 3H 4H 5H 6H 7H KC 7C 9H 10H JC")
    sight = sight_after(game, "2C", "draw", "draw", "draw")
    *stuck, last = game.position.hands[1]
    deals = guesses(CRAZY_EIGHTS, sight, 100)
    assert not any(game.position.follows(deal[slot]) for deal in deals for slot in stuck)
    assert any(game.position.follows(deal[last]) for deal in deals)


def test_a_classic_draw_is_a_choice_and_says_nothing():
    game = Sitting(CRAZY_EIGHTS, "2C 3C 4C 5C 6C 7C 9C 3H 4H 5H 6H 7H 9H 10H KC", "classic")
    deals = guesses(CRAZY_EIGHTS, sight_after(game, "2C", "draw"), 50)
    assert any(game.position.follows(deal[game.position.hands[1][0]]) for deal in deals)


def test_trumps_that_nobody_showed_are_in_the_stock():
    called = (
        s for seed in range(9) for s in sights(DURAK, "house", 2, seed) if s.state.position.bout
    )
    sight = next(
        sight for sight in called if len(sight.past) > 6 and not sight.state.position.discard
    )
    lacked = {move.targets[0] for _, _, move in sight.past[:4]}
    for deal in guesses(DURAK, sight, 30):
        assert lacked <= {deal[slot] for slot in sight.state.position.stock}


def test_every_unseen_card_is_about_as_likely_in_a_hand():
    game = Sitting(CRAZY_EIGHTS)
    deals = guesses(CRAZY_EIGHTS, sight_after(game), 1000)
    counts = Counter(deal[slot] for deal in deals for slot in game.position.hands[1])
    assert len(counts) == 46
    assert 70 < min(counts.values()) <= max(counts.values()) < 150


def test_denials_that_cannot_all_be_true_still_give_a_whole_pack():
    game = Sitting(CRAZY_EIGHTS, "2C 3C 4C 5C 6C 3H 4H 5H 6H 7H KC")
    sight, state = sight_after(game, "2C"), game.state
    tops = [
        {**state.position.opened, state.position.pile[-1]: CARDS[f"2{suit}"]} for suit in "CDHS"
    ]
    lies = [PastMove(changed(state, opened=opened), 1, DRAW) for opened in tops]
    for deal in guesses(CRAZY_EIGHTS, replace(sight, past=lies), 5):
        assert state.pieces(deal) == Counter(sight.pack)


def test_each_hidden_card_has_its_turn_in_the_other_hand_before_any_has_a_second():
    basra = Sitting(GAMES["basra"], "5C 5D 9C 9D 5H 9H JC 2H")
    sight = Sight(basra.state, 0, basra.deck.known(0), (), GAMES["basra"].variants["house"].pack)
    hand = basra.state.position.hands[1]
    held = Counter(deal[slot] for deal in guesses(GAMES["basra"], sight, 22) for slot in hand)
    assert len(held) == 44 and set(held.values()) == {2}
