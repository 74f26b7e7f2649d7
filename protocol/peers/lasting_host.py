"""A host that the table can outlast: it hands over, shows its claim, and gives way to a better."""

from collections import deque
from contextlib import suppress
from typing import Any

from protocol.actions import Action, Handover
from protocol.keys import signed_by
from protocol.limits import LEAVING_TIMEOUT_S, MAX_SEATS
from protocol.log import Proposal
from protocol.match.match import Party
from protocol.peers import claims, effects, messages
from protocol.peers.guest_link import GuestLink
from protocol.peers.places import Place, places_of
from protocol.peers.room_host import RoomHost
from protocol.refusals import NotAllowed
from protocol.wire import ProtocolError

CHANGING_HOST = "The table is changing its host. Try again in a moment."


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
        self._backings: dict[bytes, bytes] = {}
        log = self.log
        self._seekers: deque[str] = deque(maxlen=MAX_SEATS)
        """Where claims were last asked from. A rival may know this address, and not the reverse."""
        if log.successions and (was := (last := log.successions[-1]).before):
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

    def gives_way_to(self, claim: messages.Claim) -> bool:
        difference = claims.Difference(self.log, claim)
        if claim.stage == "gathering" or claim.host == self.identity.key or not self._is_host:
            return False
        if not ((difference.ours or difference.takeover) and difference.is_sound()):
            return False
        ours = {self.identity.key, *(guest.key for guest in self._guests())}
        return difference.is_won_by_them(difference.backers - ours, ours)

    def step_down(self, now: float) -> list[effects.Effect]:
        self._leave_by, self._last_notice = now, effects.BecameGuest()
        return self._flush(now)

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

    def _on_frame(self, link: int, message: messages.Message | None, now: float) -> None:
        guest = self._guest_links[link]
        if not isinstance(message, messages.Seek | messages.Backing):
            super()._on_frame(link, message, now)
        elif not (guest.wheres if isinstance(message, messages.Seek) else guest.frames).spend(now):
            raise ProtocolError("too many messages")
        elif isinstance(message, messages.Backing):
            self._on_backing(guest, message.signature)
        elif guest.seal or guest.established:
            pass  # A repeat.
        elif claim := self._claim(message, guest.address):
            self._effects.append(guest.send(claim))
        else:
            self._drop(link, "closed", now)

    def _on_backing(self, guest: GuestLink, signature: bytes) -> None:
        if guest.key in self.log.match.members and self._backings.get(guest.key) != signature:
            text = claims.backing_text(self.log.table, self.identity.key, self.log.takeovers)
            if not signed_by(guest.key, text, signature):
                raise ProtocolError("a backing that it did not sign")
            self._backings[guest.key] = signature

    def _claim(self, seek: messages.Seek, address: str) -> messages.Claim | None:
        if seek.table == self.log.table:
            if address not in self._seekers:
                self._seekers.append(address)
            here = self.log.match.members.keys() & {guest.key for guest in self._guests()}
            backers = {key: sign for key, sign in self._backings.items() if key in here}
            return claims.claim_to(self.log, self.identity, seek, backers)
        if not (identity := self._earlier.identity_at(seek.table)):
            return None
        takeovers = self._earlier.takeovers_at(seek.table)
        claim = messages.Claim(
            identity.key,
            "heir" if takeovers or identity.key != seek.table else "opener",
            True,
            takeovers,
            (),
            0,
            seek.table,
            b"",
        )
        return claims.signed(claim, identity, seek)
