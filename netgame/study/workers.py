"""Judging moves on every core.

Each process has a pipe of its own. A pool's shared queue would hang if one were killed.
"""

import asyncio
import copyreg
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from types import MappingProxyType
from typing import Any

from netgame.plugins import load_plugins
from netgame.study.marks import Job, Mark, judge

copyreg.pickle(MappingProxyType, lambda mapping: (dict, (dict(mapping),)))  # type: ignore[arg-type, return-value]


async def judge_all(jobs: Sequence[Job], take: Callable[[int, Mark], None]) -> None:
    """`take` gets each mark with its job's place. A job whose process dies gets none."""
    loop, waiting = asyncio.get_running_loop(), iter(enumerate(jobs))
    size = min(len(jobs), os.cpu_count() or 1)

    async def feed(pipe: Any) -> None:
        for number, job in waiting:
            if not (mark := await loop.run_in_executor(threads, _ask, pipe, job)):
                return
            take(number, mark)

    with ThreadPoolExecutor(size) as threads, ExitStack() as workers:
        async with asyncio.TaskGroup() as feeding:
            with _sheltered(), suppress(OSError):  # As many as the system will start.
                for _ in range(size):
                    feeding.create_task(feed(workers.enter_context(_worker())))


def _ask(pipe: Any, job: Job) -> Mark | None:
    with suppress(EOFError, OSError):
        pipe.send(job)
        mark: Mark = pipe.recv()
        return mark
    return None


def _serve(pipe: Any) -> None:
    load_plugins()
    with suppress(EOFError, OSError):  # The program has gone.
        while True:
            pipe.send(judge(pipe.recv()))


@contextmanager
def _worker() -> Iterator[Any]:
    """It is spawned, because a fork would keep the table's sockets and locks open."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=[theirs], daemon=True)
    with theirs:
        process.start()
    try:
        yield ours
    finally:
        process.kill()
        process.join()


@contextmanager
def _sheltered() -> Iterator[None]:
    """Processes that start now ignore Ctrl-C, and import no random.py from the current folder."""
    was_safe = "PYTHONSAFEPATH" in os.environ
    os.environ["PYTHONSAFEPATH"] = "1"
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, on_interrupt)
        if not was_safe:
            del os.environ["PYTHONSAFEPATH"]
