"""What matters in Hearts between deals, for the fitted judgement to weigh."""

from math import exp, sqrt

from engines.bots.judgement import Features, Judge, log_odds, no_features
from engines.cards import Known
from engines.hearts.rules import ALL_POINTS, Hearts

_PACE, _SWING = 8, 7
"""In a deal the highest total grows by about the first, and luck moves a total by the second."""
_OUT_OF_REACH = 5


def _features(position: Hearts, seat: int, cards: Known) -> Features:
    """Gaps are measured against the luck that is still to come, so they suit any target."""
    found, own = no_features(), position.totals[seat]
    to_go = max(0, position.target - max(position.totals))
    swing = _SWING * sqrt(0.5 + to_go / _PACE)
    rivals = sorted(total for other, total in enumerate(position.totals) if other != seat)
    gaps = [max(-_OUT_OF_REACH, min((total - own) / swing, _OUT_OF_REACH)) for total in rivals]
    found["odds"] = log_odds(1 / (1 + sum(exp(-gap) for gap in gaps)))
    found |= {f"lead over rival {place}": gap for place, gap in enumerate(gaps, 1)}
    found["near the end"] = max(0, 1 - to_go / ALL_POINTS)
    found["own total near the end"] = max(0, 1 - (position.target - own) / ALL_POINTS)
    return found


JUDGE = Judge(lambda position: "hearts-standard", _features)
