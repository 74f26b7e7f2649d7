"""netgame in a pseudo-terminal, with an emulator to show what a player would see."""

import signal
import time

import pexpect
import pyte

from tests.support.forking import Spawn
from tests.support.programs import NETGAME, PATIENCE_S, environment

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
ESCAPE, ENTER, PAGE_UP, PAGE_DOWN = "\x1b", "\r", "\x1b[5~", "\x1b[6~"


class Terminal:
    def __init__(self, *args, rows=24, columns=80, env=None, command=NETGAME):
        env = environment(**{"TERM": "xterm-256color", **(env or {})})
        command = [*command, *map(str, args)]
        self.child = Spawn(command[0], command[1:], env=env, dimensions=(rows, columns))
        self.child.delaybeforesend = None
        self.screen = pyte.Screen(columns, rows)
        self.screen.write_process_input = self.child.send
        self.raw = b""
        self._lines = {}
        self._stream = pyte.ByteStream(self.screen)

    @property
    def lines(self):
        screen = self.screen
        for y in screen.dirty:
            self._lines[y] = "".join(screen.buffer[y][x].data for x in range(screen.columns))
        screen.dirty.clear()
        return [self._lines[y] for y in range(screen.lines)]

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.lines)

    def press(self, *keys):
        self.child.send("".join(keys))

    def click(self, x, y):
        self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def find(self, text, above=None):
        """The column and row at which some text last appears, or does so above some other text."""
        lines = self.lines[: self.find(above)[1] if above else None]
        return [(line.index(text), y) for y, line in enumerate(lines) if text in line][-1]

    def pick(self, group, item):
        """Open the table's menu, and click an item in one of its groups."""
        self.press(ESCAPE)
        for label in (f"{group}  ", item):
            self.wait_for(label)
            x, y = self.find(label)
            self.click(x + (label is item), y)  # A second click in one place would be a double.

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        self.screen.erase_in_display(2)
        self.child.setwinsize(rows, columns)

    def wait_for(self, *texts, gone=None):
        self.wait_until(
            lambda: all(text in self.text for text in texts) and not (gone and gone in self.text)
        )

    def wait_until(self, condition):
        """Only a finished frame counts: the cursor is hidden while one is being drawn."""
        deadline = time.monotonic() + PATIENCE_S
        while self.screen.cursor.hidden or not condition():
            assert self._read(deadline), f"the screen never got there:\n{self.text}"

    def wait_for_exit(self):
        deadline = time.monotonic() + PATIENCE_S
        while self._read(deadline):
            pass
        assert self.child.eof(), f"it is still running:\n{self.text}"
        self.child.wait()
        assert b"Traceback" not in self.raw, self.raw.decode()[-3000:]
        return self.child.exitstatus

    def _read(self, deadline):
        try:
            data = self.child.read_nonblocking(65536, max(0, deadline - time.monotonic()))
        except (pexpect.EOF, pexpect.TIMEOUT):
            return False
        self.raw += data
        self._stream.feed(data)
        return time.monotonic() < deadline

    def __enter__(self):
        return self

    def __exit__(self, *_):
        # pexpect would ask it to stop, and sleep after each request.
        if self.child.isalive():
            self.child.kill(signal.SIGKILL)
            self.child.wait()
        self.child.ptyproc.delayafterclose = 0
        self.child.close()
