"""How long the present turn has lasted, and how much of that counts on the clock.

Only time in which the player could have moved counts. So the program of whoever is to move has the
last word on that, and the host passes its figure on to every other screen.
"""

from collections.abc import Callable, Mapping

from msgspec import Struct, field

from protocol.log import Log
from protocol.match.match import Match
from protocol.node.kept import KeptTurn
from protocol.node.messages import Turn

TICK_S = 0.1
_LONGEST_TURN_MS = 2**32
_LONGEST_TICK_S = 0.3
"""A longer gap means that this program was suspended, or that its computer slept."""


class Presence(Struct, frozen=True):
    """Who is here, as one node sees it."""

    away_s: Mapping[int, float] = field(default_factory=dict)
    """How long each absent seat has been gone."""
    host_away_s: float | None = None
    """How long this guest has been cut off, if it is."""
    rtt_ms: int | None = None
    """The slowest round trip to the host or to a guest with a seat."""
    in_step: bool = True
    """False while this node, or a guest of its with a seat, is known to lack entries."""
    watchers: int = 0
    is_known: bool = True
    """False on a new link, until the host has said who is away."""


def movers(match: Match) -> frozenset[int]:
    return match.to_move.intersection(match.people)


class TurnTimer:
    def __init__(self, log: Log, kept: KeptTurn, limit_ms: int | None, now: float) -> None:
        self.running_since: float | None = None
        self._timeline: object = log[kept.seq].after.timeline if 0 < kept.seq <= log.head else None
        self._limit_ms = limit_ms
        self._began_at, self._spent_s = now - kept.turn.lasted_ms / 1000, kept.turn.spent_ms / 1000
        self._floor_s = self._spent_s
        """What had been spent when the clock last started to run."""

    def follow(
        self, match: Match, limit_ms: int | None, presence: Callable[[], Presence], now: float
    ) -> None:
        """Bring the clock up to date. It is due after every step, and every tick while it runs."""
        self._spent_s = self._spent_by(now)
        if match.timeline is not self._timeline:
            self._timeline, self._began_at, self._spent_s, self._floor_s = match.timeline, now, 0, 0
        if limit_ms != self._limit_ms:
            self._limit_ms, self._spent_s, self._floor_s = limit_ms, 0, 0
        if limit_ms and _may_run(match, here := presence()):
            self.running_since = now
            return
        if limit_ms and self.running_since is not None:
            # Someone who goes silent is missed only seconds later.
            silent_s = max((here.away_s.get(seat, 0) for seat in match.to_move), default=0)
            self._spent_s = self._floor_s = max(self._floor_s, self._spent_s - silent_s)
        self.running_since = None

    def take(self, theirs: Turn, now: float, *, trusted: bool) -> None:
        """Take in the other end's figures for this turn."""
        self._began_at = min(self._began_at, now - min(theirs.lasted_ms, _LONGEST_TURN_MS) / 1000)
        if trusted:
            self._spent_s = self._floor_s = min(theirs.spent_ms, self._limit_ms or 0) / 1000
            self.running_since = None if self.running_since is None else now

    def reading(self, now: float) -> Turn:
        return Turn(round((now - self._began_at) * 1000), round(self._spent_by(now) * 1000))

    def left_s(self, now: float) -> float | None:
        if not self._limit_ms or self.running_since is None:
            return None
        return max(0, self._limit_ms / 1000 - self._spent_by(now))

    def _spent_by(self, now: float) -> float:
        if self.running_since is None:
            return self._spent_s
        return self._spent_s + min(now - self.running_since, _LONGEST_TICK_S)


def _may_run(match: Match, presence: Presence) -> bool:
    """A phone is mostly away because its screen has locked, which matters only in its turn."""
    awaited = match.parties(movers(match))
    absent = match.parties(seat for seat in match.people if seat in presence.away_s)
    is_anyone_away = any(not party.browser or party in awaited for party in absent)
    is_held = match.request or match.paused or presence.host_away_s is not None
    return bool(awaited) and not (is_held or is_anyone_away)
