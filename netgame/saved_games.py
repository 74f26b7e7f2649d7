"""Finding saved games. A shared data folder may hold several peers' copies of one table."""

from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import groupby

from netgame.errors import Failure
from netgame.store.database import Database
from netgame.store.peers import RunningPeer, SavedPeer, is_running, saved_peers
from protocol.keys import short_id
from protocol.text import clean_name


@dataclass(frozen=True, slots=True)
class SavedGame:
    id: str
    game: str
    variant: str
    finished: bool
    players: tuple[str, ...]
    roles: tuple[str, ...]
    running: bool
    played: datetime


def saved_games(database: Database) -> list[SavedGame]:
    """Newest first."""
    games = []
    for table, group in groupby(_with_entries(database), lambda peer: peer.table):
        copies = list(group)
        summary = max(copies, key=lambda peer: peer.entries).summary
        assert summary
        played = datetime.fromtimestamp(max(peer.saved_at for peer in copies), UTC).astimezone()
        roles = tuple(peer.role for peer in copies)
        running = any(is_running(database, peer) for peer in copies)
        games.append(
            SavedGame(
                short_id(table),
                summary.game,
                summary.variant,
                summary.finished,
                summary.players,
                roles,
                running,
                played,
            )
        )
    return games


def fullest_copy(database: Database, wanted: str) -> SavedPeer:
    return max(_with_id(_with_entries(database), wanted), key=lambda peer: peer.entries)


def claim(
    database: Database, wanted: str | None, name: str | None, account: int | None
) -> RunningPeer:
    """The peer that `resume` should carry on as."""
    everyone = peers = _with_entries(database)
    if name and not (peers := [peer for peer in peers if peer.is_called(clean_name(name))]):
        raise Failure(f"No game was saved under the name {name!r}. Leave out --name.")
    if wanted is None:
        # A guest's copy is a dead end if its host, in this same folder, has finished and gone.
        ended = {
            peer.table
            for peer in everyone
            if peer.role == "host" and peer.finished and not is_running(database, peer)
        }
        peers = [peer for peer in peers if not peer.finished and peer.table not in ended]
        if not peers:
            raise Failure("There is no unfinished game. Start one with netgame play or host.")
    else:
        peers = sorted(_with_id(peers, wanted), key=lambda peer: peer.settings.account != account)
    if not (own := [peer for peer in peers if peer.is_open_to(account)]):
        owner = peers[0].settings.name
        raise Failure(f"That is {owner}'s game. Log in as {owner} in the menu to carry on with it.")
    if saved := RunningPeer.claim(database, own):
        return saved
    raise Failure(
        f"Game {short_id(own[0].table)} is already running in another terminal. "
        "Play on there, or quit it first."
    )


def _with_entries(database: Database) -> list[SavedPeer]:
    return [peer for peer in saved_peers(database) if peer.summary]


def _with_id(peers: list[SavedPeer], wanted: str) -> list[SavedPeer]:
    peers = [peer for peer in peers if short_id(peer.table).startswith(wanted.strip().lower())]
    if len({peer.table for peer in peers}) != 1:
        problem = "More than one game starts with" if peers else "There is no saved game"
        raise Failure(f"{problem} {wanted!r}. Run netgame games to see their ids.")
    return peers
