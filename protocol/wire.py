"""Frames, and typed values inside them. Whatever bytes come in, only ProtocolError comes out."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal, TypeVar, overload

import msgpack
import msgspec
from msgspec import Meta

from engines.words import Message
from protocol.limits import MAX_ARRAY_ITEMS, MAX_COUNT, MAX_FRAME_BYTES, MAX_SEATS, WORD_PATTERN

Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
Word = Annotated[str, Meta(pattern=WORD_PATTERN)]
Bytes32 = Annotated[bytes, Meta(min_length=32, max_length=32)]
Signature = Annotated[bytes, Meta(min_length=64, max_length=64)]
Nonce = Annotated[bytes, Meta(min_length=16, max_length=16)]

_HEADER_BYTES = 4
_MALFORMED = {
    "frame": Message("A frame is malformed."),
    "message": Message("A message is malformed."),
    "entry": Message("An entry is malformed."),
}
T = TypeVar("T")
Array = Annotated[tuple[T, ...], Meta(max_length=MAX_ARRAY_ITEMS)]


class ProtocolError(Exception):
    """The other end sent something that no honest peer sends. The message says what."""


class Record(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """A value that travels as an array of its fields, led by its tag if it has one."""


pack = msgspec.msgpack.Encoder().encode


def unpack(data: bytes) -> object:
    """Untyped, and perhaps too deeply nested to print: check its shape before anything else."""
    try:
        return msgpack.unpackb(data, max_array_len=MAX_ARRAY_ITEMS, max_map_len=0, max_ext_len=0)
    except (ValueError, msgpack.UnpackException) as error:
        raise ProtocolError(Message("The data is not msgpack within the limits.")) from error


@overload
def shaped(value: object, shape: type[T]) -> T: ...
@overload
def shaped(value: object, shape: Any) -> Any: ...
def shaped(value: object, shape: Any) -> Any:
    try:
        return msgspec.convert(value, shape, builtin_types=(bytes,))
    except msgspec.ValidationError as error:
        # The library's own message can quote the sender's text.
        raise ProtocolError(Message("The data is malformed.")) from error


def reader(shape: Any, noun: Literal["frame", "message", "entry"]) -> Callable[[bytes], Any]:
    """Make a function that reads bytes straight into that shape."""
    decode = msgspec.msgpack.Decoder(shape).decode

    def read(data: bytes) -> Any:
        try:
            return decode(data)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise ProtocolError(_MALFORMED[noun]) from error

    return read


def frame(payload: bytes) -> bytes:
    length = len(payload)
    assert 0 < length <= MAX_FRAME_BYTES
    return length.to_bytes(_HEADER_BYTES, "big") + payload


class FrameReader:
    """Cuts a byte stream into payloads, however it was split on the way."""

    def __init__(self) -> None:
        self._buffer = bytearray()

    def feed(self, data: bytes) -> Iterator[bytes]:
        self._buffer += data
        while (size := len(self._buffer)) >= _HEADER_BYTES:
            length = int.from_bytes(self._buffer[:_HEADER_BYTES], "big")
            if not 0 < length <= MAX_FRAME_BYTES:
                raise ProtocolError(
                    Message("A frame cannot have a length of {length}.", length=length)
                )
            end = _HEADER_BYTES + length
            if size < end:
                return
            payload = bytes(self._buffer[_HEADER_BYTES:end])
            del self._buffer[:end]
            yield payload
