"""How Basra's moves are typed, and how its positions are written down."""

from collections.abc import Sequence
from typing import Any

from engines.basra.options import GOAL, HAND_SIZE
from engines.basra.refusals import ONE_CARD, not_on_floor
from engines.basra.rules import CHOOSE, Position
from engines.cardgame.moves import CardMove
from engines.cardgame.notation import TypedLine, pick, vocabulary
from engines.cardgame.parts import Notation, canonical_cards, texts
from engines.cardgame.refusals import named, require_turn
from engines.cards import Known, written
from engines.game import IllegalMove, UnreadableMove
from engines.words import Message

_WORDS = vocabulary(ignored="play plays take takes capture captures")


def _likely_move(position: Position, seat: int, typed: TypedLine, known: Known) -> CardMove:
    require_turn(position, seat)
    if typed.choice:
        raise UnreadableMove(
            Message("Name a card by its rank and suit, such as `7D`, `10H` or `AS`.")
        )
    hand, floor = [card for card, _ in position.held(position.hands[seat], known)], position.floor
    # Cards may come in any order, so those that can only be on the floor are looked at last.
    played, *others = sorted(
        typed.patterns,
        key=lambda each: any(map(each.fits, floor)) and not any(map(each.fits, hand)),
    )
    held = named(position, [played], position.hands[seat], known)
    targets, missing = pick(others, floor)
    if missing and any(missing[0].fits(card) for card in hand if card != held[0].card):
        raise IllegalMove(ONE_CARD)
    if missing:
        raise IllegalMove(not_on_floor(missing[0], floor))
    return CardMove(CHOOSE, held, tuple(targets))


def _view(position: Position) -> dict[str, Any]:
    return {
        "floor": texts(position.floor),
        "captured": [len(pile) for pile in position.captured],
        "basras": list(position.basras),
    }


def _canonical(position: Position) -> Sequence[object]:
    options = position.target, position.hand_size
    return [
        "basra",
        "egyptian" if position.egyptian else "house",
        position.basra_bonus,
        position.majority_bonus,
        *canonical_cards(position),
        position.first_seat,
        position.turn,
        written(position.floor),
        [written(sorted(pile)) for pile in position.captured],
        position.basras,
        position.last_capturer,
        position.deal,
        position.carried,
        position.totals,
        position.played_out,
        *([] if options == (GOAL, HAND_SIZE) else options),
    ]


NOTATION = Notation(_WORDS, _likely_move, _view, _canonical)
