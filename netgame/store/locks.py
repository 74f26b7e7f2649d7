"""Which peers are running. Each holds a lock on a file, which the system lets go of at any exit.

A lock's file is removed only by its holder, and files are locked and removed only under the
folder's own lock. Otherwise two processes could each lock a different file of the same name.
"""

from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec import Struct

BUSY_TIMEOUT_S = 10.0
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


def sweep(folder: Path) -> None:
    """Remove the files that nobody holds. The caller has the folder's lock."""
    for path in (folder / "running").glob("*.lock"):
        with suppress(OSError):
            if held := _acquired(path, 0):
                _remove(held)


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
