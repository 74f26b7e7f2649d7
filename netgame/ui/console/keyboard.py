"""Turning what a terminal sends into whole keys, each with one name.

prompt_toolkit takes Alt+X, and any sequence that it does not know, for Esc and then some typing.
Here they are put together again, so that a key which means nothing to a screen does nothing.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager

from prompt_toolkit.input import Input
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

NAMED = Keys.Ignore
"""Every key that is not text arrives as this one, with its name as data, so that none can reach
the library's own shortcuts."""

_ESC = "\x1b"
_SEQUENCE = re.compile(
    r"""\x1b\x1b?(?:
        \[ (?: \[[A-E] | \d+\$ | M... )               # Linux's and rxvt's own; an old mouse
      | \[ [0-?]*[ -/]*[@-~]                          # CSI
      | O [0-9;]*[ @-~]                               # SS3
      | []P^_X] [ -~]* (?: \x07 | \x1b\\ )            # A report in words
    )""",
    re.VERBOSE,
)
_UNFINISHED = re.compile(r"\x1b\x1b?(?:\[[0-?]*[ -/]*|O[0-9;]*|[]P^_X][ -~]{0,999}\x1b?)?")
_BROKEN_OR_ALT = re.compile(r"\x1b\x1b?\[[0-?]*|\x1b.?", re.DOTALL)
_MOUSE = re.compile(r"\x1b\[(?:<?\d{1,5};\d{1,5};\d{1,5}[mM]|M[ -#`a]..)")
_KEYPAD = {
    f"\x1bO{code}": key
    for code, key in zip("jklmnopqrstuvwxyX ", "*+,-./0123456789= ", strict=True)
}
_NAMES = {
    "c-m": "enter",
    "c-j": "enter",
    "\x1bOM": "enter",
    "c-i": "tab",
    "c-h": "backspace",
    "c-a": "home",
    "c-home": "home",
    "c-e": "end",
    "c-end": "end",
    "<scroll-up>": "up",
    "<scroll-down>": "down",
    "alt-b": "c-left",
    "alt-left": "c-left",
    "alt-f": "c-right",
    "alt-right": "c-right",
    "alt-d": "c-delete",
    "alt-delete": "c-delete",
    "alt-c-h": "alt-backspace",
}


class Keyboard(Input):
    def __init__(self, source: Input) -> None:
        self._source = source
        self._pending = ""
        """The start of an escape sequence."""

    def read_keys(self) -> list[KeyPress]:
        return list(self._whole(self._source.read_keys()))

    def flush_keys(self) -> list[KeyPress]:
        """Nothing has come for a while, so what is pending is all that there will be."""
        return [*self._whole(self._source.flush_keys()), *self._take(finished=True)]

    def _whole(self, presses: list[KeyPress]) -> Iterator[KeyPress]:
        for press in presses:
            is_mouse = press.key == Keys.WindowsMouseEvent or _MOUSE.fullmatch(press.data)
            if is_mouse or press.key == Keys.BracketedPaste:
                yield from self._take(finished=True)
                yield press
            elif self._pending or press.data.startswith(_ESC):
                self._pending += press.data
                yield from self._take(finished=False)
            elif press.data:  # The library gives a sequence as two presses, the second one empty.
                yield _press(press.key)

    def _take(self, *, finished: bool) -> Iterator[KeyPress]:
        while text := self._pending:
            if not finished and _UNFINISHED.fullmatch(text):
                return
            found = _SEQUENCE.match(text) or _BROKEN_OR_ALT.match(text)
            sent = found[0] if found else text[0]
            self._pending = text[len(sent) :]
            yield _press(_key(sent))

    def fileno(self) -> int:
        return self._source.fileno()

    def typeahead_hash(self) -> str:
        return self._source.typeahead_hash()

    @property
    def closed(self) -> bool:
        return self._source.closed

    def raw_mode(self) -> AbstractContextManager[None]:
        return self._source.raw_mode()

    def cooked_mode(self) -> AbstractContextManager[None]:
        return self._source.cooked_mode()

    def attach(self, input_ready_callback: Callable[[], None]) -> AbstractContextManager[None]:
        return self._source.attach(input_ready_callback)

    def detach(self) -> AbstractContextManager[None]:
        return self._source.detach()


def _key(sent: str) -> str:
    """The library's name for what was sent, with `alt-` before it for Alt."""
    match ANSI_SEQUENCES.get(sent):
        case Keys() as key:
            return key.value
        case (_, key):
            return f"alt-{key.value}"
    if sent.startswith(_ESC) and (len(sent) == 2 or sent[1] == _ESC):
        return f"alt-{_key(sent[1:])}"
    return _KEYPAD.get(sent, sent)


def _press(key: Keys | str) -> KeyPress:
    name = key.value if isinstance(key, Keys) else key
    return KeyPress(name) if len(name) == 1 else KeyPress(NAMED, _NAMES.get(name, name))
