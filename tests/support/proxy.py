"""A loopback proxy that mistreats whole frames."""

import socket
import threading
from collections import Counter
from contextlib import suppress
from random import Random


def read_frame(stream):
    header = stream.read(4)
    return header + stream.read(int.from_bytes(header, "big")) if len(header) == 4 else None


class Proxy:
    """Drops, doubles and swaps a share `rate` of the frames each, the handshake's included."""

    def __init__(self, port, rate=0.0, seed=0):
        self.counts = Counter()
        self.carried = []
        self.drop_if = lambda way, frame: False
        self.silent = False
        """Swallow everything, and tell neither end that the other has hung up."""
        self._target, self._rate, self._seed = port, rate, seed
        self._sockets = []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                try:
                    far = socket.create_connection(("127.0.0.1", self._target))
                except OSError:
                    near.close()
                    continue
                for way, source, sink in [("up", near, far), ("down", far, near)]:
                    source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    self._sockets.append(source)
                    rng = Random(f"{self._seed} {len(self._sockets)}")
                    args = (way, source, sink, rng)
                    threading.Thread(target=self._pump, args=args, daemon=True).start()

    def _pump(self, way, source, sink, rng):
        held = b""
        with suppress(OSError), source.makefile("rb") as stream:
            while frame := read_frame(stream):
                self.carried.append(frame)
                if self.silent:
                    continue
                weights = [self._rate] * 3 + [1 - 3 * self._rate]
                [fate] = rng.choices(["drop", "double", "swap", "pass"], weights)
                fate = "drop" if self.drop_if(way, frame) else fate
                self.counts[fate] += 1
                if fate == "swap" and not held:
                    held = frame
                elif fate != "drop":
                    sink.sendall(frame * (2 if fate == "double" else 1) + held)
                    held = b""
        if not self.silent:
            with suppress(OSError):
                sink.shutdown(socket.SHUT_RDWR)

    def cut(self):
        for sock in list(self._sockets):
            with suppress(OSError):
                sock.shutdown(socket.SHUT_RDWR)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self.cut()
        for sock in [self._listener, *self._sockets]:
            sock.close()
