"""A page's side of its socket, without a browser."""

import json
import os
import time
from contextlib import ExitStack, suppress
from http.client import HTTPConnection
from ipaddress import ip_address
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

from nacl import bindings
from nacl.bindings import crypto_aead_chacha20poly1305_ietf_decrypt as unseal
from nacl.bindings import crypto_aead_chacha20poly1305_ietf_encrypt as seal
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.programs import PATIENCE_S

FEEDS = ("history", "chat", "plays")


def fetch(url, **headers):
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc, timeout=PATIENCE_S)
    try:
        connection.request("GET", parts.path, headers=headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        return response
    finally:
        connection.close()


def listening_at(pid):
    """The addresses at which a process takes calls, as Linux lists them."""
    own = {path.readlink().name for path in Path(f"/proc/{pid}/fd").iterdir() if path.exists()}
    tables = (Path(f"/proc/net/{name}") for name in ("tcp", "tcp6"))
    rows = [line.split() for t in tables if t.exists() for line in t.read_text().splitlines()[1:]]
    places = [
        row[1].partition(":")[0] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in own
    ]
    return {str(ip_address(bytes.fromhex(place)[::-1])) for place in places}


def beside(url, token):
    """Make another link at the same site."""
    return f"{url.partition('#')[0]}#{token}"


def refusal_at(url):
    """Give what a page is told when it opens a link that has stopped working."""
    with PageSocket(url) as page:
        return page.read()["farewell"]


def opens_nothing(url, **options):
    try:
        with PageSocket(url, **options):
            return False
    except ConnectionClosed as closed:
        return closed.rcvd.code == 4403


class Sealed:
    """The page's end of the sealing, written from docs/protocol.md."""

    def __init__(self, plain, secret):
        self.plain, self.close, self._sent, self._heard = plain, plain.close, count(), count()
        key, ephemeral = secret.encode().ljust(32, b"\0")[:32], os.urandom(32)
        ours = bindings.crypto_scalarmult_base(ephemeral)
        plain.send(ours + seal(b"", ours, ours[:12], key))
        answer = plain.recv(PATIENCE_S)
        unseal(answer[32:], ours + answer[:32], answer[:12], key)
        keys = seal(bytes(64), None, bytes(12), bindings.crypto_scalarmult(ephemeral, answer[:32]))
        self._ours, self._theirs = keys[:32], keys[32:64]

    def send(self, text):
        data = text.encode() if isinstance(text, str) else text
        self.plain.send(seal(data, None, next(self._sent).to_bytes(12, "little"), self._ours))

    def recv(self, timeout):
        box, nonce = self.plain.recv(timeout), next(self._heard).to_bytes(12, "little")
        return unseal(box, None, nonce, self._theirs).decode()


class PageSocket:
    def __init__(self, url, device="", seeds=(), path="socket", **options):
        site, _, self._secret = url.partition("#")
        options.setdefault("origin", f"{urlsplit(url).scheme}://{urlsplit(url).netloc}")
        address, self._hello = (
            site.replace("http", "ws", 1) + path,
            {"device": device, "seeds": seeds},
        )
        self._opening = connect(address, proxy=None, max_queue=None, close_timeout=1, **options)
        self.frames = []
        self.state = {name: [] for name in FEEDS}

    def read(self):
        self.frames.append(self.socket.recv(PATIENCE_S))
        message = json.loads(self.frames[-1])
        for change in message["changes"]:
            feeds = {name: self.state[name] + change.get(name, []) for name in FEEDS}
            self.state |= change | feeds
        return message

    def drain(self):
        """Every frame, once the program has hung up."""
        with suppress(ConnectionClosed):
            while True:
                self.read()
        return self.frames

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_S
        while time.monotonic() < deadline:
            if "seq" in self.state and condition(self.state):
                return self.state
            self.read()
        raise AssertionError(f"the page never got there: {self.state}")

    def reach(self, state):
        return self.until(lambda page: page["seq"] >= state["seq"])

    def menu(self, group):
        """List the buttons in one group of the table's menu."""
        return next(each["buttons"] for each in self.state["menu"] if each["name"] == group)

    def ask(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))
        while "reply" not in (message := self.read()):
            pass
        return message["reply"]

    def type(self, text, **fields):
        return self.ask("line", text=text, **fields)

    def sit(self, name):
        assert self.ask("sit", name=name) == {}
        return self

    def __enter__(self):
        with ExitStack() as on_error:
            self.socket = Sealed(on_error.enter_context(self._opening), self._secret)
            self.socket.send(json.dumps(self._hello))
            on_error.pop_all()
        return self

    def __exit__(self, *_):
        self.socket.close()
