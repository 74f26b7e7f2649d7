"""Who is a table's host, when takeovers have left it with more than one.

A claim only says whether a log is worth fetching. `candidate.py` checks the log itself.
"""

from collections.abc import Collection
from typing import Literal

from msgspec.structs import replace

from protocol import wire
from protocol.entries import Entry, Proposal
from protocol.keys import Identity, signed_by
from protocol.log import Log
from protocol.match.match import Match
from protocol.peers.messages import Claim, Seek


def claim_to(log: Log, identity: Identity) -> Claim:
    """Unsigned, and with no followers."""
    stage: Literal["opener", "heir"] = "heir" if log.tally.successions else "opener"
    head = log.head, log.digest_at(log.head)
    return Claim(identity.key, stage, False, log.takeovers, (), (), 0, *head, b"")


def signed(claim: Claim, identity: Identity, seek: Seek) -> Claim:
    return replace(claim, signature=identity.sign(_claim_text(claim, seek)))


def answers(claim: Claim, seek: Seek) -> bool:
    return signed_by(claim.host, _claim_text(claim, seek), claim.signature)


def _claim_text(claim: Claim, seek: Seek) -> bytes:
    return b"netgame claim" + seek.table + seek.nonce + wire.pack(replace(claim, signature=b""))


def reign(table: bytes, host: bytes, takeovers: tuple[Entry, ...]) -> bytes:
    """Names a host together with the branch of the log that it is on."""
    return table + host + (takeovers[-1].digest if takeovers else table)


def backing_text(backed: bytes, nonce: bytes) -> bytes:
    return b"netgame backing" + backed + nonce


def concession_text(given_up: bytes, winner: bytes) -> bytes:
    """`given_up` is the signer's own reign."""
    return b"netgame concession" + given_up + winner


def could_host(match: Match) -> set[bytes]:
    return {match.host, *match.members, *match.former_hosts}


class Difference:
    """How a claimant's log differs from this one, if each of them tells the truth."""

    def __init__(self, log: Log, claim: Claim) -> None:
        self._log, self._claim = log, claim
        self.ours = [entry for entry in log.takeovers if entry not in claim.takeovers]
        self.theirs = [entry for entry in claim.takeovers if entry not in log.takeovers]
        last = min([log.head, *(entry.seq - 1 for entry in self.ours + self.theirs)])
        self.common = max(1, last)
        """The last entry that both have. Only a host adds to a log, so takeovers part them."""

    def is_plausible(self) -> bool:
        """An honest heir keeps all that it had, so it cannot have seen a later entry."""
        log, heirs = self._log, [e.author for e in self.theirs if e.seq == self.common + 1]
        until = min((entry.seq for entry in self.ours), default=log.head + 1)
        rewinds = any(
            Proposal.read(entry.author, entry.body, entry.signature).seen > self.common
            for item in log.since(self.common)
            if (entry := item.entry).seq < until and entry.author in heirs
        )
        return self._claim.host in could_host(log[self.common].after) and not rewinds

    @property
    def has_played_on_ours(self) -> bool:
        """Whether the claimant has accepted a takeover that it would now drop."""
        later = self._log.since(self.ours[0].seq - 1) if self.ours else ()
        return any(item.entry.author == self._claim.host for item in later)

    @property
    def is_conceded(self) -> bool:
        """Whether this log's own host has given way to the claimant."""
        log, claim = self._log, self._claim
        text = concession_text(reign(log.table, log.host, log.takeovers), claim.host)
        return any(key == log.host and signed_by(key, text, s) for key, s in claim.concessions)

    def is_won_by_them(
        self, seek: Seek, followers: Collection[bytes], company: int, dropped: Collection[bytes]
    ) -> bool:
        """For a host: the side with more people stays, and then the host in the lower seat.

        `dropped` has the digests of the takeovers that this peer has set aside before.
        """
        log, claim = self._log, self._claim
        match = log[self.common].after
        text = backing_text(reign(log.table, claim.host, claim.takeovers), seek.nonce)
        backers = {key for key, sign in claim.backers if signed_by(key, text, sign)}
        ours = len(match.members.keys() & {*followers} - {claim.host})
        theirs = len(match.members.keys() & backers - {*followers, log.host, claim.host})
        # A laptop that has only just been opened has people round it who were not playing on.
        ours += self._company(log.host, company) if log.head > self.common else 0
        theirs += self._company(claim.host, claim.company) if claim.head > self.common else 0
        if ours != theirs:
            return theirs > ours
        if self.has_played_on_ours:
            return False
        if claim.has_moved_on or any(entry.digest in dropped for entry in self.theirs):
            return True
        if not ours and bool(self.theirs) != bool(self.ours):
            return bool(self.theirs)  # A host that has dozed off is the usual case.
        seats = match.members
        return (seats.get(claim.host, -1), claim.host) < (seats.get(log.host, -1), log.host)

    def _company(self, host: bytes, claimed: int) -> int:
        people = [p for p in self._log[self.common].after.entrants if p and not p.bot]
        return min(claimed, max(0, sum(person.key == host for person in people) - 1))
