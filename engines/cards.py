"""Cards, and the slots that stand for them while they are face down."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple


class Card(NamedTuple):
    """Cards sort in canonical order: by rank, then clubs, diamonds, hearts, spades."""

    rank: int
    suit: str


Slot = int
"""A face-down card. No slot's number is used twice in a game."""

Known = Mapping[Slot, Card]
"""What someone knows beyond the public state."""

NOTHING: Known = MappingProxyType({})
