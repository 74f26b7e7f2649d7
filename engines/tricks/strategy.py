"""Every level of bot, and hints, for a trick-taking game that has only a rule of thumb."""

from collections.abc import Callable
from dataclasses import dataclass
from math import tanh
from random import Random
from typing import Any

from engines.bots.advice import Advice
from engines.bots.rollouts import Strategy, result_for
from engines.cardgame.moves import CardMove
from engines.cards import Card, Known
from engines.tricks.rules import LACK, PLAY, Tricks
from engines.words import Message

Cost = Callable[[Any, list[Card], CardMove], Any]
"""It takes a position, the mover's hand and a legal move. The move that costs least is made."""

DENIALS = (PLAY.name, LACK.name)
_MOST_CANDIDATES = 8
_SLIPS = 0.4
"""How often `easy` makes any move at all."""
_SWING = 0.25
"""A lead of this much of the target wins about three games in four."""


def lead(position: Tricks, seat: int) -> float:
    """Count the points by which a seat is ahead of the other sides, on average."""
    others = [position.totals[side[0]] for side in position.sides if seat not in side]
    ahead = position.totals[seat] - sum(others) / max(1, len(others))
    return -ahead if position.lowest_wins else ahead


def chance(position: Tricks, seat: int) -> float:
    """Estimate a seat's chance of winning the game, just after a deal has been scored."""
    if position.played_out:
        return result_for(position, seat)
    even, edge = (
        1 / len(position.sides),
        tanh(lead(position, seat) / (2 * _SWING * position.target)),
    )
    return even + edge * (1 - even if edge > 0 else even)


@dataclass(frozen=True, slots=True)
class _RuleOfThumb:
    cost: Cost

    def candidates(self, position: Tricks, seat: int, known: Known) -> list[CardMove]:
        moves = position.legal(seat, known)
        if len(moves) > 1:
            hand = [held.card for held in position.held(position.hands[seat], known)]
            moves.sort(key=lambda move: self.cost(position, hand, move))
        return moves[:_MOST_CANDIDATES]

    def normal(self, position: Tricks, seat: int, known: Known, rng: Random) -> CardMove:
        return self.candidates(position, seat, known)[0]

    def easy(self, position: Tricks, seat: int, known: Known, rng: Random) -> CardMove:
        moves = self.candidates(position, seat, known)
        return rng.choice(moves) if rng.random() < _SLIPS else moves[0]


def _reason(position: Tricks, seat: int, known: Known, move: CardMove) -> str:
    if move.verb != PLAY or not (led := position.led):
        return ""
    [card] = move.cards
    if not position.would_win(card):
        return Message("leaves the trick to another")
    return Message("trumps the trick" if card.suit != led.suit else "beats what is there")


def advice_from(cost: Cost) -> Advice:
    rule = _RuleOfThumb(cost)
    strategy = Strategy(rule.easy, rule.normal, rule.candidates, chance, lead, DENIALS)
    return Advice(strategy, _reason, lead, for_points=lambda position: True)
