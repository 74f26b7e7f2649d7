"""Carrying out a plan, from the command line or the menu."""

from dataclasses import dataclass

from engines.registry import default_bot
from netgame.cli.front_ends import Screens
from netgame.session.host import open_table, resume_table
from netgame.session.join import join_table, run_guest
from netgame.session.plans import JoinTable, NewTable, Plan, ReplayGame, ResumeGame, User
from netgame.session.run import Ending, FrontEnd
from netgame.session.seats import SeatPlan
from netgame.store.accounts import has_tried, note_tried
from netgame.store.database import Database
from netgame.store.peers import RunningPeer, load_log
from netgame.store.saved_games import claim, fullest_copy
from netgame.study.replay import Frame, frames_of, line_to
from netgame.table.events import Event, Joined, LinkChanged, Remark
from netgame.table.table import Table
from netgame.tasks import run_loop
from netgame.ui.web.front import Web


@dataclass(frozen=True, slots=True)
class Launcher:
    database: Database
    user: User
    screens: Screens

    def carry_out(self, plan: Plan) -> Ending:
        database, makers = self.database, [self._web, self._front_end]
        match plan:
            case NewTable():
                return run_loop(open_table(database, plan, makers))
            case JoinTable():
                return run_loop(join_table(database, plan, self.user, makers))
            case ResumeGame():
                saved = claim(database, plan.id, plan.name, self.user.account_id)
                try:
                    if saved.role in ("local", "host"):
                        return run_loop(resume_table(saved, plan, makers))
                    makers = [self._web, self._resumed_guest]
                    return run_loop(run_guest(database, saved, makers, saved.settings))
                finally:
                    saved.release()
            case ReplayGame(source):
                frames = frames_of(load_log(database, fullest_copy(database, source))[1])
                at = self.screens.replay(frames)
                return Ending() if at is None else self.branch(frames, at)

    def _web(self, table: Table, saved: RunningPeer) -> FrontEnd:
        return Web(table, saved, self.screens.display)

    def _front_end(self, table: Table, _: RunningPeer) -> FrontEnd:
        def offer_rules(event: Event) -> None:
            if isinstance(event, Joined):
                game, account = table.match.game, self.user.account_id
                if not has_tried(self.database, account, game.name):
                    note_tried(self.database, account, game.name)
                    table.tell(Remark(f"First game of {game.title}: type rules to read them."))

        front_end = self.screens.front_end(table)
        if front_end.live and self.screens.kind != "web":
            table.subscribe(offer_rules)
        return front_end

    def _resumed_guest(self, table: Table, saved: RunningPeer) -> FrontEnd:
        """A bare `resume` chooses the same game every time, so say how to be rid of a dead one."""
        offered = self.screens.kind == "json"

        def offer_deletion(event: Event) -> None:
            nonlocal offered
            is_lost = isinstance(event, LinkChanged) and event.status == "lost"
            if is_lost and not offered and not table.match.result:
                offered = True
                advice = f"If the host is gone for good, quit and run: netgame delete {table.id}"
                table.tell(Remark(advice))

        front_end = self._front_end(table, saved)
        table.subscribe(offer_deletion)
        return front_end

    def branch(self, frames: list[Frame], at: int) -> Ending:
        """Play a local game from a position, with the player as the side to move."""
        match = frames[at].match
        players = len(match.seats)
        mine = (min(match.to_move) - match.rematches) % players
        bot = SeatPlan("bot", default_bot(match.game))
        seats = [SeatPlan("human") if seat == mine else bot for seat in range(players)]
        settings = self.user.settings(chosen="position")
        moves = line_to(frames, at)
        return self.carry_out(
            NewTable(match.game, match.setup, seats, settings, False, moves=moves)
        )
