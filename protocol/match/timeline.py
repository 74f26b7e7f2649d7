"""One game's moves so far, and those that were taken back.

Timelines are immutable and share their steps, so keeping one for every entry of a log is cheap.
"""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from engines.game import Move, Outcome, PastMove, State
from engines.ledger import Ledger
from protocol.deck.base import Deck


class Offence(NamedTuple):
    seats: tuple[int, ...]
    deed: str
    """It says what was done, in a sentence that names nobody."""


class Result(Struct, frozen=True):
    outcome: Outcome
    reason: Literal["played", "resigned", "forfeit", "closed"]
    audited: bool
    """Every move has been checked against every card."""
    offences: tuple[Offence, ...] = ()

    @property
    def blamed(self) -> tuple[int, ...]:
        return tuple(sorted(seat for offence in self.offences for seat in offence.seats))


class Claim(Struct, frozen=True, eq=False):
    """A move that only the showdown can fully check, and those before it in its deal."""

    made: PastMove
    earlier: "Claim | None"

    __repr__ = object.__repr__  # The chain can be too long to print.


class Step(Struct, frozen=True, eq=False):
    """The start, a move or a resignation, with the deck work that follows it."""

    state: State[Any]
    deck: Deck | None
    previous: "Step | None" = None
    seat: int | None = None
    """Who moved or resigned."""
    move: Move | None = None
    moves: int = 0
    turns: int = 0
    """How many steps up to here were made by people. Undo and redo count these."""
    dealt: bool = False
    """Whether the deck has done anything in this step."""
    claims: Claim | None = None
    cut_short: Result | None = None
    """A resignation or a forfeit."""
    excused: Mapping[int, int] = field(default_factory=dict)
    """For a seat whose hand was dealt afresh: how many of `past` were made with the lost one."""
    ledger: Ledger = field(default_factory=Ledger)
    clock_moves: tuple[PastMove, ...] = ()
    """Those that the clock has made from hands that are still hidden."""
    clock_chose: frozenset[int] = frozenset()
    """The seats for which it is known to have made a move that had a choice."""

    __repr__ = object.__repr__  # The chain can be too long to print.

    @property
    def by_person(self) -> bool:
        return self.previous is not None and self.turns > self.previous.turns

    @property
    def past(self) -> list[PastMove]:
        """This deal's moves, oldest first."""
        moves, claim = [], self.claims
        while claim:
            moves.append(claim.made)
            claim = claim.earlier
        return moves[::-1]

    def followed(self, seat: int, *, by_person: bool, **changes: Any) -> "Step":
        turns = self.turns + by_person
        return replace(self, previous=self, seat=seat, turns=turns, dealt=False, **changes)

    def back_to_start(self) -> Iterator["Step"]:
        step: Step | None = self
        while step:
            yield step
            step = step.previous


class Timeline(Struct, frozen=True, eq=False):
    step: Step
    tip: Step
    """The furthest that redo can go."""

    @classmethod
    def at(cls, step: Step) -> "Timeline":
        return cls(step, step)

    def redo_stops(self) -> list[Step]:
        """Where each further redo would land: just before a person's move, or at the tip."""
        stops, is_stop = [], True
        for step in self.tip.back_to_start():
            if step is self.step:
                break
            if is_stop:
                stops.append(step)
            is_stop = step.by_person
        return stops[::-1]
