"""One node for a person's whole stay in a room. It holds a role, and makes every change of role.

It is a state machine. Every method that acts takes the time, and returns effects for the caller to
perform in order. `tick` is due again at `deadline`.
"""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from engines.words import Message
from protocol import limits
from protocol.actions import Action
from protocol.entries import Proposal
from protocol.keys import Entropy
from protocol.log import Log
from protocol.match.match import Party
from protocol.node import effects, handshake, messages, succession
from protocol.node.admission import PageCall
from protocol.node.dealer import Dealer
from protocol.node.effects import Effect
from protocol.node.following import Following
from protocol.node.gathering import Gathering
from protocol.node.hosting import Hosting
from protocol.node.kept import Archive, Kept, Place
from protocol.node.link import Link, Phase
from protocol.node.places import inherited, listening_on
from protocol.node.role import CHANGING_HOST, Change, ToFollowing, ToGathering, ToHosting
from protocol.node.roster import Roster
from protocol.node.seeking import Arrival
from protocol.node.stay import Stay
from protocol.node.turn import TICK_S, Presence, TurnTimer
from protocol.refusals import NotAllowed
from protocol.room.room import Room
from protocol.room.seating import Lineup
from protocol.wire import ProtocolError


class Node:
    role: Hosting | Following | Gathering
    """Each takes messages, drops links, pulses once a second, wakes at its `wake_at`, and does one
    piece of `work` in a step of its own whenever it has any. Unless it `misses_anyone`, its
    `presence` has nobody away."""

    def __init__(
        self, kept: Kept, name: str, logs: Archive, entropy: Entropy, now: float, arrival: Arrival
    ) -> None:
        """It begins at its first tick. One that was the host first looks for another host."""
        self.stay = stay = Stay(kept, name, logs, entropy, now)
        self.identity, self.is_stopped = kept.identity, False
        self._pulse_at = now + limits.PULSE_S
        self._first_expiry = math.inf
        """As of the last tick. Expiries only grow later, and a new link outlasts a pulse."""
        typed = kept.membership.place if arrival.is_typed else None
        line = succession.line_after_handover(stay)
        # An heir may be restarting too, so it gets as long as it would from a host that stayed.
        has_heir = line != stay.room.line
        patience_s = limits.HANDOVER_S if has_heir else limits.PULSE_S
        self.role = Following(stay, ToFollowing(typed, patience_s), arrival)
        if stay.is_rooms_host and not stay.room.changes:  # The room has just been opened.
            stay.show(0)
            stay.effects += stay.log.since(0)
            self._become(ToHosting(stay.room.line))
        elif stay.is_rooms_host and not kept.membership.place:
            self._become(ToHosting(stay.room.line, frozenset()))
        elif has_heir and line[-1].host == stay.key and not arrival.is_typed:
            self._become(ToHosting(line, frozenset()))
        elif arrival.is_typed or has_heir or not stay.is_rooms_host:
            stay.show(0 if arrival.is_typed else None)

    @property
    def log(self) -> Log:
        return self.stay.log

    @property
    def room(self) -> Room | None:
        """A newcomer has none until it is let in."""
        return self.stay.room if self.stay.is_member else None

    @property
    def dealer(self) -> Dealer:
        return self.stay.dealer

    @dealer.setter
    def dealer(self, dealer: Dealer) -> None:
        """It lasts until the next table."""
        self.stay.dealer = dealer

    @property
    def pending(self) -> Proposal | None:
        """A guest's one proposal in flight. The host's land at once."""
        return self.stay.pending

    @property
    def chat(self) -> Sequence[messages.Chat]:
        return self.stay.chat.lines

    @property
    def timer(self) -> TurnTimer:
        return self.stay.timer

    @property
    def is_hosting(self) -> bool:
        return isinstance(self.role, Hosting) and self.stay.log.host == self.stay.key

    @property
    def is_changing_host(self) -> bool:
        """Whether this node is handing over, or taking over."""
        return not (isinstance(self.role, Following) or self.is_hosting)

    @property
    def gathering_from(self) -> set[bytes] | None:
        """While this node is taking over, the players whose logs it has yet to see."""
        return self.role.awaited if isinstance(self.role, Gathering) else None

    @property
    def knocks(self) -> list[effects.Knocked]:
        """Those that the host has yet to answer, oldest first."""
        return self.role.admission.knocks if isinstance(self.role, Hosting) else []

    def presence(self, now: float) -> Presence:
        self.stay.now = now
        return self.role.presence()

    @property
    def deadline(self) -> float:
        stay = self.stay
        if self.is_stopped:
            return math.inf
        if stay.effects or self.role.has_work:
            return -math.inf
        ticks_at = math.inf if (since := stay.timer.running_since) is None else since + TICK_S
        return min(self._pulse_at, self._first_expiry, self.role.wake_at, ticks_at)

    def tick(self, now: float) -> list[Effect]:
        stay = self._at(now)
        if stay.effects or self.is_stopped:  # Whoever is told of a table must see it as it was.
            return self._end_step()
        role, self._first_expiry = self.role, math.inf
        if role.has_work:  # In a tick of its own, so the entry that made it due has gone out.
            role.work()
            if now < self._pulse_at:
                self._first_expiry = self._pulse_at
                return self._end_step()
        for link in list(stay.links.values()):
            if now < (expires_at := link.expires_at):
                self._first_expiry = min(self._first_expiry, expires_at)
            elif link.phase is not Phase.CLOSED:
                role.drop(link, "closed" if link.phase is Phase.DIALLING else "silent")
        if now >= role.wake_at and not role.change:
            role.wake()
        if now >= self._pulse_at and not role.change:
            is_closing = stay.leave_by or (isinstance(role, Hosting) and role.is_handing_over)
            self._pulse_at = now + (limits.LEAVING_PULSE_S if is_closing else limits.PULSE_S)
            role.pulse()
            for link in stay.links.values():
                link.repeat(*link.repeating)
        return self._end_step()

    def new_link(self) -> int:
        """Number a call that has come in."""
        return next(self.stay.link_numbers)

    def connected(self, number: int, address: str, now: float, *, is_call: bool) -> list[Effect]:
        stay = self._at(now)
        if is_call and not (self.is_stopped or stay.leave_by):
            callers = (link for link in stay.links.values() if not link.place)
            strangers = {link: link.address for link in callers if link.phase is not Phase.LIVE}
            if len(strangers) >= limits.MAX_HANDSHAKES:
                self.role.drop(limits.crowded_out(strangers), "crowded")
            stay.links[number] = Link(number, None, stay.effects, now)
        if link := stay.links.get(number):
            link.address, link.heard_at = address, now
            link.enter(Phase.OPEN)
            if is_call:
                handshake.greet(stay, link)
        else:
            stay.effects.append(effects.HangUp(number))
        return self._end_step()

    def receive(self, number: int, data: bytes, now: float) -> list[Effect]:
        if not (link := self._at(now).links.get(number)):
            return []
        role = self.role
        try:
            for message in link.read(data, now):
                if not (link.place or link.frames.spend(now)):
                    raise ProtocolError(Message("The other program sent too many messages."))
                if message is not None and handshake.take(self.stay, link, message):
                    role.take(link, message)
                if role.change:
                    break
        except ProtocolError as error:
            if link.phase is not Phase.CLOSED:
                role.drop(link, "misconduct", str(error))
        return self._end_step()

    def disconnected(self, number: int, now: float) -> list[Effect]:
        """A connection has closed, or could not be opened."""
        if link := self._at(now).links.get(number):
            self.role.drop(link, "closed")
        return self._end_step()

    def listening(self, place: Place, now: float) -> list[Effect]:
        """Calls are being taken at this place, as seen from this computer."""
        stay = self._at(now)
        stay.port = place[1]
        if isinstance(self.role, Hosting):
            stay.membership = replace(stay.membership, place=place, address=place[0])
            stay.save_room(listening_on(stay.room, place[1]))
        return self._end_step()

    def suggest(self, place: Place, now: float) -> list[Effect]:
        """The room has been announced at this place."""
        if isinstance(self.role, Following) and self.stay.cut_off_at is not None:
            self._at(now).dial([place])
        return self._end_step()

    def check(self, action: Action) -> None:
        """Raise NotAllowed if `propose` would."""
        (self.role if isinstance(self.role, Hosting) else self.stay).check(action)

    def propose(self, action: Action, now: float) -> list[Effect]:
        """Sign an action and send it on its way to the log. Raises NotAllowed."""
        self._at(now)
        self.role.offer(action)
        if self.is_changing_host:
            self._pulse_at = now
        return self._end_step()

    def say(self, text: str, now: float, browser: int = 0) -> list[Effect]:
        """Speak for this node's own people, or for one of its browsers. Raises NotAllowed."""
        stay = self._at(now)
        text = stay.chat.checked(text, browser, now)
        self.role.spread(chat := messages.Chat(stay.entropy(16), stay.name_of(browser), text))
        stay.chat.hear(chat)
        return self._end_step()

    def want(self, want: messages.Want, now: float, browser: int = 0) -> list[Effect]:
        """Raises NotAllowed."""
        self.role.want(want, Party(self._at(now).key, browser))
        return self._end_step()

    def edit(self, room: Room, now: float) -> list[Effect]:
        """Make a change to the room that is the host's to make."""
        if self.is_hosting:  # A page may still be open when its host has stepped down.
            self._host(now).edit(room)
        return self._end_step()

    def page_came(self, link: int, seeds: Sequence[bytes], now: float) -> list[Effect]:
        """One of the host's pages has opened, with the seeds that earlier hosts gave it."""
        if self.is_hosting:
            self._host(now).page_came(link, seeds)
        return self._end_step()

    def page_went(self, link: int, silent_s: float, now: float) -> list[Effect]:
        if self.is_hosting:
            self._host(now).page_went(link, silent_s)
        return self._end_step()

    def ask_for_page(self, name: str, page: PageCall, now: float) -> list[Effect]:
        """A browser says that it is this absent person. Raises NotAllowed."""
        self._host(now).admission.ask_for_page(name, page)
        return self._end_step()

    def answer(self, ask: int, now: float, *, yes: bool) -> list[Effect]:
        """Answer a knock. Raises NotAllowed."""
        self._host(now).answer(ask, yes=yes)
        return self._end_step()

    def open_next(self, lineup: Lineup, now: float) -> list[Effect]:
        """Lead the room to a new table. Raises NotAllowed."""
        self._host(now).open_next(lineup)
        return self._end_step()

    def objection_to_takeover(self) -> str:
        """Say why this node cannot take over now, or else nothing."""
        stay = self.stay
        if not isinstance(self.role, Following) or self.is_stopped:
            return Message("You are the host already.") if self.is_hosting else CHANGING_HOST
        if not stay.log.head or stay.only_watches:
            return Message("Someone who only watches cannot become the host. Wait, or quit.")
        if stay.cut_off_at is None:
            host = stay.log.match.name_of(stay.log.host)
            return Message("{host}, the host, is here. Ask them to type `handover`.", host=host)
        if stay.membership.is_restored:
            return Message(
                "Your copy comes from a backup. Ask someone who has the rest to type `takeover`."
            )
        return ""

    def take_over(self, now: float) -> list[Effect]:
        """Raises NotAllowed."""
        self._at(now)
        if objection := self.objection_to_takeover():
            raise NotAllowed(objection)
        self._become(ToGathering())
        return self._end_step()

    def leave(self, now: float, patience_s: float = limits.LEAVING_TIMEOUT_S) -> list[Effect]:
        """Stay until the others have all that this node owes them, and then report Left."""
        stay = self._at(now)
        if not self.is_stopped:
            if isinstance(self.role, Hosting):
                self.role.end_evening()
            stay.leave_by, self._pulse_at = now + patience_s, now + limits.LEAVING_PULSE_S
            self.role.pulse()
        return self._end_step()

    def _at(self, now: float) -> Stay:
        self.stay.now = now
        return self.stay

    def _host(self, now: float) -> Hosting:
        self._at(now)
        if not (self.is_hosting and isinstance(self.role, Hosting)):
            raise NotAllowed(CHANGING_HOST)
        return self.role

    def _become(self, change: Change) -> None:
        """Every role begins with no links, and with nothing of the last role's."""
        stay, room = self.stay, self.stay.room
        if isinstance(self.role, Hosting):
            self.role.admission.end_those_due(math.inf)
        stay.close(*stay.links.values())
        old_host = stay.membership.place if room.host != stay.key else None
        if stay.membership.place and isinstance(change, ToHosting | ToGathering):
            stay.effects.append(effects.Listen(old_host))
        if isinstance(change, effects.Ending):
            self.is_stopped = True
            stay.effects.append(change)
            return
        stay.show()
        stay.effects.append(effects.RoleChanged())  # Before any entry that a new host numbers.
        match change:
            case ToHosting(line):
                if not any(line[-1].nonce):  # The room comes from a release that had no terms.
                    line = (*line, replace(line[-1], nonce=stay.entropy(16)))
                stay.room = (inherited(room, stay.membership) if old_host else room).passed_to(line)
                self.role = Hosting(stay, Roster(stay, change.expected, room.host))
            case ToGathering():
                self.role = Gathering(stay)
            case ToFollowing():
                if stay.key not in room.hosts:
                    stay.effects.append(effects.StopListening())
                stay.cut_off_at = stay.now if stay.cut_off_at is None else stay.cut_off_at
                self.role = Following(stay, change, Arrival())

    def _end_step(self) -> list[Effect]:
        stay = self.stay
        if not self.is_stopped:
            self._settle()
        due = stay.effects[:]
        stay.effects.clear()
        if stay.chat.is_unsaved:  # First, so that nobody is told of a line that a crash could lose.
            stay.chat.is_unsaved = False
            due.insert(0, stay.chat.kept)
        return due

    def _settle(self) -> None:
        stay = self.stay
        while stay.dealer.is_instant and self.role.has_work:  # So typing ahead is never refused.
            self.role.work()
        if change := self.role.change:
            self._become(change if not stay.leave_by else effects.Left())
        if self.is_stopped:
            return
        if isinstance(self.role, Hosting):
            self.role.end_step()
        stay.follow_turn(self.role.presence)
        objection = stay.log.match.deck_objection if stay.log.head else ""
        if objection and not stay.leave_by:  # The others must get the entry, to learn why.
            stay.leave_by, self._pulse_at = stay.now + limits.LEAVING_TIMEOUT_S, stay.now
        elif stay.leave_by and (stay.now >= stay.leave_by or not stay.links):
            self._become(effects.Left(objection))
