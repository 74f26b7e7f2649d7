"""The model that every front end sees: lines in, events out.

`match` follows the events, so a listener always finds the table as it was when the event arose.
"""

import asyncio
import math
from collections import deque
from collections.abc import Callable, Iterator

from engines.bots import Sight
from engines.cards import Known
from engines.game import Move
from engines.scene import CardChoice, CardTable, Scene
from engines.words import Voice
from netgame.net.driver import Driver
from netgame.table import history
from netgame.table.events import Chatted, Event, Happening, LinkServed, Listening, Refresh
from netgame.table.hints import Hints
from netgame.table.submit import Desk
from protocol.keys import short_id
from protocol.log import Logged
from protocol.match.match import Match, Party
from protocol.peers.peer import Presence

_KEPT_LINES = 2000


class Table:
    """The table as one party has it: this peer's own people, or one of a host's browsers."""

    def __init__(self, driver: Driver, browser: int = 0) -> None:
        self.driver = driver
        self.log = driver.peer.log
        self.key = driver.peer.identity.key
        self.party = Party(self.key, browser)
        self.is_host = self.party == Party(self.log.table)
        self.id = short_id(self.log.table)
        self.desk = Desk(self)
        self.hints = Hints(self)
        self.resume_command = f"netgame resume {self.id}"
        self.joined = False
        self.quitting = False
        self.listening: Listening | None = None
        self.links: list[LinkServed] = []
        """The pages that are being served to browsers with seats."""
        self.seq = 0
        """The last entry that has been told."""
        self.match: Match
        """As it was at that entry. Only once `joined`."""
        self.news_from = 0 if self.key == self.log.table else math.inf
        """An arriving guest skips the states that it missed: a program would answer them."""
        self.settled: Logged | None = None
        """The entry at which play last came to rest."""
        self.history: deque[Happening] = deque(maxlen=_KEPT_LINES)
        self.chat: deque[Chatted] = deque(maxlen=_KEPT_LINES)
        self._scene: tuple[tuple[int, int | None], Scene] | None = None
        self._listeners: list[Callable[[Event], None]] = []
        self._waiters: dict[asyncio.Future[None], Callable[[], object]] = {}
        self._waking = False

    @property
    def title(self) -> str:
        return f"{self.match.game.title} ({self.match.setup.variant})"

    @property
    def is_shared(self) -> bool:
        """Whether other screens have a part in this table, or may come to."""
        return bool(self.listening or not self.is_host or self.match.browsers)

    @property
    def others(self) -> frozenset[Party]:
        """Those who are told of a hint, and asked before an undo."""
        return self.match.parties(self.match.people) - {self.party}

    @property
    def is_asked(self) -> bool:
        return bool(self.match.request and self.party in self.match.request.awaited)

    @property
    def people(self) -> list[int]:
        return self.match.people_of(self.party)

    @property
    def seat(self) -> int | None:
        """Whose eyes the table is seen through, and whom a typed move is made for."""
        people, to_move = self.people, self.match.to_move
        return next((seat for seat in people if seat in to_move), people[0] if people else None)

    @property
    def voice(self) -> Voice:
        return history.voice_for(self.match, self.party)

    @property
    def presence(self) -> Presence:
        return self.driver.presence()

    @property
    def is_cut_off(self) -> bool:
        """Whether this is a guest that has lost its host."""
        return not self.is_host and self.presence.host_away_s is not None

    @property
    def caught_up(self) -> bool:
        return self.seq >= self.news_from

    @property
    def due_bots(self) -> list[int]:
        """This peer's bots that should be moving now."""
        match = self.match
        if match.request or match.paused:
            return []
        return [s for s in match.seats_of(self.key) if s in match.to_move and match.is_bot(s)]

    @property
    def held_up_by(self) -> list[int]:
        """The seats that are away, and that play cannot go on without."""
        match, presence = self.match, self.presence
        if not presence.away_s or not (match.started and (match.request or not match.result)):
            return []
        awaited = {*map(Party, match.working), *(match.request.awaited if match.request else ())}
        needed = match.to_move.union(*map(match.people_of, awaited))
        cut_off = presence.host_away_s is not None
        return [seat for seat in sorted(presence.away_s) if cut_off or seat in needed]

    def known(self, seat: int | None) -> Known:
        return self.driver.peer.dealer.known(self.match, seat)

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

    def submit(self, line: str, *, careful: bool = False) -> bool:
        """Act on a typed line, or refuse it and return False.

        With `careful`, for screens meant for people, a line that may be a costly slip asks first.
        """
        return self.desk.submit(line, careful)

    def play_for_bot(self, seat: int, move: Move) -> None:
        self.driver.propose(self.driver.peer.dealer.play(self.match, seat, move))

    def quit(self) -> None:
        self.quitting = True
        self.refresh()

    def refresh(self) -> None:
        self.tell(Refresh())

    def subscribe(self, listener: Callable[[Event], None]) -> None:
        self._listeners.append(listener)

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            waiter = asyncio.get_running_loop().create_future()
            self._waiters[waiter] = condition
            try:
                await waiter
            finally:
                del self._waiters[waiter]

    def tell(self, event: Event) -> None:
        if isinstance(event, Happening):
            self.history.append(event)
        elif isinstance(event, Chatted):
            self.chat.append(event)
        elif isinstance(event, Listening):
            self.listening = event
        for listener in self._listeners:
            listener(event)
        if self._waiters and not self._waking:
            self._waking = True
            asyncio.get_running_loop().call_soon(self._wake)

    def _wake(self) -> None:
        """Once for a burst of events, and only those tasks that have something to do."""
        self._waking = False
        for waiter, condition in self._waiters.items():
            try:
                if not waiter.done() and condition():
                    waiter.set_result(None)
            except Exception as error:  # noqa: BLE001 - it is raised in the task that waits
                waiter.set_exception(error)
