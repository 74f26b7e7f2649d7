"""The SQLite file that several processes share: opening it, migrating it, and its failures.

Nothing here repairs, replaces or deletes a file. What cannot be read is left as it was found.
"""

import os
import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from netgame.errors import Failure
from netgame.store.schema import MIGRATIONS

_APPLICATION_ID = int.from_bytes(b"ntgm", "big")
_BUSY_TIMEOUT_S = 10.0


def data_folder() -> Path:
    if home := os.environ.get("NETGAME_HOME"):
        return Path(home).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("netgame", appauthor=False)


class Database:
    def __init__(self, folder: Path, migrations: Sequence[Sequence[str]] = MIGRATIONS) -> None:
        self.folder = folder
        self.path = folder / "netgame.db"
        with self.guarded():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Two first runs at once would otherwise trip over each other's switch to WAL.
            with FileLock(folder / "opening.lock", timeout=_BUSY_TIMEOUT_S):
                with suppress(FileExistsError):
                    self.path.touch(mode=0o600, exist_ok=False)  # It holds the seats' keys.
                version = self._inspect(len(migrations))
                self.sql = sqlite3.connect(self.path, timeout=_BUSY_TIMEOUT_S, isolation_level=None)
                self.sql.execute("PRAGMA journal_mode = WAL")
                self.sql.execute("PRAGMA synchronous = FULL")
                self.sql.execute("PRAGMA fullfsync = ON")  # On macOS, fsync alone is not enough.
                # Writing over a short log syncs faster than extending a long one.
                self.sql.execute("PRAGMA wal_autocheckpoint = 100")
                self._migrate(version, migrations)

    def close(self) -> None:
        self.sql.close()

    def try_lock(self, key: bytes) -> FileLock | None:
        """Mark a peer as running. The system lets go of the lock however the process ends."""
        with self.guarded():
            (self.folder / "running").mkdir(exist_ok=True)
            lock = FileLock(self.folder / "running" / f"{key.hex()}.lock")
            try:
                # Long enough to outlast another process that is only looking.
                lock.acquire(timeout=0.03, poll_interval=0.01)
            except Timeout:
                return None
            return lock

    def write(self, statement: str, values: Sequence[object]) -> None:
        """Run one statement, and commit it."""
        try:
            self.sql.execute(statement, values)
        except sqlite3.DatabaseError as error:
            raise self._explained(error) from error

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self.guarded(), self.sql:
            self.sql.execute("BEGIN IMMEDIATE")
            yield self.sql

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Turn the disk's errors into sentences."""
        try:
            yield
        except OSError as error:
            raise self._unwritable(error.strerror or "it is busy") from error
        except sqlite3.DatabaseError as error:
            raise self._explained(error) from error

    def _explained(self, error: sqlite3.DatabaseError) -> Failure:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return Failure(
                f"Another program is keeping {self.path} locked. Close it, then run netgame resume."
            )
        unwritable = (
            sqlite3.SQLITE_FULL,
            sqlite3.SQLITE_IOERR,
            sqlite3.SQLITE_READONLY,
            sqlite3.SQLITE_CANTOPEN,
        )
        return (self._unwritable if code in unwritable else self.damaged)(str(error))

    def damaged(self, problem: str) -> Failure:
        return Failure(
            f"The saved games in {self.path} are damaged ({problem}), and were left as they are. "
            "Restore the file from a backup, or move it away or set NETGAME_HOME to start afresh."
        )

    def _unwritable(self, problem: str) -> Failure:
        return Failure(
            f"Could not save in {self.folder} ({problem}), but what was saved before is safe. "
            "If the disk is full, free some space; otherwise check the folder or set NETGAME_HOME; "
            "then run netgame resume."
        )

    def _inspect(self, latest: int) -> int:
        """The schema's version, read without any chance of writing."""
        # SQLite takes a Windows share's server only as part of the path.
        uri = re.sub(r"^file://(?!/)", "file:////", self.path.as_uri())
        with closing(sqlite3.connect(f"{uri}?mode=ro", uri=True)) as sql:
            version: int = sql.execute("PRAGMA user_version").fetchone()[0]
            owner = sql.execute("PRAGMA application_id").fetchone()[0]
            in_use = sql.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
        if version > latest:
            raise Failure(
                f"{self.path} was written by a newer netgame (store version {version}; this one "
                f"reads up to {latest}), and was left untouched. Upgrade netgame to open it."
            )
        if in_use and (owner != _APPLICATION_ID or version < 1):
            raise self.damaged("it is some other program's database")
        return version

    def _migrate(self, version: int, migrations: Sequence[Sequence[str]]) -> None:
        if version == len(migrations):
            return
        with self.transaction() as sql:
            for migration in migrations[version:]:
                for statement in migration:
                    sql.execute(statement)
            sql.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            sql.execute(f"PRAGMA user_version = {len(migrations)}")
