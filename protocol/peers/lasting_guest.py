"""A guest that outlasts its host: it follows the table to a new one, or becomes that itself.

It asks who is the host only while it has no link, so nobody can lure it from a living table.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from protocol.actions import Handover, Leave, Succession, Takeover
from protocol.entries import Entry, Logged
from protocol.limits import ARRIVING_S, MAX_SEATS, SEARCH_S
from protocol.match.match import Party
from protocol.peers import claims, effects, messages
from protocol.peers.boxes import boxed
from protocol.peers.candidate import Candidate
from protocol.peers.guest_link import one_frame_of
from protocol.peers.handshake import version_clash
from protocol.peers.link import Link
from protocol.peers.places import Place, places_of
from protocol.peers.room_guest import RoomGuest
from protocol.wire import ProtocolError


class LastingGuest(RoomGuest):
    def __init__(
        self, *args: Any, was_host: bool = False, winner: bytes | None = None, **options: Any
    ) -> None:
        """With `was_host`, it is the host again if it cannot follow the `winner` that it found."""
        super().__init__(*args, **options)
        self._was_host, self._winner = was_host, winner
        self._seeking: tuple[messages.Greeting, messages.Seek] | None = None
        self._claim: messages.Claim | None = None
        self._candidate: Candidate | None = None
        self._welcome: messages.Welcome | None = None
        """These four are of the present link."""
        self._quiet_until = self._cut_off_at + ARRIVING_S if self.was_handed_on else 0
        """A new host needs a moment to listen, which is no news."""
        self._concession: messages.Backing | None = None
        self._address = ""
        self._hosts_at: list[str] = []
        """Where it has been welcomed, the latest last. A room does not say where its host is."""

    @property
    def places(self) -> list[Place]:
        """Where to look, besides the host's address."""
        if not self.log.head:
            return []
        match = self.log.match
        heirs = match.members.keys() | match.former_hosts.keys()
        return places_of(self.room, heirs - {self.identity.key}, self._hosts_at[:-1])

    @property
    def cut_off_at(self) -> float:
        return self._cut_off_at

    def would_follow(self, claim: messages.Claim) -> bool:
        log, room = self.log, self.room
        reign = claims.reign(log.table, claim.host, claim.takeovers)
        if claim.host == self.identity.key or reign in self.refused:
            return False
        if not log.head:  # Its entries will show whether it is the host.
            return claim.host == log.table or room is None or bool(room.with_key(claim.host))
        difference = claims.Difference(log, claim)
        if not difference.is_plausible():
            # A table's heir may have been given its seat since this guest's last entry.
            is_open = difference.common == log.head and not log.match.started
            return is_open and bool(room and room.with_key(claim.host))
        if not difference.ours or claim.host == self._winner:
            return True
        if self.identity.key not in log.match.members:  # It has nothing to lose, and no say.
            return True
        # Going back on a takeover loses moves, so that is for its own host to decide.
        return difference.is_conceded and not difference.has_played_on_ours

    def connected(self, link: int, address: str, now: float) -> list[effects.Effect]:
        self._seeking = self._claim = self._candidate = self._welcome = None
        self._host_key, self._address = self.log.host, address
        return super().connected(link, address, now)

    def tick(self, now: float) -> list[effects.Effect]:
        if self._is_heir and not (self._link or self._stopped or self._was_host):
            self._become_host()
        return super().tick(now)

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
        if is_ours and version_clash(greeting):
            super()._on_greeting(link, greeting, now)
        else:
            seek = self._seeking[1] if self._seeking else None
            self._seeking = greeting, seek or messages.Seek(self.log.table, self._entropy(16))
            self._effects.append(link.send(self._seeking[1]))

    def _on_frame(self, link: int, message: messages.Message | None, now: float) -> None:
        assert self._link
        match message:
            case messages.Claim():
                if not self._seeking or not claims.answers(message, self._seeking[1]):
                    raise ProtocolError("a claim that it did not sign")
                if not self._claim:
                    self._on_claim(self._seeking[0], message, now)
            case messages.Poll(nonce):
                reign = claims.reign(self.log.table, self._host_key, self.log.takeovers)
                signature = self.identity.sign(claims.backing_text(reign, nonce))
                self._send(messages.Backing(nonce, signature))
            case messages.Entries(entries) if self._candidate and self._welcome:
                self._try_out(self._link, entries, now)
            case messages.Bye() if self._candidate:
                self._drop(link, "closed", now)
            case _:
                super()._on_frame(link, message, now)
                self._keep_to_the_host(now)

    def _on_claim(self, greeting: messages.Greeting, claim: messages.Claim, now: float) -> None:
        link, log = self._link, self.log
        assert link
        if claim.has_moved_on == (greeting.table == log.table):
            raise ProtocolError("a claim to another table than it greeted with")
        if not self.would_follow(claim):
            self._drop(link.number, "closed", now)
        elif claim.stage == "gathering":
            self._bring(link, greeting, claim)
        else:
            self._claim, self._host_key = claim, claim.host
            if log.head and (claim.host, claim.takeovers) != (log.host, log.takeovers):
                self._candidate = Candidate(log, claim)
            super()._on_greeting(link, greeting, now)

    def _bring(self, link: Link, greeting: messages.Greeting, claim: messages.Claim) -> None:
        log = self.log
        agrees = claim.head <= log.head and log.digest_at(claim.head) == claim.digest
        entries = one_frame_of(log.entries[claim.head :]) if agrees else ()
        box = boxed(
            messages.Brought(greeting.nonce, entries), self.identity, claim.host, self._entropy
        )
        self._effects.append(link.send(messages.Bring(self.identity.key, box)))

    def _on_welcome(self, link: Link, welcome: messages.Welcome, now: float) -> None:
        is_repeat, self._welcome, self._fetching = self._welcome, self._welcome or welcome, None
        earlier = [address for address in self._hosts_at if address != self._address]
        self._hosts_at = [*earlier[-MAX_SEATS:], self._address]
        if not self._candidate:
            super()._on_welcome(link, welcome, now)
        elif is_repeat:  # The hello is sent again each second, and so is what is still wanted.
            self._effects.append(link.send(messages.Fetch(self._candidate.log.head + 1)))
        else:
            self._try_out(link, (), now)

    def _try_out(self, link: Link, entries: tuple[Entry, ...], now: float) -> None:
        candidate, welcome = self._candidate, self._welcome
        assert candidate and welcome
        had = candidate.log.head
        with self._refusing():
            candidate.take(entries, welcome.head)
            if candidate.log.head >= welcome.head:
                self._adopt(candidate)
        if not self._candidate:
            super()._on_welcome(link, welcome, now)
        elif not entries or candidate.log.head != had:
            link.opened_at = now if candidate.log.head > had else link.opened_at
            self._effects.append(link.send(messages.Fetch(candidate.log.head + 1)))

    @property
    def _head_to_ask_from(self) -> int:
        return (self._candidate or self).log.head

    def _follow(self, link: Link, directions: messages.Directions) -> None:
        if not (candidate := self._candidate):
            super()._follow(link, directions)
            return
        had = candidate.log.head
        with self._refusing():
            candidate.take(directions.entries)
            if not directions.entries:
                self._adopt(candidate)
        if not self._candidate:
            super()._follow(link, directions)
        elif candidate.log.head != had:
            self._ask_the_way(link)

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        """A log that fails once is not fetched again."""
        try:
            yield
        except ProtocolError:
            assert self._claim
            self.refused |= {claims.reign(self.log.table, self._claim.host, self._claim.takeovers)}
            raise

    def _adopt(self, candidate: Candidate) -> None:
        """In one save, or a crash could leave an old host to carry on from an earlier entry."""
        candidate.check()
        log, key, common = self.log, self.identity.key, candidate.common
        if log.host == key:
            text = claims.concession_text(
                claims.reign(log.table, key, log.takeovers), self._host_key
            )
            self._concession = messages.Backing(None, self.identity.sign(text))
        if lost := tuple(log.since(common)):
            self.exposure = self.exposure.adding(log, lost, key)
        kept, fresh = tuple(log.since(0)[:common]), candidate.log.since(common)
        log.cut_back(common)
        log.take(fresh)
        self._candidate, self._was_host, self._winner, self._host_head = None, False, None, 0
        if not lost:
            self._effects += [effects.Save(tuple(fresh)), *fresh] if fresh else []
        else:
            has_shown_hand = isinstance(self.exposure.remedy(log, key), Leave)
            self._effects.append(effects.SetAside(kept, lost, has_shown_hand))
            if self.pending and self.pending.seen > common:
                self._effects.append(effects.RuledOut(self.pending.action, "The host had changed."))
                self.pending = None
            cut = effects.SaveCut(kept[-1], tuple(fresh), self.exposure, self.pending)
            self._effects += [cut, *fresh]
        self._settle_pending(fresh)

    def _keep_to_the_host(self, now: float) -> None:
        """Once it has all that the other end has, that must be the host."""
        link = self._live_link
        if not (link and self._welcome) or self.log.head < self._host_head:
            return
        if self.log.host == self._host_key:
            self._was_host = False
        elif self.log.head <= self._welcome.head and not self._has_just_handed_over:
            raise ProtocolError("a log in which it is not the host")
        else:
            self._redial(link, now)
            self._quiet_until = now + ARRIVING_S

    @property
    def _has_just_handed_over(self) -> bool:
        last = self.log[self.log.head]
        return isinstance(last.action, Handover) and last.entry.author == self._host_key

    def _objection(self, item: Logged) -> str | None:
        own, before, action = Party(self.identity.key), item.before, item.action
        is_live = self._live_link and self._welcome and item.entry.seq > self._welcome.head
        if not (is_live and before) or item.entry.author == own.key:
            return None
        objection = None
        if isinstance(action, Takeover):
            objection = "a takeover, though it is the host and is here"
        elif item.after.stand_ins.keys() & set(before.people_of(own)) - before.idle:
            objection = "an entry that gives your seat to a bot while you are here"
        elif item.after.host == own.key and self.pending and isinstance(self.pending.action, Leave):
            is_forced = self.pending.action.is_forced  # As the host, it would have to play on.
            objection = "a handover while your hand is known to others" if is_forced else None
        if objection:
            takeovers = self._claim.takeovers if self._claim else ()
            self.refused |= {claims.reign(self.log.table, self._host_key, takeovers)}
        return objection

    def _pulse(self, now: float) -> None:
        super()._pulse(now)
        # Its own followers may come at any time, and it is repeated in case it is lost.
        if self._concession and self.room and any(p.is_away and p.key for p in self.room.people):
            self._send(self._concession)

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
