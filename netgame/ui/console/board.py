"""Drawing rows of cups, at whatever size there is room for, and choosing among them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from engines.scene import STORE, Board, CupChoice, CupRow, Spot
from engines.words import Message, Voice, joined
from netgame.ui.console.canvas import Canvas
from netgame.ui.console.view import Clicks, neighbour
from netgame.ui.text import short_names, width

_FRAME_ROWS = 8  # Two rows of numbers, three of wood, two of counts, and the preview.
_NARROWEST_HEAP = 7
_WIDEST_CUP = 21
_MOST_BEAD_ROWS = 8


@dataclass(frozen=True, slots=True)
class BoardView:
    board: Board
    voice: Voice
    mirror: bool
    move: str | None
    """The legal move that the input line holds, if any."""
    bots: str = ""
    """This sentence has been rendered."""

    keys = (("←→", Message("cup")), ("Enter", Message("sow")))

    @property
    def heading(self) -> str:
        way = Message("Board (sow anticlockwise)" if self.mirror else "Board (sow clockwise)")
        return joined([way, self.bots.rstrip(".")], " ─ ")

    @property
    def summary(self) -> str:
        chosen = self.board.choices[0] if len(self.board.choices) == 1 else self._chosen
        return Message("Enter: {move}.", move=chosen.summary) if chosen else ""

    def wanted_rows(self, spare: int, columns: int) -> int:
        return _FRAME_ROWS + 2 * min(_MOST_BEAD_ROWS, max(2, (spare - _FRAME_ROWS) // 3))

    def across(self, step: int) -> str | None:
        moves = [choice.move for choice in self.board.choices][:: 1 if self.mirror else -1]
        return neighbour(moves, self.move, step)

    def draw(self, canvas: Canvas, clicks: Clicks) -> None:
        columns = len(self.board.near.cups) + 2
        inside = min(_WIDEST_CUP, (canvas.width - 1) // columns - 1)
        if inside < 3 or canvas.height < _FRAME_ROWS:
            self._draw_small(canvas, clicks)
            return
        bead_rows = min(_MOST_BEAD_ROWS, (canvas.height - _FRAME_ROWS) // 2)
        wide, tall = columns * (inside + 1) + 1, _FRAME_ROWS + 2 * bead_rows - 1
        area = canvas.part((canvas.width - wide) // 2, 0, wide, tall)
        self._draw_wood(area.part(0, 1), inside, bead_rows + 1)
        for column, spot in self._spots():
            x = column * (inside + 1) + 1
            if spot.cup == STORE:
                self._draw_store(area.part(x, 2, inside, tall - 4), spot)
                area.part(x, 2, inside, tall - 4).about(spot.topic)
                continue
            near = spot.seat == self.board.near.seat
            top = bead_rows + 4 if near else 2
            self._draw_contents(area.part(x, top, inside, bead_rows + 1), spot)
            area.part(x, tall - 1 if near else 0, inside).centre(0, *self._number(spot))
            area.part(x, top if near else 0, inside, bead_rows + 3).about(spot.topic)
            if near:
                area.part(x, top, inside).on_click(partial(clicks.choose, str(spot.cup)))
        self._draw_owners(area, inside)
        if self._chosen:
            canvas.centre(tall, self._chosen.preview, "marked")

    @property
    def _chosen(self) -> CupChoice | None:
        return next((choice for choice in self.board.choices if choice.move == self.move), None)

    def _spots(self) -> Iterator[tuple[int, Spot]]:
        """Each spot with its column, counting the left store as column 0."""
        near, far = self.board.near, self.board.far
        last = len(near.cups) + 1
        for cup in range(last):
            column = last - cup if cup else 0
            yield last - column if self.mirror else column, Spot(near.seat, cup)
            yield column if self.mirror else last - column, Spot(far.seat, cup)

    def _row(self, spot: Spot) -> CupRow:
        return self.board.near if spot.seat == self.board.near.seat else self.board.far

    def _beads(self, spot: Spot) -> int:
        row = self._row(spot)
        return row.store if spot.cup == STORE else row.cups[spot.cup - 1]

    def _number(self, spot: Spot) -> tuple[str, str]:
        chosen = self._chosen
        if chosen and spot == chosen.spot:
            return f"[{spot.cup}]", "chosen"
        if chosen and spot in chosen.marked:
            return f"({spot.cup})", "marked"
        playable = any(choice.spot == spot for choice in self.board.choices)
        star = "*" if spot == self.board.last_sown else " "
        return f" {spot.cup}{star}", "count" if playable else ""

    def _names(self, canvas: Canvas, columns: int) -> list[str]:
        return short_names([canvas.reader(self.voice.subject(seat)) for seat in (0, 1)], columns)

    def _draw_wood(self, canvas: Canvas, inside: int, cup_rows: int) -> None:
        cups = len(self.board.near.cups)
        across, gap = "─" * inside, " " * inside
        side = "│" + f"{gap}│" * (cups + 2)
        lines = [
            "┌" + "┬".join([across] * (cups + 2)) + "┐",
            *[side] * cup_rows,
            f"│{gap}├" + "┼".join([across] * cups) + f"┤{gap}│",
            *[side] * cup_rows,
            "└" + "┴".join([across] * (cups + 2)) + "┘",
        ]
        for y, line in enumerate(lines):
            canvas.put(0, y, line, "wood")

    def _draw_store(self, canvas: Canvas, spot: Spot) -> None:
        canvas.centre(0, self._names(canvas, canvas.width)[spot.seat], "name")
        self._draw_contents(canvas.part(0, 1), spot)

    def _draw_contents(self, canvas: Canvas, spot: Spot) -> None:
        """Beads, with their count on the last row."""
        beads, rows = self._beads(spot), canvas.height - 1
        crowded = beads > (canvas.width - 1) * rows > 0
        margin = 1 if canvas.width > 4 and not crowded else 0
        if canvas.width > _NARROWEST_HEAP + 2 and beads <= (_NARROWEST_HEAP + 1) // 2 * rows:
            margin = (canvas.width - _NARROWEST_HEAP) // 2
        room = canvas.width - margin - (margin if margin > 1 else 0)
        per_row, gap = (room + 1) // 2, " "
        if beads > per_row * rows:
            per_row, gap = room, ""
        shown = ["●"] * min(beads, per_row * rows)
        if beads > len(shown) > 0:
            shown[-1] = "+"
        style = "bead.near" if self._row(spot) is self.board.near else "bead.far"
        for y in range(rows):
            canvas.put(margin, y, gap.join(shown[y * per_row : (y + 1) * per_row]), style)
        x = canvas.put(margin, rows, str(beads), "count")
        if self._chosen and (drops := self._chosen.drops.get(spot)):
            gain = f"+{drops}"
            if x + len(gain) <= canvas.width:
                canvas.put(min(x + 1, canvas.width - len(gain)), rows, gain, "gain")

    def _draw_owners(self, area: Canvas, inside: int) -> None:
        """Each name stands where its row starts, and points the way that it sows."""
        names = self._names(area, inside - 1)
        far, near = names[self.board.far.seat], names[self.board.near.seat]
        rows = (area.height - 1, 0) if self.mirror else (0, area.height - 1)
        rightwards, leftwards = (near, far) if self.mirror else (far, near)
        area.put(0, rows[0], f"{rightwards} →", "name")
        area.put(area.width - width(leftwards) - 2, rows[1], f"← {leftwards}", "name")

    def _draw_small(self, canvas: Canvas, clicks: Clicks) -> None:
        """Numbers alone, in four rows, or in two if there are not four."""
        numbered = canvas.height >= 4
        step = 4 if canvas.width >= 4 * (len(self.board.near.cups) + 2) else 3
        for column, spot in self._spots():
            near = spot.seat == self.board.near.seat
            cell = canvas.part(column * step, 0, step)
            click = partial(clicks.choose, str(spot.cup)) if near and spot.cup != STORE else None
            style = "name" if spot.cup == STORE else "count"
            cell.put(0, near + numbered, f"{self._beads(spot):2}", style, click)
            if numbered and spot.cup != STORE:
                text, style = self._number(spot)
                cell.put(0, 3 if near else 0, text, style or "faint", click)
            cell.part(0, near * (1 + numbered), height=1 + numbered).about(spot.topic)
        if self._chosen:
            canvas.put(0, 4, self._chosen.preview, "marked")
