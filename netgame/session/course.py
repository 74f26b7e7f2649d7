"""Running a game's lessons, each at a private table that is never saved and takes no calls."""

import asyncio
import os
import socket
import time
from collections.abc import Callable, Iterable
from typing import NoReturn

from msgspec import Struct
from msgspec.structs import replace

from engines.game import Game
from engines.lessons import NAMES, Lesson, replier
from netgame.net.driver import Driver
from netgame.store.progress import Progress
from netgame.table import unasked
from netgame.table.events import Chatted, Joined, Taught
from netgame.table.learning import LEAVING, Sequel, Teaching
from netgame.table.snapshot import Abandoned
from netgame.table.table import Context, Table
from netgame.table.tricks import trick_in
from netgame.tasks import Waiters, first_of
from protocol.actions import Player
from protocol.deck.local import ShuffleSeed
from protocol.entries import Entry
from protocol.keys import Identity
from protocol.node.dealer import LocalDealer
from protocol.node.effects import Saving
from protocol.node.kept import Kept, Membership, Place
from protocol.node.node import Node
from protocol.node.seeking import Arrival
from protocol.room import seating
from protocol.text import unique_name


class Pupil(Struct, frozen=True):
    name: str
    progress: Progress
    waiters: Waiters
    pace_s: Callable[[], float]
    """The time that each move by another seat takes."""
    room: Table | None = None
    """They are waiting at this real table, and share in its chat."""


class Course:
    def __init__(self, game: Game, number: int, pupil: Pupil, sequel: Sequel) -> None:
        """Screens should follow its `table`, and then it can `begin`."""
        self._game, self._pupil, self._sequel = game, pupil, sequel
        self._open(number)

    def begin(self) -> None:
        self.table.tell(Joined())
        self._show_step()

    async def run(self, turned: Callable[[Table], object] = id) -> bool:
        """Return whether the last lesson was finished. `turned` is given each further table."""
        room = self._pupil.room
        if room:
            room.subscribe(self._pass_on_chat, Chatted)
        try:
            while (number := await self._teach()) in range(1, self.teaching.count + 1):
                last = self.table
                self._open(number)
                turned(self.table)
                last.turn_to(self.table)
                self.begin()
                await _close(last)
            return number != LEAVING
        finally:
            if room:
                room.unsubscribe(self._pass_on_chat)
            await _close(self.table)

    def _open(self, number: int) -> None:
        pupil, room = self._pupil, self._pupil.room
        driver = _dealt(self._game, self._game.lessons()[number - 1], pupil.name)
        self.table = table = Table(driver, Context(pupil.waiters))
        table.teaching = self.teaching = Teaching(self._game, number, self._sequel)
        unasked.follow(table)
        table.history.clear()
        if room:
            table.chat += room.chat
            table.recalled_chat = len(table.chat)
            if room.is_shared:
                self.teaching.say = lambda text: room.driver.say(text, room.party.browser)

    async def _teach(self) -> int:
        """Return what the learner wants after this lesson."""
        table, teaching = self.table, self.teaching
        failure = asyncio.shield(table.driver.finished)
        await first_of(
            self._take_steps(), table.until(lambda: teaching.wanted is not None), failure
        )
        return teaching.wanted or LEAVING

    async def _take_steps(self) -> None:
        table, teaching = self.table, self.teaching
        while True:
            await table.until(lambda: teaching.is_replying)
            for text in teaching.step.replies:
                trick = trick_in(table.scene(table.seat))
                is_finished = trick and trick.winner is not None  # A lead would clear it away.
                await asyncio.sleep(self._pupil.pace_s() * (2 if is_finished else 1))
                _play(table.driver, replier(table.match.to_move), text)
            teaching.at += 1
            self._show_step()

    def _show_step(self) -> None:
        teaching = self.teaching
        teaching.is_replying, teaching.hinted = False, ""
        if teaching.is_last_step:
            self._pupil.progress.note(self._game, teaching.number)
        self.table.tell(Taught())

    def _pass_on_chat(self, line: Chatted) -> None:
        self.table.tell(line)


def _dealt(game: Game, lesson: Lesson, name: str) -> Driver:
    """Start a node of its own, and bring it to the lesson's first position."""
    identity, setup = (
        Identity(os.urandom(32)),
        game.setup(lesson.variant, lesson.players, lesson.rules),
    )
    others, key = NAMES[: setup.players - 1], identity.key
    name = unique_name(name, others)
    players = [Player(key, name), *(Player(key, other, "easy") for other in others)]
    opening = replace(seating.opening_for(game, setup, name, players), local=True)
    log, room = seating.first_table(identity, opening, os.urandom)
    kept, nowhere = Kept(identity, log, Membership(), room), _Nowhere()
    node = Node(kept, name, nowhere, os.urandom, time.monotonic(), Arrival(False, False, False))
    driver = Driver(node, nowhere)
    driver.start()
    driver.turn_to_table()
    node.dealer = LocalDealer(key, ShuffleSeed(0, lesson.top))
    driver.go_on()
    driver.start()
    for text in lesson.before:
        _play(driver, min(log.match.to_move), text)
    return driver


def _play(driver: Driver, seat: int, text: str) -> None:
    match, dealer = driver.log.match, driver.node.dealer
    move = match.state.read(seat, text, dealer.known(match, seat))
    driver.propose(dealer.play(match, seat, move))


async def _close(table: Table) -> None:
    table.take(Abandoned())
    await table.driver.close()


class _Nowhere:
    """It stands in for the store and the network, neither of which a lesson uses."""

    def save(self, effect: Saving) -> None:
        pass

    def tables(self) -> dict[bytes, int]:
        return {}

    def entries(self, table: bytes, first: int, most: int) -> Iterable[Entry]:
        return ()

    def load(self, table: bytes) -> None:
        return None

    def dial(self, place: Place) -> NoReturn:
        raise AssertionError("a lesson calls nobody")

    def open_listener(self, old_host: Place | None) -> socket.socket:
        raise AssertionError("a lesson takes no calls")
