"""Crazy Eights' hints."""

from engines.bots.advice import Advice
from engines.cardgame.moves import CardMove
from engines.cardgame.names import SUIT_NAMES
from engines.cards import Known
from engines.crazy_eights.flaws import flaw
from engines.crazy_eights.rules import DRAW, EIGHT, Position, points
from engines.crazy_eights.strategy import STRATEGY
from engines.words import Message


def _reason(position: Position, seat: int, known: Known, move: CardMove) -> str:
    playable = [held.card for held in position.playable(known)]
    if not move.held:
        if not playable:
            return Message("nothing else will do")
        if all(card.rank == EIGHT for card in playable):
            return Message("keeps your eight")
        return Message("looks for better" if move == DRAW else "keeps your cards")
    [card], after = move.cards, position.apply(seat, move)
    if not after.hands[seat]:
        return Message("goes out")
    if after.owed:
        return Message("the next draws {n}", n=after.owed)
    if after.direction != position.direction:
        return Message("turns play round")
    if after.turn != position.next_seat:
        return Message("skips the next")
    rest = [held.card for held in position.held(position.hands[seat], known) if held.card != card]
    if kept := sum(other.suit == after.suit and other.rank != EIGHT for other in rest):
        suit, _, suits = SUIT_NAMES[after.suit]
        return Message(
            ("you hold {n} more {suit}", "you hold {n} more {suits}"),
            n=kept,
            suit=suit,
            suits=suits,
        )
    if card.rank == EIGHT:
        return Message("spends your eight")
    if _for_points(position) and points(card) == 10:
        return Message("sheds 10 points")
    if any(other.rank == EIGHT for other in rest):
        return Message("keeps your eight")
    return Message("sheds your last {suit}", suit=SUIT_NAMES[card.suit].bare)


def _for_points(position: Position) -> bool:
    return bool(position.classic and position.options.target)


def _margin(position: Position, seat: int) -> int:
    if not _for_points(position):
        return -len(position.hands[seat])
    return position.totals[seat] - max(
        t for other, t in enumerate(position.totals) if other != seat
    )


ADVICE = Advice(STRATEGY, _reason, _margin, _for_points, flaw=flaw)
