"""Finding saved games. A shared data folder may hold several peers' copies of one table."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import groupby, islice
from operator import attrgetter

from msgspec import Struct

from engines.words import listed
from netgame.digits import ascii_digits
from netgame.errors import Failure
from netgame.store.database import Database
from netgame.store.peers import SavedPeer, delete_copies, is_running, running_tables, saved_peers
from netgame.store.results import fullest, with_results
from netgame.store.running import RunningPeer
from protocol.keys import short_id
from protocol.text import clean_name


class SavedGame(Struct, frozen=True, gc=False):
    id: str
    game: str
    variant: str
    finished: bool
    players: tuple[str, ...]
    roles: tuple[str, ...]
    running: bool
    played: float
    """When its last entry was saved, as `time.time` gives it."""
    winners: tuple[str, ...] | None
    """Of its latest game that has a result, if any has."""

    @property
    def when(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.played))

    @property
    def iso_time(self) -> str:
        return datetime.fromtimestamp(int(self.played), UTC).astimezone().isoformat()


def saved_games(
    database: Database, *, unfinished: bool = False, most: int | None = None
) -> list[SavedGame]:
    """Newest first."""
    games = _games_of(database, _with_entries(database))
    return list(islice((game for game in games if not (unfinished and game.finished)), most))


def stopped_game(database: Database, wanted: str) -> SavedGame:
    """The game with that id, which must not be running."""
    [game] = _games_of(database, _with_id(_with_entries(database), wanted))
    if game.running:
        raise _in_use(game.id)
    return game


def deletion_question(game: SavedGame) -> str:
    state = "finished" if game.finished else "unfinished"
    loss = "replayed" if game.finished else "resumed or replayed"
    return (
        f"Delete game {game.id} ({game.game}, {state}, with {listed(game.players)})? "
        f"It can then never be {loss} on this computer. Ratings stay as they are."
    )


def delete_game(database: Database, wanted: str) -> None:
    table = fullest_copy(database, wanted).table
    if not delete_copies(database, saved_peers(database, table)):
        raise _in_use(short_id(table))


def fullest_copy(database: Database, wanted: str) -> SavedPeer:
    return fullest(_with_id(_with_entries(database), wanted))


def claim(
    database: Database, wanted: str | None, name: str | None, account: int | None
) -> RunningPeer:
    """The peer that `resume` should carry on as. An earlier table of a room leads to its latest."""
    everyone = peers = _with_entries(database)
    latest = {p.first_key: p for p in sorted(everyone, key=lambda p: p.settings.tables)}
    if name and not (peers := [peer for peer in peers if peer.is_called(clean_name(name))]):
        raise Failure(f"No game was saved under the name {name!r}. Leave out --name.")
    if wanted is None:
        # A guest's copy is a dead end if its host, in this same folder, has finished and gone.
        ended = {
            peer.table
            for peer in everyone
            if peer.role == "host" and peer is latest[peer.first_key] and not _goes_on(peer)
            if not is_running(database, peer)
        }
        peers = [
            p for p in peers if p is latest[p.first_key] and _goes_on(p) and p.table not in ended
        ]
        if not peers:
            raise Failure("There is no unfinished game. Start one with netgame play or host.")
    else:
        peers = [latest[peer.first_key] for peer in _with_id(peers, wanted)]
        peers.sort(key=lambda peer: peer.settings.account != account)
    if not (own := [peer for peer in peers if peer.is_open_to(account)]):
        owner = peers[0].settings.name
        raise Failure(f"That is {owner}'s game. Log in as {owner} in the menu to carry on with it.")
    if saved := RunningPeer.claim(database, own):
        return saved
    raise Failure(
        f"Game {short_id(own[0].table)} is already running in another terminal. "
        "Play on there, or quit it first."
    )


def _goes_on(peer: SavedPeer) -> bool:
    return not peer.finished or peer.is_in_room


def _games_of(database: Database, peers: list[SavedPeer]) -> Iterator[SavedGame]:
    running = running_tables(database, peers)
    for table, group in groupby(with_results(database, peers), attrgetter("table")):
        copies = list(group)
        summary = fullest(copies).summary
        assert summary
        last = summary.results[-1] if summary.results else None
        yield SavedGame(
            short_id(table),
            summary.game,
            summary.variant,
            summary.finished,
            summary.players,
            tuple([copy.role for copy in copies]),
            table in running,
            max([copy.saved_at for copy in copies]),
            tuple([last.names[seat] for seat in last.winners]) if last else None,
        )


def _in_use(game: str) -> Failure:
    return Failure(f"Game {game} is running in another terminal. Quit it there, then delete it.")


def _with_entries(database: Database) -> list[SavedPeer]:
    return [peer for peer in saved_peers(database) if peer.summary]


def _with_id(peers: list[SavedPeer], wanted: str) -> list[SavedPeer]:
    start = ascii_digits(wanted).strip().lower()
    peers = [peer for peer in peers if short_id(peer.table).startswith(start)]
    if len({peer.table for peer in peers}) != 1:
        problem = "More than one game starts with" if peers else "There is no saved game"
        raise Failure(f"{problem} {wanted!r}. Run netgame games to see their ids.")
    return peers
