"""Making the host or guest that carries on from what a peer has kept."""

from typing import Any

from msgspec.structs import replace

from protocol.keys import Entropy
from protocol.limits import HEIR_PORTS
from protocol.peers.effects import BecameHost
from protocol.peers.lasting_guest import LastingGuest
from protocol.peers.lasting_host import LastingHost
from protocol.peers.peer import Kept
from protocol.peers.places import Place
from protocol.room.room import Room


def as_host(
    kept: Kept, secret: bytes | None, entropy: Entropy, now: float, port: int, **options: Any
) -> LastingHost:
    room = listening_on(kept.room or Room(kept.log.table), port)
    chat = replace(kept.chat, unheard=())
    host = LastingHost(
        kept.identity, kept.log, secret, entropy, now, room=room, pending=kept.pending, **options
    )
    host.take_up(kept._replace(chat=chat))
    return host


def listening_on(room: Room, port: int) -> Room:
    """A room keeps its port for as long as its host can be found from there."""
    return room if room.port and 0 <= port - room.port < HEIR_PORTS else replace(room, port=port)


def as_guest(
    kept: Kept, secret: bytes | None, entropy: Entropy, now: float, **options: Any
) -> LastingGuest:
    guest = LastingGuest(
        kept.identity,
        kept.log,
        secret,
        entropy,
        now,
        room=kept.room,
        pending=kept.pending,
        **options,
    )
    guest.take_up(kept)
    return guest


def inherited(room: Room, became: BecameHost, old_host: Place) -> Room:
    """A guest's room, with what only it knows: where its host was, and who is still there."""
    address, port = old_host
    gathered = became.gathered
    people = (
        replace(person, address=address, port=port, is_away=gathered is not None)
        if person.is_at_keyboard
        else replace(
            person, is_away=person.is_away if gathered is None else person.key not in gathered
        )
        for person in room.people
    )
    return replace(room, people=tuple(people))
