"""What someone who listens to a phone's traffic gets, and the page's two ciphers."""

import json
import socket
import threading
from contextlib import suppress
from random import Random
from urllib.parse import urlsplit

import pytest
from nacl import bindings
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect as plain_socket

from tests.support.browser import PHONE
from tests.support.programs import PATIENCE_S
from tests.support.sockets import seal

# Playwright takes far longer over a list of numbers than the cipher does, so bytes go as text.
CALL = """async ([file, name, calls]) => {
    const work = (await import(`./static/${file}`))[name];
    const results = JSON.parse(calls).map(given => work(...given.map(b => Uint8Array.from(b))));
    return JSON.stringify(results.map(result => result && [...result]));
}"""


@pytest.fixture
def call(play, visit):
    page = visit(play("mancala").url).page

    def call(file, name, calls):
        given = json.dumps([list(map(list, each)) for each in calls])
        results = json.loads(page.evaluate(CALL, [file, name, given]))
        return [None if result is None else bytes(result) for result in results]

    return call


def test_the_pages_x25519_agrees_with_libsodium(call):
    rng = Random(1)
    edges = [b"\xff" * 32, (9).to_bytes(32, "little"), (2**255 - 10).to_bytes(32, "little")]
    calls = [(rng.randbytes(32), rng.randbytes(32)) for _ in range(60)]
    calls += [(secret, point) for secret in (bytes(32), b"\xff" * 32) for point in edges]
    assert call("x25519.js", "x25519", calls) == [bindings.crypto_scalarmult(*c) for c in calls]


def test_the_pages_cipher_agrees_with_libsodium_and_opens_nothing_that_was_changed(call):
    rng, sizes = Random(2), [*range(70), 127, 128, 129, 4096, 20_001]
    calls = [tuple(map(rng.randbytes, (32, 12, size, rng.randrange(40)))) for size in sizes]
    calls.append((b"\xff" * 32, b"\xff" * 12, b"\xff" * 100, b"\xff" * 16))
    boxes = [seal(plain, more, nonce, key) for key, nonce, plain, more in calls]
    assert call("chacha.js", "seal", calls) == boxes
    sealed = [
        [key, nonce, box, more] for (key, nonce, _, more), box in zip(calls, boxes, strict=True)
    ]
    assert call("chacha.js", "unseal", sealed) == [plain for _, _, plain, _ in calls]
    for each in sealed:
        part = rng.choice([at for at in range(4) if each[at]])
        changed = bytearray(each[part])
        changed[rng.randrange(len(changed))] ^= 1 << rng.randrange(8)
        each[part] = changed
    too_short = [bytes(32), bytes(12), bytes(15), b""]
    assert set(call("chacha.js", "unseal", [*sealed, too_short])) == {None}


class Capture:
    """A port on loopback that passes everything on to another, and keeps it."""

    def __init__(self, port):
        self.streams, self._sockets, self._target = [], [], port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, far = (
                    self._listener.accept()[0],
                    socket.create_connection(("127.0.0.1", self._target)),
                )
                self._sockets += [near, far]
                self.streams.append(both := (bytearray(), bytearray()))
                for args in zip((near, far), (far, near), both, strict=True):
                    threading.Thread(target=self._pump, args=args, daemon=True).start()

    def _pump(self, source, sink, kept):
        with suppress(OSError):
            while data := source.recv(65536):
                kept += data
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for sock in (self._listener, *self._sockets):
            with suppress(OSError):
                sock.shutdown(socket.SHUT_RDWR)
            sock.close()


def messages_in(stream):
    """Read the binary messages in one direction of a socket, and take off a browser's masks."""
    rest, found = bytes(stream).partition(b"\r\n\r\n")[2], []
    while len(rest) > 1:
        kind, size, at = rest[0] & 15, rest[1] & 127, 2
        if size == 126:
            size, at = int.from_bytes(rest[2:4], "big"), 4
        mask, at = (rest[at : at + 4], at + 4) if rest[1] & 128 else (bytes(4), at)
        assert kind != 1, "text is never sealed"
        found += [bytes(b ^ mask[n % 4] for n, b in enumerate(rest[at : at + size]))] * (kind == 2)
        rest = rest[at + size :]
    return found


def test_a_capture_holds_nothing_of_the_table_and_cannot_be_replayed(start_host, visit, cleanup):
    ana = start_host("--players", 2, "--door", "--password", "open sesame", game="durak")
    door = urlsplit(ana.expect("door")["url"])
    capture = cleanup.enter_context(Capture(door.port))
    phone = visit(f"http://127.0.0.1:{capture.port}/#{door.fragment}", PHONE)
    phone.sit("Cleopatra")
    phone.reach(ana.expect("state"))
    phone.press("Chat")
    phone.say("pineapple")
    ana.expect("chat", text="pineapple")
    phone.shows("#chat", "pineapple")

    sockets = [pair for pair in capture.streams if pair[0].startswith(b"GET /socket")]
    said = [message for pair in sockets for stream in pair for message in messages_in(stream)]
    everything = b"".join([*said, *(stream for pair in capture.streams for stream in pair)])
    kept = phone.page.evaluate("[...history.state.seeds, localStorage.device, location.hash]")
    assert "Cleopatra" in "".join(phone.frames) and len(said) > 8
    for secret in ["Cleopatra", "pineapple", "open sesame", door.fragment, *kept]:
        assert secret.strip("#").encode() not in everything
    assert not any(f'"{card}"'.encode() in b"".join(said) for card in phone.hand)
    assert {len(message) % 256 for message in said} == {48, 16}, "lengths are padded"

    phone.page.goto("about:blank")
    site = f"127.0.0.1:{door.port}"
    with (
        plain_socket(f"ws://{site}/socket", origin=f"http://{site}", proxy=None) as replay,
        pytest.raises(ConnectionClosed, match="not a request"),
    ):
        for message in messages_in(sockets[-1][0]):
            replay.send(message)
        assert len(replay.recv(PATIENCE_S)) == 48
        replay.recv(PATIENCE_S)
    ana.send("say done")
    ana.expect("chat", text="done")
    assert len(ana.seen("chat")) == 2
