"""Hearts' bots and hints."""

from engines.cardgame.moves import CardMove
from engines.cards import Card
from engines.hearts.rules import Hearts
from engines.tricks.rules import PASS
from engines.tricks.strategy import advice_from


def _cost(position: Hearts, hand: list[Card], move: CardMove) -> int:
    ranks = sum(card.rank for card in move.cards)
    return -ranks if move.verb == PASS or not position.would_win(move.cards[0]) else ranks


ADVICE = advice_from(_cost)
