"""For reading only: the room of a game that 0.1.0 or 0.2.0 saved.

0.1.0 had no rooms, so one is made from the table's id and its log's keys. Neither release had a
line of hosts, so it begins with the log's host, in a term whose nonce is all zeros.
"""

from collections.abc import Sequence
from itertools import pairwise

import msgspec
from msgspec.structs import replace

from netgame.store.peers import Role, Settings
from protocol.keys import Identity
from protocol.limits import MAX_TERMS
from protocol.log import Log
from protocol.node.kept import Membership
from protocol.room import seating
from protocol.room.line import Term, Ticket
from protocol.room.room import Person, Port, Room
from protocol.room.score import Score
from protocol.wire import Record

_MOST_TAKEOVERS = 100
"""At one table of 0.2.0."""


class _Person(Record, frozen=True):
    name: str
    key: bytes
    link: int
    keep: int
    device: str
    came_by_door: bool
    seat: int | None
    waiting_seat: int | None
    wants_seat: bool
    is_away: bool
    is_old: bool
    returns_as: str
    is_removed: bool
    address: str
    port: Port

    def converted(self) -> Person:
        facts = msgspec.structs.asdict(self)
        del facts["is_old"], facts["returns_as"]
        return Person(**facts, has_played=True)


class _Room(Record, frozen=True):
    id: bytes
    tables: int
    changes: int
    people: tuple[_Person, ...]
    earlier: Score
    score: Score
    clock_ms: int | None
    door: int
    last_link: int
    has_ended: bool
    port: Port
    host: bytes


def read_old(
    saved: str | None, log: Log, role: Role, settings: Settings, keys: Sequence[Identity]
) -> tuple[Room, Membership]:
    """`keys` are this person's at the room's tables, oldest first. Raises msgspec.DecodeError."""
    room = Room(log.table, log.table, port=settings.port or 0)
    if saved:
        facts = msgspec.structs.asdict(old := msgspec.json.decode(saved, type=_Room))
        line = (Term(facts.pop("host") or log.host, bytes(16)),)
        facts["people"] = tuple(person.converted() for person in old.people)
        room = Room(**facts, table=log.table, line=line)
    number = room.tables * _MOST_TAKEOVERS + len(log.tally.successions)
    room = room.passed_to((Term(log.host, bytes(16), number),))
    if keys[-1].key == log.host:
        # A host had a new key at each table. Each vouches for the next, for those left behind.
        keys = keys[-MAX_TERMS // 2 :]
        tickets = [None, *(Ticket.given(a, room.id, b.key) for a, b in pairwise(keys))]
        terms = (Term(k.key, bytes(16), number, t) for k, t in zip(keys, tickets, strict=True))
        room = replace(room, line=tuple(terms))
    address = settings.address or "localhost"
    is_loopback = address in ("localhost", "::1") or address.startswith("127.")
    room = replace(
        seating.in_step(room, log),
        changes=room.changes + 1,
        # The password survives only as hashes for single tables, which no newcomer could match.
        gate="ask all" if settings.secret else "ask",
        is_announced=settings.announce,
        is_narrow=bool(settings.address) and (role == "host" or is_loopback),
    )
    if role == "local" or not settings.port:
        return room, Membership()
    return room, Membership(
        (address, settings.port), "127.0.0.1" if address == "localhost" else address
    )
