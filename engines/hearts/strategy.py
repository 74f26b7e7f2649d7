"""The bots of Hearts, made of the rules of thumb in `passing.py` and `play.py`."""

from functools import partial
from random import Random

from engines.bots.rollouts import Strategy
from engines.bots.sampling import DealSampler
from engines.cardgame.moves import CardMove
from engines.cardgame.state import position_of
from engines.cards import Card, Known
from engines.game import Sight
from engines.hearts.judgement import JUDGE
from engines.hearts.passing import best_passes
from engines.hearts.play import PENALTIES, choose
from engines.hearts.rules import JACK_OF_DIAMONDS, JACK_POINTS, Hearts, penalty
from engines.tricks.counting import Count, Player, by_suit, distinct, played_out, playing, suits_of
from engines.tricks.rules import PASS, Phase, passing
from engines.tricks.strategy import DENIALS, RuleOfThumb, denied, lead

_WORTH_PER_POINT = 0.02


def normal(position: Hearts, seat: int, known: Known, rng: Random) -> CardMove:
    if position.phase is Phase.PLAY:
        card = choose(Player(Count(position, PENALTIES), seat, known))
        return playing(position, seat, known, card)
    return candidates(position, seat, known, most=1)[0]


def candidates(
    position: Hearts, seat: int, known: Known, most: int | None = None
) -> list[CardMove]:
    """List the best few passes, or else every legal move."""
    if position.phase is not Phase.PASS:
        return position.legal(seat, known)
    hand = position.held(position.hands[seat], known)
    passes = best_passes(
        suits_of(position, seat, known), has_jack_rule=bool(position.rules["jack"])
    )
    return [passing(held for held in hand if held.card in cards) for cards in passes[:most]]


def _beginners_cost(position: Hearts, hand: list[Card], move: CardMove) -> int:
    """A beginner passes high cards, leads low and ducks, but counts nothing."""
    if move.verb == PASS:
        return -sum(card.rank for card in move.cards)
    [card] = move.cards
    weight = card.rank + penalty(card)
    return weight if position.would_win(card) else -weight


def _with_sound_passes(sight: Sight, sampler: DealSampler, cards: Known, rng: Random) -> Known:
    """Suppose that those who have passed already chose their cards well, and not at random."""
    position, amended = position_of(sight.state), dict(cards)
    assert isinstance(position, Hearts)
    for seat, passed in enumerate(position.being_passed):
        slots = (*passed, *position.hands[seat])
        if passed and all(sampler.may_hold(slot, cards[slot]) for slot in slots):
            hand = sorted(cards[slot] for slot in slots)
            best = best_passes(by_suit(hand), has_jack_rule=bool(position.rules["jack"]))[0]
            amended.update(zip(slots, [*best, *(c for c in hand if c not in best)], strict=True))
    return amended


def _distinct(position: Hearts, moves: list[CardMove]) -> list[CardMove]:
    jack = {JACK_OF_DIAMONDS: JACK_POINTS * position.rules["jack"]}
    return distinct(position, moves, PENALTIES | jack)


STRATEGY = Strategy(
    RuleOfThumb(_beginners_cost).easy,
    normal,
    candidates,
    bonus=lambda position, seat: _WORTH_PER_POINT * lead(position, seat),
    denials=DENIALS,
    judge=JUDGE,
    denied=denied,
    amend=_with_sound_passes,
    shortcut=partial(played_out, values=PENALTIES, choose=choose),
    distinct=_distinct,
)
