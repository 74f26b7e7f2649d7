"""The role of a guest that is taking over. It listens, and gathers the longest log before it adds.

So no move that a surviving player has seen is lost. Until then it has changed nothing, and can
still go back to being a guest.
"""

from contextlib import suppress

from msgspec.structs import replace

from protocol import limits
from protocol.actions import Action, Takeover
from protocol.entries import BadEntry
from protocol.match.match import Party
from protocol.node import effects, messages, succession
from protocol.node.handshake import reply
from protocol.node.link import Link, Phase
from protocol.node.places import places_of
from protocol.node.role import CHANGING_HOST, Change, ToFollowing, ToHosting
from protocol.node.stay import Stay
from protocol.node.sync import Sync
from protocol.node.turn import Presence
from protocol.refusals import NotAllowed, Unsupported
from protocol.room import seating
from protocol.room.line import Term, Ticket, follows_from


class Gathering:
    def __init__(self, stay: Stay) -> None:
        self.change: Change | None = None
        self.wake_at = self._began_at = stay.now
        self._stay = stay
        line, ticket = succession.line_after_handover(stay), stay.membership.ticket
        if stay.room.host == stay.key:
            ticket = Ticket.given(stay.identity, stay.room.id, stay.key)
        term = Term(stay.key, stay.entropy(16), line[-1].number + 1, ticket)
        self._line = (*line, term)[-limits.MAX_TERMS :]
        self._gathered: set[bytes] = set()
        self._sync: Sync | None = None
        """Logs are fetched from one caller at a time."""

    @property
    def awaited(self) -> set[bytes]:
        """The players whose logs it has yet to see."""
        stay, match = self._stay, self._stay.log.match
        seated = match.members.keys() & set(match.seat_keys)
        here = {p.key for p in stay.room.members if stay.room.could_host(p) and not p.is_away}
        return (seated | here) - self._gathered - {match.host, stay.key, b""}

    @property
    def misses_anyone(self) -> bool:
        return True

    def presence(self) -> Presence:
        return self._stay.presence_without_link()

    def offer(self, action: Action) -> None:
        self._stay.pend(action)

    def spread(self, chat: messages.Chat) -> None:
        self._stay.chat.unheard[chat.id] = chat

    def want(self, want: messages.Want, party: Party) -> None:
        raise NotAllowed(CHANGING_HOST)

    def pulse(self) -> None:
        if self._stay.leave_by:
            self._stay.close(*self._stay.links.values())

    def wake(self) -> None:
        """Even with nobody to wait for, it looks twice for a host that is back or was quicker."""
        stay, own = self._stay, self._stay.membership
        patience_s = limits.GATHERING_S if self.awaited else 2 * limits.SEARCH_S
        self.wake_at = stay.now + limits.SEARCH_S
        if stay.now < self._began_at + patience_s:
            others = (person for person in stay.room.members if person.key != stay.key)
            home = [own.place] if own.place and stay.room.host != stay.key else []
            stay.dial([*home, *places_of(others, stay.room, own)])
            return
        if stay.log.host != stay.key:  # What it gathered may have been a handover to itself.
            takeover = Takeover(stay.entropy(16), stay.name_of())
            item = stay.log.append_own(stay.log.sign(stay.identity, takeover))
            stay.effects += [effects.Save((item,)), item]
        self.change = ToHosting(self._line, frozenset(self._gathered))

    @property
    def has_work(self) -> bool:
        return bool(self._sync and self._sync.candidate.is_whole)

    def work(self) -> None:
        """Adopt a log that goes on from this one, or a table that the old host opened later."""
        stay, sync = self._stay, self._sync
        assert sync
        candidate, room, log = sync.candidate, stay.room, sync.candidate.log
        fresh = log.since(candidate.common)
        # Anyone can sign a takeover, so a caller may bring only those of the room's hosts.
        heirs = (item.entry.author for item in fresh if isinstance(item.action, Takeover))
        is_longer = bool(fresh and not candidate.lost) and all(heir in room.hosts for heir in heirs)
        if log.table != room.table:
            is_longer = is_longer and sync.is_at_last and succession.was_opened_since(log[1], room)
            room = seating.caught_up(room, stay.log, log, sync.room.earlier) if is_longer else room
        if is_longer and not sync.adopt(candidate, room, stay.membership):
            return
        if sync.is_at_last:
            self._gathered.add(sync.link.key)
            stay.effects.append(effects.PresenceChanged())
            self.drop(sync.link, "closed")
        else:
            sync.go_on()

    def take(self, link: Link, message: messages.Message) -> None:
        stay = self._stay
        match message:
            case messages.Call(key, _, False, ticket) if stay.room.knows(key, ticket):
                claim = messages.Claim(replace(stay.room, line=self._line), True, stay.port)
                link.enter(Phase.ADMITTED, reply(stay, link, "member"), claim, self._hello())
            case messages.Welcome() if link.phase is Phase.ADMITTED:
                if self._sync and self._gives_up_its_turn(self._sync.link, link):
                    self.drop(self._sync.link, "closed")
                if not self._sync:
                    link.enter(Phase.SYNCING)
                    self._sync = Sync(stay, link, message)
            case messages.Entries() if self._sync and self._sync.link is link:
                with suppress(BadEntry, Unsupported):
                    self._sync.take(message)
                    return
                self._gathered.add(link.key)
                self.drop(link, "misconduct")
            case messages.Claim() if link.place:
                if self._gives_way_to(link, message):
                    self.change = ToFollowing(link.place, limits.HANDOVER_S, "closed")
                self.drop(link, "closed")
            case messages.Reply() | messages.Welcome() | messages.Entries() | messages.Hello():
                pass
            case _:
                self.drop(link, "closed")

    def drop(self, link: Link, why: effects.LossReason, detail: str = "") -> None:
        self._stay.close(link)
        if self._sync and self._sync.link is link:
            self._sync = None
            for other in self._stay.links.values():
                if other.phase is Phase.ADMITTED:
                    other.repeat(*other.repeating[:2], self._hello())

    def _gives_up_its_turn(self, served: Link, waiting: Link) -> bool:
        is_stalled = self._stay.now > served.moved_at + 1.5 * limits.PULSE_S
        return waiting.key in self.awaited and (is_stalled or served.key not in self.awaited)

    def _hello(self) -> messages.Hello:
        return self._stay.hello(bytes(64), for_all=False)

    def _gives_way_to(self, link: Link, claim: messages.Claim) -> bool:
        """Of two that take over at once, the one with the later table or the higher key goes on."""
        stay, room, theirs = self._stay, self._stay.room, claim.room
        if not (succession.is_credible(stay, link, claim) and follows_from(theirs.line, room.term)):
            return False
        if claim.is_gathering:
            return (theirs.tables, link.key) > (room.tables, stay.key)
        return theirs.term.nonce not in stay.shunned and not stay.is_ahead_of(theirs)
