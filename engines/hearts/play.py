"""Which card the computer plays in Hearts: shed high cards while it is safe, and then duck."""

from functools import cache

from engines.cards import JACK, PACK, QUEEN, RANK_TEXTS, Card
from engines.hearts.rules import (
    ALL_POINTS,
    JACK_OF_DIAMONDS,
    QUEEN_OF_SPADES,
    QUEEN_POINTS,
    TWO_OF_CLUBS,
    Hearts,
    penalty,
)
from engines.tricks.counting import Count, Player

PENALTIES = {card: penalty(card) for card in PACK if penalty(card)}

_MOON_HEARTS, _MOON_POINTS = 7, 18
"""A seat that has all the points so far is feared once it has this many hearts, or points."""
_SAFE = 0.7
"""A trick that should cost fewer points than this is worth taking, to be rid of a high card."""
_SMOKING, _SHEDDING, _VOIDING = 2.5, 0.5, 0.5
"""A lead gains this many points by drawing out the queen, by being high, and by emptying a suit."""
_ON_LEAD = 0.5
"""It costs this many points to win a trick and have to lead again."""
_EXPOSING = 1.0
"""A lead loses this many points by spending a card that guards a higher one."""
_HEART_FALLS, _QUEEN_FALLS = 0.7, 8
"""A seat that cannot follow suit is feared to add this many points with each."""
_MOON_LOSERS = 2
"""A seat that has all the points so far tries for the moon, with no more cards that can lose."""
_HOPELESS = 0.9
"""With this chance of winning a trick even by the lowest card, the highest may as well go."""


def choose(me: Player[Hearts]) -> Card:
    count = me.count
    if not count.trick:
        return TWO_OF_CLUBS if not count.taken and TWO_OF_CLUBS in me.suits["C"] else _lead(me)
    cards = me.suits[count.best.card.suit]
    if len(cards) == 1:
        return cards[0]
    return _follow(me, cards) if cards else _discard(me)


def moon_threat(count: Count[Hearts]) -> int | None:
    """Find the seat that has taken so many points, and all of them, that it may shoot the moon."""
    most = max(count.points)
    if most < _MOON_HEARTS or most != sum(count.points) or most == ALL_POINTS:
        return None
    return None if QUEEN_POINTS <= most < _MOON_POINTS else count.points.index(most)


def _is_shooting(me: Player[Hearts]) -> bool:
    """Whether this seat has all the points so far, and the top cards to take the rest."""
    points = me.count.points
    if not 0 < points[me.seat] == sum(points):
        return False
    losers = sum(me.higher(card) > 0 for cards in me.suits.values() for card in cards)
    return losers <= _MOON_LOSERS + (points[me.seat] >= _MOON_POINTS)


def _lead(me: Player[Hearts]) -> Card:
    count, rules = me.count, me.count.start.rules
    is_broken = len(count.left["H"]) < len(RANK_TEXTS) or (
        rules["queen-breaks"] and QUEEN not in count.left["S"]
    )
    suits = [cards for suit, cards in me.suits.items() if cards and (is_broken or suit != "H")]
    hearts = me.suits["H"]
    if not suits:
        suits = [hearts]
    if _is_shooting(me):
        return min((cards[-1] for cards in suits), key=me.higher)
    if hearts in suits and not me.higher(hearts[-1]) and moon_threat(count) not in (None, me.seat):
        return hearts[-1]
    if rules["jack"] and JACK_OF_DIAMONDS in me.suits["D"] and not me.higher(JACK_OF_DIAMONDS):
        return JACK_OF_DIAMONDS
    return min([_lead_from(me, cards) for cards in suits])[1]


def _lead_from(me: Player[Hearts], cards: list[Card]) -> tuple[float, Card]:
    """Choose a lead from one suit, and estimate its cost."""
    low, high = cards[0], cards[-1]
    suit, lower = low.suit, me.lower(low)
    out, followers, danger = me.out(suit), 3 - len(me.count.voids[suit]), _danger(me, suit)
    cost = (danger + _ON_LEAD) * _win_chance(lower, out - lower, followers)
    if suit == "S" and QUEEN in me.count.left["S"]:
        if low == QUEEN_OF_SPADES and out and not lower:
            return -QUEEN_POINTS, low
        if low.rank >= QUEEN:
            return QUEEN_POINTS, high
        if high.rank >= QUEEN:
            return cost + _EXPOSING, low
        return cost - _SMOKING, high if danger < _SAFE else low
    if _may_win_the_jack(me, high):
        return cost + _EXPOSING, high if low == JACK_OF_DIAMONDS else low
    if not out:
        return cost + _ON_LEAD, low
    cost -= _SHEDDING * lower / out
    if danger < _SAFE and (shed := danger - _SHEDDING * me.lower(high) / out) < cost:
        cost, low = shed, high
    return cost - (_VOIDING / len(cards) if suit != "H" else 0), low


def _may_win_the_jack(me: Player[Hearts], card: Card) -> bool:
    count = me.count
    is_high_diamond = card.suit == "D" and card.rank >= JACK
    return is_high_diamond and bool(count.start.rules["jack"]) and JACK in count.left["D"]


@cache
def _win_chance(lower: int, higher: int, followers: int) -> float:
    """Estimate the chance that a lead wins, if everyone who can duck it does."""
    if not higher or not followers:
        return 1.0
    if not lower:
        return 0.0
    elsewhere = 1 - 1 / followers
    return (1 - elsewhere**lower * (1 - elsewhere**higher)) ** followers


def may_have_the_queen(me: Player[Hearts]) -> list[int]:
    """List those of the seats still to play that may hold the queen of spades."""
    if not me.is_out(QUEEN_OF_SPADES):
        return []
    if QUEEN_OF_SPADES in me.passed:
        return [seat for seat in me.to_come if seat == me.count.start.receiver(me.seat)]
    return [seat for seat in me.to_come if seat not in me.count.voids["S"]]


def _danger(me: Player[Hearts], suit: str) -> float:
    """Estimate the points that the seats still to play will add to a trick in this suit."""
    if not me.count.taken:
        return 0.0
    holders = may_have_the_queen(me) if suit != "S" else []
    queen = QUEEN_POINTS if QUEEN_OF_SPADES in me.passed else _QUEEN_FALLS
    heart, danger = _HEART_FALLS if me.out("H") else 0, 0.0
    for seat in me.to_come:
        void = me.void_chance(seat, suit)
        danger += void * (heart + queen * (seat in holders)) + (1 - void) * (suit == "H")
    return danger


def _follow(me: Player[Hearts], cards: list[Card]) -> Card:
    count, best = me.count, me.count.best.card
    suit, stake, is_last = best.suit, count.at_stake, len(count.trick) == 3
    if _is_shooting(me) and cards[-1] > best:
        return cards[-1]
    if suit == "S" and QUEEN in count.left["S"]:
        if QUEEN_OF_SPADES in cards:
            if best.rank > QUEEN:
                return QUEEN_OF_SPADES
            cards = [card for card in cards if card != QUEEN_OF_SPADES]
        elif may_have_the_queen(me):
            cards = [card for card in cards if card.rank < QUEEN or card < best] or cards
    if count.start.rules["jack"] and stake < QUEEN_POINTS:
        if cards[-1] > best and any(card == JACK_OF_DIAMONDS for _, card in count.trick):
            return cards[-1]
        if suit == "D" and JACK in count.left["D"]:
            jack = JACK_OF_DIAMONDS
            if jack in cards and jack > best and (is_last or not me.higher(jack)):
                return jack
            cards = [c for c in cards if c.rank < JACK] or [c for c in cards if c != jack]
    high, threat = cards[-1], moon_threat(count)
    if threat is not None and threat != me.seat:
        is_worth_it = 0 < stake < QUEEN_POINTS or stake + count.points[threat] == ALL_POINTS
        if is_worth_it and high > best and threat in (count.best.seat, *me.to_come):
            return high
        if high < best:
            return cards[0]  # The higher cards may yet stop the moon.
    if high < best or stake + _danger(me, suit) < _SAFE:
        return high
    if ducks := [card for card in cards if card < best]:
        return ducks[-1]
    followers = sum(seat not in count.voids[suit] for seat in me.to_come)
    return (
        cards[0]
        if _win_chance(me.lower(cards[0]), me.higher(cards[0]), followers) < _HOPELESS
        else high
    )


def _discard(me: Player[Hearts]) -> Card:
    count = me.count
    suits = [cards for cards in me.suits.values() if cards]
    if not count.taken:
        harmless = ([card for card in cards if card not in PENALTIES] for cards in suits)
        suits = list(filter(None, harmless)) or suits
    threat, hearts = moon_threat(count), me.suits["H"]
    if threat not in (None, me.seat):
        if hearts and threat != count.best.seat and threat not in me.to_come:
            return hearts[-1]
        if threat == count.best.seat:
            return min((cards[0] for cards in suits), key=lambda c: (c in PENALTIES, c.rank))
    if any(QUEEN_OF_SPADES in cards for cards in suits):
        return QUEEN_OF_SPADES
    return max([(_burden(me, cards), cards[-1]) for cards in suits])[1]


def _burden(me: Player[Hearts], cards: list[Card]) -> float:
    """Rate how much a hand gains by throwing away the highest of these cards of one suit."""
    high = cards[-1]
    suit, out = high.suit, me.out(high.suit)
    if suit == "S" and me.is_out(QUEEN_OF_SPADES):
        return 1 + 4 / len(cards) if high.rank > QUEEN else 0
    if _may_win_the_jack(me, high):
        return -1
    if not out:
        return 0
    # A suit is a burden if it has no low card to duck with, and a short one is soon emptied.
    exposed = (me.lower(high) + 2 * me.lower(cards[0])) / out / 2
    return exposed + 1.2 / len(cards) + (0.3 if suit == "H" else 0)
