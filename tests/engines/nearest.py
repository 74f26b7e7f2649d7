"""Nearest: a card game as another package would write it, with only the public names.

Two players get three cards each, and one is turned up as the target. Each plays a card, and the
nearer in rank wins.
"""

from dataclasses import dataclass, replace

from engines import (
    Card,
    Game,
    Held,
    IllegalMove,
    Outcome,
    Scene,
    Sheet,
    Show,
    Showdown,
    Shuffle,
    State,
    Turn,
    UnreadableMove,
    Variant,
)

PACK = tuple(Card(rank, suit) for rank in range(2, 15) for suit in "CDHS")
HANDS = ((0, 1, 2), (3, 4, 5))
TARGET = 6
DEAL = (
    Shuffle(PACK, into=range(len(PACK))),
    Show(tuple((seat, slot) for seat, hand in enumerate(HANDS) for slot in hand)),
    Turn((TARGET,)),
)


@dataclass(frozen=True)
class Play:
    held: tuple[Held]

    @property
    def text(self):
        return str(self.held[0].card)


@dataclass(frozen=True)
class Nearest(State):
    turn: int
    answers: int = 0
    """How many requests the deck has answered."""
    target: Card | None = None
    played: tuple[Held, ...] = ()

    @property
    def request(self):
        if self.answers < len(DEAL):
            return DEAL[self.answers]
        return Showdown() if len(self.played) == 2 and not self.outcome else None

    def answered(self, cards):
        return replace(self, answers=self.answers + 1, target=cards.get(TARGET))

    def is_open(self, slot):
        return slot == TARGET or any(held.slot == slot for held in self.played)

    @property
    def to_move(self):
        return frozenset([] if self.request or self.outcome else [self.turn])

    @property
    def outcome(self):
        if self.answers <= len(DEAL):
            return None
        by_seat = sorted(self.played, key=lambda held: held.slot)
        return Outcome.highest_wins([12 - abs(h.card.rank - self.target.rank) for h in by_seat])

    def legal(self, seat, known):
        slots = HANDS[seat] if seat in self.to_move else ()
        return [Play((Held(known[slot], slot),)) for slot in slots if slot in known]

    def read(self, seat, text, known):
        for move in self.legal(seat, known):
            if move.text == text.strip().upper():
                return move
        raise UnreadableMove("On your turn, type one of your cards, such as 7D.")

    def check(self, seat, move, known):
        [(card, slot)] = move.held
        if seat not in self.to_move or slot not in HANDS[seat] or known.get(slot, card) != card:
            raise IllegalMove("On your turn, play one of your own cards.")

    def apply(self, seat, move):
        return replace(self, turn=1 - seat, played=self.played + move.held)

    def view(self, seat, known):
        hands = [[known.get(slot) for slot in hand if not self.is_open(slot)] for hand in HANDS]
        return {
            "hands": [[card and str(card) for card in hand] for hand in hands],
            "stock": len(PACK) - TARGET - 1,
        }

    def scene(self, seat, known, voice):
        moves = tuple(move.text for move in self.legal(seat, known))
        lines = (f"Target: {self.target or ''}", *(f"Played: {held.card}" for held in self.played))
        return Scene("one card each", "Play a card." if moves else "", Sheet(lines, moves))

    def describe(self, seat, move, voice):
        return f"{voice.subject(seat)} played {move.text}."

    def canonical(self):
        played = [[str(card), slot] for card, slot in self.played]
        return ["nearest", self.turn, self.answers, str(self.target), played]


NEAREST = Game(
    name="nearest",
    title="Nearest",
    version=1,
    default_players=2,
    variants={"house": Variant([2], pack=PACK)},
    start=lambda setup, first_seat: Nearest(first_seat),
    rules_text=lambda setup: "Each player plays one card. The nearer in rank to the target wins.",
)
