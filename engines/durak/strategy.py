"""How the computer plays Durak: spend the cheapest cards, and save trumps for the end."""

from collections.abc import Iterable
from random import Random

from engines.bots.rollouts import Strategy, result_for
from engines.cardgame.moves import CardMove, Cards, grouped
from engines.cards import ACE, Card, Held, Known
from engines.durak.ending import solve
from engines.durak.options import HAND
from engines.durak.rules import ATTACK, BEAT, DEFLECT, LACK, PASS, TAKE, Position

_MOST_CANDIDATES = 6
_STUCK_BOUTS = 8
_DEAR_TRUMP = 8
_RANKS_PER_EXTRA_CARD = 2
"""A pair is as good to lead as a single card this much lower."""


def normal(state: Position, seat: int, known: Known, rng: Random) -> CardMove:
    if state.call:
        return state.automatic(seat, known)
    if state.idle_bouts >= _STUCK_BOUTS and rng.random() < 0.5:
        # Fixed habits can hand the same cards round the table until the game is drawn.
        return rng.choice(candidates(state, seat, known))
    hand = _cheapest_first(state, seat, known)
    if not state.table:
        return _open_bout(state, hand)
    return _defend(state, hand) if seat == state.defender else _throw_in(state, hand)


def easy(state: Position, seat: int, known: Known, rng: Random) -> CardMove:
    """A beginner: one card at a time, with no thought for which, and apt to miss a throw-in."""
    moves = [move for move in state.legal(seat, known) if len(move.held) < 2]
    plays = [move for move in moves if move.held]
    plain = [move for move in plays if not state.is_trump(move.cards[0])]
    if CardMove(PASS) in moves and (not plain or rng.random() < 0.5):
        return CardMove(PASS)
    defends = seat == state.defender and state.defending
    if defends and not _covers(state, _cheapest_first(state, seat, known)):
        plain, plays = [], [move for move in plays if move.verb == DEFLECT] or [CardMove(TAKE)]
    return rng.choice(plain or plays or moves)


def candidates(state: Position, seat: int, known: Known) -> list[CardMove]:
    """The cheapest few moves, and taking or passing where that is allowed."""
    if state.call:
        return state.legal(seat, known)
    hand = _cheapest_first(state, seat, known)
    if state.table and seat == state.defender:
        attack = state.unbeaten[0]
        moves = [
            CardMove(DEFLECT, c) for c in _sets_and_singles(state, *_deflectors(state, hand))[:2]
        ]
        moves += [CardMove(BEAT, (h,), (attack,)) for h in hand if state.beats(h.card, attack)]
        return [*moves[: _MOST_CANDIDATES - 1], CardMove(TAKE)]
    playable = state.matching(hand) if state.table else hand
    moves = [
        CardMove(ATTACK, c) for c in _sets_and_singles(state, playable, state.cap(state.defender))
    ]
    if state.table and not state.defending:
        moves.insert(0, CardMove(PASS))
    return moves[:_MOST_CANDIDATES]


def _open_bout(state: Position, hand: list[Held]) -> CardMove:
    cap = state.cap(state.defender)
    if not state.stock and len(hand) <= cap and len({held.card.rank for held in hand}) == 1:
        return CardMove(ATTACK, tuple(sorted(hand)))

    def cost(cards: Cards) -> int:
        return _price(state, cards[0].card) - _RANKS_PER_EXTRA_CARD * len(cards)

    return CardMove(ATTACK, min(_sets(state, hand, cap), key=cost))


def _throw_in(state: Position, hand: list[Held]) -> CardMove:
    matching = state.matching(hand)
    if not matching:
        return CardMove(PASS)
    cards = _sets(state, matching, state.cap(state.defender))[0]
    # Late on, a trump is well spent if it presses the defender or helps to empty the hand.
    pressing = not state.stock and (not state.taking or len(matching) == len(hand))
    if state.is_trump(cards[0].card) and not pressing and not state.defending:
        return CardMove(PASS)
    return CardMove(ATTACK, cards)


def _defend(state: Position, hand: list[Held]) -> CardMove:
    covers = _covers(state, hand)
    dearest = max((_price(state, held.card) for held in covers), default=2 * ACE)
    for cards in _sets(state, *_deflectors(state, hand)):
        if _price(state, cards[0].card) <= max(ACE, dearest):
            return CardMove(DEFLECT, cards)
    cheap_to_take = len(state.stock) > HAND and len(state.table) < 3
    if not covers or (cheap_to_take and dearest >= ACE + _DEAR_TRUMP):
        return CardMove(TAKE)
    return CardMove(BEAT, (covers[0],), (state.unbeaten[0],))


def _covers(state: Position, hand: list[Held]) -> list[Held]:
    """The cheapest card to beat each unbeaten one; or none, if they cannot all be beaten."""
    covers: list[Held] = []
    for attack in state.unbeaten:
        cover = next((h for h in hand if state.beats(h.card, attack) and h not in covers), None)
        if not cover:
            return []
        covers.append(cover)
    return covers


def _deflectors(state: Position, hand: list[Held]) -> tuple[list[Held], int]:
    """The cards that could deflect, and how many of them may."""
    cap = state.cap(state.next_foe(state.defender)) if state.may_deflect else 0
    return (state.matching(hand) if cap > 0 else []), cap


def _sets(state: Position, hand: Iterable[Held], most: int) -> list[Cards]:
    """Up to `most` cards of each rank, with a trump kept apart from its fellows."""
    return [cards[:most] for cards in grouped(hand, lambda card: _price(state, card))]


def _sets_and_singles(state: Position, hand: list[Held], most: int) -> list[Cards]:
    """Each set, and then each card of a larger set by itself."""
    return list(dict.fromkeys([*_sets(state, hand, most), *((held,) for held in hand)]))


def _cheapest_first(state: Position, seat: int, known: Known) -> list[Held]:
    return sorted(state.held(state.hands[seat], known), key=lambda held: state.is_trump(held.card))


def _price(state: Position, card: Card) -> int:
    return card.rank + ACE if state.is_trump(card) else card.rank


def _worth(state: Position, seat: int) -> float:
    """The result, nudged by the cards left, so that a sure win or loss is still played well."""
    ours = (hand for other, hand in enumerate(state.hands) if state.are_partners(seat, other))
    lead = sum(map(len, state.hands)) - 2 * sum(map(len, ours))
    return result_for(state, seat) + 0.02 * lead


STRATEGY = Strategy(easy, normal, candidates, worth=_worth, denials={LACK.name}, solver=solve)
