"""What matters in Basra as new hands are dealt, for the fitted judgement to weigh."""

from collections.abc import Sequence
from math import exp, hypot, sqrt, tanh

from engines.basra.captures import captures, is_basra, sweeps
from engines.basra.options import BASRA_BONUS, GOAL, HAND_SIZE, MAJORITY_BONUS
from engines.basra.rules import Position
from engines.basra.scoring import card_points
from engines.bots.judgement import Features, Judge, log_odds, no_features
from engines.bots.rollouts import result_for
from engines.cards import PACK, Card, Known

CARDS_PER_MAJORITY = 12
"""About how many more cards turn a lost majority into a won one."""
_LONGEST_ODDS = 50
"""As a logarithm, which would otherwise overflow."""
_POINTS_PER_DEAL = 50
"""About what the leader gains in an `egyptian` deal."""


def rough_chance(position: Position, seat: int) -> float:
    """From the lead, and how much play is left to change it. It also judges a deal in progress."""
    if position.played_out:
        return result_for(position, seat)
    piles = [position.captures_of(side) for side in range(len(position.totals))]
    left = 1 - sum(map(len, piles)) / len(PACK)
    points = _points(position, piles)
    later_deals = max(0, (position.target - max(position.totals)) / _POINTS_PER_DEAL - 1)
    deals_left = left + later_deals if position.egyptian else left
    # The luck of a deal lies in its basras, its majority and its small prizes.
    swing = 1 + hypot(2.5 * position.basra_bonus, position.majority_bonus, 6) * sqrt(deals_left)
    ours, odds_against = position.side_of(seat), 0.0
    for theirs in set(range(len(piles))) - {ours}:
        more_cards = (len(piles[ours]) - len(piles[theirs])) / (1 + CARDS_PER_MAJORITY * sqrt(left))
        ahead = (
            points[ours]
            - points[theirs]
            + (position.majority_bonus + position.carried) * tanh(more_cards)
        )
        odds_against += exp(min(-2 * ahead / swing, _LONGEST_ODDS))
    return 1 / (1 + odds_against)


def _points(position: Position, piles: Sequence[Sequence[Card]]) -> list[int]:
    """Each side's so far, without this deal's majority."""
    return [
        total
        + position.basra_bonus * sum([position.basras[each] for each in seats])
        + sum([card_points(card, position.egyptian) for card in pile])
        for total, seats, pile in zip(position.totals, position.sides, piles, strict=True)
    ]


def lead(position: Position, seat: int) -> int:
    """In points, over the best of the other sides."""
    piles = [position.captures_of(side) for side in range(len(position.totals))]
    points = list(position.totals) if position.played_out else _points(position, piles)
    return points.pop(position.side_of(seat)) - max(points)


def _fit(position: Position) -> str:
    variant = "egyptian" if position.egyptian else "house"
    rules = position.basra_bonus, position.majority_bonus, position.target, position.hand_size
    is_usual = rules == (BASRA_BONUS, MAJORITY_BONUS[variant], GOAL, HAND_SIZE)
    return f"basra-{variant}" if is_usual else ""


def _is_at_rest(position: Position) -> bool:
    """The last hands of a deal are played out."""
    return bool(position.stock) and len(position.hands[position.first_seat]) == position.hand_size


def _features(position: Position, seat: int, cards: Known) -> Features:
    found, floor, egyptian = no_features(), position.floor, position.egyptian
    ours, sides = position.side_of(seat), len(position.totals)
    piles = [position.captures_of(side) for side in range(sides)]
    points = _points(position, piles)
    theirs = max((side for side in range(sides) if side != ours), key=points.__getitem__)
    odds = log_odds(rough_chance(position, seat))
    stage = "between deals" if position.request else f"{len(position.stock) // 8} to come"
    found |= {"odds": odds, f"odds, {stage}": odds, stage: 1, f"{position.players} players": 1}
    found["lead"] = (points[ours] - points[theirs]) / 20
    found["more cards"] = (len(piles[ours]) - len(piles[theirs])) / 10
    found["own first card" if position.side_of(position.turn) == ours else "rival first card"] = 1
    if egyptian:
        found |= {"own total": points[ours] / GOAL, "rival total": points[theirs] / GOAL}
    if position.request:
        return found

    prizes = sum([card_points(card, egyptian) for card in floor])
    for each, slots in enumerate(position.hands):
        whose = "own" if position.side_of(each) == ours else "rival"
        whose += " first" if each == position.turn else " later"
        hand = [cards[slot] for slot in slots]
        sweepers = sum(map(sweeps, hand))
        found[f"{whose} sweeps {min(sweepers, 2)}"] += 1
        found[f"{whose} prizes"] += sum([card_points(card, egyptian) for card in hand]) / 2
        found[f"{whose} ranks"] += len({card.rank for card in hand}) / 2 - 1.5
        takes = [captures(card, floor, egyptian)[0] for card in hand]
        found[f"{whose} captures"] += sum(map(bool, takes)) / 2
        if any(is_basra(c, taken, floor, egyptian) for c, taken in zip(hand, takes, strict=True)):
            found[f"{whose} basra"] = 1
        found[f"{whose} on a floor of {min(len(floor), 4)}"] = 1
        if sweepers:
            found[f"{whose} sweeps cards"] = len(floor) / 4
            found[f"{whose} sweeps prizes"] = prizes / 2
    return found


JUDGE = Judge(_fit, _features, _is_at_rest, error=0.008)
