"""What matters in Spades between deals, for the fitted judgement to weigh."""

from math import sqrt

from engines.bots.judgement import Features, Judge, no_features
from engines.cards import Known
from engines.spades.rules import BAG_PENALTY, BAGS_ALLOWED, Spades

_PACE, _SWING = 60, 50
"""In a deal the higher total grows by about the first, and luck moves the lead by the second."""
_BAGS_PER_DEAL = 1.2
_OUT_OF_REACH = 6


def _deals_left(position: Spades) -> float:
    return 0.5 + max(0, position.target - max(position.totals)) / _PACE


def cost_of_bags(position: Spades, seat: int) -> float:
    """A bag costs its share of the penalty, so far as the game will last until that falls due."""
    if position.played_out or not position.rules["bags"]:
        return 0
    bags = position.bags(seat)
    falls_due = min(1, _BAGS_PER_DEAL * _deals_left(position) / (BAGS_ALLOWED - bags))
    return falls_due * bags * BAG_PENALTY / BAGS_ALLOWED


def _features(position: Spades, seat: int, cards: Known) -> Features:
    """Gaps are measured against the luck that is still to come, so they suit any target."""
    found, totals = no_features(), position.totals
    swing = _SWING * sqrt(_deals_left(position))
    lead = (totals[seat] - totals[seat ^ 1]) / swing
    found["lead"] = max(-_OUT_OF_REACH, min(lead, _OUT_OF_REACH))
    for whose, each in (("own", seat), ("rival", seat ^ 1)):
        found[f"{whose} bags"] = cost_of_bags(position, each) / swing
        found[f"{whose} total near the end"] = max(0, 1 - (position.target - totals[each]) / 120)
    return found


JUDGE = Judge(lambda position: "spades-standard", _features)
