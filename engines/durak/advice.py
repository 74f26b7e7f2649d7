"""Durak's hints."""

from engines.bots.advice import Advice
from engines.cardgame.moves import CardMove
from engines.cards import Known
from engines.durak.rules import BEAT, DEFLECT, PASS, TAKE, Position
from engines.durak.strategy import STRATEGY


def _reason(state: Position, seat: int, known: Known, move: CardMove) -> str:
    if state.call:
        return "nothing else will do"
    hand = [held.card for held in state.held(state.hands[seat], known)]
    plain = [card for card in hand if not state.is_trump(card)]
    if move.verb in (TAKE, PASS):
        others = [other.cards[0] for other in state.legal(seat, known) if other.held]
        if not others:
            return "nothing else will do"
        return "keeps your cards" if set(others) & set(plain) else "keeps your trumps"
    if len(move.held) == len(hand) and not state.stock:
        return "empties your hand"
    if move.verb == DEFLECT:
        return "passes the attack on"
    if any(map(state.is_trump, move.cards)):
        return "spends a trump" if move.verb == BEAT else "presses with a trump"
    if move.verb == BEAT:
        if state.matching(move.held):
            return "opens no new rank"
        cheapest = min(card for card in plain if state.beats(card, move.targets[0]))
        return "your cheapest answer" if move.cards[0] == cheapest else "keeps a lower card"
    if len(move.held) > 1:
        return f"sheds {len(move.held)} cards"
    if move.cards[0].rank == plain[0].rank:
        return "sheds your lowest"
    return "keeps your trumps" if plain != hand else "is harder to beat"


ADVICE = Advice(
    STRATEGY,
    _reason,
    margin=lambda state, seat: -len(state.hands[seat]),
    moves_again=lambda state, seat: False,  # The others may throw in at any moment.
)
