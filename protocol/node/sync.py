"""Bringing this node's logs into step with those at the other end of a link, table by table.

The logs are held apart until they have been checked. Until then none is saved or shown.
"""

from collections import deque
from collections.abc import Iterable

from engines.words import Message
from protocol.actions import DeckWork, Leave, Takeover
from protocol.entries import Entry, Logged, Proposal
from protocol.log import Log
from protocol.match.fold import LOG_FORMAT
from protocol.node import effects, messages
from protocol.node.kept import Kept, Membership
from protocol.node.link import Link
from protocol.node.stay import Stay
from protocol.refusals import NotAllowed
from protocol.room.line import follows_from
from protocol.room.room import Room
from protocol.wire import ProtocolError


class Lacking(Exception):
    """The other end's log has lost entries that its own host numbered."""


class Candidate:
    """Another peer's log of one table."""

    def __init__(self, kept: Kept, head: messages.Head) -> None:
        self.kept, self.head, own = kept, head, kept.log
        shared = min(own.head, head.seq)
        self.log = own.up_to(shared if own.digest_at(shared) == head.digest else 0)
        self.common = self.log.head
        """The last entry that both logs have."""

    @property
    def is_whole(self) -> bool:
        return self.log.head >= self.head.seq

    @property
    def lost(self) -> list[Logged]:
        return self.kept.log.since(self.common)

    @property
    def was_hosted_apart(self) -> bool:
        """Whether whoever went on with it was away when this node left the table."""
        heir, room = _first_takeover(self.log.since(self.common)), self.kept.room
        host = room and room.with_key(heir.author if heir else self.log[self.common].after.host)
        return bool(host and host.is_away)

    def take(self, entries: Iterable[Entry]) -> None:
        """Raises BadEntry or Unsupported."""
        own, log = self.kept.log, self.log
        for entry in entries:
            if entry.seq != log.head + 1 or self.is_whole:
                continue
            if self.common == log.head < own.head and entry == own[entry.seq].entry:
                log.take([own[entry.seq]])
                self.common = entry.seq
            else:
                log.extend(entry)

    def check(self, sender: bytes, *, may_go_back: bool) -> None:
        """Only a takeover excuses lost entries, and never the heir's own.

        With `may_go_back`, the heir may have played under a takeover that it has since set aside.
        Raises Lacking or ProtocolError.
        """
        if not (lost := self.lost):
            return
        if not self.common:
            raise ProtocolError(Message("The other program sent another table under the same id."))
        ours = _first_takeover(lost)
        theirs = _first_takeover(self.log.since(self.common))
        parting = self.kept.log[self.common].after
        if not theirs:
            if not ours or any(item.entry.author == parting.host == sender for item in lost):
                raise Lacking
            return
        # A key that is new to this node could be that heir's own, and an heir with no seat could
        # be the sender's.
        is_known = self.kept.room and self.kept.room.with_key(sender)
        heirs = {theirs.author} & {sender} if is_known else {theirs.author}
        if theirs.author not in parting.members:
            heirs.add(sender)
        for item in lost:
            is_excused = may_go_back and ours and item.entry.seq >= ours.seq
            if item.entry.author in heirs and not (is_excused or self._was_pending(item, theirs)):
                raise ProtocolError(
                    Message("The other program sent a log that leaves out what it did itself.")
                )

    def _was_pending(self, item: Logged, takeover: Entry) -> bool:
        """An heir may not have heard that its last proposal landed. It then lands it again."""
        entry = item.entry
        proposal = Proposal.read(entry.author, entry.body, entry.signature)
        if proposal.seen > self.common:
            return False
        landed = (other.entry.signature for other in self.log.since(self.common))
        if isinstance(item.action, DeckWork) or entry.signature in landed:
            return True
        try:
            self.log.up_to(takeover.seq).judge(proposal)
        except NotAllowed:
            return takeover.seq == self.common + 1  # The takeover itself has ruled it out.
        return False


def _first_takeover(items: Iterable[Logged]) -> Entry | None:
    return next((item.entry for item in items if isinstance(item.action, Takeover)), None)


class Sync:
    def __init__(
        self, stay: Stay, link: Link, welcome: messages.Welcome, *, is_backed: bool = False
    ) -> None:
        self.link, self.welcome, self.room, heads = link, welcome, welcome.room, welcome.heads
        if heads[-1].table != self.room.table:
            raise ProtocolError(
                Message("The other program sent a welcome to another table than its room's.")
            )
        self._stay = stay
        # Its sender's word alone does not show that the room has gone back on this node's term.
        is_onward = not stay.is_member or follows_from(self.room.line, stay.room.term)
        self._may_go_back = not is_onward and (is_backed or not stay.is_rooms_host)
        self.earlier: deque[Candidate] = deque()
        """The logs of earlier tables that are to be adopted, if the last one passes."""
        self._heads = deque([*filter(self._may_differ, heads[:-1]), heads[-1]])
        self.candidate = self._next()

    @property
    def is_at_last(self) -> bool:
        return not self._heads

    def take(self, message: messages.Entries) -> None:
        """Raises BadEntry or Unsupported."""
        candidate, had = self.candidate, self.candidate.log.head
        if message.table == candidate.head.table:
            candidate.take(message.entries)
        if candidate.log.head > had:
            self.link.moved_at = self._stay.now
            self._fetch(candidate)

    def check(self) -> None:
        """Check the present table's log. Raises Lacking or ProtocolError."""
        self.candidate.check(self.link.key, may_go_back=self._may_go_back)
        log = self.candidate.log
        if (log.host, log.match.log_format) != (self.link.key, LOG_FORMAT):
            raise ProtocolError(
                Message(
                    "The other program sent a log in which it is not the host, or which has an old "
                    "format."
                )
            )

    def may_replace(self) -> bool:
        """Whether to take the host's log of an earlier table."""
        candidate = self.candidate
        try:
            candidate.check(self.link.key, may_go_back=self._may_go_back)
        except (Lacking, ProtocolError):
            return False
        if not any(item.after.has_ending for item in candidate.lost):
            return bool(candidate.log.match.result or not candidate.lost)
        # Or any member could make up a split afterwards, and rewrite the evening's results.
        was_split = candidate.kept.log is self._stay.log or candidate.was_hosted_apart
        return was_split and candidate.log.match.has_ending

    def go_on(self, *, keeping: bool = False) -> None:
        """Go on from an earlier table to the next."""
        self.earlier += [self.candidate] * keeping
        self.candidate = self._next()

    def adopt(
        self, candidate: Candidate, room: Room, membership: Membership, *news: effects.Notice
    ) -> bool:
        """Make the whole candidate this node's log, with that room.

        Return False if it has only gone back to a saved table, where a second call is due.
        """
        stay = self._stay
        kept = self._own(candidate.head.table)._replace(room=room, membership=membership)
        log, common = kept.log, min(candidate.common, kept.log.head)  # A lobby is not kept.
        lost, fresh = tuple(log.since(common)), tuple(candidate.log.since(common))
        if log is not stay.log and log.head:
            stay.move_to(kept, (), log.head)
            return False
        if lost:
            stay.exposure = stay.exposure.adding(log, lost, stay.key)
            log.cut_back(common)
        log.take(fresh)
        if log is not stay.log:
            stay.move_to(kept, fresh, 0)
        else:
            stay.membership = membership
            stay.save_room(room)  # First, or a crash could leave an old host to carry on alone.
            self._save(common, lost, fresh)
        stay.effects += [effects.Welcomed(log.head, common), *news]
        stay.effects += [effects.RoomChanged(room), *fresh]
        stay.settle_pending(fresh)
        return True

    def _save(self, common: int, lost: tuple[Logged, ...], fresh: tuple[Logged, ...]) -> None:
        stay = self._stay
        if not lost:
            stay.effects += [effects.Save(fresh)] if fresh else []
            return
        kept = tuple(stay.log.since(0)[:common])
        has_shown_hand = isinstance(stay.exposure.remedy(stay.log, stay.key), Leave)
        stay.effects.append(effects.SetAside(kept, lost, has_shown_hand))
        if stay.pending and stay.pending.seen > common:
            stay.rule_out(Message("The host had changed."))
        stay.effects.append(effects.SaveCut(kept[-1], fresh, stay.exposure, stay.pending))

    def _may_differ(self, head: messages.Head) -> bool:
        stay, table = self._stay, head.table
        is_held = table != self.room.table and stay.digest_at(table, 1) != table
        return is_held and stay.digest_at(table, head.seq) != head.digest

    def _own(self, table: bytes) -> Kept:
        stay = self._stay
        here = Kept(stay.identity, stay.log, stay.membership, stay.room)
        kept = here if table == stay.log.table else stay.archive.load(table)
        return kept or here._replace(log=Log(table, checker=stay.log.checker))

    def _next(self) -> Candidate:
        head = self._heads.popleft()
        self._fetch(candidate := Candidate(self._own(head.table), head))
        return candidate

    def _fetch(self, candidate: Candidate) -> None:
        fetch = messages.Fetch(candidate.head.table, candidate.log.head + 1)
        self.link.repeat(*[] if candidate.is_whole else [fetch])
