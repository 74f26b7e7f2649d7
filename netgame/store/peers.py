"""Saved peers: each is one program's key, settings and log at one table.

A peer is locked while it runs, so terminals that share a data folder never take each other's seats.
"""

import sys
import time
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Literal

import msgspec
from msgspec.structs import replace

from engines.words import counted
from netgame.errors import Failure
from netgame.store.database import Database
from netgame.store.locks import PeerLock, is_held
from netgame.store.ratings import Chosen, rate
from protocol.keys import Identity, short_id
from protocol.log import BadEntry, Entry, Log, Logged, Proposal
from protocol.match.match import Match
from protocol.refusals import Unsupported
from protocol.text import looks
from protocol.wire import Bytes32, ProtocolError, shaped

Role = Literal["local", "host", "guest", "watcher"]
_PRECEDENCE: list[Role] = ["local", "host", "guest", "watcher"]
_ADD_ENTRY = "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)"
_HIGHEST_ORDER = """
    SELECT max(CAST(coalesce(
        CASE WHEN json_valid(summary) THEN json_extract(summary, '$.order') END,
        (SELECT saved_at * 1000 FROM entries WHERE peer = id ORDER BY seq DESC LIMIT 1)
    ) AS INTEGER)) FROM peers
"""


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
    order: int | None = None
    """Above that of every peer that was played earlier, whatever the clock has done since.

    It is never below the time in milliseconds, which stands in where 0.1.0 saved none.
    """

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

    @property
    def order(self) -> float:
        return (self.summary and self.summary.order) or self.saved_at * 1000

    def is_open_to(self, account: int | None) -> bool:
        return self.settings.account in (None, account)

    def is_called(self, name: str) -> bool:
        return looks(self.settings.name) == looks(name)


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
    latest = {peer.table: peer.order for peer in sorted(peers, key=lambda p: p.order)}
    return sorted(
        peers, key=lambda p: (-latest[p.table], p.table, _PRECEDENCE.index(p.role), -p.order)
    )


def is_running(database: Database, peer: SavedPeer) -> bool:
    return is_held(database.folder, peer.key)


def delete_table(database: Database, table: bytes) -> bool:
    """Remove every copy of a table, unless one is running. Its results stay."""
    with database.guarded(), ExitStack() as locks:
        keys = database.sql.execute("SELECT key FROM peers WHERE table_key = ?", (table,))
        copies = [(table, key) for [key] in keys]
        for _, key in copies:
            if not (lock := database.try_lock(key)):
                return False
            locks.callback(lock.release)
        with database.transaction() as sql:
            # Together, because the next peer to be made may be given the same row.
            sql.executemany(
                "DELETE FROM entries"
                " WHERE peer = (SELECT id FROM peers WHERE table_key = ? AND key = ?)",
                copies,
            )
            sql.executemany("DELETE FROM peers WHERE table_key = ? AND key = ?", copies)
    return True


def load_log(database: Database, saved: SavedPeer) -> tuple[Identity, Log, Proposal | None]:
    """Every entry is checked again, as if it had come from the network."""
    game, key = short_id(saved.table), saved.key
    with database.guarded():
        rows = database.sql.execute(
            "SELECT seq, author, body, signature, digest FROM entries WHERE peer = ? ORDER BY seq",
            (saved.row,),
        ).fetchall()
        # Second, to show that the row had not passed to another peer when its entries were read.
        peer = database.sql.execute(
            "SELECT signing_seed, pending_body, pending_signature FROM peers"
            " WHERE id = ? AND key = ?",
            (saved.row, key),
        ).fetchone()
    if not peer:
        raise Failure(f"Game {game} has just been deleted. Run netgame games to see the others.")
    seed, body, signature = peer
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
    """A saved peer that this process has locked. It is the driver's Saver."""

    def __init__(self, database: Database, saved: SavedPeer, lock: PeerLock) -> None:
        self.table, self.role, self.settings = saved.table, saved.role, saved.settings
        self.was_let_in = saved.entries > 0
        self._database = database
        self._saved = saved
        self._row = saved.row
        self.rating_news: str | None = None
        """What the latest result did to the account's rating, until it has been told."""
        self._summary: Summary | None = None
        self._outside_version: int | None = None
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
                with database.guarded():
                    query = "SELECT 1 FROM peers WHERE id = ? AND key = ?"
                    if database.sql.execute(query, (saved.row, saved.key)).fetchone():
                        return cls(database, saved, lock)
                lock.release()  # It has been deleted since it was listed.
        return None

    def release(self) -> None:
        self._lock.release()

    def load(self) -> tuple[Identity, Log, Proposal | None]:
        return load_log(self._database, self._saved)

    def save(self, items: tuple[Logged, ...]) -> None:
        now, summary = time.time(), Summary.of(items[-1].after)
        entries = [item.entry for item in items]
        rows = [(self._row, e.seq, e.author, e.body, e.signature, e.digest, now) for e in entries]
        outside_version = self._database.outside_version()
        is_latest = outside_version == self._outside_version
        if len(rows) == 1 and summary == self._summary and is_latest:
            # As with most moves, nothing else changes, and one statement is its own transaction.
            self._database.write(_ADD_ENTRY, rows[0])
            return
        with self._database.transaction() as sql:
            if summary != self._summary or not is_latest:
                highest = sql.execute(_HIGHEST_ORDER).fetchone()[0] or 0
                ordered = replace(summary, order=max(highest + 1, int(now * 1000)))
                sql.execute(
                    "UPDATE peers SET summary = ? WHERE id = ?", (_json(ordered), self._row)
                )
            sql.executemany(_ADD_ENTRY, rows)
            account = self.settings.account
            for item in items:
                if account and item.after.result and not (item.before and item.before.result):
                    chosen = self.settings.chosen
                    self.rating_news = rate(
                        sql, account, self._saved.key, item.after, chosen=chosen
                    )
        self._summary, self._outside_version = summary, outside_version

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
