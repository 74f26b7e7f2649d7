"""Drawing a trick, with each card in front of whoever played it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engines.scene import CardTable, SeatCards, Trick, seat_topic
from engines.words import COMMA, Message, joined
from netgame.table.tricks import who_played, who_took
from netgame.ui.console import card_art
from netgame.ui.console.canvas import Canvas
from netgame.ui.console.card_art import SIZES, SMALL, Size
from netgame.ui.console.card_piles import Sources, draw_middle
from netgame.ui.console.card_seats import Seats
from netgame.ui.text import short_names, width, wrap

RING_ROWS = 1 + 2 * SMALL.rows
"""The least that has a row for the far seat, its card and the near one."""
_SIZES = SIZES[1:]
_SHORTEST_NAME = 4
_COLUMNS_FOR_A_SEAT = 22
_ROWS_FOR_FELT = 4
"""These are its two edges, a second row for the far seats, and a row for the near seat."""
_MOST_REMARK_ROWS = 3

_Pieces = list[tuple[str, str]]
"""Text, piece by piece, with each one's style."""


@dataclass(frozen=True, slots=True)
class TrickView:
    """The words of its table have been rendered."""

    cards: CardTable
    trick: Trick
    seats: Seats
    sources: Sources

    @property
    def _order(self) -> Sequence[SeatCards]:
        """List the seats clockwise from the near one, which for a watcher is the first."""
        near = self.cards.viewer or 0
        return (*self.cards.seats[near:], *self.cards.seats[:near])

    def least_rows(self, columns: int) -> int:
        """Count the rows that it takes with the seats side by side."""
        step = columns // len(self._order) - 1
        remarks = max(len(self._remark_lines(seat, step)) for seat in self._order)
        return 1 + min(remarks, _MOST_REMARK_ROWS) + SMALL.rows + bool(self.cards.centre)

    def wanted_rows(self, spare: int, columns: int) -> int:
        """It does not depend on what is said just now, so that the hand stays where it is."""
        for size in _SIZES:
            rows = RING_ROWS + 2 * (size.rows - SMALL.rows) + _ROWS_FOR_FELT + self._centre_rows
            if rows <= spare and self._fits_felt(columns):
                return rows
        return RING_ROWS + self._centre_rows

    @property
    def _centre_rows(self) -> int:
        """With two seats, the piles lie where a third would sit."""
        return bool(self.cards.centre) and len(self._order) > 2

    def draw(self, canvas: Canvas) -> None:
        """Put the seats round the trick if they fit, and else side by side."""
        rows = canvas.height - self._centre_rows
        has_felt = rows >= RING_ROWS + _ROWS_FOR_FELT and self._fits_felt(canvas.width)
        is_ring = has_felt or (rows >= RING_ROWS and self._fits_bare_ring(canvas.width))
        if self._centre_rows or (self.cards.centre and not is_ring):
            self._draw_centre(canvas.part(0, 0, height=1))
            canvas = canvas.part(0, 1)
        if is_ring:
            self._draw_ring(canvas, has_felt=has_felt)
        else:
            self._draw_side_by_side(canvas)

    def _fits_felt(self, columns: int) -> bool:
        return columns >= _COLUMNS_FOR_A_SEAT * max(4, len(self._order) - 1)

    def _fits_bare_ring(self, columns: int) -> bool:
        """Its one far row has room for all that is said of a single seat."""
        return len(self._order) <= 4 and columns >= 3 * _COLUMNS_FOR_A_SEAT

    def _draw_centre(self, canvas: Canvas) -> None:
        draw_middle(canvas, self.cards.centre, (), self.sources)

    def _draw_ring(self, canvas: Canvas, *, has_felt: bool) -> None:
        near, *others = self._order
        far = others[1:-1] if others[1:] else others
        spare = canvas.height - 1 - _ROWS_FOR_FELT * has_felt
        size = next(size for size in _SIZES if 2 * size.rows <= spare)
        top, middle = 3 if has_felt else 1, canvas.width // 2
        step = _COLUMNS_FOR_A_SEAT
        reach = max(step * (len(far) - 1) // 2, size.columns + 2) + size.columns // 2 + 1
        edge = reach + 2 + 3 * has_felt
        if has_felt:
            felt = canvas.part(middle - edge + 2, top - 1, 2 * edge - 3, 2 * size.rows + 2)
            felt.box("felt", card_art.ROUNDED)
        for place, seat in enumerate(far):
            x = middle + (2 * place - len(far) + 1) * step // 2
            columns = step - 1 if far[1:] else canvas.width
            label = canvas.part(x - columns // 2, 0, columns, top - has_felt)
            self._draw_label(label, seat, 0.5)
            self._draw_card(canvas.part(x - size.columns // 2, top), seat, size)
        y = top + (size.rows if far[1:] else size.rows // 2)
        left, right = canvas.part(0, y, middle - edge + 1), canvas.part(middle + edge, y)
        if others[1:]:
            self._draw_card(canvas.part(middle - reach + 1, y), others[0], size)
            self._draw_card(canvas.part(middle + reach - size.columns, y), others[-1], size)
            beside = size.rows // 2 - (size != SMALL)
            self._draw_label(left.part(0, beside, height=2 + has_felt), others[0], 1)
            self._draw_label(right.part(0, beside, height=2 + has_felt), others[-1], 0)
        else:
            self._draw_centre(canvas.part(0, top, left.width, 2 * size.rows - 1))
        self._draw_card(canvas.part(middle - size.columns // 2, top + size.rows), near, size)
        bottom = top + 2 * size.rows - 1
        if has_felt:
            self._draw_label(canvas.part(0, bottom + 2, height=1), near, 0.5)
            self._draw_caption(canvas.part(middle + edge, bottom + 1, height=1))
        else:
            gap = size.columns // 2 + 2
            self._draw_label(canvas.part(0, bottom, middle - gap + 1, 1), near, 1)
            self._draw_caption(canvas.part(middle + gap, bottom, height=1))

    def _draw_side_by_side(self, canvas: Canvas) -> None:
        step = min(canvas.width // len(self._order), 2 * _COLUMNS_FOR_A_SEAT)
        left = (canvas.width - step * len(self._order)) // 2
        card_rows = SMALL.rows if canvas.height >= 2 + SMALL.rows else 1
        label_rows = min(canvas.height - card_rows, 1 + _MOST_REMARK_ROWS)
        for place, seat in enumerate(self._order):
            column = canvas.part(left + place * step, 0, step - 1)
            self._draw_label(column.part(0, 0, height=label_rows), seat, 0.5)
            below = column.part((column.width - SMALL.columns) // 2, label_rows)
            if card_rows > 1:
                self._draw_card(below, seat, SMALL)
            elif card := dict(self.trick.cards).get(seat.seat):
                is_winner = seat.seat == self.trick.winner
                x = card_art.put_face(below, below.put(0, 0, " ["[is_winner], "marked"), 0, card)
                below.put(x, 0, "]" * is_winner, "marked")

    def _draw_card(self, canvas: Canvas, seat: SeatCards, size: Size) -> None:
        if (card := dict(self.trick.cards).get(seat.seat)) is None:
            canvas.put(size.columns // 2, size.rows // 2, "·", "faint")
            canvas.part(0, 0, *size).about("trick")
        elif seat.seat == self.trick.winner:
            card_art.draw_card(canvas, 0, card, "marked", card_art.DOUBLE, size)
        else:
            card_art.draw_card(canvas, 0, card, size=size)

    def _draw_caption(self, canvas: Canvas) -> None:
        """Say who took the trick, or else who led to it."""
        voice, trick = self.seats.voice, self.trick
        for columns in range(canvas.width, _SHORTEST_NAME, -2) if trick.cards else ():
            short = replace(voice, names=short_names(voice.names, columns))
            words = canvas.reader(who_took(trick, short) or who_played(trick, short)[0])
            if width(words) <= canvas.width:
                style = "faint" if trick.winner is None else "marked"
                card_art.put_sentence(canvas, 0, 0, words, style, voice.names)
                return

    def _remark_lines(self, seat: SeatCards, columns: int) -> list[str]:
        """Break them at their commas if that will do, so that a figure stays with its word."""
        read = self.seats.reader
        remarks, comma = read(joined(self.cards.remarks_on(seat), COMMA)), read(COMMA)
        if width(remarks) <= columns:
            return [remarks] if remarks else []
        parts = remarks.replace(comma, f"{comma.rstrip()}\n").split("\n")
        lines = [line for part in parts for line in wrap(part, columns)]
        return lines if len(lines) <= _MOST_REMARK_ROWS else wrap(remarks, columns)

    def _draw_label(self, canvas: Canvas, seat: SeatCards, leaning: float) -> None:
        """It leans from 0, on the left, to 1. A name is cut before what is said of the seat is."""
        lines = self._remark_lines(seat, canvas.width)
        rows: list[_Pieces] = [[(line, "note")] for line in lines]
        if len(lines) < canvas.height:
            rows.insert(0, self._name(seat.seat, canvas.width))
        else:
            said = " · " + " ".join(lines)
            rows = [[*self._name(seat.seat, canvas.width - width(said)), (said, "note")]]
        for y, row in enumerate(rows):
            x = start = max(0, int((canvas.width - sum(width(text) for text, _ in row)) * leaning))
            for text, style in row:
                x = canvas.put(x, y, text, style)
            canvas.about_span(start, x, y, seat_topic(seat.seat))

    def _name(self, seat: int, columns: int) -> _Pieces:
        seats, read = self.seats, self.seats.reader
        mark = "►" * (seat in seats.due)
        away = f" ○ {read(Message('away'))}" if seat in seats.away else ""
        if columns - width(mark + away) < _SHORTEST_NAME:
            away = away[:2]
        room = max(_SHORTEST_NAME, columns - width(mark + away))
        level = seats.levels[seat]
        bot = read(seats.bot_label(level, room)) if level else ""
        return [
            (mark, "mood.act"),
            (seats.short(room)[seat], seats.name_style(seat)),
            (away, "mood.trouble"),
            (f" {bot}".rstrip(), "faint"),
        ]
