"""What happened in a game of Crazy Eights, in a player's words."""

from engines.cardgame.moves import CardMove
from engines.cardgame.names import SUIT_NAMES
from engines.cards import Known, Showdown, Turn
from engines.crazy_eights.rules import DRAW, EIGHT, MOST_REBUILDS, PASS, Position
from engines.words import Message, Voice, sentences


def describe(position: Position, seat: int, move: CardMove, voice: Voice) -> str:
    if move == PASS:
        return voice.about(seat, "You passed.", "{name} passed.")
    if move == DRAW:
        return _drew(position, seat, voice)
    return sentences(_played(position, seat, move, voice), _effect(position, move, voice))


def _played(position: Position, seat: int, move: CardMove, voice: Voice) -> str:
    [card], has_one_left = move.cards, len(position.hands[seat]) == 2
    if position.tops_up and len(position.stock) > 1:
        return voice.about(
            seat,
            "You played {card} and got a new card.",
            "{name} played {card} and got a new card.",
            card=card,
        )
    if position.tops_up:
        return voice.about(
            seat,
            "You played {card} and got the last new card.",
            "{name} played {card} and got the last new card.",
            card=card,
        )
    if position.on_last_card:
        return voice.about(
            seat, "You played {card} and went out.", "{name} played {card} and went out.", card=card
        )
    if move.choice:
        return voice.about(
            seat,
            "You played {card} and named {suit}: one card left."
            if has_one_left
            else "You played {card} and named {suit}.",
            "{name} played {card} and named {suit}: one card left."
            if has_one_left
            else "{name} played {card} and named {suit}.",
            card=card,
            suit=SUIT_NAMES[move.choice].plural,
        )
    return voice.about(
        seat,
        "You played {card}: one card left." if has_one_left else "You played {card}.",
        "{name} played {card}: one card left." if has_one_left else "{name} played {card}.",
        card=card,
    )


def _effect(position: Position, move: CardMove, voice: Voice) -> str:
    """Say what an action card does, if it is one."""
    if not position.classic or position.on_last_card:
        return ""
    after, victim = position.apply(position.turn, move), position.next_seat
    if after.owed:
        return voice.about(
            victim,
            ("You owe {n} card.", "You owe {n} cards."),
            ("{name} owes {n} card.", "{name} owes {n} cards."),
            n=after.owed,
        )
    if after.direction != position.direction:
        return voice.about(after.turn, "Play turns round, to you.", "Play turns round, to {name}.")
    if after.turn != victim:
        return voice.about(victim, "You miss a turn.", "{name} misses a turn.")
    return ""


def _drew(position: Position, seat: int, voice: Voice) -> str:
    stock, owed, rebuilt = len(position.stock), position.owed, ""
    if position.drawing_rebuilds:
        stock += len(position.pile) - 1
        rebuilt = Message(
            "The stock was rebuilt ({count} of {most}).",
            count=position.rebuilds + 1,
            most=MOST_REBUILDS,
        )
    if not owed and (rebuilt or stock > 1):
        return sentences(rebuilt, voice.about(seat, "You drew a card.", "{name} drew a card."))
    if not owed:
        return voice.about(
            seat, "You drew the stock's last card.", "{name} drew the stock's last card."
        )
    drew = voice.about(
        seat,
        ("You drew {n} card.", "You drew {n} cards.") if stock else "You had nothing to draw.",
        ("{name} drew {n} card.", "{name} drew {n} cards.")
        if stock
        else "{name} had nothing to draw.",
        n=min(owed, stock),
    )
    forgiven = Message(("{n} card was forgiven.", "{n} cards were forgiven."), n=owed - stock)
    return sentences(rebuilt, drew, forgiven if owed > stock else "")


def describe_answer(position: Position, cards: Known, voice: Voice) -> str:
    match position.request:
        case Turn((slot,)) if not position.classic:
            return Message("The pile started with {card}.", card=cards[slot])
        case Turn((slot,)) if cards[slot].rank == EIGHT:
            return Message("{card} was turned up and had to be covered.", card=cards[slot])
        case Turn((slot,)):
            return Message("Deal {deal} started with {card}.", deal=position.deal, card=cards[slot])
        case Showdown():
            return _deal_ended(position.scored(cards), voice)
    return ""


def _deal_ended(ended: Position, voice: Voice) -> str:
    winners, left = ended.deal_winners, min(map(len, ended.hands))
    if not winners:
        return Message(
            (
                "The game was blocked with {n} card left.",
                "The game was blocked with {n} cards left.",
            ),
            n=left,
        )
    blocked = Message(
        (
            "Everyone passed, and the smallest hand had {n} card.",
            "Everyone passed, and the smallest hand had {n} cards.",
        ),
        n=left,
    )
    if not ended.classic:
        won = voice.about(winners, "You won.", ("{name} won.", "{name} won."))
    elif len(winners) > 1:
        won = Message(
            (
                "{names} won deal {deal}: {n} point each.",
                "{names} won deal {deal}: {n} points each.",
            ),
            names=voice.subjects(winners),
            deal=ended.deal,
            n=ended.prize,
        )
    else:
        won = voice.about(
            winners,
            (
                "You won deal {deal}: {n} point, making {total}.",
                "You won deal {deal}: {n} points, making {total}.",
            ),
            (
                "{name} won deal {deal}: {n} point, making {total}.",
                "{name} won deal {deal}: {n} points, making {total}.",
            ),
            deal=ended.deal,
            n=ended.prize,
            total=ended.totals[winners[0]],
        )
    return sentences(blocked if left else "", won)


def result_text(position: Position, voice: Voice) -> str:
    winners, fewest = position.verdict().winners, min(map(len, position.hands))
    if position.classic and position.options.target:
        best, second, *_ = sorted(position.totals, reverse=True)
        return voice.about(
            winners,
            ("You won with {n} point, {lead} ahead.", "You won with {n} points, {lead} ahead."),
            (
                "{name} won with {n} point, {lead} ahead.",
                "{name} won with {n} points, {lead} ahead.",
            ),
            n=best,
            lead=best - second,
        )
    if not winners:
        return voice.about(
            0,
            (
                "You lost, with {n} card left and none to play.",
                "You lost, with {n} cards left and none to play.",
            ),
            (
                "{name} lost, with {n} card left and none to play.",
                "{name} lost, with {n} cards left and none to play.",
            ),
            n=fewest,
        )
    if not fewest:
        return voice.about(winners, "You went out, and won.", "{name} went out, and won.")
    won = voice.about(
        winners,
        ("You won, with only {n} card left.", "You won, with only {n} cards left."),
        ("{name} won, with only {n} card left each.", "{name} won, with only {n} cards left each.")
        if len(winners) > 1
        else ("{name} won, with only {n} card left.", "{name} won, with only {n} cards left."),
        n=fewest,
    )
    return sentences(Message("Nobody could play."), won)
