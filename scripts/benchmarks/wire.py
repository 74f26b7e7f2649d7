"""A loopback proxy that counts what a browser and a site send each other, and can delay it."""

import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Self
from urllib.parse import urlsplit


class Wire:
    """Its `url` opens the same page as the one that it is given."""

    def __init__(self, url: str, round_trip_s: float = 0) -> None:
        self._site_port, self._round_trip_s = urlsplit(url).port or 80, round_trip_s
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = [self._listener]
        self._carried: list[bytes] = []
        self.url = url.replace(f":{self._site_port}/", f":{self._listener.getsockname()[1]}/")
        _in_a_thread(self._accept)

    @property
    def size(self) -> int:
        """Count the bytes that went either way, with HTTP's headers and a socket's frames."""
        return sum(map(len, self._carried))

    @property
    def requests(self) -> int:
        return sum(data.startswith(b"GET /") for data in self._carried)

    def _accept(self) -> None:
        while True:
            browser = self._listener.accept()[0]
            site = socket.create_connection(("127.0.0.1", self._site_port))
            self._sockets += browser, site
            # Loopback connects at once, where a real link would take a round trip.
            opens_at = time.monotonic() + self._round_trip_s
            self._join(browser, site, opens_at)
            self._join(site, browser, opens_at)

    def _join(self, source: socket.socket, sink: socket.socket, opens_at: float) -> None:
        on_the_way = SimpleQueue[tuple[float, bytes]]()
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

        def take() -> None:
            with suppress(OSError):
                while data := source.recv(2**16):
                    self._carried.append(data)
                    on_the_way.put((max(time.monotonic(), opens_at) + self._round_trip_s / 2, data))
            on_the_way.put((0, b""))

        def deliver() -> None:
            for due, data in iter(on_the_way.get, (0, b"")):
                time.sleep(max(0, due - time.monotonic()))
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

        _in_a_thread(take)
        _in_a_thread(deliver)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for each in self._sockets:
            with each, suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)


def _in_a_thread(work: Callable[[], None]) -> None:
    def until_closed() -> None:
        with suppress(OSError):
            work()

    threading.Thread(target=until_closed, daemon=True).start()
