"""A toy game in two versions, as a package would offer it. The first needs only 0.1.0's names.

Players add to a count in turn, and whoever reaches the goal wins.
"""

from dataclasses import dataclass, replace

from engines import Game, IllegalMove, Outcome, Rule, Scene, Sheet, State, Variant


@dataclass(frozen=True)
class Add:
    text: str
    held = ()


@dataclass(frozen=True)
class Count(State):
    left: int
    turn: int
    most: int

    to_move = property(lambda self: frozenset([self.turn] if self.left else []))
    outcome = property(lambda self: None if self.left else Outcome((1 - self.turn,), (self.turn,)))

    def legal(self, seat, known):
        return [Add(str(n + 1)) for n in range(min(self.most, self.left)) if seat == self.turn]

    def read(self, seat, text, known):
        return Add(text)

    def check(self, seat, move, known):
        if move not in self.legal(seat, known):
            raise IllegalMove(f"Add up to {self.most}.")

    def apply(self, seat, move):
        return replace(self, left=self.left - int(move.text), turn=1 - seat)

    def view(self, seat, known):
        return {"left": self.left, "awaited": self.to_move}

    def scene(self, seat, known, voice):
        return Scene("", "", Sheet((), tuple(move.text for move in self.legal(seat, known))))

    def describe(self, seat, move, voice):
        return f"{voice.subject(seat)} added {move.text}."

    def canonical(self):
        return ["count", self.left, self.turn, *([] if self.most == 2 else [self.most])]


GOAL = {"goal": Rule(7, range(1, 99), "what to count to")}
FIRST = Game(
    "count",
    "Count",
    1,
    2,
    {"house": Variant([2], GOAL)},
    lambda setup, first: Count(setup.rules["goal"], first, setup.rules.get("most", 2)),
    lambda setup: "Add in turn.",
)
SECOND = replace(
    FIRST,
    version=2,
    variants={"house": Variant([2], GOAL | {"most": Rule(2, range(1, 9), "the most to add")})},
)
