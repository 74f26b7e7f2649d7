"""The host's end of one link: who is there, how far it has got, and what it has yet to hear."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from protocol.entries import Entry
from protocol.keys import Entropy
from protocol.limits import ASK_RATE, FRAME_RATE, MAX_ARRAY_ITEMS, MAX_FRAME_BYTES, Allowance
from protocol.log import Log
from protocol.peers.effects import Send
from protocol.peers.handshake import HostHandshake
from protocol.peers.link import Link
from protocol.peers.messages import Chat, Entries, Heard, Heartbeat, RoomNews, encode

_ENTRY_OVERHEAD_BYTES = 150  # Its number, key, signature and digest, packed.
_FRAME_OVERHEAD_BYTES = 200  # The message around the entries, and a seal around that.


def one_frame_of(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    batch, space = [], MAX_FRAME_BYTES - _FRAME_OVERHEAD_BYTES
    for entry in islice(entries, MAX_ARRAY_ITEMS):
        space -= len(entry.body) + _ENTRY_OVERHEAD_BYTES
        if space < 0:
            break
        batch.append(entry)
    return tuple(batch)


class Told(NamedTuple):
    message: Chat | RoomNews
    payload: bytes


def tell_all(guests: Iterable["GuestLink"], message: Chat | RoomNews) -> list[Send]:
    """It is packed once: a full room packed for each watcher would hold up a game's last move."""
    told = Told(message, encode(message))
    return [guest.pass_on(told) for guest in guests]


class GuestLink(Link):
    """A guest, a watcher, or a stranger who has yet to say hello."""

    def __init__(
        self, number: int, address: str, log: Log, secret: bytes | None, rng: Entropy, now: float
    ) -> None:
        super().__init__(number, now)
        self.address = address
        self.handshake = HostHandshake(self, log, secret, rng)
        self.key = b""
        self.name = ""
        self.frames = Allowance(FRAME_RATE, now)
        self.wheres = Allowance(ASK_RATE, now)
        self.unheard: dict[bytes, Told] = {}
        self.behind = False
        self._log = log
        self._owed_head = 0  # The host's head when this guest's last heartbeat came.
        self._heards_due = 0

    def send_from(self, first: int, last: int) -> list[Send]:
        """As many entries as fit one frame, if there are any."""
        batch = one_frame_of(islice(self._log.entries, first - 1, last))
        return [self.send(Entries(batch))] if batch else []

    def on_heartbeat(self, beat: Heartbeat, now: float) -> None:
        if self.note_heartbeat(beat, now):
            self.behind, self._owed_head = beat.head < self._owed_head, self._log.head
            self.showdown.on_heartbeat(self._log, self.key, beat, now)

    def tell(self, message: Chat | RoomNews) -> Send:
        return self.pass_on(Told(message, encode(message)))

    def pass_on(self, told: Told) -> Send:
        """Send it, and keep it until it is heard. Newer news of the room replaces the older."""
        if isinstance(told.message, RoomNews):
            self.unheard = {k: t for k, t in self.unheard.items() if isinstance(t.message, Chat)}
        self.unheard[told.message.id] = told
        self._heards_due += 1
        return self.send_packed(told.payload)

    def on_heard(self, heard: Heard) -> None:
        self.unheard.pop(heard.id, None)
        if self._heards_due:
            self._heards_due -= 1
            self.frames.refund()
