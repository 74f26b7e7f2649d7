"""What Spades adds to the words of a trick-taking game, for someone who asks."""

from engines.cardgame.parts import Explanations
from engines.scene import Terms
from engines.spades.rules import (
    BAG_PENALTY,
    BAGS_ALLOWED,
    LOSING_TOTAL,
    NIL_POINTS,
    PER_TRICK_BID,
    Spades,
)
from engines.tricks import guide
from engines.words import Message, sentences

NIL = Message(
    "Nil is a bid to take no trick: {points} points if you take none, and minus {points} if you "
    "take any.",
    points=NIL_POINTS,
)
CONTRACT = Message(
    "Partners' bids add up. Take that many to win {points} points for each trick bid, or else "
    "lose as much.",
    points=PER_TRICK_BID,
)


def goal(position: Spades) -> str:
    return Message(
        "When a total reaches {target}, or falls to {least}, the higher wins.",
        target=position.target,
        least=LOSING_TOTAL,
    )


def _terms(position: Spades) -> Terms:
    shared = guide.terms(position)
    penalty = Message("Every {bags} bags cost {points}.", bags=BAGS_ALLOWED, points=BAG_PENALTY)
    bags = sentences(
        Message("A bag is a trick over your side's bid, and scores 1."),
        penalty if position.rules["bags"] else "",
    )
    return shared | {
        Message("bid"): sentences(shared.get("bid", ""), CONTRACT),
        Message("nil"): NIL,
        Message("bags"): bags,
        Message("score"): sentences(goal(position) if position.target else "", CONTRACT, bags),
        Message("partner"): Message(
            "Your partner sits opposite. You add your bids and your tricks together, and share one "
            "score."
        ),
    }


GUIDE = Explanations(_terms, guide.card, guide.seat)
