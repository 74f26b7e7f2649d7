"""What one screen may show and do. A front end draws this, and sends it lines.

It keeps hands behind the curtain, asks before a costly slip, and closes hints that have gone stale.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engines.cards import NOTHING
from engines.game import State
from engines.scene import CardTable, Scene
from netgame.table import events, to_actions
from netgame.table.answers import knock_meant
from netgame.table.commands import EVERY_SCREEN, Line, parse
from netgame.table.table import Table
from netgame.view import absence, buttons, confirming, knocks, status
from netgame.view.confirming import Question
from netgame.view.curtain import Curtain
from netgame.view.display import Display
from netgame.view.hint_tree import HintTree
from netgame.view.key_guard import NEW_QUESTION, KeyGuard
from netgame.view.next_form import NextForm
from netgame.view.staging import Cursor, Staging
from netgame.view.turn_guard import TOO_LATE, TurnGuard, TurnLost
from protocol.actions import Action, Play
from protocol.entries import Logged
from protocol.node.effects import Knocked, KnockEnded
from protocol.refusals import NotAllowed


class Confirming(Struct, frozen=True):
    """The controller has a question about the line that it was just given."""


class NextPerson(Struct, frozen=True):
    """The screen is changing hands, so anything typed or opened on it must go."""


class KeysQuiet(Struct, frozen=True):
    """The keyboard has been left alone for long enough that Enter counts again."""


class MovedOn(Struct, frozen=True):
    """The person has looked long enough at the end of a deal."""


ScreenEvent = events.Event | Confirming | MovedOn | NextPerson | KeysQuiet | TurnLost

_CHANGES_THE_QUESTION = (Logged, events.Joined, Confirming, Knocked, KnockEnded)


class Controller:
    def __init__(
        self,
        table: Table,
        display: Display,
        tell: Callable[[ScreenEvent], None],
        *,
        has_hint_panel: bool,
        has_keyboard: bool,
        is_scripted: bool = False,
    ) -> None:
        """`tell` gets the events that are for this screen, each after it has taken effect here."""
        self.table = table
        self.display = display
        self.curtain = Curtain(table, open_hands=display.open_hands)
        self.hints = HintTree(table)
        self.keys = KeyGuard(self.curtain, self._on_quiet) if has_keyboard else None
        self.turn = TurnGuard(table, self)
        self.cursor = Cursor()
        self.refusal = ""
        self._tell = tell
        self._has_hint_panel = has_hint_panel
        self._is_scripted = is_scripted
        self._asked: Question | None = None
        self._ended_deal: State[Any] | None = None
        self._viewer: int | None = None
        self._previewed: tuple[tuple[int, str], str | None] | None = None
        table.subscribe(self._on_event)

    @property
    def scene(self) -> Scene:
        """With no choices while none can be made here."""
        table, viewer = self.table, self.curtain.viewer
        if self._ended_deal:
            return self._ended_deal.scene(viewer, NOTHING, table.voice)
        scene = table.scene(viewer)
        return scene if viewer == table.seat else scene.without_choices()

    @property
    def shows_ended_deal(self) -> bool:
        """It stays until the person moves on, whatever the others do."""
        return self._ended_deal is not None

    def move_on(self) -> None:
        if self._ended_deal:
            self._show_deal(None)
            self._tell(MovedOn())

    @property
    def question(self) -> str | None:
        """The one that waits for a yes, unless it is about a move from a hand that is hidden."""
        return self._question.text if self._question and not self._is_hidden_question else None

    @property
    def next_form(self) -> NextForm | None:
        """For a host, while no game is in play."""
        table = self.table
        return self._next_form if table.is_host and table.room and table.is_between_games else None

    @cached_property
    def _next_form(self) -> NextForm:
        return NextForm(self.table)

    def choose(self, key: str, value: str) -> None:
        """In the form for the next game."""
        if self.next_form and (line := self.next_form.choose(key, value)):
            self.submit(parse(line))

    def status(self, *, timed: bool = True) -> status.Status:
        if self._question and self.question:
            return status.asking(self._question)
        if self._ended_deal and not self.table.is_asked:
            return status.after_deal(self.table)
        return status.situation(self.table, self.curtain, timed=timed)

    def replies(self) -> list[buttons.Button]:
        if self._ended_deal and not (self.question or self.table.is_asked):
            return [buttons.Button("Next deal", "go")]
        replies = buttons.replies(
            self.table, self._question.id if self._question and self.question else None
        )
        instead = self._question.instead if self._question else None
        return [*buttons.of_choices([instead] if instead else []), *replies]

    @property
    def has_choices(self) -> bool:
        """Whether the replies are more than a yes and a no, so that any screen should show them."""
        if self._question or self.table.is_asked:
            return bool(self._question and self._question.instead)
        return bool(absence.offer(self.table) and not self._ended_deal)

    def preview(self, text: str) -> str | None:
        """The legal move that some text would make, in canonical form."""
        table = self.table
        if not text or self.curtain.viewer != table.seat or self._ended_deal:
            return None
        if not self._previewed or self._previewed[0] != (table.seq, text):
            line, move = parse(text), None
            with suppress(NotAllowed):
                move = to_actions.meant(table, line.argument).text if line.word == "move" else None
            self._previewed = (table.seq, text), move
        return self._previewed[1]

    def staging(self, text: str) -> Staging | None:
        """The cards that some text has chosen so far, in a card game."""
        if not isinstance(cards := self.scene.layout, CardTable):
            return None
        return Staging(cards, self.table.by_suit, self.cursor, text, self.preview(text))

    def only_move(self) -> str | None:
        """The move for a bare Enter to make, if the viewer is awaited and has no other."""
        table, seat = self.table, self.curtain.viewer
        is_free = not (self._question or table.match.request or self._ended_deal)
        is_free = is_free and seat in table.match.to_move
        legal = table.legal(seat) if is_free and seat == table.seat else []
        return legal[0] if len(legal) == 1 else None

    def submit(self, line: Line, *, is_late: bool = False) -> bool:
        """Act on a line, or set `refusal` and return False.

        It `is_late` if it was begun before a turn was lost.
        """
        line, self.refusal = replace(line, screen=self), ""
        if line.command.for_seat and (is_late or self.turn.is_just_lost):
            return self._refuse(line, TOO_LATE)
        if line.word == "go" and self._ended_deal:
            self.move_on()
            return True
        is_answer = line.is_answer
        if is_answer and line.argument:
            if self.keys:
                self.keys.answered(line.ask_id)
            if not (self._question and self._question.id == line.ask_id):
                return self.table.submit(line)
        elif is_answer and self.keys and self.keys.answers_another_question():
            is_knock = not self._question and knock_meant(self.table, line)
            question_now = knocks.question(self.table.knocks[0]) if is_knock else self.status().text
            return self._refuse(line, f"{NEW_QUESTION} {question_now}")
        # Even its refusal could give away a hidden hand.
        is_private = line.command.for_seat or self._is_hidden_question
        if is_private and (reason := self.curtain.reason_to_wait):
            return self._refuse(line, reason)
        question, self._asked = self._question, None
        if question:
            self._follow_table()
        if question and line.word == "yes":
            return self.table.submit(question.line, question.sender(self.table))
        if question and is_answer:
            self.table.refresh()
            return True
        is_sure = self._is_scripted or (question and question.action is None)
        if line.word == "quit" and not is_sure and self.table.joined and not self.table.is_left:
            self._asked, self.table.last_line = confirming.before_quitting(self.table, line), line
            if self._asked:
                self._on_event(Confirming())
                return True
        accepted = self.table.submit(line, self._send_or_ask)
        if accepted and line.word == "hint" and self._has_hint_panel:
            self.hints.is_open = True
        return accepted

    def why_not(self, text: str) -> str:
        """Why a card or a cup that was picked makes no move. Nothing is ever made of it."""
        try:
            if not self.curtain.reason_to_wait:
                to_actions.meant(self.table, text)
        except NotAllowed as error:
            return str(error)
        return self.curtain.reason_to_wait

    def lift_curtain(self) -> list[str]:
        """Show the awaited person their hand. Returns what they missed, oldest first."""
        if self.curtain.awaits is None or not self.curtain.is_ready:
            return []
        self._change_hands()
        missed, self._viewer = self.curtain.lift(), self.curtain.viewer
        return missed

    def drop_curtain(self) -> None:
        """Whoever comes to the screen next may be someone else."""
        self.curtain.drop()
        self._follow_table()

    def switch_hints(self, *, on: bool) -> None:
        if on and not self.curtain.in_use:
            self.move_on()
        self.refusal = self.curtain.reason_to_wait if on else ""
        if not on:
            self.hints.close()
        elif not self.refusal:
            self.hints.show(())

    @property
    def _question(self) -> Question | None:
        """It lasts until the next line from any screen, or until it is someone else's turn here."""
        asked, table = self._asked, self.table
        if not asked or asked.line is not table.last_line or (asked.action and table.match.result):
            return None
        return None if self.curtain.in_use and asked.seat != table.seat else asked

    @property
    def _is_hidden_question(self) -> bool:
        about_move = self._question and isinstance(self._question.action, Play)
        return bool(about_move and self.curtain.reason_to_wait)

    def _show_deal(self, ended: State[Any] | None) -> None:
        self._ended_deal, self.curtain.is_deferred = ended, ended is not None
        self._follow_table()

    def _refuse(self, line: Line, reason: str) -> bool:
        self._on_event(events.Refused(line, reason))
        return False

    def _send_or_ask(self, line: Line, action: Action) -> None:
        if text := confirming.question_for(self.table, action):
            instead = confirming.instead_of(self.table, action)
            self._asked = Question(
                line, action, text, self.table.seat, self.table.new_ask_id(), instead
            )
            self._on_event(Confirming())
        else:
            self.table.send(line, action)

    def _on_quiet(self) -> None:
        if not self.table.is_left:
            self._tell(KeysQuiet())

    def _change_hands(self) -> None:
        """Leave nothing of one person's for the next: any of it may name their cards."""
        self.cursor, self.refusal = Cursor(), ""
        self.hints.close()
        self._tell(NextPerson())

    def _on_event(self, event: ScreenEvent) -> None:
        if lost := self.turn.follow(event):
            if self._asked and isinstance(self._asked.action, Play):
                self._asked = None
            self.cursor = Cursor()
            self._tell(lost)
        if self.table.joined and isinstance(event, _CHANGES_THE_QUESTION):
            self._follow_table()
        match event:
            case events.DealEnded(state) if not self._is_scripted:
                self.hints.close()
                self._show_deal(state)
            case events.Moved(seat=seat) if self._ended_deal and seat in self.table.people:
                self._show_deal(None)
            case Logged(after=after) if self._ended_deal and (
                after.result or after.granted_at == after.seq
            ):
                self._show_deal(None)
            case events.Reading(line) | events.RoomShown(Line() as line) if line.screen is not self:
                return
            case events.ReviewWanted(line) if line.screen is not self:
                return
            case events.Refused(line) if line.screen not in (self, EVERY_SCREEN):
                return
            case events.Refused(reason=reason):
                self.refusal = reason
            case events.Settled() | events.Asked():
                self.refusal = ""
                self.hints.position_changed()
            case events.Over():
                self.hints.close()  # Or it would take a hint in the rematch before anyone asked.
            case events.Hinted(path, _, Line(screen=screen)):
                if screen is not self or self.curtain.reason_to_wait:
                    return
                if self.hints.is_open:
                    self.hints.show(path)
            case events.Refresh():
                self.hints.keep_up()
        self._tell(event)

    def _follow_table(self) -> None:
        table, curtain = self.table, self.curtain
        curtain.follow()
        was, self._viewer = self._viewer, curtain.viewer
        if curtain.in_use and was not in (None, self._viewer):
            self._change_hands()
        self._asked = question = self._question
        if self.keys:
            oldest = next(iter(table.open_asks), None)
            self.keys.follow(question.id if question else oldest, own=bool(question))
