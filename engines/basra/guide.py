"""What the words, cards and seats of Basra mean, for someone who asks."""

from engines.basra.captures import pips, sweeps
from engines.basra.rules import Position
from engines.basra.scoring import card_points
from engines.cardgame.names import RANK_NAMES
from engines.cardgame.parts import Explanations
from engines.cards import Card
from engines.scene import Terms
from engines.words import Message, Voice, sentences


def _terms(position: Position) -> Terms:
    terms: dict[str, str] = {
        Message("floor"): Message(
            "The floor has the cards that can be taken. A card that takes nothing stays there, and "
            "whoever takes last gets what is left at the end."
        ),
        Message("stock"): Message(
            "When every hand is empty, each player is dealt {size} more cards from the stock.",
            size=position.hand_size,
        ),
        Message("won"): Message(
            "Won cards are scored at the end of the deal. Jacks, aces and a few others are worth "
            "points, and having the most cards is worth {points}.",
            points=position.majority_bonus + position.carried,
        ),
        Message("basra"): sentences(
            Message(
                "A basra is taking every card on the floor at once. It scores {points}.",
                points=position.basra_bonus,
            ),
            Message("A jack never makes one.") if position.egyptian else "",
        ),
        Message("round"): Message(
            "A round is one set of hands. The cards are scored once the stock has run out."
        ),
    }
    if not (position.egyptian and position.target):
        return terms
    return terms | {
        Message("deal"): Message("A deal goes once through the pack, and is then scored."),
        Message("score"): Message(
            "Points add up from deal to deal. Once a total reaches {target}, the highest wins.",
            target=position.target,
        ),
        Message("carried"): Message(
            "When a deal ends level on cards, the points for most cards go on to the next deal."
        ),
    }


def _card(position: Position, card: Card) -> str:
    points = card_points(card, position.egyptian)
    worth = Message(("Winning it scores {n} point.", "Winning it scores {n} points."), n=points)
    return sentences(_power(position, card), worth if points else "")


def _power(position: Position, card: Card) -> str:
    rank, total = RANK_NAMES[card.rank].one, pips(card) if position.egyptian else 0
    if card in position.floor:
        return Message(
            "{card} can be taken by {rank}, or count as {total} in a sum."
            if 0 < total < 10
            else "{card} can be taken by {rank}.",
            card=card,
            rank=rank,
            total=total,
        )
    if sweeps(card):
        return Message("{card} takes the whole floor.", card=card)
    return Message(
        "{card} takes its own rank from the floor, and any cards that add up to {total}."
        if total > 1
        else "{card} takes its own rank from the floor.",
        card=card,
        total=total,
    )


def _seat(position: Position, voice: Voice, seat: int) -> str:
    won, basras = len(position.captured[seat]), position.basras[seat]
    cleared = Message(
        (
            "That includes {n} basra, a clearing of the floor, worth {points}.",
            "That includes {n} basras, or clearings of the floor, worth {points} each.",
        ),
        n=basras,
        points=position.basra_bonus,
    )
    taken = voice.about(
        seat,
        ("You have won {n} card in this deal.", "You have won {n} cards in this deal."),
        ("{name} has won {n} card in this deal.", "{name} has won {n} cards in this deal."),
        n=won,
    )
    return sentences(taken, cleared if basras else "")


GUIDE = Explanations(_terms, _card, _seat)
