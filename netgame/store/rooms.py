"""One person's saved peers over a room's tables. A crash leaves them at one table or the next."""

import base64
import secrets
from collections.abc import Iterator

from msgspec.structs import replace

from engines.words import Message
from netgame.errors import Failure
from netgame.store.database import Database
from netgame.store.peers import SavedPeer, Settings, peers_where
from netgame.store.running import RunningPeer
from protocol.entries import Entry
from protocol.keys import Identity
from protocol.match.match import Party
from protocol.node import effects
from protocol.node.kept import Kept, KeptChat, KeptTurn
from protocol.text import short_id
from protocol.wire import shaped


def peers_in_room(database: Database, room: bytes) -> list[SavedPeer]:
    """Find everyone in this data folder who has been in a room, each at their latest table."""
    is_saved = "CASE WHEN json_valid(room) THEN json_extract(room, '$[0]') = ? END"
    peers = peers_where(database, f"table_key = ? OR {is_saved}", room, _as_json(room))
    usable = (peer for peer in peers if peer.summary or peer.table == room)
    return list({p.first_key: p for p in sorted(usable, key=lambda p: p.settings.tables)}.values())


class SavedStay:
    """It performs a node's saves, and is its Archive."""

    def __init__(self, database: Database, peer: RunningPeer, identity: Identity) -> None:
        self.peer = peer
        """The one at the present table."""
        self._database, self._identity = database, identity

    def save(self, effect: effects.Saving) -> None:
        match effect:
            case effects.Save(items):
                self.peer.save(items)
            case effects.SavePending(proposal):
                self.peer.save_pending(proposal)
            case effects.SaveCut():
                self.peer.save_cut(effect)
            case effects.SaveRoom(room, membership):
                self.peer.save_room(room, membership)
            case effects.SaveTable():
                self._move(effect)
            case KeptChat() | KeptTurn():
                self.peer.save_note(effect)

    def tables(self) -> dict[bytes, int]:
        return {table: peer.entries for table, peer in self._peers().items() if peer.entries}

    def entries(self, table: bytes, first: int, most: int) -> Iterator[Entry]:
        with self._database.guarded():
            rows = self._database.sql.execute(
                "SELECT seq, author, body, signature, digest FROM entries"
                " WHERE peer = ? AND seq >= ? ORDER BY seq LIMIT ?",
                (peer.row if (peer := self._peers(table).get(table)) else None, first, most),
            ).fetchall()
        return (shaped(row, Entry) for row in rows)

    def load(self, table: bytes) -> Kept | None:
        if not (running := self._claim(table)):
            return None
        try:
            return running.load_kept()
        finally:
            running.release()

    def _peers(self, table: bytes | None = None) -> dict[bytes, SavedPeer]:
        """Before 0.3.0 a host had another key at each table, so the first key ties them."""
        first, key = self.peer.first_key, self._identity.key
        condition, values = "(key IN (?, ?) OR instr(settings, ?))", [key, first, _as_json(first)]
        if table:
            condition, values = f"table_key = ? AND {condition}", [table, *values]
        peers = peers_where(self._database, condition, *values)
        return {peer.table: peer for peer in sorted(peers, key=lambda p: p.settings.tables)}

    def _claim(self, table: bytes, settings: Settings | None = None) -> RunningPeer | None:
        known = peers_where(self._database, "table_key = ? AND key = ?", table, self._identity.key)
        known = [replace(peer, settings=settings or peer.settings) for peer in known]
        if (running := RunningPeer.claim(self._database, known)) or not known:
            return running
        raise Failure(
            Message(
                "Game {game} is already running in another terminal. "
                "Play on there, or quit it first.",
                game=short_id(table),
            )
        )

    def _move(self, to: effects.SaveTable) -> None:
        database, was, table = self._database, self.peer, to.room.table
        settings = _at_next_table(was, to, self._identity.key)
        if following := self._claim(table, settings):
            following.load()
        with database.transaction():
            following = following or RunningPeer.create(
                database, table, self._identity, was.role, settings
            )
            following.save_settings(settings)
            if to.items:
                following.save(to.items)
            following.save_room(to.room, to.membership)
            following.save_note(to.chat)
            if to.left and to.left.started:
                was.leave_room()
            else:  # No game began there, so nobody will ask for it.
                was.delete()
        self.peer = following
        was.release()


def _at_next_table(was: RunningPeer, to: effects.SaveTable, key: bytes) -> Settings:
    """What was chosen about the cards lasts only while a lobby is opened again for that game."""
    settings = replace(was.settings, first_key=was.first_key, tables=was.settings.tables + 1)
    left, match = to.left, to.items[0].after if to.items else None
    if left and left.renames:
        names = (person.name for person in to.room.of_party(Party(key)))
        own = (name for name in names if was.settings.is_of(name, left))
        settings = replace(settings, new_name=next(own, settings.new_name))
    is_same_game = (
        left
        and match
        and (left.game.name, left.setup.variant) == (match.game.name, match.setup.variant)
    )
    if is_same_game and left and not left.started:
        return replace(settings, dealt={})
    if settings.chosen == "seed":
        return replace(settings, seed=settings.seed + 1, deck=None, dealt={})
    return replace(settings, seed=secrets.randbits(128), deck=None, dealt={}, chosen=None)


def _as_json(key: bytes) -> str:
    return base64.b64encode(key).decode()
