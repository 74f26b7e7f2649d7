"""German Whist on `State` alone, as the manual of release 0.2.0 had it. It must keep working."""

from dataclasses import dataclass, field, replace

import engines as e

PACK = tuple(e.Card(rank, suit) for rank in range(2, 15) for suit in "CDHS")
SUITS = {"C": "club", "D": "diamond", "H": "heart", "S": "spade"}
HANDS, STOCK = (tuple(range(13)), tuple(range(13, 26))), tuple(range(26, 52))
DEAL = (
    e.Shuffle(PACK, into=range(52)),
    e.Show(tuple((seat, slot) for seat in (0, 1) for slot in HANDS[seat])),
    e.Turn(STOCK[:1]),
)
RULES = """Each player has 13 cards. The stock's top card is turned up, and its suit is trumps.
Follow suit if you can. The higher trump wins the trick, or else the higher card of the suit led.
The winner takes the face-up card and leads, the loser takes the next, and another is turned up.
Once the stock has gone, tricks count. Whoever takes most of those 13 wins."""


@dataclass(frozen=True)
class Play:
    held: tuple[e.Held]

    @property
    def text(self):
        return str(self.held[0].card)


@dataclass(frozen=True)
class Whist(e.State):
    turn: int
    requests: tuple = DEAL  # What the deck has yet to do, in order.
    hands: tuple = HANDS
    stock: tuple = STOCK
    opened: dict = field(default_factory=dict)  # The card in each slot that all have seen.
    trick: tuple = ()  # A finished trick stays on show until the next lead.
    scores: tuple = (0, 0)
    face_up: bool = False

    @property
    def request(self):
        return self.requests[0] if self.requests else None

    def answered(self, cards):
        return replace(self, requests=self.requests[1:], opened={**self.opened, **cards})

    def exposed(self, cards):
        return replace(self, opened={**self.opened, **cards}, face_up=True)

    def is_open(self, slot):
        return slot in self.opened

    @property
    def to_move(self):
        return frozenset([] if self.request or self.outcome else [self.turn])

    @property
    def outcome(self):
        return None if self.request or any(self.hands) else e.Outcome.highest_wins(self.scores)

    @property
    def trumps(self):
        return self.opened[STOCK[0]].suit if STOCK[0] in self.opened else None

    @property
    def led(self):
        return self.trick[0] if len(self.trick) == 1 else None

    def beats(self, card, other):
        return card.rank > other.rank if card.suit == other.suit else card.suit == self.trumps

    def hand(self, seat, known):
        """As much of a hand as the asker can see."""
        seen = {**self.opened, **known}
        return sorted(e.Held(seen[slot], slot) for slot in self.hands[seat] if slot in seen)

    def legal(self, seat, known):
        hand = self.hand(seat, known) if seat in self.to_move else []
        following = [held for held in hand if self.led and held.card.suit == self.led.suit]
        return [Play((held,)) for held in following or hand]

    def read(self, seat, text, known):
        for held in self.hand(seat, known):
            if str(held.card) == text.strip().upper():
                return Play((held,))
        raise e.UnreadableMove("Type one of your cards, such as 7D or 10H.")

    def check(self, seat, move, known):
        [(card, slot)] = move.held
        if seat not in self.to_move or slot not in self.hands[seat]:
            raise e.IllegalMove("Wait for your turn, and play one of your own cards.")
        # Another suit claims "I cannot follow". The audit knows every card, so it finds a lie.
        if move not in self.legal(seat, {**known, slot: card}):
            raise e.IllegalMove(f"You must follow suit. Play a {SUITS[self.led.suit]}.")

    def apply(self, seat, move):
        [(card, slot)] = move.held
        hands = tuple(tuple(s for s in hand if s != slot) for hand in self.hands)
        after = replace(self, hands=hands, opened={**self.opened, slot: card})
        if not self.led:
            return replace(after, turn=1 - seat, trick=(card,))
        winner = seat if self.beats(card, self.led) else 1 - seat
        return replace(after, turn=winner, trick=(self.led, card)).won_by(winner)

    def won_by(self, winner):
        if not self.stock:
            scores = tuple(n + 1 if seat == winner else n for seat, n in enumerate(self.scores))
            return replace(self, scores=scores, requests=() if any(self.hands) else (e.Showdown(),))
        face_up, face_down, stock = self.stock[0], self.stock[1], self.stock[2:]
        hands = tuple((*self.hands[s], face_up if s == winner else face_down) for s in (0, 1))
        show = e.Show(((1 - winner, face_down),))
        requests = (show, e.Turn(stock[:1])) if stock else (show,)
        return replace(self, hands=hands, stock=stock, requests=requests)

    def faces(self, owner, viewer, known):
        """None is a card's back. A card that was taken face up is hidden like the rest."""
        seen = self.hand(owner, known) if owner == viewer or self.face_up else []
        return (*(held.card for held in seen), *[None] * (len(self.hands[owner]) - len(seen)))

    def view(self, seat, known):
        hands = [[card and str(card) for card in self.faces(s, seat, known)] for s in (0, 1)]
        top = self.opened.get(self.stock[0]) if self.stock else None
        table = {"top": top and str(top), "trick": list(map(str, self.trick))}
        return {"hands": hands, "stock": len(self.stock), "trumps": self.trumps, **table}

    def scene(self, seat, known, voice):
        notes = ["" if self.stock else f"{score} won" for score in self.scores]
        seats = tuple(e.SeatCards(s, self.faces(s, seat, known), notes[s]) for s in (0, 1))
        top = tuple(self.opened.get(slot) for slot in self.stock[:1])
        centre = e.Pile(top, f"stock {len(self.stock)}"), e.Pile(self.trick, "trick")
        cards = [move.held[0].card for move in self.legal(seat, known)]
        choices = tuple(e.CardChoice(str(card), (card,), (), f"plays {card}") for card in cards)
        standing = f"trumps {SUITS[self.trumps]}s" if self.trumps else "dealing"
        prompt = f"Play a {SUITS[self.led.suit]} if you can." if self.led else "Lead a card."
        return e.Scene(standing, prompt if cards else "", e.CardTable(seat, seats, centre, choices))

    def describe(self, seat, move, voice):
        if not self.led:
            return f"{voice.subject(seat)} led {move.text}."
        winner = voice.who(self.apply(seat, move).turn)
        return f"{voice.subject(seat)} played {move.text}: {winner} took it."

    def canonical(self):
        opened = [[slot, str(card)] for slot, card in sorted(self.opened.items())]
        trick = list(map(str, self.trick))
        return [self.turn, len(self.requests), self.hands, self.stock, opened, trick, self.scores]


WHIST = e.Game(
    name="german-whist",
    title="German Whist",
    version=1,
    default_players=2,
    variants={"house": e.Variant(players=[2], pack=PACK)},
    start=lambda setup, first_seat: Whist(first_seat),
    rules_text=lambda setup: RULES,
)


def thrifty(sight, rng, should_stop):
    """Win the trick as cheaply as possible, or else play the cheapest card."""
    state = sight.state

    def cost(move):
        card = move.held[0].card
        return not (state.led and state.beats(card, state.led)), card.suit == state.trumps, card

    return min(sight.legal, key=cost)
