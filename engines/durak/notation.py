"""How Durak's moves are typed, and how its positions are written down."""

from collections.abc import Sequence
from typing import Any

from engines.cardgame.moves import CardMove, Verb
from engines.cardgame.notation import Pattern, TypedLine, pick, vocabulary
from engines.cardgame.parts import Notation, canonical_cards
from engines.cardgame.refusals import named
from engines.cards import Card, Known
from engines.durak.options import VARIANTS
from engines.durak.refusals import check_turn, not_to_beat
from engines.durak.rules import ATTACK, BEAT, DEFLECT, LACK, PASS, SHOW, TAKE, Position
from engines.game import IllegalMove, UnreadableMove
from engines.words import Message, listed

_VERBS = {verb.name: verb for verb in (ATTACK, BEAT, DEFLECT, TAKE, PASS, SHOW, LACK)}
_WORDS = vocabulary(
    *_VERBS,
    "attack throw",
    "beat defend cover",
    "deflect transfer",
    "pass done",
    ignored="play in on by all",
)


def _likely_move(position: Position, seat: int, typed: TypedLine, known: Known) -> CardMove:
    verb = _VERBS.get(typed.verb) or _likely_verb(position, seat, typed.patterns)
    # Out of turn, which cards were named is beside the point.
    check_turn(position, seat, verb)
    if verb in (TAKE, PASS):
        raise UnreadableMove(Message("Type `{verb}` by itself, with no cards.", verb=verb.name))
    if typed.choice:
        raise UnreadableMove(
            Message("Give each card a rank and one suit, like `7D`, `10H` and `QS`.")
        )
    if verb == LACK:
        return CardMove(LACK, targets=tuple(pick(typed.patterns, position.rules.pack)[0]))
    if verb == BEAT and len(typed.patterns) in (1, 2):
        return _likely_beat(position, seat, typed.patterns, known)
    if verb == BEAT:
        return CardMove(BEAT)
    return CardMove(verb, named(position, typed.patterns, position.hands[seat], known))


def _likely_verb(position: Position, seat: int, patterns: Sequence[Pattern]) -> Verb:
    if seat != position.defender or not position.table:
        return ATTACK
    same_rank = {pattern.rank for pattern in patterns} == {position.table[0].attack.card.rank}
    names_attack = any(pattern.suit and _to_beat(position, pattern) for pattern in patterns)
    return DEFLECT if position.may_deflect and same_rank and not names_attack else BEAT


def _to_beat(position: Position, pattern: Pattern) -> Card | None:
    return next(filter(pattern.fits, position.unbeaten), None)


def _likely_beat(
    position: Position, seat: int, patterns: Sequence[Pattern], known: Known
) -> CardMove:
    hand = position.hands[seat]
    if len(patterns) == 2:
        target, own = patterns if _to_beat(position, patterns[0]) else patterns[::-1]
        if not (attack := _to_beat(position, target)):
            raise not_to_beat(position, patterns[0].name)
        return CardMove(BEAT, named(position, [own], hand, known), (attack,))
    [only] = patterns
    is_own = any(only.fits(held.card) for held in position.held(hand, known))
    if not is_own and _to_beat(position, only):
        return _only_way_to_beat(position, seat, only, known)
    [held] = named(position, patterns, hand, known)
    attack = min(position.unbeaten, key=lambda card: card.suit != held.card.suit)
    return CardMove(BEAT, (held,), (attack,))


def _only_way_to_beat(position: Position, seat: int, target: Pattern, known: Known) -> CardMove:
    ways = [move for move in position.legal(seat, known) if any(map(target.fits, move.targets))]
    if not ways:
        attack = _to_beat(position, target)
        raise IllegalMove(Message("No card of yours beats {card}. You can take.", card=attack))
    if len(ways) > 1:
        cards = listed(dict.fromkeys(move.cards[0] for move in ways), "or")
        raise UnreadableMove(
            Message(
                "Name both cards, as in `{move}`. You can use {cards}.",
                move=ways[0].text,
                cards=cards,
            )
        )
    return ways[0]


def _view(position: Position) -> dict[str, Any]:
    return {
        "trump": position.trump and str(position.trump),
        "table": [[held and str(held.card) for held in pair] for pair in position.table],
        "attacker": position.attacker,
        "defender": position.defender,
        "taking": position.taking,
        **({"sides": position.sides} if position.rules.teams else {}),
    }


def _canonical(position: Position) -> Sequence[object]:
    return [
        "durak",
        position.variant,
        *canonical_cards(position),
        position.trump and str(position.trump),
        position.call and [position.call.seat, str(position.call.card)],
        position.bout,
        position.attacker,
        position.defender,
        [[held and held.slot for held in pair] for pair in position.table],
        position.taking,
        sorted(position.passed),
        position.discard,
        sorted(position.out),
        sorted(position.last_out),
        position.idle_bouts,
        position.played_out,
        *([] if position.rules == VARIANTS[position.variant] else [position.rules]),
    ]


NOTATION = Notation(_WORDS, _likely_move, _view, _canonical)
