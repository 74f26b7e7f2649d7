"""A line of text being typed, and the usual keys for editing it.

It keeps nothing but its text: no history, undo or cut text that the next person could bring back.
"""

import re
from functools import partial

from wcwidth import iter_graphemes

from netgame.ui.console.canvas import Canvas
from netgame.ui.text import width

_CHARACTER, _ALL = None, re.compile(".*")
_WORD, _UP_TO_A_SPACE = re.compile(r"[\W_]*[^\W_]*"), re.compile(r"\s*\S*")
_BACK, _FORWARD = -1, 1
_MOVES = {
    "left": (_BACK, _CHARACTER),
    "c-b": (_BACK, _CHARACTER),
    "right": (_FORWARD, _CHARACTER),
    "c-f": (_FORWARD, _CHARACTER),
    "c-left": (_BACK, _WORD),
    "c-right": (_FORWARD, _WORD),
    "home": (_BACK, _ALL),
    "end": (_FORWARD, _ALL),
}
_ERASURES = {
    "backspace": (_BACK, _CHARACTER),
    "delete": (_FORWARD, _CHARACTER),
    "c-d": (_FORWARD, _CHARACTER),
    "alt-backspace": (_BACK, _WORD),
    "c-delete": (_FORWARD, _WORD),
    "c-w": (_BACK, _UP_TO_A_SPACE),
    "c-u": (_BACK, _ALL),
    "c-k": (_FORWARD, _ALL),
}


class LineEditor:
    text: str = ""
    _after_cursor = 0
    """Counted from the end, which is where the cursor belongs in new text."""

    @property
    def _cursor(self) -> int:
        return max(0, len(self.text) - self._after_cursor)

    def set(self, text: str) -> None:
        self.text, self._after_cursor = text, 0

    def insert(self, text: str) -> None:
        before, after = self.text[: self._cursor], self.text[self._cursor :]
        self.text, self._after_cursor = before + text + after, len(after)

    def edit(self, key: str) -> bool:
        """Returns whether it is one of the editing keys."""
        if not (motion := _MOVES.get(key) or _ERASURES.get(key)):
            return False
        (way, reach), at = motion, self._cursor
        ahead = list(iter_graphemes(self.text[at:] if way == _FORWARD else self.text[:at]))[::way]
        found = reach and reach.match("".join(cluster[0] for cluster in ahead))
        to = at + way * sum(map(len, ahead[: found.end() if found else 1]))
        if key in _ERASURES:
            start, end = sorted((at, to))
            self.text, to = self.text[:start] + self.text[end:], start
        self._go_to(to)
        return True

    def draw(self, row: Canvas, style: str, *, has_cursor: bool = True, mask: str = "") -> None:
        """Long text loses its start, as far as it must to show the cursor."""
        before = list(iter_graphemes(self.text[: self._cursor]))
        x = min(0, row.width - 1 - sum(width(mask or cluster) for cluster in before))
        at = 0
        for cluster in [*before, *iter_graphemes(self.text[self._cursor :]), ""]:
            shown = mask or cluster if cluster else ""
            end = row.put(x, 0, shown, style, partial(self._go_to, at) if has_cursor else None)
            if has_cursor and at == self._cursor:
                row.place_cursor(x, 0)
            x, at = end, at + len(cluster)

    def _go_to(self, index: int) -> None:
        self._after_cursor = max(0, len(self.text) - index)
