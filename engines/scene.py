"""The vocabulary in which a game describes its table, so that front ends need hold no rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

STORE = 0


class Spot(NamedTuple):
    """A seat's cup, counted from 1 in sowing order, or its STORE."""

    seat: int
    cup: int


@dataclass(frozen=True, slots=True)
class CupRow:
    seat: int
    cups: tuple[int, ...]
    store: int


@dataclass(frozen=True, slots=True)
class CupChoice:
    """The move that selecting a cup makes, and what it would do."""

    move: str
    spot: Spot
    summary: str
    """Follows "Enter": `sows 2 and captures 8`."""
    preview: str
    """A sentence: `[2] ends in your empty (5), capturing Ben's (2).`"""
    drops: Mapping[Spot, int]
    """How many beads each spot is sown."""
    marked: frozenset[Spot]
    """Where the last bead lands, and what it captures."""


@dataclass(frozen=True, slots=True)
class Board:
    """Two rows of cups. The near row is the viewer's; its cup 1 faces the far row's last."""

    near: CupRow
    far: CupRow
    choices: tuple[CupChoice, ...]
    last_sown: Spot | None


@dataclass(frozen=True, slots=True)
class Scene:
    """The table as one seat, or a watcher, sees it."""

    standing: str
    """For a title line: `You 6, Ben 8`."""
    prompt: str
    """What the viewer can do now, or nothing: `Sow cup 1, 2 or 6.`"""
    layout: Board
