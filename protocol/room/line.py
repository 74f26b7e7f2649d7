"""A room's line of hosts, and the tickets that link a key to it."""

from protocol.keys import Identity, signed_by
from protocol.wire import Bytes32, Count, Nonce, Record, Signature


class Ticket(Record, frozen=True):
    """A host's signed word that it let a key into the room."""

    host: Bytes32
    signature: Signature

    @classmethod
    def given(cls, host: Identity, room: bytes, key: bytes) -> "Ticket":
        return cls(host.key, host.sign(b"netgame admit" + room + key))

    def admits(self, room: bytes, key: bytes) -> bool:
        return signed_by(self.host, b"netgame admit" + room + key, self.signature)


class Term(Record, frozen=True):
    """One spell as the host, which lasts through any number of tables and restarts."""

    host: Bytes32
    nonce: Nonce
    number: Count = 0
    """How many changes of host came before it."""
    ticket: Ticket | None = None
    """It shows the host's right to members who were away when that host arrived."""


Line = tuple[Term, ...]


def follows_from(line: Line, term: Term) -> bool:
    """Whether a line has this term in it, or is so much later that it no longer could."""
    is_listed = any(each.nonce == term.nonce for each in line) or line[0].number > term.number
    return is_listed and line[-1].number >= term.number
