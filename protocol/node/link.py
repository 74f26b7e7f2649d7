"""One connection: the phase that it is in, its frames, and whether it is alive."""

import math
from collections.abc import Iterator
from enum import Enum
from typing import Any

from engines.words import Message
from protocol import limits
from protocol.log import Log
from protocol.node import messages
from protocol.node.channel import Channel
from protocol.node.effects import Effect, HangUp, Send
from protocol.node.kept import Place
from protocol.node.showdown import ShowdownClock
from protocol.room.line import Ticket
from protocol.wire import FrameReader, ProtocolError, pack


class Phase(Enum):
    DIALLING = "The connection is not open yet."
    OPEN = "The greeting and the key exchange are under way."
    SEALED = "Frames are encrypted, but the other end has not proved its key."
    PROVED = "The other end has proved its key."
    UNLOCKING = "The password is being checked."
    KNOCKING = "The three cards are being drawn."
    WAITING = "The host is being asked."
    ADMITTED = "The caller may see the room, and has been sent the claim."
    SYNCING = "This end is fetching and checking the other's logs."
    SERVING = "This end is showing its logs to an heir, or to a host that has lost entries."
    LIVE = "The two ends are host and guest."
    CLOSED = "The link is over."


NEXT_PHASES = {
    Phase.DIALLING: {Phase.OPEN},
    Phase.OPEN: {Phase.SEALED},
    Phase.SEALED: {Phase.PROVED},
    Phase.PROVED: {Phase.UNLOCKING, Phase.KNOCKING, Phase.ADMITTED},
    Phase.UNLOCKING: {Phase.KNOCKING, Phase.ADMITTED},
    Phase.KNOCKING: {Phase.WAITING, Phase.ADMITTED},
    Phase.WAITING: {Phase.ADMITTED},
    Phase.ADMITTED: {Phase.SYNCING, Phase.SERVING, Phase.LIVE},
    Phase.SYNCING: {Phase.SYNCING, Phase.SERVING, Phase.LIVE},
    Phase.SERVING: set[Phase](),
    Phase.LIVE: {Phase.SYNCING},
    Phase.CLOSED: set[Phase](),
}
"""Every legal change, except that any phase can end in CLOSED."""
_LONGEST_S = {
    Phase.DIALLING: limits.DIAL_TIMEOUT_S,
    Phase.WAITING: limits.KNOCK_TIMEOUT_S,
    Phase.LIVE: math.inf,
}


class Link:
    channel: Channel
    """It is set once the link is SEALED."""

    def __init__(self, number: int, place: Place | None, effects: list[Effect], now: float) -> None:
        """A link with a `place` is one that this end dials."""
        self.number, self.place = number, place
        self.phase = Phase.DIALLING
        self.address = self.release = self.name = ""
        """The `name` is the one under which a newcomer was let in."""
        self.ticket: Ticket | None = None
        self.key = self.secret = b""
        """The other end's key once it is proved; and the greeting's secret until it is used."""
        self.repeating: tuple[messages.Message, ...] = ()
        """What is sent again each second, so that a lost frame only delays a handshake."""
        self.rtt_ms: int | None = None
        self.showdown = ShowdownClock()
        self.frames = limits.Allowance(limits.FRAME_RATE, now)
        self.moved_at = self.heard_at = self._opened_at = now
        self.their_beat: tuple[int, float] | None = None  # Its `sent_ms`, and when it came.
        self._effects = effects
        self._reader = FrameReader()

    def enter(self, phase: Phase, *repeating: messages.Message) -> None:
        assert phase in NEXT_PHASES[self.phase], f"{self.phase.name} to {phase.name}"
        self.phase, self.moved_at = phase, self.heard_at
        self.repeat(*repeating)

    def repeat(self, *repeating: messages.Message) -> None:
        self.repeating = repeating
        for message in repeating:
            self.send(message)

    def close(self) -> None:
        self.phase = Phase.CLOSED
        self._effects.append(HangUp(self.number))

    @property
    def expires_at(self) -> float:
        longest_s = _LONGEST_S.get(self.phase, limits.HANDSHAKE_TIMEOUT_S)
        return min(self.heard_at + limits.SILENCE_TIMEOUT_S, self.moved_at + longest_s)

    def read(self, data: bytes, now: float) -> Iterator[messages.Message | None]:
        """Yield each whole frame's message, or None for one that is repeated or too early."""
        for payload in self._reader.feed(data):
            if self.phase is Phase.CLOSED:
                return
            if (message := self._message_in(payload)) is not None:
                self.heard_at = now
            yield message

    def send(self, message: messages.Message) -> None:
        channel = None if isinstance(message, messages.Unsealed) else self.channel
        self._effects.append(Send(self.number, pack(message), channel))

    def send_packed(self, payload: bytes) -> None:
        self._effects.append(Send(self.number, payload, self.channel))

    def beat(self, log: Log, now: float, turn: messages.Turn, *presence: Any) -> None:
        """A host adds who is away, and how many are watching."""
        echo_ms = None
        if self.their_beat:
            sent_ms, came_at = self.their_beat
            echo_ms = min(sent_ms + round((now - came_at) * 1000), limits.MAX_COUNT)
        head = log.table, log.head, log.digest_at(log.head)
        self.send(messages.Heartbeat(*head, self._clock_ms(now), echo_ms, turn, *presence))

    def note_heartbeat(self, beat: messages.Heartbeat, now: float) -> bool:
        """Time the round trip. Return False if a later heartbeat has overtaken this one."""
        if self.their_beat and beat.sent_ms < self.their_beat[0]:
            return False
        self.their_beat = (beat.sent_ms, now)
        if beat.echo_ms is not None:
            self.rtt_ms = max(0, self._clock_ms(now) - beat.echo_ms)
        return True

    def _clock_ms(self, now: float) -> int:
        return round((now - self._opened_at) * 1000)

    def _message_in(self, payload: bytes) -> messages.Message | None:
        is_open = self.phase is Phase.OPEN
        outer = messages.read_opening(payload) if is_open else messages.read_frame(payload)
        if not isinstance(outer, messages.Sealed):
            return outer if is_open else None
        if is_open or (opened := self.channel.open(outer.counter, outer.box)) is None:
            return None
        if isinstance(message := messages.read(opened), messages.Unsealed):
            raise ProtocolError(
                Message("The other program sent a sealed message that should be plain.")
            )
        return message
