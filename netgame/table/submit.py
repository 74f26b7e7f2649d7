"""Where a table's typed lines are carried out, or refused with a reason."""

from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec.structs import replace

from netgame.table import commands, to_actions
from netgame.table.auto_moves import Routines
from netgame.table.commands import (
    Again,
    BadCommand,
    Command,
    MoveText,
    Repeat,
    Rewind,
    Say,
    SeatBot,
    SwitchHints,
    Unseat,
    WantHint,
)
from netgame.table.events import (
    BrowserWanted,
    Doubted,
    Page,
    Pending,
    Refresh,
    Refused,
    Remark,
    Settled,
    Sorted,
)
from protocol.actions import Action, AllowHints, Ask, Close, DeckWork, Go, Hint, Play, Resign, Start
from protocol.refusals import NotAllowed, TooLate

if TYPE_CHECKING:
    from netgame.table.table import Table


class Desk:
    def __init__(self, table: "Table") -> None:
        self.doubt: tuple[str, str] | None = None
        """A line that waits for a yes, and the question that was asked about it."""
        self.by_suit = False
        """How hands are sorted on screens."""
        self.routines = Routines(table)
        self._table = table
        self._peer = table.driver.peer
        self._sent: tuple[Action, str] | None = None
        self._doubted: Action | None = None

    @property
    def pending(self) -> str | None:
        """The line that is on its way to the host."""
        return self.line_for(self._peer.pending.action) if self._peer.pending else None

    @property
    def doubts_move(self) -> bool:
        return self.doubt is not None and isinstance(self._doubted, Play)

    def line_for(self, action: Action) -> str | None:
        """What was typed for a proposal, unless the program made it by itself."""
        return self._sent[1] if self._sent and self._sent[0] is action else None

    def recall_pending(self) -> None:
        """Find words for a proposal that was saved before a restart."""
        action = self._peer.pending and self._peer.pending.action
        if action and not isinstance(action, DeckWork | Hint) and not self._table.match.working:
            self._sent = action, action.move if isinstance(action, Play) else "your request"

    def preview(self, line: str) -> str | None:
        """The legal move that a line would make, in canonical text."""
        with suppress(BadCommand, NotAllowed):
            if line and isinstance(command := commands.parse(line), MoveText):
                return to_actions.meant(self._peer, self._table.seat, command.text).text
        return None

    def reading(self, line: str) -> Page | None:
        """The page that a line asks for, if that is all that it does."""
        with suppress(BadCommand):
            if (command := commands.parse(line)) in ("rules", "help"):
                return self._page(str(command))
        return None

    def is_too_late(self, line: str, seen: int) -> bool:
        """Whether a move that was chosen at an earlier entry would now mean something else."""
        try:
            to_actions.move(self._peer, self._table.seat, MoveText(line, seen))
        except NotAllowed as error:
            return isinstance(error, TooLate)
        return False

    def only_move(self) -> str | None:
        """The move for a bare Enter to make, if the player is awaited and has no other."""
        table = self._table
        free = not (self.doubt or table.match.request) and table.seat in table.match.to_move
        legal = table.legal(table.seat) if free else []
        return legal[0] if len(legal) == 1 else None

    def submit(self, line: str, careful: bool) -> bool:
        table = self._table
        doubt, self.doubt, self.routines.repeating = self.doubt, None, None
        try:
            command = commands.parse(line)
            if table.party.browser and not commands.is_any_players(command):
                raise NotAllowed("Only the host can do that. Ask them.")
            if doubt and command == "yes":
                if isinstance(self._doubted, Resign):  # The turn, and so the seat, may have moved.
                    self._send(doubt[0], self._doubted)
                    return True
                return self.submit(doubt[0], careful=False)
            if doubt and command == "no":
                table.refresh()
            elif action := self._obey(command, line):
                if careful and (question := self._question_for(action)):
                    self._doubted = action
                    self.doubt = (line, question)
                    table.tell(Doubted())
                else:
                    self._send(line, action)
        except (BadCommand, NotAllowed) as error:
            self.routines.repeating = None
            table.tell(Refused(line, str(error)))
            return False
        return True

    def carry_on(self) -> None:
        """Make the routine moves that a player has left to the program."""
        if self.doubt and self._table.match.result:
            self.doubt = None
        if play := self.routines.take_due():
            self._send(play.move, play)

    def _obey(self, command: Command, line: str) -> Action | None:
        """Carry out a command that needs no entry, or return the action that it needs."""
        table, match = self._table, self._table.match
        match command:
            case MoveText():
                self._require_nothing_pending()
                return to_actions.move(self._peer, table.seat, command)
            case Repeat(text):
                self._require_nothing_pending()
                return self.routines.repeat(to_actions.move(self._peer, table.seat, MoveText(text)))
            case Rewind(what, steps):
                return Ask(what, steps, browser=table.party.browser)
            case Again():
                return to_actions.rematch(match, table.party, command, table.presence.away_s)
            case "yes" | "no":
                return to_actions.answer(match, table.party, yes=command == "yes")
            case "resign":
                return to_actions.resign(match, table.key, table.seat)
            case "go":
                return Go()
            case "close":
                return Close()
            case WantHint(moves):
                self._require_nothing_pending()
                table.hints.want(moves, line)
            case SwitchHints(allowed) if allowed == match.hints_allowed and table.is_host:
                table.tell(Remark(f"Hints are {'on' if allowed else 'off'} already."))
            case SwitchHints(allowed):
                return AllowHints(allowed)
            case SeatBot(level):
                return to_actions.seat_bot(match, table.key, level)
            case Unseat(name):
                return to_actions.unseat(match, name)
            case "start":
                return Start()
            case "web":
                return to_actions.keep_seat(match)
            case "links":
                if not table.links:
                    raise NotAllowed("No seat here is played in a browser. A host can type web.")
                for link in table.links:
                    table.tell(replace(link, asked=True))
            case "browser":
                table.tell(BrowserWanted())
            case Say(text):
                table.driver.say(text, table.party.browser)
                if table.is_cut_off:
                    table.tell(Remark("That will be said if the host is back before you quit."))
            case "autopass":
                table.tell(Remark(self.routines.switch_passing()))
                self.carry_on()
            case "state":
                if not match.started or match.working:
                    raise NotAllowed(
                        "There is no state yet. Wait for the seats to fill, or the deal."
                    )
                table.tell(Settled())
            case "sort":
                if match.deck is None:
                    raise NotAllowed(f"There is nothing to sort in {match.game.title}.")
                self.by_suit = not self.by_suit
                table.tell(Sorted())
            case "rules" | "help":
                table.tell(self._page(command))
            case "quit":
                table.quit()
        return None

    def _page(self, command: str) -> Page:
        match = self._table.match
        if command == "rules":
            return Page(self._table.title, match.game.rules_text(match.setup))
        return Page("What you can type", commands.HELP)

    def _question_for(self, action: Action) -> str | None:
        table = self._table
        if isinstance(action, Play):
            warnings = (c.warning for c in table.card_choices(action.seat) if c.move == action.move)
            return (warning := next(warnings, None)) and f"{warning} Go ahead?"
        if isinstance(action, Resign | Close):
            table.log.follow(table.key, action, table.log.head)
            if isinstance(action, Close):
                return "End with no result?"
            return to_actions.resign_question(table.match, action.seat, table.people)
        return None

    def _require_nothing_pending(self) -> None:
        if self.pending is not None:
            raise NotAllowed(f"{self.pending} is still on its way to the host. Wait for it.")

    def _send(self, line: str, action: Action) -> None:
        table = self._table
        self._require_nothing_pending()
        self._sent = action, line
        table.driver.propose(action)
        table.tell(Pending(line) if table.is_cut_off else Refresh())
