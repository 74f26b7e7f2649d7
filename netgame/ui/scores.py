"""Standings as lines of text."""

from collections.abc import Iterable, Sequence

from engines.words import Message, Reader
from netgame.ui.text import left_aligned, right_aligned, width
from netgame.view.screen import Standing


def standing_lines(rows: Sequence[Standing], reader: Reader) -> list[str]:
    headings = [reader(word) for word in (Message("Won"), Message("Drew"), Message("Lost"))]
    lines = _columns(headings, [(r.name, [r.wins, r.draws, r.losses]) for r in rows])
    notes = ["", *(row.note for row in rows)]
    return [f"{line}  {note}".rstrip() for line, note in zip(lines, notes, strict=True)]


def _columns(headings: Sequence[str], rows: Sequence[tuple[str, Iterable[object]]]) -> list[str]:
    margin = max(width(name) for name, _ in [("", ()), *rows])
    return [
        left_aligned(name, margin)
        + "".join(
            f"  {right_aligned(str(cell), width(top))}"
            for cell, top in zip(cells, headings, strict=True)
        )
        for name, cells in [("", headings), *rows]
    ]
