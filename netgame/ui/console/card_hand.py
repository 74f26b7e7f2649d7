"""Drawing the viewer's hand, to choose from."""

from dataclasses import dataclass

from engines.cards import Face
from netgame.ui.console import card_art
from netgame.ui.console.canvas import Canvas, Click
from netgame.ui.console.view import Clicks
from netgame.view.staging import Staging

_NEW = "▼"
"""This marks a card that has just been passed to the viewer."""


@dataclass(frozen=True, slots=True)
class HandView:
    staging: Staging
    clicks: Clicks

    def draw(self, canvas: Canvas) -> None:
        """With the largest cards that fit, overlapped if need be."""
        count = len(self.staging.row)
        for size in card_art.SIZES:
            step = min(size.columns + 1, (canvas.width - size.columns) // max(1, count - 1))
            if size.rows < canvas.height and step >= card_art.OVERLAPPED:
                self._draw_fan(canvas, size, step)
                return
        self._draw_rows(canvas)

    def _mark(self, face: Face) -> tuple[str, str]:
        """What says, without colour, that a card can be played or added, or only at a cost."""
        staging = self.staging
        if face in staging.addable:
            return "+", "gain"
        if face in staging.lit:
            return "•", "playable"
        return ("!", "faint") if face in staging.playable else (" ", "")

    def _under_cursor(self, face: Face) -> bool:
        return bool(self.staging.line) and face is not None and face == self.staging.cursor.at

    def _draw_fan(self, canvas: Canvas, size: card_art.Size, step: int) -> None:
        staging = self.staging
        left = (canvas.width - step * (len(staging.row) - 1) - size.columns) // 2
        faces = list(enumerate(staging.row))
        if size == card_art.SMALL:
            faces.sort(key=lambda each: each[1] in staging.lifted)
        for index, face in faces:
            x = left + step * index
            lines = card_art.OVERLAPPING if index and step < size.columns else card_art.SINGLE
            style = "playable" if face in staging.lit else "card"
            frame = ("marked", card_art.DOUBLE) if face in staging.lifted else (style, lines)
            card_art.draw_card(canvas, x, face, *frame, size)
            mark = ("▲", "marked") if self._under_cursor(face) else self._mark(face)
            canvas.put(x + min(step, size.columns) // 2, size.rows, *mark)
            if face in staging.table.received:
                canvas.put(x + 1, 0, _NEW, "gain")
            if face:
                place = canvas.part(x, 0, size.columns, size.rows + 1)
                place.about(str(face))
                place.on_click(self._click(face))

    def _draw_rows(self, canvas: Canvas) -> None:
        """For a hand too large to fan out. It scrolls to keep the cursor in sight."""
        staging = self.staging
        per_row = max(1, canvas.width // card_art.SMALL.columns)
        at = next((n for n, face in enumerate(staging.row) if self._under_cursor(face)), 0)
        first_row = max(0, at // per_row - canvas.height + 1)
        for index, face in enumerate(staging.row):
            x, y = card_art.SMALL.columns * (index % per_row), index // per_row - first_row
            click = self._click(face)
            staged = face in staging.lifted
            x = canvas.put(
                x + 3 - len(card_art.face_text(canvas, face)),
                y,
                *(("[", "marked") if staged else self._mark(face)),
            )
            x = card_art.put_face(
                canvas, x, y, face, "chosen" if self._under_cursor(face) else "", click
            )
            canvas.put(x, y, "]" if staged else _NEW * (face in staging.table.received), "marked")

    def _click(self, face: Face) -> Click | None:
        """A card that makes no move is no button, so a click on it is told why."""
        if not (face and face in self.staging.playable):
            return None
        return lambda: self.clicks.offer(self.staging.toggle(face))
