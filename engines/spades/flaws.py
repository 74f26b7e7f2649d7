"""How one move in Spades falls short of a better."""

from engines.analysis import Flaw
from engines.bots.advice import Slip
from engines.spades.play import live_nils, needed
from engines.spades.rules import Spades
from engines.tricks.counting import Count, Player
from engines.tricks.rules import BID
from engines.words import Message

_BIDDING = Message("Bid your aces, your guarded kings and your long spades, and no more or less.")
_NIL_BIDS = Message("Bid nil only with low cards in every suit, and few spades.")
_NILS = Message("While a nil is alive, play for the nil before you play for tricks.")
_PARTNER = Message("Leave your partner a trick that they are winning.")
_BAGS = Message("Once your side has made its bid, lose tricks with your high cards.")
_TRICKS = Message("Take the tricks that you need while you can.")
_CHEAPLY = Message("Play the lowest card that does the job, and keep the high ones.")


def flaw(slip: Slip[Spades]) -> Flaw | None:
    position, seat, known, played, better = slip
    if played.verb == BID:
        return _bid_flaw(int(played.choice), int(better.choice))
    me = Player(Count(position, {}), seat, known)
    [card], [other], nils = played.cards, better.cards, live_nils(me.count)
    wins, other_wins = position.would_win(card), position.would_win(other)
    if seat in nils:
        is_higher = wins and (not other_wins or me.lower(card) > me.lower(other))
        words = Message("risks your nil" if is_higher else "keeps a card that may spoil your nil")
        return Flaw(words, _NILS)
    if seat ^ 2 in nils:
        return Flaw(Message("does less to cover your partner's nil"), _NILS)
    if nils and wins and not other_wins:
        return Flaw(Message("makes it easier for their nil to duck"), _NILS)
    if wins and not other_wins and me.count.best.seat == seat ^ 2:
        return Flaw(Message("overtakes your partner"), _PARTNER)
    if position.rules["bags"] and not needed(me.count, seat):
        if wins and (not other_wins or me.lower(card) > me.lower(other)):
            return Flaw(Message("risks a bag"), _BAGS)
        if not other_wins and other.rank > card.rank:
            return Flaw(Message("keeps {card}, which may take a bag", card=other), _BAGS)
    if other_wins and (not wins or (me.higher(card) and not me.higher(other))):
        return Flaw(Message("may let go a trick that you could take"), _TRICKS)
    if card.suit == "S" != other.suit:
        return Flaw(Message("spends a trump too soon"), _CHEAPLY)
    if card.rank > other.rank and other.suit != "S":
        return Flaw(Message("spends a high card where a lower would do"), _CHEAPLY)
    if card.suit == other.suit and card > other:
        return Flaw(Message("spends a higher trump than it needs to"), _CHEAPLY)
    return None


def _bid_flaw(bid: int, better: int) -> Flaw:
    if not bid:
        return Flaw(Message("bids nil with cards that may have to win"), _NIL_BIDS)
    if not better:
        return Flaw(Message("misses a good nil"), _NIL_BIDS)
    is_high = bid > better
    words = Message("bids more than the hand is worth" if is_high else "bids too few for this hand")
    return Flaw(words, _BIDDING)
