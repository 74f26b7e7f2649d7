"""What a node keeps on disk, and how it reads the logs of the room's other tables."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from msgspec import Struct

from protocol.entries import Entry, Proposal
from protocol.keys import Identity
from protocol.log import Log
from protocol.node.exposure import Exposure
from protocol.node.messages import Chat, Turn
from protocol.room.line import Ticket
from protocol.room.room import Room

Place = tuple[str, int]
"""An address or a computer's name, and a port."""


class Membership(Struct, frozen=True):
    """What one person knows of a room that the others are not told."""

    place: Place | None = None
    """Where the host is, even if that is here. A game on one computer has none."""
    address: str = ""
    """The host's numeric address, since `place` may have a name."""
    secret: bytes | None = None
    """The room's password, stretched."""
    ticket: Ticket | None = None
    is_restored: bool = False
    """This copy is known to come from a backup, so it must not host."""


class KeptChat(Struct, frozen=True):
    lines: tuple[Chat, ...] = ()
    unheard: tuple[bytes, ...] = ()
    """Those of a guest's own that the host has yet to confirm."""


class KeptTurn(Struct, frozen=True):
    seq: int = 0
    turn: Turn = Turn()


class Kept(NamedTuple):
    identity: Identity
    log: Log
    membership: Membership
    room: Room | None = None
    """A newcomer has none, and an empty log that bears the room's id."""
    pending: Proposal | None = None
    chat: KeptChat = KeptChat()
    exposure: Exposure = Exposure()
    turn: KeptTurn = KeptTurn()


class Archive(Protocol):
    """This person's saved logs of the room's tables."""

    def tables(self) -> dict[bytes, int]:
        """The last entry of each, with the table that was left longest ago first."""

    def entries(self, table: bytes, first: int, most: int) -> Iterable[Entry]: ...

    def load(self, table: bytes) -> Kept | None: ...
