"""One person of a soak: their computer, their account, and what their screen has shown them."""

import asyncio
import json
import signal
import sqlite3
import time
from contextlib import closing, suppress
from typing import NamedTuple

import msgspec

from netgame.store.accounts import create_account, remember
from netgame.store.database import Database
from protocol.room.room import Room
from tests.support.lan import inside
from tests.support.programs import Program

_LATEST = """
    SELECT key, room, (SELECT digest FROM entries WHERE peer = id ORDER BY seq DESC LIMIT 1)
    FROM peers WHERE room IS NOT NULL
    ORDER BY coalesce(json_extract(settings, '$.tables'), 0) DESC LIMIT 1
"""


class Saved(NamedTuple):
    """Where a person's store says that they are."""

    key: bytes
    room: Room
    digest: bytes


class Player:
    def __init__(self, name, computer, home, note):
        """`note` adds a line to the transcript."""
        self.name, self.computer, self.home, self._note = name, computer, home, note
        with closing(Database(home)) as database:
            remember(database, create_account(database, name, "soak", "soak"))
        self.program = None
        self.shown = []
        """Every event of every run, each with the id of the table that it was told at."""
        self.killed_at = []
        self.has_left = False
        self._saved = None
        self._forget_run()

    def _forget_run(self):
        self.table = self.state = self.room = self.lost_at = None
        self.asks = []
        self.is_over = self.is_stopped = self._may_exit = False
        self.is_waiting = False
        """A line of theirs is on its way, and most others would wait behind it."""

    @property
    def is_awake(self):
        """Whether their program is at a table, and could read a line."""
        return bool(self.program and self.table and not self.is_stopped)

    @property
    def tables(self):
        """The ids of the tables that they have been shown, in order."""
        return [event["id"] for _, event in self.shown if event["event"] == "joined"]

    @property
    def is_host(self):
        return bool((saved := self.saved()) and saved.room.host == saved.key)

    @property
    def is_cut_off(self):
        return self.is_awake and self.lost_at is not None and not self.is_host

    @property
    def has_just_seen_a_move(self):
        return any(event["event"] == "move" for _, event in self.shown[-2:])

    def saved(self):
        """Read the store. While its program holds a lock on it, the last reading has to do."""
        address = f"file:{self.home / 'netgame.db'}?mode=ro"
        with (
            suppress(sqlite3.OperationalError),
            closing(sqlite3.connect(address, uri=True, timeout=0)) as sql,
        ):
            if row := sql.execute(_LATEST).fetchone():
                self._saved = Saved(row[0], msgspec.json.decode(row[1], type=Room), row[2])
        return self._saved

    def start(self, *args):
        self._note(self.name, f"$ netgame {' '.join(map(str, args))}")
        self._forget_run()
        loop, self._read = asyncio.get_running_loop(), 0
        self.program = Program(
            *args,
            command=inside(self.computer),
            env={"NETGAME_HOME": self.home, "NETGAME_NO_MDNS": 1, "NETGAME_NO_BROWSER": 1},
            process_group=0,  # Ctrl-C is for the soak, which then ends its programs.
            on_event=lambda event: loop.call_soon_threadsafe(self._read_on),
        )

    def resume(self):
        """Someone who left between games, or saw the evening end, has to name the room."""
        self.start("resume", *[self.tables[-1]] * self.has_left)

    def type(self, line):
        if self.program:
            self._note(self.name, f"> {line}")
            self._may_exit |= line == "leave"
            with suppress(BrokenPipeError):  # `notice_exit` judges why it has gone.
                self.program.send(line)

    def stop(self):
        self._signal(signal.SIGSTOP)
        self.is_stopped = True

    def wake(self):
        if self.is_stopped:
            self._signal(signal.SIGCONT)
            self.is_stopped = False

    def kill(self):
        self.notice_exit()
        if self.program:
            self._signal(signal.SIGKILL)
            self.killed_at.append(time.time())
            self._bury()

    def notice_exit(self):
        """A program may end by itself only after `leave`."""
        if self.program and (status := self.program.process.poll()) is not None:
            may_exit, last = self._may_exit, self._bury()
            assert may_exit and not status, f"{self.name}'s program ended with {status}: {last}"

    def _signal(self, number):
        self._note(self.name, number.name)
        self.program.process.send_signal(number)

    def _bury(self):
        """Return the last that the program said."""
        program = self.program
        try:
            with program:
                self._note(self.name, f"ended with {program.wait()}")
                errors = program.errors
        finally:
            self._read_on()
            self.has_left |= self._may_exit
            self.program = None
            self._forget_run()
        if errors:
            self._note(self.name, f"stderr: {errors}")
        return errors or program.events[-1:]

    def _read_on(self):
        while self.program and self._read < len(self.program.events):
            self._read += 1
            self._see(self.program.events[self._read - 1])

    def _see(self, event):
        self._note(self.name, json.dumps(event))
        match event:
            case {"event": "joined", "id": table} if table != self.table:
                self.table, self.state, self.is_over = table, None, False
                self.asks, self.is_waiting = [], False
            case {"event": "state"}:
                self.state, self.is_over, self.is_waiting = event, False, False
            case {"event": "over"}:
                self.is_over = True
            case {"event": "pending"}:
                self.is_waiting = True
            case {"event": "refused"}:
                self.is_waiting = False
            case {"event": "ask"}:
                self.asks.append(event)
            case {"event": "answered", "id": closed}:
                self.asks = [ask for ask in self.asks if ask["id"] != closed]
                # A rematch's first state waits for its deal, and so for anyone who is away.
                self.is_over &= not (event["what"] == "again" and event["accepted"])
            case {"event": "room"}:
                self.room = event
                self.has_left |= event["ended"]
            case {"event": "link", "status": "lost"}:
                self.lost_at = self.lost_at or time.monotonic()
            case {"event": "link", "status": "restored"} | {"event": "listening"}:
                self.lost_at = None
        self.shown.append((self.table, event))
