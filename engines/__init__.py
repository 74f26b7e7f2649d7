"""Rules and bots: no I/O, no clock, and no randomness but a generator that is passed in.

The names here are for games and bots in other packages. All else is internal.
"""

from engines.bots import Sight
from engines.game import Game, IllegalMove, Outcome, Rule, Setup, State, UnreadableMove, Variant
from engines.scene import Scene, Sheet
from engines.words import Voice

__all__ = [
    "Game",
    "IllegalMove",
    "Outcome",
    "Rule",
    "Scene",
    "Setup",
    "Sheet",
    "Sight",
    "State",
    "UnreadableMove",
    "Variant",
    "Voice",
]
