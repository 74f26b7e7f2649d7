"""How a table stands for one party, and the events that tell of each change.

`match` follows the events, so a subscriber always finds the table as it was when the event arose.
"""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, get_args

from engines.cards import Known
from engines.game import Sight
from engines.scene import CardChoice, CardTable, Scene
from engines.words import Voice
from netgame.net.driver import Driver
from netgame.store.accounts import Choices
from netgame.store.habits import Habits
from netgame.table import history
from netgame.table.commands import EVERY_SCREEN, Line
from netgame.table.events import Chatted, Event, Happening, LinkServed, Listening, Pending, Refresh
from netgame.tasks import Waiters
from protocol.actions import Action, DeckWork, Hint, Play
from protocol.entries import Logged
from protocol.keys import short_id
from protocol.match.match import Match, Party
from protocol.match.stand_ins import is_urgent
from protocol.node.effects import Knocked, Knocking
from protocol.node.turn import Presence
from protocol.refusals import NotAllowed
from protocol.room.room import Person, Room
from protocol.room.seating import Lineup

Subscriber = Callable[[Event], None]

_EVENTS = get_args(Event)
_KEPT_LINES = 2000


class TableModel:
    """The table as one party has it: this peer's own people, or one of a host's browsers."""

    def __init__(self, driver: Driver, waiters: Waiters, browser: int = 0) -> None:
        self.driver = driver
        self.log, self.key, self.dealer = driver.log, driver.identity.key, driver.node.dealer
        self.party = Party(self.key, browser)
        self._is_host = not browser and driver.node.is_hosting
        self.id = short_id(self.log.table)
        self.until = waiters.until
        self.resume_command = f"netgame resume {self.id}"
        self.joined = False
        self.quitting = False
        self.is_left = False
        """The driver has gone on to another table, or is about to."""
        self.is_stranded = False
        """Its host has gone before it could be joined, so only quitting is possible."""
        self.knocking: Knocking | None = None
        """It is set while this guest waits to be let in."""
        self.request_ids: dict[int, int] = {}
        """The id of each request, by its entry. A host's browsers share their host's."""
        self.room: Room | None = driver.room
        """As last told. None until a guest has first been told."""
        self.open_next: Callable[[Lineup], None] | None = None
        """For a host. It raises NotAllowed."""
        self.is_leaving = False
        """The player is to quit as soon as a bot has their seat."""
        self.patient_until = -math.inf
        """They have chosen to wait for whoever is away, so they are offered nothing until then."""
        self.report = ""
        """Where the entries that were last set aside are kept."""
        self.last_choices: Callable[[], Choices] = dict
        self.has_account = False
        self.rating_terms = ""
        """Why this game will not be rated as usual, for whoever is logged in."""
        self.habits: Habits | None = None
        """None where a program is playing, to which nothing is done unasked."""
        self.is_rematch_wanted = False
        """A player has asked this host to go on without those who are away."""
        self.door_url: str | None = None
        self.at_door = 0
        """How many have opened the door's link, and have yet to give a name."""
        self.by_suit = False
        """How hands are sorted on screens."""
        self.listening: Listening | None = None
        self.links: list[LinkServed] = []
        """The pages that are being served to browsers with seats."""
        self.seq = 0
        """The last entry that has been told."""
        self.match: Match
        """As it was at that entry. Only once `joined`."""
        self.people: list[int] = []
        self.seat: int | None = None
        """Whose eyes the table is seen through, and whom a typed move is made for."""
        self.news_from = 0 if driver.node.is_hosting else math.inf
        """An arriving guest skips the states that it missed: a program would answer them."""
        self.settled: Logged | None = None
        """The entry at which play last came to rest."""
        self.history: deque[Happening] = deque(maxlen=_KEPT_LINES)
        self.earlier: Sequence[str] = ()
        """The last lines of history from the tables before this one, newest first."""
        self.chat = deque((Chatted(c.name, c.text) for c in driver.chat), maxlen=_KEPT_LINES)
        self.recalled_chat = len(self.chat)
        """How many of its lines are from before this table."""
        self._scene: tuple[tuple[int, int | None], Scene] | None = None
        self._subscribers: dict[type, list[Subscriber]] = {kind: [] for kind in _EVENTS}
        self.subscribe(self.history.append, *get_args(Happening))
        self.subscribe(self.chat.append, Chatted)
        self._waiters = waiters
        self._sent: deque[tuple[Action, Line]] = deque(maxlen=2)

    @property
    def title(self) -> str:
        return f"{self.match.game.title} ({self.match.setup.variant})"

    @property
    def is_host(self) -> bool:
        if self.driver.log is self.log:  # A table that has been left stays as it was.
            self._is_host = not self.party.browser and self.driver.node.is_hosting
        return self._is_host

    @property
    def is_shared(self) -> bool:
        """Whether other screens have a part in this table, or may come to."""
        has_pages = self.room and (self.room.door or any(p.link for p in self.room.members))
        return bool(self.listening or not self.is_host or self.match.browsers or has_pages)

    @property
    def is_between_games(self) -> bool:
        return bool(self.match.result) or not self.match.started

    @property
    def me(self) -> list[Person]:
        """This party's people in the room, whether they have seats or not."""
        return self.room.of_party(self.party) if self.room else []

    @property
    def absent(self) -> frozenset[Party]:
        """The parties with seats that are away."""
        away = self.presence.away_s
        return self.match.parties(seat for seat in self.match.people if seat in away)

    @property
    def others(self) -> frozenset[Party]:
        """Those who are told of a hint, and asked before an undo."""
        return self.match.parties(self.match.people) - {self.party}

    @property
    def is_asked(self) -> bool:
        return bool(self.match.request and self.party in self.match.request.awaited)

    @property
    def knocks(self) -> list[Knocked]:
        """Those that are open, oldest first. Only the host's own screens have any."""
        return [] if self.party.browser else self.driver.node.knocks

    @property
    def open_asks(self) -> list[int]:
        """The ids of all that this party has yet to answer, oldest first."""
        ids = [knock.id for knock in self.knocks]
        if self.joined and self.match.request and self.is_asked:
            ids.append(self.id_of(self.match.request.seq))
        return sorted(ids)

    def id_of(self, request_seq: int) -> int:
        """Requests are numbered along with knocks, so that an id means one thing all evening."""
        if request_seq not in self.request_ids:
            self.request_ids[request_seq] = self.new_ask_id()
        return self.request_ids[request_seq]

    def new_ask_id(self) -> int:
        return next(self.driver.node.stay.ask_ids)

    @property
    def voice(self) -> Voice:
        return history.voice_for(self.match, self.party)

    @property
    def presence(self) -> Presence:
        return self.driver.presence() if self.driver.node.log is self.log else Presence()

    @property
    def is_cut_off(self) -> bool:
        """Whether this is a guest that has lost its host."""
        return not self.is_host and self.presence.host_away_s is not None

    @property
    def caught_up(self) -> bool:
        return self.seq >= self.news_from

    @property
    def can_propose(self) -> bool:
        """Whether the driver would take a move now. What moves unasked must wait for that."""
        return not (self.is_left or self.driver.pending or self.driver.node.is_changing_host)

    @property
    def due_bots(self) -> list[int]:
        """This peer's bots that should be moving now."""
        match = self.match
        if match.request or match.paused or not any(map(match.is_bot, match.to_move)):
            return []
        own = match.seats_of(self.key) if self.can_propose else ()
        return [seat for seat in own if seat in match.to_move and match.is_bot(seat)]

    @property
    def held_up_by(self) -> list[int]:
        """The seats that are away, and that play cannot go on without."""
        match, presence = self.match, self.presence
        if not presence.away_s or not (match.started and (match.request or not match.result)):
            return []
        awaited = {*map(Party, match.working), *(match.request.awaited if match.request else ())}
        needed = match.to_move.union(*map(match.seats_behind, awaited))
        cut_off = presence.host_away_s is not None
        return [seat for seat in sorted(presence.away_s) if cut_off or seat in needed]

    def known(self, seat: int | None) -> Known:
        return self.dealer.known(self.match, seat)

    @property
    def can_review(self) -> bool:
        match = self.match
        return bool(match.game.adviser and match.started and match.result and not match.working)

    @property
    def is_free_to_review(self) -> bool:
        """A review fills the screen, so it closes once the table needs this party again."""
        return self.joined and self.can_review and not (self.is_asked or self.is_left)

    def sight(self, seat: int) -> Sight:
        """What a bot or a hint for one of this peer's seats is given."""
        match = self.match
        return Sight(match.state, seat, self.known(seat), match.timeline.step.past, match.pack)

    def legal(self, seat: int | None) -> list[str]:
        match = self.match
        if seat is None or not match.to_move:
            return []
        return [move.text for move in match.state.legal(seat, self.known(seat))]

    def scene(self, seat: int | None) -> Scene:
        """The table through the eyes of one of this peer's seats, or of nobody."""
        if self._scene is None or self._scene[0] != (self.seq, seat):
            scene = self.match.state.scene(seat, self.known(seat), self.voice)
            if not self.match.to_move:
                scene = scene.without_choices()
            self._scene = (self.seq, seat), scene
        return self._scene[1]

    def card_choices(self, seat: int) -> tuple[CardChoice, ...]:
        layout = self.scene(seat).layout
        return layout.choices if isinstance(layout, CardTable) else ()

    def recent_history(self, after_seq: int = 0) -> Iterator[str]:
        """Lines of history, newest first."""
        for happening in reversed(self.history):
            if isinstance(happening, Logged) and happening.entry.seq <= after_seq:
                return
            yield from reversed(history.recount(happening, self.party))
        yield from self.earlier

    @property
    def pending_line(self) -> Line | None:
        """What was typed for the proposal that is on its way to the host."""
        return self.line_for(action) if (action := self.driver.pending) else None

    def line_for(self, action: Action | None) -> Line | None:
        """What was given for a recent proposal. Bots and the deck give no line."""
        return next((line for sent, line in reversed(self._sent) if sent == action), None)

    def recall_pending(self) -> None:
        """Find words for a proposal that was saved before a restart."""
        action = self.driver.pending
        is_unasked = isinstance(action, DeckWork | Hint) or (isinstance(action, Play) and action.by)
        if action and not is_unasked and not self.match.working:
            text = action.move if isinstance(action, Play) else "your request"
            self._sent.append((action, Line(text, "move", screen=EVERY_SCREEN)))

    def require_nothing_pending(self) -> None:
        if line := self.pending_line:
            raise NotAllowed(f"{line.text} is still on its way to the host. Wait for it.")

    def send(self, line: Line, action: Action) -> None:
        """Raises NotAllowed."""
        if not is_urgent(self.match, action):
            self.require_nothing_pending()
        self._sent.append((action, line))
        self.driver.propose(action)
        if line.word == "leave" and (self.party.browser or not self.is_host):
            self.is_leaving = True
            self.quit_if_replaced()
        self.tell(Pending(line) if self.is_cut_off else Refresh())

    def objection_to(self, action: Action) -> str:
        """Nothing, if the log would take it."""
        try:
            self.log.follow(self.key, action, self.log.head)
        except NotAllowed as error:
            return str(error)
        return ""

    def quit_if_replaced(self) -> None:
        if self.is_leaving and not (self.people or self.driver.pending):
            self.is_leaving = False
            self.quit()

    def forget_after(self, seq: int) -> None:
        self.seq, self._scene, self.news_from = seq, None, math.inf
        self.request_ids = {at: ask for at, ask in self.request_ids.items() if at <= seq}

    def quit(self) -> None:
        self.quitting = True
        self.refresh()

    def refresh(self) -> None:
        self.tell(Refresh())

    def subscribe(self, subscriber: Callable[[Any], None], *kinds: type) -> None:
        """To those kinds of event, or else to all."""
        for kind in kinds or _EVENTS:
            self._subscribers[kind].append(subscriber)

    def tell(self, event: Event) -> None:
        for subscriber in self._subscribers[type(event)]:
            subscriber(event)
        self._waiters.wake()
