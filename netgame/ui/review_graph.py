"""A review's graph in characters."""

from netgame.study.report import Graph
from netgame.ui.text import right_aligned, shorten

MARGIN = 6
SIGNS = {"inaccuracy": "·", "mistake": "?", "blunder": "▼"}


def frame_at(graph: Graph, column: int, columns: int) -> int:
    """The first frame that a column stands for. Columns count from the end of the margin."""
    return graph.first + column * (graph.last - graph.first + 1) // (columns - MARGIN)


def column_of(graph: Graph, at: int, columns: int) -> int:
    return -((graph.first - at) * (columns - MARGIN) // (graph.last - graph.first + 1))


def graph_lines(graph: Graph, columns: int, rows: int, *, is_ascii: bool = False) -> list[str]:
    """`rows` is odd. Bars rise or fall from the middle one, which has a sign for each fault.

    The graph's labels have been rendered.
    """
    half, count = rows // 2, columns - MARGIN
    grid = [["─" if y == half else " "] * count for y in range(rows)]
    starts = [min(column_of(graph, point.at, columns), count - 1) for point in graph.points]
    for point, start, end in zip(graph.points, starts, [*starts[1:], count], strict=False):
        halves = round(2 * half * abs(point.height)) or int(bool(point.height))
        for y in range(rows):
            out = half - y if point.height > 0 else y - half
            fill = min(2, halves - 2 * (out - 1)) if out > 0 else 0
            bar = " " if fill <= 0 else "█" if fill == 2 else "▄" if y < half else "▀"
            if y != half:
                grid[y][start:end] = bar * (end - start)
    for verdict, sign in SIGNS.items():
        for point, start in zip(graph.points, starts, strict=True):
            if point.verdict == verdict:
                grid[half][start] = sign
    labels = dict(zip((0, half, rows - 1), graph.labels, strict=True))
    lines = []
    for y, row in enumerate(grid):
        label, axis = shorten(labels.get(y, ""), MARGIN - 2), "┼" if y == half else "┤"
        lines.append(f"{right_aligned(label, MARGIN - 2)} {axis}{''.join(row)}".rstrip())
    return [line.translate(_TO_ASCII) for line in lines] if is_ascii else lines


_TO_ASCII = str.maketrans("█▄▀─┼┤·▼", "#.'-+|~v")
