"""Crazy Eights' hints."""

from engines.bots.advice import Advice
from engines.cardgame.moves import CardMove
from engines.cards import SUIT_NAMES, Known
from engines.crazy_eights.rules import DRAW, EIGHT, Position, points
from engines.crazy_eights.strategy import STRATEGY


def _reason(state: Position, seat: int, known: Known, move: CardMove) -> str:
    playable = [held.card for held in state.playable(known)]
    if not move.held:
        if not playable:
            return "nothing else will do"
        if all(card.rank == EIGHT for card in playable):
            return "keeps your eight"
        return "looks for better" if move == DRAW else "keeps your cards"
    [card], after = move.cards, state.apply(seat, move)
    if not after.hands[seat]:
        return "goes out"
    if after.owed:
        return f"the next draws {after.owed}"
    if after.direction != state.direction:
        return "turns play round"
    if after.turn != state.next_seat:
        return "skips the next"
    rest = [held.card for held in state.held(state.hands[seat], known) if held.card != card]
    if kept := sum(other.suit == after.suit and other.rank != EIGHT for other in rest):
        return f"you hold {kept} more {SUIT_NAMES[after.suit]}{'s' * (kept > 1)}"
    if card.rank == EIGHT:
        return "spends your eight"
    if _for_points(state) and points(card) == 10:
        return "sheds 10 points"
    has_eight = any(other.rank == EIGHT for other in rest)
    return "keeps your eight" if has_eight else f"sheds your last {SUIT_NAMES[card.suit]}"


def _for_points(state: Position) -> bool:
    return bool(state.classic and state.options.target)


def _margin(state: Position, seat: int) -> int:
    if not _for_points(state):
        return -len(state.hands[seat])
    return state.totals[seat] - max(t for other, t in enumerate(state.totals) if other != seat)


ADVICE = Advice(STRATEGY, _reason, _margin, _for_points)
