"""The peer that numbers entries and relays them. A game on one machine is a host with no guests.

An entry is saved before anyone hears of it, and nothing that one link sends can harm another.
"""

import math
from collections import defaultdict
from collections.abc import Mapping

from protocol import limits
from protocol.actions import (
    Action,
    Admit,
    Ask,
    Close,
    Leave,
    Overrule,
    Player,
    RaiseFormat,
    Takeover,
)
from protocol.entries import Logged, Proposal
from protocol.keys import Entropy, Identity
from protocol.log import Log
from protocol.match import fold
from protocol.match.fold import LOG_FORMAT
from protocol.match.match import Party
from protocol.peers import absence, effects, messages
from protocol.peers.guest_link import GuestLink, tell_all
from protocol.peers.link import Link
from protocol.peers.password import GuessLimit
from protocol.peers.peer import Peer, Presence
from protocol.refusals import NotAllowed, TooLate
from protocol.tally import Demand
from protocol.text import inert, unique_name
from protocol.version import PROTOCOL
from protocol.wire import ProtocolError, pack


class Host(Peer):
    def __init__(
        self, identity: Identity, log: Log, secret: bytes | None, entropy: Entropy, now: float
    ) -> None:
        """With an empty log, propose an Open before anything else."""
        super().__init__(identity, log, secret, entropy, now)
        self._guest_links: dict[int, GuestLink] = {}
        self._guesses = GuessLimit(now)
        # By key, not by link, or a redial would start them afresh. Watchers share the empty key.
        self._chats = defaultdict[bytes, limits.Allowance](
            lambda: limits.Allowance(limits.TOLERATED_CHAT_RATE, now)
        )
        self._asks = defaultdict[bytes, limits.Allowance](
            lambda: limits.Allowance(limits.ASK_RATE, now)
        )
        self._clashes = limits.Allowance(limits.CLASH_RATE, now)
        self._unverified: list[Proposal] = []
        players = filter(None, (*log.match.seats, *log.match.entrants)) if log.head else ()
        seated = {Party(player.key, player.browser) for player in players}
        self._away_since = dict.fromkeys(seated - {Party(identity.key)}, now)
        self._arriving: set[Party] = set()
        self._quitting: set[Party] = set()
        """They have left their seats to bots, and are not to be taken for having come back."""
        self._gone_home: set[bytes] = set()
        self._rulings_left = limits.MAX_REQUESTS

    @property
    def name(self) -> str:
        return self.log.match.name_of(self.identity.key)

    @property
    def deadline(self) -> float:
        return -math.inf if self._unverified else super().deadline

    def tick(self, now: float) -> list[effects.Effect]:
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
                for party, since in self._away.items()
                for seat in self.log.match.seats_behind(party)
            },
            rtt_ms=max((g.rtt_ms for g in players if g.rtt_ms is not None), default=None),
            in_step=not any(guest.behind for guest in players),
            watchers=len(guests) - len(players),
        )

    def connected(self, link: int, address: str, now: float) -> list[effects.Effect]:
        strangers = {v: v.address for v in self._guest_links.values() if not v.established}
        if len(strangers) >= limits.MAX_HANDSHAKES:
            self._dismiss(limits.crowded_out(strangers), "crowded", now)
        guest = GuestLink(link, address, self.log, self._secret, self._entropy, now)
        if self._stopped or self._leave_by is not None:
            self._hang_up(guest)
        else:
            self._guest_links[link] = guest
            self._effects.append(guest.handshake.repeat())
        return self._flush(now)

    def browser_moved(
        self, browser: int, here: bool, now: float, silent_s: float = 0
    ) -> list[effects.Effect]:
        """One of this host's browsers has come, or has gone after being silent for so long."""
        party = Party(self.identity.key, browser)
        if here:
            self._welcome_back(party)
        else:
            self._away_since.setdefault(party, now - silent_s)
        self._effects.append(effects.PresenceChanged())
        return self._flush(now)

    def _offer(self, action: Action) -> None:
        if not self.log.head:
            self._enter(action)
            return
        self._check(action)
        self._enter(*absence.entries_for(self.log.match, action, self._away, self.dealer))

    def _chore(self) -> Action | None:
        match = self.log.match
        if match.log_format < LOG_FORMAT and not match.result:
            return RaiseFormat(LOG_FORMAT)
        if not (match.stand_ins or match.request or self._gone_home or self.exposure):
            return None
        if ask := absence.for_those_who_are_out(match, self._gone_home):
            return ask
        return (
            absence.seat_due_back(match, self._away_since.keys() | self._quitting)
            or absence.for_absent_browsers(match, self._away)
            or super()._chore()
        )

    def _enter(self, *actions: Action) -> None:
        is_old = actions and self.log.head and self.log.match.log_format < LOG_FORMAT
        if is_old and not isinstance(actions[0], RaiseFormat):
            fold.after(self.log.match, self.identity.key, actions[0])  # A refusal changes nothing.
            actions = (RaiseFormat(LOG_FORMAT), *actions)
        for action in actions:
            proposal = self.log.sign(self.identity, action)
            self._publish(self.log.append_own(proposal))
            self._unverified.append(proposal)

    def _welcome_back(self, party: Party) -> bool:
        """Whether it had been away."""
        self._enter(*absence.on_return(self.log.match, party))
        self._quitting.discard(party)
        self._gone_home.discard(party.key)
        was_away = party in self._away
        self._away_since.pop(party, None)
        self._arriving.discard(party)
        return was_away

    def _links(self) -> Mapping[int, Link]:
        return self._guest_links

    def _guests(self) -> list[GuestLink]:
        return [guest for guest in self._guest_links.values() if guest.established]

    def _seated(self, key: bytes) -> bool:
        return bool(self.log.match.seats_of(key))

    def _publish(self, logged: Logged, sender: GuestLink | None = None) -> None:
        # Save first, or a crash could erase a move that a guest already saw.
        self._effects.append(effects.Save((logged,)))
        self._note_quitters(logged)
        entry, guests, seated = logged.entry, self._guests(), logged.after.seat_keys
        payload = pack(messages.Entries((entry,)))

        # The other players hear first, this peer's own included, however many are watching.
        others = [guest for guest in guests if guest is not sender]
        self._effects += [guest.send_packed(payload) for guest in others if guest.key in seated]
        self._effects.append(logged)
        if sender:
            self._effects.append(sender.send(messages.Landed(entry.seq, entry.digest)))
        self._effects += [guest.send_packed(payload) for guest in others if guest.key not in seated]
        for guest in guests:
            if self.log.was_sent_away(guest.key):
                self._dismiss(guest, "removed", guest.heard_at)

    def _note_quitters(self, logged: Logged) -> None:
        before, action = logged.before, logged.action
        if before and logged.after.rematches > before.rematches:
            self._quitting.discard(Party(self.identity.key))
        elif before and isinstance(action, Leave) and not action.is_forced:
            self._quitting |= before.parties([action.seat])

    def _on_frame(self, link: int, message: messages.Message | None, now: float) -> None:
        guest = self._guest_links[link]
        if not guest.frames.spend(now):
            raise ProtocolError("too many messages")
        match message:
            case messages.Propose() if guest.established:
                self._on_propose(guest, message, now)
            case None:
                pass
            case messages.Knock():
                self._on_knock(guest, message, now)
            case messages.Hello():
                self._on_hello(guest, message, now)
            case messages.Version(protocol) if not guest.established:
                if self._clashes.spend(now):
                    self._effects.append(effects.VersionClash(message, protocol > PROTOCOL))
                self._drop(link, "left", now)
            case _ if not guest.established:
                raise ProtocolError("something other than a hello")
            case messages.Fetch(first):
                self._effects += guest.send_from(first, self.log.head)
            case messages.Heartbeat():
                guest.on_heartbeat(message, now)
            case messages.Chat():
                self._on_chat(guest, message, now)
            case messages.Heard():
                guest.on_heard(message)
            case messages.Bye("diverged", seq):
                self._drop(link, "diverged", now, f"entry {seq}")
            case messages.Bye():
                self._drop(link, "left", now)
            case _:
                raise ProtocolError("a message that only a host sends")

    def _on_knock(self, guest: GuestLink, knock: messages.Knock, now: float) -> None:
        if guest.seal:
            self._effects.append(guest.handshake.repeat())
        elif self._guesses.spend(guest.address, now):
            self._effects.append(guest.handshake.unlock(knock))
        else:
            self._dismiss(guest, "guesses", now)

    def _on_hello(self, guest: GuestLink, hello: messages.Hello, now: float) -> None:
        guest.handshake.check(hello)
        arriving = not guest.established
        if arriving and not self._let_in(guest, hello, now):
            return
        others = (self._away_since.keys() | self._quitting) - {Party(hello.key)}
        if arriving and (back := absence.seat_due_back(self.log.match, others)):
            self._enter(back)  # First, so that the state which they arrive at has their seat.
        self._effects.append(guest.handshake.welcome(hello, self.identity, self.log))
        if arriving:
            if self._welcome_back(Party(hello.key)) and self._seated(hello.key):
                self._effects.append(effects.LinkRestored(hello.key))
            self._send_heartbeats(self._guests() if self._seated(hello.key) else [guest], now)
            self._effects.append(effects.PresenceChanged())

    def _let_in(self, guest: GuestLink, hello: messages.Hello, now: float) -> bool:
        if guest.seal:
            self._guesses.refund(guest.address)
        for twin in [other for other in self._guests() if other.key == hello.key]:
            if twin.number > guest.number:  # A late hello on a link that the guest gave up.
                self._drop(guest.number, "closed", now)
                return False
            self._dismiss(twin, "replaced", now)

        return self._seat_or_watch(guest, hello, now)

    def _seat_or_watch(self, guest: GuestLink, hello: messages.Hello, now: float) -> bool:
        log, key = self.log, hello.key
        if self._is_unwelcome(key):
            return self._turn_away(guest, hello, "removed", now)
        needs_seat = self._wants_seat(hello) and (
            key not in log.tally.admitted or key in log.tally.unseated
        )
        if needs_seat and self._seat_for(hello) is None:
            self._enter(*absence.making_room(log.match, self._away))
        name, seat = self._name_for(hello), self._seat_for(hello) if needs_seat else None
        if self._seated(key) or key in log.match.members:
            name = log.match.name_of(key)
        elif seat is not None:
            self._offer(Admit(seat, Player(key, name)))
        elif needs_seat and not self._may_wait(hello):
            is_shut = log.match.closed and log.match.free_seats
            return self._turn_away(guest, hello, "shut" if is_shut else "full", now)
        elif self.presence(now).watchers >= limits.MAX_WATCHERS:
            return self._turn_away(guest, hello, "crowded", now)
        guest.key, guest.name, guest.established = key, name, True
        return True

    def _is_unwelcome(self, key: bytes) -> bool:
        return self.log.was_sent_away(key)

    def _wants_seat(self, hello: messages.Hello) -> bool:
        return not hello.watch

    def _may_wait(self, hello: messages.Hello) -> bool:
        return hello.waits

    def _seat_for(self, hello: messages.Hello) -> int | None:
        return None if self.log.match.closed else min(self.log.match.free_seats, default=None)

    def _name_for(self, hello: messages.Hello) -> str:
        taken = [*self.log.match.names, self.name, *(guest.name for guest in self._guests())]
        return unique_name(hello.name, taken)

    @property
    def _away(self) -> dict[Party, float]:
        """Since when each has been. Those who are on their way from the last table are not."""
        return {p: since for p, since in self._away_since.items() if p not in self._arriving}

    def _turn_away(
        self, guest: GuestLink, hello: messages.Hello, why: messages.ByeReason, now: float
    ) -> bool:
        if self._seated(hello.key):
            self._effects.append(guest.handshake.welcome(hello, self.identity, self.log))
        elif last := self.log.tally.unseated.get(hello.key):
            # It believes that it has a seat until the host's own entries show otherwise.
            self._effects.append(guest.handshake.welcome(hello, self.identity, self.log))
            self._effects += guest.send_from(self.log.tally.admitted[hello.key] + 1, last)
        self._dismiss(guest, why, now)
        return False

    def _on_propose(self, guest: GuestLink, message: messages.Propose, now: float) -> None:
        if self._leave_by is not None:
            return  # The guest keeps it, and sends it again when the table is resumed.
        proposal = Proposal.read(guest.key, message.body, message.signature)
        if self._bothers_others(proposal) and not self._asks[guest.key].spend(now):
            return  # It will be sent again, so this only slows a guest that would pester the rest.
        try:
            self.log.require_room_for(guest.key, proposal.action)
        except NotAllowed:
            return
        if isinstance(proposal.action, Takeover):
            raise ProtocolError("a takeover of a host that is here")
        try:
            if not (isinstance(proposal.action, Ask) and self._rules_out(proposal)):
                self._publish(self.log.append(proposal), guest)
        except TooLate:
            return  # A repeat or a lost race: the author's own log will tell it which.
        except NotAllowed as error:
            raise ProtocolError("something that the rules do not allow") from error
        guest.frames.refund()

    def _rules_out(self, proposal: Proposal) -> bool:
        """If it takes the seat of someone who is here, and is not idle."""
        match, ask = self.log.match, proposal.action
        assert isinstance(ask, Ask)
        gone = absence.replaceable(match, self._away)
        if gone.issuperset(dict(ask.stand_ins)):
            return False
        self.log.authenticate(proposal)
        self.log.judge(proposal)
        if self._rulings_left:
            self._rulings_left -= 1
            self._enter(Overrule())
        return True

    def _bothers_others(self, proposal: Proposal) -> bool:
        match, author = self.log.match, proposal.author
        return (
            isinstance(proposal.action, Demand)
            and self._seated(author)
            and match.owners(match.people) != {author}
        )

    def _on_chat(self, guest: GuestLink, chat: messages.Chat, now: float) -> None:
        allowance = self._chats[guest.key if self._seated(guest.key) else b""]
        if chat.id not in self._recent_chats and not allowance.spend(now):
            return  # Unconfirmed, so an honest sender repeats it later. A flood runs out of frames.
        if not self._is_new(guest, chat):
            return
        chat = messages.Chat(chat.id, guest.name, inert(chat.text))
        self._spread(chat, but=guest)
        self._hear(chat)

    def _spread(self, chat: messages.Chat, but: GuestLink | None = None) -> None:
        listening = (g for g in self._guests() if len(g.unheard) < limits.MAX_UNHEARD_CHATS)
        self._effects += tell_all((guest for guest in listening if guest is not but), chat)

    def _pulse(self, now: float) -> None:
        leaving = self._leave_by is not None
        if not leaving:
            # A close names all who owe their cards, so it waits while any of them is just away.
            withholding = {g.key for g in self._guests() if g.showdown.has_run_out(self.log, g.key)}
            if withholding and withholding == self.log.match.working:
                self._enter(Close())
            self._send_heartbeats(self._guests(), now)
        for guest in list(self._guest_links.values()):
            self._effects += map(guest.pass_on, list(guest.unheard.values()))
            if not guest.established:
                if leaving:
                    self._drop(guest.number, "left", now)
                else:
                    self._effects.append(guest.handshake.repeat())
            elif leaving and not guest.unheard:
                # The guest hangs up once it has this entry, so a lost last move is still repaired.
                self._effects.append(guest.send(messages.Bye("left", self.log.head)))

    def _send_heartbeats(self, guests: list[GuestLink], now: float) -> None:
        presence = self.presence(now)
        away = tuple((seat, round(gone_s * 1000)) for seat, gone_s in presence.away_s.items())
        self._effects += [g.heartbeat(self.log, now, away, presence.watchers) for g in guests]

    def _dismiss(self, guest: GuestLink, why: messages.ByeReason, now: float) -> None:
        self._effects.append(guest.send(messages.Bye(why)))
        self._drop(guest.number, why, now)

    def _drop(self, link: int, why: effects.LossReason, now: float, detail: str = "") -> None:
        guest = self._guest_links.pop(link)
        self._hang_up(guest)
        if not guest.established or self._leave_by is not None:
            return
        if self._seated(guest.key) or guest.key in self.log.match.members:
            self._away_since[Party(guest.key)] = guest.heard_at if why == "silent" else now
        if self._seated(guest.key):
            self._effects.append(effects.LinkLost(guest.key, why, detail))
            if why == "left":
                self._gone_home.add(guest.key)
                self._enter(*absence.vacating(self.log.match, Party(guest.key)))
            if why != "replaced":
                self._send_heartbeats(self._guests(), now)
        self._effects.append(effects.PresenceChanged())
