"""How one move in Crazy Eights falls short of a better."""

from engines.analysis import Flaw
from engines.bots.advice import Slip
from engines.cardgame.moves import CardMove
from engines.cardgame.names import SUIT_NAMES
from engines.crazy_eights.rules import DRAW, EIGHT, Position, points
from engines.words import Message

_EIGHTS = Message("Keep an eight until nothing else will go, or until it takes you out.")
_LATE_EIGHTS = Message("Play your eights before another player can go out.")
_DRAWING = Message("Play a card when you can, and draw only when you must.")
_SUITS = Message("Leave on top a suit that you hold more of.")
_HINDERING = Message("Use a card that stops the next player when they are close to going out.")
_POINTS = Message("Get rid of high cards first, since those that you keep score for the winner.")
_COUNTING = Message("Notice which suits the others have had to draw on, and leave those on top.")


def flaw(slip: Slip[Position]) -> Flaw | None:
    position, seat, _, played, better = slip
    eights = [any(card.rank == EIGHT for card in move.cards) for move in (played, better)]
    if eights == [True, False]:
        return Flaw(Message("spends your eight too soon"), _EIGHTS)
    if not played.held:
        words = Message(
            "draws when a card would go" if played == DRAW else "keeps a card that goes"
        )
        return Flaw(words, _DRAWING) if better.held else None
    if not better.held:
        return None
    if eights == [False, True]:
        return Flaw(Message("keeps an eight too long"), _LATE_EIGHTS)

    def hinders(move: CardMove) -> bool:
        after = position.apply(seat, move)
        return bool(after.owed) or after.turn != position.next_seat

    def kept(move: CardMove) -> int:
        rest = (card for card in slip.hand if card not in move.cards and card.rank != EIGHT)
        return sum(card.suit == _suit_after(move) for card in rest)

    if hinders(played) != hinders(better):
        is_early = hinders(played)
        words = Message("stops the next player too soon" if is_early else "lets the next player go")
        return Flaw(words, _HINDERING)
    if kept(played) < kept(better):
        suit = SUIT_NAMES[_suit_after(played)].plural
        return Flaw(Message("leaves {suit} on top, where you are shorter", suit=suit), _SUITS)
    is_scored = position.classic and position.options.target
    if is_scored and points(played.cards[0]) < points(better.cards[0]):
        return Flaw(Message("keeps more points in your hand"), _POINTS)
    return Flaw(Message("leaves a card on top that suits the others better"), _COUNTING)


def _suit_after(move: CardMove) -> str:
    return move.choice or move.cards[0].suit
