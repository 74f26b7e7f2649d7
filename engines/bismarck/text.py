"""Bismarck in a player's words: what a move would do, and what it did."""

from collections.abc import Sequence

from engines.bismarck.field import Effect, effect, value
from engines.bismarck.moves import CHANCE, FINAL, LIFT, SET
from engines.cardgame.moves import CardMove
from engines.cards import RANK_NAMES, Card, spelled
from engines.scene import CardChoice
from engines.words import article, counted

LONGEST_LIST = 4
"""More lifted cards than this are counted, so that a warning fits on one line."""


def choice(move: CardMove, field: Sequence[Card]) -> CardChoice:
    cards, warning = move.cards, ""
    if move.verb == SET:
        summary = f"sets {spelled(cards)}"
    elif move.verb == CHANCE:
        summary = "turns the reserve's top card"
    elif move.verb == FINAL:
        summary = f"turns final card {move.choice}"
    elif move.verb == LIFT:
        summary = f"lifts {counted(len(field), 'card')}"
    else:
        summary = f"plays {spelled(cards)}"
        match effect(cards, field):
            case Effect.FELLS:
                summary += " and fells the field"
            case Effect.INSUFFICIENT:
                summary += f" and lifts {len(field) + len(cards)} cards"
                rest = spelled(field) if len(field) <= LONGEST_LIST else f"{len(field)} more cards"
                warning = f"Too low for {_top(field)}: you will lift {spelled(cards)} and {rest}."
    return CardChoice(move.text, cards, (), summary, warning)


def report(name: str, move: CardMove, field: Sequence[Card], cards_left: int) -> str:
    if move.verb == SET:
        return f"{name} set {spelled(move.cards)} as end-game cards."
    if move.verb == CHANCE:
        return f"{name} took a chance on the reserve."
    if move.verb == FINAL:
        return f"{name} chose final card {move.choice}."
    if move.verb == LIFT:
        return f"{name} lifted the field: {counted(len(field), 'card')}."
    return played(f"{name} played", move.cards, field, last=len(move.held) == cards_left)


def played(opening: str, cards: Sequence[Card], field: Sequence[Card], *, last: bool) -> str:
    """What became of the cards. `last` says that they are all that the player had."""
    words, in_all = f"{opening} {spelled(cards)}", len(field) + len(cards)
    match effect(cards, field):
        case Effect.INSUFFICIENT:
            return f"{words}, too low for {_top(field)}, and lifted {in_all} cards."
        case Effect.FELLS:
            return f"{words} and felled {counted(in_all, 'card')}{'' if last else ': another go'}."
        case Effect.STAYS if value(cards) is None and value(field):
            return f"{words} as {_top(field)}."
        case _:
            return f"{words}."


def _top(field: Sequence[Card]) -> str:
    rank = value(field)
    assert rank is not None
    return article(RANK_NAMES[rank])
