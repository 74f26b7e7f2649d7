"""Rules and bots: no I/O, no clock, and no randomness but a generator that is passed in.

The names here, with the members that docs/extending.md lists, are for games and bots in other
packages. All else is internal.
"""

from engines.bots import Sight
from engines.cards import Card, Held, Show, Showdown, Shuffle, Turn
from engines.game import (
    Game,
    IllegalMove,
    Move,
    Outcome,
    Rule,
    Setup,
    State,
    UnreadableMove,
    Variant,
)
from engines.scene import Scene, Sheet
from engines.words import Voice

__all__ = [
    "Card",
    "Game",
    "Held",
    "IllegalMove",
    "Move",
    "Outcome",
    "Rule",
    "Scene",
    "Setup",
    "Sheet",
    "Show",
    "Showdown",
    "Shuffle",
    "Sight",
    "State",
    "Turn",
    "UnreadableMove",
    "Variant",
    "Voice",
]
