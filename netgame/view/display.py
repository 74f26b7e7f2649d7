"""How a player wants the table drawn."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from msgspec import Struct, field

from engines.cards import Face
from engines.words import Message, Reader
from netgame.language import (
    ENGLISH,
    Language,
    codes,
    language,
    own_language,
    own_reader,
    speak,
    with_symbol,
)
from netgame.language.rendering import rendered
from netgame.store.habits import Habits

T = TypeVar("T")

_SUITS_IN_ALTERNATING_COLOURS = "DCHSRB"
LANGUAGE = Message("Language")

SETTINGS: dict[str, tuple[str, dict[str, str]]] = {
    "sound": (Message("Sound"), {"on": Message("on"), "off": Message("off")}),
    "speed": (
        Message("Speed"),
        {
            "normal": Message("normal"),
            "fast": Message("fast"),
            "slow": Message("slow"),
            "no animation": Message("no animation"),
        },
    ),
    "suits": (
        Message("Suits"),
        {"two colours": Message("two colours"), "four colours": Message("four colours")},
    ),
    "mancala": (
        Message("Mancala board"),
        {"usual": Message("usual"), "mirrored": Message("mirrored")},
    ),
}
"""What is remembered. Each has a label, and a label for each value, with the default first."""


class Display(Struct):
    ascii: bool = False
    """For terminals that cannot encode the symbols, or draw them two columns wide."""
    open_hands: bool = False
    """People who share the keyboard may see each other's cards."""
    in_browser: bool = False
    """Open the table in the browser, whatever the terminal shows."""
    for_this_run: dict[str, str] = field(default_factory=dict)
    """The settings that the command line gave, until the player chooses others."""
    habits: Habits = field(default_factory=Habits)
    language: Language = field(default_factory=own_language)
    """The person at the terminal reads and types this. Each page has its own."""
    reader: Reader = field(default_factory=own_reader)
    """The terminal's."""
    is_console: bool = False

    def adopt(self, habits: Habits) -> None:
        """Take up the settings that are kept for this person."""
        self.habits = habits
        self.speak(self.chosen_language or self.language)

    @property
    def chosen_language(self) -> Language | None:
        """Give the one that the person has asked for, rather than the system's."""
        code = self.for_this_run.get("language") or self.habits.text("language")
        return language(code) if code and code in codes() else None

    def choose_language(self, chosen: Language) -> None:
        self.habits.note("language", chosen.code)
        self.for_this_run.pop("language", None)
        self.speak(chosen)

    def speak(self, chosen: Language) -> None:
        self.language = chosen
        speak(shown := ENGLISH if self.keeps_to_english else chosen)
        self.reader = shown.reader
        if self.is_console:
            card = partial(with_symbol, catalogue=shown.catalogue)
            self.reader = replace(shown.reader, card=card)
        elif self.ascii and shown.catalogue:
            self.reader = replace(shown.reader, card=lambda card: shown.shown(str(card)))

    @property
    def keeps_to_english(self) -> bool:
        """Few terminals can draw a full screen that is read from right to left."""
        return self.is_console and self.language.direction == "rtl"

    def read(self, value: T) -> T:
        """Render every message in a value for the terminal."""
        return value if self.reader.changes_nothing else rendered(value, self.reader)

    def setting(self, name: str) -> str:
        options, kept = SETTINGS[name][1], self.for_this_run.get(name) or self.habits.text(name)
        return kept if kept in options else next(iter(options))

    def choose(self, name: str, value: str) -> None:
        if name in SETTINGS and value in SETTINGS[name][1]:
            self.habits.note(name, value)
            self.for_this_run.pop(name, None)

    @property
    def has_sound(self) -> bool:
        return self.setting("sound") == "on"

    @property
    def has_four_colours(self) -> bool:
        return self.setting("suits") == "four colours"

    @property
    def mirror(self) -> bool:
        """Whether your store is on the right, and beads are sown anticlockwise."""
        return self.setting("mancala") == "mirrored"


def in_order(hand: Sequence[Face], by_suit: bool) -> list[Face]:
    """Hands come sorted by rank."""
    if not by_suit:
        return list(hand)
    return sorted(
        hand, key=lambda face: _SUITS_IN_ALTERNATING_COLOURS.index(face.suit) if face else 9
    )
