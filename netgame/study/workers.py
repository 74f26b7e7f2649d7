"""Judging moves on every core."""

import asyncio
import copyreg
import multiprocessing
import os
import signal
from collections.abc import AsyncGenerator, Sequence
from multiprocessing.pool import Pool
from types import MappingProxyType

from netgame.plugins import load_plugins
from netgame.study.marks import Job, Mark, judge

copyreg.pickle(MappingProxyType, lambda mapping: (dict, (dict(mapping),)))  # type: ignore[arg-type, return-value]


async def judge_all(jobs: Sequence[Job]) -> AsyncGenerator[tuple[int, Mark], None]:
    """Each mark with its job's place, as it comes. Closing this ends the processes."""
    loop, done = asyncio.get_running_loop(), asyncio.Queue[tuple[int, Mark] | BaseException]()

    def report(result: tuple[int, Mark] | BaseException) -> None:
        loop.call_soon_threadsafe(done.put_nowait, result)

    with _pool(min(len(jobs), os.cpu_count() or 1)) as pool:
        for numbered in enumerate(jobs):
            pool.apply_async(_judge, numbered, callback=report, error_callback=report)
        for _ in jobs:
            if isinstance(result := await done.get(), BaseException):
                raise result
            yield result


def _judge(number: int, job: Job) -> tuple[int, Mark]:
    return number, judge(job)


def _pool(size: int) -> Pool:
    """They are spawned, because a fork would keep the table's sockets and locks open."""
    was_safe = "PYTHONSAFEPATH" in os.environ
    os.environ["PYTHONSAFEPATH"] = "1"  # Or a random.py in the current folder would be imported.
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)  # They inherit this as they start.
    try:
        return multiprocessing.get_context("spawn").Pool(size, load_plugins)
    finally:
        signal.signal(signal.SIGINT, on_interrupt)
        if not was_safe:
            del os.environ["PYTHONSAFEPATH"]
