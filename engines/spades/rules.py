"""The rules of Spades, beyond those that all trick-taking games share."""

from collections.abc import Sequence
from typing import NamedTuple

from engines.cards import Card
from engines.setup import Rule, switch
from engines.tricks.rules import Tricks
from engines.words import Message

TRICKS = 13
PER_TRICK_BID, NIL_POINTS = 10, 100
BAGS_ALLOWED, BAG_PENALTY = 10, 100
LOSING_TOTAL = -200

RULES = {
    "target": Rule(500, range(1001), Message("points to win; 0 plays one deal"), Message("Target")),
    "bags": switch(Message("every ten bags cost 100"), on=True, label=Message("Bags")),
}

_NOT_BROKEN = Message("A spade may not be led until one has been played.")


class Score(NamedTuple):
    """A side's points in one deal, item by item."""

    contract: int
    bags: int
    bag_penalty: int
    nils: int


def bags_in(bids: Sequence[int | None], won: Sequence[int], seat: int) -> int:
    """Count the tricks that a seat's side has taken over its two bids."""
    side = slice(seat % 2, None, 2)
    return max(0, sum(won[side]) - sum(filter(None, bids[side])))


class Spades(Tricks):
    has_partners = True
    trumps = "S"

    def allowed_bids(self, seat: int) -> range:
        """Partners' bids may not add up to more than there are tricks."""
        return range(TRICKS - (self.bids[(seat + 2) % 4] or 0) + 1)

    def barred(self, card: Card) -> str:
        return "" if self.trick or card.suit != "S" or self.is_broken else _NOT_BROKEN

    @property
    def is_broken(self) -> bool:
        """Whether spades may be led."""
        return any(card.suit == "S" for card in self.played)

    def bags(self, seat: int, deals: int | None = None) -> int:
        """Count the bags that a seat's side carries from the first `deals`, or from all so far."""
        taken = sum(bags_in(deal.bids, deal.won, seat) for deal in self.sheet[:deals])
        return taken % BAGS_ALLOWED if self.rules["bags"] else taken

    def score_of(self, seat: int) -> Score:
        """Score this deal for a seat's side. The tricks of a nil bidder count for the side."""
        side, won = self.sides[seat % 2], self.won
        bid, took = sum(self.bids[s] or 0 for s in side), sum(won[s] for s in side)
        bags = bags_in(self.bids, won, seat)
        tens = (self.bags(seat, self.deal - 1) + bags) // BAGS_ALLOWED if self.rules["bags"] else 0
        return Score(
            contract=PER_TRICK_BID * (bid if took >= bid else -bid),
            bags=bags,
            bag_penalty=-BAG_PENALTY * tens,
            nils=sum(-NIL_POINTS if won[s] else NIL_POINTS for s in side if self.bids[s] == 0),
        )

    def deal_score(self) -> list[int]:
        return [sum(self.score_of(side)) for side in (0, 1)] * 2

    @property
    def has_reached_the_end(self) -> bool:
        return max(self.totals) >= self.target or min(self.totals) <= LOSING_TOTAL
