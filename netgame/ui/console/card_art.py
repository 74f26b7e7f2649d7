"""Drawing single cards: as boxes, as a few characters, and inside a sentence."""

import re
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from engines.cards import CARDS, Card, Face
from engines.words import Catalogue
from netgame.language import SYMBOLS, with_symbol
from netgame.ui.console.canvas import Canvas, Click


class Size(NamedTuple):
    columns: int
    rows: int


SIZES = (Size(13, 9), Size(9, 7), Size(7, 5), Size(5, 3))
SMALL = SIZES[-1]
OVERLAPPED = SMALL.columns - 1
"""The least of a card that can be read."""
ROUNDED = "╭─╮│╰╯"
SINGLE, OVERLAPPING, DOUBLE = "┌─┐│└┘", "┬─┐│┴┘", "╔═╗║╚╝"

_CARD_IN_TEXT = re.compile(r"\b((?:10|\w)[♣♦♥♠]|(?:10|[2-9JQKA])[CDHS]|X[RB])(?!\w)")


@cache
def _cards(catalogue: Catalogue | None) -> dict[str, Card]:
    return {**CARDS, **{with_symbol(card, catalogue): card for card in CARDS.values()}}


def face_text(canvas: Canvas, face: Face) -> str:
    return "▒▒" if face is None else with_symbol(face, canvas.reader.catalogue)


def face_style(face: Face) -> str:
    if face is None:
        return "back"
    return f"{'suit.red' if face.suit in 'DHR' else 'suit.black'},suit-{face.suit.lower()}"


def draw_card(
    canvas: Canvas, x: int, face: Face, frame: str = "card", lines: str = SINGLE, size: Size = SMALL
) -> None:
    card, style = canvas.part(x, 0, *size), face_style(face)
    card.box(frame, lines)
    if face is None:
        for y in range(1, size.rows - 1):
            card.put(1, y, "▒" * (size.columns - 2), style)
    elif size == SMALL:
        card.put(1, 1, face_text(canvas, face).rjust(3), style)
    else:
        card.put(1, 1, text := face_text(canvas, face), style)
        card.put(size.columns // 2, size.rows // 2, SYMBOLS.get(face.suit, "*"), style)
        card.put(size.columns - 1 - len(text), size.rows - 2, text, style)
    if face:
        card.about(str(face))


def put_face(
    canvas: Canvas, x: int, y: int, face: Face, extra: str = "", click: Click | None = None
) -> int:
    end = canvas.put(
        x, y, face_text(canvas, face), f"{face_style(face)},{extra}".rstrip(","), click
    )
    if face:
        canvas.about_span(x, end, y, str(face))
    return end


def put_sentence(
    canvas: Canvas, x: int, y: int, text: str, style: str, names: Collection[str] = ()
) -> None:
    """Write text with its cards in their suits' symbols and colours. A player may be called JD."""
    cards = _cards(canvas.reader.catalogue)
    for index, piece in enumerate(_CARD_IN_TEXT.split(text)):
        card = cards.get(piece) if index % 2 and piece not in names else None
        x = put_face(canvas, x, y, card) if card else canvas.put(x, y, piece, style)
