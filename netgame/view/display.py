"""How a player wants the table drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engines.scene import Face
from netgame.store.habits import Habits

_SUITS_IN_ALTERNATING_COLOURS = "DCHSRB"

SETTINGS = {
    "sound": ("Sound", ["on", "off"]),
    "speed": ("Speed", ["normal", "fast", "slow", "no animation"]),
    "suits": ("Suits", ["two colours", "four colours"]),
    "mancala": ("Mancala board", ["usual", "mirrored"]),
}
"""What is remembered: each with its label, and its options with the default first."""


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
    habits: Habits = field(default_factory=Habits)

    def setting(self, name: str) -> str:
        options, kept = SETTINGS[name][1], self.habits.text(name)
        if name == "mancala" and self.mirror:
            return "mirrored"
        return kept if kept in options else options[0]

    def choose(self, name: str, value: str) -> None:
        if name in SETTINGS and value in SETTINGS[name][1]:
            self.habits.note(name, value)
            if name == "mancala":
                self.mirror = value == "mirrored"

    @property
    def has_sound(self) -> bool:
        return self.setting("sound") == "on"

    @property
    def has_four_colours(self) -> bool:
        return self.setting("suits") == "four colours"


def in_order(hand: Sequence[Face], by_suit: bool) -> list[Face]:
    """Hands come sorted by rank."""
    if not by_suit:
        return list(hand)
    return sorted(
        hand, key=lambda face: _SUITS_IN_ALTERNATING_COLOURS.index(face.suit) if face else 9
    )
