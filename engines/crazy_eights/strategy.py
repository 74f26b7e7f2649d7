"""How the bots play Crazy Eights."""

from random import Random

from engines.bots.endings import AlphaBeta, Proof
from engines.bots.rollouts import Strategy, result_for
from engines.cardgame.moves import CardMove
from engines.cards import ACE, QUEEN, Card, Known
from engines.crazy_eights.judgement import JUDGE, rough_chance
from engines.crazy_eights.rules import DRAW, EIGHT, PASS, TWO, Position, points

_SHEDDING = 0.3
"""In `classic`, how many of the others' ways to follow it is worth to be rid of one point."""
_CLOSE_TO_OUT = 4
_HINDRANCE = 3.0
"""In the same units, what an action card gains for each card fewer that the next seat holds."""


def easy(position: Position, seat: int, known: Known, rng: Random) -> CardMove:
    """Any card that follows, with no plan. An eight names a suit that it holds."""
    moves = _plays_if_any(position, seat, known)
    suits = {card.suit for card in _plain_cards(position, seat, known)}
    return rng.choice([move for move in moves if not move.choice or move.choice in suits] or moves)


def normal(position: Position, seat: int, known: Known, rng: Random) -> CardMove:
    """Keep eights, and leave on top the card that the fewest unseen cards can follow."""
    moves = _plays_if_any(position, seat, known)
    if len(moves) == 1:
        return moves[0]
    safe = _plain_cards(position, seat, known) + [position.opened[slot] for slot in position.pile]
    suits, ranks = [card.suit for card in safe], [card.rank for card in safe]

    shedding = _SHEDDING if position.classic and position.options.target else 0

    def merit(move: CardMove) -> tuple[bool, float]:
        card = move.held[0].card
        denied = suits.count(move.choice or card.suit) + ranks.count(card.rank)
        return card.rank != EIGHT, denied + shedding * points(card) + _hindrance(position, card)

    return max(moves, key=merit)


def _hindrance(position: Position, card: Card) -> float:
    """An action card is for a next seat that is close to going out, and is kept until then."""
    options, hands = position.options, position.hands
    threat = _HINDRANCE * (_CLOSE_TO_OUT - min(len(hands[position.next_seat]), _CLOSE_TO_OUT + 1))
    if card.rank == TWO and options.draw_two:
        return max(threat, 0 if options.stack else _HINDRANCE)
    if card.rank == QUEEN and options.skip:
        return max(threat, _HINDRANCE * (position.players == 2))
    if card.rank == ACE and options.reverse and position.players > 2:
        behind = hands[(position.turn - position.direction) % position.players]
        return threat if len(behind) > len(hands[position.next_seat]) else -_HINDRANCE
    return 0


def _plain_cards(position: Position, seat: int, known: Known) -> list[Card]:
    return [card for card, _ in position.held(position.hands[seat], known) if card.rank != EIGHT]


def _plays_if_any(position: Position, seat: int, known: Known) -> list[CardMove]:
    moves = position.legal(seat, known)
    return [move for move in moves if move.held] or moves


def _bonus(position: Position, seat: int) -> float:
    """A win that is shared is worth that much less, or `hard` would settle for a tie."""
    outcome = position.outcome
    return 1 / len(outcome.winners) - 1 if outcome and seat in outcome.winners else 0


_NO_STOCK = AlphaBeta(
    applies=lambda position: position.players == 2 and not (position.classic or position.stock),
    key=lambda position: (position.hands, position.pile[-1], position.turn, position.passes),
    proof=lambda position, seat: Proof(
        result_for(position, seat) + _bonus(position, seat), is_shared=not position.deal_losers
    ),
    has_points=False,
)

STRATEGY = Strategy(
    easy,
    normal,
    chance=rough_chance,
    bonus=_bonus,
    judge=JUDGE,
    denials=(DRAW.verb.name, PASS.verb.name),
    solver=_NO_STOCK,
)
