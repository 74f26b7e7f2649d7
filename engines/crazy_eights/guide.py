"""What the words, cards and seats of Crazy Eights mean, for someone who asks."""

from engines.cardgame.names import SUIT_NAMES
from engines.cardgame.parts import Explanations
from engines.cards import ACE, QUEEN, Card
from engines.crazy_eights.rules import EIGHT, TWO, Position, points
from engines.scene import Terms
from engines.words import Message, Voice, sentences


def _terms(position: Position) -> Terms:
    terms: dict[str, str] = {
        Message("pile"): _pile(position),
        Message("stock"): Message(
            "Cards are drawn from the stock. When it runs out, the pile is shuffled into a new one."
            if position.classic
            else "Cards are drawn from the stock. While it lasts, it also tops your hand up when a "
            "play leaves you fewer than five."
        ),
        Message("draw"): Message(
            "You may draw one card in a turn, and then play or pass."
            if position.options.draw_one
            else "You may draw from the stock as often as you like, even when you could play."
            if position.classic
            else "With no card that fits, you draw until one does, and then play it."
        ),
        Message("pass"): Message(
            "To pass is to end your turn without playing. It is allowed only when you cannot draw."
        ),
    }
    if not position.classic:
        return terms
    terms[Message("deal")] = Message(
        "A deal ends when someone has no cards left, and scores for the cards in the other hands."
    )
    if target := position.options.target:
        terms[Message("score")] = Message(
            "Points add up from deal to deal. Once a total reaches {target}, the highest wins.",
            target=target,
        )
    if position.options.reverse and position.players > 2:
        terms[Message("direction")] = Message(
            "Turns go this way round the table, until an ace turns them round."
        )
    return terms


def _pile(position: Position) -> str:
    if position.named:
        return Message(
            "The eight on the pile named {suit}, so that suit or an eight must follow.",
            suit=SUIT_NAMES[position.named].plural,
        )
    return Message(
        "Cards are played onto the pile. Each must match its top card in suit or rank, or be an "
        "eight."
    )


def power(position: Position, card: Card) -> str:
    """Say what a card does to the next player, if anything."""
    options = position.options
    if card.rank == TWO and options.draw_two:
        return Message("A two makes the next player draw two.")
    if card.rank == QUEEN and options.skip:
        return Message("A queen skips the next player.")
    if card.rank == ACE and options.reverse and position.players > 2:
        return Message("An ace turns play round.")
    return ""


def _card(position: Position, card: Card) -> str:
    if position.pile and card == position.top:
        return sentences(Message("{card} is on top.", card=card), power(position, card))
    fits = Message(
        "{card} goes on its own suit or its own rank."
        if card.rank != EIGHT
        else "An eight goes on any suit, and names the suit that must follow."
        if position.classic
        else "An eight goes on any card.",
        card=card,
    )
    cost = Message(
        (
            "Left in a hand, it gives the winner {n} point.",
            "Left in a hand, it gives the winner {n} points.",
        ),
        n=points(card),
    )
    return sentences(fits, power(position, card), cost if position.classic else "")


def _seat(position: Position, voice: Voice, seat: int) -> str:
    words: list[str] = [Message("The first to have none wins the deal.")]
    if position.classic and position.options.target:
        total = position.totals[seat]
        words.append(
            voice.about(
                seat,
                ("You have {n} point.", "You have {n} points."),
                ("{name} has {n} point.", "{name} has {n} points."),
                n=total,
            )
        )
    if seat == position.turn and position.owed:
        owed = position.owed
        words.append(
            Message(
                (
                    "A two was played, so {n} card is owed from the stock.",
                    "A two was played, so {n} cards are owed from the stock.",
                ),
                n=owed,
            )
        )
    return sentences(*words)


GUIDE = Explanations(_terms, _card, _seat, ("draw", "pass"))
