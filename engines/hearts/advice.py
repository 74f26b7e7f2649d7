"""Hearts' hints. A reason says only what the seat can see to be true of a move."""

from engines.bots.advice import Advice
from engines.cardgame.moves import CardMove
from engines.cardgame.names import SUIT_NAMES
from engines.cards import QUEEN, SUITS, Card, Known
from engines.hearts.flaws import flaw
from engines.hearts.play import PENALTIES, may_have_the_queen, moon_threat
from engines.hearts.rules import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, Hearts
from engines.hearts.strategy import STRATEGY
from engines.tricks.counting import Count, Player
from engines.tricks.rules import PASS
from engines.tricks.strategy import NO_CHOICE, lead
from engines.words import Message


def _reason(position: Hearts, seat: int, known: Known, move: CardMove) -> str:
    if len(position.legal(seat, known)) == 1:
        return NO_CHOICE
    me = Player(Count(position, PENALTIES), seat, known)
    if move.verb == PASS:
        return _pass_reason(me, move.cards)
    [card], led = move.cards, position.led
    if not led:
        return _lead_reason(me, card)
    return _winning_reason(me, card) if position.would_win(card) else _losing_reason(me, card)


def _pass_reason(me: Player[Hearts], cards: tuple[Card, ...]) -> str:
    emptied = [s for s in SUITS if me.suits[s] and all(card in cards for card in me.suits[s])]
    if QUEEN_OF_SPADES in cards:
        return Message("gets rid of the queen")
    if emptied:
        return Message("empties your {suit}", suit=SUIT_NAMES[emptied[0]].plural)
    if any(card.suit == "S" and card.rank > QUEEN for card in cards):
        return Message("sheds a spade above the queen")
    if tops := [card for card in cards if card == me.suits[card.suit][-1]]:
        return Message("sheds your highest {suit}", suit=SUIT_NAMES[max(tops).suit].bare)
    shortened = min(cards, key=lambda card: len(me.suits[card.suit])).suit
    return Message("shortens your {suit}", suit=SUIT_NAMES[shortened].plural)


def _lead_reason(me: Player[Hearts], card: Card) -> str:
    if card.suit == "S" and me.is_out(QUEEN_OF_SPADES):
        return Message("smokes out the queen" if card.rank < QUEEN else "risks taking the queen")
    if not me.higher(card):
        if card.suit == "H" and moon_threat(me.count) not in (None, me.seat):
            return Message("stops the moon")
        return Message("is sure to take the trick")
    if not me.lower(card):
        return Message("is sure to lose the lead")
    if len(me.suits[card.suit]) == 1:
        return Message("empties your {suit}", suit=SUIT_NAMES[card.suit].plural)
    return Message("leads low" if me.lower(card) < me.higher(card) else "sheds a high card")


def _winning_reason(me: Player[Hearts], card: Card) -> str:
    """The card beats all that have been played to the trick so far."""
    count, is_sure = me.count, not (me.to_come and me.higher(card))
    points = count.at_stake + PENALTIES.get(card, 0)
    if points and moon_threat(count) not in (None, me.seat):
        return Message("stops the moon" if is_sure else "may stop the moon")
    cards = [card, *(laid.card for laid in count.trick)]
    if count.start.rules["jack"] and JACK_OF_DIAMONDS in cards:
        return Message("takes the jack" if is_sure else "may take the jack")
    if not me.to_come:
        if not points:
            return Message("takes a trick with no points")
        return Message(("takes {n} point", "takes {n} points"), n=points)
    if card.suit == "S" and card.rank > QUEEN and may_have_the_queen(me):
        return Message("risks taking the queen")
    return Message("is sure to take the trick" if is_sure else "may yet be overtaken")


def _losing_reason(me: Player[Hearts], card: Card) -> str:
    count = me.count
    if card == QUEEN_OF_SPADES:
        return Message("gets rid of the queen")
    if card == JACK_OF_DIAMONDS and count.start.rules["jack"]:
        return Message("gives the jack away")
    if card.suit == count.best.card.suit:
        return Message("ducks the trick")
    threat = moon_threat(count)
    if card.suit == "H" and threat not in (None, me.seat, count.best.seat, *me.to_come):
        return Message("stops the moon")
    if card.suit == "H":
        return Message("gives a point away")
    if card.suit == "S" and card.rank > QUEEN and me.is_out(QUEEN_OF_SPADES):
        return Message("sheds a spade above the queen")
    if len(me.suits[card.suit]) == 1:
        return Message("empties your {suit}", suit=SUIT_NAMES[card.suit].plural)
    if me.lower(card) > me.higher(card):
        return Message("sheds a high card")
    return Message("shortens your {suit}", suit=SUIT_NAMES[card.suit].plural)


ADVICE = Advice(STRATEGY, _reason, lead, for_points=lambda position: True, flaw=flaw)
