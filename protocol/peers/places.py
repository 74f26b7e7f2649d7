"""Where another of a table's players would be listening, if it had become the host."""

from collections.abc import Collection, Iterable
from itertools import product

from protocol.limits import HEIR_PORTS
from protocol.room.room import Room

Place = tuple[str, int]
"""An address as the host saw it, so one on loopback means the host's own computer; and a port."""


def places_of(room: Room | None, keys: Collection[bytes], more: Iterable[str] = ()) -> list[Place]:
    """Those of the people with these keys, and at `more` addresses."""
    if not (room and room.port):
        return []
    people = [p for p in room.people if p.key in keys and p.address]
    addresses = [*(person.address for person in people), *more]
    ports = range(room.port, min(room.port + HEIR_PORTS, 2**16))
    known = [(person.address, person.port) for person in people if person.port]
    return list(dict.fromkeys([*known, *product(addresses, ports)]))
