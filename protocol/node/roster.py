"""Who of a room's people is with its host just now, and since when the others have been away."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from protocol.actions import Handover
from protocol.limits import ARRIVING_S
from protocol.match.match import Party
from protocol.node.stay import Stay
from protocol.room import seating
from protocol.room.room import Person

Who = bytes | int
"""A guest's key, or the number of a browser's link. Unlike a Party, it outlasts a table."""


class Roster:
    def __init__(self, stay: Stay, expected: Iterable[bytes] | None, old_host: bytes) -> None:
        """Unless it is told whom to expect, that is all who were with the old host and stay."""
        if expected is None:
            last = stay.log[stay.log.head].action
            leaver = old_host if isinstance(last, Handover) and last.bot else b""
            expected = {p.key for p in stay.room.members if not p.is_away} - {leaver, b""}
        self._stay, self._began_at = stay, stay.now
        self._here: set[Who] = {stay.key}
        self._gone_at: dict[Who, float] = {old_host: stay.cut_off_at or stay.now}
        self._expected: dict[Who, float] = dict.fromkeys(expected, stay.now + ARRIVING_S)
        """Those who are on their way, with the time from which they count as away."""
        self._work_out()

    def come(self, who: Who) -> None:
        self._here.add(who)
        self._expected.pop(who, None)
        self._gone_at.pop(who, None)
        self._work_out()

    def go(self, who: Who, at: float) -> None:
        self._here.discard(who)
        self._gone_at.setdefault(who, at)
        self._work_out()

    def expect(self, who: Who) -> None:
        self._expected[who] = self._stay.now + ARRIVING_S
        self.go(who, self._stay.now)

    def stop_expecting(self) -> bool:
        """Give up on those who are overdue, and return whether there were any."""
        was = self._expected
        self._expected = {who: until for who, until in was.items() if until > self._stay.now}
        return was != self._expected

    def take_stock(self, addresses: Mapping[bytes, str]) -> None:
        """Bring the room into step with its log, and with who is here at which address."""
        stay = self._stay
        stay.room = room = seating.in_step(stay.room, stay.log)
        self._work_out()

        def noted(person: Person) -> Person:
            # Nobody is told the address of someone who could not become the host.
            address = addresses.get(person.key, person.address) if room.could_host(person) else ""
            return replace(person, is_away=room.party_of(person) in self.away, address=address)

        stay.room = replace(room, people=tuple(map(noted, room.people)))

    def _work_out(self) -> None:
        room, match = self._stay.room, self._stay.log.match
        # The pages of a former host are in the log under its key, and never come here.
        players = [Party(p.key, p.browser) for p in (*match.seats, *match.entrants) if p]
        whos: dict[Party, Who] = {party: b"" if party.browser else party.key for party in players}
        whos |= {room.party_of(p): p.link or p.key or room.host for p in room.people}
        here = self._here - {p.link or p.key for p in room.people if p.is_removed}
        self.absent = {party for party, who in whos.items() if who not in here}
        """Those who are away, and those who are on their way."""
        away = (p for p in whos if p in self.absent and whos[p] not in self._expected)
        self.away = {p: self._gone_at.get(whos[p] or p.key, self._began_at) for p in away}
        """Since when each has been."""
