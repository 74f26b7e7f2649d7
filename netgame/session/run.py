"""One sitting at a table: its driver, bots and front ends, from start to a clean exit."""

import asyncio
import signal
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Protocol

from netgame.net.driver import Driver
from netgame.store.peers import RunningPeer
from netgame.store.ratings import UNRATED, has_changed_rules
from netgame.table.bots import Bots
from netgame.table.events import Departed, Event, Joined, Over, Remark, Settled
from netgame.table.history import verdict
from netgame.table.table import Table
from netgame.tasks import first_of
from netgame.terminal.output import QueuedOutput, queued_output
from netgame.view.status import still_needed
from protocol.limits import LEAVING_TIMEOUT_S

DROPPED = Remark("The output went unread for so long that some was dropped. The game lost nothing.")

_HURRIED_LEAVING_S = 0.2
_HURRIED_OUTPUT_S = 0.5
_BOT_PACE_S = 0.8
_SIGNALS = [getattr(signal, n) for n in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, n)]


class FrontEnd(Protocol):
    """Subscribes to a table when it is made, and runs once the table is joined."""

    @property
    def live(self) -> bool:
        """False if a script may be waiting on it, so that bots should not pause."""

    async def run(self) -> None:
        """Return when the player has no more to say."""


FrontEndMaker = Callable[[Table, RunningPeer], FrontEnd]


@dataclass(frozen=True, slots=True)
class Ending:
    """How a sitting ended."""

    words: str = ""
    signalled: bool = False


async def sit(
    driver: Driver,
    table: Table,
    makers: Sequence[FrontEndMaker],
    saved: RunningPeer,
    begin: Callable[[], Awaitable[None]],
) -> Ending:
    """Run until the player quits. `begin` starts the peer, and may go on working beside it."""
    interrupted, hurried = asyncio.Event(), asyncio.Event()

    def on_signal() -> None:
        interrupted.set()
        hurried.set()

    async def out_of_patience() -> None:
        await hurried.wait()
        await asyncio.sleep(_HURRIED_OUTPUT_S)

    with _on_signal(on_signal), queued_output() as output:
        try:
            words = await _play(driver, table, makers, saved, begin, output, interrupted)
        finally:
            await first_of(output.until(lambda: output.backlog.is_empty), out_of_patience())
    output.check()
    return Ending(words, signalled=hurried.is_set())


async def _play(
    driver: Driver,
    table: Table,
    makers: Sequence[FrontEndMaker],
    saved: RunningPeer,
    begin: Callable[[], Awaitable[None]],
    output: QueuedOutput,
    interrupted: asyncio.Event,
) -> str:
    """Returns the ending words."""
    front_ends = [make(table, saved) for make in makers]
    settings, rating_news = saved.settings, ""
    pace_s = _BOT_PACE_S if all(front_end.live for front_end in front_ends) else 0
    bots = Bots(table, settings.seed, settings.think_s, pace_s)

    def tell_rating(event: Event) -> None:
        nonlocal rating_news
        if isinstance(event, Over):
            rating_news, saved.rating_news = saved.rating_news or "", None
            if rating_news:
                table.tell(Remark(rating_news))
        is_starting = isinstance(event, Joined) and table.people and not table.match.result
        if is_starting and settings.account and has_changed_rules(table.match):
            table.tell(Remark(UNRATED))

    table.subscribe(tell_rating)

    async def once_joined(run: Callable[[], Awaitable[None]]) -> None:
        await table.until(lambda: table.joined)
        await run()

    async def begin_and_stay() -> None:
        await begin()
        await asyncio.Future()

    try:
        await first_of(
            asyncio.shield(driver.finished),
            interrupted.wait(),
            output.until(lambda: output.backlog.error),
            _make_up_for_drops(output, table),
            begin_and_stay(),
            table.until(lambda: table.quitting),
            once_joined(bots.run),
            table.hints.run(settings.think_s),
            *(once_joined(front_end.run) for front_end in front_ends),
        )
        driver.leave(_HURRIED_LEAVING_S if interrupted.is_set() else LEAVING_TIMEOUT_S)
        interrupted.clear()
        await first_of(driver.finished, interrupted.wait())
    finally:
        await driver.close()
    if not table.joined:
        return ""
    if output.backlog.has_dropped:
        table.tell(DROPPED)
    table.tell(Departed())
    match = table.match
    if match.result:
        return f"{verdict(match, table.voice)} {rating_news}"
    return f"{still_needed(table)} The game is saved.".strip()


async def _make_up_for_drops(output: QueuedOutput, table: Table) -> None:
    backlog = output.backlog
    while True:
        await output.until(lambda: backlog.has_dropped and backlog.is_empty)
        backlog.has_dropped = False
        table.tell(DROPPED)
        # In the middle of a deal, a state is on its way already.
        if table.settled and table.match.started and not table.match.working:
            table.tell(Settled())


@contextmanager
def _on_signal(handler: Callable[[], None]) -> Iterator[None]:
    loop = asyncio.get_running_loop()
    previous = {number: signal.getsignal(number) for number in _SIGNALS}
    # Leave alone what the parent had us ignore, as nohup does.
    for number in [number for number, was in previous.items() if was != signal.SIG_IGN]:
        try:
            loop.add_signal_handler(number, handler)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(handler))
    try:
        yield
    finally:
        for number, was in previous.items():
            with suppress(NotImplementedError):
                loop.remove_signal_handler(number)  # Or closing the loop would undo the next line.
            signal.signal(number, was)
