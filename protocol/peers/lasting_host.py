"""A host that the table can outlast: it hands over, shows its claim, and gives way to a better."""

from collections import deque
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from protocol.actions import Action, Handover
from protocol.entries import Proposal
from protocol.limits import LEAVING_TIMEOUT_S, MAX_SEATS, POLL_RATE, Allowance
from protocol.log import Log
from protocol.match.match import Party
from protocol.peers import claims, effects, messages
from protocol.peers.guest_link import GuestLink
from protocol.peers.places import Place, places_of
from protocol.peers.room_host import RoomHost
from protocol.refusals import NotAllowed
from protocol.wire import ProtocolError

CHANGING_HOST = "The table is changing its host. Try again in a moment."
_SEEK_LASTS_S = 20.0


class LastingHost(RoomHost):
    def __init__(
        self,
        *args: Any,
        pending: Proposal | None = None,
        gone_since: float | None = None,
        **options: Any,
    ) -> None:
        """`pending` is from when it was a guest, and `gone_since` when it then lost its host."""
        super().__init__(*args, **options)
        self._seek: tuple[messages.Seek, float] | None = None
        self._backings: dict[bytes, dict[bytes, bytes]] = {}
        """For each of the latest rivals' nonces, each follower's signature."""
        self._concessions: dict[bytes, bytes] = {}
        self._polls = Allowance(POLL_RATE, self._pulse_at)
        log = self.log
        self._seekers: deque[str] = deque(maxlen=MAX_SEATS)
        """Where claims were last asked from. A rival may know this address, and not the reverse."""
        if log.tally.successions and (was := (last := log.tally.successions[-1]).before):
            if not isinstance(last.action, Handover) or last.action.bot:
                self._arriving.discard(Party(was.host))
            for party in self._away_since:
                if party.key == was.host and gone_since is not None:
                    self._away_since[party] = gone_since
        if pending and pending.seen <= log.head:
            with suppress(NotAllowed):  # It has landed, or been ruled out.
                log.judge(pending)
                self.pending = pending

    def tick(self, now: float) -> list[effects.Effect]:
        if pending := self.pending:
            self.pending = None
            with suppress(NotAllowed):
                self._publish(self.log.append(pending))
        return super().tick(now)

    def propose(self, action: Action, now: float) -> list[effects.Effect]:
        if self.pending:  # It lands first, or the old host may have a move that this one lacks.
            raise NotAllowed(CHANGING_HOST)
        if not isinstance(action, Handover):
            return super().propose(action, now)
        if action.heir not in [guest.key for guest in self._guests()]:
            raise NotAllowed("Only someone who is here can become the host.")
        self._offer(action)
        # It stays until everyone has the entry, as a host that quits does.
        self._leave_by, self._last_notice = now + LEAVING_TIMEOUT_S, effects.BecameGuest()
        self._pulse_at = now
        return self.tick(now)

    @property
    def places(self) -> list[Place]:
        """Where to look for a rival."""
        match = self.log.match
        heirs = match.members.keys() | match.former_hosts.keys()
        absent = [key for key in heirs if Party(key) in self._away_since]
        return places_of(self.room, absent, self._seekers) if absent else []

    def seek(self, now: float) -> messages.Seek:
        """The same for a while, so that a rival has time to have its followers sign it."""
        if not self._seek or now > self._seek[1] + _SEEK_LASTS_S:
            self._seek = messages.Seek(self.log.table, self._entropy(16), True), now
        return self._seek[0]

    def gives_way_to(self, claim: messages.Claim) -> bool:
        """The claim must answer its latest `seek`."""
        log, difference = self.log, claims.Difference(self.log, claim)
        if claim.stage == "gathering" or claim.host == self.identity.key or not self._is_host:
            return False
        if claims.reign(log.table, claim.host, claim.takeovers) in self.refused or not self._seek:
            return False
        if not ((difference.ours or difference.theirs) and difference.is_plausible()):
            return False
        followers, dropped = [guest.key for guest in self._guests()], self.exposure.takeovers
        return difference.is_won_by_them(self._seek[0], followers, self._company, dropped)

    def step_down(self, now: float) -> list[effects.Effect]:
        self._leave_by, self._last_notice = now, effects.BecameGuest()
        return self._flush(now)

    @property
    def _company(self) -> int:
        match, own = self.log.match, self.identity.key
        here = [
            p for p in match.parties(match.people) if p.key == own and p not in self._away_since
        ]
        return max(0, sum(len(match.people_of(party)) for party in here) - 1)

    @property
    def _is_host(self) -> bool:
        return self.log.host == self.identity.key and not self._stopped

    @property
    def _can_work(self) -> bool:
        return self._is_host and super()._can_work

    def _enter(self, *actions: Action) -> None:
        if actions and self.log.host != self.identity.key:
            raise NotAllowed(CHANGING_HOST)
        super()._enter(*actions)

    def _spread(self, chat: messages.Chat, but: GuestLink | None = None) -> None:
        if self.log.host == self.identity.key:
            super()._spread(chat, but)
        else:
            self._unheard[chat.id] = chat  # For its heir, once it is a guest.

    def _on_chat(self, guest: GuestLink, chat: messages.Chat, now: float) -> None:
        """Once it has handed over it confirms nothing, so the line is said again to its heir."""
        if self.log.host == self.identity.key:
            super()._on_chat(guest, chat, now)

    def _on_frame(self, link: int, message: messages.Message | None, now: float) -> None:
        guest = self._guest_links[link]
        if not isinstance(message, (messages.Seek, messages.Backing)):
            super()._on_frame(link, message, now)
        elif not (guest.wheres if isinstance(message, messages.Seek) else guest.frames).spend(now):
            raise ProtocolError("too many messages")
        elif isinstance(message, messages.Backing):
            self._on_backing(guest, message)
        elif guest.seal or guest.established:
            pass  # A repeat.
        elif claim := self._claim(message, guest.address, now):
            self._effects.append(guest.send(claim))
        else:
            self._drop(link, "closed", now)

    def _on_backing(self, guest: GuestLink, backing: messages.Backing) -> None:
        """Whoever it is shown to checks it."""
        if guest.key not in claims.could_host(self.log.match):
            return
        if backing.nonce is None:
            self._concessions[guest.key] = backing.signature
        elif backing.nonce in self._backings:
            self._backings[backing.nonce][guest.key] = backing.signature

    def _claim(self, seek: messages.Seek, address: str, now: float) -> messages.Claim | None:
        if seek.table != self.log.table:
            return self._claim_to_earlier(seek)
        if address not in self._seekers:
            self._seekers.append(address)
        members = self.log.match.members
        players = [g for g in self._guests() if g.key in members]
        if seek.is_rival and self._polls.spend(now):
            backings = self._backings[seek.nonce] = self._backings.pop(seek.nonce, {})
            self._backings = dict(list(self._backings.items())[-MAX_SEATS:])
            poll = messages.Poll(seek.nonce)
            self._effects += [guest.send(poll) for guest in players if guest.key not in backings]
        backings = self._backings.get(seek.nonce, {})
        claim = replace(
            claims.claim_to(self.log, self.identity),
            backers=tuple((g.key, backings[g.key]) for g in players if g.key in backings),
            concessions=tuple(self._concessions.items())[-MAX_SEATS:],
            company=self._company,
        )
        return claims.signed(claim, self.identity, seek)

    def _claim_to_earlier(self, seek: messages.Seek) -> messages.Claim | None:
        if not (identity := self._earlier.identity_at(seek.table)):
            return None
        takeovers = self._earlier.takeovers_at(seek.table)
        claim = replace(
            claims.claim_to(Log(seek.table), identity),
            stage="heir" if takeovers or identity.key != seek.table else "opener",
            has_moved_on=True,
            takeovers=takeovers,
        )
        return claims.signed(claim, identity, seek)
