"""Which peers are running. Each holds a lock on a file, which the system lets go of at any exit.

A lock's file is removed only by its holder, and files are locked and removed only under the
folder's own lock. Otherwise two processes could each lock a different file of the same name.
"""

import os
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec import Struct

from engines.words import Message
from netgame.errors import Failure

BUSY_TIMEOUT_S = 10.0
BOOT_ID = Path("/proc/sys/kernel/random/boot_id")
_GLANCE_S = 0.03  # Long enough to outlast another process that is only looking.


def folder_lock(folder: Path) -> FileLock:
    return FileLock(folder / "opening.lock", timeout=BUSY_TIMEOUT_S)


class PeerLock(Struct, frozen=True):
    folder: Path
    held: FileLock

    @classmethod
    def take(cls, folder: Path, key: bytes) -> "PeerLock | None":
        with folder_lock(folder):
            (folder / "running").mkdir(exist_ok=True)
            held = _acquired(_path(folder, key), _GLANCE_S)
        return cls(folder, held) if held else None

    def release(self) -> None:
        # A file that cannot be removed now is left for `sweep`.
        with suppress(OSError), folder_lock(self.folder):
            if self.held.is_locked:
                _remove(self.held)
        self.held.release()


def is_held(folder: Path, key: bytes) -> bool:
    path = _path(folder, key)
    with suppress(OSError, NotImplementedError):  # Nobody runs where no lock can be taken.
        if path.exists():
            if not (held := _acquired(path, _GLANCE_S)):
                return True
            held.release()
    return False


def lock_names(folder: Path) -> set[bytes]:
    """Those that have a file, and so may be held."""
    names = set()
    for path in (folder / "running").glob("*.lock"):
        with suppress(ValueError):
            names.add(bytes.fromhex(path.stem))
    return names


def sweep(locks: Path) -> list[Path]:
    """Remove the files that nobody holds, and list the held. The caller has the folder's lock."""
    in_use = []
    for path in locks.glob("*.lock"):
        with suppress(OSError):
            if held := _acquired(path, 0):
                _remove(held)
            else:
                in_use.append(path)
    return in_use


def keep_to_this_computer(folder: Path) -> FileLock | None:
    """Mark the folder as open here, for a caller that has the folder's lock. Raises Failure.

    SQLite's WAL is shared through memory, so two computers would damage it. Only Linux keeps its
    default data folder where a network may share it.
    """
    try:
        computer = BOOT_ID.read_text().strip()
    except OSError:
        return None
    (marks := folder / "open").mkdir(exist_ok=True)
    if any(not path.name.startswith(computer) for path in sweep(marks)):
        raise Failure(
            Message(
                "netgame on another computer is using {folder}, and sharing it would damage "
                "the saved games. Quit it there, or set NETGAME_HOME to a folder on this "
                "computer's own disk.",
                folder=folder,
            )
        )
    return _acquired(marks / f"{computer}-{os.urandom(8).hex()}.lock", 0)


def _path(folder: Path, key: bytes) -> Path:
    return folder / "running" / f"{key.hex()}.lock"


def _acquired(path: Path, patience_s: float) -> FileLock | None:
    lock = FileLock(path)
    try:
        lock.acquire(timeout=patience_s, poll_interval=0.01)
    except Timeout:
        return None
    return lock


def _remove(held: FileLock) -> None:
    with suppress(OSError):  # Windows keeps an open file, and there releasing it removes it.
        Path(held.lock_file).unlink()
    held.release()
