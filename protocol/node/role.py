"""What every role does for its node, and how it asks to be replaced by another."""

from typing import Protocol

from msgspec import Struct

from protocol.actions import Action
from protocol.node import effects, messages
from protocol.node.kept import Place
from protocol.node.link import Link
from protocol.node.turn import Presence
from protocol.room.line import Line

CHANGING_HOST = "The table is changing its host. Try again in a moment."


class ToHosting(Struct, frozen=True):
    line: Line
    expected: frozenset[bytes] | None = None
    """The guests who are on their way. With None, it is all who were not away."""
    old_host_gone_at: float | None = None


class ToFollowing(Struct, frozen=True):
    lead: Place | None = None
    """Where another host has been found."""
    patience_s: float = 0
    """How long a node that was the host looks for another, before it carries on itself."""
    cut_off_at: float | None = None


class ToGathering(Struct, frozen=True):
    cut_off_at: float


Change = ToHosting | ToFollowing | ToGathering | effects.Ending


class Role(Protocol):
    change: Change | None
    """The role sets it when its part is over. The node then does nothing more with that role."""

    @property
    def wake_at(self) -> float:
        """When `wake` is next due."""

    @property
    def has_work(self) -> bool:
        """Whether something is due that needs no word from a person or another peer."""

    def work(self) -> None:
        """Do one thing that `has_work` found. It has a step of its own."""

    def wake(self) -> None: ...

    def pulse(self) -> None:
        """Send heartbeats, and send again whatever has gone unanswered."""

    def take(self, link: Link, message: messages.Message) -> None:
        """Act on a message. Raises ProtocolError."""

    def drop(self, link: Link, why: effects.LossReason, detail: str = "") -> None:
        """Close a link and forget it."""

    def offer(self, action: Action) -> None:
        """Send this node's own action on its way to the log. Raises NotAllowed."""

    def spread(self, chat: messages.Chat) -> None:
        """Send this node's own chat line."""

    def want(self, want: messages.Want, browser: int) -> None:
        """Raises NotAllowed."""

    def presence(self) -> Presence: ...
