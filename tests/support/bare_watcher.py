"""A watcher that is only a socket, so that a test decides what it sends and whether it reads."""

import os
import socket
from contextlib import suppress

from protocol.keys import Identity
from protocol.node import messages
from protocol.node.channel import Channel, ephemeral_keys
from protocol.wire import frame, pack, unpack
from tests.support.programs import PATIENCE_S
from tests.support.proxy import read_frame


class BareWatcher:
    """It calls a host on loopback, and reads as far as its welcome."""

    def __init__(self, port):
        self._socket, me = socket.socket(), Identity(os.urandom(32))
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        self._socket.settimeout(PATIENCE_S)
        self._socket.connect(("127.0.0.1", port))
        self._stream = self._socket.makefile("rb")
        greeting = messages.read_opening(read_frame(self._stream)[4:])
        public, secret = ephemeral_keys(os.urandom)
        self._channel = Channel(greeting, messages.Exchange(public), secret, is_caller=True)
        self._socket.sendall(frame(pack(messages.Exchange(public))))
        call = messages.Call(me.key, me.sign(b"netgame call" + self._channel.transcript), True)
        self.send(call, messages.Knock("Eve", bytes(32)))
        self.table = self._expect(messages.Claim).room.table
        self.send(messages.Hello((), "Eve", bytes(64), wants_seat=False))
        self._expect(messages.Welcome)

    def send(self, *said):
        self._socket.sendall(b"".join(frame(self._channel.seal(pack(each))) for each in said))

    def read(self):
        """Yield each sealed message, until the host hangs up."""
        with suppress(ConnectionResetError):
            while (data := read_frame(self._stream)) and len(data) == 4 + int.from_bytes(data[:4]):
                match unpack(data[4:]):
                    case ["sealed", counter, box]:
                        yield messages.read(self._channel.open(counter, box))

    def _expect(self, kind):
        return next(message for message in self.read() if isinstance(message, kind))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stream.close()
        self._socket.close()
