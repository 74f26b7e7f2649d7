"""Who is in a room, and how it stands. Every change makes a new value."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from protocol.limits import (
    MAX_BROWSERS,
    MAX_CLOCK_MS,
    MAX_NAME_CHARS,
    MAX_PEOPLE,
    MAX_SEATS,
    MIN_CLOCK_MS,
)
from protocol.match.match import Party
from protocol.refusals import NotAllowed
from protocol.room.score import Score
from protocol.text import looks, unique_name
from protocol.wire import Bytes32, Count, Record, SeatNumber

_FIRST_LINK = 10**6  # Those of a room's first table are numbered by their entries, as in 0.1.0.
_UNSEATED = 2**52
LOST_DEVICE = "lost"
"""In place of a browser whose link died with an old host."""

_Port = Annotated[int, Meta(ge=0, lt=2**16)]
_Text = Annotated[str, Meta(max_length=MAX_NAME_CHARS)]


class Person(Record, frozen=True):
    """A guest has a `key`, and a browser a `link`. Anyone else is at the host's keyboard."""

    name: _Text
    """Empty for a link that nobody has given a name at."""
    key: Annotated[bytes, Meta(max_length=32)] = b""
    link: Count = 0
    """The number that their link is made from, which lasts all evening."""
    keep: Count = 0
    """The entry that kept their browser a seat at this table."""
    device: _Text = ""
    """Stands for the browser that has taken their link."""
    came_by_door: bool = False
    seat: SeatNumber | None = None
    waiting_seat: SeatNumber | None = None
    """A free seat that nobody else may take, until they have joined again."""
    wants_seat: bool = True
    is_away: bool = False
    is_old: bool = False
    """Unused. It keeps its place because the stores of 0.2.0 hold a person as an array."""
    returns_as: _Text = ""
    """Once they have quit: the name that they will ask for on returning."""
    is_removed: bool = False
    address: Annotated[str, Meta(max_length=64)] = ""
    """Where a player's program is, as the host sees it, in case it becomes the host."""
    port: _Port = 0
    """Where they listened, if they have been the host."""

    @property
    def browser(self) -> int:
        """Their number at this table. Without a seat, it is one that no entry can have."""
        return self.keep or (self.link and self.link + _UNSEATED)

    @property
    def is_at_keyboard(self) -> bool:
        return not self.key and not self.link

    def party(self, host: bytes) -> Party:
        return Party(self.key or host, self.browser)


class Room(Record, frozen=True):
    id: Bytes32
    """Its first table."""
    tables: Count = 0
    """How many came before this one."""
    changes: Count = 0
    people: Annotated[tuple[Person, ...], Meta(max_length=MAX_PEOPLE)] = ()
    earlier: Score = Score()
    """Over those tables. This one's results are added from its log, so none can count twice."""
    score: Score = Score()
    clock_ms: Annotated[int, Meta(ge=MIN_CLOCK_MS, le=MAX_CLOCK_MS)] | None = None
    door: Count = 0
    """The number that the door's link is made from, while it is open."""
    last_link: Count = _FIRST_LINK
    has_ended: bool = False
    port: _Port = 0
    """The first that a new host listens on."""
    host: Annotated[bytes, Meta(max_length=32)] = b""
    """Whose keyboard and browsers those are."""

    @property
    def members(self) -> list[Person]:
        return [person for person in self.people if person.name and not person.is_removed]

    @property
    def unused_links(self) -> list[Person]:
        return [person for person in self.people if not person.name]

    @property
    def waiting(self) -> list[Person]:
        """Those who are here and want a seat that they lack, whoever is most due first."""
        return [person for person in self.in_turn() if person.seat is None]

    def in_turn(self) -> list[Person]:
        """Those who are here and want to play: who sat out longest, and then the last winners."""

        def claim(person: Person) -> tuple[int, bool, int]:
            standing = self.score.of(person.name)
            return standing.last_game, not standing.won_last, standing.played

        here = (p for p in self.members if p.wants_seat and not p.is_away and self.can_sit(p))
        return sorted(here, key=claim)

    def can_sit(self, person: Person) -> bool:
        """A guest has one seat, even if others shared its keyboard while it was the host."""
        return not person.key or self.with_key(person.key) == person

    def called(self, name: str) -> Person | None:
        return next((p for p in self.members if looks(p.name) == looks(name)), None)

    def with_key(self, key: bytes) -> Person | None:
        """Of those who shared a keyboard as the host, the one whom the log knows that key by."""
        sharing = (person for person in self.people if person.key == key)
        return min(sharing, key=lambda p: MAX_SEATS if p.seat is None else p.seat, default=None)

    def with_link(self, link: int) -> Person | None:
        return next((person for person in self.people if person.link == link), None)

    def of_party(self, host: bytes, party: Party) -> list[Person]:
        return [person for person in self.members if person.party(host) == party]

    def free_name(self, wanted: str, also_taken: list[str]) -> str:
        return unique_name(wanted, [*also_taken, *(person.name for person in self.members)])

    def changing(self, person: Person, **changes: Any) -> "Room":
        people = (replace(p, **changes) if p == person else p for p in self.people)
        return replace(self, people=tuple(people))

    def adding(self, person: Person) -> "Room":
        """If it is full, it forgets someone who has gone, a removed person last."""
        people = list(self.people)
        if len(people) >= MAX_PEOPLE:
            gone = (p for p in people if p.is_away and p.seat is None and not p.is_at_keyboard)
            people.remove(min(gone, key=lambda p: p.is_removed))
        return replace(self, people=(*people, person), last_link=max(self.last_link, person.link))

    def adding_browser(self, name: str, **facts: Any) -> "Room":
        """They get `last_link`. Raises NotAllowed."""
        if sum(p.came_by_door and not p.is_removed for p in self.people) >= MAX_BROWSERS and name:
            raise NotAllowed(
                f"{MAX_BROWSERS} people have come through the door, which is the limit. "
                "Ask the host to remove someone who has gone."
            )
        return self.adding(Person(name, link=self.last_link + 1, **facts))

    def passed_to(self, heir: bytes) -> "Room":
        """The old host's links are dead, so its browsers come back through the heir's door."""

        def changed(person: Person) -> Person:
            if person.link:
                device = LOST_DEVICE if person.name else ""
                return replace(person, device=device, came_by_door=bool(device), is_away=True)
            if person.key == heir:
                return replace(person, key=b"", address="", port=0, is_away=False, returns_as="")
            return person if person.key else replace(person, key=self.host)

        has_phones = self.door or any(person.link for person in self.members)
        room = replace(self, people=tuple(map(changed, self.people)), host=heir)
        return room.with_door(is_open=bool(has_phones))

    def with_door(self, *, is_open: bool) -> "Room":
        """Each opening has a new link."""
        if not is_open:
            return replace(self, door=0)
        return replace(self, door=self.last_link + 1, last_link=self.last_link + 1)
