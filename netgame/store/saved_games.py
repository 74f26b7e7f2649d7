"""Finding saved games. A shared data folder may hold several peers' copies of one table.

An account's copies are found only for that account.
"""

import time
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import groupby, islice
from operator import attrgetter

from msgspec import Struct

from engines.registry import GAMES
from engines.words import Message, listed, sentences
from netgame.digits import ascii_digits
from netgame.errors import Failure
from netgame.store.database import Database
from netgame.store.peers import (
    GameResult,
    SavedPeer,
    delete_copies,
    running_tables,
    saved_peers,
)
from netgame.store.results import fullest, up_to_date
from protocol.text import short_id

_LONGEST_ID = 64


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
    series: dict[str, int] | None
    """How many games each won, best first, once more than one has a result."""
    host: str | None
    """None for a game on one computer."""

    @property
    def when(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.played))

    @property
    def names(self) -> list[str]:
        """These are the `players` as a person is shown them."""
        return [Message("(free)") if name == "(free)" else name for name in self.players]

    @property
    def state(self) -> str:
        return Message("running" if self.running else "finished" if self.finished else "unfinished")

    @property
    def iso_time(self) -> str:
        return datetime.fromtimestamp(int(self.played), UTC).astimezone().isoformat()


class Listing(Struct, frozen=True):
    games: list[SavedGame]
    """Newest first."""
    locked: int
    """How many more there are that only some other account may see."""


def saved_games(
    database: Database, account: int | None, *, unfinished: bool = False, most: int | None = None
) -> Listing:
    peers = with_entries(database)
    own = [peer for peer in peers if peer.is_open_to(account)]
    wanted = (game for game in _games_of(database, own) if not (unfinished and game.finished))
    others = {
        p.table for p in peers if not p.is_open_to(account) and not (unfinished and p.finished)
    }
    return Listing(list(islice(wanted, most)), len(others.difference(p.table for p in own)))


def stopped_game(database: Database, wanted: str, account: int | None) -> SavedGame:
    """Find the game with that id, which must not be running."""
    [game] = _games_of(database, copies_of(database, wanted, account))
    if game.running:
        raise _in_use(game.id)
    return game


def deletion_question(game: SavedGame) -> str:
    return Message(
        "Delete game {id} ({game}, finished, with {players})? "
        "It can then never be replayed on this computer. Ratings stay as they are."
        if game.finished
        else "Delete game {id} ({game}, unfinished, with {players})? "
        "It can then never be resumed or replayed on this computer. Ratings stay as they are.",
        id=game.id,
        game=GAMES[game.game].title if game.game in GAMES else game.game,
        players=listed(game.names),
    )


def delete_game(database: Database, wanted: str, account: int | None) -> None:
    table = copies_of(database, wanted, account)[0].table
    if not delete_copies(database, open_to(saved_peers(database, table), account)):
        raise _in_use(short_id(table))


def copies_of(database: Database, wanted: str, account: int | None) -> list[SavedPeer]:
    """Find the copies of a game that the account, or a guest, may see. Raises Failure if none."""
    return open_to(with_id(with_entries(database), wanted), account)


def open_to(peers: list[SavedPeer], account: int | None) -> list[SavedPeer]:
    if own := [peer for peer in peers if peer.is_open_to(account)]:
        return own
    owner = peers[0].settings.name
    raise Failure(
        Message(
            "That is {owner}'s game. Log in as {owner} in the menu, and choose to stay logged in.",
            owner=owner,
        ),
        Message("That is {owner}'s game. Log in as {owner} first.", owner=owner),
    )


def _games_of(database: Database, peers: list[SavedPeer]) -> Iterator[SavedGame]:
    running = running_tables(database, peers)
    for table, group in groupby(up_to_date(database, peers), attrgetter("table")):
        copies = list(group)
        summary = fullest(copies).summary
        assert summary
        results = [result for result in summary.results if result.has_ending]
        last = results[-1] if results else None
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
            _series(results) if len(results) > 1 else None,
            None if copies[0].role == "local" else summary.host,
        )


def _series(results: list[GameResult]) -> dict[str, int]:
    wins = Counter[str]()
    for result in results:
        wins.update({name: int(seat in result.winners) for seat, name in enumerate(result.names)})
    return dict(wins.most_common())


def _in_use(game: str) -> Failure:
    return Failure(
        Message(
            "Game {game} is running in another terminal. Quit it there, then delete it.", game=game
        )
    )


def with_entries(database: Database) -> list[SavedPeer]:
    return [peer for peer in saved_peers(database) if peer.summary]


def with_id(peers: list[SavedPeer], wanted: str) -> list[SavedPeer]:
    start = ascii_digits(wanted).strip().lower()
    peers = [peer for peer in peers if short_id(peer.table).startswith(start)]
    if len({peer.table for peer in peers}) != 1:
        fact = Message(
            "More than one game starts with {id!r}." if peers else "There is no saved game {id!r}.",
            id=wanted[:_LONGEST_ID],
        )
        raise Failure(
            sentences(fact, Message("Run netgame games to see their ids.")),
            sentences(fact, Message("Choose another.")),
        )
    return peers
