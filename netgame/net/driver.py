"""The one asyncio adapter: it feeds a node bytes and time, and performs its effects.

Effects are performed in order. If one fails, a save above all, none after it ever is.
"""

import asyncio
import math
import socket
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from functools import partial
from typing import Any, Protocol

from engines.words import Message, sentences
from netgame.errors import Failure
from netgame.net.listening import close_server, place_of, send_without_delay
from protocol.actions import Action
from protocol.entries import Logged
from protocol.limits import MAX_FRAME_BYTES, MAX_SEND_QUEUE_BYTES
from protocol.node import effects
from protocol.node.admission import PageCall
from protocol.node.effects import Effect, Notice
from protocol.node.kept import Place
from protocol.node.messages import Chat, Want
from protocol.node.node import Node
from protocol.node.turn import Presence
from protocol.refusals import NotAllowed
from protocol.room.room import Room
from protocol.room.seating import Lineup

_CLOSING_TIMEOUT_S = 1.0

Step = Callable[[float], list[Effect]]


class Surroundings(Protocol):
    def save(self, effect: effects.Saving) -> None: ...

    def dial(self, place: Place) -> Awaitable[tuple[socket.socket, bytes]]:
        """Return a connected socket and what was read from it. Raises OSError."""

    def open_listener(self, old_host: Place | None) -> socket.socket:
        """Raises Failure."""


class Driver:
    """It lasts as long as its node. At each new table it waits until it is told to `go_on`."""

    def __init__(
        self, node: Node, surroundings: Surroundings, listener: socket.socket | None = None
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self.node, self.listener = node, listener
        self.log, self.identity = node.log, node.identity
        self.subscribers: list[Callable[[Notice], None]] = []
        """Those of the present table."""
        self.arrival: asyncio.Future[effects.AtTable] = self._loop.create_future()
        self.finished: asyncio.Future[None] = self._loop.create_future()
        """It is done once the node has left, or with whatever stopped it."""
        self.calls = 0
        """How many have come in."""
        self._surroundings = surroundings
        self._transports: dict[int, asyncio.Transport] = {}
        self._tasks: dict[int, asyncio.Task[None]] = {}
        """Each link that is being dialled. Number 0 is the listener, while it is being set up."""
        self._queue: deque[Effect] = deque()
        self._deferred: deque[Step] = deque()
        self._is_performing = self._is_waiting = False
        self._timer: asyncio.TimerHandle | None = None
        self._ticks_at = math.inf
        self._server: asyncio.Server | None = None

    def start(self) -> None:
        self._step(self.node.tick)

    def turn_to_table(self) -> None:
        """After an `arrival`, forget all that listened at the last table."""
        self.log, self.subscribers = self.node.log, []
        self.arrival, self._is_waiting = self._loop.create_future(), False
        self._is_performing = True  # What is proposed from now on comes after what is queued.

    def go_on(self) -> None:
        self._is_performing = False
        self._perform([])
        while self._deferred and not self._is_waiting:
            self._step(self._deferred.popleft())

    @property
    def pending(self) -> Action | None:
        """What is on its way to the host."""
        stay = self.node.stay
        return stay.queued or (stay.pending.action if stay.pending else None)

    @property
    def room(self) -> Room | None:
        """It may be ahead of the notices."""
        return self.node.room

    @property
    def chat(self) -> Sequence[Chat]:
        return self.node.chat

    @property
    def now(self) -> float:
        return self._loop.time()

    def presence(self) -> Presence:
        return self.node.presence(self._loop.time())

    def propose(self, action: Action) -> None:
        """This and the next six raise NotAllowed."""
        self._ask(partial(self.node.propose, action))

    def say(self, text: str, browser: int) -> None:
        self._ask(partial(self.node.say, text, browser=browser))

    def want(self, want: Want, browser: int) -> None:
        self._ask(partial(self.node.want, want, browser=browser))

    def answer(self, ask: int, *, yes: bool) -> None:
        self._ask(partial(self.node.answer, ask, yes=yes))

    def ask_for_page(self, name: str, page: PageCall) -> None:
        self._ask(partial(self.node.ask_for_page, name, page))

    def open_next(self, lineup: Lineup) -> None:
        self._ask(partial(self.node.open_next, lineup))

    def take_over(self) -> None:
        self._ask(self.node.take_over)

    def edit_room(self, room: Room) -> None:
        if not self._is_waiting:
            self._step(partial(self.node.edit, room))

    def page_came(self, link: int, seeds: Sequence[bytes]) -> None:
        self._step(partial(self.node.page_came, link, seeds))

    def page_went(self, link: int, silent_s: float) -> None:
        self._step(partial(self.node.page_went, link, silent_s))

    def suggest(self, place: Place) -> None:
        self._step(partial(self.node.suggest, place))

    def leave(self, patience_s: float) -> None:
        self.stop_listening()
        self._step(partial(self.node.leave, patience_s=patience_s))

    def stop_listening(self) -> None:
        if task := self._tasks.get(0):
            task.cancel()
        if self._server:
            close_server(self._server)
        elif self.listener:
            self.listener.close()
        self._server = self.listener = None

    async def close(self) -> None:
        self.finished.cancel()
        self.stop_listening()
        for work in (self._timer, *self._tasks.values()):
            if work:
                work.cancel()
        for transport in list(self._transports.values()):
            transport.abort()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)
        await asyncio.sleep(0)  # Transports release their sockets on the loop's next turn.

    def _ask(self, step: Step) -> None:
        if self._is_waiting or self.node.stay.log is not self.log:
            raise NotAllowed(Message("This table has been left. Wait for the next."))
        self._perform(step(self._loop.time()))

    def _step(self, step: Step) -> None:
        if self._is_waiting:
            self._deferred.append(step)
        elif not self.finished.done():
            try:
                due = step(self._loop.time())
            except Exception as error:  # noqa: BLE001 - the session is waiting to report it
                self.finished.set_exception(error)
            else:
                self._perform(due)

    def _perform(self, due: list[Effect]) -> None:
        self._queue += due
        if self._is_performing:  # A listener has acted on a notice; its effects wait their turn.
            return
        self._is_performing = True
        try:
            while self._queue and not (self._is_waiting or self.finished.done()):
                self._perform_one(self._queue.popleft())
        except Exception as error:  # noqa: BLE001 - the session is waiting to report it
            self.finished.set_exception(error)
        finally:
            self._is_performing = False
        self._set_timer()

    def _perform_one(self, effect: Effect) -> None:
        match effect:  # Those of a move come first.
            case effects.Send(link):
                transport = self._transports.get(link)
                if transport and not transport.is_closing():
                    transport.write(effect.frame())
                    if transport.get_write_buffer_size() > MAX_SEND_QUEUE_BYTES:
                        transport.abort()
            case Logged():
                self._notify(effect)
            case _ if isinstance(effect, effects.Saving):
                self._surroundings.save(effect)
            case effects.HangUp(link):
                self._hang_up(link)
            case effects.Dial(link, place):
                self._spawn(link, self._dial(link, place))
            case effects.Listen(old_host):
                self.listener = self.listener or self._surroundings.open_listener(old_host)
                if not (self._server or 0 in self._tasks):
                    self._spawn(0, self._serve(self.listener))
                self._step(partial(self.node.listening, place_of(self.listener)))
            case effects.StopListening():
                self.stop_listening()
            case effects.AtTable():
                self._is_waiting = True
                self._notify(effect)
                self.arrival.set_result(effect)
            case effects.Left(objection) if objection:
                raise Failure(sentences(objection, Message("The game is saved.")))
            case effects.Left():
                self.finished.set_result(None)
            case _:
                self._notify(effect)

    def _notify(self, notice: Notice) -> None:
        for subscriber in tuple(self.subscribers):
            subscriber(notice)

    def _hang_up(self, link: int) -> None:
        if transport := self._transports.get(link):
            transport.close()
            if transport.get_write_buffer_size():  # It would wait for ever on a non-reader.
                self._loop.call_later(_CLOSING_TIMEOUT_S, transport.abort)
        elif task := self._tasks.get(link):
            task.cancel()

    def _set_timer(self) -> None:
        if (deadline := self.node.deadline) >= self._ticks_at:
            return  # A tick that comes early does no harm.
        if self._timer:
            self._timer.cancel()
        self._ticks_at = deadline
        self._timer = self._loop.call_at(max(deadline, self._loop.time()), self._on_timer)

    def _on_timer(self) -> None:
        self._ticks_at = math.inf
        self._step(self.node.tick)

    def _spawn(self, link: int, work: Coroutine[Any, Any, None]) -> None:
        def on_done(task: asyncio.Task[None]) -> None:
            del self._tasks[link]
            if not task.cancelled() and (error := task.exception()) and not self.finished.done():
                self.finished.set_exception(error)

        self._tasks[link] = self._loop.create_task(work)
        self._tasks[link].add_done_callback(on_done)

    async def _serve(self, listener: socket.socket) -> None:
        answer = partial(_Connection, self, 0, b"")
        self._server = await self._loop.create_server(answer, sock=listener, start_serving=False)
        await self._server.start_serving()

    async def _dial(self, link: int, place: Place) -> None:
        try:
            sock, already_read = await self._surroundings.dial(place)
        except (OSError, UnicodeError):
            self._step(partial(self.node.disconnected, link))
        else:
            await self._loop.create_connection(
                partial(_Connection, self, link, already_read), sock=sock
            )

    def _opened(self, transport: asyncio.Transport, dialled: int) -> int:
        link = dialled or self.node.new_link()
        self._transports[link] = transport
        self.calls += not dialled
        if self.finished.done():
            transport.abort()
        address = (transport.get_extra_info("peername") or ["unknown"])[0].removeprefix("::ffff:")
        self._step(partial(self.node.connected, link, address, is_call=not dialled))
        return link

    def _received(self, link: int, data: bytes) -> None:
        self._step(partial(self.node.receive, link, data))

    def _closed(self, link: int) -> None:
        del self._transports[link]
        self._step(partial(self.node.disconnected, link))


class _Connection(asyncio.BufferedProtocol):
    """Reads a frame's worth at a time, so that a long catch-up lets heartbeats and typing in."""

    def __init__(self, driver: Driver, link: int, already_read: bytes) -> None:
        """A call that has come in has no `link` yet."""
        self._driver, self._link, self._already_read = driver, link, already_read
        self._buffer = memoryview(bytearray(MAX_FRAME_BYTES))

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        try:
            send_without_delay(transport)
        except OSError:
            transport.abort()
        self._link = self._driver._opened(transport, self._link)
        self._driver._received(self._link, self._already_read)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._driver._received(self._link, bytes(self._buffer[:nbytes]))

    def connection_lost(self, exc: Exception | None) -> None:
        self._driver._closed(self._link)
