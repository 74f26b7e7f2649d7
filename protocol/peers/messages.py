"""What peers say to each other. Each message fills one frame."""

from typing import Annotated, Literal

from msgspec import Meta

from protocol import wire
from protocol.actions import Name
from protocol.entries import Body, Entry
from protocol.limits import MAX_CHAT_CHARS, MAX_COUNT, MAX_SEATS, MAX_TAKEOVERS
from protocol.room.room import Room
from protocol.version import PROTOCOL
from protocol.wire import Bytes32, Count, Nonce, Record, SeatNumber, Signature, Tagged, Word

Pake = Annotated[bytes, Meta(min_length=33, max_length=33)]
ByeReason = Literal[
    "left", "full", "shut", "removed", "crowded", "guesses", "replaced", "diverged", "moved"
]
Wanting = Literal["sit", "stand", "nudge", "rematch"]


class Version(Record, frozen=True, tag="version"):
    """Sent instead of a hello by a guest that cannot play here. Its shape will never change."""

    protocol: Count
    release: Word


class Greeting(Record, frozen=True, tag="netgame"):
    """The host speaks first. The first two fields will never change."""

    protocol: Count
    release: Word
    table: Bytes32
    game: Word
    rules_version: Count
    locked: bool
    seats_free: Count
    nonce: Nonce


class Knock(Record, frozen=True, tag="knock"):
    """The guest's half of the password exchange."""

    pake: Pake


class Unlock(Record, frozen=True, tag="unlock"):
    """The host's half, with proof of the key that it arrived at."""

    pake: Pake
    confirmation: Bytes32


class Sealed(Record, frozen=True, tag="sealed"):
    """Another message, encrypted."""

    counter: Count
    box: bytes


class Hello(Record, frozen=True, tag="hello"):
    key: Bytes32
    name: Name
    watch: bool
    nonce: Nonce
    signature: Signature
    waits: bool = False
    """If there is no seat, it will watch until there is."""


class Welcome(Record, frozen=True, tag="welcome"):
    head: Count
    digest: Bytes32
    signature: Signature


class Propose(Record, frozen=True, tag="propose"):
    body: Body
    signature: Signature


class Entries(Record, frozen=True, tag="entries"):
    entries: Annotated[tuple[Entry, ...], Meta(min_length=1)]


class Landed(Record, frozen=True, tag="landed"):
    """Sent instead of an entry to the guest that proposed it, which has the rest already."""

    seq: Count
    digest: Bytes32


class Fetch(Record, frozen=True, tag="fetch"):
    first: Annotated[int, Meta(ge=1, le=MAX_COUNT)]


class Heartbeat(Record, frozen=True, tag="beat"):
    head: Count
    digest: Bytes32
    sent_ms: Count
    """The sender's clock, from when the link opened."""
    echo_ms: Count | None
    """The latest `sent_ms` that the sender has had, plus how long ago that came."""
    away: Annotated[tuple[tuple[SeatNumber, Count], ...], Meta(max_length=MAX_SEATS)] = ()
    """From the host: each seat that is away, and for how many milliseconds."""
    watchers: Count = 0


class Chat(Record, frozen=True, tag="chat"):
    id: Nonce
    name: Name
    text: Annotated[str, Meta(max_length=MAX_CHAT_CHARS)]


class Heard(Record, frozen=True, tag="heard"):
    id: Nonce


class Bye(Record, frozen=True, tag="bye"):
    reason: ByeReason
    seq: Count = 0
    """The host's last entry if it `left`; the entry at fault if the guest `diverged`."""


class RoomNews(Record, frozen=True, tag="room"):
    room: Room

    @property
    def id(self) -> bytes:
        """For the Heard that answers it."""
        return self.room.changes.to_bytes(16, "big")


class Want(Record, frozen=True, tag="want"):
    """What a guest asks of the room."""

    what: Wanting


class Ring(Record, frozen=True, tag="ring"):
    """The host passes on a nudge."""

    what: Literal["nudge"]
    name: Name
    seats: Annotated[tuple[SeatNumber, ...], Meta(min_length=1, max_length=MAX_SEATS)]


class Where(Record, frozen=True, tag="where"):
    """In place of a hello, from a guest that finds another table at its host's address."""

    table: Bytes32
    key: Bytes32
    head: Count


class Moved(Record, frozen=True, tag="moved"):
    """A Directions, which only that guest can open and only its old table's host could close."""

    box: bytes


class Directions(Record, frozen=True):
    table: Bytes32 | None
    """None for someone who has been removed."""
    secret: Bytes32 | None
    entries: tuple[Entry, ...]
    """The next of those that the guest lacks from its old table. With any, it asks again."""


class Seek(Record, frozen=True, tag="seek"):
    """Before a hello, to learn who hosts a table that may have changed hands."""

    table: Bytes32
    nonce: Nonce
    is_rival: bool = False
    """The seeker is a host too, and will ask again with this nonce to count the followers."""


Signed = Annotated[tuple[tuple[Bytes32, Signature], ...], Meta(max_length=MAX_SEATS)]


class Claim(Record, frozen=True, tag="claim"):
    """The answer: by what right the sender is that table's host."""

    host: Bytes32
    stage: Literal["opener", "heir", "gathering"]
    """It is an `opener` until the table first changes hands, and `gathering` before a takeover."""
    has_moved_on: bool
    """Its room is at a later table."""
    takeovers: Annotated[tuple[Entry, ...], Meta(max_length=MAX_TAKEOVERS)]
    backers: Signed
    """The players who have said that they follow it, since they heard this seek's nonce."""
    concessions: Signed
    """The hosts that have given way to it."""
    company: SeatNumber
    """How many more people play at its keyboard, and on its open pages."""
    head: Count
    digest: Bytes32
    signature: Signature


class Poll(Record, frozen=True, tag="poll"):
    """The host passes on a rival's nonce, so that nobody can be counted who has since gone."""

    nonce: Nonce


class Backing(Record, frozen=True, tag="backing"):
    """The answer. With no nonce it is a concession, from a host that has given way."""

    nonce: Nonce | None
    signature: Signature


class Bring(Record, frozen=True, tag="bring"):
    """A Brought, boxed for a player that is gathering the log before it takes over."""

    key: Bytes32
    box: bytes


class Brought(Record, frozen=True):
    nonce: Nonce
    """The greeting's."""
    entries: tuple[Entry, ...]
    """The next of those that it lacks, if there are any."""


RoomMessage = RoomNews | Want | Ring | Where | Moved | Seek | Claim | Poll | Backing | Bring
Message = (
    RoomMessage
    | Version
    | Greeting
    | Knock
    | Unlock
    | Sealed
    | Hello
    | Welcome
    | Propose
    | Entries
    | Landed
    | Fetch
    | Heartbeat
    | Chat
    | Heard
    | Bye
)
_MESSAGES = Tagged[Message](Message, "message")


def encode(message: Message) -> bytes:
    return wire.pack(message)


def decode(payload: bytes) -> Message:
    """A greeting in an unknown protocol is read only as far as its Version."""
    value = wire.unpack(payload)
    match value:
        case ["netgame", protocol, release, *_] if protocol != PROTOCOL:
            return wire.shaped(["version", protocol, release], Version)
    return _MESSAGES.read(value)


def hello_text(greeting: Greeting, nonce: bytes) -> bytes:
    """What a guest signs to prove that it holds its key."""
    return b"netgame hello" + greeting.table + greeting.nonce + nonce


def welcome_text(greeting: Greeting, nonce: bytes, digest: bytes) -> bytes:
    """What the host signs to prove that it holds the table's key, and where its log ends."""
    return b"netgame welcome" + greeting.table + greeting.nonce + nonce + digest
