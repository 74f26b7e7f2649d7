"""How the moves of Crazy Eights are typed, and how its positions are written down."""

from collections.abc import Sequence
from typing import Any

from engines.cardgame.moves import CardMove
from engines.cardgame.notation import TypedLine, vocabulary
from engines.cardgame.parts import Notation, canonical_cards, texts
from engines.cardgame.refusals import named, require_turn
from engines.cards import Known
from engines.crazy_eights.options import USUAL
from engines.crazy_eights.refusals import what_to_do
from engines.crazy_eights.rules import DRAW, EIGHT, PASS, PLAY, PLAY_NAMING, Position
from engines.game import UnreadableMove
from engines.words import Message, sentences

_WORDS = vocabulary(
    "play put discard", "draw take pick", "pass", ignored="card up name naming call suit"
)


def _likely_move(position: Position, seat: int, typed: TypedLine, known: Known) -> CardMove:
    require_turn(position, seat)
    for move in (DRAW, PASS):
        if typed.verb == move.verb.name:
            typed.require_verb_alone()
            return move
    if not typed.patterns or typed.choice.isdigit():
        raise UnreadableMove(
            sentences(Message("That is not one card."), what_to_do(position, known))
        )
    held = named(position, typed.patterns, position.hands[seat], known)
    # A suit named out of habit with the winning eight changes nothing, so it is let go.
    is_last_eight = position.classic and position.on_last_card and held[0].card.rank == EIGHT
    if not typed.choice or is_last_eight:
        return CardMove(PLAY, held)
    return CardMove(PLAY_NAMING, held, choice=typed.choice)


def _view(position: Position) -> dict[str, Any]:
    in_force = {"owed": position.owed, "direction": position.direction}
    opened, pile = position.opened, position.pile
    return {
        **({} if position.options == USUAL else in_force),
        "top": str(position.top) if pile else None,
        "suit": position.suit if pile else None,
        "pile": [str(opened[slot]) for slot in pile],
        "stock_cards": texts(map(opened.get, position.stock)) if position.face_up else None,
    }


def _canonical(position: Position) -> Sequence[object]:
    options = position.options
    return [
        "crazy-eights",
        "classic" if position.classic else "house",
        *canonical_cards(position),
        [position.deal, position.first_seat, position.totals, position.played_out],
        [position.pile, position.named, position.rebuilds],
        [position.turn, position.drawn, position.passes],
        *([] if options == USUAL else [[*options, position.owed, position.direction]]),
    ]


NOTATION = Notation(_WORDS, _likely_move, _view, _canonical)
