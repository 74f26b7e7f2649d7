"""Other packages' trick-taking games, made of the public parts alone."""

from random import Random

import pytest

import engines as e
from engines.bots.duel import play_game
from engines.cards import JOKERS, PACK, Pass
from engines.plain_deck import PlainDeck
from tests.support.bots import stop_after
from tests.support.games import NAMES, Sitting, playout

TARGET = {"target": e.Rule(10, range(100), "")}


class BlackMaria(e.Tricks):
    """Three pass to the seat before, and avoid hearts."""

    hand_size, pass_to, lowest_wins = 5, -1, True

    def barred(self, card):
        return "Not yet." if card.suit == "H" and not self.taken else ""

    def points(self):
        hearts = [w for cards, w in self.taken for _, card in cards if card.suit == "H"]
        return [hearts.count(seat) for seat in range(3)]


class OhWell(e.Tricks):
    """Partners bid on hands that grow, with a card turned up for trumps."""

    has_partners = True

    @property
    def hand_size(self):
        return min(self.deal, 12)

    @property
    def trumps(self):
        return self.turned[0].suit if self.turned else None

    def after_deal(self):
        return self.turn_up()

    def allowed_bids(self, seat):
        return range(self.hand_size + 1)


def cost(table, hand, move):
    assert set(move.cards) <= set(hand) and len(hand) <= table.hand_size
    return move.cards or move.text


def game_of(rules, players, pack=PACK):
    variants = {"house": e.Variant([players], TARGET, pack)}
    return e.trick_game(rules, "test", "Test", 1, variants, lambda setup: "", cost)


GAMES = {"passing": game_of(BlackMaria, 3), "bidding": game_of(OhWell, 4)}


@pytest.mark.parametrize("name", GAMES)
def test_such_a_game_is_played_out_and_every_move_passes_the_audit(name):
    game, rng = GAMES[name], Random(0)
    deck = PlainDeck(rng)
    moments = list(playout(game, game.setup(), rng, deck=deck))
    for at in moments:
        assert at.state.pieces(deck.cards).keys() == set(PACK) and at.state.digest()
        assert at.state.scene(at.seat, at.known[at.seat], NAMES).standing
        if at.move:
            at.state.check(at.seat, at.move, deck.cards)
    end = moments[-1].state
    assert max(end.outcome.scores) >= 10
    assert any(isinstance(at.state.request, Pass) for at in moments) == (name == "passing")
    assert end.outcome.winners in ([(0,), (1,), (2,)] if name == "passing" else [(0, 2), (1, 3)])


@pytest.mark.parametrize("name", GAMES)
def test_its_rule_of_thumb_gives_it_every_level_and_sees_only_its_own_hand(name):
    game = GAMES[name]
    setup = game.setup(rules={"target": 3})
    bots = [game.bots[level] for level in ("easy", "normal", "hard", "hard")[: setup.players]]
    assert play_game(game, setup, bots, "0", lambda: stop_after(12)).winners


def test_its_pass_goes_where_it_says():
    sitting = Sitting(GAMES["passing"], "2C 3C 4C 5C 6C 2D 3D 4D 5D 6D 2S 3S 4S 5S 6S")
    sitting.play("pass 2C 3C 4C", "pass 2D 3D 4D", "pass 2S 3S 4S")
    assert sitting.view(0)["hands"][0] == ["2D", "3D", "4D", "5C", "6C"]


@pytest.mark.parametrize("pack", [(), PACK[:14], PACK + JOKERS])
def test_a_pack_that_will_not_do_is_named_when_the_game_is_made(pack):
    with pytest.raises(ValueError, match="no jokers, and 5 cards for each of 3 seats"):
        game_of(BlackMaria, 3, pack)
