"""Everyone's record over the saved games, friends and bots included."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby, permutations
from operator import attrgetter
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from engines.words import Message
from netgame.errors import Failure
from netgame.progress import with_progress
from netgame.store.accounts import account_names
from netgame.store.database import Database
from netgame.store.peers import GameResult, SavedPeer, saved_peers
from protocol.text import looks


@dataclass(slots=True)
class PlayerRecord:
    game: str
    name: str
    """As it was last spelled. No two of one game's records have the same."""
    bot: bool
    account: bool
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


def up_to_date(database: Database, peers: list[SavedPeer]) -> list[SavedPeer]:
    """A game that an earlier release saved has to be replayed for its summary, once."""
    old = [peer for peer in peers if peer.summary and peer.summary.host is None]
    found = {
        p.row: _replayed(database, p) for p in with_progress(old, Message("Reading older games"))
    }
    return [found.get(peer.row, peer) for peer in peers] if found else peers


def _replayed(database: Database, peer: SavedPeer) -> SavedPeer:
    from netgame.store.logs import load_log

    assert peer.summary
    with suppress(Failure):  # A damaged game, or a full disk, must not cost the other games.
        log = load_log(database, peer)[1]
        results, seat = tuple(peer.results_in(log).values()), peer.seat_in(log.match)
        host = log.match.name_of(log.match.host)
        summary = replace(peer.summary, results=results, host=host, seat=seat)
        peer = replace(peer, summary=summary)
        database.write(
            "UPDATE peers SET summary = ? WHERE id = ? AND json_extract(summary, '$.host') IS NULL",
            (msgspec.json.encode(summary).decode(), peer.row),
        )
    return peer


class _Ending(NamedTuple):
    game: str
    result: GameResult
    accounts: tuple[tuple[str, int], ...]
    """The names at its table that were accounts', each with its account."""


def records(database: Database) -> list[PlayerRecord]:
    """By game, people before bots, and then best first."""
    tables = groupby(up_to_date(database, saved_peers(database)), attrgetter("table"))
    endings = Counter(ending for _, copies in tables for ending in _endings(list(copies)))
    roll = _Roll(account_names(database), endings)
    for ending, times in endings.items():
        result = ending.result
        seats = [seat for seat in range(len(result.names)) if seat not in result.uncounted]
        rows = [roll.record(ending, seat) for seat in seats]
        places = [(s in result.winners) - (s in result.losers) for s in seats]
        for row, place in zip(rows, places, strict=True):
            row.wins += times * (place > 0)
            row.draws += times * (place == 0)
            row.losses += times * (place < 0)
        for one, other in permutations(range(len(seats)), 2):
            rows[one].beat[rows[other].name] += times * (places[one] > places[other])
    return sorted(roll.records.values(), key=lambda r: (r.game, r.bot, -r.wins, r.losses, r.name))


def _endings(copies: list[SavedPeer]) -> list[_Ending]:
    """Of one table. A game that was played on from a position was partly another's."""
    best = fullest(copies)
    if not best.summary:
        return []
    accounts: dict[int, str] = {}
    for copy in copies:
        if (account := copy.settings.account) and copy.summary:
            for result in copy.summary.results:
                if result.seat is not None:
                    accounts.setdefault(account, result.names[result.seat])
            if copy.summary.seat is not None:
                accounts.setdefault(account, copy.summary.players[copy.summary.seat])
    named = tuple([(name, account) for account, name in accounts.items()])
    first = best.settings.chosen == "position"
    return [_Ending(best.summary.game, r, named) for r in best.summary.results if r.number >= first]


class _Roll:
    """It knows an account's owner by their account, and anyone else by the look of their name."""

    def __init__(self, accounts: dict[int, str], endings: Iterable[_Ending]) -> None:
        self.records: dict[tuple[str, int | str, bool], PlayerRecord] = {}
        self._accounts = accounts
        self._owners = set(map(looks, accounts.values()))
        self._people = self._owners | {
            looks(name)
            for _, result, _ in endings
            for seat, name in enumerate(result.names)
            if seat not in result.bots
        }

    def record(self, ending: _Ending, seat: int) -> PlayerRecord:
        name, is_bot = ending.result.names[seat], seat in ending.result.bots
        account = None if is_bot else dict(ending.accounts).get(name)
        key = ending.game, account or looks(name), is_bot
        if key not in self.records:
            if account:
                name = self._accounts.get(account, name)
            elif looks(name) in (self._people if is_bot else self._owners):
                name += " (bot)" if is_bot else " (guest)"
            self.records[key] = PlayerRecord(ending.game, name, is_bot, bool(account))
        return self.records[key]
