"""The log of someone who claims to be the new host, held apart until all of it has been checked.

Until then nothing of it is saved or shown, and its sender is told nothing.
"""

from collections.abc import Iterable

from protocol.actions import DeckWork
from protocol.entries import BadEntry, Entry, Logged, Proposal
from protocol.log import Log
from protocol.peers.claims import Difference
from protocol.peers.messages import Claim
from protocol.refusals import NotAllowed, Unsupported
from protocol.wire import ProtocolError


class Candidate:
    def __init__(self, own: Log, claim: Claim) -> None:
        self._own, self._claim = own, claim
        self.log = own.up_to(Difference(own, claim).common - 1)
        self.common = self.log.head
        """The last entry that both logs have."""
        self._unproved = self.common or -1
        """The next entry has to be shared too, to show that all up to here are."""

    def take(self, entries: Iterable[Entry], last: int | None = None) -> None:
        """Raises ProtocolError."""
        own = self._own
        for entry in entries:
            if entry.seq != self.log.head + 1 or (last is not None and entry.seq > last):
                continue
            is_shared = self.common == self.log.head and entry.seq <= own.head
            if is_shared and entry == own[entry.seq].entry:
                self.log.take([own[entry.seq]])
                self.common = entry.seq
            elif self.log.head == self._unproved:
                # A host does not sign the order, so an heir may have been brought another.
                self.log, self.common, self._unproved = Log(own.table, checker=own.checker), 0, -1
                return
            else:
                try:
                    self.log.extend(entry)
                except (BadEntry, Unsupported) as error:
                    raise ProtocolError(f"a log in which {error}") from error

    def check(self) -> None:
        """Once it is whole. Raises ProtocolError."""
        own, log, claim = self._own, self.log, self._claim
        if not log.head or (log.host, log.takeovers) != (claim.host, claim.takeovers):
            raise ProtocolError("a log in which it is not the host")
        ours = [entry.seq for entry in own.takeovers if entry.seq > self.common]
        theirs = [entry for entry in log.takeovers if entry.seq > self.common]
        # Those that the old host numbered, and that only a takeover can excuse the loss of.
        lost = [i for i in own.since(self.common) if i.entry.seq < min(ours, default=own.head + 1)]
        if not lost:
            return
        if not (self.common and (ours or theirs)):
            raise ProtocolError("a log that lacks entries, with no takeover to excuse that")
        keeper = theirs[0].author if theirs else own[self.common].after.host
        for item in lost:
            if item.entry.author == keeper and not (theirs and self._was_pending(item, theirs[0])):
                raise ProtocolError("a log that leaves out what it did itself")

    def _was_pending(self, item: Logged, takeover: Entry) -> bool:
        """An heir may not have heard that its last proposal landed. It then lands it again."""
        entry = item.entry
        proposal = Proposal.read(entry.author, entry.body, entry.signature)
        if proposal.seen > self.common:
            return False
        if isinstance(item.action, DeckWork) or any(
            other.entry.signature == entry.signature for other in self.log.since(self.common)
        ):
            return True
        try:
            self.log.up_to(takeover.seq).judge(proposal)
        except NotAllowed:
            return takeover.seq == self.common + 1  # The takeover itself has ruled it out.
        return False
