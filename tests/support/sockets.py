"""A page's side of its socket, without a browser."""

import json
import time
from contextlib import suppress
from http.client import HTTPConnection
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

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


class PageSocket:
    def __init__(self, url, device="", **options):
        options.setdefault("origin", f"http://{urlsplit(url).netloc}")
        address = f"{url.replace('http', 'ws', 1)}/socket{device and '?'}{device}"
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
        self.socket = self._opening.__enter__()
        return self

    def __exit__(self, *_):
        self.socket.close()
