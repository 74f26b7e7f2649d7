"""How the moves of a trick-taking game are typed, and how its positions are written down."""

from collections.abc import Sequence
from typing import Any

from engines.cardgame.moves import CardMove
from engines.cardgame.notation import TypedLine, pick, vocabulary
from engines.cardgame.parts import Notation, canonical_cards, texts
from engines.cardgame.refusals import named
from engines.cards import CARD_TEXTS, Known, written
from engines.game import UnreadableMove
from engines.tricks.refusals import ONE_CARD, THREE_CARDS, check_turn, how_to_bid
from engines.tricks.rules import BID, CARDS_PASSED, LACK, PASS, PLAY, SHOW, Phase, Tricks, passing

_VERBS = {verb.name: verb for verb in (PLAY, PASS, BID, SHOW, LACK)}
_USUAL_VERBS = {Phase.PASS: PASS, Phase.BID: BID}
_NUMBERS = "0 nil zero", "1 one", "11 eleven", "12 twelve", "13 thirteen"
_WORDS = vocabulary(
    *_VERBS, "play lead discard", "pass give", *_NUMBERS, ignored="trick tricks left right across"
)


def _likely_move(position: Tricks, seat: int, typed: TypedLine, known: Known) -> CardMove:
    is_number = typed.choice.isdigit() and not typed.patterns
    verb = _VERBS.get(typed.verb) or _USUAL_VERBS.get(position.phase, BID if is_number else PLAY)
    check_turn(position, seat, verb)
    if verb == BID:
        if not typed.number:
            raise UnreadableMove(how_to_bid(position))
        return CardMove(BID, choice=str(int(typed.number)))
    if verb == LACK:
        return CardMove(LACK, targets=tuple(pick(typed.patterns, position.pack)[0]))
    if typed.choice or len(typed.patterns) != (CARDS_PASSED if verb == PASS else 1):
        raise UnreadableMove(THREE_CARDS if verb == PASS else ONE_CARD)
    held = named(position, typed.patterns, position.hands[seat], known)
    return passing(held) if verb == PASS else CardMove(verb, held)


def view(position: Tricks) -> dict[str, Any]:
    """Give the fields that every trick-taking game has, and those of the parts that it uses."""
    top = texts(position.opened.get(slot) for slot in position.stock[:1])
    return {
        "trick": [[seat, str(card)] for seat, card in position.trick],
        "tricks": list(position.won),
        "totals": list(position.totals),
        "trumps": position.trumps,
        **(
            {"bids": list(position.bids)}
            if position.has_bidding
            else {"points": list(position.points())}
        ),
        **({"top": top[0]} if any(top) else {}),
    }


def _canonical(position: Tricks) -> Sequence[object]:
    tricks = [*(trick.cards for trick in position.taken), position.trick]
    return [
        "tricks",
        sorted(position.rules.items()),
        *canonical_cards(position),
        len(position.later),
        position.phase.name,
        position.first_seat,
        position.turn,
        position.deal,
        written(position.turned),
        position.passed,
        position.bids,
        [[(seat, CARD_TEXTS[card]) for seat, card in trick] for trick in tricks],
        position.sheet,
        position.played_out,
    ]


NOTATION = Notation(_WORDS, _likely_move, view, _canonical, (PASS,), how_to_bid)
