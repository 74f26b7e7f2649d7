"""How a player wants the table drawn."""

from dataclasses import dataclass


@dataclass(slots=True)
class Display:
    ascii: bool = False
    """For terminals that cannot encode the symbols, or draw them two columns wide."""
    mirror: bool = False
    """Put your store on the right, and sow anticlockwise."""
