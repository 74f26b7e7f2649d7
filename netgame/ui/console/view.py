"""What the screen needs from the drawing of a game, whatever kind of table it has."""

from collections.abc import Sequence
from typing import Protocol

from netgame.ui.console.canvas import Canvas

Keys = Sequence[tuple[str, str]]
"""Keys, each with what it does."""


def neighbour(moves: Sequence[str], move: str | None, step: int) -> str | None:
    """The move beside this one, going round; or the one at an end, if none is chosen."""
    if not moves:
        return None
    if move is None or move not in moves:
        return moves[0 if step > 0 else -1]
    return moves[(moves.index(move) + step) % len(moves)]


class Clicks(Protocol):
    """What a click on the table can do."""

    def offer(self, line: str | None) -> None:
        """Put text on the input line."""

    def choose(self, line: str) -> None:
        """Offer a move, or make it if it is on offer already."""


class View(Protocol):
    @property
    def heading(self) -> str: ...

    @property
    def keys(self) -> Keys: ...

    @property
    def summary(self) -> str:
        """A sentence on what Enter would do."""

    def wanted_rows(self, spare: int, columns: int) -> int:
        """How tall to be, when `spare` rows could be had."""

    def across(self, step: int) -> str | None:
        """The input line after a left or right arrow."""

    def draw(self, canvas: Canvas, clicks: Clicks) -> None: ...
