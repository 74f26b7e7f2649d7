"""One game's moves so far, and those that were taken back.

Timelines are immutable and share their steps, so keeping one for every entry of a log is cheap.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from engines.game import State


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Step:
    """The position after a move or a resignation, or at the start."""

    state: State[Any]
    previous: "Step | None" = None
    moves: int = 0
    turns: int = 0
    """How many steps up to here were made by people. Undo and redo count these."""
    resigned: int | None = None

    @property
    def by_person(self) -> bool:
        return self.previous is not None and self.turns > self.previous.turns


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Timeline:
    step: Step
    tip: Step
    """The furthest that redo can go."""

    @classmethod
    def at(cls, step: Step) -> "Timeline":
        return cls(step, step)

    def moved(self, state: State[Any], *, by_person: bool) -> "Timeline":
        now = self.step
        return Timeline.at(Step(state, now, now.moves + 1, now.turns + by_person))

    def resigned(self, seat: int) -> "Timeline":
        now = self.step
        return Timeline.at(Step(now.state, now, now.moves, now.turns + 1, resigned=seat))

    def undo_stops(self) -> Iterator[Step]:
        """Where each further undo would land: just before a person's move."""
        step = self.step
        while step.previous is not None:
            if step.by_person:
                yield step.previous
            step = step.previous

    def redo_stops(self) -> list[Step]:
        """Where each further redo would land: just before a person's move, or at the tip."""
        stops, step, is_stop = [], self.tip, True
        while step is not self.step:
            assert step.previous is not None
            if is_stop:
                stops.append(step)
            step, is_stop = step.previous, step.by_person
        return stops[::-1]

    def start(self) -> Step:
        step = self.step
        while step.previous is not None:
            step = step.previous
        return step
