"""The peer that numbers entries and relays them. A game on one machine is a host with no guests.

An entry is saved before anyone hears of it, and nothing that one link sends can harm another.
"""

import math
from collections import defaultdict
from collections.abc import Mapping

from protocol import absence
from protocol.actions import Action, Admit, Ask, Close, Hint, Player
from protocol.effects import (
    ChatHeard,
    Effect,
    LinkLost,
    LinkRestored,
    Loss,
    PresenceChanged,
    Save,
    VersionClash,
)
from protocol.keys import Entropy, Identity
from protocol.limits import (
    ASK_RATE,
    CLASH_RATE,
    MAX_HANDSHAKES,
    MAX_UNHEARD_CHATS,
    MAX_WATCHERS,
    TOLERATED_CHAT_RATE,
    Allowance,
    crowded_out,
)
from protocol.link import Link
from protocol.log import Log, Logged, Proposal
from protocol.match import Party
from protocol.messages import (
    Bye,
    Chat,
    Entries,
    Farewell,
    Fetch,
    Heard,
    Heartbeat,
    Hello,
    Knock,
    Landed,
    Message,
    Propose,
    Version,
)
from protocol.password import GuessLimit
from protocol.peer import Peer, Presence
from protocol.refusals import NotAllowed, TooLate
from protocol.text import inert, unique_name
from protocol.version import PROTOCOL_VERSION
from protocol.visitor import Visitor
from protocol.wire import ProtocolError, pack


class Host(Peer):
    def __init__(
        self, identity: Identity, log: Log, secret: bytes | None, entropy: Entropy, now: float
    ) -> None:
        """With an empty log, propose an Open before anything else."""
        super().__init__(identity, log, secret, entropy, now)
        self._visitors: dict[int, Visitor] = {}
        self._guesses = GuessLimit(now)
        # By key, not by link, or a redial would start them afresh. Watchers share the empty key.
        self._chats = defaultdict[bytes, Allowance](lambda: Allowance(TOLERATED_CHAT_RATE, now))
        self._asks = defaultdict[bytes, Allowance](lambda: Allowance(ASK_RATE, now))
        self._clashes = Allowance(CLASH_RATE, now)
        self._unverified: list[Proposal] = []
        seated = log.match.parties(log.match.people) if log.head else frozenset()
        self._away_since = dict.fromkeys(seated - {Party(identity.key)}, now)

    @property
    def name(self) -> str:
        return self.log.match.name_of(self.identity.key)

    @property
    def deadline(self) -> float:
        return -math.inf if self._unverified else super().deadline

    def tick(self, now: float) -> list[Effect]:
        # The host verifies its own signatures while its guests do, not while they wait.
        while self._unverified:
            self.log.authenticate(self._unverified.pop())
        return super().tick(now)

    def presence(self, now: float) -> Presence:
        guests, seated = self._guests(), self.log.match.seat_keys if self.log.head else []
        players = [guest for guest in guests if guest.key in seated]
        return Presence(
            away_s={
                seat: now - since
                for party, since in self._away_since.items()
                for seat in self.log.match.people_of(party)
            },
            rtt_ms=max((g.rtt_ms for g in players if g.rtt_ms is not None), default=None),
            in_step=not any(guest.behind for guest in players),
            watchers=len(guests) - len(players),
        )

    def connected(self, link: int, address: str, now: float) -> list[Effect]:
        strangers = {v: v.address for v in self._visitors.values() if not v.established}
        if len(strangers) >= MAX_HANDSHAKES:
            self._dismiss(crowded_out(strangers), "crowded", now)
        visitor = Visitor(link, address, self.log, self._secret, self._entropy, now)
        if self._stopped or self._leave_by is not None:
            self._hang_up(visitor)
        else:
            self._visitors[link] = visitor
            self._effects.append(visitor.door.repeat())
        return self._flush(now)

    def browser_moved(self, browser: int, here: bool, now: float) -> list[Effect]:
        """One of this host's browsers has come or gone."""
        party = Party(self.identity.key, browser)
        if here:
            self._welcome_back(party)
        else:
            self._away_since.setdefault(party, now)
        self._effects.append(PresenceChanged())
        return self._flush(now)

    def _offer(self, action: Action) -> None:
        if self.log.head:
            self.log.require_room_for(self.identity.key, action)
            self._enter(*absence.before(self.log.match, action, self._away_since, self.dealer))
        self._enter(action)

    def _enter(self, *actions: Action) -> None:
        for action in actions:
            proposal = self.log.sign(self.identity, action)
            self._publish(self.log.append_own(proposal))
            self._unverified.append(proposal)

    def _welcome_back(self, party: Party) -> bool:
        """Whether it had been away."""
        self._enter(*absence.on_return(self.log.match, party))
        return self._away_since.pop(party, None) is not None

    def _links(self) -> Mapping[int, Link]:
        return self._visitors

    def _guests(self) -> list[Visitor]:
        return [visitor for visitor in self._visitors.values() if visitor.established]

    def _seated(self, key: bytes) -> bool:
        return bool(self.log.match.seats_of(key))

    def _publish(self, logged: Logged, sender: Visitor | None = None) -> None:
        # Save first, or a crash could erase a move that a guest already saw.
        self._effects.append(Save((logged,)))
        entry, guests, seated = logged.entry, self._guests(), logged.after.seat_keys
        payload = pack(Entries((entry,)))

        # The other players hear first, this peer's own included, however many are watching.
        others = [guest for guest in guests if guest is not sender]
        self._effects += [guest.send_packed(payload) for guest in others if guest.key in seated]
        self._effects.append(logged)
        if sender:
            self._effects.append(sender.send(Landed(entry.seq, entry.digest)))
        self._effects += [guest.send_packed(payload) for guest in others if guest.key not in seated]
        for guest in guests:
            if self.log.was_sent_away(guest.key):
                self._dismiss(guest, "removed", guest.heard_at)

    def _on_frame(self, link: int, message: Message | None, now: float) -> None:
        visitor = self._visitors[link]
        if not visitor.frames.spend(now):
            raise ProtocolError("too many messages")
        match message:
            case None:
                pass
            case Knock():
                self._on_knock(visitor, message, now)
            case Hello():
                self._on_hello(visitor, message, now)
            case Version(protocol) if not visitor.established:
                if self._clashes.spend(now):
                    self._effects.append(VersionClash(message, protocol > PROTOCOL_VERSION))
                self._drop(link, "left", now)
            case _ if not visitor.established:
                raise ProtocolError("something other than a hello")
            case Propose():
                self._on_propose(visitor, message, now)
            case Fetch(first):
                self._effects += visitor.send_from(first, self.log.head)
            case Heartbeat():
                visitor.on_heartbeat(message, now)
            case Chat():
                self._on_chat(visitor, message, now)
            case Heard():
                visitor.on_heard(message)
            case Bye("diverged", seq):
                self._drop(link, "diverged", now, f"entry {seq}")
            case Bye():
                self._drop(link, "left", now)
            case _:
                raise ProtocolError("a message that only a host sends")

    def _on_knock(self, visitor: Visitor, knock: Knock, now: float) -> None:
        if visitor.seal:
            self._effects.append(visitor.door.repeat())
        elif self._guesses.spend(visitor.address, now):
            self._effects.append(visitor.door.unlock(knock))
        else:
            self._dismiss(visitor, "guesses", now)

    def _on_hello(self, visitor: Visitor, hello: Hello, now: float) -> None:
        visitor.door.check(hello)
        arriving = not visitor.established
        if arriving and not self._let_in(visitor, hello, now):
            return
        self._effects.append(visitor.door.welcome(hello, self.identity, self.log))
        if arriving:
            if self._welcome_back(Party(hello.key)) and self._seated(hello.key):
                self._effects.append(LinkRestored(hello.key))
            self._send_heartbeats(self._guests() if self._seated(hello.key) else [visitor], now)
            self._effects.append(PresenceChanged())

    def _let_in(self, visitor: Visitor, hello: Hello, now: float) -> bool:
        if visitor.seal:
            self._guesses.refund(visitor.address)
        for twin in [guest for guest in self._guests() if guest.key == hello.key]:
            if twin.number > visitor.number:  # A late hello on a link that the guest gave up.
                self._drop(visitor.number, "closed", now)
                return False
            self._dismiss(twin, "replaced", now)

        log, key = self.log, hello.key
        if log.was_sent_away(key):
            return self._turn_away(visitor, hello, "removed", now)
        needs_seat = not hello.watch and (key not in log.admitted or key in log.unseated)
        if needs_seat and not log.match.free_seats:
            self._enter(*absence.making_room(log.match, self._away_since))
        match = log.match
        name = unique_name(hello.name, [*match.names, self.name, *(g.name for g in self._guests())])
        if self._seated(key):
            name = match.name_of(key)
        elif not needs_seat:  # It asked to watch, or a bot has taken its seat.
            if self.presence(now).watchers >= MAX_WATCHERS:
                return self._turn_away(visitor, hello, "crowded", now)
        elif match.free_seats and not match.closed:
            self._offer(Admit(match.free_seats[0], Player(key, name)))
        else:
            return self._turn_away(visitor, hello, "shut" if match.free_seats else "full", now)
        visitor.key, visitor.name, visitor.established = key, name, True
        return True

    def _turn_away(self, visitor: Visitor, hello: Hello, why: Farewell, now: float) -> bool:
        if last := self.log.unseated.get(hello.key):
            # It believes that it has a seat until the host's own entries show otherwise.
            self._effects.append(visitor.door.welcome(hello, self.identity, self.log))
            self._effects += visitor.send_from(self.log.admitted[hello.key] + 1, last)
        self._dismiss(visitor, why, now)
        return False

    def _on_propose(self, visitor: Visitor, message: Propose, now: float) -> None:
        if self._leave_by is not None:
            return  # The guest keeps it, and sends it again when the table is resumed.
        proposal = Proposal.read(visitor.key, message.body, message.signature)
        if self._bothers_others(proposal) and not self._asks[visitor.key].spend(now):
            return  # It will be sent again, so this only slows a guest that would pester the rest.
        try:
            self.log.require_room_for(visitor.key, proposal.action)
        except NotAllowed:
            return
        try:
            self._publish(self.log.append(proposal), visitor)
        except TooLate:
            return  # A repeat or a lost race: the author's own log will tell it which.
        except NotAllowed as error:
            raise ProtocolError("something that the rules do not allow") from error
        visitor.frames.refund()

    def _bothers_others(self, proposal: Proposal) -> bool:
        match, author = self.log.match, proposal.author
        return (
            isinstance(proposal.action, Ask | Hint)
            and self._seated(author)
            and match.owners(match.people) != {author}
        )

    def _on_chat(self, visitor: Visitor, chat: Chat, now: float) -> None:
        allowance = self._chats[visitor.key if self._seated(visitor.key) else b""]
        if chat.id not in self._recent_chats and not allowance.spend(now):
            return  # Unconfirmed, so an honest sender repeats it later. A flood runs out of frames.
        if not self._is_new(visitor, chat):
            return
        chat = Chat(chat.id, visitor.name, inert(chat.text))
        self._spread(chat, but=visitor)
        self._effects.append(ChatHeard(chat.name, chat.text))

    def _spread(self, chat: Chat, but: Visitor | None = None) -> None:
        for guest in self._guests():
            if guest is not but and len(guest.unheard) < MAX_UNHEARD_CHATS:
                self._effects.append(guest.tell(chat))

    def _pulse(self, now: float) -> None:
        leaving = self._leave_by is not None
        if not leaving:
            # A close names all who owe their cards, so it waits while any of them is just away.
            withholding = {g.key for g in self._guests() if g.showdown.has_run_out(self.log, g.key)}
            if withholding and withholding == self.log.match.working:
                self._enter(Close())
            self._send_heartbeats(self._guests(), now)
        for visitor in list(self._visitors.values()):
            self._effects += [visitor.tell(chat) for chat in visitor.unheard.values()]
            if not visitor.established:
                if leaving:
                    self._drop(visitor.number, "left", now)
                else:
                    self._effects.append(visitor.door.repeat())
            elif leaving and not visitor.unheard:
                # The guest hangs up once it has this entry, so a lost last move is still repaired.
                self._effects.append(visitor.send(Bye("left", self.log.head)))

    def _send_heartbeats(self, guests: list[Visitor], now: float) -> None:
        presence = self.presence(now)
        away = tuple((seat, round(gone_s * 1000)) for seat, gone_s in presence.away_s.items())
        self._effects += [g.heartbeat(self.log, now, away, presence.watchers) for g in guests]

    def _dismiss(self, visitor: Visitor, why: Farewell, now: float) -> None:
        self._effects.append(visitor.send(Bye(why)))
        self._drop(visitor.number, why, now)

    def _drop(self, link: int, why: Loss, now: float, detail: str = "") -> None:
        visitor = self._visitors.pop(link)
        self._hang_up(visitor)
        if not visitor.established or self._leave_by is not None:
            return
        if self._seated(visitor.key):
            self._away_since[Party(visitor.key)] = visitor.heard_at if why == "silent" else now
            self._effects.append(LinkLost(visitor.key, why, detail))
            if why == "left":
                self._enter(*absence.vacating(self.log.match, Party(visitor.key)))
            if why != "replaced":
                self._send_heartbeats(self._guests(), now)
        self._effects.append(PresenceChanged())
