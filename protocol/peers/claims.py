"""Who is a table's host, when takeovers have left it with more than one.

Only a host adds to a log, so two honest logs part just before a takeover that one of them lacks.
"""

from collections.abc import Collection, Mapping
from typing import Literal

from msgspec.structs import replace

from protocol import wire
from protocol.actions import Takeover
from protocol.keys import Identity, signed_by
from protocol.log import BadEntry, Entry, Log, Proposal
from protocol.peers.messages import Claim, Seek


def claim_to(
    log: Log, identity: Identity, seek: Seek, backers: Mapping[bytes, bytes] | None
) -> Claim:
    """With no `backers`, it is still gathering the log."""
    stage: Literal["opener", "heir"] = "heir" if log.successions else "opener"
    claim = Claim(
        identity.key,
        "gathering" if backers is None else stage,
        False,
        log.takeovers,
        tuple((backers or {}).items()),
        log.head,
        log.digest_at(log.head),
        b"",
    )
    return signed(claim, identity, seek)


def signed(claim: Claim, identity: Identity, seek: Seek) -> Claim:
    return replace(claim, signature=identity.sign(_claim_text(claim, seek)))


def answers(claim: Claim, seek: Seek) -> bool:
    return signed_by(claim.host, _claim_text(claim, seek), claim.signature)


def _claim_text(claim: Claim, seek: Seek) -> bytes:
    return b"netgame claim" + seek.table + seek.nonce + wire.pack(replace(claim, signature=b""))


def backing_text(table: bytes, host: bytes, takeovers: tuple[Entry, ...]) -> bytes:
    return b"netgame backing" + table + host + (takeovers[-1].digest if takeovers else table)


class Difference:
    """How a claimant's log differs from this one."""

    def __init__(self, log: Log, claim: Claim) -> None:
        self._log, self._claim = log, claim
        self.ours = [entry for entry in log.takeovers if entry not in claim.takeovers]
        self.theirs = [entry for entry in claim.takeovers if entry not in log.takeovers]
        self.common = min([log.head, *(entry.seq - 1 for entry in self.ours + self.theirs)])
        """The last entry that both have, as far as this one goes."""
        self.takeover = next((e for e in self.theirs if e.seq == self.common + 1), None)
        """Theirs, if that is what follows."""

    def is_sound(self) -> bool:
        """Whether the claimant could be the host, and a takeover excuses any difference."""
        if self.common < 1:
            return False
        start = self._log.up_to(self.common)
        match, host = start.match, self._claim.host
        if host not in (match.host, *match.members, *match.former_hosts):
            return False
        if self.takeover is None:
            return bool(self.ours) or self.common == self._log.head
        try:
            return isinstance(start.extend(self.takeover).action, Takeover) and not self._rewinds()
        except BadEntry:
            return False

    def _rewinds(self) -> bool:
        """An honest heir keeps all that it had, so it cannot have signed anything later."""
        assert self.takeover
        until = min((entry.seq for entry in self.ours), default=self._log.head + 1)
        return any(
            Proposal.read(entry.author, entry.body, entry.signature).seen > self.common
            for item in self._log.since(self.common)
            if (entry := item.entry).seq < until and entry.author == self.takeover.author
        )

    @property
    def backers(self) -> set[bytes]:
        """The claimant, and the players whose signatures show that they follow it."""
        claim, members = self._claim, self._log[self.common].after.members
        text = backing_text(self._log.table, claim.host, claim.takeovers)
        return {claim.host} | {
            key for key, sign in claim.backers if key in members and signed_by(key, text, sign)
        }

    def is_won_by_them(self, theirs: Collection[bytes], ours: Collection[bytes]) -> bool:
        """Given the peers on each side: the larger, and then the host in the lower seat.

        Between two who are alone, the one that took over from the other wins, since a host that
        has dozed off is the usual case.
        """
        members, host = self._log[self.common].after.members, self._log.host
        count = len([key for key in ours if key in members or key == host])
        if len(theirs) != count:
            return len(theirs) > count
        if self._claim.has_moved_on:
            return True
        if count == 1 and bool(self.theirs) != bool(self.ours):
            return bool(self.theirs)
        rival = self._claim.host
        return (members.get(rival, -1), rival) < (members.get(host, -1), host)
