"""Reading a saved log back, without proving again what was proved before it was saved."""

import hashlib
import os

from engines.words import Message, sentences
from netgame.errors import Failure
from netgame.progress import with_progress
from netgame.store.database import Database
from netgame.store.peers import SavedPeer
from protocol.deck.group import Checker
from protocol.entries import BadEntry, Entry, Logged, Proposal
from protocol.keys import Identity
from protocol.log import Log
from protocol.refusals import Unsupported
from protocol.text import short_id
from protocol.wire import Bytes32, ProtocolError, shaped

ON_EVERY_CORE = Checker(cores=os.cpu_count() or 1)


def stamp(seed: bytes, entry: Entry) -> bytes:
    """A stamp says that the peer with this seed found the entry sound, and all before it."""
    whole = entry.digest + entry.author + entry.signature + entry.body
    return hashlib.blake2b(whole, key=seed, person=b"netgame checked", digest_size=16).digest()


def stamp_for(seed: bytes, item: Logged) -> bytes | None:
    return stamp(seed, item.entry) if item.is_sound else None


def load_log(database: Database, saved: SavedPeer) -> tuple[Identity, Log, Proposal | None]:
    """An entry without its stamp is checked in full, as if it had come from the network."""
    game, key = short_id(saved.table), saved.key
    with database.guarded():
        rows = database.sql.execute(
            "SELECT seq, author, body, signature, digest, stamp FROM entries"
            " WHERE peer = ? ORDER BY seq",
            (saved.row,),
        ).fetchall()
        # Last, to show that the row had not passed to another peer when its entries were read.
        peer = database.sql.execute(
            "SELECT signing_seed, pending_body, pending_signature FROM peers"
            " WHERE id = ? AND key = ?",
            (saved.row, key),
        ).fetchone()
    if not peer:
        raise Failure(Message("Game {game} has just been deleted. Choose another.", game=game))
    seed, body, signature = peer
    try:
        identity, log = Identity(shaped(seed, Bytes32)), Log(saved.table, checker=ON_EVERY_CORE)
        for row in with_progress(rows, Message("Checking the game")):
            entry = shaped(row[:-1], Entry)
            (log.restore if row[-1] == stamp(seed, entry) else log.extend)(entry)
        pending = body and Proposal.read(key, *shaped((body, signature), tuple[bytes, bytes]))
    except Unsupported as error:
        fact = Message("Game {game} was saved by another release.", game=game)
        raise Failure(
            sentences(fact, str(error), Message("Upgrade netgame to open it."))
        ) from error
    except (BadEntry, ProtocolError) as error:
        fact = Message("Game {game} cannot be read.", game=game)
        raise database.damaged(fact, str(error)) from error
    if identity.key != key:
        raise database.damaged(Message("The key for game {game} is wrong.", game=game))
    return identity, log, pending


def add_missing_stamps(database: Database, row: int, identity: Identity, log: Log) -> None:
    """Stamp a log that has just been loaded. 0.1.0 saved no stamps."""
    with database.guarded():
        query = "SELECT seq FROM entries WHERE peer = ? AND stamp IS NULL"
        bare = {seq for [seq] in database.sql.execute(query, (row,))} - log.tally.unsound
    if stamps := [(stamp(identity.seed, log.entries[seq - 1]), row, seq) for seq in bare]:
        with database.transaction() as sql:
            sql.executemany("UPDATE entries SET stamp = ? WHERE peer = ? AND seq = ?", stamps)
