"""What matters in Durak between two bouts, for the fitted judgement to weigh."""

from engines.bots.judgement import Features, Judge, no_features
from engines.cardgame.position import clockwise
from engines.cards import ACE, Card, Known
from engines.durak.options import VARIANTS
from engines.durak.rules import Position

_MOST_COUNTED = 9
_FEW_CARDS = 16


def _fit(position: Position) -> str:
    return f"durak-{position.variant}" if position.rules == VARIANTS[position.variant] else ""


def _is_ending(start: Position, position: Position) -> bool:
    is_duel = position.players - len(position.out) == 2
    is_short = is_duel or sum(map(len, position.hands)) <= _FEW_CARDS
    return len(start.stock) <= 1 or (not position.stock and is_short)


def _features(position: Position, seat: int, cards: Known) -> Features:
    found, stock = no_features(), position.stock
    assert position.trump
    seats = [s for s in clockwise(seat, position.players) if s not in position.out]
    rivals, draws = len(seats) - 1, len(stock) / len(seats)
    stage = "early" if draws > 4 else "middle" if stock else "late"
    table = f"{'crowd' if rivals > 1 else 'duel'} {stage}"
    found[f"{len(seats)} left {stage}, attack from {seats.index(position.attacker)}"] = 1
    found[f"{table} draws"] = draws / 4
    if stock:
        found[f"stock {min(len(stock), _MOST_COUNTED)}"] = 1
        found["last trump"] = (ACE - position.trump.rank) / 8

    hands = [[cards[slot] for slot in position.hands[each]] for each in seats]
    trumps, lowest = position.trump.suit, position.rules.lowest_rank
    for whose, some, share in (("own", hands[:1], 1), ("rival", hands[1:], 1 / rivals)):
        for hand in some:
            for rank, suit in hand:
                found[f"{table} {whose} {'trump' if suit == trumps else 'plain'} {rank}"] += share
    shapes = [_shape(hand, trumps, lowest) for hand in hands]
    described = [("own", shapes[0]), ("next", shapes[1])]
    if rivals > 1:
        described += [("last", shapes[-1]), ("weakest", min(shapes[1:], key=_strength))]
    for whose, shape in described:
        for name, amount in shape.items():
            found[f"{table} {whose} {name}"] = amount
    if not stock:
        for whose, hand in (("own", hands[0]), ("next", hands[1]), ("last", hands[-1])):
            found[f"{table} {whose} holds {min(len(hand), _MOST_COUNTED)}"] = 1
        for trump in sorted(c for hand in hands for c in hand if c.suit == trumps)[-1:]:
            found[f"{table} {'own' if trump in hands[0] else 'rival'} best trump"] = 1
    return found


def _shape(hand: list[Card], trumps: str, lowest: int) -> Features:
    plain = [card for card in hand if card.suit != trumps]
    ranks, span = {card.rank for card in plain}, ACE - lowest
    return {
        "cards": len(hand) / 4,
        "trumps": (len(hand) - len(plain)) / 2,
        "top trump": max([c.rank - lowest + 3 for c in hand if c.suit == trumps], default=0) / span,
        "ranks": len(ranks) / 3,
        "suits": len({card.suit for card in plain}) / 2,
        "low ranks": sum([ACE - rank for rank in ranks]) / span / 2,
    }


def _strength(shape: Features) -> float:
    return shape["trumps"] + shape["top trump"] / 2 - shape["low ranks"] - shape["ranks"] / 2


JUDGE = Judge(
    _fit,
    _features,
    is_at_rest=lambda position: not (position.table or position.call),
    ahead=4,
    is_ending=_is_ending,
    error=0.015,
)
