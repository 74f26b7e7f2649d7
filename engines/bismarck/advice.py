"""Bismarck's hints."""

from engines.bismarck.field import TWO, Effect, effect, is_sufficient, to_reach
from engines.bismarck.rules import CHANCE, FINAL, LIFT, SET, Position
from engines.bismarck.strategy import STRATEGY
from engines.bots.advice import Advice
from engines.cardgame.moves import CardMove
from engines.cards import Known
from engines.words import counted


def _reason(state: Position, seat: int, known: Known, move: CardMove) -> str:
    if move.verb == SET:
        return "saves these for last"
    if move.verb in (CHANCE, FINAL):
        return "tries the reserve" if move.verb == CHANCE else "turns a final card"
    if move.verb == LIFT:
        return f"picks up {counted(len(state.field), 'card')}"
    match effect(move.cards, state.field_cards):
        case Effect.INSUFFICIENT:
            return "lifts the field"
        case Effect.FELLS:
            return "fells the field"
    card, needed = move.cards[0], to_reach(state.field_cards)
    if len(move.held) > 1:
        return f"sheds {len(move.held)} cards"
    if card.is_joker or card.rank == TWO:
        return "spends a joker" if card.is_joker else "spends a two"
    hand = (held.card for held in state.held(state.playable_slots(seat), known))
    has_lower = any(TWO < c.rank < card.rank and is_sufficient([c], needed) for c in hand)
    return "is harder to follow" if has_lower else "sheds your lowest"


ADVICE = Advice(STRATEGY, _reason, margin=lambda state, seat: -state.cards_left(seat))
