"""The one line on which the host answers knocks, and the screen of a guest who is knocking."""

import math
import time
from functools import partial

from engines.words import Message
from netgame.table.commands.command import Button
from netgame.ui.console import panes
from netgame.ui.console.canvas import Canvas
from netgame.ui.console.card_art import put_sentence
from netgame.ui.text import shorten, width, wrap
from netgame.view.controller import Controller
from netgame.view.key_guard import NEW_QUESTION, QUIET_S
from netgame.view.knocks import Arrival, Knock

KEYS = {"f2": "yes", "f3": "no"}
"""They are far from every key that a move needs."""

_LEAST_NAME_COLUMNS = 6


class KnockLine:
    """It shows the oldest knock, and answers only the one that was last drawn."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._drawn: Knock | None = None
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
            self._controller.submit(Button("", str(self._drawn.id), word=word).line)

    def draw(self, row: Canvas, waiting: list[Knock], *, takes_enter: bool = False) -> None:
        """It leaves the row alone if nobody is knocking."""
        was = self._drawn
        self._drawn = knock = waiting[0] if waiting else None
        if was and was != knock:
            self._changed_at = time.monotonic()
        if not knock:
            return
        choices = [
            ("Enter" if takes_enter else "F2", knock.yes_label, "yes"),
            ("F3", row.reader(Message("No")), "no"),
        ]
        more = f"+{len(waiting) - 1} " if waiting[1:] else ""
        x = row.width - width(more) - sum(width(key + label) + 4 for key, label, _ in choices)
        row.put(0, 0, " " * row.width)
        words = _fitted(knock, x - 2)
        put_sentence(row.part(0, 0, x), 1, 0, words, "mood.trouble", [knock.name])
        x = row.put(x, 0, more, "note")
        for key, label, word in choices:
            x = row.put(x, 0, f"[{key} {label}]", "chosen", partial(self.answer, word)) + 1


def _fitted(knock: Knock, columns: int) -> str:
    """The name is cut before the cards are."""
    wordings = knock.wordings
    if fitting := next((words for words in wordings if width(words) <= columns), None):
        return fitting
    for_name = max(_LEAST_NAME_COLUMNS, width(knock.name) + columns - width(wordings[-1]))
    return wordings[-1].replace(knock.name, shorten(knock.name, for_name), 1)


def draw_waiting(canvas: Canvas, arrival: Arrival | None) -> None:
    """Fill the screen until this guest's first table is joined."""
    canvas.put(1, 0, "netgame", "title")
    panes.draw_rule(canvas.part(0, 1), Message("Knocking"))
    lines = wrap(
        canvas.reader(arrival.text if arrival else Message("Coming in ...")), canvas.width - 2
    )
    for y, line in enumerate(lines, start=3):
        put_sentence(canvas, 1, y, line, "", [arrival.host_name] if arrival else [])
    advice = canvas.reader(Message("Tell the host these cards, so that they know that it is you."))
    for y, line in enumerate(wrap(advice, canvas.width - 2) if arrival else [], len(lines) + 4):
        canvas.put(1, y, line, "faint")
    panes.draw_keys(canvas.part(0, canvas.height - 1), [[("Esc", Message("stop waiting"))]])
