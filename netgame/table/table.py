"""The table that every front end sees: lines in, events out."""

from collections.abc import Callable

from msgspec.structs import replace

from netgame.net.driver import Driver
from netgame.table.absence_commands import cost_of
from netgame.table.answers import knock_meant
from netgame.table.auto_moves import AutoMoves
from netgame.table.commands import Line
from netgame.table.events import Refused, Remark
from netgame.table.hints import Hints
from netgame.table.model import TableModel
from netgame.table.notices import Notices
from netgame.table.submit import carry_out
from netgame.table.turn_clock import TurnClock
from netgame.tasks import Waiters
from protocol.actions import Action
from protocol.refusals import NotAllowed


class Table(TableModel):
    def __init__(
        self,
        driver: Driver,
        waiters: Waiters,
        browser: int = 0,
        *,
        watching: bool = False,
    ) -> None:
        """Unless it is known to be `watching`, it is joined once it is clear if it has a seat."""
        super().__init__(driver, waiters, browser)
        self.last_line: Line | None = None
        self.hints = Hints(self)
        self.auto_moves = AutoMoves(self)
        self.clock = TurnClock(self)
        self.notices = Notices(self, self.auto_moves, watching=watching)
        driver.subscribers.append(self.notices.notice)

    def submit(self, line: Line, send: Callable[[Line, Action], None] | None = None) -> bool:
        """Act on a line, or refuse it and return False. `send` stands in for `self.send`."""
        command = line.command
        if (knock := knock_meant(self, line)) and (
            line.argument or not self.auto_moves.is_offering
        ):
            return self._answer_knock(knock, line)
        is_new = command.for_room or command.for_absence or command.for_study
        if is_new and line.text.strip().lower() in map(str.lower, self.legal(self.seat)):
            line = replace(line, word="move", argument=line.text.strip())
        self.last_line, self.auto_moves.repeating = line, None
        try:
            if action := carry_out(self, self.hints, self.auto_moves, line):
                (send or self._warn_and_send)(line, action)
        except NotAllowed as error:
            self.auto_moves.repeating = None
            self.tell(Refused(line, str(error)))
            return False
        return True

    def _answer_knock(self, knock: int, line: Line) -> bool:
        """It leaves the game alone, so whatever the player had begun there goes on."""
        try:
            self.driver.answer(knock, yes=line.word == "yes")
        except NotAllowed as error:
            self.tell(Refused(line, str(error)))
            return False
        return True

    def _warn_and_send(self, line: Line, action: Action) -> None:
        """A program is never asked to confirm a line, so it is only told what leaving costs."""
        if cost := cost_of(self, action):
            self.tell(Remark(cost))
        self.send(line, action)
