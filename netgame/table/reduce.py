"""The one way in which a table changes: a notice makes the next snapshot, and some events."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engines.words import Message, Voice, sentences
from netgame.table import absence_news, events, history, room_news
from netgame.table import snapshot as own
from netgame.table.line import AUTOMATIC, Line
from netgame.table.snapshot import OwnNotice, Snapshot, held_up_by
from protocol.actions import Action, Ask, Play, Reveal
from protocol.entries import Logged
from protocol.node import effects
from protocol.node.messages import Ring
from protocol.node.turn import Presence
from protocol.version import RELEASE


class Facts(Struct, frozen=True):
    """What the node knows just now, which may be ahead of its notices."""

    is_host: bool
    host: bytes
    head: int
    pending: Action | None
    lines: Mapping[Action, Line]
    """What was given for each of the latest proposals. Bots and the deck give no line."""
    id_of: Callable[[int, Ask], int]

    @property
    def pending_line(self) -> Line | None:
        return self.lines.get(self.pending) if self.pending else None


def reduce(
    snapshot: Snapshot, notice: effects.Notice | OwnNotice | Presence, facts: Facts
) -> tuple[Snapshot, list[events.Event]]:
    step = _Step(snapshot, facts)
    if snapshot.is_host != facts.is_host:
        step.change(is_host=facts.is_host)
    if isinstance(notice, Logged):
        if notice.entry.seq > snapshot.seq:  # Or it was recalled while it was on its way here.
            step.take_entry(notice)
    elif isinstance(notice, Presence):
        step.sum_up(notice)
    elif isinstance(notice, OwnNotice | effects.AtTable):
        step.take_own(notice)
    else:
        step.take_news(notice)
    return step.now, step.events


class _Step:
    def __init__(self, snapshot: Snapshot, facts: Facts) -> None:
        self.now, self.facts = snapshot, facts
        self.events: list[events.Event] = []

    def change(self, **fields: Any) -> None:
        self.now = replace(self.now, **fields)

    def tell(self, *news: events.Event) -> None:
        self.events += news

    def take_own(self, notice: OwnNotice | effects.AtTable) -> None:
        match notice:
            case own.Recalled(items):
                for item in items:
                    self._advance(item)
                self.change(expects_no_seat=True)
                self._greet()
                self._show_pending()
            case own.Listens(listening, is_news):
                self.change(listening=listening)
                self.tell(*[listening] if listening and is_news else [])
            case own.Served():
                self.change(pages=notice)
            case own.RatingTerms(text):
                self.tell(*[events.Remark(text)] if text and text != self.now.rating_terms else [])
                self.change(rating_terms=text)
            case own.Going(when):
                self.change(going=when)
                self._go_if_replaced()
                self.tell(events.Refresh())
            case own.Patient(until):
                self.change(patient_until=until)
                self.tell(events.Refresh())
            case own.Nudging(at):
                self.change(nudged_at=at)
            case events.Sorted():
                self.change(is_resorted=not self.now.is_resorted)
                self.tell(notice)
            case own.Abandoned() | effects.AtTable():
                self.change(is_left=True)

    def take_entry(self, item: Logged) -> None:
        was, action, before, after = self.now, item.action, item.before, item.after
        move = action if isinstance(action, Play) and history.was_chosen(item) else None
        if move and move.by == "clock" and was.has_joined:
            self.events.append(events.TimedOut(move.seat))
        self._advance(item)
        if not was.has_joined:
            self._greet()
        self.events.append(item)
        answers = []
        ask = action if not move and isinstance(action, Ask) else None
        if (ask or (before and before.request)) and not was.owes_state:
            answers = absence_news.answers(item, self.facts.id_of)
        if not move:  # A move is told before the request that it has cancelled.
            self.events += answers
        if before and self.now.has_joined and (before.seats is not after.seats or not move):
            self.events += absence_news.changes(before, after)
        if self.now.people != was.greeted_as:
            self._greet()
        if was.going:
            self._go_if_replaced()
        now = self.now
        if ask and now.seq > now.linked_at:
            self.events += absence_news.protest(item, ask, now.party)
        if move:
            state_follows = now.settled is item and not (now.owes_state or answers)
            self.events += [events.Moved(now.seq, move.seat, move.move, state_follows), *answers]
        if now.owes_state:
            return
        if not move and (ended := history.ended_deal(item)):
            self.events.append(events.DealEnded(ended))
        if now.settled is item or (now.people != was.greeted_as and after.playing):
            self._show_state()
        if after.request and after.request.seq == now.seq:
            self._show_question()

    def take_news(self, notice: effects.Notice) -> None:
        now, facts = self.now, self.facts
        match notice:
            case effects.Welcomed(head):
                hosts, news_from = (now.linked_hosts[1], facts.host), now.news_from
                self.change(linked_at=head, news_from=news_from if now.caught_up else head)
                self.change(linked_hosts=hosts, is_stranded=False, knocking=None)
            case effects.Knocking():
                self.change(knocking=notice, is_stranded=False)
                self.tell(notice)
            case effects.Knocked() | effects.KnockEnded() if not now.party.browser:
                self.tell(notice)
            case effects.RoomChanged(room):
                self.change(room=room)
                if now.has_joined:
                    self.tell(*room_news.on_change(self.now, now.room, room))
                elif now.last:
                    self._greet()
            case effects.SetAside(kept, lost):
                settled = next(filter(history.settles, reversed(kept)), None)
                self.change(news_from=math.inf, settled=settled, owes_state=True)
                self._advance(kept[-1])
                if now.has_joined:
                    self.tell(events.Remark(absence_news.set_aside(notice, now.party)))
                    self.tell(*absence_news.changes(lost[-1].after, kept[-1].after))
            case effects.RoleChanged():
                self.change(knocking=None)
                if now.is_host:
                    hosts = now.linked_hosts[0], now.party.key
                    self.change(news_from=min(now.news_from, now.seq), linked_hosts=hosts)
                self.tell(events.RoleChanged())
            case effects.RematchWanted() if now.is_host:
                self.change(rematch_wishes=now.rematch_wishes + 1)
            case effects.RuledOut(action, reason):
                self._rule_out(action, reason)
            case effects.LinkLost() if now.has_joined:
                if not now.caught_up:  # With no host to ask, the saved state is the latest.
                    self.change(news_from=now.seq)
                self.tell(events.LinkChanged("lost", absence_news.loss(notice, now.match)))
                if not now.owes_state:
                    self._show_pending()
            case effects.LinkLost():
                self.change(is_stranded=True)
                self.tell(events.Refresh())
            case _:
                self.tell(*self._passed_on(notice))

    def _passed_on(self, notice: effects.Notice) -> list[events.Event]:
        """Put into words a notice that changes nothing."""
        now = self.now
        match notice:
            case effects.ChatHeard(name, text):
                return [events.Chatted(name, text)]
            case Ring() if now.has_joined:
                return room_news.on_ring(now, notice)
            case effects.FoundRestored():
                return [events.Remark(absence_news.RESTORED)]
            case effects.ShowdownWithheld():
                return [events.Remark(absence_news.withheld(now.match))]
            case effects.GapDetected(first, last):
                return [events.LinkChanged("gap", absence_news.gap(first, last))]
            case effects.LinkRestored(key) if now.has_joined:
                is_heir = not (now.is_host or now.party.browser) and key != now.linked_hosts[0]
                detail = Message(
                    "Connected to {name}, the new host." if is_heir else "{name} is back.",
                    name=now.match.name_of(key),
                )
                return [events.LinkChanged("restored", detail)]
            case effects.VersionClash(theirs, they_are_newer) if now.is_host:
                clash = Message(
                    "Someone's netgame {theirs} cannot join your {ours}. You should upgrade."
                    if they_are_newer
                    else "Someone's netgame {theirs} cannot join your {ours}. They should upgrade.",
                    theirs=theirs.release,
                    ours=RELEASE,
                )
                return [events.Remark(clash)]
        return []

    def sum_up(self, presence: Presence) -> None:
        """This follows each of the node's notices, once that has been told."""
        now, facts = self.now, self.facts
        # With a move still pending, the state would invite a program to make a second.
        if now.owes_state and now.seq == facts.head and not facts.pending_line:
            self.change(owes_state=False, linked_hosts=(now.linked_hosts[0], now.match.host))
            self._show_state()
            self._show_question()
        if (held_up := held_up_by(now.match, presence)) != now.held_up_by:
            self.change(held_up_by=held_up)
            self.tell(*[events.Waiting(held_up)] if held_up else [])
        self.events.append(events.Refresh())

    def _advance(self, item: Logged) -> None:
        now, match = self.now, item.after
        people = now.people
        if not (now.last and now.last.after.seats is match.seats):
            people = tuple(match.people_of(now.party))
        seat = min(match.to_move.intersection(people) or people, default=None)
        settled = item if history.settles(item) else now.settled
        self.now = replace(now, last=item, seq=match.seq, people=people, seat=seat, settled=settled)

    def _greet(self) -> None:
        """Tell of the party's arrival once it is clear if it has a seat, and of any new seat."""
        now = self.now
        has_moved = now.people and now.people != now.greeted_as and not now.party.browser
        is_clear = now.is_host or now.expects_no_seat or now.match.started or now.caught_up
        if has_moved or (is_clear and not now.has_joined):
            self.tell(events.Joined())
            if not now.has_joined:
                self.tell(*room_news.on_arrival(now), *absence_news.on_arrival(now.match))
        if has_moved or is_clear or now.has_joined:
            self.change(greeted_as=now.people, has_joined=True)

    def _go_if_replaced(self) -> None:
        now = self.now
        if now.going == "once replaced" and not (now.people or self.facts.pending):
            self.change(going=None if now.party.browser else "now")
            self.tell(events.Replaced())

    def _rule_out(self, action: Action, reason: str) -> None:
        now, line = self.now, self.facts.lines.get(action)
        result = now.match.result if isinstance(action, Reveal) else None
        if result and set(now.people) & set(result.blamed):
            words = Message("Your program did open its cards. The host left that out.")
            self.tell(events.Remark(words))
        elif line and line.screen is not AUTOMATIC and now.going != "now":
            self.change(going=None if line.word == "leave" else now.going)
            late = Message("{line} came too late.", line=line.text)
            self.tell(events.Refused(line, sentences(late, reason)))

    def _show_state(self) -> None:
        match = self.now.match
        if not self.now.settled or match.working:
            return
        if match.started:
            self.events.append(events.Settled())
        if match.result:
            self.tell(events.Over())

    def _show_question(self) -> None:
        match = self.now.match
        if (request := match.request) and self.now.is_asked:
            seats = match.people_of(request.asker) or match.seats_of(request.asker.key)
            detail = history.asking(match, request, Voice(match.names))
            ask = self.facts.id_of(request.seq, request.ask)
            self.tell(events.Asked(request.ask.what, min(seats, default=None), detail, ask))

    def _show_pending(self) -> None:
        if line := self.facts.pending_line:
            self.tell(events.Pending(line))
