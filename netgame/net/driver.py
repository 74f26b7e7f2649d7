"""The one asyncio adapter: it feeds a host or guest bytes and time, and performs their effects.

Effects are performed in order. If one fails, a save above all, none after it ever is.
"""

import asyncio
import itertools
import math
import socket
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol

from netgame.net.listening import close_server, send_without_delay
from protocol.actions import Action
from protocol.limits import MAX_FRAME_BYTES, MAX_SEND_QUEUE_BYTES
from protocol.log import Logged, Proposal
from protocol.peers.effects import Dial, Effect, HangUp, Left, Notice, Save, SavePending, Send
from protocol.peers.guest import Guest
from protocol.peers.host import Host
from protocol.peers.peer import Peer, Presence

_CLOSING_TIMEOUT_S = 1.0


class Saver(Protocol):
    def save(self, items: tuple[Logged, ...]) -> None: ...
    def save_pending(self, proposal: Proposal) -> None: ...


class Driver:
    def __init__(self, peer: Peer, saver: Saver) -> None:
        self.peer = peer
        self.listeners: list[Callable[[Notice], None]] = []
        self.dial: Callable[[], Awaitable[tuple[socket.socket, bytes]]] | None = None
        """For a guest: returns a connected socket and what was read from it, or raises OSError."""
        self.visits = 0
        """How many connections there have been."""
        self._loop = asyncio.get_running_loop()
        self.finished: asyncio.Future[None] = self._loop.create_future()
        """Done once the peer has left, or with whatever stopped it."""
        self._saver = saver
        self._numbers = itertools.count(1)
        self._transports: dict[int, asyncio.Transport] = {}
        self._queue: deque[Effect] = deque()
        self._performing = False
        self._timer: asyncio.TimerHandle | None = None
        self._dialling: asyncio.Task[None] | None = None
        self._server: asyncio.Server | None = None

    def start(self) -> None:
        self._step(self.peer.tick)

    async def listen(self, listener: socket.socket) -> None:
        self._server = await self._loop.create_server(lambda: _Connection(self), sock=listener)

    def presence(self) -> Presence:
        return self.peer.presence(self._loop.time())

    def propose(self, action: Action) -> None:
        """Raises NotAllowed."""
        self._perform(self.peer.propose(action, self._loop.time()))

    def say(self, text: str, browser: int) -> None:
        """Raises NotAllowed."""
        self._perform(self.peer.say(text, self._loop.time(), browser))

    def browser_moved(self, browser: int, *, here: bool) -> None:
        assert isinstance(self.peer, Host)
        self._step(partial(self.peer.browser_moved, browser, here))

    def leave(self, patience_s: float) -> None:
        if self._server:
            close_server(self._server)
        self._step(lambda now: self.peer.leave(now, patience_s))

    async def close(self) -> None:
        self.finished.cancel()
        if self._timer:
            self._timer.cancel()
        if self._server:
            close_server(self._server)
        for transport in list(self._transports.values()):
            transport.abort()
        if self._dialling:
            self._dialling.cancel()
            await asyncio.wait([self._dialling])
        await asyncio.sleep(0)  # Transports release their sockets on the loop's next turn.

    def _step(self, step: Callable[[float], list[Effect]]) -> None:
        if self.finished.done():
            return
        try:
            effects = step(self._loop.time())
        except Exception as error:  # noqa: BLE001 - the session is waiting to report it
            self.finished.set_exception(error)
        else:
            self._perform(effects)

    def _perform(self, effects: list[Effect]) -> None:
        self._queue += effects
        if self._performing:  # A listener has acted on a notice; its effects wait their turn.
            return
        self._performing = True
        try:
            while self._queue and not self.finished.done():
                self._perform_one(self._queue.popleft())
        except Exception as error:  # noqa: BLE001 - the session is waiting to report it
            self.finished.set_exception(error)
        finally:
            self._performing = False
        self._set_timer()

    def _perform_one(self, effect: Effect) -> None:
        match effect:
            case Save(items):
                self._saver.save(items)
            case SavePending(proposal):
                self._saver.save_pending(proposal)
            case Send(link, data):
                transport = self._transports.get(link)
                if transport and not transport.is_closing():
                    transport.write(data)
                    if transport.get_write_buffer_size() > MAX_SEND_QUEUE_BYTES:
                        transport.abort()
            case HangUp(link):
                if transport := self._transports.get(link):
                    transport.close()
                    if transport.get_write_buffer_size():  # It would wait for ever on a non-reader.
                        self._loop.call_later(_CLOSING_TIMEOUT_S, transport.abort)
            case Dial():
                self._dialling = self._loop.create_task(self._redial())
                self._dialling.add_done_callback(self._on_dialled)
            case Left():
                self.finished.set_result(None)
            case _:
                for listener in tuple(self.listeners):
                    listener(effect)

    def _set_timer(self) -> None:
        deadline = max(self.peer.deadline, self._loop.time())
        if deadline == math.inf or (self._timer and self._timer.when() <= deadline):
            return  # A tick that comes early does no harm.
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_at(deadline, self._on_timer)

    def _on_timer(self) -> None:
        self._timer = None
        self._step(self.peer.tick)

    async def _redial(self) -> None:
        assert self.dial and isinstance(self.peer, Guest)
        try:
            sock, already_read = await self.dial()
        except OSError:
            self._step(self.peer.unreachable)
        else:
            await self._loop.create_connection(lambda: _Connection(self, already_read), sock=sock)

    def _on_dialled(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()) and not self.finished.done():
            self.finished.set_exception(error)

    def _opened(self, transport: asyncio.Transport) -> int:
        link = next(self._numbers)
        self.visits += 1
        self._transports[link] = transport
        address = (transport.get_extra_info("peername") or ["unknown"])[0]
        self._step(lambda now: self.peer.connected(link, address, now))
        return link

    def _received(self, link: int, data: bytes) -> None:
        self._step(lambda now: self.peer.receive(link, data, now))

    def _closed(self, link: int) -> None:
        del self._transports[link]
        self._step(lambda now: self.peer.disconnected(link, now))


class _Connection(asyncio.BufferedProtocol):
    """Reads a frame's worth at a time, so that a long catch-up lets heartbeats and typing in."""

    def __init__(self, driver: Driver, already_read: bytes = b"") -> None:
        self._driver = driver
        self._already_read = already_read
        self._buffer = memoryview(bytearray(MAX_FRAME_BYTES))
        self._link = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        try:
            send_without_delay(transport)
        except OSError:
            transport.abort()
        self._link = self._driver._opened(transport)
        self._driver._received(self._link, self._already_read)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._driver._received(self._link, bytes(self._buffer[:nbytes]))

    def connection_lost(self, exc: Exception | None) -> None:
        self._driver._closed(self._link)
