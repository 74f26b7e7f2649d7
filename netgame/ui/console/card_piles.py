"""Drawing the piles of a card table."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

from engines.cards import Card
from engines.scene import Pile, SeatCards
from netgame.ui.console import card_art
from netgame.ui.console.canvas import Canvas, Click
from netgame.ui.console.card_art import OVERLAPPED, SIZES, SMALL, Size
from netgame.ui.text import width

Sources = Mapping[tuple[str, int | None], Click]
"""What a click does on each pile, or on one of its faces."""


def draw_middle(
    canvas: Canvas, piles: Sequence[Pile], targets: Collection[Card], sources: Sources
) -> None:
    """With the largest cards that fit."""
    for size in SIZES:
        for step in (size.columns, OVERLAPPED) if size != SMALL else (OVERLAPPED,):
            widths = [max(width(pile.label), _span(pile, size, step)) for pile in piles]
            spare = canvas.width - sum(widths)
            if size.rows < canvas.height and spare >= len(piles) - 1:
                gap = min(6, spare // max(1, len(piles) - 1))
                x = (spare - gap * (len(piles) - 1)) // 2
                y = (canvas.height - size.rows - 1) // 2
                for at, (pile, columns) in enumerate(zip(piles, widths, strict=True)):
                    place = canvas.part(x, y, columns, size.rows + 1)
                    _draw_pile(place, pile, targets, size, step)
                    place.about(pile.topic(at))
                    if click := sources.get((pile.name, None)):
                        place.on_click(click)
                    x += columns + gap
                return
    _flow_piles(canvas, piles, targets)


def _step(pile: Pile, step: int) -> int:
    return step if pile.spread else OVERLAPPED


def _span(pile: Pile, size: Size, step: int) -> int:
    return _step(pile, step) * (max(1, len(pile.faces)) - 1) + size.columns


def _draw_pile(place: Canvas, pile: Pile, targets: Collection[Card], size: Size, step: int) -> None:
    left, step = (place.width - _span(pile, size, step)) // 2, _step(pile, step)
    if not pile.faces:
        place.part(left, 0, *size).box("faint")
    faces = list(enumerate(pile.faces))
    if size == SMALL:  # Targets go last, so that no neighbour covers their frame.
        faces.sort(key=lambda each: each[1] in targets)
    for index, face in faces:
        lines = card_art.OVERLAPPING if index and step < size.columns else card_art.SINGLE
        style = ("marked", card_art.DOUBLE) if face in targets else ("card", lines)
        card_art.draw_card(place, left + step * index, face, *style, size)
    place.centre(size.rows, pile.label, "marked" if set(targets) & set(pile.faces) else "")


def put_piles(canvas: Canvas, x: int, y: int, seat: SeatCards, sources: Sources) -> None:
    for at, pile in enumerate(seat.piles):
        if pile.faces:
            start, x = x, canvas.put(x, y, pile.label, "faint")
            for place, face in enumerate(pile.faces):
                click = sources.get((pile.name, place))
                x = card_art.put_face(canvas, x + 1, y, face, click=click)
            canvas.about_span(start, x, y, pile.topic(at, seat.seat))
            x += 2


def _flow_piles(canvas: Canvas, piles: Sequence[Pile], targets: Collection[Card]) -> None:
    """The middle of the table as running text, when its cards have no room to be drawn."""
    groups = [list(group) for _, group in groupby(piles, lambda pile: pile.label)]
    x, y = 0, 0
    for index, group in enumerate(groups):
        faces = [[face for face in pile.faces if face] for pile in group]
        if index and any(faces) and canvas.height - y > 2:
            x, y = 0, y + 1
        if x + width(group[0].label) + 4 > canvas.width:
            x, y = 0, y + 1
        start, x = x, canvas.put(x, y, group[0].label, "label") + 1
        canvas.about_span(start, x, y, group[0].topic(piles.index(group[0])))
        for pile in faces:
            paired = len(pile) == 2 and len(group) > 1
            for place, face in enumerate(pile):
                if not (paired and place) and x + (7 if paired else 3) > canvas.width:
                    x, y = 2, y + 1
                x = card_art.put_face(canvas, x, y, face, "chosen" if face in targets else "")
                x = canvas.put(x, y, "/" if paired and not place else " ", "faint")
        x += 2
