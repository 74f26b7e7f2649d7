"""Rules and bots: no I/O, no clock, and no randomness but a generator that is passed in.

The names here, with the members that docs/extending.md lists, are for games and bots in other
packages. All else is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from engines.cards import Card, Held, Show, Showdown, Shuffle, Turn
from engines.game import Game, IllegalMove, Move, Outcome, Sight, State, UnreadableMove
from engines.setup import Rule, Setup, Variant
from engines.words import Message, Voice

if TYPE_CHECKING:
    from engines.scene import CardChoice, CardTable, Pile, Scene, SeatCards, Sheet
    from engines.tricks.game import trick_game
    from engines.tricks.rules import Tricks

__all__ = [
    "Card",
    "CardChoice",
    "CardTable",
    "Game",
    "Held",
    "IllegalMove",
    "Message",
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
    "Tricks",
    "Turn",
    "UnreadableMove",
    "Variant",
    "Voice",
    "trick_game",
]

_WHEN_WANTED = {"Tricks": "engines.tricks.rules", "trick_game": "engines.tricks.game"}
_WHEN_WANTED |= dict.fromkeys(
    ["CardChoice", "CardTable", "Pile", "Scene", "SeatCards", "Sheet"], "engines.scene"
)


def __getattr__(name: str) -> object:
    """Import these when they are asked for, since the menu and most games start without them."""
    if name not in _WHEN_WANTED:
        raise AttributeError(f"module 'engines' has no attribute {name!r}")
    return getattr(import_module(_WHEN_WANTED[name]), name)
