"""The bots of Spades, made of the rules of thumb in `bidding.py` and `play.py`."""

from functools import partial
from random import Random

from engines.bots.rollouts import Strategy
from engines.bots.sampling import DealSampler
from engines.cardgame.moves import CardMove
from engines.cardgame.state import position_of
from engines.cards import KING, Card, Known
from engines.game import Sight
from engines.spades.bidding import best_bid, expected_tricks, nil_chance
from engines.spades.judgement import JUDGE, cost_of_bags
from engines.spades.play import choose
from engines.spades.rules import Spades
from engines.tricks.counting import (
    Count,
    Player,
    by_suit,
    distinct,
    played_out,
    playing,
    suits_of,
)
from engines.tricks.rules import BID, Phase
from engines.tricks.strategy import DENIALS, RuleOfThumb, denied

_WORTH_PER_POINT = 0.001
_SWAPS, _NIL_SWAPS = 12, 40
"""This many swaps are tried to make a guess fit the bids, without a nil among them and with one."""
_CLOSE = 0.7
"""A hand fits a bid if it counts this near to it."""


def normal(position: Spades, seat: int, known: Known, rng: Random) -> CardMove:
    if position.phase is Phase.BID:
        return CardMove(BID, choice=str(best_bid(position, seat, suits_of(position, seat, known))))
    return playing(position, seat, known, choose(Player(Count(position, {}), seat, known)))


def candidates(position: Spades, seat: int, known: Known) -> list[CardMove]:
    """List nil and the bids that are near to what the hand counts, or else every legal card."""
    moves = position.legal(seat, known)
    if position.phase is not Phase.BID:
        return moves
    near = min(expected_tricks(suits_of(position, seat, known)), len(moves) - 1)
    return [move for bid, move in enumerate(moves) if not bid or abs(bid - near) < 2]


def _beginners_cost(position: Spades, hand: list[Card], move: CardMove) -> float:
    """A beginner bids its aces, kings and long spades, and plays to win every trick itself."""
    if move.verb == BID:
        long = max(0, sum(card.suit == "S" for card in hand) - 3)
        return abs(int(move.choice) - max(1, long + sum(card.rank >= KING for card in hand)))
    [card] = move.cards
    return -card.rank if position.would_win(card) else card.rank + KING * (card.suit == "S")


def _fitting_the_bids(sight: Sight, sampler: DealSampler, cards: Known, rng: Random) -> Known:
    """Swap hidden cards between hands, and undo each swap that takes them further from the bids."""
    position, guess = position_of(sight.state), dict(cards)
    assert isinstance(position, Spades)
    hands, bids = position.hands, position.bids
    others = [seat for seat, hand in enumerate(hands) if hand and seat != sight.seat]
    laid = [*(each for trick in position.taken for each in trick.cards), *position.trick]
    played = {seat: [card for player, card in laid if player == seat] for seat in others}

    def misfit(seat: int) -> float:
        if (bid := bids[seat]) is None:
            return 0
        suits = by_suit([*played[seat], *(guess[slot] for slot in hands[seat])])
        if bid == 0:
            return max(0, 4 - 8 * nil_chance(suits)) + max(0, expected_tricks(suits) - 2)
        return max(0, abs(expected_tricks(suits) - bid) - _CLOSE)

    misfits = {seat: misfit(seat) for seat in others}
    for _ in range(_NIL_SWAPS if 0 in (bids[seat] for seat in others) else _SWAPS):
        if len(others) < 2 or not any(misfits.values()):
            break
        one, other = rng.sample(others, 2)
        a, b = rng.choice(hands[one]), rng.choice(hands[other])
        if sampler.may_hold(a, guess[b]) and sampler.may_hold(b, guess[a]):
            guess[a], guess[b] = guess[b], guess[a]
            after = {one: misfit(one), other: misfit(other)}
            if sum(after.values()) <= misfits[one] + misfits[other]:
                misfits |= after
            else:
                guess[a], guess[b] = guess[b], guess[a]
    return guess


def _bonus(position: Spades, seat: int) -> float:
    ours, theirs = (position.totals[s] - cost_of_bags(position, s) for s in (seat, seat ^ 1))
    return _WORTH_PER_POINT * (ours - theirs)


STRATEGY = Strategy(
    RuleOfThumb(_beginners_cost).easy,
    normal,
    candidates,
    bonus=_bonus,
    denials=DENIALS,
    judge=JUDGE,
    denied=denied,
    amend=_fitting_the_bids,
    shortcut=partial(played_out, values={}, choose=choose),
    distinct=partial(distinct, values={}),
)
