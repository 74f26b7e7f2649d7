"""The model that every front end sees: lines in, events out.

`match` follows the events, so a listener always finds the table as it was when the event arose.
"""

import asyncio
import math
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress

from engines.cards import NOTHING
from engines.scene import Scene
from engines.words import Voice
from netgame import commands, intents, narration
from netgame.commands import Again, BadCommand, Command, MoveText, Rewind, Say
from netgame.events import (
    Answered,
    Asked,
    Chatted,
    Doubted,
    Event,
    Happening,
    Joined,
    LinkChanged,
    Listening,
    Moved,
    Over,
    Page,
    Pending,
    Refresh,
    Refused,
    Remark,
    Settled,
    Waiting,
)
from netgame.net.driver import Driver
from protocol import effects
from protocol.actions import Action, Ask, Close, Go, Play, Resign
from protocol.fold import NotAllowed
from protocol.keys import short_id
from protocol.log import Logged
from protocol.match import Match
from protocol.peer import Presence
from protocol.version import RELEASE

_KEPT_LINES = 2000


class Table:
    def __init__(self, driver: Driver, *, watching: bool = False) -> None:
        self.key = driver.peer.identity.key
        self.id = short_id(driver.peer.log.table)
        self.joined = False
        self.quitting = False
        self.listening: Listening | None = None
        self.settled: Logged | None = None
        """The entry at which play last came to rest."""
        self.history: deque[Happening] = deque(maxlen=_KEPT_LINES)
        self.chat: deque[Chatted] = deque(maxlen=_KEPT_LINES)
        self.doubt: tuple[str, str] | None = None
        """A line that waits for a yes, and the question that was asked about it."""
        self._driver = driver
        self._log = driver.peer.log
        self._watching = watching
        self._seq = 0
        # An arriving guest skips the states that it missed: a program would answer them.
        self._news_from = 0 if self.is_host else math.inf
        self._sent_line = ""
        self._held_up: tuple[int, ...] = ()
        self._listeners: list[Callable[[Event], None]] = []
        self._changed = asyncio.Event()

    @property
    def match(self) -> Match:
        """Only once `joined`."""
        return self._log[self._seq].after

    @property
    def is_host(self) -> bool:
        return self.key == self._log.table

    @property
    def people(self) -> list[int]:
        return self.match.people_of(self.key)

    @property
    def seat(self) -> int | None:
        """Whose eyes the table is seen through, and whom a typed move is made for."""
        people, to_move = self.people, self.match.to_move
        return next((seat for seat in people if seat in to_move), people[0] if people else None)

    @property
    def voice(self) -> Voice:
        return narration.voice_for(self.match, self.key)

    @property
    def presence(self) -> Presence:
        return self._driver.presence()

    @property
    def pending(self) -> str | None:
        """The line that is on its way to the host."""
        return self._sent_line if self._driver.peer.pending else None

    @property
    def caught_up(self) -> bool:
        """False while an arriving guest is still finding out what it has missed."""
        return self._seq >= self._news_from

    @property
    def due_bots(self) -> list[int]:
        """This peer's bots that should be moving now."""
        match = self.match
        if match.request or match.paused:
            return []
        return [s for s in match.seats_of(self.key) if s in match.to_move and match.is_bot(s)]

    def legal(self) -> list[str]:
        seat, match = self.seat, self.match
        if seat is None or not match.playing:
            return []
        return [move.text for move in match.state.legal(seat, NOTHING)]

    def preview(self, line: str) -> str | None:
        """The legal move that a line would make, in canonical text."""
        with suppress(BadCommand, NotAllowed):
            if line and isinstance(command := commands.parse(line), MoveText):
                return intents.move(self._log, self.key, self.seat, command).move
        return None

    def scene(self) -> Scene:
        return self.match.state.scene(self.seat, NOTHING, self.voice)

    def recent_history(self) -> Iterator[str]:
        """Lines of history, newest first."""
        for happening in reversed(self.history):
            yield from reversed(narration.recount(happening, self.key))

    def subscribe(self, listener: Callable[[Event], None]) -> None:
        self._listeners.append(listener)

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self._changed.wait()

    def submit(self, line: str, *, careful: bool = False) -> bool:
        """Act on a typed line, or refuse it and return False.

        With `careful`, for screens meant for people, a line that cannot be taken back asks first.
        """
        doubt, self.doubt = self.doubt, None
        try:
            command = commands.parse(line)
            if doubt and command == "yes":
                return self.submit(doubt[0])
            if doubt and command == "no":
                self.tell(Refresh())
            elif action := self._obey(command):
                self._propose(line, action, careful)
        except (BadCommand, NotAllowed) as error:
            self.tell(Refused(line, str(error)))
            return False
        return True

    def play_for_bot(self, seat: int, move: str) -> None:
        self._driver.propose(Play(seat, move))

    def quit(self) -> None:
        self.quitting = True
        self.tell(Refresh())

    def tell(self, event: Event) -> None:
        if isinstance(event, Happening):
            self.history.append(event)
        elif isinstance(event, Chatted):
            self.chat.append(event)
        elif isinstance(event, Listening):
            self.listening = event
        for listener in self._listeners:
            listener(event)
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    def reload(self) -> None:
        """Take up a log that came from disk. Its moves are history, not news."""
        for item in self._log.since(self._seq):
            self._seq = item.entry.seq
            self.history.append(item)
            if _settles(item):
                self.settled = item
        if not self._seq:
            return
        self._greet()
        if self.is_host:
            self._show_arrival()
            self._show_hold_up()
        if pending := self._driver.peer.pending:
            action = pending.action
            self._sent_line = action.move if isinstance(action, Play) else "your request"
            self.tell(Pending(self._sent_line))

    def notice(self, notice: effects.Notice) -> None:
        if not self.caught_up:
            self._await_arrival(notice)
        match notice:
            case Logged():
                self._on_entry(notice)
            case effects.RuledOut(_, reason):
                self.tell(Refused(self._sent_line, f"{self._sent_line} came too late. {reason}"))
            case effects.ChatHeard(name, text):
                self.tell(Chatted(name, text))
            case effects.GapDetected(first, last):
                which = f"entry {first}" if first == last else f"entries {first} to {last}"
                self.tell(LinkChanged("gap", f"{which} went missing; fetching again."))
            case effects.LinkLost() if self.joined:
                self.tell(LinkChanged("lost", narration.loss(notice, self.match)))
            case effects.LinkRestored(key) if self.joined:
                self.tell(LinkChanged("restored", f"{self.match.name_of(key)} is back."))
            case effects.VersionClash(theirs, they_are_newer):
                who = "You" if they_are_newer else "They"
                clash = f"Someone's netgame {theirs.release} cannot join your {RELEASE}."
                self.tell(Remark(f"{clash} {who} should upgrade."))
        if self.joined and self.caught_up:
            self._show_hold_up()
            self.tell(Refresh())

    def _await_arrival(self, notice: effects.Notice) -> None:
        if isinstance(notice, effects.Welcomed):
            self._news_from = notice.head
        elif isinstance(notice, effects.LinkLost) and self.joined:
            self._news_from = self._seq  # With no host to ask, the saved state is the latest.
        if self.caught_up:
            self._show_arrival()

    def _obey(self, command: Command) -> Action | None:
        """Carry out a command that needs no entry, or return the action that it needs."""
        match = self.match
        match command:
            case MoveText():
                self._require_nothing_pending()
                return intents.move(self._log, self.key, self.seat, command)
            case Rewind(what, steps):
                return Ask(what, steps)
            case Again():
                return intents.rematch(match, self.key, command, self.presence.away_s)
            case "yes" | "no":
                return intents.answer(match, yes=command == "yes")
            case "resign":
                return Resign(intents.own_seat(match, self.key, self.seat))
            case "go":
                return Go()
            case "close":
                return Close()
            case Say(text):
                self._driver.say(text)
            case "state":
                if not self.settled:
                    raise NotAllowed("The game has not started. Wait for the seats to fill.")
                self._show_state(with_result=False)
            case "sort":
                raise NotAllowed(f"There is nothing to sort in {match.game.title}.")
            case "rules":
                title = f"{match.game.title} ({match.setup.variant})"
                self.tell(Page(title, match.game.rules_text(match.setup)))
            case "help":
                self.tell(Page("What you can type", commands.HELP))
            case "quit":
                self.quit()
        return None

    def _require_nothing_pending(self) -> None:
        if self.pending is not None:
            raise NotAllowed(f"{self.pending} is still on its way to the host. Wait for it.")

    def _propose(self, line: str, action: Action, careful: bool) -> None:
        self._require_nothing_pending()
        if careful and isinstance(action, Resign | Close):
            self._log.follow(self.key, action, self._log.head)
            what = "Resign and lose" if isinstance(action, Resign) else "End with no result"
            self.doubt = (line, f"{what}? Type yes or no.")
            self.tell(Doubted(self.doubt[1]))
            return
        self._sent_line = line
        self._driver.propose(action)
        self.tell(Refresh() if self.presence.host_away_s is None else Pending(line))

    def _on_entry(self, item: Logged) -> None:
        is_news = self.caught_up
        self._seq = item.entry.seq
        self._greet()
        self.tell(item)
        if isinstance(item.action, Play):
            self.tell(Moved(self._seq, item.action.seat, item.action.move))
        if _settles(item):
            self.settled = item
        if not is_news:
            if self.caught_up:
                self._show_arrival()
            return
        if answered := _answered(item):
            self.tell(answered)
        if self.settled is item:
            self._show_state(with_result=True)
        if self.match.request and self.match.request.seq == self._seq:
            self._show_question()

    def _show_arrival(self) -> None:
        self._show_state(with_result=True)
        self._show_question()

    def _greet(self) -> None:
        if not self.joined and (self.is_host or self._watching or self.match.seats_of(self.key)):
            self.joined = True
            self.tell(Joined())

    def _show_state(self, *, with_result: bool) -> None:
        if not self.settled or not self.joined:
            return
        if self.match.started:
            self.tell(Settled())
        if with_result and (result := self.match.result):
            self.tell(Over(self.settled.entry.seq, self.settled.entry.digest, result))

    def _show_question(self) -> None:
        request = self.match.request
        if request and self.key in request.awaited:
            seats = self.match.people_of(request.asker) or self.match.seats_of(request.asker)
            self.tell(Asked(request.ask.what, seats[0] if seats else None))

    def _show_hold_up(self) -> None:
        match, presence = self.match, self.presence
        needed = set(match.to_move)
        if match.request:
            needed.update(match.seats_of(*match.request.awaited))
        if presence.host_away_s is not None and match.playing:
            needed.update(presence.away_s)
        held_up = tuple(sorted(needed.intersection(presence.away_s)))
        if held_up and held_up != self._held_up:
            self.tell(Waiting(held_up))
        self._held_up = held_up


def _settles(item: Logged) -> bool:
    """Whether an entry brings play to rest at a new position, or ends it."""
    before, after = item.before, item.after
    if before is None or not before.started:
        return after.started or after.closed
    return before.timeline is not after.timeline or before.closed != after.closed


def _answered(item: Logged) -> Answered | None:
    request = item.before and item.before.request
    accepted = item.after.granted_at == item.after.seq
    if request and not item.after.request:
        return Answered(request.ask.what, accepted)
    if accepted and isinstance(item.action, Ask):
        return Answered(item.action.what, accepted)
    return None
