"""Why a move of Crazy Eights is not allowed, and what a player can do instead."""

from engines.cardgame.moves import CardMove
from engines.cardgame.names import RANK_NAMES, SUIT_NAMES
from engines.cardgame.refusals import require_held, require_turn
from engines.cards import SUITS, Known
from engines.crazy_eights.rules import DRAW, EIGHT, MOST_REBUILDS, PASS, PLAY, PLAY_NAMING, Position
from engines.game import IllegalMove
from engines.words import Message, listed, sentences


def check(position: Position, seat: int, move: CardMove, known: Known) -> None:
    require_turn(position, seat)
    if move == DRAW:
        if not position.can_draw:
            raise _refusal(_why_no_draw(position), position, known)
        if not position.classic:
            _require_stuck(position, move, known)
    elif move == PASS:
        if position.can_draw:
            raise _refusal(Message("You cannot pass with cards to draw."), position, known)
        if not position.has_had_draw:
            _require_stuck(position, move, known)
    else:
        _check_card(position, move, known)
        _check_naming(position, move)


def _require_stuck(position: Position, move: CardMove, known: Known) -> None:
    if playable := position.playable(known):
        raise IllegalMove(
            Message(
                "You cannot draw while you can play. Play {cards}."
                if move == DRAW
                else "You cannot pass while you can play. Play {cards}.",
                cards=listed(dict.fromkeys([each.card for each in playable]), "or"),
            )
        )


def _check_card(position: Position, move: CardMove, known: Known) -> None:
    if len(move.held) != 1 or move.targets or move.verb != (PLAY_NAMING if move.choice else PLAY):
        raise _refusal(Message("A turn plays just one card."), position, known)
    require_held(position, move, position.hands[position.turn], known)
    [(card, slot)] = move.held
    if not position.follows(card):
        why = Message(
            "{card} is no answer to {top}."
            if position.owed
            else "{card} does not follow {top}, which named {suit}."
            if position.named
            else "{card} does not follow {top}.",
            card=card,
            top=position.top,
            suit=SUIT_NAMES[position.suit].plural,
        )
        raise _refusal(why, position, known)
    if slot not in position.playable_slots:
        raise IllegalMove(
            Message("You held {card} before you drew. Play the card that you drew last.", card=card)
        )


def _check_naming(position: Position, move: CardMove) -> None:
    [card] = move.cards
    if position.names_suit(card):
        if move.choice not in SUITS:
            raise IllegalMove(
                Message("An eight names a suit. Add C, D, H or S, as in `{card} H`.", card=card)
            )
    elif move.choice:
        if not position.classic:
            rule = Message("No card names a suit in the house rules.")
        elif card.rank == EIGHT:
            rule = Message("Your last card names no suit.")
        else:
            rule = Message("Only an eight names a suit.")
        raise IllegalMove(sentences(rule, Message("Play {card} by itself.", card=card)))


def _why_no_draw(position: Position) -> str:
    if position.has_had_draw:
        return Message("You have had this turn's one draw.")
    if not position.classic:
        return Message("The stock is empty.")
    if position.rebuilds == MOST_REBUILDS:
        return Message(
            "The stock is empty, and has been rebuilt {most} times, which is the most.",
            most=MOST_REBUILDS,
        )
    return Message("The stock is empty, and the pile has no cards to spare.")


def _refusal(why: str, position: Position, known: Known) -> IllegalMove:
    return IllegalMove(sentences(why, what_to_do(position, known)))


def what_to_do(position: Position, known: Known) -> str:
    """Say what the seat whose turn it is can do, as far as `known` tells."""
    playable = position.playable(known)
    if position.owed:
        return Message(
            ("Play a two, or draw {n} card.", "Play a two, or draw {n} cards.")
            if playable
            else ("Draw {n} card.", "Draw {n} cards."),
            n=position.owed,
        )
    suit = SUIT_NAMES[position.suit]
    ranks = [RANK_NAMES[rank] for rank in dict.fromkeys([position.top.rank, EIGHT])]
    if not playable and all(position.card(slot, known) for slot in position.playable_slots):
        return Message(
            "You have no {cards}, so draw."
            if position.can_draw
            else "You have no {cards}, so pass.",
            cards=listed([suit.bare, *(rank.bare for rank in ranks)], "or"),
        )
    if playable and position.drawn and not position.classic:
        return Message("Play {card}, the card that you drew.", card=playable[0].card)
    wanted = listed([suit.one, *(rank.one for rank in ranks)], "or")
    if position.has_had_draw:
        return Message("Play {cards}, or pass.", cards=wanted)
    may_draw = position.classic and position.can_draw
    return Message("Play {cards}, or draw." if may_draw else "Play {cards}.", cards=wanted)
