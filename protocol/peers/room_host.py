"""A host that keeps a room: it lets latecomers wait, tells the score, and leads on to new tables.

The room is saved before anyone is told of it.
"""

import math
from collections.abc import Iterable
from typing import Protocol

from msgspec.structs import replace

from protocol import limits
from protocol.actions import Admit, Keep, Player
from protocol.entries import Entry, Logged
from protocol.keys import Entropy, Identity
from protocol.log import Log
from protocol.match.match import Party
from protocol.peers import absence, effects, messages
from protocol.peers.boxes import boxed
from protocol.peers.guest_link import GuestLink, one_frame_of, tell_all
from protocol.peers.host import Host
from protocol.refusals import NotAllowed
from protocol.room import seating
from protocol.room.room import Person, Room
from protocol.text import looks
from protocol.wire import ProtocolError


class EarlierTables(Protocol):
    """Those of the room that this peer has hosted."""

    def identity_at(self, table: bytes) -> Identity | None: ...

    def entries_at(self, table: bytes, after: int) -> Iterable[Entry]: ...

    def takeovers_at(self, table: bytes) -> tuple[Entry, ...]: ...


class RoomHost(Host):
    room: Room

    def __init__(
        self,
        identity: Identity,
        log: Log,
        secret: bytes | None,
        entropy: Entropy,
        now: float,
        *,
        room: Room,
        earlier: EarlierTables,
        is_new_table: bool = False,
    ) -> None:
        """With `is_new_table`, those whom the room has as here are on their way."""
        super().__init__(identity, log, secret, entropy, now)
        self._earlier = earlier
        self._told: Room | None = None
        self._is_stale = True
        self._nudged_at: dict[Party, float] = {}
        self._arrivals_end_at = now + limits.ARRIVING_S
        self.room = replace(seating.in_step(room, log) if log.head else room, has_ended=False)
        self._browsers = {p.link: p.party(identity.key) for p in self.room.people if p.link}
        for person in self.room.people:
            if not person.is_at_keyboard:
                self._away_since[party := person.party(identity.key)] = now
                if is_new_table and not person.is_away:
                    self._arriving.add(party)

    def edit(self, room: Room, now: float) -> list[effects.Effect]:
        """Make a change to the room that is the host's to make."""
        self.room, self._is_stale = room, True
        return self._flush(now)

    def want(self, want: messages.Want, now: float, browser: int = 0) -> list[effects.Effect]:
        """For the host's own people, or one of its browsers. Raises NotAllowed."""
        self._grant(Party(self.identity.key, browser), want, now)
        return self._flush(now)

    def move_on(self, title: str, now: float) -> list[effects.Effect]:
        """Hang up on everyone, because the room's next table is ready. It ends with Left."""
        self._effects += [g.send(messages.Bye("moved", self.log.head)) for g in self._guests()]
        self._leave_by, self._is_stale = now, False
        return self._flush(now)

    def leave(
        self, now: float, patience_s: float = limits.LEAVING_TIMEOUT_S
    ) -> list[effects.Effect]:
        is_host = self.log.head and not self._stopped and self.log.host == self.identity.key
        match = self.log.match if is_host else None
        if match and (match.result or (self.room.score.games and not match.started)):
            self.room = replace(self.room, has_ended=True)
            self._refresh(now)
        return super().leave(now, patience_s)

    def _name_of(self, browser: int) -> str:
        people = self.room.of_party(self.identity.key, Party(self.identity.key, browser))
        return people[0].name if people else super()._name_of(browser)

    def _person_for(self, hello: messages.Hello) -> Person | None:
        """By their key; or by their name, for someone with no seat who has had to join afresh."""
        returning = (
            person
            for person in self.room.members
            if person.key and looks(hello.name) in map(looks, (person.name, person.returns_as))
            if person.seat is None and person.party(self.identity.key) in self._away
        )
        return self.room.with_key(hello.key) or next(returning, None)

    def _is_unwelcome(self, key: bytes) -> bool:
        person = self.room.with_key(key)
        return super()._is_unwelcome(key) or bool(person and person.is_removed)

    def _wants_seat(self, hello: messages.Hello) -> bool:
        person = self._person_for(hello)
        is_redial = person and person.key == hello.key and not person.returns_as
        return person.wants_seat if person and is_redial else not hello.watch

    def _may_wait(self, hello: messages.Hello) -> bool:
        person = self.room.with_key(hello.key)
        # In a room's first lobby, someone whose seat went to another never had a part in it.
        belongs = person and (self.room.tables or not person.returns_as)
        return hello.waits or hello.watch or bool(belongs)

    def _seat_for(self, hello: messages.Hello) -> int | None:
        person = self._person_for(hello)
        if person and person.waiting_seat is not None:
            return person.waiting_seat
        return min(self._open_seats, default=None)

    def _name_for(self, hello: messages.Hello) -> str:
        person = self._person_for(hello)
        return person.name if person else self.room.free_name(hello.name, self.log.match.names)

    def _seat_or_watch(self, guest: GuestLink, hello: messages.Hello, now: float) -> bool:
        self._take_stock(now)
        person, wants_seat = self._person_for(hello), self._wants_seat(hello)
        if not super()._seat_or_watch(guest, hello, now):
            return False
        back = Person(guest.name, hello.key, wants_seat=wants_seat)
        if person:
            if person.key != hello.key:
                del self._away_since[Party(person.key)]
            people = (back if other == person else other for other in self.room.people)
            self.room = replace(self.room, people=tuple(people))
        else:
            self.room = self.room.adding(back)
        return True

    def _on_hello(self, guest: GuestLink, hello: messages.Hello, now: float) -> None:
        is_arriving = not guest.established
        super()._on_hello(guest, hello, now)
        if is_arriving and guest.established:
            told = self._told
            self._refresh(now)
            if told is self._told:
                self._effects.append(guest.tell(messages.RoomNews(self.room)))
            self._effects += map(guest.tell, self.chat)

    def _on_frame(self, link: int, message: messages.Message | None, now: float) -> None:
        guest = self._guest_links[link]
        is_allowed = guest.established
        if isinstance(message, messages.Where) and not guest.established:
            self._direct(guest, message, now)
        elif isinstance(message, messages.Want) and is_allowed:
            if not guest.frames.spend(now):
                raise ProtocolError("too many messages")
            if self._asks[guest.key if self._seated(guest.key) else b""].spend(now):
                try:
                    self._grant(Party(guest.key), message, now)
                except NotAllowed:
                    return  # Its own program has checked, so the table has only moved on.
        else:
            super()._on_frame(link, message, now)

    def _direct(self, guest: GuestLink, where: messages.Where, now: float) -> None:
        if not guest.wheres.spend(now):
            raise ProtocolError("too many messages")
        person, old_host = self.room.with_key(where.key), self._earlier.identity_at(where.table)
        if not old_host or (self._secret and not person):
            self._drop(guest.number, "closed", now)
            return
        directions = messages.Directions(None, None, ())
        if not (person and person.is_removed):
            entries = (
                one_frame_of(self._earlier.entries_at(where.table, where.head)) if person else ()
            )
            directions = messages.Directions(self.log.table, self._secret, entries)
        box = boxed(directions, old_host, where.key, self._entropy)
        self._effects.append(guest.send(messages.Moved(box)))

    def _grant(self, party: Party, want: messages.Want, now: float) -> None:
        match, people = self.log.match, self.room.of_party(self.identity.key, party)
        seats = match.people_of(party)
        if want.what in ("sit", "stand"):
            for person in people:
                self.room = self.room.changing(person, wants_seat=want.what == "sit")
            if want.what == "stand" and party != Party(self.identity.key):
                self._enter(*absence.vacating(match, party, keeps_link=False))
            self._is_stale = True
        elif want.what == "nudge" and seats and (slow := match.holding_up(party)):
            if now < self._nudged_at.get(party, -math.inf) + limits.NUDGE_S - limits.PULSE_S:
                raise NotAllowed("You have just nudged. Give them a moment.")
            self._nudged_at[party] = now
            self._ring(messages.Ring("nudge", match.names[seats[0]], slow))
        elif want.what == "rematch" and seats and match.waits_only_for(self._away):
            self._effects.append(effects.RematchWanted())

    def _ring(self, ring: messages.Ring) -> None:
        self._effects.append(ring)
        self._effects += [guest.send(ring) for guest in self._guests()]

    def _publish(self, logged: Logged, sender: GuestLink | None = None) -> None:
        super()._publish(logged, sender)
        before, after = logged.before, logged.after
        if not (before and before.playing and after.playing and before.seats is after.seats):
            self._is_stale = True

    def _drop(self, link: int, why: effects.LossReason, now: float, detail: str = "") -> None:
        guest = self._guest_links[link]
        super()._drop(link, why, now, detail)
        if guest.established and (person := self.room.with_key(guest.key)):
            self._away_since.setdefault(Party(guest.key), now)
            if why == "left" and self._leave_by is None:
                self.room = self.room.changing(person, returns_as=person.returns_as or person.name)

    def _pulse(self, now: float) -> None:
        if self._arriving and now >= self._arrivals_end_at:
            self._arriving.clear()
            self._effects.append(effects.PresenceChanged())
        super()._pulse(now)

    def _flush(self, now: float) -> list[effects.Effect]:
        is_stale = self._is_stale or any(type(e) is effects.PresenceChanged for e in self._effects)
        if is_stale and self.log.head and self._leave_by is None and not self._stopped:
            for guest in self._guests():
                if self._is_unwelcome(guest.key):
                    self._dismiss(guest, "removed", now)
            self._refresh(now)
        return super()._flush(now)

    def _refresh(self, now: float) -> None:
        self._take_stock(now)
        while self._seat_someone():
            self._take_stock(now)
        self._is_stale = False
        if self.room != self._told:
            self.room = self._told = replace(self.room, changes=self.room.changes + 1)
            self._effects += [effects.SaveRoom(self.room), effects.RoomChanged(self.room)]
            self._effects += tell_all(self._guests(), messages.RoomNews(self.room))

    def _take_stock(self, now: float) -> None:
        room, key = seating.in_step(self.room, self.log), self.identity.key
        # A browser's number changes with its seat, and a new link's page has yet to be opened.
        was, self._browsers = self._browsers, {p.link: p.party(key) for p in room.people if p.link}
        for link, party in self._browsers.items():
            if link not in was:
                self._away_since[party] = now
                if (person := room.with_link(link)) and person.came_by_door:
                    self._arriving.add(party)
                    self._arrivals_end_at = now + limits.ARRIVING_S
            elif party != was[link] and was[link] in self._away_since:
                self._away_since[party] = self._away_since.pop(was[link])
                if was[link] in self._arriving:
                    self._arriving.add(party)
        away = self._away
        # Nobody is told the address of someone who could not become the host.
        heirs = self.log.match.members.keys() | self.log.match.former_hosts.keys()
        addresses = {guest.key: guest.address for guest in self._guests()}
        people = [
            replace(
                person,
                is_away=person.party(key) in away or person.is_removed,
                address=addresses.get(person.key, person.address) if person.key in heirs else "",
            )
            for person in room.people
        ]
        self.room = replace(room, people=tuple(p for p in people if not self._is_forgotten(p)))

    def _is_forgotten(self, person: Person) -> bool:
        """Someone who quit, with no seat and no score, leaves no trace."""
        has_quit = person.is_away and person.returns_as and not person.is_removed
        return bool(has_quit) and person.seat is None and not self.room.score.of(person.name).played

    @property
    def _open_seats(self) -> list[int]:
        match, waited_for = self.log.match, [person.waiting_seat for person in self.room.members]
        return [] if match.closed else [s for s in match.free_seats if s not in waited_for]

    def _seat_someone(self) -> bool:
        """In the lobby: a browser whose seat is kept for it, or else whoever is most due."""
        match, key = self.log.match, self.identity.key
        for person in self.room.members:
            if person.seat in match.kept and not person.is_away:
                assert person.seat is not None
                self._offer(Admit(person.seat, Player(key, person.name, browser=person.keep)))
                return True
        waiting = [p for p in self.room.waiting if not p.is_at_keyboard and p.waiting_seat is None]
        if not (waiting and self._open_seats):
            return False
        person, seat = waiting[0], self._open_seats[0]
        if person.link:
            self._offer(Keep(seat))
            self.room = self.room.changing(person, keep=self.log.head)
        else:
            self._offer(Admit(seat, Player(person.key, person.name)))
        return True
