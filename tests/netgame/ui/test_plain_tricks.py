"""A game of tricks in `plain`, where a typed number must have one meaning."""

from engines.cards import PACK
from tests.support.programs import run

BY_SUIT = " ".join(str(card) for card in sorted(PACK, key=lambda card: (card.suit, card.rank)))
"""The first seat is dealt every club."""


def played(game, lines, *options):
    arguments = "play", game, "--ui", "plain", "--seed", 1, "--name", "Ana", *options
    return " ".join(run(*arguments, lines=lines).stdout.split())


def test_a_pass_is_not_numbered_and_bare_numbers_pass_nothing():
    text = played("hearts", "2 5 9\n1\n", "--deck", BY_SUIT)
    assert text.count("The cards have no numbers now.") == 2 and "You passed" not in text
    assert "1)" not in text and "Table:" not in text
    assert text.count("Score: You 0, ") == 1, "the passes of others do not repeat the table"


def test_a_number_is_a_bid_and_then_a_choice_and_a_deal_ends_with_its_sheet():
    text = played("spades", "3\n" + "1\n" * 13)
    bidding, _, play = text.partition("You bid 3.")
    assert "1)" not in bidding and "Score: Us 0 (0 bags), Them 0 (0 bags)." in bidding
    assert "1) Lead " in play and "This trick: " in play and "Last trick: " in play
    assert "Deal 1: Us " in play
