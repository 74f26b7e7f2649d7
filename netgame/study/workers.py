"""Processes that judge moves or play games on every core, and leave Ctrl-C to the program.

Each process has a pipe of its own. A pool's shared queue would hang if one were killed.
"""

import asyncio
import copyreg
import ctypes
import multiprocessing
import os
import signal
import sys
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

    async def feed(pipe: Any) -> None:
        for number, job in waiting:
            if not (mark := await loop.run_in_executor(threads, _ask, pipe, job)):
                return
            take(number, mark)

    with ThreadPoolExecutor(len(jobs)) as threads, workers(judge, len(jobs)) as pipes:
        try:
            async with asyncio.TaskGroup() as feeding:
                for pipe in pipes:
                    feeding.create_task(feed(pipe))
        except ExceptionGroup as group:  # `take` may find that the output's reader has gone.
            raise group.exceptions[0] from None


@contextmanager
def workers(work: Callable[[Any], object], jobs: int) -> Iterator[list[Any]]:
    """Gives a pipe to each process, which answers a job with `work(job)`."""
    with ExitStack() as running:
        pipes = []
        with _sheltered(), suppress(OSError):  # As many as the system will start.
            for _ in range(min(jobs, os.cpu_count() or 1)):
                pipes.append(running.enter_context(_worker(work)))
        yield pipes


def _ask(pipe: Any, job: Job) -> Mark | None:
    with suppress(EOFError, OSError):
        pipe.send(job)
        mark: Mark = pipe.recv()
        return mark
    return None


def _serve(pipe: Any, work: Callable[[Any], object]) -> None:
    load_plugins()
    with suppress(EOFError, OSError):  # The program has gone.
        while True:
            pipe.send(work(pipe.recv()))


@contextmanager
def _worker(work: Callable[[Any], object]) -> Iterator[Any]:
    """It is spawned, because a fork would keep the table's sockets and locks open."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=[theirs, work], daemon=True)
    with theirs:
        process.start()
    try:
        yield ours
    finally:
        process.kill()
        process.join()
        ours.close()  # On Windows, a process that dies as it starts does not close its end.


@contextmanager
def _sheltered() -> Iterator[None]:
    """Processes that start now ignore Ctrl-C, and import no random.py from the current folder.

    They inherit both, because Python can print a traceback long before it runs any code of ours.
    """
    with ExitStack() as undo:
        if "PYTHONSAFEPATH" not in os.environ:
            undo.callback(os.environ.pop, "PYTHONSAFEPATH")
        os.environ["PYTHONSAFEPATH"] = "1"
        if sys.platform == "win32":  # There a child inherits this switch, and not SIG_IGN.
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
            undo.callback(ctypes.windll.kernel32.SetConsoleCtrlHandler, None, False)
        else:
            on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
            undo.callback(signal.signal, signal.SIGINT, on_interrupt)
        yield
