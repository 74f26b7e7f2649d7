"""Why a move of Basra is not allowed, in a player's words."""

from collections.abc import Sequence

from engines.basra.captures import pips, sweeps
from engines.basra.rules import CHOOSE, Position
from engines.cardgame.moves import CardMove
from engines.cardgame.names import RANK_NAMES
from engines.cardgame.notation import Pattern
from engines.cardgame.refusals import not_held, require_held, require_turn
from engines.cards import PACK, Card, Known
from engines.game import IllegalMove
from engines.words import Message, listed, sentences, spelled

ONE_CARD = Message("Play one card at a time.")


def check(position: Position, seat: int, move: CardMove, known: Known) -> None:
    require_turn(position, seat)
    if len(move.held) != 1:
        raise IllegalMove(ONE_CARD)
    require_held(position, move, position.hands[seat], known)
    [held] = move.held
    seen_elsewhere = held.slot not in position.opened and held.card in position.opened.values()
    if seen_elsewhere or held.card not in PACK:
        raise IllegalMove(not_held(held.card))
    if move not in (plays := position.plays(held)):
        raise IllegalMove(_wrong_capture(move, plays, position.egyptian))


def not_on_floor(named: Pattern, floor: Sequence[Card]) -> str:
    if not floor:
        return Message(
            "The floor is empty, so there is nothing to take. Name only the card that you play."
        )
    return Message(
        "There is no other {card} on the floor. It has {floor}."
        if any(map(named.fits, floor))
        else "There is no {card} on the floor. It has {floor}.",
        card=named.name,
        floor=spelled(floor),
    )


def _wrong_capture(move: CardMove, plays: Sequence[CardMove], egyptian: bool) -> str:
    """Say why `move` is none of `plays`, which are all that its card can do."""
    [card], cards = move.cards, spelled(move.targets)
    if larger := [play for play in plays if set(move.targets) < set(play.targets)]:
        rule, plays = Message("{card} must take all that it can.", card=card), larger
    elif not cards:
        rule = Message("{card} takes nothing.", card=card)
    elif sweeps(card):
        rule = Message(
            "{card} cannot take {cards}: it takes the whole floor.", card=card, cards=cards
        )
    elif egyptian and pips(card) > 1:
        rule = Message(
            "{card} cannot take {cards}: it takes its own rank, "
            "and separate groups that add up to {sum}.",
            card=card,
            cards=cards,
            sum=pips(card),
        )
    else:
        rank = RANK_NAMES[card.rank].one
        rule = Message(
            "{card} cannot take {cards}: it takes only {rank}.", card=card, cards=cards, rank=rank
        )
    return sentences(rule, _what_to_type(plays))


def _what_to_type(plays: Sequence[CardMove]) -> str:
    first = plays[0]
    if not first.targets:
        return Message("Type `{move}` to leave it on the floor.", move=first.text)
    if first.verb == CHOOSE:
        return Message("Type {moves}.", moves=listed((play.as_typed for play in plays[:3]), "or"))
    return Message("Type `{move}` to take {cards}.", move=first.text, cards=spelled(first.targets))
