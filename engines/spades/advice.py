"""Spades' hints. A reason says only what the seat can see to be true of a move."""

from engines.bots.advice import Advice
from engines.cardgame.moves import CardMove
from engines.cards import Card, Known
from engines.spades.bidding import expected_tricks, nil_chance
from engines.spades.flaws import flaw
from engines.spades.play import live_nils, needed
from engines.spades.rules import Spades
from engines.spades.strategy import STRATEGY
from engines.tricks.counting import Count, Player, Suits
from engines.tricks.rules import BID
from engines.tricks.strategy import NO_CHOICE, lead, plain_reason
from engines.words import Message

_FAIR_NIL = 0.4


def _reason(position: Spades, seat: int, known: Known, move: CardMove) -> str:
    if len(position.legal(seat, known)) == 1:
        return NO_CHOICE
    me = Player(Count(position, {}), seat, known)
    if move.verb == BID:
        return _bid_reason(me.suits, int(move.choice))
    [card] = move.cards
    tell = _lead_reason if not position.led else _follow_reason
    return tell(me, card) or plain_reason(position, seat, known, move)


def _bid_reason(suits: Suits, bid: int) -> str:
    if not bid:
        is_fair = nil_chance(suits) > _FAIR_NIL
        return Message("your cards can duck" if is_fair else "you may be forced to win a trick")
    counted = round(expected_tricks(suits))
    if bid == counted:
        return Message(("you hold about {n} trick", "you hold about {n} tricks"), n=bid)
    return Message("plays safe" if bid < counted else "needs some luck")


def _lead_reason(me: Player[Spades], card: Card) -> str:
    count, partner = me.count, me.seat ^ 2
    nils, is_top = live_nils(count), not me.higher(card)
    is_low = me.lower(card) < me.higher(card)
    if me.seat in nils:
        return Message("leads low for your nil" if is_low else "risks your nil")
    if partner in nils and is_top:
        return Message("covers your partner's nil")
    if is_low and any(nil != partner and nil not in count.voids[card.suit] for nil in nils):
        return Message("attacks the nil")
    if is_top:
        return Message("nobody else holds a higher one")
    if partner in count.voids[card.suit] and partner not in (*nils, *count.voids["S"]):
        return Message("your partner may trump it") if me.out("S") else ""
    return Message("leads low") if is_low else ""


def _follow_reason(me: Player[Spades], card: Card) -> str:
    count, partner = me.count, me.seat ^ 2
    nils, winner, wins = live_nils(count), count.best.seat, count.start.would_win(card)
    if me.seat in nils:
        if not wins:
            return Message("keeps your nil safe")
        return Message("risks your nil" if me.to_come else "loses your nil")
    if partner in nils and wins and partner in (winner, *me.to_come):
        return Message("covers your partner's nil")
    if winner == partner and partner in nils:
        return Message("leaves your partner's nil in danger")
    if winner in nils:
        return Message("rescues their nil" if wins else "leaves the nil winning the trick")
    if winner == partner:
        return Message("overtakes your partner" if wins else "leaves the trick to your partner")
    if count.start.rules["bags"] and not needed(count, me.seat):
        if not wins:
            return Message("ducks, as your bid is made")
        return Message("risks a bag" if me.to_come else "takes a bag")
    return ""


ADVICE = Advice(STRATEGY, _reason, lead, for_points=lambda position: True, flaw=flaw)
