"""How the bots play Basra."""

from collections.abc import Sequence
from random import Random

from engines.basra.captures import pips, sweeps
from engines.basra.judgement import CARDS_PER_MAJORITY, JUDGE, lead, rough_chance
from engines.basra.rules import Position
from engines.basra.scoring import card_points
from engines.bots.endings import AlphaBeta, Proof
from engines.bots.rollouts import Strategy
from engines.cardgame.moves import CardMove
from engines.cardgame.state import position_of
from engines.cards import SUITS, Card, Known
from engines.game import PastMove, Sight

_SWEEPERS = 5
_ODDS_OF_HOLDING = 0.06
"""About the chance that the next seat holds any one card that is not in view."""
_JACK_IN_HAND = 5
"""In `egyptian`, how many cards a jack can expect to sweep if it waits."""


def easy(position: Position, seat: int, known: Known, rng: Random) -> CardMove:
    """Any card, with no plan, except that it does not throw a jack away."""
    moves = position.legal(seat, known)
    return rng.choice([m for m in moves if m.targets or not sweeps(m.cards[0])] or moves)


def normal(position: Position, seat: int, known: Known, rng: Random) -> CardMove:
    """Take the most, and leave a floor that is hard to clear. It does not count captured cards."""
    moves = position.legal(seat, known)
    if len(moves) == 1:
        return moves[0]
    egyptian, floor = position.egyptian, position.floor
    in_view = [card.rank for card in {*floor, *[move.held[0].card for move in moves]}]
    per_card = (1 + position.majority_bonus + position.carried) / CARDS_PER_MAJORITY

    def merit(move: CardMove) -> float:
        card, taken = move.held[0].card, move.targets
        left = [other for other in floor if other not in taken] if taken else [*floor, card]
        # A prize that is laid down is as likely to be lost as won.
        gain = card_points(card, egyptian) * (1 if taken else -0.5)
        if taken:
            gain += per_card + sum([per_card + card_points(other, egyptian) for other in taken])
            gain += position.basra_bonus if position.makes_basra(move) else 0
        else:
            # Of a pair, lay one: the other may take it back.
            gain += per_card * (in_view.count(card.rank) - 1) / 2
        if left:
            clearers = 0 if egyptian else _SWEEPERS
            for rank in _clearing_ranks(left, egyptian):
                clearers += len(SUITS) - in_view.count(rank)
            gain -= position.basra_bonus * clearers * _ODDS_OF_HOLDING
        if sweeps(card):  # It would have been worth something later.
            gain -= 1 + (_JACK_IN_HAND * per_card if egyptian else position.basra_bonus / 2)
        return gain

    return max(moves, key=merit)


def _clearing_ranks(floor: Sequence[Card], egyptian: bool) -> list[int]:
    """The ranks that take the whole floor by pairing, or as a single sum."""
    ranks = [floor[0].rank] if len({card.rank for card in floor}) == 1 else []
    if egyptian and len(floor) > 1 and all(map(pips, floor)) and sum(map(pips, floor)) <= 10:
        ranks.append(sum(map(pips, floor)))
    return ranks


def _next_hands_begun(start: Position, now: Position) -> bool:
    """Later hands are all guesswork, but their first card shows what the floor left gave away."""
    return len(now.stock) < len(start.stock) and now.turn != now.first_seat


def _clues(sight: Sight) -> list[PastMove]:
    """What the next seat has played from its present hand. A capture passed up says a lot."""
    position = position_of(sight.state)
    assert isinstance(position, Position)
    rival = (sight.seat + 1) % position.players
    played = position.hand_size - len(position.hands[rival])
    moves = [made for made in sight.past if made.seat == rival]
    return moves[-played:] if 0 < played < position.hand_size else []


_LAST_ROUND = AlphaBeta(
    applies=lambda position: position.players == 2 and not position.stock,
    key=lambda position: (
        position.hands,
        frozenset(position.floor),
        frozenset(position.captured[0]),
        position.basras,
        position.last_capturer,
    ),
    proof=lambda position, seat: Proof(
        rough_chance(position, seat), lead(position, seat), position.played_out
    ),
    has_points=True,
)

STRATEGY = Strategy(
    easy,
    normal,
    chance=rough_chance,
    judge=JUDGE,
    horizon=_next_hands_begun,
    clues=_clues,
    min_lead=0.5,
    solver=_LAST_ROUND,
)
