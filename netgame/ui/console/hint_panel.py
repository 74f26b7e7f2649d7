"""The hint panel: each move with its score, unfolding into its scored replies."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from engines.bots.analysis import Rating
from netgame.hints import Path, after_moves
from netgame.table import Table
from netgame.ui.console.canvas import Canvas, shorten
from netgame.ui.console.card_art import put_sentence
from netgame.ui.text import wrap
from protocol.refusals import NotAllowed

_DEEPEST_INDENT = 4
_DEEPEST_LOOK = 60


@dataclass(frozen=True, slots=True)
class _Row:
    path: Path
    rating: Rating
    seat: int
    best: bool


class HintPanel:
    def __init__(self, table: Table, offer: Callable[[str], None]) -> None:
        self.is_open = False
        self._table = table
        self._offer = offer
        self._unfolded: set[Path] = set()
        self._at: Path | None = None
        self._trouble = ""

    @property
    def is_tree(self) -> bool:
        """Whether moves can be unfolded, as they can where nothing is hidden."""
        return self.is_open and self._table.match.deck is None

    @property
    def heading(self) -> str:
        match, others = self._table.match, self._table.others
        if len(others) == 1:
            return f"Hints ({shorten(match.name_of(*min(others)), 10)} is told)"
        return "Hints (all are told)" if others else "Hints"

    def show(self, path: Path) -> None:
        """Open at the position after some moves."""
        self.is_open, self._at = True, path or None
        self._unfolded.update(path[: n + 1] for n in range(len(path)))
        self.work()

    def close(self) -> None:
        self.is_open, self._table.hints.depth = False, None
        self._table.hints.forget()

    def position_changed(self) -> None:
        self._unfolded, self._at = set(), None
        self._table.hints.depth = None

    def work(self) -> None:
        """Ask for whatever is on show and not yet known."""
        table, self._trouble = self._table, ""
        if not self.is_open or table.seat not in table.match.to_move or table.driver.peer.pending:
            return
        try:
            for path in sorted({(), *self._unfolded}, key=len):
                table.hints.want(path)
        except NotAllowed as error:
            self._trouble = str(error)

    def step(self, down: int) -> None:
        if paths := [row.path for row in self._rows()]:
            index = paths.index(self._at) + down if self._at in paths else 0
            self._select(paths[max(0, min(index, len(paths) - 1))])

    def fold(self, path: Path | None = None) -> None:
        """Open a move to its replies, or fold them away."""
        if not (path := path or self._at or next((row.path for row in self._rows()), None)):
            return
        self._select(path)
        if path in self._unfolded:
            self._unfolded = {other for other in self._unfolded if other[: len(path)] != path}
        elif self.is_tree:
            self._unfolded.add(path)
            self.work()

    def press(self, key: str) -> None:
        if key == " ":
            self.fold()
        else:
            self._look(1 if key == "+" else -1)

    def _look(self, further: int) -> None:
        hints = self._table.hints
        reached = hints.depth or (analysis.depth if (analysis := hints.found(())) else 1)
        hints.depth = max(1, min(reached + further, _DEEPEST_LOOK))
        hints.forget()
        self.work()

    def draw(self, canvas: Canvas) -> None:
        table, rows = self._table, list(self._rows())
        if not rows:
            waiting = "Thinking ..." if table.hints.busy else "Hints come on your turn."
            for y, line in enumerate(wrap(self._trouble or waiting, canvas.width - 1)):
                canvas.put(1, y, line, "faint")
        elif self.is_tree:
            self._draw_tree(canvas, rows)
        else:
            for y, row in enumerate(rows):
                canvas.put(1, y, f"{row.rating.score:4.0%}", "count")
                put_sentence(canvas, 7, y, row.rating.move, "")
                canvas.part(0, y, height=1).on_click(partial(self._select, row.path))

    def _select(self, path: Path) -> None:
        self._at = path
        self._offer(path[0])

    def _rows(self, path: Path = ()) -> Iterator[_Row]:
        table = self._table
        if table.seat is None or not (analysis := table.hints.found(path)) or not analysis.moves:
            return
        seat = min(after_moves(table.match.state, path)[0].to_move) if self.is_tree else table.seat
        for index, rating in enumerate(analysis.moves):
            row = _Row((*path, rating.move), rating, seat, best=index == 0)
            yield row
            if row.path in self._unfolded:
                yield from self._rows(row.path)

    def _draw_tree(self, canvas: Canvas, rows: list[_Row]) -> None:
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
                f"{indent}{'▼' if row.path in self._unfolded else '►'} {who}{row.rating.move}{best}"
            )
            lead = row.rating.score if mine else -row.rating.score
            score = f"{lead:+g}" if lead else "0"
            text = f"{label:11}{score:>4}{'=' if row.rating.exact else ' '} {row.rating.reason}"
            style = "chosen" if row.path == self._at else ""
            canvas.put(1, y, shorten(text, canvas.width - 1), style, partial(self.fold, row.path))
        for y, line in enumerate(footer, start=room + 1):
            canvas.put(1, y, line, "faint")
