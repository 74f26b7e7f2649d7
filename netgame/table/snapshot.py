"""How a table stands for one party, as far as it has been told. Only `reduce` makes the next."""

import math
from enum import Enum, auto
from typing import Literal

from msgspec import Struct

from engines.words import Voice
from netgame.table import history
from netgame.table.events import LinkServed, Listening, Sorted
from protocol.entries import Logged
from protocol.match.match import Match, Party
from protocol.node.effects import Knocking
from protocol.node.turn import Presence
from protocol.room.room import Person, Room


class Phase(Enum):
    """A guest can be cut off in any of these, so that is told by its `Presence`."""

    ARRIVING = auto()
    LOBBY = auto()
    PLAYING = auto()
    BETWEEN_GAMES = auto()
    LEFT = auto()


class Recalled(Struct, frozen=True):
    """These entries were in the log already, so they are history and not news."""

    items: tuple[Logged, ...]


class Listens(Struct, frozen=True):
    """This program takes calls for the table, or has stopped."""

    listening: Listening | None
    is_news: bool


class Served(Struct, frozen=True):
    """These are the pages that the host is serving to friends' browsers."""

    door_url: str | None = None
    links: tuple[LinkServed, ...] = ()
    at_door: int = 0
    """How many have opened the door's link, and have yet to give a name."""
    named: tuple[LinkServed, ...] = ()
    """The link of everyone who is on a phone. Those in `links` are for seats that were kept."""


class RatingTerms(Struct, frozen=True):
    """This is why the game will not be rated as usual, for whoever is logged in."""

    text: str


class Going(Struct, frozen=True):
    """The player is to quit: at once, or as soon as a bot has their seat."""

    when: Literal["now", "once replaced"]


class Patient(Struct, frozen=True):
    """The player has chosen to wait for whoever is away, and is offered nothing meanwhile."""

    until: float


class Nudging(Struct, frozen=True):
    at: float


class Abandoned(Struct, frozen=True):
    """The session has gone on to another table, or has ended."""


OwnNotice = (
    Recalled | Listens | Served | RatingTerms | Going | Patient | Nudging | Abandoned | Sorted
)
"""What this program tells its own table. All other notices come from the node."""


class Snapshot(Struct, frozen=True):
    party: Party
    is_host: bool
    room: Room | None
    """A newcomer has none until it is let in."""
    linked_hosts: tuple[bytes, bytes]
    """Who was at the other end of this guest's link before last, and of its last."""
    news_from: float
    """An arriving guest skips the states before this entry, since a program would answer them."""
    expects_no_seat: bool
    last: Logged | None = None
    """The last entry that has been told."""
    seq: int = 0
    has_joined: bool = False
    settled: Logged | None = None
    """The entry at which play last came to rest."""
    people: tuple[int, ...] = ()
    """The seats that this party's people are playing."""
    seat: int | None = None
    """Whose eyes the table is seen through, and whom a typed move is made for."""
    greeted_as: tuple[int, ...] = ()
    """The party's seats as its screens were last told them."""
    owes_state: bool = True
    """The state that it found on arrival has yet to be shown."""
    is_left: bool = False
    is_stranded: bool = False
    """The host went before the table could be joined, so only quitting is possible."""
    knocking: Knocking | None = None
    linked_at: float = math.inf
    """The host's last entry when it last welcomed this guest."""
    held_up_by: tuple[int, ...] = ()
    rematch_wishes: int = 0
    """How often a player has asked this host to go on without those who are away."""
    going: Literal["now", "once replaced"] | None = None
    patient_until: float = -math.inf
    nudged_at: float = -math.inf
    is_resorted: bool = False
    """The player wants hands in the order that is not the usual one for this game."""
    listening: Listening | None = None
    pages: Served = Served()
    rating_terms: str = ""

    @property
    def match(self) -> Match:
        assert self.last
        return self.last.after

    @property
    def phase(self) -> Phase:
        if self.is_left:
            return Phase.LEFT
        if not self.has_joined:
            return Phase.ARRIVING
        if self.match.result:
            return Phase.BETWEEN_GAMES
        return Phase.PLAYING if self.match.started else Phase.LOBBY

    @property
    def caught_up(self) -> bool:
        return self.seq >= self.news_from

    @property
    def voice(self) -> Voice:
        return history.voice_for(self.match, self.party)

    @property
    def me(self) -> list[Person]:
        """This party's people in the room, whether they have seats or not."""
        return self.room.of_party(self.party) if self.room else []

    @property
    def has_a_place(self) -> bool:
        """Whether this party has a seat, even if a bot is standing in there."""
        return bool(self.match.places_of(self.party))

    @property
    def is_asked(self) -> bool:
        request = self.match.request
        return bool(request and self.party in request.awaited)


def held_up_by(match: Match, presence: Presence) -> tuple[int, ...]:
    """Find the seats that are away, and that play cannot go on without."""
    if not presence.away_s or not (match.started and (match.request or not match.result)):
        return ()
    awaited = {*map(Party, match.working), *(match.request.awaited if match.request else ())}
    needed = match.to_move.union(*map(match.seats_behind, awaited))
    is_cut_off = presence.host_away_s is not None
    return tuple(seat for seat in sorted(presence.away_s) if is_cut_off or seat in needed)
