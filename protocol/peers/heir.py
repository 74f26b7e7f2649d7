"""A guest that is taking over. It listens, and gathers the longest log before it adds to it.

So no move that a surviving player has seen is lost. Until then it has changed nothing, and can
still go back to being a guest.
"""

import math
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from protocol import limits
from protocol.actions import Takeover
from protocol.entries import BadEntry, Logged
from protocol.keys import Entropy
from protocol.peers import claims, effects, messages
from protocol.peers.boxes import unboxed
from protocol.peers.handshake import greeting_for
from protocol.peers.lasting_guest import LastingGuest
from protocol.peers.link import Link
from protocol.peers.peer import Kept
from protocol.refusals import NotAllowed, Unsupported
from protocol.wire import ProtocolError


class _Caller(Link):
    def __init__(self, number: int, greeting: messages.Greeting, now: float) -> None:
        super().__init__(number, now)
        self.greeting = greeting
        self.seek: messages.Seek | None = None
        self.frames = limits.Allowance(limits.FRAME_RATE, now)


class Heir(LastingGuest):
    def __init__(
        self, kept: Kept, secret: bytes | None, entropy: Entropy, now: float, cut_off_at: float
    ) -> None:
        """Raises NotAllowed."""
        identity, log = kept.identity, kept.log
        if log.host != identity.key:
            log.follow(identity.key, Takeover(bytes(16)), log.head)
        name = log.match.name_of(identity.key)
        super().__init__(
            identity, log, secret, entropy, now, name=name, pending=kept.pending, room=kept.room
        )
        self.take_up(kept)
        self._cut_off_at, self._redial_at = cut_off_at, math.inf
        self._began_at = now
        self._callers: dict[int, _Caller] = {}
        self._gathered: set[bytes] = set()

    @property
    def awaited(self) -> set[bytes]:
        match = self.log.match
        seated = match.members.keys() & set(match.seat_keys)
        return seated - self._gathered - {match.host, self.identity.key}

    @property
    def deadline(self) -> float:
        return min(super().deadline, self._ends_at if self._is_gathering else math.inf)

    def gives_way_to(self, claim: messages.Claim) -> bool:
        members = self.log.match.members
        is_later = members.get(claim.host, math.inf) > members.get(self.identity.key, math.inf)
        return self.would_follow(claim) and not (claim.stage == "gathering" and is_later)

    def seek(self, now: float) -> messages.Seek:
        return messages.Seek(self.log.table, self._entropy(16))

    def claim(self, seek: messages.Seek) -> messages.Claim:
        claim = replace(claims.claim_to(self.log, self.identity), stage="gathering")
        return claims.signed(claim, self.identity, seek)

    def step_down(self, now: float) -> list[effects.Effect]:
        self._leave_by, self._last_notice = now, effects.BecameGuest()
        return self._flush(now)

    def connected(self, link: int, address: str, now: float) -> list[effects.Effect]:
        if len(self._callers) >= limits.MAX_HANDSHAKES:
            self._drop(min(self._callers), "crowded", now)
        greeting = greeting_for(self.log, self._secret, self._entropy)
        self._callers[link] = caller = _Caller(link, greeting, now)
        self._effects.append(caller.send(greeting))
        return self._flush(now)

    def tick(self, now: float) -> list[effects.Effect]:
        if self._is_gathering and now >= self._ends_at:
            self._take_over()
            for caller in self._callers.values():
                self._effects.append(caller.send(messages.Bye("moved")))
            self._leave_by = now
        return super().tick(now)

    @property
    def _ends_at(self) -> float:
        """Even with nobody to wait for, a host whose handover never arrived may yet bring it."""
        return self._began_at + (limits.GATHERING_S if self.awaited else 2 * limits.SEARCH_S)

    @property
    def _is_gathering(self) -> bool:
        return self._leave_by is None and not self._stopped

    @property
    def _is_heir(self) -> bool:
        return False

    def _take_over(self) -> None:
        log = self.log
        with suppress(NotAllowed):  # What it gathered may have made it the host, or unseated it.
            self._keep([log.append(log.sign(self.identity, Takeover(self._entropy(16))))])
        is_host = log.host == self.identity.key
        gathered = frozenset(self._gathered)
        self._last_notice = effects.BecameHost(gathered) if is_host else effects.BecameGuest()

    def _keep(self, fresh: list[Logged]) -> None:
        self._effects += [effects.Save(tuple(fresh)), *fresh]
        self._settle_pending(fresh)

    def _links(self) -> Mapping[int, Link]:
        return self._callers

    def _on_frame(self, link: int, message: messages.Message | None, now: float) -> None:
        caller = self._callers[link]
        if not caller.frames.spend(now):
            raise ProtocolError("too many messages")
        if isinstance(message, messages.Seek) and message.table == self.log.table:
            caller.seek = message
        elif not isinstance(message, messages.Bring):
            raise ProtocolError("something other than its log")
        elif not self._took(caller, message):
            return
        if caller.seek:
            self._effects.append(caller.send(self.claim(caller.seek)))

    def _took(self, caller: _Caller, bring: messages.Bring) -> bool:
        """Whether it may have more."""
        if bring.key not in claims.could_host(self.log.match):
            return False
        brought = unboxed(bring.box, messages.Brought, self.identity, bring.key)
        if brought.nonce != caller.greeting.nonce:
            raise ProtocolError("a log that was meant for another link")
        fresh, is_sound = [], True
        try:
            for entry in brought.entries:
                if entry.seq > self.log.head:
                    fresh.append(self.log.extend(entry))
        except (BadEntry, Unsupported):
            is_sound = False
        if fresh:
            self._keep(fresh)
        if not (brought.entries and is_sound):
            self._gathered.add(bring.key)
            self._effects.append(effects.PresenceChanged())
        return bool(brought.entries and is_sound)

    def _pulse(self, now: float) -> None:
        for caller in list(self._callers.values()):
            if self._leave_by is None:
                self._effects.append(caller.send(caller.greeting))
            else:
                self._drop(caller.number, "left", now)

    def _drop(self, link: int, why: effects.LossReason, now: float, detail: str = "") -> None:
        self._hang_up(self._callers.pop(link))
