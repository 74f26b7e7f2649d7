"""Writing a file so that a failure at any point leaves what was there before."""

import errno
import os
import secrets
import shutil
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    target = Path(os.path.realpath(path))  # A link stays a link.
    if path.exists() and not target.is_file():
        path.write_bytes(data)  # A pipe or a device has nothing to lose, and must not be replaced.
        return
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = target.with_name(f".netgame-{secrets.token_hex(4)}.part")
    file = draft.open("xb")
    try:
        with file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
