"""The one line on which the host answers knocks, and the screen of a guest who is knocking."""

import math
import time
from functools import partial

from netgame.table.commands import parse
from netgame.table.table import Table
from netgame.ui.console import panes
from netgame.ui.console.canvas import Canvas
from netgame.ui.console.card_art import put_sentence
from netgame.ui.text import shorten, width, wrap
from netgame.view import knocks
from netgame.view.controller import Controller
from netgame.view.key_guard import NEW_QUESTION, QUIET_S
from protocol.node.effects import Knocked

KEYS = {"f2": "yes", "f3": "no"}
"""They are far from every key that a move needs."""

_LEAST_NAME_COLUMNS = 6


class KnockLine:
    """It shows the oldest knock, and answers only the one that was last drawn."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._drawn: Knocked | None = None
        self._changed_at = -math.inf
        """When a knock last left the line, or when a press last came too soon after that."""

    def answer(self, word: str) -> None:
        """A press just after one knock has gone was meant for that one, so it does nothing."""
        now = time.monotonic()
        if not self._drawn:
            return
        if now - self._changed_at < QUIET_S:
            self._changed_at = now  # A held key never gets through.
            self._controller.refusal = NEW_QUESTION
        else:
            self._controller.submit(parse(f"{word} {self._drawn.id}"))

    def draw(self, row: Canvas, *, takes_enter: bool = False) -> None:
        """It leaves the row alone if nobody is knocking."""
        waiting, was = self._controller.table.knocks, self._drawn
        self._drawn = knock = waiting[0] if waiting else None
        if was and was != knock:
            self._changed_at = time.monotonic()
        if not knock:
            return
        choices = [
            ("Enter" if takes_enter else "F2", knocks.yes_label(knock), "yes"),
            ("F3", "No", "no"),
        ]
        more = f"+{len(waiting) - 1} " if waiting[1:] else ""
        x = row.width - width(more) - sum(width(key + label) + 4 for key, label, _ in choices)
        row.put(0, 0, " " * row.width)
        words = _fitted(knock, x - 2)
        put_sentence(row.part(0, 0, x), 1, 0, words, "mood.trouble", [knock.name])
        x = row.put(x, 0, more, "note")
        for key, label, word in choices:
            x = row.put(x, 0, f"[{key} {label}]", "chosen", partial(self.answer, word)) + 1


def _fitted(knock: Knocked, columns: int) -> str:
    """The name is cut before the cards are."""
    wordings = knocks.wordings(knock)
    if fitting := next((words for words in wordings if width(words) <= columns), None):
        return fitting
    for_name = max(_LEAST_NAME_COLUMNS, width(knock.name) + columns - width(wordings[-1]))
    return wordings[-1].replace(knock.name, shorten(knock.name, for_name), 1)


def draw_waiting(canvas: Canvas, table: Table) -> None:
    """Until this guest's first table is joined."""
    knocking = table.knocking
    canvas.put(1, 0, "netgame", "title")
    panes.draw_rule(canvas.part(0, 1), "Knocking")
    lines = wrap(knocks.waiting(knocking) if knocking else "Coming in ...", canvas.width - 2)
    for y, line in enumerate(lines, start=3):
        put_sentence(canvas, 1, y, line, "", [knocking.host_name] if knocking else [])
    advice = "Tell the host these cards, so that they know that it is you." if knocking else ""
    for y, line in enumerate(wrap(advice, canvas.width - 2), start=len(lines) + 4):
        canvas.put(1, y, line, "faint")
    panes.draw_keys(canvas.part(0, canvas.height - 1), [[("Esc", "stop waiting")]])
