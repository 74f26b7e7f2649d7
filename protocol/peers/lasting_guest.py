"""A guest that outlasts its host: it follows the table to a new one, or becomes that itself.

It asks who is the host only while it has no link, so nobody can lure it from a living table.
"""

from typing import Any

from protocol.actions import Action, Succession
from protocol.limits import ARRIVING_S, SEARCH_S
from protocol.log import Entry, Logged
from protocol.match import format_2
from protocol.match.match import Party
from protocol.peers import claims, effects, messages
from protocol.peers.boxes import boxed
from protocol.peers.guest_link import one_frame_of
from protocol.peers.handshake import version_clash
from protocol.peers.link import Link
from protocol.peers.places import Place, places_of
from protocol.peers.room_guest import RoomGuest
from protocol.refusals import NotAllowed
from protocol.version import takes_offers
from protocol.wire import ProtocolError


class LastingGuest(RoomGuest):
    def __init__(self, *args: Any, was_host: bool = False, **options: Any) -> None:
        """With `was_host`, it is the host again if it cannot follow the rival that it has found."""
        super().__init__(*args, **options)
        self._was_host = was_host
        self._seeking: tuple[messages.Greeting, messages.Seek] | None = None
        self._claim: messages.Claim | None = None
        """These two are of the present link."""
        self._welcomed_at = 0
        self._quiet_until = self._cut_off_at + ARRIVING_S if self.was_handed_on else 0
        """A new host needs a moment to listen, which is no news."""
        self._shunned: set[bytes] = set()
        self._backing: tuple[bytes, messages.Backing] | None = None

    @property
    def places(self) -> list[Place]:
        """Where to look, besides the host's address."""
        if not self.log.head:
            return []
        match = self.log.match
        heirs = match.members.keys() | match.former_hosts.keys()
        return places_of(self.room, heirs - {self.identity.key})

    @property
    def cut_off_at(self) -> float:
        return self._cut_off_at

    def would_follow(self, claim: messages.Claim) -> bool:
        log, room = self.log, self.room
        if claim.host == self.identity.key or claim.host in self._shunned:
            return False
        if not log.head:  # Its entries will show whether it is the host.
            return claim.host == log.table or room is None or bool(room.with_key(claim.host))
        difference = claims.Difference(log, claim)
        if not difference.is_sound():
            # A table's heir may have been given its seat since this guest's last entry.
            is_open = difference.common == log.head and not log.match.started
            return is_open and bool(room and room.with_key(claim.host))
        if not difference.ours:
            return True
        # Going back on a takeover loses moves, so it is only for the larger side.
        here = (p.key or log.host for p in (room.members if room else ()) if not p.is_away)
        ours = {self.identity.key, log.host, *(() if self._was_host else here)}
        return difference.is_won_by_them(difference.backers, ours - difference.backers)

    def connected(self, link: int, address: str, now: float) -> list[effects.Effect]:
        self._seeking, self._claim, self._host_key = None, None, self.log.host
        return super().connected(link, address, now)

    def tick(self, now: float) -> list[effects.Effect]:
        if self._is_heir and not (self._link or self._stopped or self._was_host):
            self._become_host()
        return super().tick(now)

    def _check(self, action: Action) -> None:
        if format_2.is_needed_for(action) and not self.room:
            host = self.log.match.name_of(self.log.host)
            raise NotAllowed(f"That needs a newer netgame, so {host} should upgrade first.")
        super()._check(action)

    @property
    def was_handed_on(self) -> bool:
        """Whether the last entry changed the host, so that the old address may be of no use."""
        log = self.log
        return bool(log.head) and isinstance(log[log.head].action, Succession)

    @property
    def _is_heir(self) -> bool:
        return self.log.host == self.identity.key and self.was_handed_on

    def _become_host(self) -> None:
        if self._leave_by is None:
            self._stopped = True
            self._effects.append(effects.BecameHost())

    def _on_greeting(
        self, link: Link, greeting: messages.Greeting | messages.Version, now: float
    ) -> None:
        if self._claim or not isinstance(greeting, messages.Greeting):
            super()._on_greeting(link, greeting, now)
            return
        is_ours = greeting.table == self.log.table
        is_openers = greeting.protocol < 2 and not self.log.successions and not self._was_host
        if is_ours and (is_openers or version_clash(greeting)):
            super()._on_greeting(link, greeting, now)
        elif takes_offers(greeting.release):
            seek = self._seeking[1] if self._seeking else None
            self._seeking = greeting, seek or messages.Seek(self.log.table, self._entropy(16))
            self._effects.append(link.send(self._seeking[1]))
        else:
            self._drop(link.number, "closed" if is_ours else "other table", now)

    def _on_frame(self, link: int, message: messages.Message | None, now: float) -> None:
        if not isinstance(message, messages.Claim):
            super()._on_frame(link, message, now)
            self._keep_to_the_host(now)
        elif not self._seeking or not claims.answers(message, self._seeking[1]):
            raise ProtocolError("a claim that it did not sign")
        elif not self._claim:
            self._on_claim(self._seeking[0], message, now)

    def _on_claim(self, greeting: messages.Greeting, claim: messages.Claim, now: float) -> None:
        link = self._link
        assert link
        if claim.has_moved_on == (greeting.table == self.log.table):
            raise ProtocolError("a claim to another table than it greeted with")
        if not self.would_follow(claim):
            self._drop(link.number, "closed", now)
        elif claim.stage == "gathering":
            self._bring(link, greeting, claim)
        else:
            self._claim, self._host_key = claim, claim.host
            if claim.has_moved_on:
                self._set_aside(claim)
            super()._on_greeting(link, greeting, now)

    def _bring(self, link: Link, greeting: messages.Greeting, claim: messages.Claim) -> None:
        log = self.log
        agrees = claim.head <= log.head and log.digest_at(claim.head) == claim.digest
        entries = one_frame_of(item.entry for item in log.since(claim.head)) if agrees else ()
        box = boxed(
            messages.Brought(greeting.nonce, entries), self.identity, claim.host, self._entropy
        )
        self._effects.append(link.send(messages.Bring(self.identity.key, box)))

    def _on_welcome(self, link: Link, welcome: messages.Welcome, now: float) -> None:
        if self._claim:
            self._set_aside(self._claim)
        self._welcomed_at, self._fetching = welcome.head, None
        super()._on_welcome(link, welcome, now)

    def _set_aside(self, claim: messages.Claim) -> None:
        log, difference = self.log, claims.Difference(self.log, claim)
        if difference.common == log.head:
            return
        self.exposure = self.exposure.adding(log, log.since(difference.common), self.identity.key)
        lost, self._was_host = tuple(log.cut_back(difference.common)), False
        self._effects.append(effects.SetAside(tuple(log.since(0)), lost))
        if self.pending and self.pending.seen > log.head:
            self._effects.append(effects.RuledOut(self.pending.action, "The host had changed."))
            self.pending = None
        # With the takeover, or a crash could leave an old host to carry on from an earlier entry.
        last, fresh = (
            log[log.head],
            [log.extend(difference.takeover)] if difference.takeover else [],
        )
        self._effects += [effects.SaveCut(last, tuple(fresh), self.exposure, self.pending), *fresh]
        self._settle_pending(fresh)
        self._host_head = log.head

    def _keep_to_the_host(self, now: float) -> None:
        """Once it has all that the other end has, that must be the host."""
        link = self._live_link
        if not link or self.log.head < self._host_head:
            return
        if self.log.host == self._host_key:
            self._was_host = False
        elif self.log.head <= self._welcomed_at:
            raise ProtocolError("a log in which it is not the host")
        else:
            self._redial(link, now)
            self._quiet_until = now + ARRIVING_S

    def _rejects(self, item: Logged) -> bool:
        """An honest host never lets a bot take the seat of someone whom it has a link to."""
        own, before = Party(self.identity.key), item.before
        is_taken = before and set(before.people_of(own)) & item.after.stand_ins.keys()
        is_live = self._live_link and item.entry.seq > self._welcomed_at
        if not (is_taken and is_live) or item.entry.author == own.key:
            return False
        self._shunned.add(self._host_key)
        return True

    def _diverge(self, seq: int, problem: str, offered: Entry | None = None) -> None:
        """Only the host itself can fork the log. Anyone else is just not followed."""
        if self._host_key != self.log.host:
            raise ProtocolError(f"a log whose entry {seq} {problem}")
        super()._diverge(seq, problem, offered)

    def _pulse(self, now: float) -> None:
        super()._pulse(now)
        log, people = self.log, self.room.people if self.room else ()
        # A rival can only be someone who is away, and it is repeated in case it is lost.
        if self._is_in_room and any(p.is_away and p.key for p in people) and log.head:
            takeovers = self._claim.takeovers if self._claim else ()
            text = claims.backing_text(log.table, self._host_key, takeovers)
            if not self._backing or self._backing[0] != text:
                self._backing = text, messages.Backing(self.identity.sign(text))
            self._send(self._backing[1])

    def _drop(self, link: int, why: effects.LossReason, now: float, detail: str = "") -> None:
        is_elsewhere = self._seeking and self._seeking[0].table != self.log.table
        super()._drop(link, "other table" if is_elsewhere and why != "left" else why, now, detail)

    def _lose(self, why: effects.LossReason, now: float, detail: str = "") -> None:
        if self._was_host and self.log.host == self.identity.key:
            self._become_host()
        elif now < self._quiet_until and why == "closed":
            self._redial_at = now + SEARCH_S / 10
        else:
            super()._lose(why, now, detail)
            if self.places and why not in ("crowded", "guesses", "unproved"):
                self._redial_at = min(self._redial_at, now + SEARCH_S)
