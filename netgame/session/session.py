"""A session carries out one plan: it has the room and the table that the player is at."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, Protocol

from engines.words import Message, sentences
from netgame.errors import Failure
from netgame.session.advice import Advice, Audience
from netgame.session.host import open_table, resumed
from netgame.session.join import join_table
from netgame.session.learner import Learner
from netgame.session.menu import Menu
from netgame.session.plans import Ending, JoinTable, Learn, NewTable, ResumeGame, TablePlan
from netgame.session.signals import on_signal
from netgame.session.visit import Visit
from netgame.store.peers import saved_peers
from netgame.store.resuming import claim
from netgame.store.running import RunningPeer
from netgame.table import unasked
from netgame.table.bots import Bots
from netgame.table.events import Departed, Joined, Remark, Settled
from netgame.table.history import verdict
from netgame.table.snapshot import Abandoned
from netgame.table.table import Context, Table
from netgame.tasks import Waiters, first_of
from netgame.terminal.output import QueuedOutput, queued_output
from netgame.view.parting import left_undone, way_back
from protocol.limits import LEAVING_TIMEOUT_S

if TYPE_CHECKING:
    from netgame.session.course import Course
    from netgame.study.replay import Place, Replay
    from netgame.view.controller import Controller

DROPPED = Remark(
    Message("The output went unread for so long that some was dropped. The game lost nothing.")
)

_HURRIED_LEAVING_S = 0.2
_HURRIED_OUTPUT_S = 0.5
_BOT_PACE_S = {"slow": 1.5, "fast": 0.35, "no animation": 0.35}
USUAL_PACE_S = 0.8
_EARLIER_LINES = 200
_PROGRAM = Audience()


class FrontEnd(Protocol):
    @property
    def live(self) -> bool:
        """False if a script may be waiting on it, so that bots should not pause."""

    def follow(self, table: Table) -> None:
        """The session has come to a table, which has yet to tell anything."""

    async def run(self) -> None:
        """Run from the first knock or table, and return when the player has no more to say."""


class Session:
    table: Table
    """It is set only during `play`. While its people take lessons, it stays their real table."""

    def __init__(self, menu: Menu) -> None:
        self.menu = menu
        self.advice = Advice(self.menu)
        self.waiters = Waiters()
        self.until = self.waiters.until
        self._database = menu.database
        self._opened: Visit | None = None
        """Lessons by themselves are in no room."""
        self._next: Visit | None = None
        self._needs_coach = asyncio.Event()
        self._shown: Table | None = None
        """The last table to have been joined, which screens keep until the next is."""

    @property
    def _visit(self) -> Visit:
        assert self._opened
        return self._opened

    @property
    def saved(self) -> RunningPeer:
        return self._visit.saved

    @property
    def bind(self) -> str | None:
        return self._visit.bind

    @property
    def is_at_table(self) -> bool:
        """False between one table and the next."""
        return self.table.snapshot.has_joined and not self.table.snapshot.is_left

    @property
    def is_quitting(self) -> bool:
        return "now" in (self.table.snapshot.going, (self._shown or self.table).snapshot.going)

    def quit(self) -> None:
        self.table.quit()

    async def play(
        self, plan: TablePlan | Learn, front_ends: Sequence[FrontEnd], audience: Audience = _PROGRAM
    ) -> Ending:
        """Until the player quits, through any changes of table. Raises Failure."""
        self._opened = None if isinstance(plan, Learn) else await self._open(plan)
        self._audience = audience
        self._is_live = all(front_end.live for front_end in front_ends)
        self._learner = Learner(self.menu.progress(), self.waiters)
        interrupted, hurried = asyncio.Event(), asyncio.Event()

        def interrupt() -> None:
            interrupted.set()
            hurried.set()

        async def out_of_patience() -> None:
            await hurried.wait()
            await asyncio.sleep(_HURRIED_OUTPUT_S)

        with on_signal(interrupt), queued_output() as output:
            try:
                await self._stay(plan, front_ends, output, interrupted)
                words = self._depart(self._shown, output) if self._shown else ""
            finally:
                await first_of(output.until(lambda: output.backlog.is_empty), out_of_patience())
        output.check()
        return Ending(words, signalled=hurried.is_set())

    def review_at(self, controller: "Controller") -> "Replay":
        return self.review(controller.table)

    def review(self, table: Table) -> "Replay":
        """Review the game that has just ended, as one party sees it."""
        from netgame.study.frames import frames_of
        from netgame.study.replay import Replay

        self._needs_coach.set()
        game = table.match.rematches
        frames = [frame for frame in frames_of(table.log) if frame.match.rematches <= game]
        replay = Replay(frames, self.menu.coach, table.voice.you)
        if table.is_shared or table.party.browser:
            replay.no_branching = Message(
                "Your friends are at this table. Play on later, from Saved games."
            )
        replay.begin_review()
        return replay

    def play_on(self, place: "Place") -> None:
        """Leave a table that nobody else is at, for a position of its review. Raises Failure."""
        was = self.saved.settings
        plan = self.menu.play_on(place, think_s=was.think_s, address=was.address)
        self._next = open_table(self._database, plan)
        self.table.take(Abandoned())

    async def _open(self, plan: TablePlan) -> Visit:
        database, user = self._database, self.menu.user
        match plan:
            case NewTable():
                return open_table(database, plan)
            case JoinTable():
                return await join_table(database, plan, user)
            case ResumeGame():
                saved = claim(database, plan.id, plan.name, user.account_id)
                try:
                    return resumed(database, saved, plan)
                except Failure:
                    saved.release()
                    raise

    async def _stay(
        self,
        plan: TablePlan | Learn,
        front_ends: Sequence[FrontEnd],
        output: QueuedOutput,
        interrupted: asyncio.Event,
    ) -> None:
        try:
            if isinstance(plan, Learn):
                tables = self._learn(self._begin_lessons(plan, front_ends), plan, front_ends)
            else:
                await self._arrive(front_ends)
                tables = self._run_tables(front_ends)
            await first_of(
                tables,
                self._learner.run(self._pace_s),
                interrupted.wait(),
                output.until(lambda: output.backlog.error),
                self._make_up_for_drops(output),
                self.until(lambda: self.is_quitting),
                self._announce_tables(),
                self._run_coach(),
                *(self._show(front_end) for front_end in front_ends),
            )
            if not self._opened:
                return
            patience_s = _HURRIED_LEAVING_S if interrupted.is_set() else LEAVING_TIMEOUT_S
            interrupted.clear()
            await first_of(self._leave(patience_s), interrupted.wait())
            if self.table.snapshot.has_joined and self.table.match.result:
                self.saved.leave_room()
        finally:
            for visit in filter(None, (self._opened, self._next)):
                await visit.close()
            self._next = None
            if self._shown:
                self.table.take(Abandoned())

    def _begin_lessons(self, plan: Learn, front_ends: Sequence[FrontEnd]) -> "Course":
        from netgame.session.course import Course, Pupil

        game, progress = plan.game, self._learner.studies.progress
        pupil = Pupil(self.menu.user.name, progress, self.waiters, self._pace_s)
        number = plan.number or progress.due(game) or 1
        course = Course(game, number, pupil, "their own game" if plan.then else "an easy game")
        self.menu.note_tried(game)
        self._turn_to(course.table)
        for front_end in front_ends:
            front_end.follow(course.table)
        course.begin()
        return course

    async def _learn(self, course: "Course", plan: Learn, front_ends: Sequence[FrontEnd]) -> None:
        if await course.run(self._turn_to) and not plan.then:
            self._opened = open_table(self._database, self.menu.easy_game(plan.game, plan.variant))
            await self._arrive(front_ends)
            await self._run_tables(front_ends)

    def _turn_to(self, lesson: Table) -> None:
        self.table = self._shown = lesson

    def _pace_s(self) -> float:
        speed = self.menu.settings.text("speed")
        return _BOT_PACE_S.get(speed, USUAL_PACE_S) if self._is_live else 0

    async def _leave(self, patience_s: float) -> None:
        driver = self._visit.driver
        driver.leave(patience_s)
        while await self._comes_to_table():  # No screen is shown one that it comes to now.
            driver.turn_to_table()
            driver.go_on()

    async def _comes_to_table(self) -> bool:
        """Wait for the node's next table, and return False if it has left. Raises Failure."""
        driver = self._visit.driver
        either: list[asyncio.Future[Any]] = [driver.arrival, driver.finished]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if driver.finished.done():
            driver.finished.result()
        return not driver.finished.done()

    async def _arrive(self, front_ends: Sequence[FrontEnd]) -> None:
        self._visit.driver.start()
        await self._comes_to_table()
        self._sit(front_ends)

    def _sit(self, front_ends: Sequence[FrontEnd]) -> None:
        visit, driver = self._visit, self._visit.driver
        known = driver.arrival.result().known
        driver.turn_to_table()
        visit.make_dealer()
        is_watcher = visit.saved.role == "watcher" and not visit.saved.settings.tables
        self.table = table = Table(driver, self._context(), watching=is_watcher)
        table.subscribe(self._on_joined, Joined)
        for front_end in front_ends:
            front_end.follow(table)
        self._learner.follow(table)
        self.advice.follow(table, visit, self._audience)
        visit.begin(table, known)

    def _context(self) -> Context:
        visit, settings = self._visit, self._visit.saved.settings
        is_shared = len(saved_peers(self._database, visit.node.log.table)) > 1
        last = self._shown if self._shown and not self._shown.teaching else None
        return Context(
            self.waiters,
            f' --name "{settings.name}"' if is_shared and not visit.node.is_hosting else "",
            list(islice(last.recent_history(), _EARLIER_LINES)) if last else (),
            self.menu.habits() if self._audience.is_person else None,
            bool(settings.account),
            bool(settings.via or settings.page_via),
            self.menu.last_choices,
            visit.note_choices,
            studies=self._learner.studies if self._audience.is_person else None,
        )

    def _on_joined(self, event: Joined) -> None:
        self._shown = self.table

    async def _run_coach(self) -> None:
        await self._needs_coach.wait()
        await self.menu.coach.run()

    async def _announce_tables(self) -> None:
        """Apart from `_run_tables`, which would otherwise wait while an announcement ends."""
        while True:
            await self.until(
                lambda: self._opened and self.table.snapshot.is_host and self.is_at_table
            )
            await self._announce(self.table)

    async def _announce(self, table: Table) -> None:
        is_over = self.until(lambda: table.snapshot.is_left or not table.is_host)
        await first_of(self._visit.announce(table), is_over)

    async def _run_tables(self, front_ends: Sequence[FrontEnd]) -> None:
        while True:
            table, settings = self.table, self.saved.settings
            bots = Bots(table, settings.seed, settings.think_s, self._pace_s, self._is_live)
            await first_of(
                self._comes_to_table(),
                self._visit.run(table),
                self._once_joined(bots.run),
                unasked.run(table, settings.think_s),
                self.until(lambda: self._next),
            )
            if following := self._next:
                await self._leave(LEAVING_TIMEOUT_S)
                await self._visit.close()
                self._opened, self._next = following, None
                await self._arrive(front_ends)
            elif await self._comes_to_table():
                self._sit(front_ends)
            else:
                return

    async def _show(self, front_end: FrontEnd) -> None:
        await self.until(lambda: self.table.snapshot.has_joined or self.table.snapshot.knocking)
        await front_end.run()

    async def _once_joined(self, run: Callable[[], Awaitable[None]]) -> None:
        await self.until(lambda: self.table.snapshot.has_joined)
        await run()

    async def _make_up_for_drops(self, output: QueuedOutput) -> None:
        backlog = output.backlog
        while True:
            await output.until(lambda: backlog.has_dropped and backlog.is_empty)
            backlog.has_dropped, table = False, self.table
            table.tell(DROPPED)
            # In the middle of a deal, a state is on its way already.
            if table.snapshot.settled and table.match.started and not table.match.working:
                table.tell(Settled())

    def _depart(self, table: Table, output: QueuedOutput) -> str:
        """Returns a few words for the menu to show."""
        if output.backlog.has_dropped:
            table.tell(DROPPED)
        table.tell(Departed())
        if teaching := table.teaching:
            return Message("Your progress in {game} is kept.", game=teaching.game.title)
        if table.match.result:
            return sentences(
                verdict(table.match, table.voice), self.advice.rating_news, way_back(table)
            )
        rating = self.advice.rating_news if table.match.left else ""
        return sentences(rating, left_undone(table), Message("The game is saved."))
