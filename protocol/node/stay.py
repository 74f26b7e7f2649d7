"""What a node has whatever its role: its key, room, table and links, and its effects."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import count, islice
from typing import Any

from engines.words import Message
from protocol import limits
from protocol.actions import Action, DeckWork, Rename
from protocol.deck.joint import JointDeck
from protocol.entries import Entry, Logged
from protocol.keys import Entropy
from protocol.match.match import Party
from protocol.match.stand_ins import is_urgent
from protocol.node import effects, messages
from protocol.node.chat import ChatLog
from protocol.node.dealer import Dealer
from protocol.node.joint_dealer import JointDealer
from protocol.node.kept import Archive, Kept, Place
from protocol.node.link import Link
from protocol.node.turn import Presence, TurnTimer
from protocol.refusals import NotAllowed
from protocol.room import phones
from protocol.room.line import Ticket
from protocol.room.room import Person, Room
from protocol.text import clean_name

_ENTRY_OVERHEAD_BYTES = 150  # Its number, key, signature and digest, packed.
_FRAME_OVERHEAD_BYTES = 200  # The message around the entries, and a seal around that.


def one_frame_of(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    batch, space = [], limits.MAX_FRAME_BYTES - _FRAME_OVERHEAD_BYTES
    for entry in islice(entries, limits.MAX_ARRAY_ITEMS):
        if (space := space - len(entry.body) - _ENTRY_OVERHEAD_BYTES) < 0:
            break
        batch.append(entry)
    return tuple(batch)


class Stay:
    def __init__(
        self, kept: Kept, name: str, archive: Archive, entropy: Entropy, now: float
    ) -> None:
        self.identity, self.key, self.membership = kept.identity, kept.identity.key, kept.membership
        self.archive, self.entropy, self.now = archive, entropy, now
        self.effects: list[effects.Effect] = []
        self.links: dict[int, Link] = {}
        self.link_numbers, self.ask_ids = count(1), count(1)
        self.chat = ChatLog(kept.chat, self.effects, now)
        self.refused: set[tuple[bytes, bytes | None]] = set()
        """Each host that has done what no honest host does, with the table at which it did."""
        self.doubted: set[tuple[bytes, bytes]] = set()
        """Likewise, but it may have had an excuse, and is heard again once it is backed."""
        self.shunned: set[bytes] = set()
        """The terms whose hosts have lost entries that this node has, until it hosts itself."""
        self.port = 0
        """Where it listens, or last did."""
        self.cut_off_at: float | None = now
        """When it lost its host. None while it has one, or is the host."""
        self.leave_by: float | None = None
        self.is_shown = False
        """Whether AtTable has been told yet."""
        self._name = clean_name(name)
        self._sit(kept)

    def _sit(self, kept: Kept) -> None:
        self.log, self.exposure, self.pending = kept.log, kept.exposure, None
        self.room = kept.room or Room(kept.log.table, kept.log.table)
        self.dealer: Dealer = JointDealer(self.identity, self.log, self.entropy, self._label_of)
        self.timer = TurnTimer(self.log, kept.turn, self.room.clock_ms, self.now)
        self.queued: Action | None = None
        """An urgent action, which goes as soon as `pending` is out of its way."""
        if kept.pending and kept.pending.seen <= self.log.head:
            with suppress(NotAllowed):  # It landed, or was ruled out, before the restart.
                self.log.judge(kept.pending)
                self.pending = kept.pending

    def _label_of(self, browser: int) -> bytes:
        found = (person for person in self.room.members if person.keep == browser)
        return next((phones.label_of(self.room, phone) for phone in found), phones.NO_LABEL)

    def seeds_of(self, phone: Person) -> list[bytes]:
        """List what one of this host's phones must keep: this deal's seed, and last the next's."""
        match, labels = self.log.match, [phones.label_of(self.room, phone)]
        seat, deck = match.browsers.get(phone.keep), match.deck
        is_own = seat in match.seats_of(self.key) and not match.result
        if seat is not None and is_own and isinstance(deck, JointDeck) and deck.hand_of(seat):
            lock = deck.with_hands.locks.get(seat)
            labels = [lock.label, *labels] if lock and [lock.label] != labels else labels
        return [phones.seed_for(self.identity, label) for label in labels]

    def move_to(self, kept: Kept, unsaved: Sequence[Logged], known: int) -> None:
        """Go to another of the room's tables, of which the entries up to `known` are no news."""
        self.rule_out(Message("The table had changed."))
        left, self.membership = self.log.match if self.log.head else None, kept.membership
        self._sit(kept)
        save = effects.SaveTable(self.room, self.membership, tuple(unsaved), self.chat.kept, left)
        self.effects += [save, effects.AtTable(known)]
        self.is_shown = True

    def show(self, known: int | None = None) -> None:
        if not self.is_shown:
            self.is_shown = True
            self.effects.append(effects.AtTable(self.log.head if known is None else known))

    def save_room(self, room: Room) -> None:
        self.room = room
        self.effects.append(effects.SaveRoom(room, self.membership))

    @property
    def is_member(self) -> bool:
        return bool(self.room.line)

    @property
    def is_rooms_host(self) -> bool:
        """Whether the last term that it knows of is its own, and it is fit to go on with it."""
        return self.room.host == self.key and not self.membership.is_restored

    @property
    def only_watches(self) -> bool:
        me = self.room.with_key(self.key)
        return bool(me and not self.room.could_host(me))

    def is_ahead_of(self, other: Room) -> bool:
        """Whether its game is under way at a later table than another host has come to."""
        return other.tables < self.room.tables and bool(self.log.head) and self.log.match.playing

    def name_of(self, browser: int = 0) -> str:
        log, party = self.log, Party(self.key, browser)
        if log.head and (log.match.places_of(party) or party == Party(log.host)):
            return log.match.name_of(*party)
        people = self.room.of_party(party)
        return people[0].name if people else self._name

    def renaming(self, person: Person, name: str) -> Rename:
        """Make the host's entry for someone's new name. Raises NotAllowed."""
        rename = Rename(person.name, clean_name(name))
        if rename.new == rename.old:
            raise NotAllowed(Message("That is your name already."))
        self.room.require_free(rename.new, person, self.log.match.names)
        self.log.follow(self.log.host, rename, self.log.head)
        return rename

    def presence_without_link(self) -> Presence:
        if self.cut_off_at is None:  # It is following its host to another table.
            return Presence(in_step=False, is_known=False)
        log, gone_s = self.log, self.now - self.cut_off_at
        hosts = log.match.seats_of(log.host) if log.head and log.host != self.key else []
        return Presence(dict.fromkeys(hosts, gone_s), gone_s)

    def dial(self, places: Iterable[Place]) -> None:
        """Dial those of the places that have no link yet."""
        busy = {link.place for link in self.links.values()}
        for place in [place for place in dict.fromkeys(places) if place not in busy]:
            number = next(self.link_numbers)
            self.links[number] = Link(number, place, self.effects, self.now)
            self.effects.append(effects.Dial(number, place))

    def close(self, *links: Link) -> None:
        for link in links:
            if self.links.pop(link.number, None):
                link.close()

    def hello(self, backing: bytes, *, for_all: bool, **more: Any) -> messages.Hello:
        tables = self.archive.tables() if for_all else {}
        tables.pop(self.log.table, None)
        asked = [*tables.items(), (self.log.table, self.log.head)][-limits.MAX_TABLES_ASKED :]
        return messages.Hello(tuple(asked), self.name_of(), backing, **more)

    def welcome(
        self, hello: messages.Hello, ticket: Ticket | None = None, secret: bytes | None = None
    ) -> messages.Welcome:
        log, asked = self.log, dict(hello.tables)
        at_present = asked.pop(log.table, 0)
        saved = self.archive.tables() if asked else {}
        earlier = [(table, saved[table], seq) for table, seq in asked.items() if table in saved]
        heads = tuple(
            messages.Head(table, head, self.digest_at(table, min(head, seq)))
            for table, head, seq in [*earlier, (log.table, log.head, at_present)]
        )
        return messages.Welcome(self.room, heads, ticket, secret, hello.changes)

    def digest_at(self, table: bytes, seq: int) -> bytes:
        found = self._entries(table, seq, 1) if seq else ()
        return next((entry.digest for entry in found), table)

    def serve(self, link: Link, fetch: messages.Fetch) -> None:
        if batch := one_frame_of(self._entries(fetch.table, fetch.first, limits.MAX_ARRAY_ITEMS)):
            link.send(messages.Entries(fetch.table, batch))

    def _entries(self, table: bytes, first: int, most: int) -> Iterable[Entry]:
        if table == self.log.table:
            return self.log.entries[first - 1 : first - 1 + most]
        return self.archive.entries(table, first, most)

    def check(self, action: Action) -> None:
        """Raise NotAllowed if a guest could neither sign nor queue this action."""
        if self.pending and (self.queued or not is_urgent(self.log.match, action)):
            raise NotAllowed(
                Message("What you did last has not reached the host yet. Wait for it.")
            )
        self.log.require_room_for(self.key, action)
        self.log.follow(self.key, action, self.log.head)

    def pend(self, action: Action) -> bool:
        """Sign a guest's action, or queue it and return False. Raises NotAllowed."""
        if self.pending:
            self.check(action)
            self.queued = action
            return False
        self.pending = self.log.propose(self.identity, action)
        # Saved first: no screen may show what a crash could lose, and an heir must know all that
        # its old host could have had from it. Deck work would simply be done again.
        if not isinstance(action, DeckWork):
            self.effects.append(effects.SavePending(self.pending))
        return True

    def settle_pending(self, fresh: Iterable[Logged]) -> None:
        if not (pending := self.pending):
            return
        if pending.signature in [item.entry.signature for item in fresh]:
            self.pending = None
            return
        try:
            self.log.judge(pending)
        except NotAllowed as error:
            self.rule_out(str(error))

    def rule_out(self, reason: str) -> None:
        if self.pending:
            self.effects.append(effects.RuledOut(self.pending.action, reason))
            self.pending = None

    def remedy(self) -> Action | None:
        """Find what must be logged before any dealing, because of entries that were set aside."""
        if self.exposure and (remedy := self.exposure.remedy(self.log, self.key)):
            with suppress(NotAllowed):
                self.log.require_room_for(self.key, remedy)
                return remedy
        return None

    def offer_queued(self, offer: Callable[[Action], None]) -> bool:
        """Offer the queued action, and return whether there was one."""
        action, self.queued = self.queued, None
        if not action:
            return False
        try:
            offer(action)
        except NotAllowed as error:
            self.effects.append(effects.RuledOut(action, str(error)))
        return True

    def follow_turn(self, presence: Callable[[], Presence]) -> TurnTimer:
        if self.log.head:
            self.timer.follow(self.log.match, self.room.clock_ms, presence, self.now)
        return self.timer
