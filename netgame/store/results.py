"""Everyone's record over the saved games, friends and bots included."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby, permutations
from operator import attrgetter

import msgspec
from msgspec.structs import replace

from netgame.errors import Failure
from netgame.progress import with_progress
from netgame.store.database import Database
from netgame.store.logs import load_log
from netgame.store.peers import GameResult, SavedPeer, saved_peers


@dataclass(slots=True)
class PlayerRecord:
    game: str
    name: str
    bot: bool
    wins: int = 0
    draws: int = 0
    losses: int = 0
    beat: Counter[str] = field(default_factory=Counter)
    """How often they finished above each other name: a win over a draw or a loss, or a draw."""

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses


def fullest(copies: list[SavedPeer]) -> SavedPeer:
    return copies[0] if len(copies) == 1 else max(copies, key=attrgetter("fullness"))


def with_results(database: Database, peers: list[SavedPeer]) -> list[SavedPeer]:
    """A game that 0.1.0 saved has to be replayed for them, once."""
    old = [peer for peer in peers if peer.summary and peer.summary.results is None]
    found = {p.row: _replayed(database, p) for p in with_progress(old, "Reading older games")}
    return [found.get(peer.row, peer) for peer in peers] if found else peers


def _replayed(database: Database, peer: SavedPeer) -> SavedPeer:
    assert peer.summary
    results: tuple[GameResult, ...] = ()
    with suppress(Failure):  # A damaged game, or a full disk, must not cost the other games.
        results = tuple(map(GameResult.of, load_log(database, peer)[1].tally.endings.values()))
        database.write(
            "UPDATE peers SET summary = json_set(summary, '$.results', json(?))"
            " WHERE id = ? AND json_extract(summary, '$.results') IS NULL",
            (msgspec.json.encode(results).decode(), peer.row),
        )
    return replace(peer, summary=replace(peer.summary, results=results))


def records(database: Database) -> list[PlayerRecord]:
    """By game, people before bots, and then best first."""
    tables = groupby(with_results(database, saved_peers(database)), attrgetter("table"))
    summaries = filter(None, (fullest(list(copies)).summary for _, copies in tables))
    endings = Counter((s.game, result) for s in summaries for result in s.results or ())
    found: dict[tuple[str, str, bool], PlayerRecord] = {}
    for (game, result), times in endings.items():
        seats = [seat for seat in range(len(result.names)) if seat not in result.uncounted]
        keys = [(game, result.names[s], s in result.bots) for s in seats]
        rows = [found.get(key) or found.setdefault(key, PlayerRecord(*key)) for key in keys]
        places = [(s in result.winners) - (s in result.losers) for s in seats]
        for row, place in zip(rows, places, strict=True):
            row.wins += times * (place > 0)
            row.draws += times * (place == 0)
            row.losses += times * (place < 0)
        for one, other in permutations(range(len(seats)), 2):
            rows[one].beat[rows[other].name] += times * (places[one] > places[other])
    return sorted(found.values(), key=lambda r: (r.game, r.bot, -r.wins, r.losses, r.name))
