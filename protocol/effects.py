"""What a host or guest asks of the world. Effects must be performed in order, or not at all."""

from dataclasses import dataclass
from typing import Literal

from protocol.actions import Action
from protocol.log import Entry, Logged, Proposal
from protocol.messages import Farewell, Version


@dataclass(frozen=True, slots=True)
class Save:
    """Make these durable before performing any later effect."""

    items: tuple[Logged, ...]


@dataclass(frozen=True, slots=True)
class SavePending:
    """Keep a proposal that is slow to land, so that a restart can send it again."""

    proposal: Proposal


@dataclass(frozen=True, slots=True)
class Send:
    link: int
    data: bytes


@dataclass(frozen=True, slots=True)
class HangUp:
    link: int


@dataclass(frozen=True, slots=True)
class Dial:
    """Connect to the host, then call the guest's `connected` or `unreachable`."""


@dataclass(frozen=True, slots=True)
class Welcomed:
    """The host has let this guest in. Its log ends at `head`."""

    head: int


@dataclass(frozen=True, slots=True)
class RuledOut:
    """This peer's proposal can no longer land."""

    action: Action
    reason: str


@dataclass(frozen=True, slots=True)
class GapDetected:
    expected: int
    received: int


Loss = Farewell | Literal["closed", "silent", "misconduct", "other table"]


@dataclass(frozen=True, slots=True)
class LinkLost:
    """The host, or a guest with a seat, has gone. `detail` says more about a fault."""

    key: bytes
    why: Loss
    detail: str = ""


@dataclass(frozen=True, slots=True)
class LinkRestored:
    key: bytes


@dataclass(frozen=True, slots=True)
class PresenceChanged:
    """The peer's `presence` may read differently."""


@dataclass(frozen=True, slots=True)
class ChatHeard:
    name: str
    text: str


@dataclass(frozen=True, slots=True)
class VersionClash:
    """The other end cannot play with this one. It is the end for a guest, but not for a host."""

    theirs: Version
    they_are_newer: bool
    unknown_game: str | None = None


Rebuff = Farewell | Literal["wrong password", "needs password", "has no password"]


@dataclass(frozen=True, slots=True)
class TurnedAway:
    """The guest has stopped for good."""

    why: Rebuff


@dataclass(frozen=True, slots=True)
class Diverged:
    """The host's log contradicts this guest's, so the guest has stopped for good."""

    seq: int
    problem: str
    offered: Entry | None


@dataclass(frozen=True, slots=True)
class Left:
    """`leave` has run its course."""


Notice = (
    Logged
    | Welcomed
    | RuledOut
    | GapDetected
    | LinkLost
    | LinkRestored
    | PresenceChanged
    | ChatHeard
    | VersionClash
    | TurnedAway
    | Diverged
    | Left
)
Effect = Save | SavePending | Send | HangUp | Dial | Notice
