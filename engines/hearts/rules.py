"""The rules of Hearts, beyond those that all trick-taking games share."""

from engines.cards import CARDS, Card
from engines.setup import Rule, switch
from engines.tricks.rules import Tricks
from engines.words import Message

TWO_OF_CLUBS, QUEEN_OF_SPADES, JACK_OF_DIAMONDS = CARDS["2C"], CARDS["QS"], CARDS["JD"]
QUEEN_POINTS, ALL_POINTS, JACK_POINTS = 13, 26, -10

RULES = {
    "target": Rule(
        100, range(1001), Message("points that end the game; 0 plays one deal"), Message("Target")
    ),
    "passing": switch(Message("pass three cards before play"), on=True, label=Message("Passing")),
    "queen-breaks": switch(
        Message("the queen of spades also lets hearts be led"), label=Message("Queen-breaks")
    ),
    "jack": switch(Message("the jack of diamonds is minus 10"), label=Message("Jack")),
}

_PASSES = (1, -1, 2, 0)
"""Cards go to the next seat, then to the seat before, then across, and then stay."""
_NOT_TO_THE_FIRST_TRICK = Message(
    "No heart or {queen} may be played to the first trick.", queen=QUEEN_OF_SPADES
)
_NOT_BROKEN = Message("A heart may not be led until one has been played.")
_NOT_BROKEN_BY_THE_QUEEN = Message(
    "A heart may not be led until a heart or {queen} has been played.", queen=QUEEN_OF_SPADES
)


def penalty(card: Card) -> int:
    return 1 if card.suit == "H" else QUEEN_POINTS if card == QUEEN_OF_SPADES else 0


class Hearts(Tricks):
    lowest_wins = True
    first_lead = TWO_OF_CLUBS

    @property
    def pass_to(self) -> int:
        return _PASSES[(self.deal - 1) % len(_PASSES)] if self.rules["passing"] else 0

    def barred(self, card: Card) -> str:
        if self.trick:
            return _NOT_TO_THE_FIRST_TRICK if not self.taken and penalty(card) else ""
        if card.suit != "H" or self.is_broken:
            return ""
        return _NOT_BROKEN_BY_THE_QUEEN if self.rules["queen-breaks"] else _NOT_BROKEN

    @property
    def is_broken(self) -> bool:
        """Whether hearts may be led."""
        if self.rules["queen-breaks"]:
            return any(map(penalty, self.played))
        return any(card.suit == "H" for card in self.played)

    def cards_taken(self, seat: int) -> list[Card]:
        return [card for trick in self.taken if trick.winner == seat for _, card in trick.cards]

    def penalties(self) -> list[int]:
        return [sum(map(penalty, self.cards_taken(seat))) for seat in range(self.players)]

    def _with_jack(self, points: list[int]) -> list[int]:
        bonus = JACK_POINTS if self.rules["jack"] else 0
        return [n + bonus * (JACK_OF_DIAMONDS in self.cards_taken(s)) for s, n in enumerate(points)]

    def points(self) -> list[int]:
        return self._with_jack(self.penalties())

    @property
    def shooter(self) -> int | None:
        """This seat has taken every heart and the queen, which is called shooting the moon."""
        penalties = self.penalties()
        return penalties.index(ALL_POINTS) if ALL_POINTS in penalties else None

    def deal_score(self) -> list[int]:
        if (shooter := self.shooter) is None:
            return self.points()
        return self._with_jack([ALL_POINTS * (seat != shooter) for seat in range(self.players)])
