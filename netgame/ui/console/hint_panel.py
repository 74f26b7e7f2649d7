"""The hint panel: a tree of hints, with a cursor."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engines.analysis import Analysis
from netgame.table.hints import Path
from netgame.table.table import Table
from netgame.ui.console.canvas import Canvas
from netgame.ui.console.card_art import put_sentence
from netgame.ui.text import shorten, width, wrap
from netgame.view.hint_tree import HintTree, Row, notes_on

_DEEPEST_INDENT = 4
_ROOM_FOR_A_REASON = 24


def draw_scores(canvas: Canvas, analysis: Analysis, select: Callable[[Path], object]) -> None:
    """Each move on a row. Where that leaves no room for the reasons, they go below, best first."""
    after = 8 + max((width(scored.move) for scored in analysis.moves), default=0)
    is_narrow, y = canvas.width - after < _ROOM_FOR_A_REASON, 0
    has_rows = canvas.height >= 2 * len(analysis.moves)
    for scored in analysis.moves:
        score = f"{scored.score:4.0%}" if analysis.chances else f"{scored.score:+4g}"
        notes, top = notes_on(replace(scored, reason="") if is_narrow else scored, analysis), y
        canvas.put(1, y, score, "count")
        put_sentence(canvas, 6, y, scored.move, "")
        canvas.put(after - 1, y, shorten(notes, max(1, canvas.width - after + 1)), "faint")
        if is_narrow and (scored is analysis.moves[0] or has_rows):
            canvas.put(6, y := y + 1, shorten(scored.reason, canvas.width - 6), "faint")
        canvas.part(0, top, height=y - top + 1).on_click(partial(select, (scored.move,)))
        y += 1
    for row, line in enumerate(wrap(analysis.moves[0].makeup, canvas.width - 1), start=y):
        canvas.put(1, row, line, "faint")


class HintPanel:
    def __init__(self, table: Table, tree: HintTree, offer: Callable[[str], None]) -> None:
        self.at: Path | None = None
        self._table = table
        self._tree = tree
        self._offer = offer

    @property
    def heading(self) -> str:
        match, others = self._table.match, self._table.others if self._table.people else ()
        if len(others) == 1:
            return f"Hints ({shorten(match.name_of(*min(others)), 10)} is told)"
        return "Hints (all are told)" if others else "Hints"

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

    def draw(self, canvas: Canvas) -> None:
        rows = list(self._tree.rows())
        if not rows:
            for y, line in enumerate(wrap(self._tree.excuse, canvas.width - 1)):
                canvas.put(1, y, line, "faint")
        elif self._tree.unfolds:
            self._draw_tree(canvas, rows)
        elif analysis := self._table.hints.found(()):
            draw_scores(canvas, analysis, self._select)

    def _select(self, path: Path) -> None:
        self.at = path
        self._offer(path[0])

    def _draw_tree(self, canvas: Canvas, rows: list[Row]) -> None:
        table, hints = self._table, self._table.hints
        at = next((n for n, row in enumerate(rows) if row.path == self.at), 0)
        analysis = hints.found(rows[at].path[:-1])
        assert analysis
        footer = wrap(rows[at].scored.makeup, canvas.width - 1)[:2]
        if rows[at].seat != self._tree.reader:
            footer = wrap(
                f"For {table.voice.who(rows[at].seat)}: {rows[at].scored.makeup}", canvas.width - 1
            )[:3]
        footer.append("Thinking ..." if hints.busy else f"{analysis.depth} ahead; = is proved.")
        room = max(1, canvas.height - len(footer) - 1)
        first = max(0, at - room + 1)
        canvas.put(3, 0, "Move     Lead  Why", "faint")
        for y, row in enumerate(rows[first : first + room], start=1):
            indent = " " * min(len(row.path) - 1, _DEEPEST_INDENT)
            mine = row.seat == self._tree.reader
            who = "" if mine else f"{shorten(table.voice.subject(row.seat), 3)} "
            best = " best" if row.best and len(row.path) == 1 else ""
            mark = "▼" if row.path in self._tree.unfolded else "►"
            label = f"{indent}{mark} {who}{row.scored.move}{best}"
            score = f"{row.lead:+g}" if row.lead else "0"
            text = f"{label:11}{score:>4}{'=' if row.scored.exact else ' '} {row.scored.reason}"
            style = "chosen" if row.path == self.at else ""
            canvas.put(1, y, shorten(text, canvas.width - 1), style, partial(self.fold, row.path))
        for y, line in enumerate(footer, start=room + 1):
            canvas.put(1, y, line, "faint")
