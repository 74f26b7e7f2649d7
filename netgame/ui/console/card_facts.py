"""Drawing a card table's facts, such as trumps and the score, in as many rows as they need."""

from collections.abc import Sequence

from engines.scene import Fact
from netgame.ui.console.canvas import Canvas
from netgame.ui.text import width, wrap

_BETWEEN = " · "


def rows_for_facts(facts: Sequence[Fact], columns: int) -> int:
    return len(_rows(facts, columns))


def draw_facts(canvas: Canvas, facts: Sequence[Fact]) -> Canvas:
    """Draw them along the top, and return what is left below."""
    rows = _rows(facts, canvas.width)
    for y, row in enumerate(rows):
        x = (canvas.width - _width(row)) // 2
        for index, fact in enumerate(row):
            x = canvas.put(x, y, _BETWEEN if index else "", "faint")
            start, x = x, canvas.put(x, y, fact.text, "marked" if fact.is_stressed else "")
            canvas.about_span(start, x, y, fact.name)
    return canvas.part(0, len(rows))


def _rows(facts: Sequence[Fact], columns: int) -> list[list[Fact]]:
    rows: list[list[Fact]] = []
    for place, fact in enumerate(facts):
        for line in wrap(fact.text, columns):
            piece = Fact(line, fact.is_stressed, name=fact.topic(place))
            if rows and _width([*rows[-1], piece]) <= columns:
                rows[-1].append(piece)
            else:
                rows.append([piece])
    return rows


def _width(row: Sequence[Fact]) -> int:
    return width(_BETWEEN.join(fact.text for fact in row))
