"""Telling what has changed in the room."""

from collections.abc import Iterator

from engines.words import listed
from netgame.table import events
from netgame.table.model import TableModel
from protocol.node.messages import Ring
from protocol.room.room import Person, Room


def on_arrival(table: TableModel) -> Iterator[events.Event]:
    if not (room := table.room):
        return
    yield events.RoomChanged()
    if room.clock_ms:
        yield from _clock(room)
    if not (table.people or table.is_host or table.match.free_seats) and any(
        p.wants_seat and p.seat is None for p in table.me
    ):
        yield events.News(
            "There is no seat for you in this game, so you are in line for the next. "
            "Watch and chat until then, or type stand to stay out of it."
        )
    if away := [person.name for person in _awaited(room)]:
        yield events.News(f"A seat is waiting for {listed(away)} to come back.")


def on_change(table: TableModel, was: Room | None, room: Room) -> Iterator[events.Event]:
    yield events.RoomChanged()
    if room.clock_ms != (was and was.clock_ms):
        yield from _clock(room)
    for person in room.members if was else ():
        assert was
        if news := _about(person, was.called(person.name), is_own=person in table.me):
            yield events.News(news)
    for person in was.members if was else ():
        if not room.called(person.name) and (person.seat is None or table.match.started):
            is_removed = any(p.is_removed and p.name == person.name for p in room.people)
            gone = "was removed from" if is_removed else "has left"
            yield events.News(f"{person.name} {gone} the room.")
    if room.has_ended and not (was and was.has_ended) and not table.is_host:
        host = table.match.name_of(table.match.host)
        yield events.Remark(f"{host} has ended the evening. {score_line(room)}")
        yield events.RoomShown(None)


def on_ring(table: TableModel, ring: Ring) -> Iterator[events.Event]:
    yield events.Nudged(ring.name, ring.seats)
    is_own = any(ring.name == table.match.names[seat] for seat in table.people)
    yield events.News(f"{'You' if is_own else ring.name} nudged {table.voice.several(ring.seats)}.")


def score_line(room: Room) -> str:
    wins = ", ".join(f"{standing.name} {standing.wins}" for standing in room.score.standings)
    return f"Wins tonight: {wins}." if wins else ""


def _awaited(room: Room) -> list[Person]:
    return [person for person in room.members if person.waiting_seat is not None]


def _clock(room: Room) -> Iterator[events.Event]:
    yield events.ClockSet(room.clock_ms)
    if room.clock_ms:
        yield events.News(f"Each turn has {room.clock_ms / 1000:g} s. Then a bot makes the move.")
    else:
        yield events.News("The clock is off.")


def _about(person: Person, before: Person | None, *, is_own: bool) -> str:
    """The log tells of those who sit down, and the link of a seated guest's absence."""
    name = person.name
    if before is None:
        is_waiting = person.seat is None and person.wants_seat
        arrival = f"{name} has arrived, and is in line for the next game."
        return arrival if is_waiting and not is_own else ""
    if person.wants_seat != before.wants_seat:
        who = "You are" if is_own and not person.is_at_keyboard else f"{name} is"
        return f"{who} {'in line for' if person.wants_seat else 'sitting out'} the next game."
    if person.is_away != before.is_away and person.link and not is_own:
        return f"{name}'s page has gone away." if person.is_away else f"{name} is back."
    return ""
