"""Everyone's record over the saved games, friends and bots included."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby, permutations

import msgspec

from netgame.errors import Failure
from netgame.store.database import Database
from netgame.store.peers import GameResult, SavedPeer, load_log, saved_peers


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


def results_of(database: Database, peer: SavedPeer) -> tuple[GameResult, ...]:
    """A game that 0.1.0 saved has to be replayed for them, once."""
    if peer.summary and peer.summary.results is not None:
        return peer.summary.results
    results: tuple[GameResult, ...] = ()
    with suppress(Failure):  # A damaged game, or a full disk, must not cost the other games.
        results = tuple(map(GameResult.of, load_log(database, peer)[1].endings.values()))
        database.write(
            "UPDATE peers SET summary = json_set(summary, '$.results', json(?))"
            " WHERE id = ? AND json_extract(summary, '$.results') IS NULL",
            (msgspec.json.encode(results).decode(), peer.row),
        )
    return results


def records(database: Database) -> list[PlayerRecord]:
    """By game, people before bots, and then best first."""
    found: dict[tuple[str, str, bool], PlayerRecord] = {}
    for _, copies in groupby(saved_peers(database), lambda peer: peer.table):
        peer = max(copies, key=lambda peer: peer.fullness)
        for result in results_of(database, peer) if peer.summary else ():
            assert peer.summary
            seats = [seat for seat in range(len(result.names)) if seat not in result.uncounted]
            keys = [(peer.summary.game, result.names[s], s in result.bots) for s in seats]
            rows = [found.setdefault(key, PlayerRecord(*key)) for key in keys]
            places = [(s in result.winners) - (s in result.losers) for s in seats]
            for row, place in zip(rows, places, strict=True):
                row.wins += place > 0
                row.draws += place == 0
                row.losses += place < 0
            for one, other in permutations(range(len(seats)), 2):
                rows[one].beat[rows[other].name] += places[one] > places[other]
    return sorted(found.values(), key=lambda r: (r.game, r.bot, -r.wins, r.losses, r.name))
