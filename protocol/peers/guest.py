"""A peer that follows the host's log: it checks each entry, fetches what it missed, and redials.

It never accepts a log that contradicts its own, and saves an entry before it acts on it.
"""

import math
from collections.abc import Mapping
from contextlib import suppress

from protocol.actions import Action, DeckWork
from protocol.entries import BadEntry, Entry, Logged, Proposal
from protocol.keys import Entropy, Identity
from protocol.limits import CHAT_RATE, FIRST_REDIAL_S, LONGEST_REDIAL_S
from protocol.log import Log
from protocol.match.stand_ins import is_urgent
from protocol.peers import effects, messages
from protocol.peers.handshake import OUR_VERSION, GuestHandshake, version_clash
from protocol.peers.link import Link
from protocol.peers.peer import Peer, Presence
from protocol.refusals import NotAllowed, Unsupported
from protocol.text import clean_name, inert
from protocol.wire import ProtocolError


class Guest(Peer):
    def __init__(
        self,
        identity: Identity,
        log: Log,
        secret: bytes | None,
        entropy: Entropy,
        now: float,
        *,
        name: str,
        watch: bool = False,
        pending: Proposal | None = None,
        on_trial: bool = False,
        waits: bool = False,
    ) -> None:
        """`pending` is the last SavePending, if any. It dials at its first tick.

        With `on_trial`, the address or password has just been typed, so until the first welcome
        any refusal is final.
        """
        super().__init__(identity, log, secret, entropy, now)
        self._name = clean_name(name)
        self._watch = watch
        self._waits = waits
        self._on_trial = on_trial
        self._host_key = log.host
        """Who is at the other end of the link."""
        self._withheld = False
        self._link: Link | None = None
        self._handshake: GuestHandshake | None = None
        self._redial_at = self._cut_off_at = now
        self._backoff_s = FIRST_REDIAL_S
        self._loss: effects.LossReason | None = None
        """What has been reported of the present outage."""
        self._host_head = 0
        self._fetching: int | None = None
        self._away_since: dict[int, float] = {}
        self._watchers = 0
        if pending and pending.seen <= log.head:
            with suppress(NotAllowed):  # It landed, or was ruled out, before the restart.
                log.judge(pending)
                self.pending = pending

    @property
    def name(self) -> str:
        return self.log.match.name_of(self.identity.key) if self.is_seated else self._name

    @property
    def is_seated(self) -> bool:
        return bool(self.log.head and self.log.match.seats_of(self.identity.key))

    @property
    def deadline(self) -> float:
        return math.inf if self._stopped else min(super().deadline, self._redial_at)

    def presence(self, now: float) -> Presence:
        if link := self._live_link:
            away_s = {seat: now - since for seat, since in self._away_since.items()}
            in_step = self.log.head >= self._host_head
            is_known = link.has_heard_heartbeat
            return Presence(away_s, None, link.rtt_ms, in_step, self._watchers, is_known)
        gone_s = now - self._cut_off_at
        has_host = self.log.head and self.log.host != self.identity.key
        hosts = self.log.match.seats_of(self.log.host) if has_host else []
        return Presence(dict.fromkeys(hosts, gone_s), gone_s)

    def connected(self, link: int, address: str, now: float) -> list[effects.Effect]:
        assert self._link is None
        if self._stopped:
            self._hang_up(Link(link, now))
        else:
            self._link, self._handshake, self._redial_at = Link(link, now), None, math.inf
        return self._flush(now)

    def unreachable(self, now: float) -> list[effects.Effect]:
        """A Dial has failed."""
        self._lose("closed", now)
        return self._flush(now)

    def tick(self, now: float) -> list[effects.Effect]:
        if now >= self._redial_at and not self._stopped and self._leave_by is None:
            self._redial_at = math.inf
            self._effects.append(effects.Dial())
        return super().tick(now)

    def _offer(self, action: Action) -> None:
        self._check(action)
        if self.pending and not self.queued and is_urgent(self.log.match, action):
            self.log.follow(self.identity.key, action, self.log.head)
            self.queued = action
            return
        if self.pending:
            raise NotAllowed("What you did last has not reached the host yet. Wait for it.")
        self.pending = proposal = self.log.propose(self.identity, action)
        # Saved first: no screen may show what a crash could lose, and an heir must know all that
        # its old host could have had from it. Deck work would simply be done again.
        if not isinstance(action, DeckWork):
            self._effects.append(effects.SavePending(proposal))
        self._send(messages.Propose(proposal.body, proposal.signature))

    @property
    def _can_work(self) -> bool:
        # While it is behind, what seems to be due may have been done before a restart.
        return bool(self._live_link) and self.log.head >= self._host_head and super()._can_work

    def _chore(self) -> Action | None:
        return self.queued or super()._chore()

    def _work(self) -> None:
        if not (action := self.queued):
            super()._work()
            return
        self.queued = None
        try:
            self._offer(action)
        except NotAllowed as error:
            self._effects.append(effects.RuledOut(action, str(error)))

    @property
    def _live_link(self) -> Link | None:
        return self._link if self._link and self._link.established else None

    def _links(self) -> Mapping[int, Link]:
        return {self._link.number: self._link} if self._link else {}

    def _send(self, message: messages.Message) -> None:
        if link := self._live_link:
            self._effects.append(link.send(message))

    def _on_frame(self, link: int, message: messages.Message | None, now: float) -> None:
        assert self._link
        match message:
            case messages.Entries(entries) if self._link.established:
                self._on_entries(entries)
            case messages.Landed(seq, digest) if self._link.established:
                self._on_landed(seq, digest)
            case messages.Greeting() | messages.Version() if self._handshake is None:
                self._on_greeting(self._link, message, now)
            case messages.Unlock() if self._handshake:
                reply = self._handshake.unlocked(message)
                if isinstance(reply, effects.TurnedAway):
                    self._refused(reply, now)
                elif reply:
                    self._effects.append(reply)
            case messages.Welcome() if self._handshake and not self._link.established:
                self._handshake.check(message, self._host_key)
                self._on_welcome(self._link, message, now)
            case messages.Bye():
                self._on_bye(link, message, now)
            case None | messages.Greeting() | messages.Welcome():
                pass  # Repeats.
            case (
                messages.Entries()
                | messages.Landed()
                | messages.Heartbeat()
                | messages.Chat()
                | messages.Sealed()
            ) if not self._link.established:
                pass  # They overtook the welcome, and will be repaired like any lost frame.
            case messages.Heartbeat():
                self._on_heartbeat(self._link, message, now)
            case messages.Chat():
                if self._is_new(self._link, message):
                    self._hear(
                        messages.Chat(message.id, clean_name(message.name), inert(message.text))
                    )
            case messages.Heard():
                self._has_new_chat |= self._unheard.pop(message.id, None) is not None
            case _:
                raise ProtocolError("a message that makes no sense here")

    def _on_greeting(
        self, link: Link, greeting: messages.Greeting | messages.Version, now: float
    ) -> None:
        if isinstance(greeting, messages.Greeting) and greeting.table != self.log.table:
            self._drop(link.number, "other table", now)
        elif clash := version_clash(greeting):
            self._effects.append(link.send(OUR_VERSION))
            self._refused(clash, now)
        elif isinstance(greeting, messages.Greeting):
            if greeting.locked != (self._secret is not None):
                why: effects.Refusal = "needs password" if greeting.locked else "has no password"
                self._refused(effects.TurnedAway(why), now)
                return
            self._handshake = GuestHandshake(
                link,
                greeting,
                self.identity,
                self._name,
                self._watch,
                self._secret,
                self._entropy,
                self._waits,
            )
            self._effects.append(self._handshake.repeat())

    def _on_welcome(self, link: Link, welcome: messages.Welcome, now: float) -> None:
        link.established, self._on_trial = True, False
        if welcome.head < self.log.head:
            # Nothing is taken from a link before its welcome, so this is not just an old frame.
            self._diverge(welcome.head + 1, "has vanished from the host's log")
        elif self._agrees(welcome.head, welcome.digest):
            self._host_head, self._backoff_s, self._away_since = welcome.head, FIRST_REDIAL_S, {}
            self._effects.append(effects.Welcomed(welcome.head))
            if self._loss:
                self._loss = None
                self._effects.append(effects.LinkRestored(self.log.host))
            self._pulse(now)

    def _on_bye(self, link: int, bye: messages.Bye, now: float) -> None:
        if bye.reason == "left" and bye.seq > self.log.head:
            self._host_head = max(self._host_head, bye.seq)
            self._fetch()
        elif bye.reason in ("replaced", "removed") and self._live_link:
            self._stop(effects.TurnedAway(bye.reason))
        elif bye.reason in ("full", "shut", "removed", "replaced") or (
            bye.reason != "left" and not self.log.head
        ):
            self._refused(effects.TurnedAway(bye.reason), now)
        else:
            self._drop(link, bye.reason, now)

    def _refused(self, refusal: effects.TurnedAway | effects.VersionClash, now: float) -> None:
        """Anything can answer at an address, so only the host's signed entries take a seat away."""
        assert self._link
        if self._on_trial or not self.is_seated:
            self._stop(refusal)
        elif isinstance(refusal, effects.TurnedAway):
            self._drop(self._link.number, "unproved", now, refusal.why)
        else:
            older = "you" if refusal.they_are_newer else "it"
            detail = f"netgame {refusal.theirs.release}, so {older} should upgrade"
            self._drop(self._link.number, "unproved", now, detail)

    def _on_heartbeat(self, link: Link, beat: messages.Heartbeat, now: float) -> None:
        if not self._agrees(beat.head, beat.digest):
            return
        self._notice_head(beat.head)
        if link.note_heartbeat(beat, now):
            self._away_since = {seat: now - gone_ms / 1000 for seat, gone_ms in beat.away}
            self._watchers = beat.watchers
            link.showdown.on_heartbeat(self.log, self.log.host, beat, now)
            is_withheld = link.showdown.has_run_out(self.log, self.log.host)
            if is_withheld and not self._withheld:
                self._effects.append(effects.ShowdownWithheld())
            self._withheld = is_withheld
            self._effects.append(effects.PresenceChanged())

    def _on_landed(self, seq: int, digest: bytes) -> None:
        # A proposal stays pending until the log has it, so it is the one that is meant.
        if (own := self.pending) and seq == self.log.head + 1:
            self._on_entries((Entry(seq, own.author, own.body, own.signature, digest),))
        elif self._agrees(seq, digest):
            self._notice_head(seq)

    def _on_entries(self, entries: tuple[Entry, ...]) -> None:
        fresh: list[Logged] = []
        fault: tuple[int, str, Entry] | None = None
        objection = None
        for entry in entries:
            if entry.seq > self.log.head + 1:
                break
            try:
                if entry.seq > self.log.head:
                    if objection := self._objection(item := self.log.extend(entry)):
                        self.log.cut_back(entry.seq - 1)
                        break
                    fresh.append(item)
                elif entry.seq == 0 or entry != self.log.entries[entry.seq - 1]:
                    raise BadEntry(entry.seq, "differs from the one that the host sent before")
            except BadEntry as error:
                fault = (entry.seq, error.problem, entry)
                break
            except Unsupported as error:
                fault = (entry.seq, f"cannot be read, because {error}", entry)
                break
        if fresh:
            self._effects += [effects.Save(tuple(fresh)), *fresh]
            self._settle_pending(fresh)
        if objection:
            raise ProtocolError(objection)
        if fault:
            self._diverge(*fault)
            return
        answered = self._fetching is not None and self._fetching <= self.log.head
        if answered:
            self._fetch()
        self._notice_head(entries[-1].seq)

    def _objection(self, item: Logged) -> str | None:
        """Why to stop following a host, if no honest one would send this entry."""
        return None

    def _notice_head(self, head: int) -> None:
        self._host_head = max(self._host_head, head)
        if self._host_head > self.log.head and self._fetching is None:
            self._effects.append(
                effects.GapDetected(expected=self.log.head + 1, received=self._host_head)
            )
            self._fetch()

    def _fetch(self) -> None:
        self._fetching = self.log.head + 1 if self._host_head > self.log.head else None
        if self._fetching:
            self._send(messages.Fetch(self._fetching))

    def _settle_pending(self, fresh: list[Logged]) -> None:
        pending = self.pending
        if pending is None:
            return
        if any(item.entry.signature == pending.signature for item in fresh):
            self.pending = None
            return
        try:
            self.log.judge(pending)
        except NotAllowed as error:
            self.pending = None
            self._effects.append(effects.RuledOut(pending.action, str(error)))

    def _spread(self, chat: messages.Chat) -> None:
        if len(self._unheard) >= CHAT_RATE.burst:
            raise NotAllowed("Your earlier messages have not reached the host yet. Wait for them.")
        self._unheard[chat.id] = chat
        self._send(chat)

    def _pulse(self, now: float) -> None:
        link = self._live_link
        if link is None:
            if self._link and self._leave_by is not None:
                self._drop(self._link.number, "left", now)
            elif self._link and self._handshake:
                self._effects.append(self._handshake.repeat())
            return
        self._effects.append(link.heartbeat(self.log, now))
        self._fetch()
        if self.pending:
            self._send(messages.Propose(self.pending.body, self.pending.signature))
        for chat in self._unheard.values():
            self._send(chat)
        if self._leave_by is not None and not self._unheard:
            self._send(messages.Bye("left"))

    def _agrees(self, seq: int, digest: bytes) -> bool:
        if seq <= self.log.head and digest != self.log.digest_at(seq):
            self._diverge(seq, "has a different digest at the host")
        return not self._stopped

    def _diverge(self, seq: int, problem: str, offered: Entry | None = None) -> None:
        self._send(messages.Bye("diverged", seq))
        self._stop(effects.Diverged(seq, problem, offered))

    def _stop(self, why: effects.Notice) -> None:
        assert self._link
        self._hang_up(self._link)
        self._link, self._stopped = None, True
        self._effects.append(why)

    def _drop(self, link: int, why: effects.LossReason, now: float, detail: str = "") -> None:
        assert self._link
        if self._link.established:
            self._cut_off_at = self._link.heard_at if why == "silent" else now
        self._hang_up(self._link)
        self._link = None
        self._lose(why, now, detail)

    def _lose(self, why: effects.LossReason, now: float, detail: str = "") -> None:
        self._redial_at = now + self._backoff_s
        self._backoff_s = min(2 * self._backoff_s, LONGEST_REDIAL_S)
        is_news = self._loss is None or (why in ("other table", "unproved") and self._loss != why)
        if is_news and self._leave_by is None:
            self._loss = why
            self._effects.append(effects.LinkLost(self.log.host, why, detail))
