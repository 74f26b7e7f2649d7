"""Basra's hints."""

from itertools import chain

from engines.basra.captures import sweeps
from engines.basra.rules import Position
from engines.basra.scoring import card_points
from engines.basra.strategy import STRATEGY, clearing_ranks, lead
from engines.bots.advice import Advice
from engines.cardgame.moves import CardMove
from engines.cards import SUITS, Known
from engines.words import counted


def _reason(state: Position, seat: int, known: Known, move: CardMove) -> str:
    [card], taken = move.cards, move.targets
    if state.makes_basra(move):
        return "makes a basra"
    if taken:
        points = sum(card_points(each, state.egyptian) for each in (card, *taken))
        return f"wins {counted(points, 'point')}" if points else f"takes {len(taken) + 1} cards"
    if sweeps(card):
        return "wastes a sweep"
    hand = (held.card for held in state.held(state.hands[seat], known))
    seen = [each.rank for each in chain(hand, state.floor, *state.captured)]
    if any(
        seen.count(r) < len(SUITS) for r in clearing_ranks([*state.floor, card], state.egyptian)
    ):
        return "risks a basra"
    if card_points(card, state.egyptian):
        return "risks its points"
    # In `house` a jack makes a basra of any floor.
    return "leaves no basra open" if state.egyptian else "is hard to clear"


ADVICE = Advice(STRATEGY, _reason, margin=lead, for_points=lambda state: True)
