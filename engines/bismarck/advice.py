"""Bismarck's hints."""

from engines.bismarck.field import TWO, Effect, effect, is_sufficient, to_reach
from engines.bismarck.flaws import flaw
from engines.bismarck.rules import CHANCE, FINAL, LIFT, SET, Position
from engines.bismarck.strategy import STRATEGY
from engines.bots.advice import Advice
from engines.cardgame.moves import CardMove
from engines.cards import Known
from engines.words import Message


def _reason(position: Position, seat: int, known: Known, move: CardMove) -> str:
    if move.verb == SET:
        return Message("saves these for last")
    if move.verb in (CHANCE, FINAL):
        return Message("tries the reserve" if move.verb == CHANCE else "turns a final card")
    if move.verb == LIFT:
        return Message(("picks up {n} card", "picks up {n} cards"), n=len(position.field))
    match effect(move.cards, position.field_cards):
        case Effect.INSUFFICIENT:
            return Message("lifts the field")
        case Effect.FELLS:
            return Message("fells the field")
    card, needed = move.cards[0], to_reach(position.field_cards)
    if len(move.held) > 1:
        return Message(("sheds {n} card", "sheds {n} cards"), n=len(move.held))
    if card.is_joker or card.rank == TWO:
        return Message("spends a joker" if card.is_joker else "spends a two")
    hand = (held.card for held in position.held(position.playable_slots(seat), known))
    has_lower = any(TWO < c.rank < card.rank and is_sufficient([c], needed) for c in hand)
    return Message("is harder to follow" if has_lower else "sheds your lowest")


ADVICE = Advice(
    STRATEGY, _reason, margin=lambda position, seat: -position.cards_left(seat), flaw=flaw
)
