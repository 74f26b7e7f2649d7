"""Durak's hints."""

from engines.bots.advice import Advice
from engines.cardgame.moves import CardMove
from engines.cards import Known
from engines.durak.flaws import flaw
from engines.durak.rules import BEAT, DEFLECT, PASS, TAKE, Position
from engines.durak.strategy import STRATEGY
from engines.words import Message


def _reason(position: Position, seat: int, known: Known, move: CardMove) -> str:
    if position.call:
        return Message("nothing else will do")
    hand = [held.card for held in position.held(position.hands[seat], known)]
    plain = [card for card in hand if not position.is_trump(card)]
    if move.verb in (TAKE, PASS):
        others = [other.cards[0] for other in position.legal(seat, known) if other.held]
        if not others:
            return Message("nothing else will do")
        return Message("keeps your cards" if set(others) & set(plain) else "keeps your trumps")
    if len(move.held) == len(hand) and not position.stock:
        return Message("empties your hand")
    if move.verb == DEFLECT:
        return Message("passes the attack on")
    if any(map(position.is_trump, move.cards)):
        if move.verb != BEAT and not position.stock:
            return Message("presses with a trump")
        if len(plain) == len(hand) - 1:
            return Message("spends your only trump")
        is_lowest = min(card for card in hand if card not in plain) in move.cards
        return Message("spends your lowest trump" if is_lowest else "spends a high trump")
    if move.verb == BEAT:
        if position.matching(move.held):
            return Message("opens no new rank")
        cheapest = min(card for card in plain if position.beats(card, move.targets[0]))
        return Message(
            "your cheapest answer" if move.cards[0] == cheapest else "keeps a lower card"
        )
    if len(move.held) > 1:
        return Message(("sheds {n} card", "sheds {n} cards"), n=len(move.held))
    if move.cards[0].rank == plain[0].rank:
        return Message("sheds your lowest")
    return Message("keeps your trumps" if plain != hand else "is harder to beat")


ADVICE = Advice(
    STRATEGY,
    _reason,
    margin=lambda position, seat: -len(position.hands[seat]),
    moves_again=lambda position, seat: False,  # The others may throw in at any moment.
    flaw=flaw,
)
