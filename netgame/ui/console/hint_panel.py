"""The hint panel: a tree of hints, with a cursor."""

from collections.abc import Callable
from functools import partial

from netgame.table.hints import Path
from netgame.table.table import Table
from netgame.ui.console.canvas import Canvas, shorten
from netgame.ui.console.card_art import put_sentence
from netgame.ui.text import wrap
from netgame.view.hint_tree import HintTree, Row

_DEEPEST_INDENT = 4


class HintPanel(HintTree):
    def __init__(self, table: Table, offer: Callable[[str], None]) -> None:
        super().__init__(table)
        self._offer = offer
        self._at: Path | None = None

    @property
    def heading(self) -> str:
        match, others = self._table.match, self._table.others
        if len(others) == 1:
            return f"Hints ({shorten(match.name_of(*min(others)), 10)} is told)"
        return "Hints (all are told)" if others else "Hints"

    def show(self, path: Path) -> None:
        self._at = path or None
        super().show(path)

    def position_changed(self) -> None:
        self._at = None
        super().position_changed()

    def step(self, down: int) -> None:
        if paths := [row.path for row in self.rows()]:
            index = paths.index(self._at) + down if self._at in paths else 0
            self._select(paths[max(0, min(index, len(paths) - 1))])

    def fold(self, path: Path) -> None:
        self._select(path)
        super().fold(path)

    def press(self, key: str) -> None:
        if key != " ":
            self.look(1 if key == "+" else -1)
        elif path := self._at or next((row.path for row in self.rows()), None):
            self.fold(path)

    def draw(self, canvas: Canvas) -> None:
        rows = list(self.rows())
        if not rows:
            for y, line in enumerate(wrap(self.excuse, canvas.width - 1)):
                canvas.put(1, y, line, "faint")
        elif self.unfolds:
            self._draw_tree(canvas, rows)
        else:
            for y, row in enumerate(rows):
                canvas.put(1, y, f"{row.rating.score:4.0%}", "count")
                put_sentence(canvas, 7, y, row.rating.move, "")
                canvas.part(0, y, height=1).on_click(partial(self._select, row.path))

    def _select(self, path: Path) -> None:
        self._at = path
        self._offer(path[0])

    def _draw_tree(self, canvas: Canvas, rows: list[Row]) -> None:
        table, hints = self._table, self._table.hints
        at = next((n for n, row in enumerate(rows) if row.path == self._at), 0)
        analysis = hints.found(rows[at].path[:-1])
        assert analysis
        footer = wrap(rows[at].rating.makeup, canvas.width - 1)[:2]
        if rows[at].seat != table.seat:
            footer = wrap(
                f"For {table.voice.who(rows[at].seat)}: {rows[at].rating.makeup}", canvas.width - 1
            )[:3]
        footer.append("Thinking ..." if hints.busy else f"{analysis.depth} ahead; = is proved.")
        room = max(1, canvas.height - len(footer) - 1)
        first = max(0, at - room + 1)
        canvas.put(3, 0, "Move     Lead  Why", "faint")
        for y, row in enumerate(rows[first : first + room], start=1):
            indent = " " * min(len(row.path) - 1, _DEEPEST_INDENT)
            mine = row.seat == table.seat
            who = "" if mine else f"{shorten(table.voice.subject(row.seat), 3)} "
            best = " best" if row.best and len(row.path) == 1 else ""
            label = (
                f"{indent}{'▼' if row.path in self.unfolded else '►'} {who}{row.rating.move}{best}"
            )
            score = f"{row.lead:+g}" if row.lead else "0"
            text = f"{label:11}{score:>4}{'=' if row.rating.exact else ' '} {row.rating.reason}"
            style = "chosen" if row.path == self._at else ""
            canvas.put(1, y, shorten(text, canvas.width - 1), style, partial(self.fold, row.path))
        for y, line in enumerate(footer, start=room + 1):
            canvas.put(1, y, line, "faint")
