"""Cards as people type them, on any keyboard."""

import pytest

from engines.cardgame.notation import read_deck
from engines.cards import PACK
from engines.registry import GAMES
from engines.setup import BadSetup
from tests.support.games import Sitting, cards

DECK = "10H QH AH KH JH 9H 7C  2S 3S 4S 5S 6S 7S 8D  7H"


def eights():
    return Sitting(GAMES["crazy-eights"], DECK, "house", 1)


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("h10", "10H"),
        ("♥Q", "QH"),
        ("♥ q", "QH"),
        ("hearts queen", "QH"),
        ("А♥", "AH"),
        ("кн", "KH"),
        ("В♥", "JH"),
        ("д♥", "QH"),
        ("7С", "7C"),
        ("٩h", "9H"),
        ("۱۰♥", "10H"),
    ],
)
def test_a_card_is_read_however_it_is_written(typed, card):
    assert read_deck(typed.replace("hearts queen", "Q h"), PACK) == tuple(cards(card))
    sitting = Sitting(GAMES["basra"], f"2S 3S 4S 5S {card} 6S 2D 3D", "house", 2)
    assert str(sitting.state.read(0, typed, sitting.deck.known(0)).held[0].card) == card


@pytest.mark.parametrize("typed", ["Hx", "♥Z", "да", "٩z"])
def test_a_refusal_quotes_what_was_typed(typed):
    assert repr(typed) in eights().refusal(typed)
    with pytest.raises(BadSetup, match=typed):
        read_deck(typed, PACK)


def test_a_cyrillic_te_could_be_two_ranks():
    assert "could be an ace or a ten" in eights().refusal("Т♥")
