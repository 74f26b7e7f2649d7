"""Turning what a host or guest notices into the events of its table."""

import math
from collections.abc import Iterable
from contextlib import suppress

from engines.words import Voice
from netgame.table import absence_news, events, history, room_news
from netgame.table.auto_moves import AutoMoves
from netgame.table.commands import AUTOMATIC, Line
from netgame.table.model import TableModel
from protocol.actions import Answer, Ask, Play, Reveal
from protocol.entries import Logged
from protocol.match.match import Match
from protocol.node import effects
from protocol.node.messages import Ring
from protocol.refusals import NotAllowed
from protocol.version import RELEASE


class Notices:
    def __init__(self, table: TableModel, auto_moves: AutoMoves, *, watching: bool) -> None:
        self._table = table
        self._auto_moves = auto_moves
        self._watching = watching
        self._held_up: list[int] = []
        self._seats: list[int] = []
        """This party's, as its front ends were last told."""
        self._linked_at = math.inf
        """The host's last entry when it last welcomed this guest."""
        self._host = self._earlier_host = table.log.host
        """Who was at the other end of this guest's latest link, and of the one before."""
        self._arriving = True
        """Whether the state that this peer found on arrival has yet to be shown."""

    def reload(self, known: int | None = None) -> None:
        """Take up a log, or its first `known` entries. Their moves are history, not news."""
        table = self._table
        for item in table.log.since(0)[table.seq : known]:
            self._advance(item)
            table.history.append(item)
        if table.seq:
            self._watching = True
            self._greet()
        if table.joined:
            table.recall_pending()
            self._show_pending()
            self._sum_up()

    def notice(self, notice: effects.Notice) -> None:
        table = self._table
        match notice:
            case Logged(entry) if entry.seq <= table.seq:
                return  # It was reloaded while it was still on its way here.
            case Logged():
                self._on_entry(notice)
            case effects.Welcomed(head, known):
                if not table.seq:  # A join may yet be turned away, so it has shown nothing.
                    self.reload(known)
                self._linked_at = head
                self._earlier_host, self._host = self._host, table.log.host
                if not table.caught_up:
                    table.news_from = head
                table.is_stranded, table.knocking = False, None
            case effects.Knocking():
                table.knocking, table.is_stranded = notice, False
                table.tell(notice)
            case effects.Knocked() | effects.KnockEnded() if not table.party.browser:
                table.tell(notice)
            case effects.RoomChanged(room):
                was, table.room = table.room, room
                if table.joined:
                    self._tell(room_news.on_change(table, was, room))
                elif table.seq:
                    self._greet()
            case effects.SetAside(kept, lost, has_shown_hand):
                table.forget_after(kept[-1].entry.seq)
                table.settled = next(filter(settles, reversed(kept)), None)
                self._advance(kept[-1])
                self._arriving = True
                if table.joined:
                    table.tell(events.Remark(absence_news.set_aside(table, lost)))
                    if has_shown_hand:
                        table.tell(events.Remark("Those moves gave your hand away to the others."))
                    self._tell(absence_news.changes(lost[-1].after, table.match))
            case effects.RoleChanged():
                table.knocking = None
                if table.is_host:
                    table.news_from, self._host = min(table.news_from, table.seq), table.key
                table.tell(events.RoleChanged())
            case effects.FoundRestored():
                table.tell(events.Remark(absence_news.RESTORED))
            case effects.AtTable():
                return
            case Ring() if table.joined:
                self._tell(room_news.on_ring(table, notice))
            case effects.RematchWanted():
                table.is_rematch_wanted = table.is_host
            case effects.ShowdownWithheld():
                table.tell(
                    events.Remark(
                        f"{table.match.name_of(table.match.host)}, the host, is there but is "
                        "withholding the showdown, which an unmodified netgame never does. "
                        "There is no result until they open their cards. Wait, or quit."
                    )
                )
            case effects.RuledOut(Reveal()) if table.match.result and (
                set(table.people) & set(table.match.result.blamed)
            ):
                table.tell(
                    events.Remark("Your program did open its cards. The host left that out.")
                )
            case effects.RuledOut(action, reason):
                line = None if table.quitting else table.line_for(action)  # A bot has the seat.
                if line and line.screen is not AUTOMATIC:
                    table.is_leaving &= line.word != "leave"
                    table.tell(events.Refused(line, f"{line.text} came too late. {reason}"))
            case effects.ChatHeard(name, text):
                table.tell(events.Chatted(name, text))
            case effects.GapDetected(first, last):
                which = f"entry {first}" if first == last else f"entries {first} to {last}"
                table.tell(events.LinkChanged("gap", f"{which} went missing; fetching again."))
            case effects.LinkLost() if table.joined:
                if not table.caught_up:  # With no host to ask, the saved state is the latest.
                    table.news_from = table.seq
                table.tell(events.LinkChanged("lost", history.loss(notice, table.match)))
                if not self._arriving:
                    self._show_pending()
            case effects.LinkLost():
                table.is_stranded = True
                table.refresh()
            case effects.LinkRestored(key) if table.joined:
                name = table.match.name_of(key)
                is_heir = not table.is_host and key != self._earlier_host
                detail = f"Connected to {name}, the new host." if is_heir else f"{name} is back."
                table.tell(events.LinkChanged("restored", detail))
            case effects.VersionClash(theirs, they_are_newer):
                who = "You" if they_are_newer else "They"
                clash = f"Someone's netgame {theirs.release} cannot join your {RELEASE}."
                table.tell(events.Remark(f"{clash} {who} should upgrade."))
        if table.joined:
            self._sum_up()

    def _advance(self, item: Logged) -> None:
        table, match = self._table, item.after
        table.seq, table.match, table.people = item.entry.seq, match, match.people_of(table.party)
        table.seat = min(match.to_move.intersection(table.people) or table.people, default=None)
        if settles(item):
            table.settled = item

    def _on_entry(self, item: Logged) -> None:
        table, action = self._table, item.action
        if table.joined and history.was_timed_out(item):
            assert isinstance(action, Play)
            table.tell(events.TimedOut(action.seat))
        self._advance(item)
        if self._is_just_a_move(item):
            assert isinstance(action, Play)
            table.tell(item)
            table.tell(events.Moved(table.seq, action.seat, action.move, True))
            self._show_state()
            return
        if not table.joined:
            self._greet()
        table.tell(item)
        if table.joined and not self._arriving:
            self._tell(absence_news.answers(table, item))
        had_seats = self._seats
        if table.joined and item.before:
            self._tell(absence_news.changes(item.before, item.after))
        self._greet()
        table.quit_if_replaced()
        if isinstance(action, Ask) and item.before and table.seq > self._linked_at:
            self._protest(item.before, action)
        answered = None if absence_news.answers(table, item) else _answered(table, item)
        if isinstance(action, Play) and history.was_chosen(item):
            state_follows = table.settled is item and not self._arriving and not answered
            table.tell(events.Moved(table.seq, action.seat, action.move, state_follows))
        if self._arriving:
            return
        if answered:
            table.tell(answered)
        if ended := history.ended_deal(item):
            table.tell(events.DealEnded(ended))
        if table.settled is item or (table.people != had_seats and table.match.playing):
            self._show_state()
        if item.after.request and item.after.request.seq == table.seq:
            self._show_question()
            self._agree_again(item)

    def _is_just_a_move(self, item: Logged) -> bool:
        """The usual entry, which changes nothing but the position."""
        table, before, after = self._table, item.before, item.after
        return bool(
            table.settled is item
            and table.joined
            and not (self._arriving or table.is_leaving)
            and before
            and not before.request
            and before.seats is after.seats
            and table.people == self._seats
            and history.was_chosen(item)
        )

    def _agree_again(self, item: Logged) -> None:
        """Someone who wanted a rematch is not asked anew when it has to do without the absent."""
        table, action = self._table, item.action
        earlier = table.log[table.seq - 1].before
        if not (isinstance(action, Ask) and action.what == "again" and action.stand_ins):
            return
        if not (earlier and earlier.request):
            return
        if earlier.waits_only_for(table.absent) and table.is_asked and table.seq == table.log.head:
            with suppress(NotAllowed):
                if {seat for seat, _ in action.stand_ins} <= table.presence.away_s.keys():
                    yes = Answer(table.seq, True, table.party.browser)
                    table.send(Line("yes", "yes", screen=AUTOMATIC), yes)

    def _tell(self, news: Iterable[events.Event]) -> None:
        for event in news:
            self._table.tell(event)

    def _greet(self) -> None:
        """On arriving, and again on being moved to another seat."""
        table = self._table
        moved = table.people and table.people != self._seats and not table.party.browser
        has_no_seat = table.match.started or table.caught_up
        is_due = table.is_host or self._watching or has_no_seat
        is_first, self._seats = not table.joined, table.people
        if moved or (is_first and is_due):
            table.joined = True
            table.tell(events.Joined())
            if is_first:
                self._tell(room_news.on_arrival(table))
                self._tell(absence_news.on_arrival(table.match))

    def _protest(self, before: Match, ask: Ask) -> None:
        table = self._table
        if dict(ask.stand_ins).keys() & set(before.people_of(table.party)) - before.idle:
            deed = "is asking to give" if table.match.request else "gave"
            table.tell(
                events.Remark(
                    f"{before.name_of(before.host)}, the host, {deed} your seat to a bot while you "
                    "are here, which an unmodified netgame never does. "
                    + ("Type no to refuse." if table.match.request else "You can watch, or quit.")
                )
            )

    def _sum_up(self) -> None:
        table = self._table
        if not table.caught_up:
            return
        # With a move still pending, the state would invite a program to make a second.
        if self._arriving and not table.pending_line and table.seq == table.log.head:
            self._arriving, self._host = False, table.match.host
            self._show_state()
            self._show_question()
        held_up = table.held_up_by
        if held_up and held_up != self._held_up:
            table.tell(events.Waiting(tuple(held_up)))
        self._held_up = held_up
        self._auto_moves.make_due()
        table.refresh()

    def _show_state(self) -> None:
        table, match = self._table, self._table.match
        if not table.settled or match.working:
            return
        if match.started:
            table.tell(events.Settled())
        if match.result:
            table.tell(events.Over())

    def _show_question(self) -> None:
        table, match = self._table, self._table.match
        if (request := match.request) and table.is_asked:
            seats = match.people_of(request.asker) or match.seats_of(request.asker.key)
            wish = history.wish(match, request.ask, Voice(match.names))
            detail = f"{match.name_of(*request.asker)} asks to {wish}."
            seat = seats[0] if seats else None
            table.tell(events.Asked(request.ask.what, seat, detail, table.id_of(request.seq)))

    def _show_pending(self) -> None:
        if line := self._table.pending_line:
            self._table.tell(events.Pending(line))


def settles(item: Logged) -> bool:
    """Whether an entry brings play to rest at a new position, or ends it."""
    before, after = item.before, item.after
    if after.working:
        return False
    if before is None or not before.started:
        return bool(after.started or after.closed)
    return before.timeline is not after.timeline or before.closed != after.closed


def _answered(table: TableModel, item: Logged) -> events.Answered | None:
    request = item.before and item.before.request
    accepted = item.after.granted_at == item.after.seq
    if request and not item.after.request:
        return events.Answered(request.ask.what, accepted, table.id_of(request.seq))
    if accepted and isinstance(item.action, Ask):
        return events.Answered(item.action.what, accepted, table.id_of(item.entry.seq))
    return None
