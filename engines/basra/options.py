"""The rules of Basra that a table can change, and who plays with whom."""

from engines.cardgame.position import sides_of
from engines.setup import BadSetup, Rule, Setup
from engines.words import Message

GOAL = 101
HAND_SIZE = 4
BASRA_BONUS = 10
MAJORITY_BONUS = {"house": 3, "egyptian": 30}

EGYPTIAN_RULES = {
    "target": Rule(
        GOAL, range(1001), Message("points to win; 0 plays one deal"), Message("Target")
    ),
    "hand": Rule(HAND_SIZE, (4, 6), Message("cards dealt to each at a time"), Message("Hand")),
}


def bonuses(variant: str) -> dict[str, Rule]:
    majority = MAJORITY_BONUS[variant]
    return {
        "basra": Rule(BASRA_BONUS, range(101), Message("points for each basra"), Message("Basra")),
        "majority": Rule(
            majority, range(101), Message("points for capturing more cards"), Message("Majority")
        ),
    }


def sides(players: int) -> tuple[tuple[int, ...], ...]:
    """Of four, opposite seats are partners. Three play each for themselves."""
    return sides_of(players, 3 if players == 3 else 2)


def check_setup(setup: Setup) -> None:
    if setup.players == 3 and setup.rules["hand"] != HAND_SIZE:
        raise BadSetup(
            Message(
                "The 48 cards do not divide into hands of 6 for three. "
                "Deal hands of 4, or seat 2 or 4."
            ),
            rule="hand",
        )
