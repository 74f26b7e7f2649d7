"""Running things side by side, with no failure left unawaited."""

import asyncio
import errno
import sys
from collections.abc import Awaitable, Coroutine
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
