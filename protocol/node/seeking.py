"""How a guest with no link finds its host, is let in, and decides whom it may follow.

It looks for another host only while it has none, so nobody can lure it from a living room.
"""

import math
from typing import NamedTuple

from engines.words import Message
from protocol import limits
from protocol.node import effects, messages, succession
from protocol.node.handshake import OUR_VERSION, protocol_clash
from protocol.node.kept import Place
from protocol.node.knocking import Knocker
from protocol.node.link import Link, Phase
from protocol.node.places import places_of, reachable_at
from protocol.node.stay import Stay
from protocol.room.line import follows_from
from protocol.wire import ProtocolError

_KNOCKS_BEGUN = 5
"""A knock is begun again only if its link fails before the cards are drawn, and only so often."""


class Arrival(NamedTuple):
    """How a person has asked to come in."""

    is_typed: bool = False
    """The address has just been typed, so until the first welcome any refusal is final."""
    watch: bool = False
    waits: bool = True


class Seeking:
    def __init__(
        self, stay: Stay, arrival: Arrival, lead: Place | None, loss: effects.LossReason | None
    ) -> None:
        self._stay, self.arrival, self.lead = stay, arrival, lead
        self.dial_at = stay.now
        self.loss = loss
        """What has been reported of the present outage."""
        self.ending: effects.Ending | None = None
        self._quiet_until = -math.inf
        self._backoff_s = limits.FIRST_REDIAL_S
        self._knocks_left = _KNOCKS_BEGUN * bool(lead or not stay.is_rooms_host)
        self._knocker: Knocker | None = None
        self._conceded_to = b""
        """The term to which this node's own host says that it has given way."""

    @property
    def is_knocking(self) -> bool:
        return bool(self._knocker and self._knocker.link.phase is not Phase.CLOSED)

    @property
    def _home(self) -> Place | None:
        return None if self._stay.room.host == self._stay.key else self._stay.membership.place

    def found(self) -> None:
        self.arrival = self.arrival._replace(is_typed=False, waits=True)
        self._backoff_s, self._knocks_left = limits.FIRST_REDIAL_S, 0
        self.lead = self.loss = None

    def await_heir(self) -> None:
        """A new host needs a moment to listen, which is no news."""
        self.dial_at, self._quiet_until = self._stay.now, self._stay.now + limits.ARRIVING_S

    def dial(self) -> None:
        """The host's address has the first round to itself."""
        stay, room = self._stay, self._stay.room
        places = [place for place in (self.lead, self._home) if place]
        is_quiet = stay.now < self._quiet_until
        if self._backoff_s > limits.FIRST_REDIAL_S or is_quiet or not self._home:
            others = (p for p in room.members if p.key and p.key != stay.key)
            places += [] if self.arrival.is_typed else places_of(others, room, stay.membership)
        stay.dial(places)
        longest_s = limits.SEARCH_S if len(places) > 1 else limits.LONGEST_REDIAL_S
        self._backoff_s = min(2 * self._backoff_s, longest_s)
        self.dial_at = stay.now + (limits.FIRST_REDIAL_S / 2 if is_quiet else self._backoff_s)

    def take(self, link: Link, message: messages.Message) -> messages.Claim | None:
        """Return a claim that this node accepts. Raises ProtocolError."""
        match message:
            case messages.Greeting():
                self.drop(link, "other table")
            case messages.Version():
                link.send(OUR_VERSION)
                self.refuse(link, protocol_clash(message))
            case messages.Reply(gate="member") if self._stay.is_member:
                pass
            case messages.Reply():
                self._knock(link, message)
            case messages.Unlock() | messages.Challenge():
                if self._knocker and self._knocker.link is link and not self._knocker.take(message):
                    self.ending = effects.TurnedAway("wrong password")
                self._knocks_left *= link.phase is not Phase.WAITING
            case messages.Directions():
                self._on_directions(link, message)
            case messages.Bye(why) if why not in ("left", "crowded") or self.arrival.is_typed:
                self.refuse(link, effects.TurnedAway(why))
            case messages.Bye(why):
                self.drop(link, why)
            case messages.Claim() if link.phase not in (Phase.UNLOCKING, Phase.SERVING):
                return self._on_claim(link, message)
        return None

    def _knock(self, link: Link, reply: messages.Reply) -> None:
        stay, secret, gate = self._stay, self._stay.membership.secret, reply.gate
        is_led = link.place == self.lead
        if gate == "member":
            raise ProtocolError(
                Message("The other program sent a welcome for a member, though this is a newcomer.")
            )
        if link.place not in (self._home, self.lead) or self.is_knocking:
            self.drop(link, "closed")
        elif gate == "moved":
            self.refuse(link, effects.TurnedAway("moved"))
        elif not (self._knocks_left and (is_led or stay.room.knows(link.key))):
            self.refuse(link, effects.TurnedAway("removed" if reply.is_removed else "unknown"))
        elif (gate == "password") != bool(secret):
            self.refuse(link, effects.TurnedAway("has no password" if secret else "needs password"))
        else:
            self._knocks_left -= 1
            self._knocker = Knocker(stay, link, secret)

    def _on_directions(self, link: Link, way: messages.Directions) -> None:
        stay = self._stay
        if stay.room.knows(link.key) and (address := reachable_at(way.address, link.address)):
            self.lead = address, way.port
            if link.key == stay.room.host and way.term != self._conceded_to:
                # The other half may never have heard of this guest.
                self._conceded_to, self._knocks_left = way.term, _KNOCKS_BEGUN
            stay.dial([self.lead])
        self.drop(link, "closed")

    def _on_claim(self, link: Link, claim: messages.Claim) -> messages.Claim | None:
        stay, is_first = self._stay, link.phase is not Phase.ADMITTED
        if is_first:
            link.enter(Phase.ADMITTED)
        if not self._would_follow(link, claim):
            if self.arrival.is_typed:
                self.refuse(link, effects.TurnedAway("unproved"))
            self.drop(link, "closed")
            return None
        home = [each for each in stay.links.values() if each.place == self._home]
        is_awaited = stay.now < self._quiet_until or link.place in (self._home, self.lead)
        if is_first and self._home and home and not is_awaited:
            # It may be this guest's own network that has come back, so the host gets one more
            # second. The claim will be sent again.
            stay.close(*(each for each in home if each.phase is Phase.DIALLING))
            stay.dial([self._home])
            return None
        return claim

    def _would_follow(self, link: Link, claim: messages.Claim) -> bool:
        stay, room, theirs = self._stay, self._stay.room, claim.room
        if (theirs.id, theirs.host) != (stay.room.id, link.key):
            raise ProtocolError(Message("The other program sent a claim that is not its own."))
        if not stay.is_member or (self.arrival.is_typed and not any(room.term.nonce)):
            return True  # An earlier release may have deleted the table that would link them.
        if not succession.is_credible(stay, link, claim) or theirs.term.nonce in stay.shunned:
            return False
        if claim.is_gathering:
            return follows_from(theirs.line, room.term)
        if stay.is_rooms_host and stay.log.host == stay.key and not self.arrival.is_typed:
            own = succession.claim_of(stay, {}, (p for p in room.members if p.is_at_keyboard))
            return succession.loses(own, claim)
        if self.arrival.is_typed or theirs.term.nonce in (self._conceded_to, room.term.nonce):
            return True
        # To go back on a takeover or a table loses moves, so that is for hosts to settle.
        is_onward = follows_from(theirs.line, room.term) and not stay.is_ahead_of(theirs)
        # A host from a backup can settle nothing, and no line may ever follow from its own term.
        return is_onward or stay.only_watches or stay.membership.is_restored

    def refuse(self, link: Link, refusal: effects.TurnedAway | effects.VersionClash) -> None:
        """Anything can answer at an address, so only the room's own word takes a place away."""
        stay = self._stay
        has_knocked = self._knocker and self._knocker.link is link and not stay.is_rooms_host
        is_final = self.arrival.is_typed or has_knocked or link.key == stay.room.host
        if refusal == effects.TurnedAway("moved") and stay.is_member:
            self.drop(link, "closed")
        elif is_final:
            self.ending = refusal
        else:
            if stay.is_rooms_host:  # It carries on, and does not give way to that host again.
                stay.refused.add((link.key, None))
            self.drop(link, "unproved", _words_for(refusal))

    def drop(self, link: Link, why: effects.LossReason, detail: str = "") -> None:
        if link.phase is Phase.WAITING:
            self.ending = self.ending or effects.TurnedAway("unanswered")
        self._stay.close(link)
        if link.place and link.place == (self._home or self.lead):
            self.lose(why, detail)

    def lose(self, why: effects.LossReason, detail: str = "") -> None:
        stay = self._stay
        is_graver = why in ("other table", "unproved", "lacking") and self.loss != why
        is_quiet = stay.leave_by or (why == "closed" and stay.now < self._quiet_until)
        if (self.loss is None or is_graver) and stay.is_shown and not (is_quiet or self.ending):
            self.loss = why
            stay.effects.append(effects.LinkLost(stay.log.host, why, detail))


def _words_for(refusal: effects.TurnedAway | effects.VersionClash) -> str:
    if isinstance(refusal, effects.TurnedAway):
        return Message('The reason that it gave was "{code}".', code=refusal.why)
    return Message(
        "It runs netgame {release}, so you should upgrade."
        if refusal.they_are_newer
        else "It runs netgame {release}, so it should upgrade.",
        release=refusal.theirs.release,
    )
