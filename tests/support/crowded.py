"""Every game at its most players, played on to a position that needs much room."""

import shlex
from collections.abc import Callable
from random import Random
from typing import NamedTuple

NAMES = ["Ana", "Juniper", "Basil", "Bartholomew", "Clover", "Mary Louise", "Dizzy"]


class Crowded(NamedTuple):
    options: str
    players: int
    is_reached: Callable[[dict], object]
    """It takes the view of the seat that is to move, with that `seat` and its `hand`."""
    words: tuple[str, ...]
    """These must be on the table, in any case."""
    merit: Callable[[str, dict], object] = lambda move, view: 0
    """It takes a move and the view. One of the moves that it rates highest is made."""
    seed: int = 1

    @property
    def arguments(self):
        seats = ",".join(f"human:{name}" for name in NAMES[: self.players])
        return *shlex.split(self.options), "--seats", seats, "--open-hands", "--seed", self.seed

    def reach(self, program):
        """Play seeded moves through the JSON lines, and return the state."""
        rng = Random(self.seed)
        while (state := program.expect("state"))["to_move"]:
            view = state["view"] | {"seat": state["seat"]}
            view["hand"] = view["hands"][state["seat"]] if "hands" in view else []
            if self.is_reached(view):
                return state
            legal = rng.sample(state["legal"], len(state["legal"]))
            program.send(max(legal, key=lambda move, view=view: self.merit(move, view)))
        raise AssertionError("the game ended first: choose another seed")


def _attacks(count, hand=1):
    return lambda view: len(view["table"]) >= count and len(view["hand"]) >= hand


def _fights(move, view):
    return move not in ("pass", "take"), len(move)


def _hoards(move, view):
    return move[0] == "Q" and len(view["hand"]) > 4, move == "draw"


_FALLING_CLUBS = "8C 7C 6C 5C 4C 3C 2C AC"
"""Played in this order, none of them captures anything."""
_BASRA_DECK = (
    "KC QC 10C 9C  8C 4C 10D 9D 8D 6D  7C 3C 2D 3D 4D 5D  6C 2C 2H 3H 4H 5H  5C AC 2S 3S 4S 5S"
)


def _captures_nothing(move, view):
    return move == _FALLING_CLUBS.split()[len(view["floor"]) - 4]


def _one_lifts(move, view):
    return (move == "lift") == (view["seat"] == 0 and len(view["field"]) > 2), move == "chance"


def _ends_first_trick(view):
    return len(view["trick"]) == 3


CROWDED = {
    "durak": Crowded(
        "durak --variant perevodnoy --rule teams=on --deck ''",
        6,
        _attacks(6, hand=2),
        ("trumps", "attacker", "defender", "partner"),
        _fights,
    ),
    "durak-unlimited": Crowded(
        "durak --variant house", 6, _attacks(9, hand=12), ("trumps", "attacker"), _fights, seed=5
    ),
    "crazy-eights": Crowded(
        "crazy-eights --variant party --rule target=500",
        7,
        lambda view: view["top"][0] == "Q" and len(view["pile"]) > 1 and len(view["hand"]) > 6,
        ("skipped", "pts", "playing to"),
        _hoards,
        seed=6,
    ),
    "basra": Crowded(
        f"basra --variant egyptian --rule hand=6 --deck '{_BASRA_DECK}'",
        4,
        lambda view: len(view["floor"]) == 12,
        ("partner", "you 0", "them 0", "playing to 101"),
        _captures_nothing,
    ),
    "bismarck": Crowded(
        "bismarck",
        2,
        lambda view: len(view["hand"]) >= 26 and len(view["field"]) > 1,
        ("to reach",),
        _one_lifts,
    ),
    "hearts": Crowded("hearts", 4, _ends_first_trick, ("0 points", "playing to 100", "from")),
    "spades": Crowded("spades", 4, _ends_first_trick, ("trumps", "partner", "bid", "0 bags")),
    "mancala": Crowded("mancala --rule cups=8 --rule beads=12", 2, lambda view: True, ()),
}
