"""What the computer bids in Spades: the tricks that its hand counts, or nil if it can duck."""

from math import prod

from engines.cards import ACE, KING, QUEEN, Card
from engines.spades.rules import TRICKS, Spades
from engines.tricks.counting import Suits

_HONOURS = {
    ACE: (1, 1, 1, 0.95, 0.9, 0.75, 0.5),
    KING: (0.15, 0.7, 0.7, 0.6, 0.45, 0.25, 0),
    QUEEN: (0, 0.15, 0.35, 0.25, 0.1, 0, 0),
}
"""Each takes this many tricks outside spades, by the length of its suit, from one card up."""
_RUFFS = (1.3, 0.7, 0.2)
"""A suit of no cards, one or two lets this many spare spades win."""
_HIGH_SPADE, _LONG_SPADE = 0.9, 0.7
"""A guarded honour in spades takes this many tricks, and so does each spade after the third."""
_STRAYS = 0.4
"""Any hand picks up this many tricks with cards that it did not count."""
_CAUTION = 0.4
"""A trick too few costs far more than a bag, so this much is left unbid."""

_GOOD_NIL, _NIL_PER_TRICK = 0.38, 0.05
"""Nil needs this chance, and this much more for each trick that the hand could bid instead."""
_COVER = 0.03
"""Its chance grows by this for each trick that the partner has bid above the average."""
_NIL_ACES = (0.9, 0.7, 0.45, 0.1)
"""An ace outside spades sinks a nil this often, by the number of lower cards that go with it."""
_NIL_SPADES = (0.02, 0.07, 0.2, 0.7)
"""Even the lowest spade does so this often, by the same number."""


def best_bid(position: Spades, seat: int, suits: Suits) -> int:
    tricks, partner = expected_tricks(suits), position.bids[seat ^ 2]
    cover = 0 if partner is None else _COVER * (partner - TRICKS / 4)
    if partner != 0 and nil_chance(suits) + cover > _GOOD_NIL + _NIL_PER_TRICK * tricks:
        return 0
    return min(max(1, round(tricks - _CAUTION)), position.allowed_bids(seat)[-1])


def expected_tricks(suits: Suits) -> float:
    spades = suits["S"]
    plain = [cards for suit, cards in suits.items() if suit != "S"]
    honours = sum(
        _HONOURS[card.rank][min(len(cards), len(_HONOURS[ACE])) - 1]
        for cards in plain
        for card in cards
        if card.rank in _HONOURS
    )
    # A high spade wins if the hand has a lower one to spend on each higher one that it lacks.
    high = sum(
        card.rank >= QUEEN - 1 and at >= ACE - card.rank - (len(spades) - 1 - at)
        for at, card in enumerate(spades)
    )
    long = min(max(0, len(spades) - 3), len(spades) - high)
    ruffs = sum(_RUFFS[len(cards)] for cards in plain if len(cards) < len(_RUFFS))
    spare = len(spades) - high - long
    sure = min(long, max(0, len(spades) - 5))  # By then, nobody else has a spade left.
    trumps = _HIGH_SPADE * high + _LONG_SPADE * (long - sure) + sure
    return honours + trumps + min(ruffs, spare) + _STRAYS


def nil_chance(suits: Suits) -> float:
    """Estimate the chance that a hand can lose every trick, with a partner's help."""
    return prod(
        1 - _nil_danger(card, at) for cards in suits.values() for at, card in enumerate(cards[:4])
    )


def _nil_danger(card: Card, lower: int) -> float:
    """Estimate how often a card has to win, when the hand has this many lower in its suit."""
    height = (card.rank - 2) / (ACE - 2)
    if card.suit == "S":
        return max(_NIL_SPADES[lower], height**3)
    return _NIL_ACES[lower] * height ** (4 + lower)
