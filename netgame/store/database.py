"""The SQLite file that several processes share: opening it, migrating it, and its failures.

Nothing here repairs, replaces or deletes it. What cannot be read is left as it was found.
"""

import os
import re
import sqlite3
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from engines.words import Message, sentences
from netgame.errors import Failure, cause_of
from netgame.store.locks import BUSY_TIMEOUT_S, PeerLock, folder_lock, keep_to_this_computer, sweep
from netgame.store.schema import MIGRATIONS

_APPLICATION_ID = int.from_bytes(b"ntgm", "big")
_COMMITS_PER_CHECKPOINT = 64  # Writing over a short WAL syncs faster than extending a long one.


class Unwritable(Failure):
    """Nothing can be saved in the data folder, though what is there may still be read."""


def data_folder() -> Path:
    if home := os.environ.get("NETGAME_HOME"):
        return Path(home).expanduser().absolute()
    if sys.platform == "darwin":
        # Releases up to 0.2.0 followed XDG_DATA_HOME here, if their platformdirs was 4.6 or later.
        earlier = Path(os.environ.get("XDG_DATA_HOME", ""), "netgame")
        if earlier.is_absolute() and os.access(earlier / "netgame.db", os.F_OK):
            return earlier
        return Path.home() / "Library/Application Support/netgame"
    import platformdirs

    return platformdirs.user_data_path("netgame", appauthor=False)


class Database:
    _blocker: sqlite3.Connection | None = None
    """A second connection, which keeps other writers out during a checkpoint."""
    _mark: FileLock | None = None
    _commits = 0

    def __init__(self, folder: Path, migrations: Sequence[Sequence[str]] = MIGRATIONS) -> None:
        self.folder = folder
        self.path = folder / "netgame.db"
        with self.guarded(), ExitStack() as on_failure:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Two first runs at once would otherwise trip over each other's switch to WAL.
            with folder_lock(folder):
                if mark := keep_to_this_computer(folder):
                    self._mark = mark
                    on_failure.callback(mark.release)
                with suppress(FileExistsError):
                    self.path.touch(mode=0o600, exist_ok=False)
                self._keep_private()
                with closing(self._connect("mode=ro")) as reader:
                    version = self._version(reader, len(migrations))
                self.sql = sqlite3.connect(self.path, timeout=BUSY_TIMEOUT_S, isolation_level=None)
                on_failure.callback(self.close)
                self.sql.execute("PRAGMA journal_mode = WAL")
                self.sql.execute("PRAGMA synchronous = FULL")
                self.sql.execute("PRAGMA fullfsync = ON")  # On macOS, fsync alone is not enough.
                self.sql.execute("PRAGMA wal_autocheckpoint = 0")
                self._blocker = sqlite3.connect(self.path, timeout=0, isolation_level=None)
                self._migrate(version, migrations)
                sweep(folder / "running")
            on_failure.pop_all()

    def _keep_private(self) -> None:
        """The store holds the seats' keys, and a copy of it comes with the usual permissions."""
        for ending in ("", "-wal", "-shm"):
            with suppress(OSError):  # There is no such file, or it is not this user's to change.
                path = Path(f"{self.path}{ending}")
                if (mode := path.stat().st_mode) & 0o077:
                    path.chmod(mode & 0o700)

    def close(self) -> None:
        if self._blocker:
            self._blocker.close()
        self.sql.close()
        if self._mark:
            self._mark.release()

    def try_lock(self, key: bytes) -> PeerLock | None:
        """Mark a peer as running, unless it is."""
        with self.guarded():
            return PeerLock.take(self.folder, key)

    def write(self, statement: str, values: Sequence[object]) -> int:
        """Run one statement, commit it, and return how many rows it changed."""
        try:
            changed = self.sql.execute(statement, values).rowcount
        except sqlite3.DatabaseError as error:
            raise self._explained(error) from error
        self._checkpoint_if_due()
        return changed

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        if self.sql.in_transaction:
            yield self.sql
            return
        with self.guarded(), self.sql:
            self.sql.execute("BEGIN IMMEDIATE")
            yield self.sql
        self._checkpoint_if_due()

    def _checkpoint_if_due(self) -> None:
        """SQLite's own checkpoints let others write meanwhile, which up to 3.51.2 can lose data.

        That is its "WAL-reset bug". A checkpoint that fails costs nothing, and is tried again.
        """
        self._commits += 1
        is_due = self._commits >= _COMMITS_PER_CHECKPOINT and not self.sql.in_transaction
        if self._blocker and is_due:
            with suppress(sqlite3.DatabaseError), self._blocker:
                self._blocker.execute("BEGIN IMMEDIATE")
                self.sql.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
                self._commits = 0

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Turn the disk's errors into sentences."""
        try:
            yield
        except OSError as error:
            raise self._unwritable(cause_of(error) or Message("it is busy")) from error
        except NotImplementedError as error:  # From filelock, where there is no flock.
            raise Unwritable(
                Message(
                    "{folder} is on a disk that cannot lock files, so games cannot be saved there. "
                    "Set NETGAME_HOME to a folder on this computer's own disk.",
                    folder=self.folder,
                )
            ) from error
        except sqlite3.DatabaseError as error:
            raise self._explained(error) from error

    def _explained(self, error: sqlite3.DatabaseError) -> Failure:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return Failure(
                Message(
                    "Another program is keeping {path} locked. Close it, then run netgame resume.",
                    path=self.path,
                )
            )
        unwritable = (
            sqlite3.SQLITE_FULL,
            sqlite3.SQLITE_IOERR,
            sqlite3.SQLITE_READONLY,
            sqlite3.SQLITE_CANTOPEN,
        )
        if code in unwritable:
            return self._unwritable(str(error))
        return self.damaged(Message("SQLite says: {cause}.", cause=str(error)))

    def damaged(self, *problem: str) -> Failure:
        """`problem` says in sentences what is wrong."""
        return Failure(
            sentences(
                Message(
                    "The saved games in {path} are damaged, and were left as they are.",
                    path=self.path,
                ),
                *problem,
                Message(
                    "Restore the file from a backup, or move it away or set NETGAME_HOME to start "
                    "afresh."
                ),
            )
        )

    def _unwritable(self, problem: str) -> Failure:
        return Unwritable(
            Message(
                "Could not save in {folder} ({problem}), but what was saved before is safe. If the "
                "disk is full, free some space; otherwise check the folder or set NETGAME_HOME; "
                "then run netgame resume.",
                folder=self.folder,
                problem=problem,
            )
        )

    def _connect(self, options: str) -> sqlite3.Connection:
        # SQLite takes a Windows share's server only as part of the path.
        uri = re.sub(r"^file://(?!/)", "file:////", self.path.as_uri())
        return sqlite3.connect(f"{uri}?{options}", uri=True)

    def _version(self, sql: sqlite3.Connection, latest: int) -> int:
        """Return the schema's version, if this release can open it."""
        version: int = sql.execute("PRAGMA user_version").fetchone()[0]
        owner = sql.execute("PRAGMA application_id").fetchone()[0]
        in_use = sql.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
        if version > latest:
            raise Failure(
                Message(
                    "{path} was written by a newer netgame (store version {version}; this one "
                    "reads up to {latest}), and was left untouched. Upgrade netgame to open it.",
                    path=self.path,
                    version=version,
                    latest=latest,
                )
            )
        if in_use and (owner != _APPLICATION_ID or version < 1):
            raise self.damaged(Message("The file is some other program's database."))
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
