"""Why a move of Bismarck is not allowed, in a player's words."""

from engines.bismarck.rules import CHANCE, ENDGAME_CARDS, FINAL, LIFT, PLAY, SET, Position
from engines.cardgame.moves import CardMove
from engines.cardgame.refusals import require_held, require_turn
from engines.cards import Known
from engines.game import IllegalMove
from engines.words import Message, listed, sentences, spelled

_OTHER_IS_SETTING = Message(
    "It is not your turn: wait for the other player to set their end-game cards."
)
_OTHER_IS_MOVING = Message("It is not your turn: wait for the other player to move.")


def check_turn(position: Position, seat: int) -> None:
    require_turn(position, seat, _OTHER_IS_SETTING if position.setting else _OTHER_IS_MOVING)


def check(position: Position, seat: int, move: CardMove, known: Known) -> None:
    check_turn(position, seat)
    if position.setting:
        if move.verb != SET or len(move.held) != ENDGAME_CARDS:
            raise IllegalMove(
                Message("First set your end-game cards: name three cards of your hand.")
            )
        require_held(position, move, position.hands[seat], known)
    elif move.verb == SET:
        raise IllegalMove(Message("Your end-game cards are set, and cannot be changed. Play on."))
    elif move.verb == PLAY:
        _check_play(position, seat, move, known)
    elif move.verb == FINAL:
        _check_final(position, seat, move.choice)
    elif move.verb == CHANCE and not position.stock:
        raise IllegalMove(
            Message("The reserve is empty, so there is no chance to take. Play a card.")
        )
    elif move.verb == LIFT and not position.field:
        raise IllegalMove(Message("The field is empty, so there is nothing to lift. Play a card."))


def _check_play(position: Position, seat: int, move: CardMove, known: Known) -> None:
    if not position.playable_slots(seat):
        raise _turn_a_final(position, seat, Message("You have only final cards left."))
    if not move.held:
        raise IllegalMove(Message("Name the cards to play: one or more of one rank."))
    for card, slot in move.held:
        if position.hands[seat] and slot in position.endgame[seat]:
            raise IllegalMove(
                Message(
                    "{card} is an end-game card, which waits until your hand and the reserve "
                    "are empty. Play from your hand.",
                    card=card,
                )
            )
    require_held(position, move, position.playable_slots(seat), known)
    ranked = [card for card in move.cards if not card.is_joker]
    if len({card.rank for card in ranked}) > 1:
        raise IllegalMove(
            Message(
                "{cards} differ in rank: play cards of one rank, with or without jokers.",
                cards=spelled(ranked),
            )
        )


def _check_final(position: Position, seat: int, place: str) -> None:
    if position.playable_slots(seat):
        raise IllegalMove(
            Message("Final cards come last: play your hand and end-game cards first.")
        )
    if place not in map(str, position.places(seat)):
        gone = place and Message("You have no final card {place}.", place=place)
        raise _turn_a_final(position, seat, gone)


def _turn_a_final(position: Position, seat: int, why: str) -> IllegalMove:
    moves = (CardMove(FINAL, choice=str(place)).as_typed for place in position.places(seat))
    advice = Message("Turn one by its place: {moves}.", moves=listed(moves, "or"))
    return IllegalMove(sentences(why, advice))
