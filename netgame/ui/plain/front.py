"""A table in plain text."""

import asyncio
import os
import re
import sys
import time
from collections.abc import Callable
from functools import partial

from engines.scene import CardTable, Scene
from engines.words import Message, joined, sentences
from netgame.language.choosing import language_called
from netgame.session.session import Session
from netgame.study.replay import Replay
from netgame.table import events
from netgame.table.line import Line
from netgame.table.parsing import parse
from netgame.tasks import first_of
from netgame.terminal.input import drop_half_typed_line, is_typed
from netgame.terminal.output import write_line
from netgame.ui import links
from netgame.ui.lines import take_lines
from netgame.ui.plain.replay import by_number, write_position
from netgame.ui.plain.review import PlainReview
from netgame.ui.plain_drawing import (
    analysis_lines,
    choice_number,
    how_to_type,
    no_such_choice,
    numbered_choices,
    page,
    picks_several,
    table_lines,
)
from netgame.ui.reporter import Reporter
from netgame.ui.scores import standing_lines
from netgame.view import key_guard, knocks
from netgame.view import screen as cues
from netgame.view.controller import Kind, OpenScreen, ScreenEvent
from netgame.view.display import Display
from netgame.view.screen import Screen

_REMINDER_S = 30
_RECAP_LINES = 5
_WIPE_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"


class Plain:
    def __init__(self, session: Session, display: Display) -> None:
        self.live = is_typed()
        self._session = session
        self._display = display
        self._hand_on_screen = False
        self._has_joined = False
        self._tonight = ""
        self._reporter = Reporter(session, partial(PlainReview, display=display))

    def follow(self, open_screen: OpenScreen) -> None:
        self._wipe_hand()
        kind: Kind = "plain" if self.live else "script"
        self._controller = open_screen(self._display, kind, self._on_event)
        self._is_new = True
        self._owes_prompt = False
        self._is_late: Callable[[], bool] = bool
        """Whether the next line may have been begun in a turn that has been lost."""
        self._numbered: list[str] = []
        self._listed_at = 0.0
        self._replaced: list[str] = []
        """The choices that someone else's move has swept from under the player."""
        self._is_after_move = False
        """The table is about to settle because of a move, and not because it was asked for."""
        self._written_at: int | None = None
        """The entry at which the table was last written."""
        self._offered: object = None
        """The choices at the table that was last written."""

    async def run(self) -> None:
        lines = take_lines(
            self._session,
            lambda: self._display.language,
            self._take,
            self._ready,
            is_person=self.live,
        )
        await first_of(lines, self._keep_time())

    @property
    def _screen(self) -> Screen:
        return self._controller.rendered_screen()

    def _say(self, *lines: str) -> None:
        write_line(self._display.read(joined(lines, "\n")))

    def _ready(self, line: Line | None) -> bool:
        is_held = not self.live and self._reporter.holds_up(line)
        return not is_held and self._controller.is_ready_for(line)

    def _take(self, line: Line) -> None:
        if arrival := self._controller.arrival:
            try:
                if line.word == "lang":
                    self._display.speak(
                        language_called(line.language.english_option(line.argument))
                    )
            except ValueError as error:
                self._say(str(error))
            self._on_event(arrival)
            return
        curtain, keys, text = self._controller.curtain, self._controller.keys, line.text.strip()
        if keys and text:
            keys.other_key()
        is_early = curtain.awaits is not None and not curtain.is_ready
        if keys and not text and (is_early or keys.is_repeat("enter")):
            if not self._owes_prompt:
                self._say(key_guard.LET_GO)
            self._owes_prompt = True
        else:
            self._submit(line, text)
            self._owes_prompt = curtain.awaits is not None
        self._is_late = bool
        if keys:
            keys.pressed("enter")

    def _submit(self, line: Line, text: str) -> None:
        controller = self._controller
        replaced, self._replaced = self._replaced, []
        if (replay := self._reporter.trying(line)) and self._reporter.holds_up(line):
            self._say(Message("Moves are still being judged. Wait, or type `review stop`."))
        elif replay:
            self._try(replay, line.argument.lower())
        elif self._numbered and (number := choice_number(text)) is not None:
            self._choose(number, replaced)
        elif re.fullmatch(r"[\d\s,]+", text) and (how := self._how_to_name_cards()):
            self._say(sentences(Message("The cards have no numbers now."), how))
        elif text:
            controller.submit(line, is_late=self._is_late())
        elif (screen := self._screen).shows_ended_deal:
            controller.move_on()
        elif screen.curtain:
            missed = controller.lift_curtain()
            self._say(*[Message("Since you last looked:"), *missed] if missed else [])
            self._write_table(self._screen)
        elif move := controller.only_move():
            controller.submit(parse(move), is_late=self._is_late())
        else:
            self._write_situation(screen)

    def _how_to_name_cards(self) -> str:
        """Numbers alone could be meant as places in the hand, and would be read as ranks."""
        cards = self._controller.scene.layout
        return how_to_type(cards) if isinstance(cards, CardTable) and picks_several(cards) else ""

    def _choose(self, number: int, replaced: list[str]) -> None:
        meant, last = slice(number - 1, number), len(self._numbered)
        is_fresh = self.live and time.monotonic() - self._listed_at < key_guard.TYPING_S
        if is_fresh and replaced and replaced[meant] != self._numbered[meant]:
            self._say(
                Message("The choices have just changed. Look again, and type your number again.")
            )
        elif refusal := no_such_choice(number, last):
            self._say(refusal)
            self._write_situation(self._screen)
        else:
            self._controller.submit(parse(self._numbered[number - 1]), is_late=self._is_late())

    def _try(self, replay: Replay, word: str) -> None:
        attempt = replay.attempt
        if refusal := by_number(replay, word, replay.obey_at_a_table):
            self._say(refusal)
        elif attempt and attempt is replay.attempt:
            self._reporter.when_judged(lambda: self._say(replay.comment))
        else:
            write_position(replay, self._display)

    async def _keep_time(self) -> None:
        """Say now and then what a screen that can be redrawn would show all the time."""
        hurried_at, had_choices, seconds = 0, False, 0
        while True:
            await asyncio.sleep(1)
            seconds += 1
            if self._controller.arrival or not self._controller.has_joined:
                continue
            screen, is_reminding = self._screen, seconds % _REMINDER_S == 0
            turn, has_choices = screen.turn, screen.has_choices and screen.is_cut_off
            is_slow = turn and _REMINDER_S <= turn.lasted_s < 2 * _REMINDER_S
            if has_choices and not had_choices:
                self._write_situation(screen)
            elif is_reminding and screen.hold_up and not screen.is_over:
                self._say(screen.hold_up.text)
            elif is_reminding and self.live and screen.has_others and is_slow:
                self._write_situation(screen)
            is_short = turn and turn.left_s and turn.status.mood == "trouble" and screen.is_due
            if self.live and turn and is_short and hurried_at != screen.move_number:
                hurried_at = screen.move_number
                self._say(Message("Hurry: {s:.0f} s left.", s=turn.left_s))
            had_choices = has_choices

    def _on_event(self, event: ScreenEvent) -> None:
        self._reporter.follow(event)
        controller = self._controller
        bell = "\a" if self.live and self._display.has_sound else ""
        match event:
            case events.Listening(invitation=lines):
                self._say(*lines)
            case events.LinkServed() | events.DoorShown():
                self._say(links.announcement(event, self._display))
            case knocks.Arrival(text=text):
                self._say(sentences(text, knocks.HOW_TO_STOP))
            case cues.KnockShown(knock):
                self._say(joined([bell, sentences(knock.wordings[0], knock.typing)], ""))
            case cues.KnockAnswered(text):
                self._say(text)
            case events.LanguageWanted(_, chosen):
                (self._display.choose_language if self.live else self._display.speak)(chosen)
                self._say(events.NOW_SPOKEN)
                self._write_situation(self._screen)
            case cues.Explained(topic, title, text):
                read = self._display.read
                self._say(text if topic else page(read(title), read(text)))
            case cues.Follow(open_screen):
                self.follow(open_screen)
            case events.Departed():
                self._wipe_hand()
                if words := controller.farewell(with_result=False):
                    self._say(words)
            case _ if not controller.has_joined:
                pass
            case cues.Told(lines) if lines:  # The result is told under the table instead.
                self._say(*lines)
            case cues.Rung() if self.live:
                self._say(bell)
            case events.Chatted(name, text):
                self._say(f"<{name}> {text}")
            case events.Moved(seat=seat):
                self._is_after_move = True
                is_own = self._numbered + self._replaced and seat in self._screen.people
                self._replaced = [] if is_own else self._numbered or self._replaced
            case events.Hinted(_, analysis, Line()):
                self._say(*analysis_lines(analysis, controller.scene.labels, self._display.reader))
            case cues.NextPerson() if self.live and self._hand_on_screen:
                drop_half_typed_line()  # A Ctrl-R would show it to the next person.
            case cues.TurnLost("clock" | "move") if self.live:
                # It cannot see the typing, which may also have begun just after the time ran out.
                is_fresh = partial(controller.turn.has_timed_out_within, key_guard.TYPING_S)
                self._is_late = is_fresh if drop_half_typed_line() else lambda: True
            case events.Refresh() | cues.Told():
                pass
            case _:
                self._on_change(event, self._screen)

    def _on_change(self, event: ScreenEvent, screen: Screen) -> None:
        evening = screen.evening
        match event:
            case events.RoomShown(Line(word="standings") | None) if evening:
                self._say(*standing_lines(evening.standings, self._display.reader), evening.games)
            case events.RoomChanged() if evening and evening.tonight != self._tonight:
                self._tonight = evening.tonight
                if self._tonight:
                    self._say(self._tonight)
            case events.Joined() if screen.lesson:
                self._say(Message("Type `hint` if you are stuck, `help` for more, or `leave`."))
            case events.Taught():
                self._numbered = []
                is_new = screen.seq != self._written_at or screen.is_due
                (self._write_table if is_new else self._write_situation)(screen)
            case cues.Pointed(move):
                self._say(Message("Hint: type `{move}`.", move=move))
            case events.Returned(call):
                self._say(call or Message("You are back at the table."))
                (self._write_situation if screen.lobby else self._write_table)(screen)
            case events.Joined():
                self._write_arrival(screen)
            case cues.DealShown(scene):
                self._numbered, self._offered = [], None
                self._write_scene(screen, self._display.read(scene))
                if self.live:
                    self._write_situation(screen)
            case events.Settled() if screen.shows_ended_deal:
                self._is_after_move = False
            case events.Settled() | events.Sorted() | cues.MovedOn():
                self._numbered, self._listed_at = [], time.monotonic()
                is_after_move, self._is_after_move = self._is_after_move, False
                if is_after_move and self._has_told_enough(screen):
                    if not (screen.is_fleeting or screen.is_due):
                        self._write_situation(screen)
                elif not screen.is_fleeting:
                    self._write_table(screen)
            case events.Waiting() if screen.hold_up:
                self._say(screen.hold_up.text)
            case events.Refused(reason=reason):
                self._say(reason)
                if self._numbered:
                    self._write_situation(screen)
            case events.Over() if screen.lobby:
                self._write_situation(screen)
            case events.Asked() | events.Pending() | cues.Confirming():
                self._write_situation(screen)
            case cues.KeysQuiet() if self._owes_prompt and self._controller.curtain.is_ready:
                self._owes_prompt = False
                self._write_situation(screen)
            case events.Reading(line, title, text, aim):
                if line.word == "help":
                    has_numbers = "cards" in screen.traits
                    how = Message(
                        "Type a move, or the number beside it." if has_numbers else "Type a move."
                    )
                    text = joined([aim, how if screen.people else "", text], "\n")
                self._say(page(self._display.read(title), self._display.read(text)))

    def _write_arrival(self, screen: Screen) -> None:
        controller = self._controller
        self._say(
            Message(
                "{game}, game {id}. Type `help` or `rules` any time.",
                game=screen.heading,
                id=screen.id,
            )
        )
        unseen, self._has_joined = controller.recalled_chat if self._has_joined else 0, True
        chat = list(controller.chat)[unseen:] if self._is_new else []
        recap: list[ScreenEvent] = [*controller.told_so_far(_RECAP_LINES), *chat]
        for news in recap:
            self._on_event(news)
        self._is_new = False
        if screen.lobby:
            self._say(*screen.lobby.terms, *screen.lobby.disclosure, screen.status.text)

    def _has_told_enough(self, screen: Screen) -> bool:
        """Whether the history says all that is new in a game of tricks, which has many moves.

        A player gets the table with something new to choose, and a watcher after each trick.
        """
        cards = screen.scene.layout
        if not (isinstance(cards, CardTable) and cards.trick) or screen.is_over or screen.curtain:
            return False
        if not screen.people:
            return cards.trick.winner is None
        return not cards.choices or (picks_several(cards) and cards.choices == self._offered)

    def _write_table(self, screen: Screen) -> None:
        curtain = self._controller.curtain
        if screen.curtain:
            self._wipe_hand()
            self._recall_knock(screen)
            self._say(curtain.prompt)
            self._owes_prompt = not curtain.is_ready
            return
        if isinstance(cards := screen.scene.layout, CardTable):
            self._numbered = [choice.move for choice in numbered_choices(cards)]
            self._offered = cards.choices
            self._hand_on_screen = curtain.in_use and screen.viewer is not None
        self._written_at = screen.seq
        self._write_scene(screen, screen.scene)
        self._write_situation(screen)

    def _write_scene(self, screen: Screen, scene: Scene) -> None:
        read, mirror, by_suit = self._display.reader, self._display.mirror, screen.by_suit
        lines = table_lines(
            scene, screen.voice, read, mirror=mirror, by_suit=by_suit, levels=screen.levels
        )
        write_line("\n".join(["", *lines, ""]))

    def _wipe_hand(self) -> None:
        if self._hand_on_screen and sys.stdout.isatty():
            dumb = os.environ.get("TERM") == "dumb"
            write_line("\n" * 200 if dumb else _WIPE_SCREEN_AND_SCROLLBACK)
        self._hand_on_screen = False

    def _recall_knock(self, screen: Screen) -> None:
        """It takes one line for them all, since the table has pushed them out of sight."""
        for knock in screen.knocks[:1]:
            more = (
                Message("({n} more waiting.)", n=len(screen.knocks) - 1)
                if screen.knocks[1:]
                else ""
            )
            self._say(sentences(knock.wordings[0], knock.typing, more))

    def _write_situation(self, screen: Screen) -> None:
        if not screen.is_confirming:  # A yes would answer that, and not the knock.
            self._recall_knock(screen)
        turn = screen.turn
        is_notable = self.live and turn and (turn.left_s is not None or turn.lasted_s >= 1)
        cards, is_moving = (
            screen.scene.layout,
            screen.status.mover or (screen.lesson and screen.is_due),
        )
        how = how_to_type(cards) if isinstance(cards, CardTable) and is_moving else ""
        lasted = f"({turn.status.facts})" if turn and is_notable else ""
        heading = screen.lesson.heading if screen.lesson else ""
        self._say(heading, sentences(screen.status.text, how, lasted))
