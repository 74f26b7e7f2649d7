"""What matters in Bismarck before a move, for the fitted judgement to weigh."""

from engines.bismarck.field import TEN, TWO, to_reach
from engines.bismarck.rules import SEATS, Position
from engines.bots.judgement import Features, Judge, no_features
from engines.cards import ACE, Known

_JOKER = ACE + 1
_ON_ANYTHING = {TWO, TEN, _JOKER}
_MOST_COUNTED = 8
_FEW_CARDS = 4


def _features(position: Position, seat: int, cards: Known) -> Features:
    found, stock, field = no_features(), position.stock, position.field_cards
    stage = "early" if len(stock) > 12 else "middle" if stock else "late"
    mover, needed = "own" if position.turn == seat else "rival", to_reach(field) or 0
    found["reserve"] = len(stock) / 16
    found[f"{stage}, {mover} move"] = 1
    found[f"{'reserve' if stock else 'late'}, {mover} move on {needed}"] = 1
    for each in SEATS:
        whose = "own" if each == seat else "rival"
        hand = [min(cards[slot].rank, _JOKER) for slot in position.hands[each]]
        endgame = [min(cards[slot].rank, _JOKER) for slot in position.endgame[each]]
        for rank in set(hand):
            found[f"{stage} {whose} has {rank}"] = 1
            if more := hand.count(rank) - 1:
                found[f"{whose} has more {rank}"] = more
        for rank in endgame:
            found[f"{whose} end-game {rank}"] += 1
        for slot in position.final_slots(each):
            found[f"{whose} final {min(cards[slot].rank, _JOKER)}"] += 1
        found[f"{stage} {whose} ranks"] = len(set(hand)) / 4
        found[f"{whose} end-game ranks"] = len(set(endgame)) / 2
        if not stock:
            found[f"{whose} has {min(position.cards_left(each), _MOST_COUNTED)} left"] = 1
        playable = hand or endgame
        if not stock and playable:
            found[f"{whose} lowest"] = min([r for r in playable if r != TWO], default=ACE) / 8
        if each == position.turn and field:
            fits = sum([rank >= needed or rank in _ON_ANYTHING for rank in playable])
            plight = "blind" if not playable else "free" if fits else "stuck"
            found[f"{stage} {whose} {plight}"] = 1
            found[f"{stage} {whose} {plight}, field"] = len({card.rank for card in field}) / 4
    return found


def _is_ending(start: Position, position: Position) -> bool:
    return not start.stock or min(map(position.cards_left, SEATS)) <= _FEW_CARDS


JUDGE = Judge(
    lambda position: "bismarck-house",
    _features,
    is_at_rest=lambda position: not position.setting,
    ahead=14,
    is_ending=_is_ending,
    error=0.015,
)
