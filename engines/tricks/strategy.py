"""Every level of bot, and hints, for a trick-taking game that has only a rule of thumb.

Games with bots of their own share some of its parts.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import exp
from random import Random
from typing import Any

from engines.bots.advice import Advice
from engines.bots.rollouts import Strategy, result_for
from engines.cardgame.moves import CardMove
from engines.cardgame.names import SUIT_NAMES
from engines.cardgame.state import position_of
from engines.cards import Card, Held, Known
from engines.game import PastMove
from engines.tricks.rules import LACK, PLAY, Phase, Tricks
from engines.words import Message

Cost = Callable[[Any, list[Card], CardMove], Any]
"""It takes a position, the mover's hand and a legal move. The move that costs least is made."""

DENIALS = (PLAY.name, LACK.name)
NO_CHOICE = Message("nothing else will do")
_MOST_CANDIDATES = 8
_SLIPS = 0.3
"""How often `easy` plays a card with no thought."""
_SWING = 0.25
"""A lead of this much of the target wins about three games in four."""


def denied(made: PastMove, cards: Sequence[Card]) -> Sequence[Card]:
    """List those of the cards that would have made a past move illegal, had its seat held one."""
    position, move = position_of(made.state), made.move
    assert isinstance(position, Tricks) and isinstance(move, CardMove)
    if move.verb == LACK:
        return move.targets
    [held], led = move.held, position.led
    is_in_suit = held.card.suit == led.suit if led else bool(position.taken)
    if is_in_suit and not position.barred(held.card):
        return ()
    return [card for card in cards if held not in position.playable([held, Held(card, -1)])]


def lead(position: Tricks, seat: int) -> float:
    """Count the points by which a seat is ahead of the other sides, on average."""
    others = [position.totals[side[0]] for side in position.sides if seat not in side]
    ahead = position.totals[seat] - sum(others) / max(1, len(others))
    return -ahead if position.lowest_wins else ahead


def _chance(position: Tricks, seat: int) -> float:
    """Estimate a seat's chance of winning the game, just after a deal has been scored."""
    if position.played_out:
        return result_for(position, seat)
    totals = position.totals
    best = min(totals) if position.lowest_wins else max(totals)
    odds = [exp(-abs(total - best) / (_SWING * position.target)) for total in totals]
    return odds[seat] / sum(odds[side[0]] for side in position.sides)


@dataclass(frozen=True, slots=True)
class RuleOfThumb:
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
        """It slips only in the play, since wild bids could keep a game from ever ending."""
        moves = self.candidates(position, seat, known)
        slips = position.phase is Phase.PLAY and rng.random() < _SLIPS
        return rng.choice(moves) if slips else moves[0]


def plain_reason(position: Tricks, seat: int, known: Known, move: CardMove) -> str:
    """Say what a card does to the trick, which is true in any game."""
    if len(position.legal(seat, known)) == 1:
        return NO_CHOICE
    if move.verb != PLAY:
        return ""
    [card], led = move.cards, position.led
    if not led:
        return Message("leads {suit}", suit=SUIT_NAMES[card.suit].one)
    if not position.would_win(card):
        return Message("leaves the trick to another")
    if card.suit == position.trumps != led.suit:
        return Message("trumps the trick")
    is_last = len(position.trick) == position.players - 1
    return Message("takes the trick" if is_last else "beats what is there")


def advice_from(cost: Cost) -> Advice:
    rule = RuleOfThumb(cost)
    strategy = Strategy(
        rule.easy, rule.normal, rule.candidates, _chance, lead, DENIALS, denied=denied
    )
    return Advice(strategy, plain_reason, lead, for_points=lambda position: True)
