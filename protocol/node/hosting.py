"""The role that keeps the room: it lets people in, seats them, and leads them from table to table.

A game on one computer is a host with no guests. The room is saved before anyone is told of it.
"""

import math
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from engines.words import Message
from protocol import limits
from protocol.actions import Action, Handover, Keep
from protocol.match.match import Party
from protocol.node import absence, effects, messages, succession
from protocol.node.admission import Admission
from protocol.node.guests import Guest, Guests
from protocol.node.handshake import protocol_clash
from protocol.node.kept import Kept, KeptTurn
from protocol.node.link import Link, Phase
from protocol.node.numbering import Numbering
from protocol.node.places import is_loopback, places_of
from protocol.node.role import CHANGING_HOST, Change, ToFollowing
from protocol.node.roster import Roster
from protocol.node.stay import Stay
from protocol.node.turn import Presence, movers
from protocol.refusals import NotAllowed
from protocol.room import seating
from protocol.room.line import Ticket
from protocol.room.room import Person, Room
from protocol.wire import ProtocolError, pack


class Hosting:
    def __init__(self, stay: Stay, roster: Roster) -> None:
        self.change: Change | None = None
        self.wake_at = stay.now + limits.RIVALS_S
        self.admission = Admission(stay, self._claim, self._hand_on)
        self._stay, self._roster, self._guests = stay, roster, Guests(stay)
        self._table = Numbering(stay, self._guests, roster)
        self._told: Room | None = None
        self._nudged_at: dict[Party, float] = {}
        self._clashes = limits.Allowance(limits.CLASH_RATE, stay.now)
        stay.room, stay.cut_off_at, stay.shunned = replace(stay.room, has_ended=False), None, set()
        stay.chat.unheard.clear()  # Each guest is told the recent lines as it arrives.
        self._table.begin()

    @property
    def is_handing_over(self) -> bool:
        return self._stay.log.host != self._stay.key

    @property
    def _is_closing(self) -> bool:
        return self._stay.leave_by is not None or self.is_handing_over

    @property
    def misses_anyone(self) -> bool:
        return bool(self._roster.away)

    def presence(self) -> Presence:
        stay, players = self._stay, self._guests.players
        behind, away = stay.log.match.seats_behind, self._roster.away
        return Presence(
            {seat: stay.now - at for party, at in away.items() for seat in behind(party)},
            rtt_ms=max((g.link.rtt_ms for g in players if g.link.rtt_ms is not None), default=None),
            in_step=not any(guest.is_behind for guest in players),
            watchers=len(self._guests.by_key) - len(players),
        )

    def check(self, action: Action) -> None:
        if isinstance(action, Handover) and not self._could_host(action.heir):
            raise NotAllowed(Message("Only someone who is here, and plays, can become the host."))
        self._table.check(action)

    def offer(self, action: Action) -> None:
        if not isinstance(action, Handover):
            self._table.offer(action)
            return
        self.check(action)
        stay, heir = self._stay, self._guests.by_key[action.heir]
        if is_loopback(heir.link.address):  # The heir can then have this port.
            stay.effects.append(effects.StopListening())
        self._table.offer(action)
        # It stays until everyone has the entry, as a host that quits does.
        self.wake_at = stay.now + limits.LEAVING_TIMEOUT_S

    def _could_host(self, key: bytes) -> bool:
        person = self._stay.room.with_key(key)
        return bool(key in self._guests.by_key and person and self._stay.room.could_host(person))

    def spread(self, chat: messages.Chat) -> None:
        if self.is_handing_over:
            self._stay.chat.unheard[chat.id] = chat
        else:
            self._guests.tell_all(chat)

    def edit(self, room: Room) -> None:
        for person in room.members:
            if person.came_by_door and not self._stay.room.with_link(person.link):
                self._roster.expect(person.link)
        self._stay.save_room(room)  # Before anyone is sent away.

    def page_came(self, link: int, seeds: Sequence[bytes]) -> None:
        stay, match = self._stay, self._stay.log.match
        if not (person := stay.room.with_link(link)):
            return
        if [*seeds[-1:]] != stay.seeds_of(person)[-1:]:  # It may have given that to another host.
            stay.save_room(stay.room.changing(person, seeds=person.seeds + 1))
        if (seat := match.browsers.get(person.keep)) is not None and seat in match.stranded:
            self._table.enter(*filter(None, [stay.dealer.follow(match, seat, seeds)]))
        self._roster.come(link)
        self._table.welcome_back(stay.room.party_of(person))
        self._note_presence()

    def page_went(self, link: int, silent_s: float) -> None:
        self._roster.go(link, self._stay.now - silent_s)
        self._note_presence()

    def answer(self, ask: int, *, yes: bool) -> None:
        if self._is_closing:
            raise NotAllowed(CHANGING_HOST)
        if link := self.admission.answer(ask, yes=yes):
            self._dismiss(link, "refused")

    def open_next(self, lineup: seating.Lineup) -> None:
        stay = self._stay
        if self.is_handing_over:
            raise NotAllowed(CHANGING_HOST)
        terms, is_local = (stay.identity, lineup, stay.entropy(16)), not stay.membership.place
        log, room = seating.next_table(stay.room, stay.log, *terms, local=is_local)
        stay.move_to(Kept(stay.identity, log, stay.membership, room), log.since(0), log.head)
        self._table, self._nudged_at = Numbering(stay, self._guests, self._roster), {}

    def end_evening(self) -> None:
        stay, match = self._stay, self._stay.log.match
        is_between_games = match.result or (stay.room.score.games and not match.started)
        if is_between_games and not self.is_handing_over:
            stay.room = replace(stay.room, has_ended=True)
            self._tell_room()

    @property
    def has_work(self) -> bool:
        stay = self._stay
        if self.is_handing_over:
            return not (self._guests.by_key or stay.leave_by)
        return bool(stay.queued or stay.dealer.owes(stay.log.match) or self._table.chore())

    def work(self) -> None:
        stay = self._stay
        if self.is_handing_over:
            self.wake()
        elif not stay.offer_queued(self._table.offer):
            self._table.offer(self._table.chore() or stay.dealer.work(stay.log.match))

    def wake(self) -> None:
        """Look for a rival among those who are away, or end a handover."""
        stay, own = self._stay, self._stay.membership
        self.wake_at = stay.now + limits.RIVALS_S
        if self.is_handing_over and not stay.leave_by:
            self.change = ToFollowing(patience_s=limits.HANDOVER_S)
        elif own.place and not self._is_closing:
            away = (person for person in stay.room.members if person.is_away)
            stay.dial(place for place in places_of(away, stay.room, own) if place != own.place)

    def pulse(self) -> None:
        stay = self._stay
        self.admission.end_those_due(math.inf if self._is_closing else stay.now)
        if self._roster.stop_expecting():
            self._note_presence()
        if self._is_closing:
            stay.close(*(link for link in stay.links.values() if link.phase is not Phase.LIVE))
        else:
            self._table.close_if_withheld()
            self._beat(self._guests.all)
        turn = stay.timer.reading(stay.now)
        is_due = turn.lasted_ms // 1000 % 5 == 4 and movers(stay.log.match)
        if is_due or stay.timer.running_since is not None or stay.leave_by:
            stay.effects.append(KeptTurn(stay.log.head, turn))
        for guest in self._guests.all:
            guest.resend(guest.unheard.values())
            if self._is_closing and not guest.unheard:
                # The guest hangs up once it has this entry, so a lost last move is still repaired.
                guest.link.send(messages.Bye("left", stay.log.head))

    def take(self, link: Link, message: messages.Message) -> None:
        stay, guest = self._stay, self._guests.on(link)
        match message:
            case messages.Propose(table) if guest:
                # A guest keeps what is ignored here, and sends it to whoever hosts next.
                if table == stay.log.table and not self._is_closing:
                    self._table.on_propose(guest, message)
            case messages.Heartbeat() if guest:
                self._guests.on_heartbeat(guest, message)
            case messages.Fetch() if guest:
                stay.serve(link, message)
            case messages.Heard() if guest:
                guest.on_heard(message)
            case messages.Bye("diverged", seq):
                self.drop(
                    link, "diverged", Message("The two copies differ at entry {seq}.", seq=seq)
                )
            case messages.Bye():
                self.drop(link, "left")
            case _ if link.place:
                self._on_rival(link, message)
            case _ if self.is_handing_over:
                pass
            case messages.Chat() if guest:
                self._guests.on_chat(guest, message)
            case messages.Want() if guest:
                with suppress(NotAllowed):  # Its own program has checked, so play has moved on.
                    if self._guests.may_ask(guest):
                        self.want(message, Party(guest.key))
            case messages.Bring() if guest:
                if self._guests.may_ask(guest) and succession.shows_restore(stay, message):
                    stay.membership = replace(stay.membership, is_restored=True)
                    stay.save_room(stay.room)
                    stay.effects.append(effects.FoundRestored())
                    self.change = ToFollowing()
            case _ if not self._is_closing:
                self._at_the_door(link, message)

    def _at_the_door(self, link: Link, message: messages.Message) -> None:
        match message:
            case messages.Version():
                if self._clashes.spend(self._stay.now):
                    self._stay.effects.append(protocol_clash(message))
                self.drop(link, "left")
            case messages.Call():
                self.admission.on_call(link, message)
            case messages.Knock() | messages.Confirm() | messages.Disclose():
                if why := self.admission.take(link, message):
                    self._dismiss(link, why)
            case messages.Claim() if link.phase is not Phase.LIVE:
                self._on_rival(link, message)
            case messages.Hello() if link.phase in (Phase.ADMITTED, Phase.LIVE):
                self._on_hello(link, message)
            case _:
                raise ProtocolError(
                    Message("The other program sent a message that makes no sense here.")
                )

    def _on_rival(self, link: Link, message: messages.Message) -> None:
        """Each host shows its claim to the other, and the one that loses gives way."""
        stay = self._stay
        match message:
            case messages.Reply() if stay.room.knows(link.key):
                link.send(self._claim())
            case messages.Reply(gate="member"):
                pass  # Its claim is on the way, and may show who it is.
            case messages.Claim() if succession.is_credible(stay, link, message):
                link.send(own := self._claim())
                self.drop(link, "closed")
                if message.is_gathering or self._is_closing or not succession.loses(own, message):
                    pass
                elif link.place:
                    self.change = ToFollowing(link.place, limits.HANDOVER_S)
                else:  # It gives way only to a host that it can reach.
                    stay.dial([(link.address, message.port)])
            case _:
                self.drop(link, "closed")

    def _claim(self) -> messages.Claim:
        room, absent = self._stay.room, self._roster.absent
        company = [p for p in room.members if not p.key and room.party_of(p) not in absent]
        backers = {guest.key: guest.backer for guest in self._guests.all}
        return succession.claim_of(self._stay, backers, company)

    def _on_hello(self, link: Link, hello: messages.Hello) -> None:
        stay, is_arriving = self._stay, link.phase is Phase.ADMITTED
        was_away = Party(link.key) in self._roster.away or link.key in self._guests.by_key
        if is_arriving and not self._let_in(link, hello):
            return
        guest, is_seated = self._guests.by_key[link.key], link.key in stay.log.match.seat_keys
        link.send(stay.welcome(hello, guest.backer.ticket, stay.membership.secret))
        guest.owed_head = 0
        if is_arriving:
            for line in stay.chat.lines:
                guest.tell(line, pack(line))
            if was_away and is_seated:
                stay.effects.append(effects.LinkRestored(link.key))
        self._beat(self._guests.all if is_arriving and is_seated else [guest])

    def _let_in(self, link: Link, hello: messages.Hello) -> bool:
        stay = self._stay
        if twin := self._guests.by_key.get(link.key):
            if twin.link.number > link.number:  # A late hello on a link that the guest gave up.
                self.drop(link, "closed")
                return False
            self._dismiss(twin.link, "replaced")
        person = stay.room.with_key(link.key)
        wants_seat = person.wants_seat if person and not hello.is_joining else hello.wants_seat
        has_place = person and (person.seat, person.waiting_seat) != (None, None)
        needs_seat = wants_seat and not has_place
        if needs_seat and not seating.open_seats(stay.room, stay.log.match):
            self._table.enter(*absence.making_room(stay.log.match, self._roster.away))
        match = stay.log.match
        gets_seat = has_place or (needs_seat and seating.open_seats(stay.room, match))
        has_space = person or stay.room.gone or not stay.room.is_full
        if person and person.is_removed:
            self._dismiss(link, "removed")
        elif needs_seat and not (gets_seat or person or hello.waits):
            self._dismiss(link, "shut" if match.closed and match.free_seats else "full")
        elif not (gets_seat or (has_space and self.presence().watchers < limits.MAX_WATCHERS)):
            self._dismiss(link, "crowded")
        else:
            if not person:
                # Only a name that was knocked with has been checked against the removed.
                taken = [*match.names, *(p.name for p in stay.room.people if not link.name)]
                person = Person(stay.room.free_name(link.name or hello.name, taken), link.key)
                stay.room = stay.room.adding(person)
            stay.room = stay.room.changing(person, wants_seat=wants_seat)
            link.enter(Phase.LIVE)
            self._roster.come(link.key)
            self._table.welcome_back(Party(link.key))
            self._note_presence()
            self._tell_room({link.key: link.address})
            ticket = link.ticket or Ticket.given(stay.identity, stay.room.id, link.key)
            self._guests.by_key[link.key] = Guest(link, hello.backing, ticket)
        return link.phase is Phase.LIVE

    def _hand_on(self, person: Person, key: bytes | str) -> None:
        """The old key or link is shut out, and the new one has the name, and so the score."""
        stay = self._stay
        if isinstance(key, str):
            if (twin := stay.room.with_device(key)) and twin != person:
                party = stay.room.party_of(twin)
                self._table.enter(*absence.vacating(stay.log.match, party, keeps_link=False))
            stay.room = seating.in_step(stay.room, stay.log).giving_place(person.link, key)
            return
        seat = person.waiting_seat if stay.log.match.started or person.seat is None else person.seat
        self._table.enter(*absence.vacating(stay.log.match, Party(person.key)))
        heir = replace(person, key=key, seat=None, waiting_seat=seat, address="", port=0)
        stay.room = stay.room.removing(person).adding(heir)

    def want(self, want: messages.Want, party: Party) -> None:
        stay, match = self._stay, self._stay.log.match
        seats = match.people_of(party)
        if want.what in ("sit", "stand"):
            for person in stay.room.of_party(party):
                stay.room = stay.room.changing(person, wants_seat=want.what == "sit")
            if want.what == "stand" and party != Party(stay.key):
                self._table.enter(*absence.vacating(match, party, keeps_link=False))
        elif want.what == "name" and want.name:
            for person in stay.room.of_party(party)[:1]:
                self._table.offer(rename := stay.renaming(person, want.name))
                stay.room = stay.room.changing(person, name=rename.new)
        elif want.what == "nudge" and seats and (slow := match.holding_up(party)):
            if stay.now < self._nudged_at.get(party, -math.inf) + limits.NUDGE_S - limits.PULSE_S:
                raise NotAllowed(Message("You have just nudged. Give them a moment."))
            self._nudged_at[party] = stay.now
            stay.effects.append(ring := messages.Ring(match.names[seats[0]], slow))
            for guest in self._guests.all:
                guest.link.send(ring)
        elif want.what == "rematch" and seats and match.waits_only_for(self._roster.away):
            stay.effects.append(effects.RematchWanted())

    def drop(self, link: Link, why: effects.LossReason, detail: str = "") -> None:
        stay, guest = self._stay, self._guests.on(link)
        if link.phase is Phase.WAITING and why == "silent":
            link.send(messages.Bye("unanswered"))
        stay.close(link)
        self.admission.forget(link)
        if not guest:
            return
        del self._guests.by_key[guest.key]
        self._roster.go(guest.key, link.heard_at if why == "silent" else stay.now)
        if self._is_closing:
            return
        if is_seated := guest.key in stay.log.match.seat_keys:
            stay.effects.append(effects.LinkLost(guest.key, why, detail))
        if why == "left":
            self._table.gone_home.add(guest.key)
            self._table.enter(*absence.vacating(stay.log.match, Party(guest.key)))
            stay.room = seating.in_step(stay.room, stay.log).forgetting(guest.key)
        if is_seated and why != "replaced":
            self._beat(self._guests.all)
        self._note_presence()

    def end_step(self) -> None:
        """Tell the room, if this step may have changed it."""
        room = self._stay.room
        if (self._table.is_room_stale or room is not self._told) and not self._is_closing:
            for guest in [guest for guest in self._guests.all if room.has_removed(guest.key)]:
                self._dismiss(guest.link, "removed")
            self._tell_room()

    def _tell_room(self, arriving: dict[bytes, str] | None = None) -> None:
        stay = self._stay
        addresses = {guest.key: guest.link.address for guest in self._guests.all} | (arriving or {})
        self._roster.take_stock(addresses)
        while seated := seating.next_to_sit(stay.room, stay.log.match):
            person, action = seated
            self._table.offer(action)
            if isinstance(action, Keep):
                stay.room = stay.room.changing(person, keep=stay.log.head)
            self._roster.take_stock(addresses)
        self._table.is_room_stale = False
        if stay.room != self._told:
            stay.save_room(replace(stay.room, changes=stay.room.changes + 1))
            stay.effects.append(effects.RoomChanged(stay.room))
            self._guests.tell_all(messages.RoomNews(stay.room))
        self._told = stay.room

    def _note_presence(self) -> None:
        self._table.is_room_stale = True
        self._stay.effects.append(effects.PresenceChanged())

    def _beat(self, guests: list[Guest]) -> None:
        stay, presence = self._stay, self.presence()
        away = tuple((seat, round(gone_s * 1000)) for seat, gone_s in presence.away_s.items())
        turn = stay.follow_turn(self.presence).reading(stay.now)
        for guest in guests:
            guest.link.beat(stay.log, stay.now, turn, away, presence.watchers)

    def _dismiss(self, link: Link, why: messages.ByeReason) -> None:
        link.send(messages.Bye(why))
        self.drop(link, why)
