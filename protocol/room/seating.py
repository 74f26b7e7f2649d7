"""Keeping a room's people in step with its table's seats, and seating them at the next table."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engines.game import Game
from engines.setup import Setup
from engines.words import Message
from protocol.actions import Action, Admit, AllowHints, Keep, Open, Player
from protocol.deck.group import CHECKER, Checker
from protocol.keys import Entropy, Identity, table_id
from protocol.log import Log
from protocol.match.fold import LOG_FORMAT
from protocol.match.match import Match
from protocol.refusals import NotAllowed
from protocol.room.bot_names import bot_name
from protocol.room.line import Term
from protocol.room.room import Person, Room
from protocol.room.score import Score

Sitter = Person | str | None
"""A person, a bot of that level, or a seat that is left free."""


class Lineup(NamedTuple):
    game: Game
    setup: Setup
    seats: Sequence[Sitter]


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
        own = [Person(match.names[seat]) for seat in match.keyboard_places(log.host)]
        room = replace(room, people=tuple(own or [Person(match.host_name, wants_seat=False)]))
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
    people = (_placed(p, room, match, shares_key=keys[p.key] > 1) for p in room.people)
    return replace(
        room,
        people=tuple(person for person in people if person.name or person.keep),
        game=match.game.name,
        rules_version=match.game.version,
        score=room.earlier.with_table(log),
    )


def _placed(person: Person, room: Room, match: Match, *, shares_key: bool) -> Person:
    seats = match.places_of(room.party_of(person))
    if person.is_at_keyboard or shares_key or len(seats) > 1:
        seats = [seat for seat in seats if match.names[seat] == person.name]
    is_waited_for = person.waiting_seat in match.free_seats and not match.closed
    return replace(
        person,
        name=match.names[seats[0]] if seats else person.name,
        seat=seats[0] if seats else match.browsers.get(person.keep),
        keep=person.keep if person.keep in match.browsers else 0,
        waiting_seat=person.waiting_seat if is_waited_for else None,
        has_played=person.has_played or bool(seats and match.started),
    )


def open_seats(room: Room, match: Match) -> list[int]:
    waited_for = [person.waiting_seat for person in room.members]
    return [] if match.closed else [seat for seat in match.free_seats if seat not in waited_for]


def next_to_sit(room: Room, match: Match) -> tuple[Person, Admit | Keep] | None:
    """In the lobby, find someone whose seat is kept for them, or else whoever is most due."""
    for person in (p for p in room.members if not (p.is_away or match.started or match.closed)):
        if person.seat is not None and person.seat in match.kept:
            return person, Admit(person.seat, Player(room.host, person.name, browser=person.keep))
        if person.waiting_seat is not None and person.wants_seat:
            return person, Admit(person.waiting_seat, Player(person.key, person.name))
    waiting = [p for p in room.waiting if not p.is_at_keyboard and p.waiting_seat is None]
    if not (waiting and (seats := open_seats(room, match))):
        return None
    person, seat = waiting[0], seats[0]
    return person, Keep(seat) if person.link else Admit(seat, Player(person.key, person.name))


def caught_up(room: Room, left: Log, later: Log, told: Score) -> Room:
    """Move a guest's room on to a later table. `told` counts only for tables that it missed."""
    opening, seats = later[1].action, later.match.entrants
    assert isinstance(opening, Open)
    keeps = {player.name: player.browser for player in seats if player}
    people = tuple(replace(p, keep=keeps.get(p.name, 0), waiting_seat=None) for p in room.people)
    own = room.earlier.with_table(left)
    earlier = own if opening.number == room.tables + 1 else told
    room = replace(room, table=later.table, tables=opening.number, people=people, earlier=earlier)
    return in_step(room, later)


def opening_for(game: Game, setup: Setup, name: str, seats: Sequence[Player | None]) -> Open:
    terms = game.name, game.version, setup.variant, tuple(setup.rules.items())
    return Open(LOG_FORMAT, *terms, name, tuple(seats))


def _opened(identity: Identity, opening: Open, nonce: bytes, term: Term, checker: Checker) -> Log:
    log = Log(table_id(identity.key, nonce), checker=checker)
    log.append_own(log.sign(identity, replace(opening, nonce=nonce, term=term.nonce)))
    return log


def first_table(
    identity: Identity, opening: Open, entropy: Entropy, checker: Checker = CHECKER
) -> tuple[Log, Room]:
    term = Term(identity.key, entropy(16))
    log = _opened(identity, opening, entropy(16), term, checker)
    return log, in_step(Room(log.table, log.table, (term,)), log)


def require_seatable(room: Room, lineup: Lineup) -> None:
    for sitter in lineup.seats:
        if isinstance(sitter, Person) and not room.can_sit(sitter):
            raise NotAllowed(
                Message(
                    "{name} shares a guest's keyboard, and a guest has one seat. "
                    "Leave them out, or type `door` so that they can play on a phone.",
                    name=sitter.name,
                )
            )


def next_table(
    room: Room, left: Log, identity: Identity, lineup: Lineup, nonce: bytes, *, local: bool
) -> tuple[Log, Room]:
    """A new log with its seats given out, and the room as it is at that table."""
    game, setup, last = lineup.game, lineup.setup, left.match
    for sitter in lineup.seats:
        if isinstance(sitter, Person) and sitter not in room.people:
            room = room.adding(sitter)
    require_seatable(room, lineup)
    key, names = identity.key, [person.name for person in room.members]
    own: list[Player | None] = []
    for sitter in lineup.seats:
        if isinstance(sitter, str):
            names.append(bot_name(sitter, names))
            own.append(Player(key, names[-1], sitter))
        else:
            own.append(Player(key, sitter.name) if sitter and sitter.is_at_keyboard else None)
    opening = opening_for(game, setup, last.host_name, own)
    opening = replace(opening, local=local, number=room.tables + 1)
    log = _opened(identity, opening, nonce, room.term, left.checker)

    def enter(action: Action) -> None:
        log.append_own(log.sign(identity, action))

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
    room = replace(room, tables=room.tables + 1, people=tuple(people), earlier=room.score)
    return log, in_step(replace(room, table=log.table), log)
