"""The rules of `classic` Crazy Eights that a table can change."""

from typing import NamedTuple

from engines.setup import BadSetup, Rule, Setup, switch
from engines.words import Message

TARGET_POINTS = 100


class Options(NamedTuple):
    draw_two: bool = False
    stack: bool = False
    skip: bool = False
    reverse: bool = False
    draw_one: bool = False
    target: int = TARGET_POINTS

    @classmethod
    def of(cls, setup: Setup) -> "Options":
        on = (bool(setup.rules.get(key)) for key in _SWITCHES)
        draw_two, stack, skip, reverse, draw_one = on
        target = setup.rules.get("target", TARGET_POINTS)
        return cls(draw_two, stack and draw_two, skip, reverse, draw_one, target)


USUAL = Options()
PARTY = Options(draw_two=True, stack=True, skip=True, reverse=True, draw_one=True, target=0)

_SWITCHES = {
    "draw-two": (Message("Draw-two"), Message("a two makes the next player draw two")),
    "stack": (Message("Stack"), Message("a two can be answered with a two")),
    "skip": (Message("Skip"), Message("a queen skips the next player")),
    "reverse": (Message("Reverse"), Message("an ace turns the direction of play")),
    "draw-one": (Message("Draw-one"), Message("one draw a turn, then play or pass")),
}


def rules_offered(*, is_party: bool) -> dict[str, Rule]:
    rules = {key: switch(text, on=is_party, label=name) for key, (name, text) in _SWITCHES.items()}
    points, meaning = 0 if is_party else TARGET_POINTS, Message("points to win; 0 plays one deal")
    return rules | {"target": Rule(points, range(1001), meaning, Message("Target"))}


def check_setup(setup: Setup) -> None:
    """In `party`, where nobody asked for `stack`, it simply goes when `draw-two` does."""
    if setup.variant == "classic" and setup.rules["stack"] and not setup.rules["draw-two"]:
        raise BadSetup(
            Message("Stack answers a two that makes you draw, so turn draw-two on as well."),
            rule="stack",
        )
