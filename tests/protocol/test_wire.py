import math
import tracemalloc
from contextlib import suppress
from random import Random
from typing import get_args

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from protocol import actions
from protocol.entries import Entry, Proposal
from protocol.limits import MAX_FRAME_BYTES
from protocol.node import messages
from protocol.node.messages import Entries, Fetch, Heartbeat, Turn, Version
from protocol.room.line import Term
from protocol.room.room import Person, Room
from protocol.text import clean_name, inert, unique_name
from protocol.wire import FrameReader, ProtocolError, frame, pack

TAGS = [s.__struct_config__.tag for s in get_args(messages.Message) + get_args(actions.Action)]
SCALARS = [
    *[None, True, False, 0, 1, 2, 3, -1, -(2**63), 2**53 + 1, 2**64 - 1],
    *[0.0, 1.0, 0.5, math.nan, math.inf, "", "a", "left", "\0", "\x1b[2J", "李\U0001f600"],
    *map(bytes, [0, 16, 32, 33, 64]),
    *[msgpack.ExtType(1, b""), msgpack.Timestamp(1)],
]
ENTRY = Entry(7, bytes(32), b"body", bytes(64), bytes(32))
TABLE = bytes(32)
SAMPLES = [
    Fetch(TABLE, 3),
    Entries(TABLE, (ENTRY, ENTRY)),
    Heartbeat(TABLE, 9, bytes(32), 1000, None, Turn(5, 4), ((1, 50),), 2),
    messages.Claim(Room(TABLE, TABLE, (Term(TABLE, bytes(16)),), people=(Person("Ana"),)), True, 1),
]


def decode(payload):
    """Read it both as a frame from before the key exchange, and as a sealed frame's contents."""
    with suppress(ProtocolError):
        assert isinstance(messages.read_opening(payload), messages.Unsealed | messages.Sealed)
    return messages.read(payload)


def test_frames_survive_arriving_a_byte_at_a_time():
    stream, reader = b"".join(frame(pack(message)) for message in SAMPLES), FrameReader()
    assert [decode(payload) for byte in stream for payload in reader.feed(bytes([byte]))] == SAMPLES


def test_a_frame_is_a_big_endian_length_and_one_msgpack_array():
    assert frame(pack(messages.Bye("left", 3))) == b"\0\0\0\x0b\x93\xa3bye\xa4left\x03"


@pytest.mark.parametrize("length", [0, MAX_FRAME_BYTES + 1, 2**32 - 1])
def test_a_bad_length_is_refused_before_its_body_comes(length):
    with pytest.raises(ProtocolError, match=str(length)):
        list(FrameReader().feed(length.to_bytes(4, "big")))


def test_the_largest_frame_is_accepted():
    assert list(FrameReader().feed(frame(bytes(MAX_FRAME_BYTES)))) == [bytes(MAX_FRAME_BYTES)]


def test_a_greeting_from_any_future_version_gives_its_version():
    greeting = msgpack.packb(["netgame", 7, "3.0", "who", ["knows"]])
    assert messages.read_opening(greeting) == Version(7, "3.0")


@pytest.mark.parametrize(
    "value",
    [
        ["fetch", TABLE],
        ["fetch", TABLE, 1, 1],
        ["fetch", TABLE, True],
        ["fetch", TABLE, 1.0],
        ["fetch", TABLE, -1],
        ["fetch", TABLE, 0],
        ["fetch", TABLE, "1"],
        ["fetch", TABLE[1:], 1],
        ["heard", "AAAAAAAAAAAAAAAAAAAAAA=="],
        ["entries", TABLE, []],
        ["version", 2, "\x1b[2J"],
        ["version", 2, "2.0\n"],
        ["chat", bytes(16), "Ana", "x" * 501],
        ["chat", bytes(16), "x" * 25, "hello"],
        {"fetch": 1},
        ["entries", TABLE, [[7, TABLE, b"", bytes(64), TABLE]] * 513],
    ],
)
def test_near_misses_are_refused(value):
    with pytest.raises(ProtocolError):
        decode(msgpack.packb(value))


@pytest.mark.parametrize(
    "body",
    [
        [True, ["go"]],
        [-1, ["go"]],
        [1, ["go"], 1],
        [1, ["shares", [b""] * 513]],
        [1, ["deal", [[0, "AS"]] * 513]],
        [1, ["play", 0, "1", [[0, "AS"]] * 513]],
    ],
)
def test_near_misses_of_an_entry_are_refused(body):
    with pytest.raises(ProtocolError):
        Proposal.read(b"", msgpack.packb(body), b"")


@settings(max_examples=500)
@given(st.lists(st.binary(max_size=40) | st.binary(min_size=1, max_size=40).map(frame)))
def test_arbitrary_bytes_give_messages_or_a_protocol_error(chunks):
    reader = FrameReader()
    with suppress(ProtocolError):
        for chunk in chunks:
            for payload in reader.feed(chunk):
                assert isinstance(decode(payload), messages.Message)


def any_shape(rng, depth=0):
    """Hypothesis takes a hundred times as long to make one."""
    if rng.random() < (0.1, 0.7, 0.8, 1)[depth]:
        return rng.choice(SCALARS)
    if rng.random() < 0.1:
        return {"k": any_shape(rng, depth + 1)}
    tag = [rng.choice(TAGS)] if rng.random() < 0.8 else []
    return [*tag, *(any_shape(rng, depth + 1) for _ in range(rng.choice([0, 1, 1, 2, 2, 3, 5, 8])))]


def test_arbitrary_shapes_give_a_value_that_round_trips_or_a_protocol_error():
    rng, read = Random(0), set()
    for value in (any_shape(rng) for _ in range(5000)):
        with suppress(ProtocolError):
            message = decode(msgpack.packb(value))
            assert decode(pack(message)) == message, value
            read.add(type(message))
        with suppress(ProtocolError):
            action = Proposal.read(b"", msgpack.packb([1, value]), b"").action
            assert isinstance(action, actions.Action), value
            read.add(type(action))
    assert len(read) > 15, "many shapes are near enough to be read"


@settings(max_examples=500)
@given(st.sampled_from(SAMPLES), st.integers(0, 400), st.binary(max_size=3), st.integers(0, 3))
def test_damaged_messages_give_a_message_or_a_protocol_error(message, at, noise, removed):
    payload = pack(message)
    at %= len(payload)
    with suppress(ProtocolError):
        assert isinstance(decode(payload[:at] + noise + payload[at + removed :]), messages.Message)


@pytest.mark.parametrize(
    "unit",
    [
        b"\x91",
        b"\xdc\x02\x00",
        b"\xdd\xff\xff\xff\xff",
        b"\xdf\xff\xff\xff\xff",
        b"\xc6\xff\xff\xff\xff",
    ],
    ids=["deep", "deep and wide", "huge array", "huge map", "huge bytes"],
)
@pytest.mark.parametrize("repeats", [1, 900, 13_000])
def test_bombs_are_refused_in_bounded_memory(unit, repeats):
    payload = b"\x92\xa7entries" + unit * repeats + b"\x00"
    tracemalloc.start()
    try:
        with pytest.raises(ProtocolError):
            decode(payload)
        assert tracemalloc.get_traced_memory()[1] < 8 * 2**20
    finally:
        tracemalloc.stop()


def test_text_is_made_inert():
    assert inert("a\x1b[2Jb\x9b\u202ec\u2066\x07\r\nd\0") == "a[2Jbc d"
    assert inert("Zoë 李 می\u200cخواهم") == "Zoë 李 می\u200cخواهم"
    assert clean_name("\x1b\u202e ") == "Player"


def test_a_repeated_name_is_numbered_and_still_fits():
    assert unique_name("ana", ["Ana"]) == "ana (2)"
    assert unique_name("ana", ["ana", "ana (2)"]) == "ana (3)"
    assert unique_name("x" * 40, ["x" * 24]) == "x" * 20 + " (2)"
