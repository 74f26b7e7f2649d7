"""Where another member would be listening, if it had become the host."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address

from msgspec.structs import replace

from protocol.limits import HEIR_PORTS, MAX_HEIRS_SOUGHT
from protocol.node.kept import Membership, Place
from protocol.room.room import Person, Room


def _numeric(address: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(address)
    except ValueError:
        return None


def is_loopback(address: str) -> bool:
    numeric = _numeric(address)
    return bool(numeric and numeric.is_loopback)


def reachable_at(told: str, via: str) -> str:
    """Turn an address that another peer saw into one for here, given that peer's own.

    The result is empty for a name, which would let a host have its guests look anything up.
    """
    if not (address := _numeric(told)):
        return ""
    if address.is_loopback:
        return via or told
    if address.is_link_local and "%" in via:
        return f"{told.partition('%')[0]}%{via.partition('%')[2]}"
    return told


def places_of(people: Iterable[Person], room: Room, own: Membership) -> list[Place]:
    """List where these people may be listening. Those with seats come first."""
    able = sorted((p for p in people if p.address), key=lambda p: (p.seat is None, p.is_away))
    usual = range(room.port, min(room.port + HEIR_PORTS, 2**16))
    found = ((reachable_at(p.address, own.address), p.port) for p in able[:MAX_HEIRS_SOUGHT])
    return [(at, port) for at, last in found for port in (last, *usual) if at and port]


def inherited(room: Room, own: Membership) -> Room:
    """Give a guest's room what only that guest knows, which is where its host was."""
    assert own.place
    people = (
        replace(person, address=own.address, port=own.place[1])
        if person.is_at_keyboard
        else replace(person, address=reachable_at(person.address, own.address))
        for person in room.people
    )
    return replace(room, people=tuple(people))


def listening_on(room: Room, port: int) -> Room:
    """A room keeps its port for as long as its host can be found from there."""
    return room if room.port and 0 <= port - room.port < HEIR_PORTS else replace(room, port=port)
