"""Bismarck in a player's words: what each move did."""

from collections.abc import Sequence

from engines.bismarck.field import Effect, effect, value
from engines.bismarck.rules import CHANCE, FINAL, LIFT, QUIET_MOVES_TO_DRAW, SET, Position
from engines.cardgame.moves import CardMove
from engines.cards import RANK_NAMES, Card, Known, Showdown, Turn, spelled
from engines.words import Voice, article, counted


def report(state: Position, seat: int, move: CardMove, voice: Voice) -> str:
    name, field = voice.subject(seat), state.field_cards
    if move.verb == SET:
        return f"{name} set {spelled(move.cards)} as end-game cards."
    if move.verb == CHANCE:
        return f"{name} took a chance on the reserve."
    if move.verb == FINAL:
        return f"{name} chose final card {move.choice}."
    if move.verb == LIFT:
        return f"{name} lifted the field: {counted(len(field), 'card')}."
    last = len(move.held) == state.cards_left(seat)
    return _played(f"{name} played", move.cards, field, last=last)


def report_answer(state: Position, cards: Known, voice: Voice) -> str:
    match state.request:
        case Turn((slot,)):
            name, left = voice.subject(state.turn), state.cards_left(state.turn)
            last = left == 1 and slot not in state.stock
            return _played(f"{name} turned", [cards[slot]], state.field_cards, last=last)
        case Showdown() if winners := state.verdict().winners:
            return f"{voice.subjects(winners)} had no cards left, and won."
        case Showdown():
            return f"{QUIET_MOVES_TO_DRAW} moves passed with no progress: a draw."
    return ""


def _played(opening: str, cards: Sequence[Card], field: Sequence[Card], *, last: bool) -> str:
    """What became of the cards. `last` says that they are all that the player had."""
    words, in_all = f"{opening} {spelled(cards)}", len(field) + len(cards)
    match effect(cards, field):
        case Effect.INSUFFICIENT:
            return f"{words}, too low for {top_rank(field)}, and lifted {in_all} cards."
        case Effect.FELLS:
            return f"{words} and felled {counted(in_all, 'card')}{'' if last else ': another go'}."
        case Effect.STAYS if value(cards) is None and value(field):
            return f"{words} as {top_rank(field)}."
        case _:
            return f"{words}."


def top_rank(field: Sequence[Card]) -> str:
    """`a nine`."""
    rank = value(field)
    assert rank is not None
    return article(RANK_NAMES[rank])
