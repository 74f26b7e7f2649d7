"""Drawing the other seats of a card table: in a row, or round it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial

from engines.scene import CardTable, SeatCards, seat_topic
from engines.words import COMMA, Message, Reader, Voice, joined
from netgame.ui.console import card_art
from netgame.ui.console.canvas import Canvas
from netgame.ui.console.card_piles import put_piles
from netgame.ui.text import short_names, shorten, width, wrap

SEAT_ROWS = 3
_NARROWEST_SEAT = 24
"""A seat with fewer columns than this needs a second row for what is said of it."""
_AT_EACH_SIDE = {0: 0, 1: 0, 6: 2}
_BOT_LABELS = (
    partial(Message, "(bot, {level})"),
    partial(Message, "({level})"),
    partial(Message, "(bot)"),
    partial(Message, "bot"),
)


def rows_for_seats(cards: CardTable, columns: int) -> int:
    """It does not depend on what is said just now, so that the hand stays where it is."""
    return SEAT_ROWS + (columns < _NARROWEST_SEAT * len(cards.others))


@dataclass(frozen=True, slots=True)
class Seats:
    """Who is at the table, beyond what its scene says."""

    voice: Voice
    reader: Reader
    levels: Sequence[str | None]
    due: Collection[int] = ()
    away: Collection[int] = ()

    def short(self, columns: int) -> list[str]:
        return short_names([self.name(seat) for seat in range(len(self.levels))], columns)

    def name(self, seat: int) -> str:
        return self.reader(self.voice.subject(seat))

    def name_style(self, seat: int) -> str:
        return "name,chosen" if seat in self.due else "name"

    def draw_row(self, canvas: Canvas, cards: CardTable) -> None:
        seats = cards.others
        for index, seat in enumerate(seats):
            step = canvas.width // len(seats)
            self._draw(canvas.part(index * step, 0, step - (len(seats) > 1)), cards, seat)

    def draw_round(self, canvas: Canvas, cards: CardTable) -> Canvas:
        """Clockwise from the viewer's left, round a table whose top is returned."""
        seats = cards.others
        count = _AT_EACH_SIDE.get(len(seats), 1)
        margin = max(20, canvas.width // 6) if count else canvas.width // 12
        table = canvas.part(margin, SEAT_ROWS, canvas.width - 2 * margin)
        table.box("felt", card_art.ROUNDED)
        top = seats[count : len(seats) - count]
        for index, seat in enumerate(top):
            step = table.width // len(top)
            columns = min(step - 1, 40 if seat.piles else 24)
            x = margin + index * step + (step - columns) // 2 + 3
            self._draw(canvas.part(x, 0, columns, SEAT_ROWS), cards, seat)
        sides = [(1, seats[:count][::-1]), (margin + table.width + 2, seats[len(seats) - count :])]
        for x, side in sides:
            for index, seat in enumerate(side):
                step = table.height // count
                y = SEAT_ROWS + index * step + (step - SEAT_ROWS) // 2
                self._draw(canvas.part(x, y, margin - 2, min(step, SEAT_ROWS + 1)), cards, seat)
        return table.part(2, 1, table.width - 4, table.height - 2)

    def bot_label(self, level: str, columns: int) -> str:
        """Choose the fullest that fits beside every bot's name, so that all are marked alike."""
        bots = [bot for bot in zip(self.short(columns), self.levels, strict=True) if bot[1]]
        for label in _BOT_LABELS:
            if all(width(f"{name} {self.reader(label(level=n))}") <= columns for name, n in bots):
                return label(level=level)
        return ""

    def _draw(self, column: Canvas, cards: CardTable, seat: SeatCards) -> None:
        self._draw_words(column, cards, seat)
        column.about(seat_topic(seat.seat))

    def _draw_words(self, column: Canvas, cards: CardTable, seat: SeatCards) -> None:
        count = self.reader(Message(("{n} card", "{n} cards"), n=len(seat.hand)))
        away = f" ○ {self.reader(Message('away'))}" if seat.seat in self.away else ""
        name = self.short(max(4, column.width - width(away)))[seat.seat]
        x = column.put(0, 0, name, self.name_style(seat.seat))
        if away:
            x = column.put(x + 1, 0, away.lstrip(), "mood.trouble")
        if column.height == 1:
            column.put(x + 1, 0, str(len(seat.hand)))
            return
        if level := self.levels[seat.seat]:
            label = self.bot_label(level, column.width)
            x = column.put(x + bool(label), 0, label, "faint")
        remarks = self.reader(joined(cards.remarks_on(seat), COMMA))
        pieces = [remarks] if width(remarks) <= column.width else cards.remarks_on(seat)
        lines = [line for each in pieces if each for line in wrap(self.reader(each), column.width)]
        if not seat.piles and len(lines) > column.height - 2:
            self._draw_briefly(column.part(0, 1), len(seat.hand), remarks)
            return
        backs = max(0, min(len(seat.hand), column.width - width(count) - 1))
        end = column.put(column.put(0, 1, "▒" * backs, "back") + (backs > 0), 1, count)
        if seat.piles:
            column.put(x + 2, 0, shorten(remarks, column.width), "note")
            put_piles(column, *((0, 2) if column.height > 2 else (end + 3, 1)), seat, {})
            return
        for y, line in enumerate(lines, start=2):
            column.put(0, y, line, "note")

    def _draw_briefly(self, canvas: Canvas, cards: int, remarks: str) -> None:
        """The hand shrinks to one back and a number, to leave the rest for the remarks."""
        hand = f"▒{cards}"
        for y, line in enumerate(wrap(f"{hand} {remarks}", canvas.width)):
            canvas.put(0, y, line, "note")
        canvas.put(canvas.put(0, 0, hand[0], "back"), 0, hand[1:])
