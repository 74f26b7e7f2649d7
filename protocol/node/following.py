"""The role that follows a host: it settles its logs with the host's, and then keeps in step.

It never accepts a log that contradicts its own without a takeover's excuse, and it saves an entry
before it acts on it.
"""

import math
from collections import deque

from msgspec.structs import replace

from engines.words import Message
from protocol import limits
from protocol.actions import Action
from protocol.entries import BadEntry, Entry
from protocol.match.match import Party
from protocol.node import effects, messages, succession
from protocol.node.feed import Feed, problem_in
from protocol.node.handshake import game_clash, reply
from protocol.node.link import Link, Phase
from protocol.node.role import Change, ToFollowing, ToGathering, ToHosting
from protocol.node.seeking import Arrival, Seeking
from protocol.node.stay import Stay, one_frame_of
from protocol.node.sync import Lacking, Sync
from protocol.node.turn import Presence
from protocol.refusals import NotAllowed, Unsupported
from protocol.room.room import Person, Room
from protocol.wire import ProtocolError


class Following:
    def __init__(self, stay: Stay, how: ToFollowing, arrival: Arrival) -> None:
        self.change: Change | None = None
        self.seeking = Seeking(stay, arrival, how.lead, how.loss)
        self._stay = stay
        self._patient_until = stay.now + how.patience_s
        self._most_patient_until = stay.now + limits.GATHERING_S + limits.HANDOVER_S
        self._link: Link | None = None
        """The link to the host that it has chosen, whose room is `_room`."""
        self._room, self._is_backed = stay.room, False
        self._sync: Sync | None = None
        self._held: deque[messages.Message] = deque(maxlen=limits.MAX_UNHEARD_CHATS)
        """What the host has sent while its logs were being checked."""
        self._feed: Feed | None = None
        self._wanted: messages.Want | None = None
        if stay.is_member and stay.log.host != stay.room.host:
            self.seeking.await_heir()

    @property
    def misses_anyone(self) -> bool:
        return not self._feed or bool(self._feed.away_since)

    def presence(self) -> Presence:
        return self._feed.presence() if self._feed else self._stay.presence_without_link()

    def offer(self, action: Action) -> None:
        if self._stay.pend(action) and self._feed:
            self._feed.propose()

    def spread(self, chat: messages.Chat) -> None:
        self._stay.chat.unheard[chat.id] = chat
        if self._feed:
            self._feed.link.send(chat)

    def want(self, want: messages.Want, party: Party) -> None:
        if want.what in ("sit", "stand", "name"):
            self._wanted = want
        elif not self._feed:
            raise NotAllowed(Message("The host is away. Try again when they are back."))
        if self._feed:
            self._feed.link.send(want)

    @property
    def wake_at(self) -> float:
        return math.inf if self._link or self._stay.leave_by else self.seeking.dial_at

    def wake(self) -> None:
        """Dial again. A node that was the host carries on itself if it finds no other."""
        stay = self._stay
        is_waiting = self.seeking.is_knocking or self.seeking.arrival.is_typed
        if not stay.is_rooms_host or stay.now < self._patient_until or is_waiting:
            self.seeking.dial()
            self._stop_if_alone()
        elif stay.log.host == stay.key:
            self.change = ToHosting(stay.room.line, None if stay.port else frozenset())
        else:
            self.change = ToGathering()

    def _stop_if_alone(self) -> None:
        """A host that resumes need not wait for answers once everyone has failed to give one."""
        stay = self._stay
        if stay.is_rooms_host and not (stay.is_shown or stay.links):
            self._patient_until = self.seeking.dial_at = stay.now

    @property
    def has_work(self) -> bool:
        stay = self._stay
        if self._sync:
            return self._sync.candidate.is_whole
        # While it is behind, what seems to be due may have been done before a restart.
        if stay.pending or not self._feed or self._feed.is_behind:
            return False
        return bool(stay.queued or stay.dealer.owes(stay.log.match) or stay.remedy())

    def work(self) -> None:
        stay = self._stay
        if self._sync:
            self._settle(self._sync)
        elif not stay.offer_queued(self.offer):
            self.offer(stay.remedy() or stay.dealer.work(stay.log.match))

    def pulse(self) -> None:
        stay, feed = self._stay, self._feed
        if feed:
            feed.pulse()
            if self._wanted:
                feed.link.send(self._wanted)
        if stay.leave_by:
            if self._link and not (feed and stay.chat.unheard):
                self._link.send(messages.Bye("left"))
            stay.close(*(link for link in stay.links.values() if not feed or link is not feed.link))

    def take(self, link: Link, message: messages.Message) -> None:
        if link is self._link:
            self._from_host(link, message)
        elif not link.place:
            self._direct(link, message)
        elif link.phase is Phase.SERVING:
            self._serve(link, message)
        elif claim := self.seeking.take(link, message):
            self._choose(link, claim)
        self.change = self.change or self.seeking.ending

    def drop(self, link: Link, why: effects.LossReason, detail: str = "") -> None:
        if link is self._link:
            self._let_go(link.heard_at if why == "silent" else self._stay.now)
            self._stay.close(link)
            self.seeking.lose(why, detail)
        else:
            self.seeking.drop(link, why, detail)
            self._stop_if_alone()
        self.change = self.change or self.seeking.ending

    def _let_go(self, at: float) -> None:
        self._link = self._sync = self._feed = None
        self._stay.cut_off_at = at if self._stay.cut_off_at is None else self._stay.cut_off_at
        self.seeking.dial_at = max(self.seeking.dial_at, self._stay.now + limits.FIRST_REDIAL_S)

    def _direct(self, link: Link, message: messages.Message) -> None:
        """A former host still listens, to tell members where the room has gone."""
        stay, own = self._stay, self._stay.membership
        if isinstance(message, messages.Call) and self._feed and own.place:
            is_member = stay.room.knows(message.key, message.ticket) and not message.is_new
            link.send(reply(stay, link, "member" if is_member else "moved"))
            if is_member:
                link.send(messages.Directions(own.address, own.place[1], stay.room.term.nonce))
        stay.close(link)

    def _serve(self, link: Link, message: messages.Message) -> None:
        stay = self._stay
        if isinstance(message, messages.Hello):
            self._patient_until = min(stay.now + limits.HANDOVER_S, self._most_patient_until)
            link.send(stay.welcome(message))
        elif isinstance(message, messages.Fetch):
            stay.serve(link, message)

    def _choose(self, link: Link, claim: messages.Claim) -> None:
        stay = self._stay
        stay.show()
        if claim.is_gathering:
            link.enter(Phase.SERVING)
        else:
            stay.close(*(each for each in stay.links.values() if each.place and each is not link))
            self._link, self._is_backed = link, succession.is_backed(stay, claim)
            self._held.clear()
            self._say_hello(link, claim.room)

    def _say_hello(self, link: Link, room: Room) -> None:
        """It is said again for each new table."""
        stay, arrival = self._stay, self.seeking.arrival
        if clash := game_clash(room, link.release):
            self._let_go(stay.now)
            self.seeking.refuse(link, clash)
            return
        me = None if arrival.is_typed else stay.room.with_key(stay.key)
        hello = stay.hello(
            stay.identity.sign(succession.backing_text(room)),
            for_all=not self._feed,
            wants_seat=me.wants_seat if me else not arrival.watch,
            waits=arrival.waits,
            is_joining=arrival.is_typed,
            changes=room.changes,
        )
        self._room, self._sync, self._feed = room, None, None
        link.enter(Phase.SYNCING, hello)

    def _from_host(self, link: Link, message: messages.Message) -> None:
        match message:
            case messages.RoomNews(room) | messages.Welcome(room):
                if (room.id, room.line) != (self._room.id, self._room.line):
                    raise ProtocolError(
                        Message("The other program sent another room than it claimed.")
                    )
                if isinstance(message, messages.RoomNews):
                    self._on_news(link, message)
                elif not (self._feed or self._sync) and message.answers == self._room.changes:
                    self._on_welcome(link, message)
            case messages.Bye(why) if why != "left":
                if self._feed and why in ("replaced", "removed"):
                    self.change = effects.TurnedAway(why)
                else:
                    self._let_go(self._stay.now)
                    self.seeking.take(link, message)
            case _ if self._feed:
                self._on_live(self._feed, message)
            case messages.Entries() if self._sync:
                self._held.append(message)
                self._try_out(self._sync, message)
            case _:
                self._held.append(message)

    def _on_news(self, link: Link, news: messages.RoomNews) -> None:
        stay, room = self._stay, news.room
        link.send(messages.Heard(news.id))
        if room.changes <= self._room.changes:
            return
        if room.table != self._room.table:
            self._say_hello(link, room)
        elif self._feed:
            self._room = room
            stay.save_room(room)
            stay.effects.append(effects.RoomChanged(room))
            me = room.with_key(stay.key)
            if me and self._wanted and _is_settled(self._wanted, me, stay):
                self._wanted = None
        else:
            self._held.append(news)

    def _on_live(self, feed: Feed, message: messages.Message) -> None:
        stay, link = self._stay, feed.link
        has_left = not feed.take(message)
        if feed.fault:
            self._diverge(link, *feed.fault)
        elif stay.log.host != link.key:
            self._let_go(stay.now)
            stay.close(link)
            self.seeking.await_heir()
            if stay.log.host == stay.key and not stay.leave_by:
                self.change = ToHosting(succession.line_after_handover(stay))
        elif has_left:
            self.drop(link, "left")

    def _on_welcome(self, link: Link, welcome: messages.Welcome) -> None:
        stay, self._room = self._stay, welcome.room
        if stay.log.head and succession.was_opened_since(stay.log[1], self._room):
            self._show_lost(link, messages.Bring(stay.log.table, (stay.log[1].entry,)))
        elif game_clash(self._room, link.release):
            self._say_hello(link, self._room)
        else:
            self._sync = Sync(stay, link, welcome, is_backed=self._is_backed)

    def _try_out(self, sync: Sync, entries: messages.Entries) -> None:
        stay = self._stay
        try:
            sync.take(entries)
        except (BadEntry, Unsupported) as error:
            seq = sync.candidate.log.head + 1
            problem = problem_in(seq, error)
            if not sync.is_at_last:
                sync.go_on()
            elif stay.is_member and stay.room.term != sync.room.term:
                stay.refused.add((sync.link.key, sync.room.table))
                raise ProtocolError(problem) from error
            else:
                offered = next((entry for entry in entries.entries if entry.seq == seq), None)
                self._diverge(sync.link, seq, problem, offered)

    def _settle(self, sync: Sync) -> None:
        """Take the next step with a log that is whole. None is adopted until the last passes."""
        stay, link, candidate = self._stay, sync.link, sync.candidate
        if not sync.is_at_last:
            sync.go_on(keeping=sync.may_replace())
            return
        try:
            sync.check()
        except Lacking:
            lost = one_frame_of(item.entry for item in candidate.lost)
            self._show_lost(link, messages.Bring(candidate.head.table, lost))
            return
        except ProtocolError as error:
            (stay.refused if self._is_backed else stay.doubted).add((link.key, sync.room.table))
            self.drop(link, "misconduct", str(error))
            return
        own = replace(stay.membership, place=link.place, address=link.address, is_restored=False)
        if sync.earlier:
            room = (sync.earlier[0].kept.room or stay.room).passed_to(sync.room.line)
            if sync.adopt(sync.earlier[0], room, own):
                sync.earlier.popleft()
            return
        restored = [effects.LinkRestored(link.key)] if self.seeking.loss else []
        # That comes before the moves that were missed, unless only they can tell who the host is.
        before, after = (restored, []) if stay.log.host == link.key else ([], restored)
        own = replace(own, ticket=sync.welcome.ticket, secret=sync.welcome.secret)
        if sync.adopt(candidate, sync.room, own, *before):
            stay.effects += after
            self._go_live(link)

    def _go_live(self, link: Link) -> None:
        stay = self._stay
        link.enter(Phase.LIVE)
        self._sync, self._feed, stay.cut_off_at = None, Feed(stay, link), None
        self.seeking.found()
        try:
            while self._held and self._feed and not self.change:
                self._from_host(link, self._held.popleft())
        except ProtocolError as error:
            self.drop(link, "misconduct", str(error))
        self.change = self.change or self.seeking.ending
        if self._feed and not self.change:
            self.pulse()

    def _show_lost(self, link: Link, bring: messages.Bring) -> None:
        """The host may have been restored from a backup. Its own signature will tell it so."""
        self._stay.shunned.add(self._room.term.nonce)
        self._let_go(self._stay.now)
        link.enter(Phase.SERVING, bring)
        self.seeking.lose("lacking")

    def _diverge(self, link: Link, seq: int, problem: str, offered: Entry | None) -> None:
        link.send(messages.Bye("diverged", seq))
        self.change = effects.Diverged(seq, problem, offered)


def _is_settled(want: messages.Want, me: Person, stay: Stay) -> bool:
    """Whether the room shows what a guest has asked for, or can no longer give it."""
    if not want.name:
        return me.wants_seat == (want.what == "sit")
    try:
        stay.renaming(me, want.name)
    except NotAllowed:
        return True
    return False
