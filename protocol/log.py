"""The signed, digest-chained log. It holds no entry that it has not checked.

It only grows, unless a takeover has parted it from the log that the table goes on with.
"""

import hashlib
from collections.abc import Iterable
from contextlib import suppress

from engines.words import Message, sentences
from protocol.actions import Action, Ask, Hint, Open
from protocol.deck.group import CHECKER, Checker
from protocol.entries import BadEntry, Entry, Logged, Proposal
from protocol.keys import Identity, signed_by, table_id
from protocol.limits import MAX_HINTS, MAX_REQUESTS
from protocol.match import fold
from protocol.match.match import Match, Party
from protocol.refusals import NotAllowed, TooLate, Unsupported
from protocol.tally import Demand, Tally, asker
from protocol.wire import ProtocolError, pack


class Log:
    match: Match
    """What it adds up to, once it has an entry."""

    def __init__(
        self, table: bytes, entries: Iterable[Entry] = (), checker: Checker = CHECKER
    ) -> None:
        """Raises as `extend` does."""
        self.table, self.checker = table, checker
        self._empty()
        for entry in entries:
            self.extend(entry)

    def _empty(self) -> None:
        self.head = 0
        """The number of the last entry. Entries count from 1."""
        self.host = self.table
        """The key of whoever numbers the next entry, once there is one."""
        self.entries: list[Entry] = []
        self.tally = Tally()
        self._own: tuple[Proposal, Match] | None = None
        """What was proposed here since the last entry, so that it is not folded twice."""
        self._items: list[Logged] = []

    def cut_back(self, seq: int) -> None:
        """Drop the entries after `seq`."""
        items = self._items[:seq]
        self._empty()
        self.take(items)

    def take(self, items: Iterable[Logged]) -> None:
        """The next entries, as another log with the same start has checked them."""
        for item in items:
            self._keep(item.entry, item.action, item.after)

    def up_to(self, seq: int) -> "Log":
        log = Log(self.table, checker=self.checker)
        log.take(self._items[:seq])
        return log

    def __getitem__(self, seq: int) -> Logged:
        assert 1 <= seq <= self.head
        return self._items[seq - 1]

    def since(self, seq: int) -> list[Logged]:
        return self._items[seq:]

    def digest_at(self, seq: int) -> bytes:
        return self.entries[seq - 1].digest if seq else self.table

    def require_room_for(self, author: bytes, action: Action) -> None:
        """Games end, so only requests and hints could grow a log for ever. Raises NotAllowed.

        It is no rule of the fold, because a saved log may hold more.
        """
        if not isinstance(action, Demand):
            return
        most = MAX_HINTS if isinstance(action, Hint) else MAX_REQUESTS
        party = asker(self.match, author, action)
        if party != Party(self.host) and self.tally.asked[party, type(action)] >= most:
            spent = Message(
                "You have asked for {most:,} hints, which is the limit at one table."
                if isinstance(action, Hint)
                else "You have asked for {most:,} undos, redos and rematches, "
                "which is the limit at one table."
                if isinstance(action, Ask)
                else "You have asked for {most:,} stand-ins and reshuffles, "
                "which is the limit at one table.",
                most=most,
            )
            raise NotAllowed(sentences(spent, Message("Play on, or ask the host to open another.")))

    def sign(self, identity: Identity, action: Action) -> Proposal:
        body = pack([self.head, action])
        signature = identity.sign(self._signed_text(self.head, body))
        return Proposal(identity.key, body, signature, self.head, action)

    def propose(self, identity: Identity, action: Action) -> Proposal:
        """Sign a guest's action, if it is allowed. Raises NotAllowed."""
        proposal = self.sign(identity, action)
        self._own = proposal, self.judge(proposal)
        self.require_room_for(identity.key, action)
        return proposal

    def append(self, proposal: Proposal) -> Logged:
        """Number a proposal, as the host does. Raises ProtocolError, TooLate or NotAllowed."""
        self.authenticate(proposal)
        return self.append_own(proposal)

    def append_own(self, proposal: Proposal) -> Logged:
        """Number a proposal that was signed here, so its signature needs no check."""
        match = self.judge(proposal)
        digest = self._chain(proposal, match)
        entry = Entry(match.seq, proposal.author, proposal.body, proposal.signature, digest)
        return self._keep(entry, proposal.action, match)

    def extend(self, entry: Entry) -> Logged:
        """Check a numbered entry as the host should have. Raises BadEntry or Unsupported."""
        if entry.seq != self.head + 1:
            raise BadEntry(self.head + 1, Message("Entry {seq} is missing.", seq=self.head + 1))
        try:
            proposal, match = self._check(entry)
        except Unsupported:
            raise
        except ProtocolError as error:
            fact = Message("Entry {seq} cannot be accepted.", seq=entry.seq)
            raise BadEntry(entry.seq, sentences(fact, str(error))) from error
        except NotAllowed as error:
            raise BadEntry(
                entry.seq, Message("Entry {seq} breaks the rules.", seq=entry.seq)
            ) from error
        if entry.digest != self._chain(proposal, match):
            if (result := match.result) and result.reason == "forfeit":
                [seat, *_], deed = result.offences[0]
                fact = Message(
                    "Entry {seq} shows that {name} cheated, yet the host took it.",
                    seq=entry.seq,
                    name=match.names[seat],
                )
                raise BadEntry(entry.seq, sentences(fact, deed))
            fact = Message(
                "Entry {seq} has a digest that does not match this copy of the game.", seq=entry.seq
            )
            raise BadEntry(entry.seq, fact)
        return self._keep(entry, proposal.action, match)

    def restore(self, entry: Entry) -> Logged:
        """`extend`, for an entry that this peer has checked before, and that showed no cheating.

        Its signature and proofs are taken as sound. The digest still shows any damage to it.
        """
        if self.head and entry.seq == self.head + 1:
            with suppress(ProtocolError, NotAllowed):
                proposal = Proposal.read(entry.author, entry.body, entry.signature)
                trusting = Checker(self.checker.cores, needs_proof=False)
                match = fold.after(self.match, entry.author, proposal.action, trusting)
                if entry.digest == self._chain(proposal, match):
                    return self._keep(entry, proposal.action, match)
        return self.extend(entry)

    def judge(self, proposal: Proposal) -> Match:
        """The match that would follow a proposal.

        Once this raises TooLate it always will, at every peer. That makes resends harmless, and
        lets an author learn of a refusal from its own log, with no message that could be lost.
        """
        author, action = proposal.author, proposal.action
        if (
            not self.head
            and isinstance(action, Open)
            and table_id(author, action.nonce) == self.table
        ):
            return fold.opened(author, action)
        if proposal.seen == 0:
            raise NotAllowed(Message("Only the host can open the table."))
        if self.tally.latest_by.get(author, 0) > proposal.seen:
            raise TooLate(Message("Something else that you did got there first."))
        return self.follow(author, action, proposal.seen)

    def follow(self, author: bytes, action: Action, seen: int) -> Match:
        """The match after an action that must have been allowed at every entry since `seen`."""
        then = self[seen].after
        result = fold.after(then, author, action, self.checker)
        for item in self._items[seen:]:
            if fold.premise(item.after, action) != fold.premise(then, action):
                raise TooLate(Message("The game had moved on."))
            try:
                result = fold.after(item.after, author, action, self.checker)
            except NotAllowed as error:
                raise TooLate(str(error)) from error
        return result

    def authenticate(self, proposal: Proposal) -> None:
        if proposal.seen > self.head:
            raise ProtocolError(Message("An action replies to an entry that does not exist."))
        text = self._signed_text(proposal.seen, proposal.body)
        if not signed_by(proposal.author, text, proposal.signature):
            raise ProtocolError(Message("Its author did not sign that action for this log."))

    def _check(self, entry: Entry) -> tuple[Proposal, Match]:
        if self._own:
            own = self._own[0]
            if (own.author, own.body, own.signature) == (entry.author, entry.body, entry.signature):
                return self._own
        proposal = Proposal.read(entry.author, entry.body, entry.signature)
        self.authenticate(proposal)
        return proposal, self.judge(proposal)

    def _signed_text(self, seen: int, body: bytes) -> bytes:
        return b"netgame entry" + self.table + self.digest_at(seen) + body

    def _chain(self, proposal: Proposal, match: Match) -> bytes:
        fixed = self.digest_at(self.head) + match.state.digest()
        return hashlib.sha256(fixed + proposal.author + proposal.signature + proposal.body).digest()

    def _keep(self, entry: Entry, action: Action, match: Match) -> Logged:
        item = Logged(entry, action, self.match if self.head else None, match)
        self._items.append(item)
        self.entries.append(entry)
        self.head, self.match, self.host, self._own = entry.seq, match, match.host, None
        self.tally.count(item)
        return item
