"""Opening the store to look at it, which must work on a full or read-only disk too."""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from netgame.errors import Failure
from netgame.store.database import Database, Unwritable
from netgame.store.locks import PeerLock
from netgame.store.schema import MIGRATIONS

_NO_LOCKS = "win32-none" if sys.platform == "win32" else "unix-none"


def open_to_read(folder: Path) -> Database:
    try:
        return Database(folder)
    except Unwritable as failure:
        if not os.path.isfile(folder / "netgame.db"):  # noqa: PTH113 - Path.is_file can raise
            raise
        return _MemoryCopy(folder, failure)


class _MemoryCopy(Database):
    """The store as it stands, migrated in memory. Saving fails as opening the file did."""

    def __init__(self, folder: Path, failure: Unwritable) -> None:
        self.folder, self.path, self._failure = folder, folder / "netgame.db", failure
        self.sql = sqlite3.connect(":memory:", isolation_level=None)
        with self.guarded():
            with closing(self._source()) as source:
                source.backup(self.sql)
            self._migrate(self._version(self.sql, len(MIGRATIONS)), MIGRATIONS)
            self.sql.execute("PRAGMA query_only = ON")

    def _source(self) -> sqlite3.Connection:
        """SQLite reads a WAL through an index, which it would keep in a file that it writes."""
        wal, index = Path(f"{self.path}-wal"), Path(f"{self.path}-shm")
        if not wal.exists() or not wal.stat().st_size:
            return self._connect("immutable=1")
        if index.exists():
            return self._connect("mode=ro&readonly_shm=1")
        # With no index, no process has the store open. An exclusive reader keeps one in memory.
        source = self._connect(f"mode=ro&vfs={_NO_LOCKS}")
        source.execute("PRAGMA locking_mode = EXCLUSIVE")
        return source

    def try_lock(self, key: bytes) -> PeerLock | None:
        raise self._failure

    def _unwritable(self, problem: str) -> Failure:
        return self._failure
