"""A table's log as one file, which any machine can check. It holds no secret."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import msgspec

from netgame.errors import Failure
from protocol.log import BadEntry, Entry, Log
from protocol.refusals import Unsupported
from protocol.text import inert
from protocol.version import RELEASE
from protocol.wire import Bytes32

RECORD_VERSION = 1


class _Header(msgspec.Struct, frozen=True):
    format: Literal["netgame record"]
    version: int


class GameRecord(_Header, frozen=True):
    release: str
    note: str
    table: Bytes32
    entries: tuple[Entry, ...]


def write_record(path: Path, table: bytes, entries: Iterable[Entry], note: str) -> None:
    """Raises OSError."""
    record = GameRecord("netgame record", RECORD_VERSION, RELEASE, note, table, tuple(entries))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(msgspec.json.encode(record) + b"\n")


def read_record(path: Path) -> tuple[Log, str]:
    """Replay a record, checking every entry. Returns its log and its note."""
    try:
        data = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
        if msgspec.json.decode(data, type=_Header).version > RECORD_VERSION:
            raise Failure(f"{path} was written by a newer netgame. Upgrade netgame to read it.")
        record = msgspec.json.decode(data, type=GameRecord)
        if not record.entries:
            raise BadEntry(1, "is missing")
        return Log(record.table, record.entries), inert(record.note)
    except OSError as error:
        raise Failure(f"Could not read {path} ({error.strerror}). Check the name.") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Failure(
            f"{path} is not a netgame record, or has been cut short. Get a fresh copy of it."
        ) from error
    except Unsupported as error:
        raise Failure(f"{path} is from another release: {error}. Upgrade netgame.") from error
    except BadEntry as error:
        raise Failure(
            f"In {path}, {error}. The entries before it are sound; do not trust the rest."
        ) from error
