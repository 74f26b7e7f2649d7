"""A guest's live link at one table: it checks each entry, and fetches what it has missed."""

from engines.words import Message, sentences
from protocol.actions import Leave, Takeover
from protocol.entries import BadEntry, Entry, Logged
from protocol.match.match import Party
from protocol.node import effects, messages
from protocol.node.link import Link
from protocol.node.stay import Stay
from protocol.node.turn import Presence, movers
from protocol.refusals import Unsupported
from protocol.text import clean_name, inert
from protocol.wire import ProtocolError


class Feed:
    def __init__(self, stay: Stay, link: Link) -> None:
        self._stay, self._log, self.link = stay, stay.log, link
        self.fault: tuple[int, str, Entry | None] | None = None
        """The entry at which the host contradicts this log, what is wrong, and what it offered."""
        self._host_head = stay.log.head
        self._fetching: int | None = None
        self.away_since: dict[int, float] | None = None
        self._watchers = 0
        self._is_withheld = False

    @property
    def is_behind(self) -> bool:
        return self._log.head < self._host_head

    def presence(self) -> Presence:
        now, since = self._stay.now, self.away_since
        away_s = {seat: now - then for seat, then in since.items()} if since else {}
        link_facts = self.link.rtt_ms, not self.is_behind, self._watchers
        return Presence(away_s, None, *link_facts, is_known=since is not None)

    def propose(self) -> None:
        if own := self._stay.pending:
            self.link.send(messages.Propose(self._log.table, own.body, own.signature))

    def pulse(self) -> None:
        stay = self._stay
        self.link.beat(self._log, stay.now, stay.follow_turn(self.presence).reading(stay.now))
        self._fetch()
        self.propose()
        for chat in stay.chat.unheard.values():
            self.link.send(chat)

    def take(self, message: messages.Message) -> bool:
        """Return False once the host has left, and has nothing more to give."""
        stay, log = self._stay, self._log
        match message:
            case messages.Entries(log.table, entries):
                self._on_entries(entries)
            case messages.Landed(log.table, seq, digest):
                self._on_landed(seq, digest)
            case messages.Heartbeat(log.table):
                self._on_heartbeat(message)
            case messages.Chat(line, name, text):
                self.link.send(messages.Heard(line))
                if line not in stay.chat.recent:
                    stay.chat.hear(messages.Chat(line, clean_name(name), inert(text)))
            case messages.Heard(line):
                stay.chat.confirm(line)
            case messages.Ring(name, seats) if max(seats) < len(log.match.seats):
                stay.effects.append(messages.Ring(clean_name(name), seats))
            case messages.Bye(_, seq):
                self._host_head = max(self._host_head, seq)
                self._fetch()
                return self.is_behind
            case messages.Hello() | messages.Propose() | messages.Fetch() | messages.Want():
                raise ProtocolError(
                    Message("The other program sent a message that only a guest sends.")
                )
        return True  # The rest are left over from the handshake, or are about another table.

    def _on_heartbeat(self, beat: messages.Heartbeat) -> None:
        stay, log, link = self._stay, self._log, self.link
        if not self._agrees(beat.head, beat.digest) or not link.note_heartbeat(beat, stay.now):
            return
        is_first, seats = self.away_since is None, range(len(log.match.seats))
        self.away_since = {seat: stay.now - ms / 1000 for seat, ms in beat.away if seat in seats}
        self._watchers = beat.watchers
        if beat.head == log.head:
            timer = stay.follow_turn(self.presence)
            is_mover = log.match.owners(movers(log.match)) == {stay.key}
            has_restarted = is_first and beat.turn.spent_ms > timer.reading(stay.now).spent_ms
            timer.take(beat.turn, stay.now, trusted=has_restarted or not is_mover)
        link.showdown.on_heartbeat(log, log.host, beat, stay.now)
        is_withheld = link.showdown.has_run_out(log, log.host)
        if is_withheld and not self._is_withheld:
            stay.effects.append(effects.ShowdownWithheld())
        self._is_withheld = is_withheld
        stay.effects.append(effects.PresenceChanged())

    def _on_landed(self, seq: int, digest: bytes) -> None:
        # A proposal stays pending until the log has it, so it is the one that is meant.
        if (own := self._stay.pending) and seq == self._log.head + 1:
            self._on_entries((Entry(seq, own.author, own.body, own.signature, digest),))
        else:
            self._agrees(seq, digest)

    def _on_entries(self, entries: tuple[Entry, ...]) -> None:
        stay, log, objection = self._stay, self._log, None
        fresh: list[Logged] = []
        for entry in entries:
            if entry.seq > log.head + 1:
                break
            try:
                if entry.seq <= log.head:
                    if entry.seq == 0 or entry != log.entries[entry.seq - 1]:
                        fact = Message(
                            "Entry {seq} differs from the one that the host sent before.",
                            seq=entry.seq,
                        )
                        raise BadEntry(entry.seq, fact)
                elif objection := self._objection(item := log.extend(entry)):
                    log.cut_back(entry.seq - 1)
                    break
                else:
                    fresh.append(item)
            except (BadEntry, Unsupported) as error:
                self.fault = entry.seq, problem_in(entry.seq, error), entry
                break
        if fresh:
            stay.effects += [effects.Save(tuple(fresh)), *fresh]
            stay.settle_pending(fresh)
        if objection:
            stay.refused.add((self.link.key, log.table))
            raise ProtocolError(objection)
        if not self.fault:
            if self._fetching is not None and self._fetching <= log.head:
                self._fetch()
            self._notice_head(entries[-1].seq)

    def _objection(self, item: Logged) -> str | None:
        """Say why to stop following a host, if no honest one would send this entry."""
        stay, before, after = self._stay, item.before, item.after
        if not before or item.entry.author == stay.key:
            return None
        if isinstance(item.action, Takeover) or before.host != self.link.key:
            return Message("The other program sent a takeover, though it is the host and is here.")
        away = after.stand_ins
        if away and away.keys() & set(before.people_of(Party(stay.key))) - before.idle:
            return Message("The other program gave your seat to a bot while you are here.")
        own = stay.pending and stay.pending.action
        if after.host == stay.key and isinstance(own, Leave) and own.is_forced:
            # A host has to play on.
            return Message("The other program sent a handover while your hand is known to others.")
        return None

    def _agrees(self, seq: int, digest: bytes) -> bool:
        if seq <= self._log.head and digest != self._log.digest_at(seq):
            self.fault = (
                seq,
                Message("Entry {seq} has a different digest at the host.", seq=seq),
                None,
            )
        else:
            self._notice_head(seq)
        return not self.fault

    def _notice_head(self, head: int) -> None:
        self._host_head = max(self._host_head, head)
        if self.is_behind and self._fetching is None:
            self._stay.effects.append(effects.GapDetected(self._log.head + 1, self._host_head))
            self._fetch()

    def _fetch(self) -> None:
        self._fetching = self._log.head + 1 if self.is_behind else None
        if self._fetching:
            self.link.send(messages.Fetch(self._log.table, self._fetching))


def problem_in(seq: int, error: BadEntry | Unsupported) -> str:
    if isinstance(error, BadEntry):
        return str(error)
    return sentences(Message("Entry {seq} cannot be read.", seq=seq), str(error))
