"""One party's table: its snapshot, what the node knows just now, and the way to act."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, get_args

from msgspec import Struct, field

from engines.analysis import Analysis
from engines.cards import NOTHING, Known
from engines.game import Sight
from engines.scene import CardChoice, CardTable, Scene, Trick
from engines.words import Message, Voice
from netgame.env import own_command
from netgame.net.driver import Driver
from netgame.store.accounts import Choices
from netgame.store.habits import Habits
from netgame.table import history
from netgame.table.events import Chatted, Event, Happening, Pending, Refresh, Turned
from netgame.table.learning import Studies, Teaching, move_by_move
from netgame.table.line import EVERY_SCREEN, Line
from netgame.table.reduce import Facts, reduce
from netgame.table.snapshot import Going, OwnNotice, Recalled, Snapshot, held_up_by
from netgame.table.tricks import has_tricks, trick_in
from netgame.tasks import Waiters
from protocol.actions import Action, Ask, DeckWork, Hint, Play
from protocol.entries import Logged
from protocol.match.match import Match, Party
from protocol.match.stand_ins import is_urgent
from protocol.match.timeline import Step
from protocol.node.effects import Knocked, Notice
from protocol.node.turn import Presence, movers
from protocol.refusals import NotAllowed
from protocol.room.room import Room
from protocol.room.seating import Lineup
from protocol.text import short_id

Path = tuple[str, ...]
"""Moves from the present position, in canonical text."""

_EVENTS = get_args(Event)
_HAPPENINGS = frozenset(get_args(Happening))
_KEPT_LINES = 2000


class Context(Struct, frozen=True):
    """What a table is given by its session."""

    waiters: Waiters = field(default_factory=Waiters)
    resume_options: str = ""
    earlier: Sequence[str] = ()
    """The last lines of history from the tables before this one, newest first."""
    habits: Habits | None = None
    """A program that plays has none, so that nothing is done for it unasked."""
    has_account: bool = False
    has_tunnel: bool = False
    """Friends far away reach this computer by an address of its own, which an heir will lack."""
    last_choices: Callable[[], Choices] = dict
    note_choices: Callable[[Lineup], object] = id
    ask_ids: dict[tuple[int, Ask], int] = field(default_factory=dict)
    """The id of each request. A host's browsers share their host's."""
    summary_readers: set[Party] = field(default_factory=set)
    """The parties here that are still looking at the end of a deal, for whom the bots wait."""
    studies: Studies | None = None
    """A program has none, and nor has a lesson's own table."""


class HintWork(Struct):
    """Only `hints.py` changes this."""

    depth: int | None = None
    """How far to look, if not simply as far as the time allows."""
    position: object = None
    found: dict[tuple[Path, int | None], Analysis] = field(default_factory=dict)
    wanted: list[tuple[Path, Line | None]] = field(default_factory=list)


class Routine(Struct):
    """Only `auto_moves.py` changes this."""

    repeating: tuple[Play, Line] | None = None
    """A move to make again for as long as there is no other, and the line that asked for that."""
    passing: dict[int, bool] = field(default_factory=dict)
    """What each seat has said about passing by itself when it has no other move."""
    offered_at: object = None
    news: tuple[str, Line | None] | None = None
    """What was last done for someone here, and the latest line at the time."""
    is_held: bool = False


class Table:
    """It is for this peer's own people, or for one of a host's browsers."""

    match: Match
    """The snapshot's, once that has an entry."""

    def __init__(
        self, driver: Driver, context: Context, browser: int = 0, *, watching: bool = False
    ) -> None:
        """Unless it is known to be `watching`, it is joined once it is clear if it has a seat."""
        self.driver, self.context, self.until = driver, context, context.waiters.until
        self.log, self.key, self.dealer = driver.log, driver.identity.key, driver.node.dealer
        self.party, self.id = Party(self.key, browser), short_id(self.log.table)
        is_hosting, hosts = driver.node.is_hosting, (self.log.host, self.log.host)
        news_from = 0 if is_hosting else math.inf
        self.snapshot = Snapshot(
            self.party, is_hosting and not browser, driver.room, hosts, news_from, watching
        )
        self.hints, self.routine = HintWork(), Routine()
        self.teaching: Teaching | None = None
        """The private table of a lesson has this."""
        self.last_line: Line | None = None
        """The latest from any screen. It ends whatever the line before had begun."""
        self.history: deque[Happening] = deque(maxlen=_KEPT_LINES)
        self.chat = deque((Chatted(c.name, c.text) for c in driver.chat), maxlen=_KEPT_LINES)
        self.recalled_chat = len(self.chat)
        """How many of its lines are from before this table."""
        self._scenes: dict[int | None, tuple[Logged | None, bool, Scene]] = {}
        self._legal: dict[int, tuple[Match, list[str]]] = {}
        self._subscribers: dict[type, list[Callable[[Any], None]]] = {kind: [] for kind in _EVENTS}
        self._lines: dict[Action, Line] = {}

    def take(self, notice: Notice | OwnNotice | Presence) -> None:
        driver, log, is_host = self.driver, self.log, self.snapshot.is_host
        if driver.node.stay.log is log:  # A table that has been left stays as it was.
            is_host = not self.party.browser and driver.node.is_hosting
        facts = Facts(is_host, log.host, log.head, driver.pending, self._lines, self.id_of)
        self.snapshot, events = reduce(self.snapshot, notice, facts)
        if last := self.snapshot.last:
            self.match = last.after
        self.tell(*events)

    def recall(self, known: int | None = None) -> None:
        """Take up the log, or its first `known` entries, and any proposal from before a restart."""
        if not (items := tuple(self.log.since(0)[:known])):
            return
        action = self.driver.pending
        is_unasked = isinstance(action, DeckWork | Hint) or (isinstance(action, Play) and action.by)
        if action and not is_unasked and not items[-1].after.working:
            text = action.move if isinstance(action, Play) else Message("your request")
            self._lines[action] = Line(text, "move", screen=EVERY_SCREEN)
        self.history += items
        self.take(Recalled(items))

    def subscribe(self, subscriber: Callable[[Any], None], *kinds: type) -> None:
        """It is told those kinds of event, or else all, once the snapshot has them."""
        for kind in kinds or _EVENTS:
            self._subscribers[kind].append(subscriber)

    def unsubscribe(self, subscriber: Callable[[Any], None]) -> None:
        for kind, told in self._subscribers.items():
            self._subscribers[kind] = [each for each in told if each != subscriber]

    def turn_to(self, other: "Table") -> None:
        """Send this party's screens to a table that has been joined."""
        self.tell(Turned(other))

    def tell(self, *events: Event) -> None:
        for event in events:
            if (kind := type(event)) in _HAPPENINGS:
                self.history.append(event)  # type: ignore[arg-type]
            elif kind is Chatted:
                self.chat.append(event)  # type: ignore[arg-type]
            for subscriber in self._subscribers[kind]:
                subscriber(event)
        self.context.waiters.wake()

    def refresh(self) -> None:
        self.tell(Refresh())

    def quit(self) -> None:
        self.take(Going("now"))

    def check(self, action: Action) -> None:
        """Raise NotAllowed if `send` would."""
        if self.driver.pending and not is_urgent(self.match, action):
            self.require_nothing_pending()
        self.driver.node.check(action)

    def send(self, line: Line, action: Action) -> None:
        """Raises NotAllowed."""
        if self.driver.pending and not is_urgent(self.match, action):
            self.require_nothing_pending()
        if len(self._lines) > 1:
            del self._lines[next(iter(self._lines))]
        self._lines.pop(action, None)
        self._lines[action] = line
        self.driver.propose(action)
        if line.word == "leave" and not self.is_host:
            self.take(Going("once replaced"))
        self.tell(Pending(line) if self.is_cut_off else Refresh())

    def require_nothing_pending(self) -> None:
        if self.driver.pending in self._lines:
            line = self.pending_text
            raise NotAllowed(
                Message("{line} is still on its way to the host. Wait for it.", line=line)
            )

    def line_for(self, action: Action) -> Line | None:
        return self._lines.get(action)

    def id_of(self, seq: int, ask: Ask) -> int:
        """Requests are numbered along with knocks, so that an id means one thing all evening."""
        if (seq, ask) not in (ids := self.context.ask_ids):
            ids[seq, ask] = self.new_ask_id()
        return ids[seq, ask]

    def new_ask_id(self) -> int:
        return next(self.driver.node.stay.ask_ids)

    # What has been told.

    @property
    def room(self) -> Room | None:
        return self.snapshot.room

    @property
    def people(self) -> tuple[int, ...]:
        return self.snapshot.people

    @property
    def seat(self) -> int | None:
        return self.snapshot.seat

    @property
    def is_host(self) -> bool:
        return self.snapshot.is_host

    @property
    def voice(self) -> Voice:
        return self.snapshot.voice

    @property
    def title(self) -> str:
        return history.title(self.match)

    @property
    def resume_command(self) -> str:
        if self.teaching:
            return own_command(f"learn {self.match.game.name}")
        return own_command(f"resume {self.id}{self.context.resume_options}")

    @property
    def is_shared(self) -> bool:
        """Whether other screens have a part in this table, or may come to."""
        room, is_listening = self.room, self.snapshot.listening
        has_pages = room and (room.door or any(p.link for p in room.members))
        return bool(is_listening or not self.is_host or self.match.browsers or has_pages)

    @property
    def is_between_games(self) -> bool:
        return bool(self.match.result) or not self.match.started

    @property
    def handless(self) -> list[int]:
        """The seats of phones that have come to a new host without the seed for their cards."""
        room, match = self.room, self.match
        if not (room and match.stranded and room.host == match.host):
            return []
        here = {p.seat for p in room.members if p.link and not (p.is_away or p.was_with)}
        return [seat for seat in match.stranded if seat in here and seat not in match.stand_ins]

    @property
    def yet_to_follow(self) -> list[int]:
        """The seats of phones that could still bring their cards to a new host."""
        settled = {*self.handless, *self.match.stand_ins}
        return [seat for seat in self.match.stranded if seat not in settled]

    @property
    def away_s(self) -> dict[int, float]:
        """How long each seat's person has been gone."""
        away = self.presence.away_s
        return {seat: away[seat] for seat in away if seat not in self.handless}

    @property
    def others(self) -> frozenset[Party]:
        """The parties that are told of a hint, and asked before an undo."""
        return self.match.parties(self.match.people) - {self.party}

    @property
    def request_id(self) -> int | None:
        request = self.match.request
        return self.id_of(request.seq, request.ask) if request else None

    @property
    def can_review(self) -> bool:
        match = self.match
        is_over = match.started and match.result and not match.working
        return bool(match.game.adviser and is_over and not self.teaching)

    @property
    def takes_moves(self) -> bool:
        """A lesson takes them only at a step that wants one."""
        return bool(self.match.to_move) and (not self.teaching or self.teaching.wants == "move")

    def known(self, seat: int | None) -> Known:
        return self.dealer.known(self.match, seat)

    def sight(self, seat: int) -> Sight:
        """Gather what a bot or a hint for one of this peer's seats is given."""
        match = self.match
        return Sight(match.state, seat, self.known(seat), match.timeline.step.past, match.pack)

    def legal(self, seat: int | None) -> list[str]:
        match = self.match
        if seat is None or not self.takes_moves:
            return []
        # Every button that might be offered asks, and a hand can have hundreds of moves.
        if seat not in self._legal or self._legal[seat][0] is not match:
            moves = match.state.legal(seat, self.dealer.known(match, seat))
            self._legal[seat] = match, [move.text for move in moves]
        return list(self._legal[seat][1])

    def scene(self, seat: int | None) -> Scene:
        """Describe the table through the eyes of one of this peer's seats, or of nobody."""
        last, takes_moves, kept = self.snapshot.last, self.takes_moves, self._scenes.get(seat)
        if not kept or kept[0] is not last or kept[1] != takes_moves:
            scene = self.match.state.scene(seat, self.known(seat), self.voice)
            scene = move_by_move(scene) if self.teaching else scene
            self._scenes[seat] = (
                last,
                takes_moves,
                scene if takes_moves else scene.without_choices(),
            )
        return self._scenes[seat][2]

    @property
    def by_suit(self) -> bool:
        """Whether hands are sorted by suit, as they are at first in a game of tricks."""
        return has_tricks(self.scene(self.seat)) != self.snapshot.is_resorted

    def trick_after(self, step: Step) -> Trick | None:
        """Find the trick as a step's move left it, before any new deal cleared it away."""
        if not (step.previous and step.move) or step.seat is None:
            return None
        state = step.previous.state.apply(step.seat, step.move) if step.dealt else step.state
        return trick_in(state.scene(None, NOTHING, self.voice))

    def card_choices(self, seat: int) -> tuple[CardChoice, ...]:
        layout = self.scene(seat).layout
        return layout.choices if isinstance(layout, CardTable) else ()

    def recent_history(self, after_seq: int = 0) -> Iterator[str]:
        """Yield lines of history, newest first."""
        for happening in reversed(self.history):
            if isinstance(happening, Logged) and happening.entry.seq <= after_seq:
                return
            yield from reversed(history.recount(happening, self.party))
        yield from self.context.earlier

    # What the node knows just now.

    @property
    def presence(self) -> Presence:
        return self.driver.presence() if self.driver.node.log is self.log else Presence()

    @property
    def is_cut_off(self) -> bool:
        """Whether this is a guest that has lost its host."""
        may_be = not self.snapshot.is_host and self.driver.node.role.misses_anyone
        return may_be and self.presence.host_away_s is not None

    @property
    def absent(self) -> frozenset[Party]:
        """The parties with seats that are away."""
        away = self.presence.away_s
        return self.match.parties(seat for seat in self.match.people if seat in away)

    @property
    def held_up_by(self) -> tuple[int, ...]:
        return held_up_by(self.match, self.presence)

    @property
    def knocks(self) -> list[Knocked]:
        """The open knocks, oldest first. Only the host's own screens have any."""
        return [] if self.party.browser else self.driver.node.knocks

    @property
    def open_asks(self) -> list[int]:
        """The ids of all that this party has yet to answer, oldest first."""
        ids = [knock.id for knock in self.knocks]
        if self.snapshot.has_joined and self.snapshot.is_asked and (request := self.request_id):
            ids.append(request)
        return sorted(ids)

    @property
    def pending_line(self) -> Line | None:
        """What was given for the proposal that is on its way to the host."""
        return self._lines.get(action) if (action := self.driver.pending) else None

    @property
    def pending_text(self) -> str:
        """Name that proposal in words that anyone at the screen may read."""
        action, line = self.driver.pending, self.pending_line
        if isinstance(action, Play) and action.slots and len(self.people) > 1:
            return action.move
        return line.text if line else ""

    @property
    def is_at_head(self) -> bool:
        """Whether every entry in the log has been told."""
        return self.snapshot.seq == self.log.head

    @property
    def can_propose(self) -> bool:
        """Whether the driver would take a move now. What moves unasked must wait for that."""
        driver = self.driver
        return not (self.snapshot.is_left or driver.pending or driver.node.is_changing_host)

    @property
    def due_bots(self) -> list[int]:
        """The seats of this peer's bots that should be moving now."""
        match = self.match
        if match.request or match.paused or not match.to_move & match.bots:
            return []
        own = match.seats_of(self.key) if self.can_propose and not self.teaching else ()
        return [seat for seat in own if seat in match.to_move & match.bots]

    @property
    def turn_lasted_s(self) -> float | None:
        """It is None unless a person is to move."""
        lasted_ms = self.driver.node.timer.reading(self.driver.now).lasted_ms
        return lasted_ms / 1000 if movers(self.match) and not self.teaching else None

    @property
    def turn_left_s(self) -> float | None:
        """It is None unless the clock is running."""
        return self.driver.node.timer.left_s(self.driver.now)
