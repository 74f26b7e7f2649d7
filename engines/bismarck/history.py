"""What happened in a game of Bismarck, in a player's words."""

from collections.abc import Sequence

from engines.bismarck.field import Effect, effect, value
from engines.bismarck.rules import CHANCE, FINAL, LIFT, QUIET_MOVES_TO_DRAW, SET, Position
from engines.cardgame.moves import CardMove
from engines.cardgame.names import RANK_NAMES
from engines.cards import Card, Known, Showdown, Turn
from engines.words import Message, Voice, sentences, spelled


def describe(position: Position, seat: int, move: CardMove, voice: Voice) -> str:
    cards = spelled(move.cards)
    if move.verb == SET:
        return voice.about(
            seat,
            "You set {cards} as end-game cards.",
            "{name} set {cards} as end-game cards.",
            cards=cards,
        )
    if move.verb == CHANCE:
        return voice.about(
            seat, "You took a chance on the reserve.", "{name} took a chance on the reserve."
        )
    if move.verb == FINAL:
        return voice.about(
            seat,
            "You chose final card {place}.",
            "{name} chose final card {place}.",
            place=move.choice,
        )
    if move.verb == LIFT:
        return voice.about(
            seat,
            ("You lifted the field: {n} card.", "You lifted the field: {n} cards."),
            ("{name} lifted the field: {n} card.", "{name} lifted the field: {n} cards."),
            n=len(position.field),
        )
    return sentences(
        voice.about(seat, "You played {cards}.", "{name} played {cards}.", cards=cards),
        _what_followed(
            position, move.cards, voice, is_last=len(move.held) == position.cards_left(seat)
        ),
    )


def describe_answer(position: Position, cards: Known, voice: Voice) -> str:
    match position.request:
        case Turn((slot,)):
            is_last = position.cards_left(position.turn) == 1 and slot not in position.stock
            return sentences(
                voice.about(
                    position.turn, "You turned {card}.", "{name} turned {card}.", card=cards[slot]
                ),
                _what_followed(position, [cards[slot]], voice, is_last=is_last),
            )
        case Showdown() if winners := position.verdict().winners:
            return voice.about(
                winners, "You had no cards left, and won.", "{name} had no cards left, and won."
            )
        case Showdown():
            return Message(
                "{moves} moves passed with no progress: a draw.", moves=QUIET_MOVES_TO_DRAW
            )
    return ""


def _what_followed(
    position: Position, cards: Sequence[Card], voice: Voice, *, is_last: bool
) -> str:
    """Say what became of the cards, if it is news. `is_last` means that the player had no more."""
    field = position.field_cards
    in_all = len(field) + len(cards)
    match effect(cards, field):
        case Effect.INSUFFICIENT:
            return voice.about(
                position.turn,
                (
                    "Too low for {rank}: you lifted {n} card.",
                    "Too low for {rank}: you lifted {n} cards.",
                ),
                (
                    "Too low for {rank}: {name} lifted {n} card.",
                    "Too low for {rank}: {name} lifted {n} cards.",
                ),
                rank=top_rank(field),
                n=in_all,
            )
        case Effect.FELLS if is_last:
            return Message(("That felled {n} card.", "That felled {n} cards."), n=in_all)
        case Effect.FELLS:
            return Message(
                ("That felled {n} card: another go.", "That felled {n} cards: another go."),
                n=in_all,
            )
        case Effect.STAYS if value(cards) is None and value(field):
            return Message("That counts as {rank}.", rank=top_rank(field))
    return ""


def top_rank(field: Sequence[Card]) -> str:
    rank = value(field)
    assert rank is not None
    return RANK_NAMES[rank].one
