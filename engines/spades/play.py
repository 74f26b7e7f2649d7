"""Which card the computer plays in Spades. A nil comes first, then the bids, and then bags."""

from engines.cards import KING, RANK_TEXTS, Card
from engines.spades.rules import TRICKS, Spades
from engines.tricks.counting import Count, Player

_SETTING = 2
"""With no more tricks than this unbid, it is worth some bags to try to defeat the other side."""
_SPARE = 2
"""A side attacks a nil only while it can lose this many tricks and still make its bid."""
_LOW = 9
"""While a card below this is winning a trick, a nil may not be able to duck it."""
_LIKELY = 0.6
"""A seat is taken to be out of a suit when that has this chance."""


def choose(me: Player[Spades]) -> Card:
    count, partner = me.count, me.seat ^ 2
    cards = _playable(me)
    if len(cards) == 1:
        return cards[0]
    nils = live_nils(count)
    if me.seat in nils:
        return _duck(me, cards, is_nil=True)
    if partner in nils and (card := _cover(me, cards)):
        return card
    for nil in nils:
        if nil != partner and (card := _attack(me, cards, nil)):
            return card
    if not wants_tricks(me) and partner not in nils:
        return _duck(me, cards, is_nil=False)
    return _win(me, cards) if count.trick else _lead(me, cards)


def live_nils(count: Count[Spades]) -> list[int]:
    """List the seats that bid nil and have taken no trick."""
    bids = count.start.bids
    return [s for s, bid in enumerate(bids) if bid == 0 and not count.won[s]] if 0 in bids else []


def needed(count: Count[Spades], seat: int) -> int:
    """Count the tricks that a seat's side still needs for its bid."""
    bids, won = count.start.bids, count.won
    return max(0, (bids[seat] or 0) + (bids[seat ^ 2] or 0) - won[seat] - won[seat ^ 2])


def wants_tricks(me: Player[Spades]) -> bool:
    """Whether another trick is likely to be worth more than the bag that it may turn out to be."""
    count = me.count
    ours, theirs = needed(count, me.seat), needed(count, me.seat ^ 1)
    left = TRICKS - len(count.taken)
    if not count.start.rules["bags"] or (0 < theirs <= left <= ours + theirs + _SETTING):
        return True
    return ours > sum(not me.higher(card) for card in me.suits["S"][-ours:])


def _playable(me: Player[Spades]) -> list[Card]:
    """List the legal cards, lowest first, with spades last."""
    count, suits = me.count, me.suits
    if count.trick and (cards := suits[count.trick[0].card.suit]):
        return cards
    plain = sorted(suits["C"] + suits["D"] + suits["H"])
    if count.trick or len(count.left["S"]) < len(RANK_TEXTS):
        return plain + suits["S"]
    return plain or suits["S"]


def _winners(me: Player[Spades], cards: list[Card]) -> list[Card]:
    best, beats = me.count.best.card, me.count.start.beats
    return [card for card in cards if beats(card, best)]


def _height(me: Player[Spades], card: Card) -> float:
    """Give the share of the others' cards in its suit that a card beats."""
    out = me.out(card.suit)
    return me.lower(card) / out if out else 1


def _duck(me: Player[Spades], cards: list[Card], *, is_nil: bool) -> Card:
    """Lose the trick with the card that would be most likely to win a later one."""
    if not me.count.trick:
        return min(cards, key=lambda card: _height(me, card))
    winners = _winners(me, cards)
    if losers := [card for card in cards if card not in winners]:
        return max(losers, key=lambda card: _burden(me, card))
    return cards[0] if me.to_come and (is_nil or me.higher(cards[0])) else cards[-1]


def _burden(me: Player[Spades], card: Card) -> tuple[float, int]:
    lowest = me.suits[card.suit][0]
    return _height(me, card) + _height(me, lowest) + 2 * (card.suit == "S"), card.rank


def _cover(me: Player[Spades], cards: list[Card]) -> Card | None:
    """Keep a partner who bid nil from winning, unless it is already safe in this trick."""
    count, partner = me.count, me.seat ^ 2
    if not count.trick:
        return max(cards, key=lambda c: (_height(me, c) + (partner in count.voids[c.suit]), c.rank))
    winners, best = _winners(me, cards), count.best.card
    if partner not in me.to_come:
        return winners[0] if winners and count.best.seat == partner else None
    led = count.trick[0].card.suit
    if not winners or best.suit != led or best.rank >= KING or partner in count.voids[led]:
        return None
    return winners[-1] if winners[0].suit == led else winners[0]


def _attack(me: Player[Spades], cards: list[Card], nil: int) -> Card | None:
    """Leave a rival who bid nil the chance to win, unless it is already safe in this trick."""
    count = me.count
    if count.trick and count.best.seat == nil:
        return _duck(me, cards, is_nil=False)
    if TRICKS - len(count.taken) - needed(count, me.seat) < _SPARE:
        return None
    if not count.trick:
        return min(cards, key=lambda card: _height(me, card) + (nil in count.voids[card.suit]))
    led, best = count.trick[0].card.suit, count.best.card
    if nil in me.to_come and nil not in count.voids[led] and best.suit == led and best.rank < _LOW:
        return _duck(me, cards, is_nil=True)
    return None


def _may_be_trumped(me: Player[Spades], suit: str) -> bool:
    if suit == "S" or not me.out("S"):
        return False
    rivals = (seat for seat in me.to_come if (seat ^ me.seat) & 1)
    return any(s not in me.count.voids["S"] and me.void_chance(s, suit) > _LIKELY for s in rivals)


def _lead(me: Player[Spades], cards: list[Card]) -> Card:
    suits = [held for held in me.suits.values() if held and held[0] in cards]
    return max([_lead_from(me, held) for held in suits])[1]


def _lead_from(me: Player[Spades], cards: list[Card]) -> tuple[float, Card]:
    """Choose a lead from one suit, and rate it."""
    low, high, voids = cards[0], cards[-1], me.count.voids
    suit, above, partner = low.suit, me.higher(high), me.seat ^ 2
    if suit == "S":
        is_long = 2 * len(cards) > me.out("S")
        return (2 + is_long, high) if not above else (is_long - 0.5, low)
    if _may_be_trumped(me, suit):
        return 0.4, low
    if not above:
        return 4 + len(cards) / 10, high
    if partner in voids[suit] and partner not in voids["S"] and me.out("S"):
        return 3.5, low
    if above == 1 and len(cards) > 1:
        # Two cards in a row force out the top card. One alone does better to wait for it.
        return (2, high) if me.higher(cards[-2]) == 1 else (0, low)
    return 0.5 + (1 / len(cards) if me.suits["S"] else 0), low


def _win(me: Player[Spades], cards: list[Card]) -> Card:
    """Take the trick as cheaply as is safe, unless the partner has it."""
    count, winners = me.count, _winners(me, cards)
    best, led, is_last = count.best.card, count.trick[0].card.suit, len(count.trick) == 3
    if not winners:
        return _cheapest(me, cards)
    if count.best.seat == me.seat ^ 2:
        above = [rank for rank in count.left[best.suit] if rank > best.rank]
        is_top = len(above) == sum(card > best for card in me.suits[best.suit])
        if is_last or is_top or best.suit != led:
            return _cheapest(me, cards)
    if is_last or winners[0].suit != led or _may_be_trumped(me, led):
        return winners[0]
    fewest = me.higher(winners[-1])
    if not fewest or len(count.trick) == 2:
        return next(card for card in winners if me.higher(card) == fewest)
    return cards[0]


def _cheapest(me: Player[Spades], cards: list[Card]) -> Card:
    """Find the card that the hand will miss least."""
    if cards[0].suit == "S" or cards is me.suits[cards[0].suit]:
        return cards[0]

    def loss(held: list[Card]) -> float:
        above = me.higher(held[-1])
        guards_a_winner = len(held) <= above + 1 <= 2 and me.out(held[0].suit)
        return 2 * bool(guards_a_winner) + _height(me, held[0]) + len(held) / 5

    return min((held for suit, held in me.suits.items() if held and suit != "S"), key=loss)[0]
