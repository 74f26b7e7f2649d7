"""Saved peers: each is one program's key, settings and log at one table.

A peer is locked while it runs, so terminals that share a data folder never take each other's seats.
"""

import sys
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Literal

import msgspec

from engines.words import counted
from netgame.errors import Failure
from netgame.store.database import Database
from netgame.store.locks import is_held
from netgame.store.ratings import Chosen
from protocol.keys import Identity, short_id
from protocol.log import BadEntry, Entry, Log, Proposal
from protocol.match.match import Match
from protocol.refusals import Unsupported
from protocol.text import looks
from protocol.wire import Bytes32, ProtocolError, shaped

Role = Literal["local", "host", "guest", "watcher"]
_PRECEDENCE: list[Role] = ["local", "host", "guest", "watcher"]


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
    dealt: dict[int, str] = {}
    """The card in each slot up to the position that a local game was played on from."""
    chosen: Chosen = None
    account: int | None = None
    announce: bool = True
    web_port: int | None = None
    """Where browsers on the LAN were last served, so that their links outlive a restart."""
    is_rated: bool = True
    """False where the people at the keyboard are not the account's owner."""
    waits: bool = False
    """A guest that finds no seat watches until there is one."""
    first_seed: Bytes32 | None = None
    """What the keys of the tables that it opens in this room are made from, if not its own seed."""
    opened: int = 0
    """How many of those there have been."""
    first_key: Bytes32 | None = None
    """After a room's first table, this person's key there."""
    tables: int = 0
    """How many of the room's tables they were at before this one."""
    next_secrets: bytes = b""
    """The `secret` of a locked room's next tables, since the password itself is never saved."""


class GameResult(msgspec.Struct, frozen=True, array_like=True):
    """How one game of a log ended."""

    names: tuple[str, ...]
    bots: tuple[int, ...]
    winners: tuple[int, ...]
    losers: tuple[int, ...]
    uncounted: tuple[int, ...] = ()
    """The seats whose result was a stand-in's, and so is nobody's."""

    @classmethod
    def of(cls, match: Match) -> "GameResult":
        assert match.result
        bots = tuple(seat for seat, player in enumerate(match.entrants) if player and player.bot)
        uncounted = match.uncounted
        winners = tuple(seat for seat in match.result.outcome.winners if seat not in uncounted)
        return cls(tuple(match.names), bots, winners, match.result.outcome.losers, uncounted)


class Summary(msgspec.Struct, frozen=True):
    game: str
    variant: str
    players: tuple[str, ...]
    finished: bool
    order: int | None = None
    """Above that of every peer that was played earlier, whatever the clock has done since.

    It is never below the time in milliseconds, which stands in where 0.1.0 saved none.
    """

    results: tuple[GameResult, ...] | None = None
    """None where 0.1.0 saved it."""
    has_begun: bool = True
    takeovers: int = 0

    @classmethod
    def of(cls, match: Match, results: tuple[GameResult, ...]) -> "Summary":
        facts = match.game.name, match.setup.variant, tuple(match.names), bool(match.result)
        return cls(*facts, None, results, match.started, match.takeovers)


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
    first_key: bytes
    """Their key at the room's first table, which tells one person's evening from another's."""
    is_in_room: bool = False

    @property
    def lock_name(self) -> bytes:
        """A guest keeps its key from table to table."""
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

    def is_open_to(self, account: int | None) -> bool:
        return self.settings.account in (None, account)

    def is_called(self, name: str) -> bool:
        return looks(self.settings.name) == looks(name)


def saved_peers(database: Database, only_at: bytes | None = None) -> list[SavedPeer]:
    """The most recently played table first; within a table, its host first."""
    with database.guarded():
        rows = database.sql.execute(
            """
            SELECT id, table_key, key, role, settings, summary, seq, saved_at, is_in_room
            FROM peers LEFT JOIN entries
            ON peer = id AND seq = (SELECT max(seq) FROM entries WHERE peer = id)
            """
            + ("WHERE table_key = ?" if only_at else ""),
            (only_at,) if only_at else (),
        ).fetchall()
    peers = []
    for row, table, key, role, settings, summary, seq, saved_at, is_in_room in rows:
        try:
            chosen = msgspec.json.decode(settings, type=Settings)
            peers.append(
                SavedPeer(
                    row,
                    *shaped((table, key, role), tuple[Bytes32, Bytes32, Role]),
                    chosen,
                    msgspec.json.decode(summary, type=Summary) if summary else None,
                    *shaped((seq or 0, saved_at or 0.0), tuple[int, float]),
                    chosen.first_key or key,
                    bool(is_in_room),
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
    return is_held(database.folder, peer.lock_name)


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
            sql.executemany(
                "DELETE FROM entries"
                " WHERE peer = (SELECT id FROM peers WHERE table_key = ? AND key = ?)",
                copies,
            )
            sql.executemany("DELETE FROM peers WHERE table_key = ? AND key = ?", copies)
            sql.executemany("DELETE FROM reviews WHERE table_key = ?", [c[:1] for c in copies])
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
