"""A table in plain text."""

import asyncio
import os
import re
import sys
import time
from collections.abc import Callable
from functools import partial

from engines.cards import NOTHING
from engines.scene import CardTable, Scene
from netgame.session.session import Session
from netgame.table import events, help, history
from netgame.table.commands import Line, parse
from netgame.table.table import Table
from netgame.tasks import first_of
from netgame.terminal.input import drop_half_typed_line, is_typed
from netgame.terminal.output import write_line
from netgame.ui import links
from netgame.ui.lines import take_lines
from netgame.ui.plain.review import PlainReview
from netgame.ui.plain_drawing import analysis_lines, page, table_lines
from netgame.ui.reporter import Reporter
from netgame.ui.scores import standing_lines
from netgame.view import absence, key_guard, knocks, parting, standings, status
from netgame.view.controller import (
    Confirming,
    Controller,
    KeysQuiet,
    MovedOn,
    NextPerson,
    ScreenEvent,
)
from netgame.view.display import Display
from netgame.view.pacing import ready_for_script
from netgame.view.turn_guard import TurnLost
from protocol.entries import Logged
from protocol.node.effects import Knocked, KnockEnded, Knocking

_REMINDER_S = 30.0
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
        self._reporter = Reporter(session, partial(PlainReview, is_ascii=display.ascii))

    def follow(self, table: Table) -> None:
        self._wipe_hand()
        self._table = table
        # A script means every line that it gives, however fast they come.
        self._controller = Controller(
            table,
            self._display,
            self._on_event,
            has_hint_panel=False,
            has_keyboard=self.live,
            is_scripted=not self.live,
        )
        self._is_new = True
        self._owes_prompt = False
        self._is_late: Callable[[], bool] = bool
        """Whether the next line may have been begun in a turn that has been lost."""
        self._numbered: list[str] = []
        self._listed_at = 0.0
        self._replaced: list[str] = []
        """The choices that someone else's move has swept from under the player."""

    async def run(self) -> None:
        await first_of(
            take_lines(self._session, self._take, self._ready, is_person=self.live),
            self._remind(),
            self._hurry(),
            self._offer_takeover(),
        )

    def _ready(self, table: Table, line: Line | None) -> bool:
        if self.live:  # A person must be able to chat or quit while the table waits for another.
            if line and (not line.text.strip() or line.is_answer):
                return True  # If it waited, it would act on a screen that they have not seen.
            return not (table.people and table.due_bots) or table.seat in table.match.to_move
        if self._reporter.holds_up(line):
            return False
        in_lobby = line and line.text and not table.match.started and not line.command.for_seat
        return bool(in_lobby) or ready_for_script(table, line)

    def _take(self, line: Line) -> None:
        if self._table.knocking:
            self._on_event(self._table.knocking)
            return
        curtain, keys, text = self._controller.curtain, self._controller.keys, line.text.strip()
        if keys and text:
            keys.other_key()
        is_early = curtain.awaits is not None and not curtain.is_ready
        if keys and not text and (is_early or keys.is_repeat("enter")):
            if not self._owes_prompt:
                write_line(key_guard.LET_GO)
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
        if not text and controller.shows_ended_deal:
            controller.move_on()
        elif not text and controller.curtain.awaits is not None:
            missed = controller.lift_curtain()
            write_line("\n".join(["Since you last looked:", *missed] if missed else []))
            self._write_table()
        elif not text and (move := controller.only_move()):
            controller.submit(parse(move), is_late=self._is_late())
        elif not text:
            self._write_situation()
        elif self._numbered and re.fullmatch(r"\d{1,9}[.)]?", text):
            self._choose(int(text.rstrip(".)")), replaced)
        else:
            controller.submit(line, is_late=self._is_late())

    def _choose(self, number: int, replaced: list[str]) -> None:
        meant = slice(number - 1, number)
        is_fresh = self.live and time.monotonic() - self._listed_at < key_guard.TYPING_S
        if is_fresh and replaced and replaced[meant] != self._numbered[meant]:
            write_line("The choices have just changed. Look again, and type your number again.")
        elif 1 <= number <= len(self._numbered):
            self._controller.submit(parse(self._numbered[number - 1]), is_late=self._is_late())
        else:
            write_line(f"There is no choice {number}. Type 1 to {len(self._numbered)}, or a move.")
            self._write_situation()

    async def _remind(self) -> None:
        while True:
            await asyncio.sleep(_REMINDER_S)
            table = self._table
            if table.knocking:
                continue
            if table.joined and not table.match.result and status.absences(table):
                write_line(status.hold_up(table).text)
            elif self.live and table.joined and table.others:
                lasted_s = table.clock.lasted_s or 0
                if _REMINDER_S <= lasted_s < 2 * _REMINDER_S:
                    self._write_situation()

    async def _offer_takeover(self) -> None:
        """Once in an absence, at the moment when a screen would begin to."""
        until = self._session.until
        while True:
            await until(lambda: self._table.joined and self._table.is_cut_off)
            await asyncio.sleep(absence.TAKEOVER_AFTER_S - (self._table.presence.host_away_s or 0))
            if self._table.joined and self._table.is_cut_off and absence.offer(self._table):
                self._write_situation()
            await until(lambda: not self._table.is_cut_off)

    async def _hurry(self) -> None:
        """Once in a turn, where a screen would show the countdown."""
        warned: object = None
        while True:
            await self._session.until(lambda: self.live and self._table.clock.left_s)
            await asyncio.sleep(1)
            table = self._table
            is_short = (left_s := table.clock.left_s) and left_s <= status.HURRY_S
            if (
                is_short
                and table.seat in table.match.to_move
                and warned is not table.match.timeline
            ):
                warned = table.match.timeline
                write_line(f"Hurry: {left_s:.0f} s left.")

    def _on_event(self, event: ScreenEvent) -> None:
        table = self._table
        self._reporter.follow(table, event)
        match event:
            case events.Listening(invitation=lines):
                write_line("\n".join(lines))
            case events.LinkServed() | events.DoorShown():
                write_line(links.announcement(event, self._display))
            case events.RoomShown(Line(word="standings") | None) if table.room:
                rows, games = standings.rows(table.room), standings.games_line(table.room)
                write_line("\n".join([*standing_lines(rows), games]).rstrip())
            case events.RoomChanged() if status.tonight(table) != self._tonight:
                self._tonight = status.tonight(table)
                if self._tonight:
                    write_line(self._tonight)
            case events.Nudged(_, seats) if set(seats) & set(table.people) and self.live:
                write_line("\a" if self._display.has_sound else "")
            case events.Joined():
                game = history.game_and_rules(table.match)
                write_line(f"{game}, game {table.id}. Type help or rules any time.")
                for happening in list(table.history)[-_RECAP_LINES:]:
                    self._write_history(happening)
                unseen = table.recalled_chat if self._has_joined else 0
                self._has_joined = True
                for said in list(table.chat)[unseen:] if self._is_new else ():
                    self._on_event(said)
                self._is_new = False
                if not table.match.started:
                    lines = (*history.terms(table.match), *status.disclosure(table))
                    write_line("\n".join([*filter(None, lines), self._controller.status().text]))
            case Logged() | events.LinkChanged() | events.Remark() if table.joined:
                self._write_history(event)
            case events.Moved(seat=seat):
                self._replaced = [] if seat in table.people else self._numbered or self._replaced
            case events.DealEnded(state):
                self._numbered = []
                self._write_scene(
                    state.scene(self._controller.curtain.viewer, NOTHING, table.voice)
                )
                if self.live:
                    self._write_situation()
            case events.Settled() if self._controller.shows_ended_deal:
                pass
            case events.Settled() | events.Sorted() | MovedOn():
                self._numbered, self._listed_at = [], time.monotonic()
                is_own_turn = table.seat in table.match.to_move
                if table.auto_moves.is_about_to_pass and isinstance(event, events.Settled):
                    pass
                elif not table.due_bots or not table.people or is_own_turn:
                    self._write_table()
            case events.Over() if not table.match.started:
                self._write_situation()
            case events.Hinted(_, analysis, Line()):
                write_line("\n".join(analysis_lines(analysis)))
            case events.Waiting():
                write_line(status.hold_up(table).text)
            case events.Refused(reason=reason):
                write_line(reason)
                if self._numbered:
                    self._write_situation()
            case events.Asked() | events.Pending() | Confirming():
                self._write_situation()
            case Knocking():
                write_line(f"{knocks.waiting(event)} Type quit to stop waiting.")
            case Knocked():
                bell = "\a" if self.live and self._display.has_sound else ""
                write_line(f"{bell}{knocks.question(event)} {knocks.typing(event)}")
            case KnockEnded():
                write_line(knocks.outcome(event))
            case NextPerson() if self.live and self._hand_on_screen:
                drop_half_typed_line()  # A Ctrl-R would show it to the next person.
            case TurnLost("clock" | "move") if self.live:
                # It cannot see the typing, which may also have begun just after the time ran out.
                is_fresh = partial(self._controller.turn.has_timed_out_within, key_guard.TYPING_S)
                self._is_late = is_fresh if drop_half_typed_line() else lambda: True
            case KeysQuiet() if self._owes_prompt and self._controller.curtain.is_ready:
                self._owes_prompt = False
                self._write_situation()
            case events.Chatted(name, text) if table.joined:
                write_line(f"<{name}> {text}")
            case events.Reading(Line(word="help"), title, text):
                how = (
                    "Type a move, or the number beside it." if table.match.deck else "Type a move."
                )
                write_line(page(title, f"{help.aim(table)}\n{how if table.people else ''}\n{text}"))
            case events.Reading(_, title, text):
                write_line(page(title, text))
            case events.Departed():
                self._wipe_hand()
                if words := parting.way_back(table):
                    write_line(words)

    def _write_history(self, happening: events.Happening) -> None:
        # The result is told under the table instead.
        for line in history.recount(happening, self._table.party, with_result=False):
            write_line(line)

    def _write_table(self) -> None:
        curtain, scene = self._controller.curtain, self._controller.scene
        if curtain.awaits is not None:
            self._wipe_hand()
            self._recall_knock()
            write_line(curtain.prompt)
            self._owes_prompt = not curtain.is_ready
            return
        if isinstance(scene.layout, CardTable):
            self._numbered = [choice.move for choice in scene.layout.choices]
            self._hand_on_screen = curtain.in_use and curtain.viewer is not None
        self._write_scene(scene)
        self._write_situation()

    def _write_scene(self, scene: Scene) -> None:
        table, mirror = self._table, self._display.mirror
        levels = history.levels(table.match)
        lines = table_lines(scene, table.voice, mirror, by_suit=table.by_suit, levels=levels)
        write_line("\n".join(["", *lines, ""]))

    def _wipe_hand(self) -> None:
        if self._hand_on_screen and sys.stdout.isatty():
            dumb = os.environ.get("TERM") == "dumb"
            write_line("\n" * 200 if dumb else _WIPE_SCREEN_AND_SCROLLBACK)
        self._hand_on_screen = False

    def _recall_knock(self) -> None:
        """One line, however many there are, since the table has pushed them out of sight."""
        if waiting := self._table.knocks:
            more = f" ({len(waiting) - 1} more waiting.)" if waiting[1:] else ""
            write_line(f"{knocks.question(waiting[0])} {knocks.typing(waiting[0])}{more}")

    def _write_situation(self) -> None:
        if not self._controller.question:  # A yes would answer that, and not the knock.
            self._recall_knock()
        table, text = self._table, self._controller.status().text
        is_notable = table.clock.left_s is not None or (table.clock.lasted_s or 0) >= 1
        if self.live and is_notable and (time_taken := status.turn_time(table)):
            text = f"{text} ({time_taken.facts})"
        write_line(text)
