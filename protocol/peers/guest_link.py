"""The host's end of one link: who is there, how far it has got, and what it has yet to hear."""

from protocol.keys import Entropy
from protocol.limits import FRAME_RATE, MAX_ARRAY_ITEMS, MAX_FRAME_BYTES, Allowance
from protocol.log import Log
from protocol.peers.effects import Send
from protocol.peers.handshake import HostHandshake
from protocol.peers.link import Link
from protocol.peers.messages import Chat, Entries, Heard, Heartbeat

_ENTRY_OVERHEAD_BYTES = 150  # Its number, key, signature and digest, packed.
_FRAME_OVERHEAD_BYTES = 100  # The message around the entries, and a seal around that.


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
        self.unheard: dict[bytes, Chat] = {}
        self.behind = False
        self._log = log
        self._owed_head = 0  # The host's head when this guest's last heartbeat came.
        self._heards_due = 0

    def send_from(self, first: int, last: int) -> list[Send]:
        """As many entries as fit one frame, if there are any."""
        batch, room = [], MAX_FRAME_BYTES - _FRAME_OVERHEAD_BYTES
        for seq in range(first, min(last + 1, first + MAX_ARRAY_ITEMS)):
            entry = self._log[seq].entry
            room -= len(entry.body) + _ENTRY_OVERHEAD_BYTES
            if room < 0:
                break
            batch.append(entry)
        return [self.send(Entries(tuple(batch)))] if batch else []

    def on_heartbeat(self, beat: Heartbeat, now: float) -> None:
        if self.note_heartbeat(beat, now):
            self.behind, self._owed_head = beat.head < self._owed_head, self._log.head
            self.showdown.on_heartbeat(self._log, self.key, beat, now)

    def tell(self, chat: Chat) -> Send:
        self.unheard[chat.id] = chat
        self._heards_due += 1
        return self.send(chat)

    def on_heard(self, heard: Heard) -> None:
        self.unheard.pop(heard.id, None)
        if self._heards_due:
            self._heards_due -= 1
            self.frames.refund()
