"""Rules and bots: no I/O, no clock, and no randomness but a generator that is passed in.

The names here, with the members that docs/extending.md lists, are for games and bots in other
packages. All else is internal.
"""

from engines.cards import Card, Held, Show, Showdown, Shuffle, Turn
from engines.game import Game, IllegalMove, Move, Outcome, Sight, State, UnreadableMove
from engines.scene import CardChoice, CardTable, Pile, Scene, SeatCards, Sheet
from engines.setup import Rule, Setup, Variant
from engines.words import Voice

__all__ = [
    "Card",
    "CardChoice",
    "CardTable",
    "Game",
    "Held",
    "IllegalMove",
    "Move",
    "Outcome",
    "Pile",
    "Rule",
    "Scene",
    "SeatCards",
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
