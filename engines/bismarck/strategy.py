"""How the computer plays Bismarck: the lowest card that will do, saving twos, tens and jokers."""

from collections.abc import Iterable
from itertools import combinations
from random import Random

from engines.bismarck.field import FELLING_RUN, TEN, TWO, is_sufficient, to_reach
from engines.bismarck.judgement import JUDGE
from engines.bismarck.rules import (
    CHANCE,
    ENDGAME_CARDS,
    FINAL,
    LIFT,
    PLAY,
    QUIET_MOVES_TO_DRAW,
    SET,
    Position,
)
from engines.bots.rollouts import Strategy
from engines.cardgame.moves import CardMove, Cards, grouped
from engines.cards import ACE, QUEEN, Card, Held, Known

_MOST_PLAYS = 5
_STUCK_MOVES = 30


def normal(position: Position, seat: int, known: Known, rng: Random) -> CardMove:
    held = _cheapest_first(position, seat, known)
    if position.setting:
        return _setting(held[-ENDGAME_CARDS:])
    if not held:
        return _final(position, seat)
    needed = to_reach(position.field_cards)
    if not position.stock and (everything := _all_at_once(held, needed)):
        return CardMove(PLAY, everything)
    sets = _sufficient(grouped(held, price), needed)
    if not sets:
        return _cornered(position, seat, held)
    if QUIET_MOVES_TO_DRAW - position.moves_to_draw >= _STUCK_MOVES:
        # Fixed habits can hand the same cards to and fro until the game is drawn.
        return CardMove(PLAY, rng.choice(sets))
    cards = sets[0]
    # High cards go one at a time, because each can save a lift.
    is_high = price(cards[0].card) >= QUEEN and is_sufficient([cards[0].card], needed)
    return CardMove(PLAY, cards[:1] if is_high else cards)


def easy(position: Position, seat: int, known: Known, rng: Random) -> CardMove:
    """A beginner: any rank that will do, with no thought of saving good cards."""
    held = _cheapest_first(position, seat, known)
    if position.setting:
        return _setting(rng.sample(held, ENDGAME_CARDS))
    if not held:
        return _final(position, seat)
    sets = _sufficient(grouped(held, price), to_reach(position.field_cards))
    return CardMove(PLAY, rng.choice(sets)) if sets else _cornered(position, seat, held)


def candidates(position: Position, seat: int, known: Known) -> list[CardMove]:
    """The cheapest few plays, whatever their suits, and the ways to play nothing."""
    held = _cheapest_first(position, seat, known)
    if position.setting:
        return [_setting(three) for three in combinations(held[-4:], ENDGAME_CARDS)]
    needed, sets = to_reach(position.field_cards), grouped(held, price)
    jokers = tuple(sorted(each for each in held if each.card.is_joker))
    plays = [play for cards in sets for play in (cards, cards[:1])]
    plays += [
        cards + jokers[: FELLING_RUN - len(cards)]
        for cards in sets
        if len(cards) < FELLING_RUN <= len(cards + jokers) and not cards[0].card.is_joker
    ]
    plays = _sufficient(dict.fromkeys(plays), needed)
    if len(plays) > _MOST_PLAYS:
        # The dearest stays, as it is the likeliest to fell the field or force a lift.
        plays[_MOST_PLAYS - 1 : -1] = []
    moves = [CardMove(PLAY, play) for play in plays] if held else [_final(position, seat)]
    return moves + position.chance_and_lift


def _setting(three: Iterable[Held]) -> CardMove:
    return CardMove(SET, tuple(sorted(three)))


def _final(position: Position, seat: int) -> CardMove:
    return CardMove(FINAL, choice=str(position.places(seat)[0]))


def _cornered(position: Position, seat: int, held: list[Held]) -> CardMove:
    if position.stock:
        return CardMove(CHANCE)
    # A low end-game card is easier to be rid of from the hand, so it is lifted with the field.
    return CardMove(LIFT) if position.hands[seat] else CardMove(PLAY, grouped(held, price)[0])


def _all_at_once(held: list[Held], needed: int | None) -> Cards:
    """All the cards, if they make one play that will do; or else none."""
    if len({each.card.rank for each in held if not each.card.is_joker}) > 1:
        return ()
    cards = tuple(sorted(held))
    return cards if _sufficient([cards], needed) else ()


def _sufficient(plays: Iterable[Cards], needed: int | None) -> list[Cards]:
    return [play for play in plays if is_sufficient([each.card for each in play], needed)]


def _cheapest_first(position: Position, seat: int, known: Known) -> list[Held]:
    return sorted(
        position.held(position.playable_slots(seat), known), key=lambda each: price(each.card)
    )


def price(card: Card) -> int:
    """Twos, jokers and tens go on anything, so they are dearer than an ace, in that order."""
    if card.rank == TWO:
        return ACE + 1
    if card.rank == TEN:
        return ACE + 3
    return ACE + 2 if card.is_joker else card.rank


def _bonus(position: Position, seat: int) -> float:
    """At the end, count the cards that are left."""
    return 0.02 * position.played_out * (position.cards_left(1 - seat) - position.cards_left(seat))


STRATEGY = Strategy(easy, normal, candidates, bonus=_bonus, judge=JUDGE)
