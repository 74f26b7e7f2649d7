"""How the bots play Crazy Eights, and how they judge a score."""

from math import exp, sqrt
from random import Random

from engines.bots.endings import AlphaBeta, Proof
from engines.bots.rollouts import Strategy, result_for
from engines.cardgame.moves import CardMove
from engines.cards import ACE, QUEEN, Card, Known
from engines.crazy_eights.rules import DRAW, EIGHT, PASS, TWO, Position, points

_SHEDDING = 0.3
"""In `classic`, how many of the others' ways to follow it is worth to be rid of one point."""
_SWING = 4.5
"""Times the root of the points still to play for, the lead that makes a win e times as likely."""
_POINTS_PER_DEAL = 30
_CLOSE_TO_OUT = 4
_HINDRANCE = 3.0
"""In the same units, what an action card gains for each card fewer that the next seat holds."""


def easy(state: Position, seat: int, known: Known, rng: Random) -> CardMove:
    """Any card that follows, with no plan. An eight names a suit that it holds."""
    moves = _plays_if_any(state, seat, known)
    suits = {card.suit for card in _plain_cards(state, seat, known)}
    return rng.choice([move for move in moves if not move.choice or move.choice in suits] or moves)


def normal(state: Position, seat: int, known: Known, rng: Random) -> CardMove:
    """Keep eights, and leave on top the card that the fewest unseen cards can follow."""
    moves = _plays_if_any(state, seat, known)
    if len(moves) == 1:
        return moves[0]
    safe = _plain_cards(state, seat, known) + [state.opened[slot] for slot in state.pile]
    suits, ranks = [card.suit for card in safe], [card.rank for card in safe]

    shedding = _SHEDDING if state.classic and state.options.target else 0

    def merit(move: CardMove) -> tuple[bool, float]:
        card = move.held[0].card
        denied = suits.count(move.choice or card.suit) + ranks.count(card.rank)
        return card.rank != EIGHT, denied + shedding * points(card) + _hindrance(state, card)

    return max(moves, key=merit)


def _hindrance(state: Position, card: Card) -> float:
    """An action card is for a next seat that is close to going out, and is kept until then."""
    options, hands = state.options, state.hands
    threat = _HINDRANCE * (_CLOSE_TO_OUT - min(len(hands[state.next_seat]), _CLOSE_TO_OUT + 1))
    if card.rank == TWO and options.draw_two:
        return max(threat, 0 if options.stack else _HINDRANCE)
    if card.rank == QUEEN and options.skip:
        return max(threat, _HINDRANCE * (state.players == 2))
    if card.rank == ACE and options.reverse and state.players > 2:
        behind = hands[(state.turn - state.direction) % state.players]
        return threat if len(behind) > len(hands[state.next_seat]) else -_HINDRANCE
    return 0


def _plain_cards(state: Position, seat: int, known: Known) -> list[Card]:
    return [card for card, _ in state.held(state.hands[seat], known) if card.rank != EIGHT]


def _plays_if_any(state: Position, seat: int, known: Known) -> list[CardMove]:
    moves = state.legal(seat, known)
    return [move for move in moves if move.held] or moves


def chance(state: Position, seat: int) -> float:
    """Between `classic` deals, a lead counts for more the nearer the leader is to the target."""
    if state.played_out:
        return result_for(state, seat)
    best = max(state.totals)
    swing = _SWING * sqrt(max(state.options.target - best, 0) + _POINTS_PER_DEAL)
    weights = [exp((total - best) / swing) for total in state.totals]
    return weights[seat] / sum(weights)


def worth(state: Position, seat: int) -> float:
    """A win that is shared is worth that much less, or `hard` would settle for a tie."""
    outcome = state.outcome
    sharers = len(outcome.winners) if outcome else 1
    return chance(state, seat) / max(1, sharers)


_NO_STOCK = AlphaBeta(
    applies=lambda state: state.players == 2 and not (state.classic or state.stock),
    key=lambda state: (state.hands, state.pile[-1], state.turn, state.passes),
    proof=lambda state, seat: Proof(worth(state, seat), is_shared=not state.deal_losers),
    has_points=False,
)

STRATEGY = Strategy(
    easy,
    normal,
    chance=chance,
    worth=worth,
    denials=(DRAW.verb.name, PASS.verb.name),
    solver=_NO_STOCK,
)
