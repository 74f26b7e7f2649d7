"""Spades' bots and hints."""

from engines.cardgame.moves import CardMove
from engines.cards import KING, Card
from engines.spades.rules import Spades
from engines.tricks.rules import BID
from engines.tricks.strategy import advice_from


def _cost(position: Spades, hand: list[Card], move: CardMove) -> int:
    if move.verb == BID:
        return abs(int(move.choice) - 1 - sum(card.rank >= KING for card in hand))
    [card] = move.cards
    return -card.rank if position.would_win(card) else card.rank


ADVICE = advice_from(_cost)
