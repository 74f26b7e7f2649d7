"""Running things side by side, with no failure left unawaited."""

import asyncio
import errno
import sys
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

T = TypeVar("T")

_WAKE_S = 0.1


def run_loop(main: Coroutine[Any, Any, T]) -> T:
    """Windows' usual loop closes a listener for good if a caller hangs up before it is accepted."""
    if sys.platform != "win32":
        return asyncio.run(main)
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.get_loop().set_exception_handler(_ignore_hang_ups)
        _keep_waking(runner.get_loop())
        return runner.run(main)


def _ignore_hang_ups(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Where other systems' accept skips such a caller, Windows' raises."""
    error = context.get("exception")
    hung_up = isinstance(error, OSError) and error.errno in (errno.ECONNRESET, errno.ENOTCONN)
    if not (hung_up and "_accept_connection" in context["message"]):
        loop.default_exception_handler(context)


def _keep_waking(loop: asyncio.AbstractEventLoop) -> None:
    """Ctrl-C does not interrupt select on Windows."""
    loop.call_later(_WAKE_S, _keep_waking, loop)


async def first_of(*awaitables: Awaitable[Any]) -> None:
    """Wait for one to end, stop the others, and raise any error that came of them."""
    tasks = [asyncio.ensure_future(awaitable) for awaitable in awaitables]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        results = await asyncio.gather(*tasks, return_exceptions=True)
    for result in results:
        if isinstance(result, Exception):
            raise result


class Waiters:
    """Tasks that each wait for a condition, which is tried again after every `wake`."""

    def __init__(self) -> None:
        self._waiting: dict[asyncio.Future[None], Callable[[], object]] = {}
        self._is_waking = False

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            waiter = asyncio.get_running_loop().create_future()
            self._waiting[waiter] = condition
            try:
                await waiter
            finally:
                del self._waiting[waiter]

    def wake(self) -> None:
        """Once for a burst of calls, and only those tasks that have something to do."""
        if self._waiting and not self._is_waking:
            self._is_waking = True
            asyncio.get_running_loop().call_soon(self._try_all)

    def _try_all(self) -> None:
        self._is_waking = False
        for waiter, condition in self._waiting.items():
            try:
                if condition() and not waiter.done():
                    waiter.set_result(None)
            except Exception as error:  # noqa: BLE001 - it is raised in the task that waits
                if not waiter.done():
                    waiter.set_exception(error)
