"""What a table's log adds up to at one entry: who sits where, the game, and any open request."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from engines.game import Game, Outcome, Setup, State
from protocol.actions import Ask, Player
from protocol.timeline import Timeline

Ending = Literal["played", "resigned", "closed"]


@dataclass(frozen=True, slots=True)
class Request:
    seq: int
    asker: bytes
    ask: Ask
    awaited: frozenset[bytes]
    """The peers that have yet to say yes."""


@dataclass(frozen=True, slots=True)
class Result:
    outcome: Outcome
    reason: Ending


@dataclass(frozen=True, slots=True, eq=False)
class Match:
    seq: int
    host: bytes
    host_name: str
    game: Game
    setup: Setup
    seats: tuple[Player | None, ...]
    timeline: Timeline
    rematches: int = 0
    request: Request | None = None
    granted_at: int = 0
    """The entry at which the last undo, redo or rematch took effect."""
    paused: bool = False
    """Bots wait after an undo, or their next move would wipe out what redo could bring back."""
    closed: bool = False

    @property
    def state(self) -> State[Any]:
        return self.timeline.step.state

    @property
    def started(self) -> bool:
        return all(self.seats)

    @property
    def result(self) -> Result | None:
        if self.closed:
            return Result(Outcome((), ()), "closed")
        if (loser := self.timeline.step.resigned) is not None:
            others = tuple(seat for seat in range(len(self.seats)) if seat != loser)
            return Result(Outcome(others, (loser,)), "resigned")
        outcome = self.state.outcome
        return Result(outcome, "played") if outcome else None

    @property
    def playing(self) -> bool:
        return self.started and self.result is None

    @property
    def to_move(self) -> frozenset[int]:
        return self.state.to_move if self.playing else frozenset()

    @property
    def names(self) -> list[str]:
        return [player.name if player else "(free)" for player in self.seats]

    @property
    def free_seats(self) -> list[int]:
        return [seat for seat, player in enumerate(self.seats) if player is None]

    @property
    def people(self) -> list[int]:
        return [seat for seat in range(len(self.seats)) if not self.is_bot(seat)]

    def seats_of(self, *keys: bytes) -> list[int]:
        return [seat for seat, player in enumerate(self.seats) if player and player.key in keys]

    def people_of(self, key: bytes) -> list[int]:
        return [seat for seat in self.seats_of(key) if not self.is_bot(seat)]

    def is_bot(self, seat: int) -> bool:
        player = self.seats[seat]
        return player is not None and player.bot is not None

    def owners(self, seats: Iterable[int]) -> frozenset[bytes]:
        return frozenset(player.key for seat in seats if (player := self.seats[seat]))

    def name_of(self, key: bytes) -> str:
        """What to call a peer that is the host or has a seat."""
        people = self.people_of(key)
        return self.names[people[0]] if people else self.host_name
