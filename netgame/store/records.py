"""A table's log as one file, which any machine can check. It holds no secret."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from netgame.errors import Failure
from protocol.keys import Identity, signed_by
from protocol.log import BadEntry, Entry, Log
from protocol.refusals import Unsupported
from protocol.text import inert
from protocol.version import RELEASE
from protocol.wire import Bytes32, Signature, pack

RECORD_VERSION = 1


class _Header(msgspec.Struct, frozen=True):
    format: Literal["netgame record"]
    version: int


class _File(_Header, frozen=True, forbid_unknown_fields=True):
    release: str
    note: str
    table: Bytes32
    entries: tuple[Entry, ...]
    writer: Bytes32
    seal: Signature
    """Any start of a log is a sound log, so without this a record could be cut short unnoticed."""

    def sealed_text(self) -> bytes:
        last = self.entries[-1].digest if self.entries else b""
        return b"netgame record" + pack([self.version, self.release, self.note, self.table, last])


@dataclass(frozen=True, slots=True)
class GameRecord:
    log: Log
    note: str
    writer: bytes


def record_bytes(writer: Identity, table: bytes, entries: Sequence[Entry], note: str = "") -> bytes:
    file = _File(
        "netgame record", RECORD_VERSION, RELEASE, note, table, tuple(entries), writer.key, b""
    )
    return msgspec.json.encode(replace(file, seal=writer.sign(file.sealed_text()))) + b"\n"


def read_record(path: Path) -> GameRecord:
    """Replay a record, checking every signature, shuffle and move."""
    try:
        data = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
        if msgspec.json.decode(data, type=_Header).version > RECORD_VERSION:
            raise Failure(f"{path} was written by a newer netgame. Upgrade netgame to read it.")
        file = msgspec.json.decode(data, type=_File)
        log = Log(file.table, file.entries)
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
    if not log.head or not signed_by(file.writer, file.sealed_text(), file.seal):
        raise Failure(
            f"{path} has been cut short or altered since it was written. Get a fresh copy."
        )
    return GameRecord(log, inert(file.note), file.writer)
