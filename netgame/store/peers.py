"""Saved peers: each is one program's key, settings and log at one table.

A peer is locked while it runs, so terminals that share a data folder never take each other's seats.
"""

import sys
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from operator import attrgetter
from typing import TYPE_CHECKING, Literal

import msgspec

from engines.words import Message
from netgame.language import own_reader
from netgame.store.database import Database
from netgame.store.locks import is_held, lock_names
from netgame.store.ratings import Chosen
from protocol.text import goes_by, looks
from protocol.wire import Bytes32

if TYPE_CHECKING:  # The menu and the lists need no log, and start sooner without its code.
    from protocol.log import Log
    from protocol.match.match import Match

Role = Literal["local", "host", "guest", "watcher"]
_PRECEDENCE = {"local": 0, "host": 1, "guest": 2, "watcher": 3}


class Settings(msgspec.Struct, frozen=True, gc=False, omit_defaults=True):
    """What a peer needs to carry on, beyond its log. None of it is sent to anyone.

    A default is not saved, so it must never change.
    """

    name: str
    address: str | None = None
    """Where a host binds, if not everywhere. Before 0.3.0 it was also where a guest dials."""
    port: int | None = None
    secret: Bytes32 | None = None
    """Before 0.3.0, a hash of the table's password."""
    seed: int = 0
    think_s: float = 1.0
    deck: tuple[str, ...] | None = None
    """The top of a local game's first shuffle."""
    dealt: dict[int, str] = {}
    """The card in each slot up to the position that a local game was played on from."""
    chosen: Chosen = None
    account: int | None = None
    announce: bool = True
    web_port: int | None = None
    """Where browsers on the LAN were last served, so that their links outlive a restart."""
    waits: bool = False
    """A guest that finds no seat watches until there is one."""
    first_key: Bytes32 | None = None
    """After a room's first table, this person's key there."""
    tables: int = 0
    """How many times they had changed tables in the room when they last came to this one."""
    via: str | None = None
    page_via: str | None = None
    """Where the programs and the browsers of friends far away reach this computer."""
    page_port: int | None = None
    """The port that was asked for, to serve browsers on."""
    new_name: str | None = None
    """What they were called as they came to this table, if they have changed their name."""

    def is_of(self, name: str, match: "Match") -> bool:
        """Whether someone of this name at the keyboard is the user whose settings these are."""
        return goes_by(self.new_name or self.name, match.names_before(name)[-1])


class GameResult(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """How one game of a log ended."""

    names: tuple[str, ...]
    bots: tuple[int, ...]
    winners: tuple[int, ...]
    losers: tuple[int, ...]
    uncounted: tuple[int, ...] = ()
    """The seats whose result was a stand-in's, and so is nobody's."""
    number: int = 0
    """How many rematches there had been."""
    seat: int | None = None
    """That of the peer's own user."""
    has_ending: bool = True
    """False if it holds only the losses of those who left a game that has no result."""

    @classmethod
    def of(cls, match: "Match", seat: int | None) -> "GameResult":
        bots = tuple(s for s, player in enumerate(match.entrants) if player and player.bot)
        results, seats = match.own_results, range(len(match.seats))
        winners, losers, uncounted = (
            tuple(s for s in seats if results.get(s) == result) for result in (1, -1, None)
        )
        names, number = tuple(match.names), match.rematches
        return cls(names, bots, winners, losers, uncounted, number, seat, match.has_ending)


class Summary(msgspec.Struct, frozen=True, gc=False):
    game: str
    variant: str
    players: tuple[str, ...]
    finished: bool
    order: int | None = None
    """Above that of every peer that was played earlier, whatever the clock has done since.

    It is never below the time in milliseconds, which stands in where 0.1.0 saved none.
    """

    results: tuple[GameResult, ...] = ()
    has_begun: bool = True
    takeovers: int = 0
    host: str | None = None
    """The host's name. None where an earlier release saved it, with too little of the rest."""
    seat: int | None = None
    """That of the peer's own user."""

    @classmethod
    def of(cls, match: "Match", results: tuple[GameResult, ...], seat: int | None) -> "Summary":
        facts = match.game.name, match.setup.variant, tuple(match.names), bool(match.result)
        host = match.name_of(match.host)
        return cls(*facts, None, results, match.started, match.takeovers, host, seat)


class SavedPeer(msgspec.Struct, frozen=True, gc=False):
    row: int
    table: bytes
    key: bytes
    role: Role
    settings: Settings
    summary: Summary | None
    """None until the first entry is saved."""
    entries: int
    saved_at: float
    first_key: bytes
    """Their key at the room's first table, which tells one person's evening from another's."""
    is_in_room: bool = False

    @property
    def lock_name(self) -> bytes:
        """A person keeps their key from table to table."""
        return self.key + self.table if self.settings.tables else self.key

    @property
    def finished(self) -> bool:
        return bool(self.summary and self.summary.finished)

    @property
    def fullness(self) -> tuple[int, int]:
        """An old host's copy may be longer than the one that the table went on with."""
        return self.summary.takeovers if self.summary else 0, self.entries

    @property
    def order(self) -> float:
        return (self.summary and self.summary.order) or self.saved_at * 1000

    @property
    def precedence(self) -> int:
        """Among one table's copies: the host's first, and those that only watched last."""
        summary = self.summary
        has_no_seat = summary and summary.host is not None and summary.seat is None
        return _PRECEDENCE["watcher" if has_no_seat and self.role == "guest" else self.role]

    def seat_in(self, match: "Match") -> int | None:
        """Its user's own, which has their name. Others at its keyboard have other names."""
        own = [(seat, match.seats[seat]) for seat in match.keyboard_places(self.key)]
        names = ((seat, player.name) for seat, player in own if player)
        return next((seat for seat, name in names if self.settings.is_of(name, match)), None)

    def results_in(self, log: "Log") -> dict[int, GameResult]:
        return {n: GameResult.of(end, self.seat_in(end)) for n, end in log.tally.endings.items()}

    def is_open_to(self, account: int | None) -> bool:
        return self.settings.account in (None, account)

    def is_called(self, name: str) -> bool:
        return looks(self.settings.name) == looks(name)


_SETTINGS, _SUMMARY = msgspec.json.Decoder(Settings), msgspec.json.Decoder(Summary)
_Row = tuple[int, Bytes32, Bytes32, Role, str, str | None, int, float, int]
_PEERS = """
    SELECT id, table_key, key, role, settings, summary, coalesce(seq, 0), coalesce(saved_at, 0.0),
           is_in_room
    FROM peers LEFT JOIN entries
    ON peer = id AND seq = (SELECT max(seq) FROM entries WHERE peer = id)
"""


def saved_peers(database: Database, only_at: bytes | None = None) -> list[SavedPeer]:
    """The most recently played table first; within a table, its host first."""
    return peers_where(database, *(("table_key = ?", only_at) if only_at else ("true",)))


def peers_where(database: Database, condition: str, *values: object) -> list[SavedPeer]:
    """In the same order. `condition` is SQL of the caller's own."""
    with database.guarded():
        rows = database.sql.execute(f"{_PEERS} WHERE {condition}", values).fetchall()
    try:
        peers = _read(rows)
    except msgspec.DecodeError:
        peers = _read_around_damage(database, rows)
    peers.sort(key=attrgetter("order"), reverse=True)
    tables: dict[bytes, list[SavedPeer]] = {}
    for peer in peers:
        tables.setdefault(peer.table, []).append(peer)
    if len(tables) == len(peers):
        return peers
    return [p for own in tables.values() for p in sorted(own, key=attrgetter("precedence"))]


def _read(rows: Sequence[object]) -> list[SavedPeer]:
    peers = []
    for row, table, key, role, chosen, summary, seq, saved_at, is_in_room in msgspec.convert(
        rows, list[_Row], builtin_types=(bytes,)
    ):
        settings, facts = _SETTINGS.decode(chosen), _SUMMARY.decode(summary) if summary else None
        first_key = settings.first_key or key
        peers.append(
            SavedPeer(
                row, table, key, role, settings, facts, seq, saved_at, first_key, bool(is_in_room)
            )
        )
    return peers


def _read_around_damage(database: Database, rows: Sequence[object]) -> list[SavedPeer]:
    """One bad row must not cost the other games."""
    peers = []
    for row in rows:
        with suppress(msgspec.DecodeError):
            peers += _read([row])
    failure = database.damaged(
        Message(
            ("The details of {n} game cannot be read.", "The details of {n} games cannot be read."),
            n=len(rows) - len(peers),
        )
    )
    if not peers:
        raise failure
    print(own_reader()(str(failure)), file=sys.stderr)
    return peers


def is_running(database: Database, peer: SavedPeer) -> bool:
    return is_held(database.folder, peer.lock_name)


def running_tables(database: Database, peers: Iterable[SavedPeer]) -> set[bytes]:
    locks = lock_names(database.folder)
    return {p.table for p in peers if p.lock_name in locks and is_running(database, p)}


def delete_copies(database: Database, peers: Iterable[SavedPeer]) -> bool:
    """Remove them all, unless one is running. Their results stay."""
    with database.guarded(), ExitStack() as locks:
        copies = []
        for peer in peers:
            if not (lock := database.try_lock(peer.lock_name)):
                return False
            locks.callback(lock.release)
            copies.append((peer.table, peer.key))
        with database.transaction() as sql:
            # Together, because the next peer to be made may be given the same row.
            row = "(SELECT id FROM peers WHERE table_key = ? AND key = ?)"
            sql.executemany(f"DELETE FROM entries WHERE peer = {row}", copies)
            sql.executemany("DELETE FROM peers WHERE table_key = ? AND key = ?", copies)
            sql.executemany("DELETE FROM reviews WHERE table_key = ?", [c[:1] for c in copies])
    return True
