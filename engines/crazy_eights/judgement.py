"""What matters in Crazy Eights before a turn, for the fitted judgement to weigh."""

from math import exp, sqrt

from engines.bots.judgement import Features, Judge, log_odds, no_features
from engines.bots.rollouts import result_for
from engines.cardgame.position import clockwise
from engines.cards import QUEEN, SUITS, Card, Known
from engines.crazy_eights.options import PARTY, USUAL
from engines.crazy_eights.rules import EIGHT, TWO, Position, points

_SWING = 4.5
"""Times the root of the points still to play for, the lead that makes a win e times as likely."""
_POINTS_PER_DEAL = 30
_MOST_COUNTED = 10


def rough_chance(position: Position, seat: int) -> float:
    """Between `classic` deals, a lead counts for more the nearer the leader is to the target."""
    if position.played_out:
        return result_for(position, seat)
    best = max(position.totals)
    swing = _SWING * sqrt(max(position.options.target - best, 0) + _POINTS_PER_DEAL)
    weights = [exp((total - best) / swing) for total in position.totals]
    return weights[seat] / sum(weights)


def _fit(position: Position) -> str:
    variant = {USUAL: "classic", PARTY: "party"}.get(position.options)
    if position.players == 1 or not variant:
        return ""
    return f"crazy-eights-{variant if position.classic else 'house'}"


def _features(position: Position, seat: int, cards: Known) -> Features:
    found, players, stock = no_features(), position.players, len(position.stock)
    table = "duel" if players == 2 else "crowd"
    found[f"{players} players"] = 1
    rivals = clockwise(seat, players)[1:]
    if position.classic and (target := position.options.target):
        found["odds on the score"] = log_odds(rough_chance(position, seat))
        best_rival = max(position.totals[rival] for rival in rivals)
        for whose, total in (("own", position.totals[seat]), ("rival", best_rival)):
            found[f"{whose} total"] = total / target
            found[f"{whose} total near the target"] = max(0, 4 * total / target - 3)
    if position.request:
        return found | {f"{table} between deals": 1}

    stage = "" if position.classic else " early" if stock > 10 else " middle" if stock else " late"
    table += stage
    found[f"{table} stock"] = stock / 20
    found[f"stock {min(stock, _MOST_COUNTED)}"] = 1
    wait = (seat - position.turn) * position.direction % players
    found[f"{table} turn in {wait}"] = 1
    if position.owed:
        found[f"{table} {'rival' if wait else 'own'} debt"] = position.owed / 2
    rivals.sort(key=lambda rival: len(position.hands[rival]))
    for whose, each in zip(("own", "rival", "third"), (seat, *rivals), strict=False):
        hand = [cards[slot] for slot in position.hands[each]]
        for name, amount in _shape(position, hand, is_due=each == position.turn).items():
            found[f"{table} {whose} {name}"] = amount
    return found


def _shape(position: Position, hand: list[Card], *, is_due: bool) -> Features:
    plain = [card for card in hand if card.rank != EIGHT]
    suits, ranks = [card.suit for card in plain], [card.rank for card in plain]
    eights, fits = len(hand) - len(plain), any(map(position.follows, plain))
    shape: Features = {
        "cards": len(hand) / 5,
        f"holds {min(len(plain), _MOST_COUNTED)}": 1,
        f"eights {min(eights, 2)}": 1,
        f"suits {len(set(suits))}": 1,
        "ranks": len(set(ranks)) / 4,
        "longest suit": max(map(suits.count, SUITS)) / 3,
        "in suit": suits.count(position.suit) / 3,
    }
    if is_due:
        shape["fits" if fits else "needs an eight" if eights else "stuck"] = 1
    if position.options.draw_two:
        shape |= {"twos": ranks.count(TWO), "queens": ranks.count(QUEEN)}
    elif position.classic:
        shape["points"] = sum(map(points, hand)) / 40
    return shape


JUDGE = Judge(
    _fit,
    _features,
    is_at_rest=lambda position: not position.drawn,
    ahead=8,
    is_ending=lambda start, position: not (position.classic or position.stock),
    error=0.008,
)
