"""Who of a room's people is with its host just now, and since when the others have been away."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from protocol.limits import ARRIVING_S
from protocol.match.match import Party
from protocol.node.stay import Stay
from protocol.room import seating
from protocol.room.room import Person

Who = bytes | int
"""A guest's key, or the number of a browser's link. Unlike a Party, it outlasts a table."""


class Roster:
    def __init__(
        self, stay: Stay, expected: Collection[bytes], gone_at: Mapping[bytes, float]
    ) -> None:
        self._stay, self._began_at = stay, stay.now
        self._here: set[Who] = {stay.key}
        self._gone_at: dict[Who, float] = dict(gone_at.items())
        self._expected: dict[Who, float] = dict.fromkeys(expected, stay.now + ARRIVING_S)
        """Those who are on their way, with the time from which they count as away."""
        self._worked_out_for: tuple[object, object] = None, None
        self._absent: dict[Party, float] = {}
        self._away: dict[Party, float] = {}

    @property
    def absent(self) -> Collection[Party]:
        """Those who are away, and those who are on their way."""
        self._work_out()
        return self._absent

    @property
    def away(self) -> Mapping[Party, float]:
        """Since when each has been."""
        self._work_out()
        return self._away

    def come(self, who: Who) -> None:
        self._here.add(who)
        self._expected.pop(who, None)
        self._gone_at.pop(who, None)
        self._worked_out_for = None, None

    def go(self, who: Who, at: float) -> None:
        self._here.discard(who)
        self._gone_at.setdefault(who, at)
        self._worked_out_for = None, None

    def expect(self, who: Who) -> None:
        self._expected[who] = self._stay.now + ARRIVING_S
        self.go(who, self._stay.now)

    def stop_expecting(self) -> bool:
        """Give up on those who are overdue, and return whether there were any."""
        late = [who for who, until in self._expected.items() if until <= self._stay.now]
        for who in late:
            del self._expected[who]
            self._worked_out_for = None, None
        return bool(late)

    def take_stock(self, addresses: Mapping[bytes, str]) -> None:
        """Bring the room into step with its log, and with who is here at which address."""
        stay = self._stay
        stay.room = room = seating.in_step(stay.room, stay.log)
        away = self.away

        def noted(person: Person) -> Person:
            # Nobody is told the address of someone who could not become the host.
            address = addresses.get(person.key, person.address) if room.could_host(person) else ""
            return replace(person, is_away=room.party_of(person) in away, address=address)

        stay.room = replace(room, people=tuple(map(noted, room.people)))

    def _work_out(self) -> None:
        room, match = self._stay.room, self._stay.log.match
        if self._worked_out_for[0] is room and self._worked_out_for[1] is match.seats:
            return
        self._worked_out_for = room, match.seats
        # The pages of a former host are in the log under its key, and never come here.
        players = filter(None, (*match.seats, *match.entrants))
        parties: dict[Party, Who] = {
            Party(p.key, p.browser): b"" if p.browser else p.key for p in players
        }
        parties |= {room.party_of(p): p.link or p.key or room.host for p in room.people}
        removed = {p.link or p.key for p in room.people if p.is_removed} - {room.host}
        here = self._here - removed
        self._absent = {
            party: self._gone_at.get(who or party.key, self._began_at)
            for party, who in parties.items()
            if who not in here
        }
        self._away = {p: at for p, at in self._absent.items() if parties[p] not in self._expected}
