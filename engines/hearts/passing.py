"""What the computer passes in Hearts: whatever leaves the safest hand."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import sqrt

from engines.cards import JACK, QUEEN, SUITS, Card
from engines.hearts.rules import JACK_OF_DIAMONDS, QUEEN_OF_SPADES
from engines.tricks.counting import Suits
from engines.tricks.rules import CARDS_PASSED

_SPLITS = [n for n in product(range(CARDS_PASSED + 1), repeat=4) if sum(n) == CARDS_PASSED]
"""Each says how many cards go from each suit."""
_QUEEN_RISK = (9, 8, 6, 3.5, 1.5, 0)
_HIGH_SPADE_RISK = (4.5, 3.5, 2, 0.8, 0.2, 0)
"""Both are in points, by the number of lower spades that guard the card."""
_LENGTH_RISK = (0, 0.6, 1, 1.3, 1.5)
"""A short suit soon lets a hand throw its bad cards away."""
_SAFE_RANK, _SAFE_STEP = 4, 2
"""A suit's lowest card can duck if it is no higher than this, and each next one a step higher."""
_RISK_PER_RANK = {"C": 0.13, "D": 0.15, "H": 0.2}
_JACK_HOPE = 1.5
"""With the `jack` rule, the jack and each diamond above it are worth keeping by this much."""
_MOST_LISTED = 8


def best_passes(suits: Suits, *, has_jack_rule: bool) -> list[list[Card]]:
    """List ways to pass the worst cards of some suits, best first."""
    orders = [sorted(suits[s], key=lambda card: _urge(card, has_jack_rule))[::-1] for s in SUITS]
    risks = [
        [_risk(suit, tuple(sorted(cards[n:])), has_jack_rule) for n in range(len(cards) + 1)]
        for suit, cards in zip(SUITS, orders, strict=True)
    ]
    clubs, diamonds, hearts, spades = risks
    rated = sorted(
        (clubs[c] + diamonds[d] + hearts[h] + spades[s], (c, d, h, s))
        for c, d, h, s in _SPLITS
        if c < len(clubs) and d < len(diamonds) and h < len(hearts) and s < len(spades)
    )
    return [
        [card for cards, n in zip(orders, split, strict=True) for card in cards[:n]]
        for _, split in rated[:_MOST_LISTED]
    ]


def _urge(card: Card, has_jack_rule: bool) -> int:
    if card == QUEEN_OF_SPADES:
        return 2 * QUEEN
    return -card.rank if has_jack_rule and _may_win_the_jack(card) else card.rank


def _may_win_the_jack(card: Card) -> bool:
    return card.suit == JACK_OF_DIAMONDS.suit and card.rank >= JACK


@lru_cache(maxsize=4096)
def _risk(suit: str, cards: Sequence[Card], has_jack_rule: bool) -> float:
    """Estimate the points that keeping these cards of one suit will cost."""
    if suit == "S":
        guards = min(sum(card.rank < QUEEN for card in cards), len(_QUEEN_RISK) - 1)
        high = sum(card.rank > QUEEN for card in cards)
        if QUEEN_OF_SPADES in cards:
            return _QUEEN_RISK[min(guards + high, len(_QUEEN_RISK) - 1)] - guards / 2
        return _HIGH_SPADE_RISK[guards] * sqrt(high) - guards / 2
    excess = sum(max(0, c.rank - _SAFE_RANK - _SAFE_STEP * at) for at, c in enumerate(cards))
    length = 0 if suit == "H" else _LENGTH_RISK[min(len(cards), len(_LENGTH_RISK) - 1)]
    hope = _JACK_HOPE * sum(map(_may_win_the_jack, cards)) if has_jack_rule else 0
    return _RISK_PER_RANK[suit] * excess + length - hope
