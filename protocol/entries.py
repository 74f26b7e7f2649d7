"""An entry of a log: as it is proposed, as it is numbered, and with what it did."""

from typing import Annotated

from msgspec import Meta, Struct

from protocol.actions import Action
from protocol.limits import MAX_BODY_BYTES
from protocol.match.match import Match
from protocol.wire import Bytes32, Count, Record, Signature, reader

Body = Annotated[bytes, Meta(max_length=MAX_BODY_BYTES)]
"""`[seen, action]`, kept as the bytes that were signed because msgpack is not canonical."""
_read_body = reader(tuple[Count, Action], "entry")


class Entry(Record, frozen=True):
    seq: Count
    author: Bytes32
    body: Body
    signature: Signature
    digest: Bytes32


class Proposal(Struct, frozen=True):
    """A signed action that has no number yet. `seen` is the last entry that its author had."""

    author: bytes
    body: bytes
    signature: bytes
    seen: int
    action: Action

    @classmethod
    def read(cls, author: bytes, body: bytes, signature: bytes) -> "Proposal":
        return cls(author, body, signature, *_read_body(body))


class Logged(Struct, frozen=True):
    """An entry of the log, with what it said and did."""

    entry: Entry
    action: Action
    before: Match | None
    after: Match

    @property
    def is_sound(self) -> bool:
        """False if it may hold a false proof, which is logged as the evidence for a forfeit."""
        ending = self.after.timeline.step.cut_short
        return not (ending and ending.reason == "forfeit")


class BadEntry(Exception):
    """A numbered entry cannot follow this log. The message says which, and why."""

    def __init__(self, seq: int, problem: str) -> None:
        super().__init__(problem)
        self.seq = seq
