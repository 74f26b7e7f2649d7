"""How one move in Hearts falls short of a better."""

from engines.analysis import Flaw
from engines.bots.advice import Slip
from engines.cards import QUEEN, Card
from engines.hearts.play import PENALTIES, may_have_the_queen, moon_threat
from engines.hearts.rules import QUEEN_OF_SPADES, Hearts
from engines.tricks.counting import Count, Player
from engines.tricks.rules import PASS
from engines.words import Message

_PASSING = Message("Pass high spades and high hearts, and keep your low cards.")
_QUEEN = Message("Give the queen of spades away when you can, and stay under her until she falls.")
_DUCKING = Message("Play under the best card when a trick has points, or may get some.")
_SHEDDING = Message("When a trick cannot hurt you, get rid of your highest card.")
_LEADING = Message("Lead low, in a suit that the others still hold.")
_MOON = Message("When one player has all the points so far, take a heart or give one elsewhere.")
_VOIDING = Message("Empty a short suit, so that you can throw bad cards on it later.")


def flaw(slip: Slip[Hearts]) -> Flaw | None:
    position, seat, known, played, better = slip
    me = Player(Count(position, PENALTIES), seat, known)
    if played.verb == PASS:
        if kept := [c for c in better.cards if c not in played.cards and c.rank >= QUEEN]:
            return Flaw(Message("keeps the dangerous {card}", card=max(kept)), _PASSING)
        spared = min(set(played.cards).difference(better.cards))
        return Flaw(Message("gives away the useful {card}", card=spared), _PASSING)
    [card], [other] = played.cards, better.cards
    wins, other_wins = position.would_win(card), position.would_win(other)
    if other == QUEEN_OF_SPADES and not other_wins:
        return Flaw(Message("misses the chance to give the queen away"), _QUEEN)
    if wins and _draws_the_queen(me, card) and not (other_wins and _draws_the_queen(me, other)):
        return Flaw(Message("risks taking the queen"), _QUEEN)
    if moon_threat(me.count) not in (None, seat):
        return Flaw(Message("does less to stop the moon"), _MOON)
    if not position.led and me.lower(card) > me.lower(other):
        return Flaw(Message("leads a card that is more likely to take the trick"), _LEADING)
    if wins and not other_wins:
        return Flaw(Message("goes over a card that you could duck"), _DUCKING)
    if wins and me.to_come and card.suit == other.suit and card > other:
        return Flaw(Message("is more likely to take the trick"), _DUCKING)
    if len(me.suits[other.suit]) == 1 < len(me.suits[card.suit]):
        return Flaw(Message("misses the chance to empty a suit"), _VOIDING)
    if other.rank > card.rank:
        return Flaw(Message("keeps {card}, which may take points later", card=other), _SHEDDING)
    return None


def _draws_the_queen(me: Player[Hearts], card: Card) -> bool:
    is_above = card.suit == "S" and card.rank > QUEEN
    return card == QUEEN_OF_SPADES or (is_above and bool(may_have_the_queen(me)))
