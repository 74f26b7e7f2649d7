"""What a host and a guest have in common.

Each is a state machine. Every public method takes the time and returns effects for the caller to
perform in order; `tick` is due again at `deadline`.
"""

import math
from abc import abstractmethod
from collections import defaultdict, deque
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct, field

from protocol import limits
from protocol.actions import Action
from protocol.entries import Proposal
from protocol.keys import Entropy, Identity
from protocol.log import Log
from protocol.peers.dealer import Dealer
from protocol.peers.effects import ChatHeard, Effect, HangUp, Left, LossReason, Notice, SaveChat
from protocol.peers.exposure import Exposure
from protocol.peers.joint_dealer import JointDealer
from protocol.peers.link import Link
from protocol.peers.messages import Chat, Heard, Message
from protocol.refusals import NotAllowed
from protocol.room.room import Room
from protocol.text import inert
from protocol.wire import ProtocolError


class Presence(Struct, frozen=True):
    """Who is here, as one peer sees it."""

    away_s: Mapping[int, float] = field(default_factory=dict)
    """How long each absent seat has been gone."""
    host_away_s: float | None = None
    """How long this guest has been cut off, if it is."""
    rtt_ms: int | None = None
    """The slowest round trip to the host or to a guest with a seat."""
    in_step: bool = True
    """False while this peer, or a guest of its with a seat, is known to lack entries."""
    watchers: int = 0
    is_known: bool = True
    """False on a new link, until the host has said who is away."""


class Kept(NamedTuple):
    """What a peer starts from: the store, or the peer that it was before a change of host."""

    identity: Identity
    log: Log
    pending: Proposal | None
    room: Room | None
    chat: SaveChat
    exposure: Exposure
    refused: frozenset[bytes] = frozenset()


class Peer:  # Not an ABC, which would slow every `isinstance` on the path of a move.
    def __init__(
        self, identity: Identity, log: Log, secret: bytes | None, entropy: Entropy, now: float
    ) -> None:
        self.identity = identity
        self.log = log
        self.dealer: Dealer = JointDealer(identity, log, entropy)
        self.pending: Proposal | None = None
        """This peer's one proposal in flight. The host's land at once."""
        self.queued: Action | None = None
        """A guest's, about who sits where. It goes as soon as `pending` is out of its way."""
        self.room: Room | None = None
        """None until a guest has first been told."""
        self.chat: deque[Chat] = deque(maxlen=limits.KEPT_CHAT_LINES)
        self.exposure = Exposure()
        self.refused: frozenset[bytes] = frozenset()
        """The reigns, as `claims.reign` names them, that it has found reason not to follow."""
        self._unheard: dict[bytes, Chat] = {}
        """A guest's own lines that the host has yet to confirm."""
        self._has_new_chat = False
        self._secret = secret
        self._entropy = entropy
        self._effects: list[Effect] = []
        self._pulse_at = now + limits.PULSE_S
        self._first_expiry = math.inf
        """As of the last tick. Expiries only grow later, and a new link outlasts a pulse."""
        self._leave_by: float | None = None
        self._last_notice: Notice = Left()
        self._stopped = False
        self._own_chat = defaultdict[int, limits.Allowance](
            lambda: limits.Allowance(limits.CHAT_RATE, now)
        )
        self._recent_chats: deque[bytes] = deque(maxlen=5 * limits.MAX_UNHEARD_CHATS)

    @property
    @abstractmethod
    def name(self) -> str: ...

    @abstractmethod
    def presence(self, now: float) -> Presence: ...

    @abstractmethod
    def connected(self, link: int, address: str, now: float) -> list[Effect]:
        """A connection has opened. Each link's number is higher than all before it."""

    def propose(self, action: Action, now: float) -> list[Effect]:
        """Sign an action and send it on its way to the log. Raises NotAllowed."""
        self._offer(action)
        while self.dealer.is_instant and self._can_work:  # So that typing ahead is never refused.
            self._work()
        return self._flush(now)

    @property
    def deadline(self) -> float:
        if self._stopped:
            return math.inf
        if self._can_work:
            return -math.inf
        return min(self._pulse_at, self._first_expiry)

    def receive(self, link: int, data: bytes, now: float) -> list[Effect]:
        if source := self._links().get(link):
            try:
                for message in source.read(data, now):
                    self._on_frame(link, message, now)
            except ProtocolError as error:
                if not source.closed:
                    self._drop(link, "misconduct", now, f"it sent {error}")
        return self._flush(now)

    def disconnected(self, link: int, now: float) -> list[Effect]:
        if link in self._links():
            self._drop(link, "closed", now)
        return self._flush(now)

    def tick(self, now: float) -> list[Effect]:
        self._first_expiry = math.inf
        for link in list(self._links().values()):
            if now >= (expires_at := link.expires_at):
                self._drop(link.number, "silent", now)
            elif expires_at < self._first_expiry:
                self._first_expiry = expires_at
        if now >= self._pulse_at and not self._stopped:
            self._pulse_at = now + (
                limits.PULSE_S if self._leave_by is None else limits.LEAVING_PULSE_S
            )
            self._pulse(now)
        if self._can_work:
            # In a tick of its own, so that the entry which made it due has been passed on first.
            self._work()
        return self._flush(now)

    def say(self, text: str, now: float, browser: int = 0) -> list[Effect]:
        """Speak for this peer, or for one of its browsers. Raises NotAllowed."""
        text = inert(text)
        if not text:
            raise NotAllowed("Type your message after say, as in: say good luck")
        if len(text) > limits.MAX_CHAT_CHARS:
            raise NotAllowed(f"A message can have {limits.MAX_CHAT_CHARS} characters. Shorten it.")
        if not self._own_chat[browser].spend(now):
            raise NotAllowed("You are chatting too fast. Wait a second and send it again.")
        chat = Chat(self._entropy(16), self._name_of(browser) if browser else self.name, text)
        self._spread(chat)
        self._hear(chat)
        return self._flush(now)

    def take_up(self, kept: Kept) -> None:
        """What the constructor was not given: from before a restart, or the room's last table."""
        chat, self.exposure, self.refused = kept.chat, kept.exposure, kept.refused
        self.chat += chat.lines
        self._recent_chats += [line.id for line in chat.lines]
        self._unheard = {line.id: line for line in chat.lines if line.id in chat.unheard}

    @property
    def kept_chat(self) -> SaveChat:
        return SaveChat(tuple(self.chat), tuple(self._unheard))

    @property
    def kept(self) -> Kept:
        own = self.identity, self.log, self.pending, self.room, self.kept_chat
        return Kept(*own, self.exposure, self.refused)

    def leave(self, now: float, patience_s: float = limits.LEAVING_TIMEOUT_S) -> list[Effect]:
        """Stay until the others have all that this peer owes them, then report Left."""
        self._leave_by, self._last_notice = now + patience_s, Left(self._deck_objection)
        self._pulse_at = now
        return self.tick(now)

    @property
    def _deck_objection(self) -> str:
        return self.log.match.deck_objection if self.log.head else ""

    @property
    def _can_work(self) -> bool:
        idle = self.log.head and not self.pending and not self._stopped
        return bool(idle and (self.dealer.owes(self.log.match) or self._chore()))

    def _work(self) -> None:
        self._offer(self._chore() or self.dealer.work(self.log.match))

    def _chore(self) -> Action | None:
        """An entry that is due from this peer with no word from its player, before any dealing."""
        if self.exposure and (remedy := self.exposure.remedy(self.log, self.identity.key)):
            with suppress(NotAllowed):
                self._check(remedy)
                return remedy
        return None

    def _check(self, action: Action) -> None:
        """Raises NotAllowed, for what is barred by more than the rules of the log."""
        self.log.require_room_for(self.identity.key, action)

    @abstractmethod
    def _offer(self, action: Action) -> None:
        """Raises NotAllowed."""

    @abstractmethod
    def _links(self) -> Mapping[int, Link]: ...

    @abstractmethod
    def _on_frame(self, link: int, message: Message | None, now: float) -> None:
        """Raises ProtocolError."""

    @abstractmethod
    def _pulse(self, now: float) -> None:
        """Send heartbeats, and send again whatever has gone unanswered."""

    @abstractmethod
    def _drop(self, link: int, why: LossReason, now: float, detail: str = "") -> None:
        """Close a link and forget it."""

    @abstractmethod
    def _spread(self, chat: Chat) -> None:
        """Send this peer's own chat line, and keep it until it is heard."""

    def _is_new(self, link: Link, chat: Chat) -> bool:
        """Confirm a chat line, and say whether this is its first arrival."""
        self._effects.append(link.send(Heard(chat.id)))
        return chat.id not in self._recent_chats

    def _hear(self, chat: Chat) -> None:
        self.chat.append(chat)
        self._recent_chats.append(chat.id)
        self._has_new_chat = True
        self._effects.append(ChatHeard(chat.name, chat.text))

    def _name_of(self, browser: int) -> str:
        return self.log.match.name_of(self.identity.key, browser)

    def _hang_up(self, link: Link) -> None:
        link.closed = True
        self._effects.append(HangUp(link.number))

    def _flush(self, now: float) -> list[Effect]:
        if self._deck_objection and self._leave_by is None and not self._stopped:
            return self.leave(now)  # The others must get the entry, to learn why play has stopped.
        if self._leave_by is not None and (now >= self._leave_by or not self._links()):
            for number in list(self._links()):
                self._drop(number, "left", now)
            self._leave_by, self._stopped = None, True
            self._effects.append(self._last_notice)
        if self._has_new_chat:  # First, so that nobody is told of a line that a crash could lose.
            self._has_new_chat = False
            self._effects.insert(0, self.kept_chat)
        effects, self._effects = self._effects, []
        return effects
