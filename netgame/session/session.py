"""The one session of a process: its store, its driver, and the table that it is at, if any."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, Protocol

from netgame.errors import Failure
from netgame.net.driver import Driver
from netgame.session import succession
from netgame.session.advice import Advice
from netgame.session.host import Hosting, open_table
from netgame.session.join import Joining, join_table
from netgame.session.join_errors import set_aside_report
from netgame.session.menu import Menu
from netgame.session.plans import JoinTable, NewTable, ResumeGame, TablePlan
from netgame.session.signals import on_signal
from netgame.session.succession import Role, TakingOver
from netgame.store.database import Database
from netgame.store.rooms import drop_old_lobbies
from netgame.store.running import RunningPeer
from netgame.store.saved_games import claim
from netgame.table.bots import Bots
from netgame.table.events import Departed, Joined, Remark, RoleChanged, Settled
from netgame.table.history import verdict
from netgame.table.table import Table
from netgame.tasks import Waiters, first_of
from netgame.terminal.output import QueuedOutput, queued_output
from netgame.view.parting import left_undone, way_back
from protocol.limits import LEAVING_TIMEOUT_S
from protocol.peers.effects import BecameGuest, BecameHost, Notice, SetAside

if TYPE_CHECKING:
    from netgame.study.replay import Place, Replay

DROPPED = Remark("The output went unread for so long that some was dropped. The game lost nothing.")

_HURRIED_LEAVING_S = 0.2
_HURRIED_OUTPUT_S = 0.5
_BOT_PACE_S = {"slow": 1.5, "fast": 0.35, "no animation": 0.35}
_USUAL_PACE_S = 0.8
_EARLIER_LINES = 200


class FrontEnd(Protocol):
    @property
    def live(self) -> bool:
        """False if a script may be waiting on it, so that bots should not pause."""

    def follow(self, table: Table) -> None:
        """The session has come to a table, which has yet to tell anything."""

    async def run(self) -> None:
        """From when the first table is joined. Return when the player has no more to say."""


class Ending(NamedTuple):
    words: str = ""
    signalled: bool = False


class Session:
    table: Table
    saved: RunningPeer
    _role: Role
    """These are set only during `play`."""

    def __init__(self, database: Database) -> None:
        self.menu = Menu(database)
        self.advice = Advice(self.menu)
        self.waiters = Waiters()
        self.until = self.waiters.until
        self._database = database
        self._driver = Driver()
        self._next: Hosting | Joining | None = None
        self._needs_coach = False
        self._shown: Table | None = None
        """The last table to have been joined, which screens keep until the next is."""

    @property
    def is_at_table(self) -> bool:
        """False between one table and the next."""
        return self.table.joined and not self.table.is_left

    @property
    def is_quitting(self) -> bool:
        return self.table.quitting or bool(self._shown and self._shown.quitting)

    async def play(self, plan: TablePlan, front_ends: Sequence[FrontEnd]) -> Ending:
        """Until the player quits, through any changes of table. Raises Failure."""
        self._role, self._shown = await self._open(plan), None
        interrupted, hurried = asyncio.Event(), asyncio.Event()

        def interrupt() -> None:
            interrupted.set()
            hurried.set()

        async def out_of_patience() -> None:
            await hurried.wait()
            await asyncio.sleep(_HURRIED_OUTPUT_S)

        with on_signal(interrupt), queued_output() as output:
            try:
                await self._stay(front_ends, output, interrupted)
                words = self._depart(self._shown, output) if self._shown else ""
            finally:
                await first_of(output.until(lambda: output.backlog.is_empty), out_of_patience())
        output.check()
        return Ending(words, signalled=hurried.is_set())

    async def change_table(self, plan: TablePlan) -> None:
        """Keep the front ends. A Failure here changes nothing; a later refusal ends `play`."""
        self._move_to(await self._open(plan, leaving=self._role))

    def review(self, table: Table) -> "Replay":
        """Of the game that has just ended, as one party sees it."""
        from netgame.study.frames import frames_of
        from netgame.study.replay import Replay

        self._needs_coach, game = True, table.match.rematches
        self.waiters.wake()
        frames = [frame for frame in frames_of(table.log) if frame.match.rematches <= game]
        replay = Replay(frames, self.menu.coach, table.voice.you)
        if table.is_shared or table.party.browser:
            replay.no_branching = "Your friends are at this table. Play on later, from Saved games."
        replay.begin_review()
        return replay

    def play_on(self, place: "Place") -> None:
        """Leave a table that nobody else is at, for a position of its review. Raises Failure."""
        was = self.saved.settings
        plan = self.menu.play_on(place, think_s=was.think_s, address=was.address)
        self._move_to(open_table(self._database, plan, None))

    def _move_to(self, role: Hosting | Joining) -> None:
        self._next, self.table.is_left = role, True
        self.waiters.wake()

    async def _open(self, plan: TablePlan, leaving: Role | None = None) -> Hosting | Joining:
        database, user = self._database, self.menu.user
        match plan:
            case NewTable():
                return open_table(database, plan, leaving if isinstance(leaving, Hosting) else None)
            case JoinTable():
                return await join_table(database, plan, user)
            case ResumeGame():
                saved = claim(database, plan.id, plan.name, user.account_id)
                try:
                    return await succession.resumed(database, saved, plan)
                except Failure:
                    saved.release()
                    raise

    async def _stay(
        self, front_ends: Sequence[FrontEnd], output: QueuedOutput, interrupted: asyncio.Event
    ) -> None:
        driver = self._driver
        try:
            self._sit(front_ends)
            await first_of(
                self._run_tables(front_ends),
                interrupted.wait(),
                output.until(lambda: output.backlog.error),
                self._make_up_for_drops(output),
                self.until(lambda: self.is_quitting),
                self._announce_tables(),
                self._run_coach(),
                *(self._once_joined(front_end.run) for front_end in front_ends),
            )
            driver.stop_listening()
            driver.leave(_HURRIED_LEAVING_S if interrupted.is_set() else LEAVING_TIMEOUT_S)
            interrupted.clear()
            await first_of(driver.finished, interrupted.wait())
            if self.table.joined and self.table.match.result:
                self.saved.leave_room()
        finally:
            self.table.is_left = True
            await driver.close()
            for role in filter(None, (self._role, self._next)):
                role.close(driver)
            self._next = None

    def _sit(self, front_ends: Sequence[FrontEnd]) -> None:
        role, self.saved = self._role, self._role.saved
        assert not isinstance(role, TakingOver)
        self._driver.take(role.peer, role.saved, role.listener)
        self.table = table = Table(
            self._driver,
            self.waiters,
            watching=role.saved.role == "watcher" and not role.saved.settings.tables,
            may_watch=isinstance(role, Joining) and role.may_watch,
        )
        table.last_choices = self.menu.last_choices
        if self._shown:
            table.earlier = list(islice(self._shown.recent_history(), _EARLIER_LINES))
        table.subscribe(self._on_joined, Joined)
        for front_end in front_ends:
            front_end.follow(table)
        self.advice.follow(table, role)
        table.take_over = self._take_over
        self._driver.subscribers.insert(0, self._on_notice)
        role.attach(table, self._move_to)
        role.begin(table)
        self._driver.start()

    def _on_notice(self, notice: Notice) -> None:
        role, table = self._role, self.table
        match notice:
            case BecameHost() if not isinstance(role, Hosting):
                self._change_role(succession.as_host(self._database, role, notice))
            case BecameGuest() if not isinstance(role, Joining):
                self._change_role(succession.as_guest(self._database, role))
            case SetAside():
                table.report = set_aside_report(notice, role.peer.identity, self._database.folder)
            case _:
                role.on_notice(table, notice)

    def _take_over(self) -> None:
        assert isinstance(self._role, Joining)
        self._change_role(TakingOver(self._role))

    def _change_role(self, role: Role) -> None:
        """The table, and all that its screens are in the middle of, stay as they are."""
        self._role = role
        self._driver.change_role(role.peer, role.listener)
        role.attach(self.table, self._move_to)
        self.table.tell(RoleChanged())
        self._driver.start()

    def _on_joined(self, event: Joined) -> None:
        if self._shown is not self.table:
            last, self._shown = self._shown, self.table
            if self.saved.settings.tables and not (last and last.match.started):
                drop_old_lobbies(self._database, self.saved)

    async def _run_coach(self) -> None:
        await self.until(lambda: self._needs_coach)
        await self.menu.coach.run()

    async def _announce_tables(self) -> None:
        """Apart from `_run_tables`, which would otherwise wait while an announcement ends."""
        while True:
            await self.until(lambda: self.is_at_table)
            await self._announce(self._role, self.table)

    async def _announce(self, role: Role, table: Table) -> None:
        def is_over() -> bool:
            return table.is_left or role is not self._role or self._driver.is_changing_host

        await first_of(role.announce(table), self.until(is_over))
        await self.until(lambda: table.is_left or role is not self._role)

    async def _run_roles(self, table: Table) -> None:
        while True:
            await self._run_role(self._role, table)

    async def _run_role(self, role: Role, table: Table) -> None:
        await first_of(role.run(table), self.until(lambda: role is not self._role))

    async def _run_tables(self, front_ends: Sequence[FrontEnd]) -> None:
        driver = self._driver
        is_live = all(front_end.live for front_end in front_ends)

        def pace_s() -> float:
            speed = self.menu.settings.text("speed")
            return _BOT_PACE_S.get(speed, _USUAL_PACE_S) if is_live else 0

        while True:
            table, settings = self.table, self.saved.settings
            await first_of(
                asyncio.shield(driver.finished),
                self._run_roles(table),
                self._once_joined(Bots(table, settings.seed, settings.think_s, pace_s).run),
                table.hints.run(settings.think_s),
                table.clock.run(),
                self.until(lambda: self._next),
            )
            if not self._next:
                return
            driver.leave(LEAVING_TIMEOUT_S)
            await asyncio.shield(driver.finished)
            self._role.close(driver)
            self._role, self._next = self._next, None
            self._sit(front_ends)

    async def _once_joined(self, run: Callable[[], Awaitable[None]]) -> None:
        await self.until(lambda: self.table.joined)
        await run()

    async def _make_up_for_drops(self, output: QueuedOutput) -> None:
        backlog = output.backlog
        while True:
            await output.until(lambda: backlog.has_dropped and backlog.is_empty)
            backlog.has_dropped, table = False, self.table
            table.tell(DROPPED)
            # In the middle of a deal, a state is on its way already.
            if table.settled and table.match.started and not table.match.working:
                table.tell(Settled())

    def _depart(self, table: Table, output: QueuedOutput) -> str:
        """Returns a few words for the menu to show."""
        if output.backlog.has_dropped:
            table.tell(DROPPED)
        table.tell(Departed())
        if table.match.result:
            parts = verdict(table.match, table.voice), self.advice.rating_news, way_back(table)
            return " ".join(filter(None, parts))
        rating = self.advice.rating_news if table.match.left else ""
        return " ".join(filter(None, (rating, left_undone(table), "The game is saved.")))
