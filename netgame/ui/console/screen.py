"""The table's screen: what it is showing, and what the player can do to it."""

from collections.abc import Callable

from engines.scene import Board, Sheet
from netgame.table import events, history
from netgame.table.commands import Line, has_slash, parse
from netgame.table.table import Table
from netgame.ui import links
from netgame.ui.console.board import BoardView
from netgame.ui.console.card_seats import Seats
from netgame.ui.console.card_table import CardView
from netgame.ui.console.entry import EntryLine
from netgame.ui.console.help import help_for
from netgame.ui.console.hint_panel import HintPanel
from netgame.ui.console.knock_line import KnockLine
from netgame.ui.console.link_sheet import LinkSheet
from netgame.ui.console.overlays import MenuBox, TextBox
from netgame.ui.console.room_sheet import RoomSheet
from netgame.ui.console.sheet import SheetView
from netgame.ui.console.view import View
from netgame.ui.scores import standing_lines
from netgame.view import standings
from netgame.view.controller import Controller, NextPerson, ScreenEvent
from netgame.view.display import Display
from netgame.view.staging import Staging
from netgame.view.turn_guard import TOO_LATE, TurnLost

_PAGE_LINES, _HISTORY_LINES = 10, 3


class Screen:
    def __init__(self, table: Table, display: Display, tell: Callable[[ScreenEvent], None]) -> None:
        self.table = table
        self.display = display
        self.controller = controller = Controller(
            table, display, self._on_event, has_hint_panel=True, has_keyboard=True
        )
        assert controller.keys
        self.curtain, self.keys = controller.curtain, controller.keys
        self.entry = EntryLine()
        self.hints = controller.hints
        self.hint_panel = HintPanel(table, self.hints, self.offer)
        self.overlay: TextBox | MenuBox | LinkSheet | None = None
        self.links = LinkSheet(table, display, self.close_overlay)
        self.room = RoomSheet(controller, self)
        self.knock = KnockLine(controller)
        self.scrolled = 0
        self.missed = 0
        """How many lines of history are new to the person who has just taken the keyboard."""
        self._tell = tell

    def _on_event(self, event: ScreenEvent) -> None:
        match event:
            case NextPerson():
                self.entry, self.overlay, self.scrolled = EntryLine(), None, 0
            case TurnLost():
                self.entry.lose_turn()
            case events.Settled() | events.Asked():
                self.missed, self.hint_panel.at = 0, None
                self.close_room()
            case events.RoomShown(Line(word="standings") | None) if self.table.room:
                if self.table.is_between_games:
                    self.room.is_wanted = True
                    self.offer(self.room.line or None)
                else:
                    self.read("Tonight", "\n".join(standing_lines(standings.rows(self.table.room))))
            case events.RoomChanged() if self.room.is_open and self.entry.picked and self.room.line:
                self.entry.offer(self.room.line)
            case events.DoorShown(None):
                self.table.history.append(events.Remark(links.announcement(event, self.display)))
            case events.DoorShown(str(), None) if self.table.match.former_hosts:
                self.table.history.append(events.Remark("Phones: type door for the code to scan."))
            case events.DoorShown(_, Line(screen=self.controller)):
                self.links.show_first()
                is_in_view = self.links.unused and not self.room.is_open
                self.overlay = None if is_in_view else self.links
            case events.Hinted(path, _, Line()):
                self.hint_panel.at = path or None
            case events.LinkServed(seat=None):
                told = links.announcement(event, self.display)
                self.table.history.append(events.Remark(told))
            case events.LinkServed(asked=True):
                self.overlay = self.links
            case events.Reading(Line(word="help"), _, text):
                self.read("Help", help_for(self.table, text))
            case events.Reading(_, title, text):
                self.read(title, text)
        self._tell(event)

    @property
    def showing(self) -> object:
        """Differs whenever a place on the screen may have come to mean something else."""
        if not self.table.joined:
            return None
        return (
            self.table.id,
            self.table.seq,
            self.curtain.viewer,
            id(self.overlay),
            self.room.is_open,
            self.controller.has_choices,
            self.controller.shows_ended_deal,
        )

    @property
    def enter_lets_in(self) -> bool:
        """Enter answers a knock only in a lobby, and only while it has no other use."""
        is_busy = self.overlay or self.room.is_open or self.controller.question
        is_typing = self.entry.chatting or self.entry.line.text
        return not (self.table.match.started or self.table.match.closed or is_busy or is_typing)

    def view(self) -> View:
        table, controller = self.table, self.controller
        if staging := self._staging():
            over = bool(table.match.result or controller.shows_ended_deal)
            due = () if over else table.match.to_move
            seats = Seats(table.voice, history.levels(table.match), due, table.presence.away_s)
            return CardView(staging, seats, table.match.game.title, over)
        layout, move = controller.scene.layout, controller.preview(self._move_text)
        if isinstance(layout, Board):
            return BoardView(
                layout, table.voice, self.display.mirror, move, history.bots(table.match)
            )
        assert isinstance(layout, Sheet)
        return SheetView(layout, move)

    def submit(self, text: str) -> None:
        self.scrolled = 0
        self.controller.submit(parse(text))

    def enter(self) -> None:
        entry, text = self.entry, self.entry.line.text
        is_late = entry.line in entry.late
        entry.late.discard(entry.line)
        if text.strip():
            entry.restore("")
            self.scrolled = 0
            line = parse(f"say {text}" if entry.chatting and not has_slash(text) else text)
            # Put back, a yes or a late move would be one Enter from landing.
            is_refused = not self.controller.submit(line, is_late=is_late)
            is_risky = line.is_answer or self.controller.refusal == TOO_LATE
            if is_refused and not is_risky:
                entry.restore(text if self.curtain.awaits is None else "")
        elif self.table.knocks and self.enter_lets_in:
            self.knock.answer("yes")
        elif is_late and not entry.chatting:
            self.controller.refusal = TOO_LATE
        elif self.controller.shows_ended_deal and not entry.chatting:
            self.controller.move_on()
        elif self.curtain.awaits is not None:
            self.lift_curtain()
        elif not entry.chatting and (move := self.controller.only_move()):
            self.submit(move)
        elif not entry.chatting and self.table.match.result and self.table.room:
            self.submit("standings")
        else:
            self.controller.refusal = ""

    def close_room(self) -> None:
        if self.room.is_wanted and self.entry.picked:
            self.entry.offer("")
        self.room.is_wanted = False

    def lift_curtain(self) -> None:
        self.missed = len(self.controller.lift_curtain())

    def type(self, text: str) -> None:
        entry, controller, request = self.entry, self.controller, self.table.match.request
        controller.refusal = ""
        if not entry.line.text or (entry.offered and not entry.chatting):
            self.keys.began_typing()
            (entry.late.add if controller.turn.is_just_lost else entry.late.discard)(entry.line)
        if text == "?" and self.picking:
            self.submit("help")
        elif text in ("+", "-", " ") and self.hints.unfolds and self.picking:
            self.hint_panel.press(text)
        elif text == " " and entry.offered and self.picking and (staging := self._staging()):
            self.offer(staging.toggle(controller.cursor.at))
        elif text in ("y", "n") and request and not entry.chatting and entry.moves.text.isdigit():
            entry.restore("")  # A move typed ahead would otherwise spoil the answer.
            self.keys.began_typing()
            entry.type(text)
        else:
            controller.cursor.at = None
            entry.type(text)

    @property
    def picking(self) -> bool:
        """Whether arrows choose a move, because there is no half-typed line for them to edit."""
        entry, text = self.entry, self.entry.moves.text
        if entry.chatting:
            return False
        return not text or entry.picked or self.controller.preview(text) is not None

    def across(self, step: int) -> None:
        if self.room.is_open:
            self.room.change(step)
        else:
            self.offer(self.view().across(step))

    def vertical(self, up: int) -> None:
        staging = None if self.overlay or not self.picking else self._staging()
        if self.room.is_open and not self.overlay:
            self.room.move(-up)
        elif self.links.unused and not self.overlay:
            self.links.move(-up)
        elif staging and staging.table.choices:
            self.offer(staging.vertical(up))
        elif self.hints.unfolds and self.picking and not self.overlay:
            self.hint_panel.step(-up)
        else:
            self.scroll(up)

    def switch_hints(self) -> None:
        self.hint_panel.at = None
        self.controller.switch_hints(on=not self.hints.is_open)

    def routine(self, kind: str) -> None:
        staging = self._staging()
        for choice in staging.table.choices if staging else ():
            if choice.routine == kind:
                self.entry.offer("")
                self.submit(f"{choice.move} all" if kind == "repeat" else choice.move)

    def offer(self, line: str | None) -> None:
        if line is not None:
            self.entry.chatting, self.controller.refusal = False, ""
            self.entry.offer(line)

    def choose(self, line: str) -> None:
        again = self.entry.moves.text == line
        self.offer(line)
        if again or self.controller.preview(line) is None:
            self.enter()

    def scroll(self, up: int) -> None:
        if self.overlay:
            self.overlay.move(-up)
        else:
            self.scrolled = max(0, self.scrolled + up)

    def page(self, up: int) -> None:
        self.scroll(up * (_PAGE_LINES if isinstance(self.overlay, TextBox) else _HISTORY_LINES))

    def switch_line(self) -> None:
        self.entry.chatting, self.scrolled = not self.entry.chatting, 0

    def read(self, title: str, text: str) -> None:
        self.overlay = TextBox(title, text, self.close_overlay)

    def close_overlay(self) -> None:
        self.overlay = None

    @property
    def _move_text(self) -> str:
        return "" if self.entry.chatting else self.entry.moves.text

    def _staging(self) -> Staging | None:
        return self.controller.staging(self._move_text)
