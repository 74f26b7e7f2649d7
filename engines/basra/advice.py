"""Basra's hints."""

from engines.basra.captures import captures, is_basra, sweeps
from engines.basra.rules import Position
from engines.basra.scoring import card_points
from engines.basra.strategy import STRATEGY, lead
from engines.bots.advice import Advice
from engines.cardgame.moves import CardMove
from engines.cards import PACK, Known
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
    unseen, floor = set(PACK).difference(hand, state.floor, *state.captured), [*state.floor, card]
    clearers = [
        other
        for other in unseen
        if is_basra(other, captures(other, floor, state.egyptian)[0], floor, state.egyptian)
    ]
    if not all(map(sweeps, clearers)):
        return "risks a basra"
    if card_points(card, state.egyptian):
        return "risks its points"
    return "only a sweep clears it" if clearers else "leaves no basra open"


ADVICE = Advice(STRATEGY, _reason, margin=lead, for_points=lambda state: True)
