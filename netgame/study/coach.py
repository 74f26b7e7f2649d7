"""Working out reviews, and hints in replays, for all the screens of one program."""

import asyncio
import threading
import time
from collections.abc import Callable
from functools import partial
from random import Random

from engines.analysis import Analysis
from engines.game import Adviser, Sight
from netgame.store.database import Database
from netgame.store.reviews import keep_mark, kept_marks
from netgame.study.frames import Frame
from netgame.study.kept_marks import mark_text, read_mark
from netgame.study.marks import Mark
from netgame.study.review import Review
from netgame.tasks import Waiters, first_of

_HINT_S = 1.0

Told = Callable[[Analysis], object]


class Coach:
    """It works only during `run`."""

    def __init__(self, database: Database | None) -> None:
        self._database = database
        self._waiters = Waiters()
        self._reviews: list[Review] = []
        self._hints: dict[object, tuple[Adviser, Sight, Told]] = {}

    def watch(self, frames: list[Frame], think_s: float, watcher: Callable[[], object]) -> Review:
        """Screens that look at the same game share one review. Watching it starts it again."""
        self._reviews = [review for review in self._reviews if review.watchers]
        same = (r for r in self._reviews if (r.match, r.think_s) == (frames[-1].match, think_s))
        if not (review := next(same, None)):
            self._reviews.append(review := self._as_kept(Review(frames, think_s)))
        review.watchers.append(watcher)
        self.switch(review, on=True)
        return review

    def look_away(self, review: Review, watcher: Callable[[], object]) -> None:
        review.watchers.remove(watcher)
        self._waiters.wake()

    def switch(self, review: Review, *, on: bool) -> None:
        was_stopped, review.is_stopped = review.is_stopped, not on
        self._waiters.wake()
        if was_stopped == on:
            review.changed()

    def hint(self, asker: object, adviser: Adviser, sight: Sight, told: Told) -> None:
        """It takes the place of any that the asker is still waiting for."""
        self._hints[asker] = adviser, sight, told
        self._waiters.wake()

    async def run(self) -> None:
        await first_of(self._run_reviews(), self._run_hints())

    def _as_kept(self, review: Review) -> Review:
        if self._database:
            kept = kept_marks(self._database, review.match.table, review.think_s)
            for choice in review.left:
                text = kept.get(choice.entry.digest, "")
                if mark := read_mark(text, has_chances=review.has_chances):
                    review.marks[choice.at] = mark
        return review

    def _due(self) -> Review | None:
        return next((r for r in self._reviews if r.watchers and r.is_busy), None)

    def _is_dropped(self, review: Review) -> bool:
        return self._due() is not review

    async def _run_reviews(self) -> None:
        while True:
            await self._waiters.until(self._due)
            if review := self._due():
                dropped = self._waiters.until(partial(self._is_dropped, review))
                await first_of(self._work_on(review), dropped)

    async def _work_on(self, review: Review) -> None:
        from netgame.study.workers import judge_all

        left = sorted(review.left, key=lambda choice: -choice.game)

        def take(number: int, mark: Mark) -> None:
            choice, table = left[number], review.match.table
            review.marks[choice.at] = mark
            if self._database:
                text = mark_text(mark)
                keep_mark(self._database, table, choice.entry.digest, review.think_s, text)
            review.changed()

        if left:
            await judge_all([review.job(choice) for choice in left], take)
        if review.left:  # A process has been killed. The player can start it again.
            self.switch(review, on=False)

    async def _run_hints(self) -> None:
        while True:
            await self._waiters.until(lambda: self._hints)
            await self._answer(next(iter(self._hints)))

    async def _answer(self, asker: object) -> None:
        adviser, sight, told = job = self._hints[asker]
        deadline, called_off = time.monotonic() + _HINT_S, threading.Event()

        def should_stop() -> bool:
            is_late = called_off.is_set() or time.monotonic() >= deadline
            return is_late or self._hints[asker] is not job

        try:
            analysis = await asyncio.to_thread(adviser, sight, Random(0), should_stop, None)
        finally:
            called_off.set()
        if self._hints[asker] is job:
            del self._hints[asker]
            told(analysis)
