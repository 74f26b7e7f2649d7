"""How a player wants the table drawn."""

from collections.abc import Sequence
from dataclasses import dataclass

from engines.scene import Face

_SUITS_IN_ALTERNATING_COLOURS = "DCHSRB"


@dataclass(slots=True)
class Display:
    ascii: bool = False
    """For terminals that cannot encode the symbols, or draw them two columns wide."""
    mirror: bool = False
    """Put your store on the right, and sow anticlockwise."""
    open_hands: bool = False
    """People who share the keyboard may see each other's cards."""
    in_browser: bool = False
    """Open the table in the browser, whatever the terminal shows."""


def in_order(hand: Sequence[Face], by_suit: bool) -> list[Face]:
    """Hands come sorted by rank."""
    if not by_suit:
        return list(hand)
    return sorted(
        hand, key=lambda face: _SUITS_IN_ALTERNATING_COLOURS.index(face.suit) if face else 9
    )
