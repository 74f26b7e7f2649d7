"""One port that serves pages and their sockets. A token opens one presenter, and nothing else."""

import asyncio
import hmac
import logging
import socket
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any

import msgspec
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from engines.words import Message, Reader
from netgame.language import own_catalogue
from netgame.net.listening import close_server, open_listener
from netgame.tasks import first_of
from netgame.ui.web import guard
from netgame.ui.web.files import file_response, refusal
from netgame.ui.web.messages import DECODER
from netgame.ui.web.tokens import device_of, token_in
from netgame.ui.web.viewer import Caller, Description, Presenter, Viewer
from protocol.limits import HANDSHAKE_TIMEOUT_S, PULSE_S, SILENCE_TIMEOUT_S, Allowance, Rate

MAX_MESSAGE_BYTES = 4096
MESSAGE_RATE = Rate(100, 20)
"""Connections and requests under one token, not counting moves."""

_CLOSING_S = 0.3
_NO_SUCH_LINK = Message(
    "This link opens nothing here. It may be cut short, or from another evening. "
    "Ask the host for a new link, or for the door's QR code."
)
_SILENT = logging.Logger("netgame.web", logging.CRITICAL + 1)


class Site:
    def __init__(self, listener: socket.socket, address: str, farewell: Callable[[], str]) -> None:
        """`address` is the one to put in links.

        `farewell` is what open pages are told at the end. With nothing, they keep reconnecting.
        """
        self.pages: dict[str, Presenter] = {}
        self.refusals: dict[str, str] = {}
        """What to say for each token that has been shut out."""
        self.port: int = listener.getsockname()[1]
        self.visited = False
        self._farewell = farewell
        self._listener = listener
        self._host = f"[{address}]" if ":" in address else address
        self._crowd = guard.Crowd()
        self._allowances = defaultdict[str, Allowance](
            lambda: Allowance(MESSAGE_RATE, time.monotonic())
        )
        self._ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    @classmethod
    def on_loopback(cls, farewell: Callable[[], str]) -> "Site":
        return cls(open_listener("127.0.0.1", 0), "127.0.0.1", farewell)

    def url(self, token: str) -> str:
        return f"http://{self._host}:{self.port}/{token}"

    def revoke(self, token: str, reason: str) -> None:
        self.pages.pop(token).dismiss(reason)
        self._allowances.pop(token, None)

    def stop(self) -> None:
        if not self._ended.done():
            self._ended.set_result(None)

    async def serve(self) -> None:
        """Until stopped or cancelled."""
        counted: Any = partial(guard.Connection, self._crowd)
        server = await serve(
            self._talk,
            sock=self._listener,
            process_request=self._answer,
            create_connection=counted,
            compression=None,
            server_header=None,
            open_timeout=HANDSHAKE_TIMEOUT_S,
            ping_interval=2 * PULSE_S,
            ping_timeout=SILENCE_TIMEOUT_S,
            close_timeout=_CLOSING_S,
            max_size=MAX_MESSAGE_BYTES,
            max_queue=4,
            logger=_SILENT,
        )
        try:
            await self._ended
        finally:
            for token in list(self.pages):
                self.revoke(token, self._farewell())
            close_server(server.server)
            server.close(close_connections=False)
            with suppress(TimeoutError):
                async with asyncio.timeout(_CLOSING_S):
                    for talking in server.connections:
                        await talking.wait_closed()
            self._crowd.disperse()
            await server.wait_closed()

    def _answer(self, connection: ServerConnection, request: Request) -> Response | None:
        """None lets the connection become a socket."""
        self.visited = True
        first, _, rest = request.path.partition("?")[0].removeprefix("/").partition("/")
        first = token_in(first)
        is_socket = rest == "socket"
        if reason := guard.objection(
            request.headers, connection.local_address[0], is_socket=is_socket
        ):
            return refusal(reason)
        if first == "static":
            return file_response(rest, request.headers["Host"])
        if not any(hmac.compare_digest(ascii(first), ascii(token)) for token in self.pages):
            return refusal(self.refusals.get(first, _NO_SUCH_LINK))
        file = rest or self.pages[first].file
        return None if is_socket else file_response(file, request.headers["Host"])

    async def _talk(self, connection: ServerConnection) -> None:
        assert connection.request
        path, _, query = connection.request.path.partition("?")
        token = token_in(path.removeprefix("/").partition("/")[0])
        if token not in self.pages or not await self._within_rate(connection, token):
            return
        caller = Caller(connection.remote_address[0], device_of(query))
        presenter = self.pages[token].receive(caller)
        if not isinstance(presenter, Presenter):
            with suppress(ConnectionClosed):
                await connection.send(_encoded({"changes": [], **presenter}))
            return
        viewer = presenter.attach(caller)
        try:
            await first_of(
                asyncio.shield(viewer.last_words),
                _send(connection, viewer),
                self._listen(connection, token, presenter, viewer),
            )
            if viewer.last_words.done() and (words := viewer.last_words.result()):
                await connection.send(_encoded(words))
        except ConnectionClosed:
            pass
        except Exception as error:  # noqa: BLE001 - or the library would log it and carry on
            if not self._ended.done():
                self._ended.set_exception(error)
        finally:
            assert isinstance(connection, guard.Connection)
            viewer.silent_s = time.monotonic() - connection.heard_at
            presenter.detach(viewer)

    async def _listen(
        self, connection: ServerConnection, token: str, presenter: Presenter, viewer: Viewer
    ) -> None:
        async for message in connection:
            if viewer.last_words.done() or not await self._within_rate(connection, token):
                return
            try:
                wanted = DECODER.decode(message)
            except (msgspec.DecodeError, UnicodeError):
                await connection.close(CloseCode.UNSUPPORTED_DATA, "not a request")
                return
            reply = await presenter.answer(wanted, viewer)
            if reply.get("moved"):
                self._allowances[token].refund()
            await connection.send(_encoded({"changes": viewer.take(), "reply": reply}))

    async def _within_rate(self, connection: ServerConnection, token: str) -> bool:
        if self._allowances[token].spend(time.monotonic()):
            return True
        await connection.close(CloseCode.POLICY_VIOLATION, "too many messages")
        return False


async def _send(connection: ServerConnection, viewer: Viewer) -> None:
    """Something goes out at each pulse, so that the page can tell a dead link from a quiet one."""
    while True:
        changes: list[Description] = []
        with suppress(TimeoutError):
            async with asyncio.timeout(PULSE_S):
                while not changes:
                    await viewer.wake.wait()
                    changes = viewer.take()
        await connection.send(_encoded({"changes": changes or viewer.take()}))


@cache
def _reader() -> Reader:
    """A page's one box is for chat, unless the line starts with a slash."""
    return Reader(own_catalogue(), command="/{}".format)


def _encoded(message: object) -> str:
    return msgspec.json.encode(message, enc_hook=_reader()).decode()
