"""Matches: a game and a bot as another package wrote them for release 0.1.0. Never edit it.

Two players take one to three matches from a pile, and whoever takes the last one wins.
"""

from dataclasses import dataclass

from engines import Game, IllegalMove, Outcome, Rule, Scene, Sheet, State, UnreadableMove, Variant


@dataclass(frozen=True)
class Take:
    count: int
    held = ()  # The hidden cards that a move shows. This game has none.

    @property
    def text(self):
        return str(self.count)


@dataclass(frozen=True)
class Matches(State):
    left: int
    turn: int

    @property
    def to_move(self):
        return frozenset([self.turn] if self.left else [])

    @property
    def outcome(self):
        return None if self.left else Outcome(winners=(1 - self.turn,), losers=(self.turn,))

    def legal(self, seat, known):
        return [Take(n) for n in (1, 2, 3) if n <= self.left and seat == self.turn]

    def read(self, seat, text, known):
        if not text.strip().isdecimal():
            raise UnreadableMove("Type how many matches to take.")
        return Take(int(text))

    def check(self, seat, move, known):
        if move not in self.legal(seat, known):
            raise IllegalMove(f"On your turn, take from 1 to {min(3, self.left)}.")

    def apply(self, seat, move):
        return Matches(self.left - move.count, 1 - seat)

    def view(self, seat, known):
        return {"left": self.left}

    def scene(self, seat, known, voice):
        moves = tuple(move.text for move in self.legal(seat, known))
        sheet = Sheet(lines=("i " * self.left,), choices=moves)
        return Scene(f"{self.left} left", "Take 1, 2 or 3." if moves else "", sheet)

    def describe(self, seat, move, voice):
        return f"{voice.subject(seat)} took {move.count}."

    def canonical(self):
        return ["matches", self.left, self.turn]


MATCHES = Game(
    name="matches",
    title="Matches",
    version=1,
    default_players=2,
    variants={"house": Variant([2], {"pile": Rule(21, range(1, 40), "matches at the start")})},
    start=lambda setup, first_seat: Matches(setup.rules["pile"], first_seat),
    rules_text=lambda setup: "Take 1, 2 or 3 matches in turn. Whoever takes the last one wins.",
)


def perfect(sight, rng, should_stop):
    """Leave a multiple of four."""
    winning = [move for move in sight.legal if (sight.state.left - move.count) % 4 == 0]
    return rng.choice(winning or sight.legal)
