"""The hint panel: a tree of hints, with a cursor."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from engines.analysis import Analysis
from engines.words import Message
from netgame.ui.console.canvas import Canvas
from netgame.ui.console.card_art import put_sentence
from netgame.ui.text import left_aligned, shorten, width, wrap
from netgame.view.hint_tree import HintTree, figure_of, footnote, notes_on, worth_showing
from netgame.view.screen import Hints, Path

_DEEPEST_INDENT = 4
_ROOM_FOR_A_REASON = 24


def draw_scores(
    canvas: Canvas, analysis: Analysis, labels: Mapping[str, str], select: Callable[[Path], object]
) -> None:
    """Put each move on a row, and its reason below it if there is no room beside it.

    The words have been rendered. A label that would lose its last cards gives way to the move.
    """
    fitting = {move: label for move, label in labels.items() if width(label) <= canvas.width - 6}
    moves = worth_showing(analysis)
    names = {s.move: fitting.get(s.move) or canvas.reader.command(s.move) for s in moves}
    after = 8 + max(map(width, names.values()), default=0)
    is_narrow, y = canvas.width - after < _ROOM_FOR_A_REASON, 0
    has_rows = canvas.height >= 2 * len(moves)
    for scored in moves:
        notes, top = notes_on(replace(scored, reason="") if is_narrow else scored, analysis), y
        canvas.put(1, y, f"{figure_of(scored, analysis) or '►':>4}", "count")
        put_sentence(canvas, 6, y, names[scored.move], "")
        canvas.put(
            after - 1, y, shorten(canvas.reader(notes), max(1, canvas.width - after + 1)), "faint"
        )
        if is_narrow and (scored is moves[0] or has_rows):
            for line in wrap(scored.reason, canvas.width - 6):
                canvas.put(6, y := y + 1, line, "faint")
        canvas.part(0, top, height=y - top + 1).on_click(partial(select, (scored.move,)))
        y += 1
    lines = wrap(canvas.reader(footnote(analysis)), canvas.width - 1)
    if 0 < (room := canvas.height - y) < len(lines):
        lines[room - 1 :] = [shorten(" ".join(lines[room - 1 :]), canvas.width - 1)]
    for row, line in enumerate(lines, start=y):
        canvas.put(1, row, line, "faint")


def heading(hints: Hints) -> str:
    if len(hints.told) == 1:
        return Message("Hints ({name} is told)", name=shorten(hints.told[0], 10))
    return Message("Hints (all are told)" if hints.told else "Hints")


class HintPanel:
    def __init__(self, tree: HintTree, offer: Callable[[str], None]) -> None:
        self.at: Path | None = None
        self._tree, self._offer = tree, offer

    def step(self, down: int) -> None:
        if paths := [row.path for row in self._tree.rows()]:
            index = paths.index(self.at) + down if self.at in paths else 0
            self._select(paths[max(0, min(index, len(paths) - 1))])

    def fold(self, path: Path) -> None:
        self._select(path)
        self._tree.fold(path)

    def press(self, key: str) -> None:
        if key != " ":
            self._tree.look(1 if key == "+" else -1)
        elif path := self.at or next((row.path for row in self._tree.rows()), None):
            self.fold(path)

    def draw(self, hints: Hints, canvas: Canvas) -> None:
        if not hints.rows:
            for y, line in enumerate(wrap(hints.excuse, canvas.width - 1)):
                canvas.put(1, y, line, "faint")
        elif hints.unfolds:
            self._draw_tree(hints, canvas)
        elif hints.analysis:
            draw_scores(canvas, hints.analysis, hints.labels, self._select)

    def _select(self, path: Path) -> None:
        self.at = path
        self._offer(path[0])

    def _draw_tree(self, hints: Hints, canvas: Canvas) -> None:
        at = next((n for n, row in enumerate(hints.rows) if row.path == self.at), 0)
        who, makeup, say = hints.rows[at].who, hints.rows[at].scored.makeup, canvas.reader
        words = Message("For {name}: {score}", name=who, score=makeup) if who else makeup
        footer = wrap(say(words), canvas.width - 1)[: 3 if who else 2]
        if hints.is_busy:
            footer.append(Message("Thinking ..."))
        elif hints.rows[at].scored.exact:
            footer.append(Message("= marks a certain lead."))
        else:
            depth = hints.rows[at].depth
            footer.append(Message(("Looked {n} move ahead.", "Looked {n} moves ahead."), n=depth))
        room = max(1, canvas.height - len(footer) - 1)
        first = max(0, at - room + 1)
        for x, words in [(3, Message("Move")), (12, Message("Lead")), (18, Message("Why"))]:
            canvas.put(x, 0, words, "faint")
        for y, row in enumerate(hints.rows[first : first + room], start=1):
            indent = " " * min(len(row.path) - 1, _DEEPEST_INDENT)
            best = say(Message("best")) if row.best and len(row.path) == 1 else ""
            parts = "▼" if row.is_open else "►", shorten(row.who, 3), row.scored.move, best
            label, score = (
                indent + " ".join(filter(None, parts)),
                f"{row.lead:+g}" if row.lead else "0",
            )
            label = left_aligned(label, 11)
            text = f"{label}{score:>4}{'=' if row.scored.exact else ' '} {row.scored.reason}"
            style = "chosen" if row.path == self.at else ""
            canvas.put(1, y, shorten(text, canvas.width - 1), style, partial(self.fold, row.path))
        for y, line in enumerate(footer, start=room + 1):
            canvas.put(1, y, line, "faint")
