"""One port that serves pages and their sockets. A token opens one presenter, and nothing else."""

import asyncio
import logging
import socket
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any

import msgspec
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from engines.words import Message
from netgame.language import Language
from netgame.language.choosing import first_spoken
from netgame.net.listening import close_server
from netgame.tasks import first_of
from netgame.ui.web import guard, messages
from netgame.ui.web.files import file_response, refusal, sign_of_life
from netgame.ui.web.languages import language_of, reader_for
from netgame.ui.web.sealing import TAG_BYTES, UNKNOWN_SECRET, BrokenSeal, SealedSocket
from netgame.ui.web.tickets import Ticket
from netgame.ui.web.tokens import device_of
from netgame.ui.web.viewer import Description, Presenter, Viewer
from protocol.limits import HANDSHAKE_TIMEOUT_S, PULSE_S, SILENCE_TIMEOUT_S, Allowance, Rate
from protocol.node.admission import PageCall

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
    def __init__(self, listener: socket.socket, farewell: Callable[[], str]) -> None:
        """`farewell` is what open pages are told at the end. With nothing, they reconnect."""
        self.pages: dict[str, Presenter] = {}
        self.refusals: dict[str, str] = {}
        """What to say for each token that has been shut out."""
        self.followers: Callable[[], Mapping[str, Presenter]] = dict
        """It gives what a former host's pages may open, from that host's origin."""
        self.room = ""
        """The id by which phones that have lost their host find it, if it serves phones."""
        self.via: tuple[str, ...] = ()
        """The other addresses by which it is reached."""
        self.given_language: Callable[[], Language | None] = lambda: None
        """It gives the one that pages start in, until another is chosen on one of them."""
        self._overruled: Language | None = None
        self.listener, self.port = listener, int(listener.getsockname()[1])
        self.visited = False
        self._farewell = farewell
        self._crowd = guard.Crowd()
        self._allowances = defaultdict[str, Allowance](
            lambda: Allowance(MESSAGE_RATE, time.monotonic())
        )
        self._ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def revoke(self, token: str, reason: str) -> None:
        self.pages.pop(token).dismiss(reason)
        self.refusals[token] = reason

    def stop(self) -> None:
        if not self._ended.done():
            self._ended.set_result(None)

    async def serve(self) -> None:
        """Until stopped or cancelled."""
        counted: Any = partial(guard.Connection, self._crowd)
        server = await serve(
            self._talk,
            sock=self.listener,
            process_request=self._answer,
            create_connection=counted,
            compression=None,
            server_header=None,
            open_timeout=HANDSHAKE_TIMEOUT_S,
            ping_interval=2 * PULSE_S,
            ping_timeout=SILENCE_TIMEOUT_S,
            close_timeout=_CLOSING_S,
            max_size=MAX_MESSAGE_BYTES + TAG_BYTES,
            max_queue=4,
            logger=_SILENT,
        )
        try:
            await self._ended
        finally:
            pages, self.pages, self.followers = self.pages, {}, dict
            for page in pages.values():
                page.dismiss(self._farewell(), has_host_gone=True)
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
        self.visited, path, headers = True, _path_of(request), request.headers
        is_from_elsewhere = self.room and path in ("follow", f"room/{self.room}")
        reason = guard.wrong_host(headers, connection.local_address[0], self.via)
        if not (reason or is_from_elsewhere):
            reason = guard.wrong_origin(headers, self.via, is_socket=path == "socket")
        language = self._language_of(request)
        if reason:
            return refusal(reason, language)
        if path == "socket" or is_from_elsewhere:
            return None if path in ("socket", "follow") else sign_of_life()
        reach = "http: ws: wss:" if self.room else f"ws://{headers['Host']}"
        if path.startswith("static/"):
            return file_response(path.removeprefix("static/"), reach, language, headers)
        if path:
            return refusal(_NO_SUCH_LINK, language, HTTPStatus.NOT_FOUND)
        file = next((page.file for page in self.pages.values()), "index.html")
        return file_response(file, reach, language, headers)

    def _language_of(self, request: Request) -> Language:
        given = self.given_language()
        return language_of(request, None if given is self._overruled else given)

    async def _talk(self, connection: ServerConnection) -> None:
        assert isinstance(connection, guard.Connection)
        try:
            async with asyncio.timeout(HANDSHAKE_TIMEOUT_S):
                greeted = await self._greet(connection)
            if greeted:
                await self._present(*greeted)
        except (ConnectionClosed, TimeoutError):
            pass
        except (BrokenSeal, msgspec.DecodeError, UnicodeError, RecursionError):
            await connection.close(CloseCode.UNSUPPORTED_DATA, "not a request")
        except Exception as error:  # noqa: BLE001 - or the library would log it and carry on
            if not self._ended.done():
                self._ended.set_exception(error)

    async def _greet(self, connection: guard.Connection) -> tuple[SealedSocket, PageCall] | None:
        """An opening could be a replay, so nothing counts until a sealed hello has followed it."""
        opening = await connection.recv()
        secrets = [*self._presenters(connection), *self.refusals]
        if not (page := await SealedSocket.answering(connection, opening, secrets)):
            await connection.close(UNKNOWN_SECRET)
            return None
        hello = msgspec.json.decode(await page.receive(), type=messages.Hello)
        connection.is_known, seeds = True, tuple(map(bytes.fromhex, hello.seeds))
        return page, PageCall(connection.address, device_of(hello.device), seeds)

    def _presenters(self, connection: ServerConnection) -> Mapping[str, Presenter]:
        assert connection.request
        return self.followers() if _path_of(connection.request) == "follow" else self.pages

    async def _present(self, page: SealedSocket, caller: PageCall) -> None:
        opened = self._presenters(page.connection).get(page.secret)
        # Whoever brought a ticket first must not be able to keep its owner from bringing it.
        if not (isinstance(opened, Ticket) or await self._within_rate(page)):
            return
        assert page.connection.request
        language = self._language_of(page.connection.request)
        presenter = (
            opened.receive(caller) if opened else {"farewell": self.refusals.get(page.secret)}
        )
        if not isinstance(presenter, Presenter):
            await _tell(page, {"changes": [], **presenter}, language)
            return
        viewer = presenter.attach(caller)
        viewer.language, viewer.secret = language, page.secret
        try:
            await first_of(
                asyncio.shield(viewer.last_words),
                _keep_up(page, viewer),
                self._listen(page, presenter, viewer),
            )
            if viewer.last_words.done():
                await _tell(page, viewer.last_words.result(), viewer.language)
        finally:
            assert isinstance(page.connection, guard.Connection)
            viewer.silent_s = time.monotonic() - page.connection.heard_at
            presenter.detach(viewer)

    async def _listen(self, page: SealedSocket, presenter: Presenter, viewer: Viewer) -> None:
        while True:
            message = messages.DECODER.decode(await page.receive())
            if viewer.last_words.done() or not await self._within_rate(page):
                return
            if isinstance(message, messages.Setting) and message.name == "language":
                reply: Description = {"language": first_spoken(message.value)}
            else:
                reply = presenter.obey(message, viewer)
            if chosen := reply.pop("language", None):
                self._overruled = self.given_language()
                viewer.speak(chosen)
            if reply.get("moved"):
                self._allowances[page.secret].refund()
                await asyncio.sleep(0)  # The other pages are told of a move first.
            await _tell(page, {"changes": viewer.take(), "reply": reply}, viewer.language)

    async def _within_rate(self, page: SealedSocket) -> bool:
        if self._allowances[page.secret].spend(time.monotonic()):
            return True
        await page.connection.close(CloseCode.POLICY_VIOLATION, "too many messages")
        return False


def _path_of(request: Request) -> str:
    return request.path.partition("?")[0].removeprefix("/")


async def _keep_up(page: SealedSocket, viewer: Viewer) -> None:
    """Something goes out at each pulse, so that the page can tell a dead link from a quiet one."""
    while True:
        changes: list[Description] = []
        with suppress(TimeoutError):
            async with asyncio.timeout(PULSE_S):
                while not changes:
                    await viewer.wake.wait()
                    changes = viewer.take_queued() or viewer.take()
        await _tell(page, {"changes": changes or viewer.take()}, viewer.language)
        await asyncio.sleep(0)  # Every page gets what is queued before any is described again.


async def _tell(page: SealedSocket, message: Description, language: Language) -> None:
    await page.send(msgspec.json.encode(message, enc_hook=reader_for(language)))
