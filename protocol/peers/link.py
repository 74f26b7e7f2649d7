"""What either end keeps about one connection: its frames, its seal, and whether it is alive."""

from collections.abc import Iterator

from protocol.limits import HANDSHAKE_TIMEOUT_S, MAX_COUNT, SILENCE_TIMEOUT_S
from protocol.log import Log
from protocol.peers import messages
from protocol.peers.effects import Send
from protocol.peers.password import Seal
from protocol.peers.showdown import ShowdownClock
from protocol.wire import FrameReader, ProtocolError, frame, pack

_BEFORE_THE_SEAL = (
    messages.Greeting | messages.Seek | messages.Claim | messages.Knock | messages.Unlock
)


class Link:
    def __init__(self, number: int, now: float) -> None:
        self.number = number
        self.established = False
        """Both ends have proved their keys, as far as this end knows."""
        self.closed = False
        self.seal: Seal | None = None
        self.rtt_ms: int | None = None
        self.showdown = ShowdownClock()
        self._frames = FrameReader()
        self.opened_at = self.heard_at = self._clock_from = now
        self._their_beat: tuple[int, float] | None = None  # Its `sent_ms`, and when it came.

    @property
    def expires_at(self) -> float:
        silence = self.heard_at + SILENCE_TIMEOUT_S
        return silence if self.established else min(silence, self.opened_at + HANDSHAKE_TIMEOUT_S)

    @property
    def has_heard_heartbeat(self) -> bool:
        return self._their_beat is not None

    def read(self, data: bytes, now: float) -> Iterator[messages.Message | None]:
        """Each whole frame's message until the link is closed, or None for a sealed repeat."""
        for payload in self._frames.feed(data):
            if self.closed:
                return
            message = self._unsealed(messages.decode(payload))
            if message is not None:
                self.heard_at = now
            yield message

    def send(self, message: messages.Message) -> Send:
        return self.send_packed(messages.encode(message))

    def send_packed(self, payload: bytes) -> Send:
        return Send(self.number, frame(pack(self.seal.close(payload)) if self.seal else payload))

    def heartbeat(
        self, log: Log, now: float, away: tuple[tuple[int, int], ...] = (), watchers: int = 0
    ) -> Send:
        echo_ms = None
        if self._their_beat:
            sent_ms, came_at = self._their_beat
            echo_ms = min(sent_ms + round((now - came_at) * 1000), MAX_COUNT)
        digest = log.digest_at(log.head)
        return self.send(
            messages.Heartbeat(log.head, digest, self._clock_ms(now), echo_ms, away, watchers)
        )

    def note_heartbeat(self, beat: messages.Heartbeat, now: float) -> bool:
        """Time the round trip. False if a later heartbeat has overtaken this one."""
        if self._their_beat and beat.sent_ms < self._their_beat[0]:
            return False
        self._their_beat = (beat.sent_ms, now)
        if beat.echo_ms is not None:
            self.rtt_ms = max(0, self._clock_ms(now) - beat.echo_ms)
        return True

    def _clock_ms(self, now: float) -> int:
        return round((now - self._clock_from) * 1000)

    def _unsealed(self, message: messages.Message) -> messages.Message | None:
        if self.seal is None:
            return message
        if isinstance(message, messages.Sealed):
            payload = self.seal.open(message)
            return None if payload is None else messages.decode(payload)
        if isinstance(message, _BEFORE_THE_SEAL):  # They may be repeats.
            return message
        raise ProtocolError("an unsealed message at a table with a password")
