"""The tables that a peer has hosted earlier in its room, for guests who slept through them."""

from collections.abc import Iterator
from functools import cached_property

from netgame.store.database import Database
from netgame.store.peers import saved_peers
from netgame.store.running import RunningPeer
from protocol.actions import Takeover
from protocol.entries import Entry, Proposal
from protocol.keys import Identity
from protocol.limits import MAX_ARRAY_ITEMS
from protocol.room.seating import table_identity
from protocol.wire import shaped


class EarlierTables:
    def __init__(self, database: Database, saved: RunningPeer) -> None:
        self._database, self._saved = database, saved

    def identity_at(self, table: bytes) -> Identity | None:
        """At one that it opened, even if that has been deleted; or at one that it inherited."""
        if table in self._opened:
            return self._opened[table]
        with self._database.guarded():
            query = "SELECT signing_seed FROM peers WHERE id = ?"
            found = self._database.sql.execute(query, (self._row_at(table),)).fetchone()
        return found and Identity(found[0])

    def entries_at(self, table: bytes, after: int) -> Iterator[Entry]:
        return self._entries(table, "seq > ?", after)

    def takeovers_at(self, table: bytes) -> tuple[Entry, ...]:
        return tuple(
            entry
            for entry in self._entries(table, "instr(body, ?)", b"takeover")
            if isinstance(Proposal.read(entry.author, entry.body, entry.signature).action, Takeover)
        )

    @cached_property
    def _opened(self) -> dict[bytes, Identity]:
        settings = self._saved.settings
        if not (seed := settings.first_seed):
            return {}
        opened = (table_identity(Identity(seed), number) for number in range(settings.opened + 1))
        return {identity.key: identity for identity in opened}

    def _row_at(self, table: bytes) -> int | None:
        own = (
            p for p in saved_peers(self._database, table) if p.first_key == self._saved.first_key
        )
        return next((peer.row for peer in own if peer.role == "host"), None)

    def _entries(self, table: bytes, condition: str, value: object) -> Iterator[Entry]:
        with self._database.guarded():
            rows = self._database.sql.execute(
                "SELECT seq, author, body, signature, digest FROM entries"
                f" WHERE peer = ? AND {condition} ORDER BY seq LIMIT ?",
                (self._row_at(table), value, MAX_ARRAY_ITEMS),
            ).fetchall()
        return (shaped(row, Entry) for row in rows)
