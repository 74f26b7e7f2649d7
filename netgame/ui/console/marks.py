"""Marking what a lesson points at, on a table that has been drawn."""

from collections.abc import Collection

from netgame.ui.console.canvas import Canvas

_HEAVY = dict(zip("┌┐└┘╭╮╰╯─│┬┴", "┏┓┗┛┏┓┗┛━┃┳┻", strict=True))


def mark(canvas: Canvas, topics: Collection[str]) -> None:
    """A plain frame is made heavy, and anything else is underlined, so no colour is needed."""
    rows = canvas.grid[canvas.top : canvas.top + canvas.height]
    places = [(row, x) for row in rows for x, cell in enumerate(row) if cell.topic in topics]
    framed = {row[x].topic for row, x in places if row[x].text == "│"}
    for row, x in places:
        cell = row[x]
        if cell.text in _HEAVY:
            row[x] = cell._replace(text=_HEAVY[cell.text], style="class:pointed")
        elif cell.topic not in framed and cell.text != " ":
            is_card = "suit" in cell.style  # It keeps its suit's colour.
            row[x] = cell._replace(style=f"class:pointed {cell.style * is_card} underline")
