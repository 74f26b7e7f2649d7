"""Saved peers: each is one program's key, settings and log at one table.

A peer is locked while it runs, so terminals that share a data folder never take each other's seats.
"""

import sys
import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import msgspec
from filelock import FileLock

from engines.words import counted
from netgame.errors import Failure
from netgame.store.database import Database
from netgame.store.ratings import Chosen, rate
from protocol.keys import Identity, short_id
from protocol.log import BadEntry, Entry, Log, Logged, Proposal
from protocol.match import Match
from protocol.refusals import Unsupported
from protocol.wire import Bytes32, ProtocolError, shaped

Role = Literal["local", "host", "guest", "watcher"]
_PRECEDENCE: list[Role] = ["local", "host", "guest", "watcher"]
_ADD_ENTRY = "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)"


class Settings(msgspec.Struct, frozen=True):
    """What a peer needs to carry on, beyond its log. None of it is sent to anyone."""

    name: str
    address: str | None = None
    """Where a guest dials, or where a host binds if not everywhere."""
    port: int | None = None
    secret: Bytes32 | None = None
    """Stands for the table's password."""
    seed: int = 0
    think_s: float = 1.0
    deck: tuple[str, ...] | None = None
    """The top of a local game's first shuffle."""
    chosen: Chosen = None
    account: int | None = None
    announce: bool = True
    web_port: int | None = None
    """Where browsers on the LAN were last served, so that their links outlive a restart."""


class Summary(msgspec.Struct, frozen=True):
    game: str
    variant: str
    players: tuple[str, ...]
    finished: bool

    @classmethod
    def of(cls, match: Match) -> "Summary":
        return cls(match.game.name, match.setup.variant, tuple(match.names), bool(match.result))


@dataclass(frozen=True, slots=True)
class SavedPeer:
    row: int
    table: bytes
    key: bytes
    role: Role
    settings: Settings
    summary: Summary | None
    """None until the first entry is saved."""
    entries: int
    saved_at: float

    @property
    def finished(self) -> bool:
        return bool(self.summary and self.summary.finished)

    def is_open_to(self, account: int | None) -> bool:
        return self.settings.account in (None, account)

    def is_called(self, name: str) -> bool:
        return self.settings.name.casefold() == name.casefold()


def saved_peers(database: Database) -> list[SavedPeer]:
    """The most recently played table first; within a table, its host first."""
    with database.guarded():
        rows = database.sql.execute(
            """
            SELECT id, table_key, key, role, settings, summary, seq, saved_at
            FROM peers LEFT JOIN entries
            ON peer = id AND seq = (SELECT max(seq) FROM entries WHERE peer = id)
            """
        ).fetchall()
    peers = []
    for row, table, key, role, settings, summary, seq, saved_at in rows:
        try:
            peers.append(
                SavedPeer(
                    row,
                    *shaped((table, key, role), tuple[Bytes32, Bytes32, Role]),
                    msgspec.json.decode(settings, type=Settings),
                    msgspec.json.decode(summary, type=Summary) if summary else None,
                    *shaped((seq or 0, saved_at or 0.0), tuple[int, float]),
                )
            )
        except (msgspec.DecodeError, ProtocolError, TypeError):
            continue  # One bad row must not cost the other games.
    if unreadable := len(rows) - len(peers):
        failure = database.damaged(f"the details of {counted(unreadable, 'game')} cannot be read")
        if not peers:
            raise failure
        print(failure, file=sys.stderr)
    latest = {peer.table: peer.saved_at for peer in sorted(peers, key=lambda p: p.saved_at)}
    return sorted(peers, key=lambda p: (-latest[p.table], _PRECEDENCE.index(p.role), -p.saved_at))


def is_running(database: Database, peer: SavedPeer) -> bool:
    lock = database.try_lock(peer.key)
    if lock:
        lock.release()
    return lock is None


def load_log(database: Database, saved: SavedPeer) -> tuple[Identity, Log, Proposal | None]:
    """Every entry is checked again, as if it had come from the network."""
    game = short_id(saved.table)
    with database.guarded():
        key, seed, body, signature = database.sql.execute(
            "SELECT key, signing_seed, pending_body, pending_signature FROM peers WHERE id = ?",
            (saved.row,),
        ).fetchone()
        rows = database.sql.execute(
            "SELECT seq, author, body, signature, digest FROM entries WHERE peer = ? ORDER BY seq",
            (saved.row,),
        ).fetchall()
    try:
        identity = Identity(shaped(seed, Bytes32))
        log = Log(saved.table, (shaped(row, Entry) for row in rows))
        pending = body and Proposal.read(key, *shaped((body, signature), tuple[bytes, bytes]))
    except Unsupported as error:
        raise Failure(
            f"Game {game} was saved by another release: {error}. Upgrade netgame to open it."
        ) from error
    except (BadEntry, ProtocolError) as error:
        raise database.damaged(f"in game {game}, {error}") from error
    if identity.key != key:
        raise database.damaged(f"the key for game {game} is wrong")
    return identity, log, pending


class RunningPeer:
    """A saved peer that this process has locked. It is the driver's Keeper."""

    def __init__(self, database: Database, saved: SavedPeer, lock: FileLock) -> None:
        self.table, self.role, self.settings = saved.table, saved.role, saved.settings
        self.was_let_in = saved.entries > 0
        self._database = database
        self._saved = saved
        self._row = saved.row
        self.rating_news: str | None = None
        """What the latest result did to the account's rating, until it has been told."""
        self._summary: Summary | None = None
        self._lock = lock

    @classmethod
    def create(
        cls, database: Database, table: bytes, identity: Identity, role: Role, settings: Settings
    ) -> "RunningPeer":
        lock = database.try_lock(identity.key)
        assert lock
        with database.transaction() as sql:
            row = sql.execute(
                "INSERT INTO peers (table_key, key, signing_seed, role, settings)"
                " VALUES (?, ?, ?, ?, ?)",
                (table, identity.key, identity.seed, role, _json(settings)),
            ).lastrowid
        assert row
        return cls(database, SavedPeer(row, table, identity.key, role, settings, None, 0, 0), lock)

    @classmethod
    def claim(cls, database: Database, candidates: Iterable[SavedPeer]) -> "RunningPeer | None":
        """The first of the candidates that is not running."""
        for saved in candidates:
            if lock := database.try_lock(saved.key):
                return cls(database, saved, lock)
        return None

    def release(self) -> None:
        self._lock.release()

    def load(self) -> tuple[Identity, Log, Proposal | None]:
        return load_log(self._database, self._saved)

    def save(self, items: tuple[Logged, ...]) -> None:
        now, summary = time.time(), Summary.of(items[-1].after)
        entries = [item.entry for item in items]
        rows = [(self._row, e.seq, e.author, e.body, e.signature, e.digest, now) for e in entries]
        if len(rows) == 1 and summary == self._summary:
            # As with most moves, nothing else changes, and one statement is its own transaction.
            self._database.write(_ADD_ENTRY, rows[0])
            return
        with self._database.transaction() as sql:
            sql.executemany(_ADD_ENTRY, rows)
            if summary != self._summary:
                sql.execute(
                    "UPDATE peers SET summary = ? WHERE id = ?", (_json(summary), self._row)
                )
            account = self.settings.account
            for item in items:
                if account and item.after.result and not (item.before and item.before.result):
                    chosen = self.settings.chosen
                    self.rating_news = rate(
                        sql, account, self._saved.key, item.after, chosen=chosen
                    )
        self._summary = summary

    def save_pending(self, proposal: Proposal) -> None:
        self._database.write(
            "UPDATE peers SET pending_body = ?, pending_signature = ? WHERE id = ?",
            (proposal.body, proposal.signature, self._row),
        )

    def save_settings(self, settings: Settings) -> None:
        if settings != self.settings:
            self._database.write(
                "UPDATE peers SET settings = ? WHERE id = ?", (_json(settings), self._row)
            )
            self.settings = settings

    def give_up(self) -> None:
        """For a guest that has no seat to go back to, so that `resume` passes it over."""
        with self._database.transaction() as sql:
            sql.execute(
                "UPDATE peers SET summary = json_set(summary, '$.finished', json('true'))"
                " WHERE id = ?",
                (self._row,),
            )
            sql.execute("DELETE FROM peers WHERE id = ? AND summary IS NULL", (self._row,))


def _json(value: msgspec.Struct) -> str:
    return msgspec.json.encode(value).decode()
