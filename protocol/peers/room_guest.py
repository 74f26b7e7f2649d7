"""A guest in a room: it keeps what the host tells of it, and finds its way to the present table."""

import math
from typing import Any

from msgspec.structs import replace

from protocol.limits import NUDGE_S
from protocol.peers import effects, messages
from protocol.peers.boxes import unboxed
from protocol.peers.guest import Guest
from protocol.peers.link import Link
from protocol.refusals import NotAllowed
from protocol.room.room import Room
from protocol.room.score import Score
from protocol.text import clean_name
from protocol.wire import ProtocolError


class RoomGuest(Guest):
    def __init__(self, *args: Any, room: Room | None = None, **options: Any) -> None:
        """`room` is the last that was saved. The rest is as for a Guest."""
        super().__init__(*args, **options)
        self.room = room
        self._asked_on: Link | None = None
        """The link on which it has asked where its room has gone."""
        self._told_on: Link | None = None
        self._wanted: messages.Want | None = None
        self._nudged_at = -math.inf

    @property
    def name(self) -> str:
        person = self.room and self.room.with_key(self.identity.key)
        return person.name if person and not self.is_seated else super().name

    def want(self, want: messages.Want, now: float, browser: int = 0) -> list[effects.Effect]:
        """Raises NotAllowed."""
        if want.what in ("sit", "stand"):
            self._wanted = want
        elif not self._is_in_room:
            raise NotAllowed("The host is away. Try again when they are back.")
        elif want.what == "nudge":
            if now < self._nudged_at + NUDGE_S:
                raise NotAllowed("You have just nudged. Give them a moment.")
            self._nudged_at = now
        if self._is_in_room:
            self._send(want)
        return self._flush(now)

    @property
    def _is_in_room(self) -> bool:
        return bool(self._live_link)

    def _on_greeting(
        self, link: Link, greeting: messages.Greeting | messages.Version, now: float
    ) -> None:
        is_other = isinstance(greeting, messages.Greeting) and greeting.table != self.log.table
        if is_other:
            self._ask_the_way(link)
        else:
            super()._on_greeting(link, greeting, now)

    def _ask_the_way(self, link: Link) -> None:
        self._asked_on = link
        where = messages.Where(self.log.table, self.identity.key, self._head_to_ask_from)
        self._effects.append(link.send(where))

    @property
    def _head_to_ask_from(self) -> int:
        return self.log.head

    def _on_frame(self, link: int, message: messages.Message | None, now: float) -> None:
        assert self._link
        match message:
            case messages.Moved() if self._asked_on is self._link:
                way = unboxed(message.box, messages.Directions, self.identity, self._host_key)
                self._follow(self._link, way)
            case messages.RoomNews(room) if self._is_in_room:
                self._send(messages.Heard(message.id))
                self._on_room(_harmless(room))
            case messages.Ring(_, name, seats) if self._is_in_room:
                if self.log.head and max(seats) < len(self.log.match.seats):
                    self._effects.append(replace(message, name=clean_name(name)))
            case messages.RoomNews() | messages.Ring() if not self._link.established:
                pass  # It overtook the welcome.
            case messages.Bye("moved"):
                self._redial(self._link, now)
            case _:
                super()._on_frame(link, message, now)

    def _redial(self, link: Link, now: float) -> None:
        self._hang_up(link)
        self._link, self._redial_at, self._cut_off_at = None, now, now

    def _follow(self, link: Link, directions: messages.Directions) -> None:
        if directions.table is None:
            self._stop(effects.TurnedAway("removed"))
        elif not directions.entries:
            if self._host_key != self.log.host:
                raise ProtocolError("directions to another table, though it was not the host")
            self._stop(effects.MovedOn(directions.table, directions.secret))
        elif directions.entries[-1].seq > self.log.head:
            self._on_entries(directions.entries)
            if self._link is link:
                self._ask_the_way(link)

    def _on_room(self, room: Room) -> None:
        if self._told_on is self._link and self.room and room.changes <= self.room.changes:
            return
        self._told_on, self.room = self._link, room
        self._effects += [effects.SaveRoom(room), effects.RoomChanged(room)]
        person = room.with_key(self.identity.key)
        if person and self._wanted and person.wants_seat == (self._wanted.what == "sit"):
            self._wanted = None

    def _pulse(self, now: float) -> None:
        super()._pulse(now)
        if self._wanted and self._is_in_room:
            self._send(self._wanted)

    def _drop(self, link: int, why: effects.LossReason, now: float, detail: str = "") -> None:
        was_asking = self._asked_on is self._link and why != "left"
        super()._drop(link, "other table" if was_asking else why, now, detail)


def _harmless(room: Room) -> Room:
    """Its names came from another program, and will be put on a terminal."""

    def cleaned(score: Score) -> Score:
        return replace(
            score,
            standings=tuple(replace(s, name=clean_name(s.name)) for s in score.standings),
            recent=tuple(
                replace(g, winners=tuple(map(clean_name, g.winners))) for g in score.recent
            ),
        )

    people = tuple(replace(p, name=p.name and clean_name(p.name)) for p in room.people)
    return replace(room, people=people, earlier=cleaned(room.earlier), score=cleaned(room.score))
