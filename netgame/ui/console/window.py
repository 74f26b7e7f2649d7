"""A table in the console: what is open on top of its screen, and what each gesture does."""

from collections.abc import Callable
from functools import partial

from engines.scene import Board, Sheet
from engines.words import Message
from netgame.language import Language
from netgame.table import events
from netgame.table.commands.command import Button
from netgame.table.line import Line
from netgame.table.parsing import has_slash, parse
from netgame.table.tricks import sheet_in
from netgame.ui import links
from netgame.ui.console.board import BoardView
from netgame.ui.console.card_seats import Seats
from netgame.ui.console.card_table import CardView
from netgame.ui.console.entry import EntryLine
from netgame.ui.console.help import help_for
from netgame.ui.console.hint_panel import HintPanel
from netgame.ui.console.knock_line import KnockLine
from netgame.ui.console.link_sheet import LinkSheet
from netgame.ui.console.overlays import Item, MenuBox, TextBox, TopicBox
from netgame.ui.console.room_sheet import RoomSheet
from netgame.ui.console.score_sheet import sheet_lines
from netgame.ui.console.sheet import SheetView
from netgame.ui.console.trick_table import TrickTable
from netgame.ui.console.view import View
from netgame.ui.scores import standing_lines
from netgame.view.controller import OpenScreen, ScreenEvent
from netgame.view.display import Display
from netgame.view.screen import DealShown, Explained, Link, NextPerson, Pointed, Screen, TurnLost
from netgame.view.staging import Staging
from netgame.view.turn_guard import MEANT_FOR_LESSON, TOO_LATE

_PAGE_LINES, _HISTORY_LINES = 10, 3
_SHEET_COLUMNS = 76
_ONLY_ON_THE_PAGE = Message("A terminal cannot draw your language. Type `browser` to play in it.")


class Window:
    def __init__(
        self, open_screen: OpenScreen, display: Display, tell: Callable[[ScreenEvent], None]
    ) -> None:
        self.display = display
        self.controller = controller = open_screen(display, "console", self._on_event)
        assert controller.keys
        self.keys, self.hints = controller.keys, controller.hints
        self.entry = EntryLine()
        self.hint_panel = HintPanel(self.hints, self.offer)
        self.overlay: TextBox | MenuBox | LinkSheet | None = None
        self.links = LinkSheet(lambda: self.screen.links, display, self.close_overlay)
        self.room = RoomSheet(controller, self)
        self.knock = KnockLine(controller)
        self.scrolled = 0
        self.missed = 0
        """How many lines of history are new to the person who has just taken the keyboard."""
        self.explained = ""
        """The status line explains this topic, until the next key, or the person's next turn."""
        self.notice = _ONLY_ON_THE_PAGE if display.keeps_to_english else ""
        """It stays under the status until a line is entered."""
        self._tell = tell

    @property
    def screen(self) -> Screen:
        return self.controller.rendered_screen(with_form=self.room.is_wanted)

    def _on_event(self, event: ScreenEvent) -> None:
        controller = self.controller
        match event:
            case NextPerson():
                self.entry, self.overlay, self.scrolled = EntryLine(), None, 0
                self.explained = ""
            case Explained("", title):
                self._list_topics(title)
            case Explained(topic):
                self.explained = topic
            case TurnLost():
                self.entry.lose_turn(self.display.language)
            case events.Settled() | events.Asked():
                self.missed, self.hint_panel.at = 0, None
                self.close_room()
                if self.explained and (self.screen.is_due or self.screen.is_over):
                    self.explained = ""  # It must not hide the prompt.
            case events.Returned(call) if call:
                controller.note(call)  # A refusal may take its place in the status.
            case Pointed(move):
                self.offer(move)
            case DealShown() | events.Taught():
                self.explained = ""
            case events.RoomShown(Line(word="standings") | None):
                self._show_room(self.screen)
            case events.RoomChanged() if self.room.is_wanted and self.entry.picked:
                self.entry.offer(self.room.line(self.screen) or self.entry.moves.text)
            case events.DoorShown(None) | events.LinkServed(is_own=True):
                controller.note(links.announcement(event, self.display))
            case events.DoorShown(_, Line(screen=self.controller)):
                self.links.show_first()
                screen = self.screen
                is_in_view = links.wanted(screen.links) and not self.room.is_open(screen)
                self.overlay = None if is_in_view else self.links
            case events.Hinted(path, _, Line()):
                self.hint_panel.at = path or None
            case events.LinkServed(url, seat, name, Line(argument=argument)):
                self.links.show_first([Link(url, False, seat, name)] if argument else [])
                self.overlay = self.links
            case events.LanguageWanted(_, chosen):
                self.choose_language(chosen)
            case events.Reading(Line(word="help")):
                self.read(Message("Help"), help_for(self.screen, event))
            case events.Reading(Line(word="name")):
                self.offer("")
                self.entry.type(self.display.reader.command("name") + " ")
            case events.Reading(Line(word="score"), title) if sheet := sheet_in(self.screen.scene):
                lines = sheet_lines(sheet, self.display.reader, _SHEET_COLUMNS)
                self.read(title, "\n".join([*lines, "", sheet.goal]))
            case events.Reading(_, title, text):
                self.read(title, text)
        self._tell(event)

    def choose_language(self, chosen: Language) -> None:
        self.display.choose_language(chosen)
        self.notice = _ONLY_ON_THE_PAGE if self.display.keeps_to_english else ""

    def _list_topics(self, title: str) -> None:
        topics = [topic for topic in self.controller.explainer.topics if topic.is_listed]
        items = [Item(topic.label, partial(self.explain, topic.key)) for topic in topics]
        close, keys = self.close_overlay, [topic.key for topic in topics]
        self.overlay = TopicBox(title, items, close, close, topics=keys) if topics else None

    def explain(self, topic: str) -> None:
        self.explained, self.controller.refusal = topic, ""

    def explain_cursor(self) -> None:
        """With the cursor on nothing, or asked again, it lists all that can be explained."""
        if self.controller.curtain.awaits is not None:
            return
        text, at = self.display.language.english(self._move_text), self.controller.cursor.at
        topic = (
            str(at) if at and text and self.entry.picked else self.controller.preview(text) or text
        )
        if self.explanation or not (topic and self.controller.explainer.find(topic)):
            self.submit("explain")
        else:
            self.explain(topic)

    @property
    def explanation(self) -> str:
        """It is made anew for each drawing, so that it stays true while others move."""
        box = self.overlay
        key = box.topics[box.index] if isinstance(box, TopicBox) else self.explained
        topic = self.controller.explainer.find(key) if key else None
        return topic.say() if topic else ""

    def _show_room(self, screen: Screen) -> None:
        if not screen.is_playing:
            self.room.is_wanted = True
            self.offer(self.room.line(self.screen))
        elif screen.evening:
            lines = standing_lines(screen.evening.standings, self.display.reader)
            self.read(Message("Tonight"), "\n".join(lines))

    @property
    def showing(self) -> object:
        """It differs whenever a place on the screen may have come to mean something else."""
        if not self.controller.has_joined:
            return None
        screen = self.screen
        on_top = id(self.overlay), self.room.is_open(screen), screen.has_choices
        return screen.id, screen.seq, screen.viewer, screen.shows_ended_deal, on_top

    def enter_lets_in(self, screen: Screen) -> bool:
        """Enter answers a knock only in a lobby, and only while it has no other use."""
        is_busy = self.overlay or self.room.is_open(screen) or screen.is_confirming
        is_typing = self.entry.chatting or self.entry.line.text
        return bool(screen.lobby) and not (screen.is_over or is_busy or is_typing)

    def view(self, screen: Screen) -> View:
        if staging := self._staging():
            over = screen.is_over or screen.shows_ended_deal
            due = [n for n, seat in enumerate(screen.seats) if seat.is_due]
            away = [n for n, seat in enumerate(screen.seats) if seat.is_away]
            seats = Seats(screen.voice, self.display.reader, screen.levels, due, away)
            parts = staging, seats, screen.game, screen.scene.facts, over
            if staging.table.trick:
                return TrickTable(*parts, self.controller.lingering.trick)
            return CardView(*parts)
        layout, move = screen.scene.layout, self.controller.preview(self._move_text)
        if isinstance(layout, Board):
            return BoardView(layout, screen.voice, self.display.mirror, move, screen.bots)
        assert isinstance(layout, Sheet)
        return SheetView(layout, move)

    def submit(self, text: str) -> None:
        self.scrolled, self.explained = 0, ""
        self.controller.submit(parse(text))

    def press(self, button: Button) -> None:
        self.scrolled, self.explained = 0, ""
        self.controller.submit(button.line)

    def enter(self) -> None:
        entry, text, controller = self.entry, self.entry.line.text, self.controller
        is_late = entry.line in entry.late
        entry.late.discard(entry.line)
        if text.strip():
            # Cards that were picked can still be added to with the arrows, if they are too few.
            put_back = entry.offer if entry.picked and not entry.chatting else entry.restore
            entry.restore("")
            self.scrolled, self.notice = 0, ""
            is_chat = entry.chatting and not has_slash(text)
            line = parse(f"say {text}" if is_chat else text, self.display.language)
            # Put back, a yes or a late move would be one Enter from landing.
            is_refused = not controller.submit(line, is_late=is_late)
            is_stale = line.is_answer or controller.refusal in (TOO_LATE, MEANT_FOR_LESSON)
            if is_refused and not (is_stale or self.screen.lesson):
                put_back("" if self.screen.curtain else text)
        elif (screen := self.screen).knocks and self.enter_lets_in(screen):
            self.knock.answer("yes")
        elif is_late and not entry.chatting:
            controller.refusal = TOO_LATE
        elif screen.shows_ended_deal and not entry.chatting:
            controller.move_on()
        elif screen.curtain:
            self.lift_curtain()
        elif not entry.chatting and (move := controller.only_move()):
            self.submit(move)
        elif not (entry.chatting or screen.is_asking) and (move := self._on_the_stepper()):
            self.offer(move)  # A stray Enter must not make it, so that takes a second.
        elif not entry.chatting and screen.is_over and screen.evening:
            self.submit("standings")
        else:
            controller.refusal = ""

    def close_room(self) -> None:
        if self.room.is_wanted and self.entry.picked:
            self.entry.offer("")
        self.room.is_wanted = False

    def lift_curtain(self) -> None:
        self.missed = len(self.controller.lift_curtain())

    def type(self, text: str) -> None:
        entry, controller = self.entry, self.controller
        controller.refusal = ""
        if not entry.line.text or (entry.offered and not entry.chatting):
            self.keys.began_typing()
            (entry.late.add if controller.turn.is_just_lost else entry.late.discard)(entry.line)
        is_after_move = not entry.chatting and entry.moves.text.isdigit()
        if text == "?" and self.picking:
            self.submit("help")
        elif text in ("+", "-", " ") and self.hints.unfolds and self.picking:
            self.hint_panel.press(text)
        elif text == " " and entry.offered and self.picking and (staging := self._staging()):
            self.offer(staging.toggle(controller.cursor.at))
        elif text == " " and not (entry.chatting or entry.line.text):
            self.offer(self._on_the_stepper())  # Typed, it would hold the arrows and show nothing.
        elif text in ("y", "n") and is_after_move and self.screen.is_asking:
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
        if self.room.is_open(screen := self.screen):
            self.room.change(step)
        else:
            self.offer(self.view(screen).across(step))

    def vertical(self, up: int) -> None:
        screen, staging = self.screen, None if self.overlay or not self.picking else self._staging()
        if self.room.is_open(screen) and not self.overlay:
            self.room.move(screen, -up)
        elif links.wanted(screen.links) and not self.overlay:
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
            self.entry.chatting, self.controller.refusal, self.explained = False, "", ""
            self.entry.offer(line)
            if line:  # Whoever is choosing a card must see the trick that it is for.
                self.controller.lingering.end()

    def choose(self, line: str) -> None:
        again = line in (text := self.entry.moves.text, self.display.language.english(text))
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
        self.overlay = TextBox(
            self.display.read(title), self.display.read(text), self.close_overlay
        )

    def close_overlay(self) -> None:
        self.overlay = None

    @property
    def _move_text(self) -> str:
        return "" if self.entry.chatting else self.entry.moves.text

    def _on_the_stepper(self) -> str | None:
        staging = self._staging()
        return staging.stepped(0) if staging and staging.stepper else None

    def _staging(self) -> Staging | None:
        return self.controller.staging(self._move_text)
