"""Drawing the score of a game of several deals: its totals in a row, or its whole sheet."""

from dataclasses import replace

from engines.scene import ScoreSheet
from engines.words import Message, Reader
from netgame.ui.console.canvas import Canvas
from netgame.ui.text import left_aligned, right_aligned, short_names, width

_BETWEEN = "   "
_SHORTEST_NAME, _LONGEST_NAME = 4, 24
_WIDEST_COLUMN = 12
_MOST_SIDES_IN_A_ROW = 5


def rows_for_totals(sheet: ScoreSheet | None) -> int:
    return -(-len(sheet.sides) // _MOST_SIDES_IN_A_ROW) if sheet else 0


def draw_totals(canvas: Canvas, sheet: ScoreSheet) -> None:
    """Names are cut so that every figure fits."""
    count = -(-len(sheet.sides) // rows_for_totals(sheet))
    for columns in range(_LONGEST_NAME, _SHORTEST_NAME - 1, -1):
        labels = short_names([side.label for side in sheet.sides], columns)
        texts = [replace(s, label=label).text for s, label in zip(sheet.sides, labels, strict=True)]
        rows = [_BETWEEN.join(texts[at : at + count]) for at in range(0, len(texts), count)]
        if max(map(width, rows)) <= canvas.width:
            break
    for y, row in enumerate(rows):
        canvas.centre(y, row, "marked")
        canvas.part(0, y, height=1).about("score")


def sheet_lines(
    sheet: ScoreSheet, read: Reader, columns: int, rows: int | None = None
) -> list[str]:
    """Make a row of each deal. The first deals share one, if there are too many for `rows`."""
    sides, count = sheet.sides, len(sheet.sides[0].deals)
    foot = [(read(Message("Total")), [str(side.total) for side in sides])]
    foot += [("", [side.note for side in sides])] if any(side.note for side in sides) else []
    shared = 0 if rows is None or count < rows - len(foot) else count - (rows - len(foot) - 2)
    shared = min(shared, count - 1) if min(shared, count - 1) > 1 else 0
    body = [(f"1-{shared}", [str(sum(side.deals[:shared])) for side in sides])] if shared else []
    body += [(str(n + 1), [str(side.deals[n]) for side in sides]) for n in range(shared, count)]
    heading = read(Message("Deal"))
    margin = max(width(label) for label, _ in [(heading, []), *body, *foot])
    room = max(_SHORTEST_NAME, min(_WIDEST_COLUMN, (columns - margin) // len(sides) - 2))
    table = [(heading, short_names([side.label for side in sides], room)), *body, *foot]
    widths = [max(width(cells[n]) for _, cells in table) + 2 for n in range(len(sides))]
    return [
        left_aligned(label, margin) + "".join(map(right_aligned, cells, widths))
        for label, cells in table
    ]
