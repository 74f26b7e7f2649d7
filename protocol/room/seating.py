"""Keeping a room's people in step with its table's seats, and seating them at the next table."""

import hmac
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engines.game import Game
from engines.setup import Setup
from protocol.actions import Action, Admit, AllowHints, Keep, Open, Player
from protocol.keys import Identity
from protocol.log import Log
from protocol.match.fold import LOG_FORMAT
from protocol.match.match import Match, Party
from protocol.refusals import NotAllowed
from protocol.room.bot_names import bot_name
from protocol.room.room import Person, Room

Sitter = Person | str | None
"""A person, a bot of that level, or a seat that is left free."""


class Lineup(NamedTuple):
    game: Game
    setup: Setup
    seats: Sequence[Sitter]


def table_identity(first: Identity, number: int) -> Identity:
    """The key of each table that a peer opens in a room. It need keep only the first."""
    if not number:
        return first
    return Identity(hmac.digest(first.seed, f"netgame table {number}".encode(), "sha256"))


def in_rotation(room: Room, counts: Sequence[int], bots: Sequence[str]) -> list[Sitter]:
    """Whoever is due to play, in their order of arrival. `bots` are the levels to fill up with."""
    playing = [*room.in_turn(), *room.unused_links][: max(counts)]
    count = min(count for count in counts if count >= len(playing))
    seats: list[Sitter] = [person for person in room.people if person in playing]
    return [*seats, *bots][:count]


def in_step(room: Room, log: Log) -> Room:
    """The room with the seats and the results that its log has."""
    match = log.match
    if not room.people:
        own = [Person(match.names[seat]) for seat in match.places_of(Party(log.host))]
        room = replace(room, people=tuple(own or [Person(match.host_name, wants_seat=False)]))
    if room.host != log.host:
        room = room.passed_to(log.host) if room.host else replace(room, host=log.host)
    for key, seat in match.members.items():
        if key != log.host and not room.with_key(key):
            room = room.adding(Person(match.names[seat], key))
    for keep in match.browsers.keys() - {person.keep for person in room.people}:
        first = match.returning.get(keep)
        if first and (person := room.called(first.name)):
            room = room.changing(person, keep=keep)
        elif room.tables:
            room = room.adding_browser("", keep=keep)
        else:
            room = room.adding(Person("", link=keep, keep=keep))
    keys = Counter(person.key for person in room.people if person.key)
    people = (_placed(person, log, shares_key=keys[person.key] > 1) for person in room.people)
    return replace(
        room,
        people=tuple(person for person in people if person.name or person.keep),
        score=room.earlier.after(log.tally.endings.values()),
    )


def _placed(person: Person, log: Log, *, shares_key: bool) -> Person:
    match, party = log.match, person.party(log.host)
    seats = match.places_of(party)
    if person.is_at_keyboard or shares_key or len(seats) > 1:
        seats = [seat for seat in seats if match.names[seat] == person.name]
    is_waited_for = person.waiting_seat in match.free_seats and not match.closed
    return replace(
        person,
        name=match.names[seats[0]] if seats else person.name,
        seat=seats[0] if seats else match.browsers.get(person.keep),
        keep=person.keep if person.keep in match.browsers else 0,
        waiting_seat=person.waiting_seat if is_waited_for else None,
        is_removed=person.is_removed or party in log.tally.sent_away,
    )


def next_table(
    room: Room, last: Match, identity: Identity, lineup: Lineup, *, local: bool
) -> tuple[Log, Room]:
    """A new log with its seats given out, and the room as it is at that table."""
    game, setup = lineup.game, lineup.setup
    for sitter in lineup.seats:
        if isinstance(sitter, Person) and sitter not in room.people:
            room = room.adding(sitter)
        if isinstance(sitter, Person) and not room.can_sit(sitter):
            raise NotAllowed(
                f"{sitter.name} shares a guest's keyboard, and a guest has one seat. "
                "Leave them out, or type door so that they can play on a phone."
            )
    key, log, names = identity.key, Log(identity.key), [person.name for person in room.members]
    own: list[Player | None] = []
    for sitter in lineup.seats:
        if isinstance(sitter, str):
            names.append(bot_name(sitter, names))
            own.append(Player(key, names[-1], sitter))
        else:
            own.append(Player(key, sitter.name) if sitter and sitter.is_at_keyboard else None)

    def enter(action: Action) -> None:
        log.append(log.sign(identity, action))

    rules = tuple(setup.rules.items())
    host = last.host_name
    enter(Open(LOG_FORMAT, game.name, game.version, setup.variant, rules, host, tuple(own), local))
    if not last.hints_allowed:
        enter(AllowHints(False))
    people = []
    for person in room.people:
        seat = lineup.seats.index(person) if person in lineup.seats else None
        person = replace(person, keep=0, waiting_seat=None)
        if seat is not None:
            person = replace(person, wants_seat=True)
        if seat is not None and person.link:
            enter(Keep(seat))
            person = replace(person, keep=log.head)
        if seat is not None and person.key and person.is_away:
            person = replace(person, waiting_seat=seat)
        elif seat is not None and person.name and not (person.is_at_keyboard or person.is_away):
            enter(Admit(seat, Player(person.key or key, person.name, browser=person.keep)))
        people.append(person)
    room = replace(room, tables=room.tables + 1, people=tuple(people), earlier=room.score, host=key)
    return log, in_step(room, log)
