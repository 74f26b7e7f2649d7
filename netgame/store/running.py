"""A saved peer that this process has locked, and all that it writes."""

import time
from collections.abc import Iterable
from functools import cached_property

import msgspec
from msgspec.structs import astuple, replace

from engines.words import Message
from netgame.errors import Failure
from netgame.store.database import Database
from netgame.store.locks import PeerLock
from netgame.store.logs import add_missing_stamps, load_log, stamp_for
from netgame.store.old_rooms import read_old
from netgame.store.peers import GameResult, Role, SavedPeer, Settings, Summary, peers_where
from netgame.store.ratings import is_due, not_playing_as, rate, terms
from protocol.actions import DeckWork, Play
from protocol.entries import Logged, Proposal
from protocol.keys import Identity
from protocol.log import Log
from protocol.match.match import Match
from protocol.node.effects import SaveCut
from protocol.node.exposure import Exposure
from protocol.node.kept import Kept, KeptChat, KeptTurn, Membership
from protocol.room.room import Room
from protocol.text import short_id

_PLAYING = Play | DeckWork
_ADD_ENTRY = "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
_ADD_IF_LATEST = "INSERT INTO entries SELECT ?, ?, ?, ?, ?, ?, ?, ? FROM latest WHERE peer = ?1"
_HIGHEST_ORDER = """
    SELECT max(CAST(coalesce(
        CASE WHEN json_valid(summary) THEN json_extract(summary, '$.order') END,
        (SELECT saved_at * 1000 FROM entries WHERE peer = id ORDER BY seq DESC LIMIT 1)
    ) AS INTEGER)) FROM peers
"""


class RunningPeer:
    def __init__(self, database: Database, saved: SavedPeer, lock: PeerLock) -> None:
        self.table, self.role, self.settings = saved.table, saved.role, saved.settings
        self.was_let_in = saved.entries > 0
        self._database = database
        self._saved = saved
        self.first_key = saved.first_key
        self._results: dict[int, GameResult] = {}
        self._row = saved.row
        self.rating_news: str | None = None
        """What the latest result did to the account's rating, until it has been told."""
        self._summary: Summary | None = None
        self._lock = lock

    @cached_property
    def _seed(self) -> bytes:
        return self._seed_of(self._row)

    def _seed_of(self, row: int) -> bytes:
        with self._database.guarded():
            query = "SELECT signing_seed FROM peers WHERE id = ?"
            seed: bytes = self._database.sql.execute(query, (row,)).fetchone()[0]
        return seed

    @classmethod
    def create(
        cls, database: Database, table: bytes, identity: Identity, role: Role, settings: Settings
    ) -> "RunningPeer":
        first_key = settings.first_key or identity.key
        saved = SavedPeer(0, table, identity.key, role, settings, None, 0, 0, first_key)
        if not (lock := database.try_lock(saved.lock_name)):
            raise Failure(
                Message("That seat is in use in another terminal. Play on there, or quit it first.")
            )
        with database.transaction() as sql:
            row = sql.execute(
                "INSERT INTO peers (table_key, key, signing_seed, role, settings)"
                " VALUES (?, ?, ?, ?, ?)",
                (table, identity.key, identity.seed, role, _json(settings)),
            ).lastrowid
        assert row
        return cls(database, replace(saved, row=row), lock)

    @classmethod
    def claim(cls, database: Database, candidates: Iterable[SavedPeer]) -> "RunningPeer | None":
        """The first of the candidates that is not running."""
        for saved in candidates:
            if lock := database.try_lock(saved.lock_name):
                with database.guarded():
                    query = "SELECT 1 FROM peers WHERE id = ? AND key = ?"
                    if database.sql.execute(query, (saved.row, saved.key)).fetchone():
                        return cls(database, saved, lock)
                lock.release()  # It has been deleted since it was listed.
        return None

    def release(self) -> None:
        self._lock.release()

    def load(self) -> tuple[Identity, Log, Proposal | None]:
        identity, log, pending = load_log(self._database, self._saved)
        self._results = self._saved.results_in(log)
        add_missing_stamps(self._database, self._row, identity, log)
        return identity, log, pending

    def load_kept(self) -> Kept:
        with self._database.guarded():
            query = "SELECT room, membership, chat, exposure, turn FROM peers WHERE id = ?"
            room, own, chat, exposure, turn = self._database.sql.execute(
                query, (self._row,)
            ).fetchone()
        identity, log, pending = self.load()
        decode = msgspec.json.decode
        try:
            if own:
                room, own = decode(room, type=Room), decode(own, type=Membership)
            elif log.head:
                room, own = read_old(
                    room, log, self.role, self.settings, [*self._old_keys(), identity]
                )
            else:
                return Kept(identity, log, Membership())
            notes = decode(chat or "{}", type=KeptChat), decode(exposure or "[]", type=Exposure)
            return Kept(
                identity, log, own, room, pending, *notes, decode(turn or "{}", type=KeptTurn)
            )
        except (msgspec.DecodeError, TypeError) as error:
            problem = Message("The room of game {game} cannot be read.", game=short_id(self.table))
            raise self._database.damaged(problem) from error

    def _old_keys(self) -> list[Identity]:
        """Find the other keys under which an earlier release hosted this person's room."""
        hosted = peers_where(self._database, "role = 'host' AND key != ?", self._saved.key)
        own = sorted(
            (p for p in hosted if p.first_key == self.first_key), key=lambda p: p.settings.tables
        )
        return [Identity(self._seed_of(peer.row)) for peer in own]

    def save(self, items: tuple[Logged, ...]) -> None:
        now, last, before = time.time(), items[-1].after, items[0].before
        rows = [(self._row, *astuple(i.entry), now, stamp_for(self._seed, i)) for i in items]
        is_in_play = before and before.playing and last.playing and before.seats is last.seats
        is_move = len(rows) == 1 and isinstance(items[0].action, _PLAYING)
        # With most moves nothing else changes, and one statement is its own transaction.
        if is_in_play and is_move and self._summary and self._database.write(_ADD_IF_LATEST, *rows):
            return
        for match in (item.after for item in items):
            if match.has_ending or match.left:
                self._results[match.rematches] = GameResult.of(match, self._saved.seat_in(match))
            else:
                self._results.pop(match.rematches, None)
        summary = Summary.of(last, tuple(self._results.values()), self._saved.seat_in(last))
        with self._database.transaction() as sql:
            moved = sql.execute("UPDATE latest SET peer = ?1 WHERE peer != ?1", (self._row,))
            if moved.rowcount or summary != self._summary:
                highest = sql.execute(_HIGHEST_ORDER).fetchone()[0] or 0
                ordered = replace(summary, order=max(highest + 1, int(now * 1000)))
                sql.execute(
                    "UPDATE peers SET summary = ? WHERE id = ?", (_json(ordered), self._row)
                )
            sql.executemany(_ADD_ENTRY, rows)
            account = self.settings.account
            for item in items:
                if account and is_due(item, self._saved.seat_in(item.after)):
                    key, chosen = self._saved.key, self.settings.chosen
                    self.rating_news = rate(sql, account, key, item.after, chosen)
        self._summary = summary

    def rating_terms(self, match: Match) -> str:
        """What its account's owner should know before a game, if it is not rated as usual."""
        account, chosen = self.settings.account, self.settings.chosen
        assert account
        if self._saved.seat_in(match) is None:
            return not_playing_as(self.settings.name)
        with self._database.guarded():
            return terms(self._database.sql, account, self._saved.key, match, chosen)

    def save_pending(self, proposal: Proposal | None) -> None:
        self._database.write(
            "UPDATE peers SET pending_body = ?, pending_signature = ? WHERE id = ?",
            (proposal and proposal.body, proposal and proposal.signature, self._row),
        )

    def save_cut(self, cut: SaveCut) -> None:
        """A result that was set aside is no longer rated."""
        match, row = cut.last.after, self._row
        self._results = {n: result for n, result in self._results.items() if n < match.rematches}
        with self._database.transaction() as sql:
            # The last entry that stays is saved again, for the summary's sake.
            sql.execute("DELETE FROM entries WHERE peer = ? AND seq >= ?", (row, match.seq))
            sql.execute("UPDATE peers SET exposure = ? WHERE id = ?", (_json(cut.exposure), row))
            if self._saved.key in match.members or not match.started:  # It was no mere watcher.
                is_rated = bool(match.result) or self._saved.seat_in(match) in match.left
                sql.execute(
                    "DELETE FROM results WHERE account = ? AND table_key = ? AND rematch >= ?",
                    (self.settings.account, self.table, match.rematches + is_rated),
                )
            self.save_pending(cut.pending)
            self._summary = None  # So that it is worked out again.
            self.save((cut.last, *cut.items))
        self.rating_news = None

    def save_room(self, room: Room, membership: Membership) -> None:
        if room.host == self._saved.key:
            self.role = "local" if self.role == "local" else "host"
        elif self.role == "host":
            self.role = "guest"
        self._database.write(
            "UPDATE peers SET room = ?, membership = ?, is_in_room = ?, role = ? WHERE id = ?",
            (_json(room), _json(membership), not room.has_ended, self.role, self._row),
        )

    def save_note(self, note: KeptChat | KeptTurn) -> None:
        column = "chat" if isinstance(note, KeptChat) else "turn"
        self._database.write(
            f"UPDATE peers SET {column} = ? WHERE id = ?", (_json(note), self._row)
        )

    def delete(self) -> None:
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM entries WHERE peer = ?", (self._row,))
            sql.execute("DELETE FROM peers WHERE id = ?", (self._row,))

    def leave_room(self) -> None:
        self._database.write("UPDATE peers SET is_in_room = 0 WHERE id = ?", (self._row,))

    def save_settings(self, settings: Settings) -> None:
        update = "UPDATE peers SET settings = ? WHERE id = ?"
        self._database.write(update, (_json(settings), self._row))
        self.settings = settings

    def give_up(self) -> None:
        """For a guest that has no seat to go back to, so that `resume` passes it over."""
        with self._database.transaction() as sql:
            sql.execute(
                "UPDATE peers SET summary = json_set(summary, '$.finished', json('true')),"
                " is_in_room = 0"
                " WHERE id = ?",
                (self._row,),
            )
            sql.execute("DELETE FROM peers WHERE id = ? AND summary IS NULL", (self._row,))


def _json(value: msgspec.Struct) -> str:
    return msgspec.json.encode(value).decode()
