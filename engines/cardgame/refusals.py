"""The refusals that every card game makes: out of turn, and of cards that a seat does not hold."""

from collections.abc import Iterable, Sequence

from engines.cardgame.moves import CardMove, Cards
from engines.cardgame.notation import Pattern, pick
from engines.cardgame.position import CardPosition
from engines.cards import Card, Known, Slot
from engines.game import IllegalMove
from engines.words import Message, sentences, spelled

_NOT_YOUR_TURN = Message("It is not your turn: wait for play to come round to you.")
_LONGEST_HAND_LISTED = 12


def require_playing(position: CardPosition) -> None:
    if position.face_up:
        raise IllegalMove(Message("The game is over."))
    if position.request:
        raise IllegalMove(Message("It is not your turn yet: wait for the cards."))


def require_turn(position: CardPosition, seat: int, refusal: str = _NOT_YOUR_TURN) -> None:
    if seat not in position.to_move:
        require_playing(position)
        raise IllegalMove(refusal)


def require_held(
    position: CardPosition, move: CardMove, slots: Sequence[Slot], known: Known
) -> None:
    """Each card of the move must be a different one of `slots`, and be what it claims."""
    if len(move.held) > 1 and len({each.slot for each in move.held}) < len(move.held):
        raise IllegalMove(Message("A card is named twice. Name each card once."))
    for card, slot in move.held:
        if slot not in slots or (position.card(slot, known) or card) != card:
            raise IllegalMove(not_held(card))


def named(
    position: CardPosition, patterns: Iterable[Pattern], slots: Iterable[Slot], known: Known
) -> Cards:
    """Find the cards in `slots` that a player has named. Raises IllegalMove if one is not there."""
    held = position.held(slots, known)
    hand = [each.card for each in held]
    cards, missing = pick(patterns, hand)
    if not missing:
        return tuple(each for each in held if each.card in cards)
    refusal = not_held(missing[0].name)
    if any(map(missing[0].fits, cards)):
        refusal = Message("You have no other {card} to play.", card=missing[0].name)
    if 0 < len(hand) <= _LONGEST_HAND_LISTED:
        refusal = sentences(refusal, Message("You have {cards}.", cards=spelled(hand)))
    raise IllegalMove(refusal)


def not_held(card: Card | str) -> str:
    return Message("You have no {card} to play.", card=card)
