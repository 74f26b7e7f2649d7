"""The evening's score, for any screen."""

from collections.abc import Collection

from engines.registry import GAMES
from engines.words import Message, joined, listed
from netgame.table.room_news import evening_ended
from netgame.table.table import Table
from netgame.view.screen import Standing
from protocol.room.room import Person, Room


def rows(room: Room, playing: Collection[str] | None = None) -> list[Standing]:
    """List the people, best first, and then the bots. `playing` are those in the next game."""
    people = {person.name: person for person in room.members}
    scored = [s for s in room.score.standings if not s.is_bot]
    scored += [room.score.of(name) for name in people if not room.score.of(name).played]
    notes = ["" if room.has_ended else _note(people.get(s.name), playing) for s in scored]
    scored += (bots := [s for s in room.score.standings if s.is_bot])
    return [
        Standing(s.name, s.wins, s.draws, s.losses, note)
        for s, note in zip(scored, notes + [Message("bot")] * len(bots), strict=True)
    ]


def games_line(room: Room) -> str:
    """`1 Mancala: Ben · 2 Durak: Ana and Cleo`"""
    score = room.score
    games = (
        Message(
            "{number} {game}: {winners}" if past.winners else "{number} {game}: nobody",
            number=number,
            game=GAMES[past.game].title if past.game in GAMES else past.game,
            winners=listed(past.winners),
        )
        for number, past in enumerate(score.recent, start=score.games - len(score.recent) + 1)
    )
    return joined(games, " · ")


def outlook(table: Table) -> str:
    """Say what a guest can expect."""
    host = table.match.name_of(table.match.host)
    if table.room and table.room.has_ended:
        return evening_ended(table.snapshot)
    if table.is_cut_off:
        return Message("{name} is away.", name=host)
    return Message("{name} is choosing the next game.", name=host) if table.match.result else ""


def _note(person: Person | None, playing: Collection[str] | None) -> str:
    if person is None or person.is_away:
        return Message("away" if person else "gone")
    if playing is not None:
        return Message("plays next" if person.name in playing else "watches next")
    if person.seat is not None:
        return "" if person.wants_seat else Message("watches next")
    return Message("in line" if person.wants_seat else "sitting out")
