"""The marks of reviewed moves. They can be worked out again, so losing one is never an error."""

from contextlib import suppress

from netgame.errors import Failure
from netgame.store.database import Database


def kept_marks(database: Database, table: bytes, think_s: float) -> dict[bytes, str]:
    """By each entry's digest: those that were given at least so long."""
    query = "SELECT digest, mark FROM reviews WHERE table_key = ? AND think_s >= ?"
    with suppress(Failure), database.guarded():
        return dict(database.sql.execute(query, (table, think_s)))
    return {}


def keep_mark(database: Database, table: bytes, digest: bytes, think_s: float, mark: str) -> None:
    with suppress(Failure):
        database.write("REPLACE INTO reviews VALUES (?, ?, ?, ?)", (table, digest, think_s, mark))
