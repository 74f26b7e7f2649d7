"""Basra's hints."""

from engines.basra.captures import sweeps
from engines.basra.flaws import clearers, flaw
from engines.basra.judgement import lead
from engines.basra.rules import Position
from engines.basra.scoring import card_points
from engines.basra.strategy import STRATEGY
from engines.bots.advice import Advice
from engines.cardgame.moves import CardMove
from engines.cards import Known
from engines.words import Message


def _reason(position: Position, seat: int, known: Known, move: CardMove) -> str:
    [card], taken = move.cards, move.targets
    if position.makes_basra(move):
        return Message("makes a basra")
    if taken:
        points = sum(card_points(each, position.egyptian) for each in (card, *taken))
        if points:
            return Message(("wins {n} point", "wins {n} points"), n=points)
        return Message(("takes {n} card", "takes {n} cards"), n=len(taken) + 1)
    if sweeps(card):
        return Message("wastes a sweep")
    hand = [held.card for held in position.held(position.hands[seat], known)]
    risks = clearers(position, hand, move)
    if not all(map(sweeps, risks)):
        return Message("risks a basra")
    if card_points(card, position.egyptian):
        return Message("risks its points")
    return Message("only a sweep clears it" if risks else "leaves no basra open")


ADVICE = Advice(STRATEGY, _reason, margin=lead, for_points=lambda position: True, flaw=flaw)
