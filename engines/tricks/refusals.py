"""Why a move is not allowed, in a player's words.

A card that does not follow suit, a barred card and a `lack` are each a claim about a hidden hand.
"""

from engines.cardgame.moves import CardMove, Verb
from engines.cardgame.names import SUIT_NAMES
from engines.cardgame.refusals import not_held, require_held, require_playing, require_turn
from engines.cards import Known
from engines.game import IllegalMove
from engines.tricks.rules import BID, CARDS_PASSED, LACK, PASS, PLAY, SHOW, Phase, Tricks
from engines.words import Message, listed, sentences

ONE_CARD = Message("Play one card, such as `QS` or `10H`.")
THREE_CARDS = Message("Pass three different cards from your hand, as in `pass 2C 5D KH`.")
_MOST_LISTED = 3


def check(position: Tricks, seat: int, move: CardMove, known: Known) -> None:
    check_turn(position, seat, move.verb)
    require_held(position, move, position.hands[seat], known)
    if move.verb == PASS:
        _check_pass(position, seat, move, known)
    elif move.verb == BID:
        if move not in position.legal(seat, known):
            raise IllegalMove(how_to_bid(position))
    elif move.verb == PLAY:
        _check_card(position, seat, move, known)
    elif move not in position.legal(seat, {**known, **{s: card for card, s in move.held}}):
        raise IllegalMove(Message("Say truly whether you hold {card}.", card=position.first_lead))


def check_turn(position: Tricks, seat: int, verb: Verb) -> None:
    """Refuse a kind of move that the seat cannot make now, whatever its cards."""
    require_playing(position)
    phase, is_awaited = position.phase, seat in position.to_move
    if phase is Phase.PASS and not is_awaited:
        raise IllegalMove(Message("You have passed your cards. Wait for the others to pass."))
    if phase is Phase.CALL and not (is_awaited and verb in (SHOW, LACK)):
        raise IllegalMove(
            Message(
                "It is not your turn yet: wait for {card} to be found.", card=position.first_lead
            )
        )
    require_turn(position, seat)
    if phase is Phase.PASS and verb != PASS:
        raise IllegalMove(THREE_CARDS)
    if phase is Phase.BID and verb != BID:
        raise IllegalMove(how_to_bid(position))
    if phase is Phase.PLAY and verb != PLAY:
        why = Message("There is no bidding now." if verb == BID else "You cannot pass now.")
        raise IllegalMove(sentences(why if verb in (BID, PASS) else "", ONE_CARD))


def how_to_bid(position: Tricks) -> str:
    """Say what the seat whose turn it is may bid, or nothing if there is no bidding now."""
    if position.phase is not Phase.BID:
        return ""
    bids = list(position.allowed_bids(position.turn))
    if len(bids) > _MOST_LISTED and bids == list(range(bids[0], bids[-1] + 1)):
        return Message(
            "Bid from {least} to {most} tricks, as in `bid {n}`.",
            least=bids[0],
            most=bids[-1],
            n=bids[_MOST_LISTED],
        )
    return Message("You can bid {bids}, as in `bid {n}`.", bids=listed(bids, "or"), n=bids[0])


def _check_pass(position: Tricks, seat: int, move: CardMove, known: Known) -> None:
    slots = move.face_down
    if not len(slots) == len({*slots} & {*position.hands[seat]}) == CARDS_PASSED:
        raise IllegalMove(THREE_CARDS)
    there = [position.card(slot, known) for slot in slots]
    if all(there) and (missing := [card for card in move.secret if card not in there]):
        raise IllegalMove(not_held(missing[0]))


def _check_card(position: Tricks, seat: int, move: CardMove, known: Known) -> None:
    if len(move.held) != 1:
        raise IllegalMove(ONE_CARD)
    [(card, slot)], led = move.held, position.led
    playable = position.playable(position.held(position.hands[seat], {**known, slot: card}))
    if move.held[0] in playable:
        return
    if led and card.suit != led.suit == playable[0].card.suit:
        suit = SUIT_NAMES[led.suit].one
        raise IllegalMove(Message("You must follow suit. Play {suit}.", suit=suit))
    if not (led or position.taken) and playable[0].card == position.first_lead:
        raise IllegalMove(Message("Lead {card} to the first trick.", card=position.first_lead))
    raise IllegalMove(position.barred(card))
