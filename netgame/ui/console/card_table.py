"""Drawing any card game's table: the other seats, the middle, and the viewer's hand."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from engines.cards import Card, spelled
from engines.scene import CardTable, Face, Pile, SeatCards
from engines.words import Voice, counted
from netgame.ui.console import card_art
from netgame.ui.console.canvas import Canvas, shorten
from netgame.ui.console.view import Clicks, Keys
from netgame.ui.text import width, wrap
from netgame.view.display import in_order
from netgame.view.staging import Staging

_SEAT_ROWS, _MIDDLE_ROWS, _HAND_ROWS = 3, 4, 5
_OVERLAPPED = card_art.CARD_WIDTH - 1


@dataclass(frozen=True, slots=True)
class CardView:
    staging: Staging
    voice: Voice
    title: str
    away: Collection[int]
    over: bool

    @property
    def _cards(self) -> CardTable:
        return self.staging.table

    @property
    def _others(self) -> list[SeatCards]:
        """Clockwise from the viewer's left."""
        seats, viewer = self._cards.seats, self._cards.viewer
        return [*seats] if viewer is None else [*seats[viewer + 1 :], *seats[:viewer]]

    @property
    def heading(self) -> str:
        banner = f"♠ ♥ {self.title.upper()} ♦ ♣"
        viewer = [] if self._cards.viewer is None else [self._cards.viewer]
        order = [*viewer, *(seat.seat for seat in self._others)]
        lead, room = (f"{banner} ─ ", 9) if len(order) < 5 else ("", 73 // len(order) - 3)
        names = {seat: shorten(self.voice.subject(seat), room) for seat in order}
        if sides := self._cards.sides:
            ours_first = sorted(sides, key=lambda side: order[0] not in side)
            teams = (" + ".join(names[s] for s in order if s in side) for side in ours_first)
            return f"{lead}{' v '.join(teams)}"
        arrow = " ← " if self._cards.is_reversed else " → "
        return f"{lead}{arrow.join(names.values())}" if len(order) > 2 else banner

    @property
    def keys(self) -> Keys:
        staging = self.staging
        keys = [("←→", "card")]
        if len(staging.alternatives) > 1:
            keys.append(("↑↓", "other way"))
        if any(len(choice.cards) > 1 for choice in self._cards.choices):
            keys.append(("Space", "stage"))
        routines = {choice.routine: choice.move for choice in self._cards.choices}
        if "repeat" in routines:
            keys.append(("^R", f"{routines['repeat']} till one fits"))
        if "pass" in routines:
            keys.append(("^P", routines["pass"]))
        return [*keys, ("Enter", "play"), ("^O", "sort")]

    @property
    def summary(self) -> str:
        staging, words = self.staging, []
        chosen = staging.chosen
        if not staging.line and len(self._cards.choices) == 1:
            chosen = self._cards.choices[0]
        if chosen:
            words.append(f"Enter {chosen.summary}.")
        if 0 < len(staging.addable) <= 5:
            words.append(f"You can add {spelled(sorted(staging.addable))}.")
        return " ".join(words)

    def wanted_rows(self, spare: int, columns: int) -> int:
        if self.over:
            return len(self._ending(columns)) + _MIDDLE_ROWS
        rows = _SEAT_ROWS + _MIDDLE_ROWS + _HAND_ROWS
        return rows + (3 if spare >= rows + 6 else 0)

    def across(self, step: int) -> str | None:
        return self.staging.across(step)

    def draw(self, canvas: Canvas, clicks: Clicks) -> None:
        canvas = canvas.part(1, 0, canvas.width - 2)
        if self.over:
            lines = self._ending(canvas.width + 2)
            roomy = canvas.height >= len(lines) + _MIDDLE_ROWS
            if roomy:
                self._draw_middle(canvas.part(0, 0, height=_MIDDLE_ROWS))
            for y, line in enumerate(lines, start=_MIDDLE_ROWS if roomy else 0):
                card_art.put_sentence(canvas, 0, y, line, "", self.voice.names)
            return
        full = _SEAT_ROWS + _MIDDLE_ROWS + _HAND_ROWS
        gap = 1 if canvas.height >= full + 3 else 0
        seat_rows, middle_rows = (_SEAT_ROWS, _MIDDLE_ROWS) if canvas.height >= full else (2, 2)
        if canvas.height < 7:
            seat_rows = 1 if canvas.height > 4 else 0
        self._draw_seats(canvas.part(0, gap, height=seat_rows))
        self._draw_middle(canvas.part(0, seat_rows + 2 * gap, height=middle_rows))
        self._draw_own(canvas.part(0, seat_rows + middle_rows + 3 * gap), clicks)

    def _ending(self, columns: int) -> list[str]:
        """Every hand, and the score."""
        lines, tally = [], " ".join(self._cards.tally)
        for seat in self._cards.seats:
            parts = [_listing(in_order(seat.hand, self.staging.by_suit)) or "no cards"]
            parts += [f"{pile.label}: {_listing(pile.faces)}" for pile in seat.piles if pile.faces]
            named = self.voice.subject(seat.seat) in tally
            if named and all(str(card) in tally.split() for card in seat.hand):
                parts = parts[1:]  # The tally shows this hand already.
            if parts:
                lines.append(f"{self.voice.subject(seat.seat)}: {'; '.join(parts)}")
        return [
            row for line in [*lines, *self._cards.tally] for row in wrap(line, columns - 2, "  ")
        ]

    def _draw_seats(self, canvas: Canvas) -> None:
        others = self._others
        for index, seat in enumerate(others):
            step = canvas.width // len(others)
            column = canvas.part(index * step, 0, step - 1 if len(others) > 1 else step)
            count = counted(len(seat.hand), "card")
            note = seat.note or ("partner" if self._cards.is_partner(seat.seat) else "")
            away = seat.seat in self.away
            name = shorten(self.voice.subject(seat.seat), max(4, column.width - (7 if away else 0)))
            x = column.put(0, 0, name, "name")
            if away:
                x = column.put(x + 1, 0, "○ away", "mood.trouble")
            if column.height == 1:
                column.put(x + 1, 0, str(len(seat.hand)))
                continue
            backs = min(len(seat.hand), column.width - len(count) - 1)
            end = column.put(column.put(0, 1, "▒" * backs, "back") + (backs > 0), 1, count)
            beside = bool(seat.piles) or column.height < 3
            column.put(*((x + 2, 0) if beside else (0, 2)), shorten(note, column.width), "note")
            _put_piles(column, *((0, 2) if column.height > 2 else (end + 3, 1)), seat.piles)

    def _draw_middle(self, canvas: Canvas) -> None:
        piles, chosen = self._cards.centre, self.staging.chosen
        targets = chosen.targets if chosen else ()
        widths = [max(width(p.label), _OVERLAPPED * max(1, len(p.faces)) + 1) for p in piles]
        spare = canvas.width - sum(widths)
        if canvas.height < _MIDDLE_ROWS or spare < len(piles) - 1:
            _flow_piles(canvas, piles, targets)
            return
        gap = min(6, spare // max(1, len(piles) - 1))
        x = (spare - gap * (len(piles) - 1)) // 2
        for pile, columns in zip(piles, widths, strict=True):
            place = canvas.part(x, 0, columns)
            left = (columns - _OVERLAPPED * max(1, len(pile.faces)) - 1) // 2
            if not pile.faces:
                place.part(left, 0, card_art.CARD_WIDTH, 3).box("faint")
            # Targets go last, so that no neighbour covers their frame.
            for index, face in sorted(enumerate(pile.faces), key=lambda each: each[1] in targets):
                lines = card_art.OVERLAPPING if index else card_art.SINGLE
                style = ("marked", card_art.DOUBLE) if face in targets else ("card", lines)
                card_art.draw_card(place, left + _OVERLAPPED * index, face, *style)
            place.centre(3, pile.label, "marked" if set(targets) & set(pile.faces) else "")
            x += columns + gap

    def _draw_own(self, canvas: Canvas, clicks: Clicks) -> None:
        staging, viewer = self.staging, self._cards.viewer
        if viewer is None:
            return
        own = self._cards.seats[viewer]
        x = canvas.put(0, 0, shorten(self.voice.subject(viewer), 12), "name")
        x = canvas.put(x + 2, 0, own.note, "note") + (2 if own.note else 0)
        _put_piles(canvas, x, 0, own.piles)

        buttons = [(move, partial(clicks.choose, move)) for move in staging.buttons]
        if staging.chosen and staging.chosen.cards:
            buttons.insert(0, ("Play", partial(clicks.choose, staging.line)))
        x = canvas.width - sum(len(label) + 3 for label, _ in buttons)
        for label, click in buttons:
            style = "chosen" if label in ("Play", staging.move) else "key"
            x = canvas.put(canvas.put(x, 0, " "), 0, f"[{label}]", style, click)

        area, count = canvas.part(0, 1), len(staging.row)
        fitting = (
            s
            for s in (card_art.CARD_WIDTH + 1, card_art.CARD_WIDTH, _OVERLAPPED)
            if s * count + 1 <= area.width
        )
        if area.height >= 4 and (step := next(fitting, None)):
            self._draw_fan(area, step, clicks)
        else:
            self._draw_rows(area, clicks)

    def _mark(self, face: Face) -> tuple[str, str]:
        """What says, without colour, that a card can be played or added."""
        staging = self.staging
        if face in staging.addable:
            return "+", "gain"
        return ("•", "playable") if face in staging.playable else (" ", "")

    def _under_cursor(self, face: Face) -> bool:
        return bool(self.staging.line) and face is not None and face == self.staging.cursor.at

    def _draw_fan(self, canvas: Canvas, step: int, clicks: Clicks) -> None:
        staging = self.staging
        left = (canvas.width - step * (len(staging.row) - 1) - card_art.CARD_WIDTH) // 2
        for index, face in sorted(
            enumerate(staging.row), key=lambda each: each[1] in staging.staged
        ):
            x = left + step * index
            lines = card_art.OVERLAPPING if index and step == _OVERLAPPED else card_art.SINGLE
            if face in staging.staged:
                card_art.draw_card(canvas, x, face, "marked", card_art.DOUBLE)
            else:
                card_art.draw_card(
                    canvas, x, face, "playable" if face in staging.playable else "card", lines
                )
            canvas.put(
                x + 2, 3, *(("▲", "marked") if self._under_cursor(face) else self._mark(face))
            )
            if face:
                canvas.part(x, 0, card_art.CARD_WIDTH, 4).on_click(
                    partial(self._click, face, clicks)
                )

    def _draw_rows(self, canvas: Canvas, clicks: Clicks) -> None:
        """For a hand too large to fan out. It scrolls to keep the cursor in sight."""
        staging = self.staging
        per_row = max(1, canvas.width // card_art.CARD_WIDTH)
        at = next((n for n, face in enumerate(staging.row) if self._under_cursor(face)), 0)
        first_row = max(0, at // per_row - canvas.height + 1)
        for index, face in enumerate(staging.row):
            x, y = card_art.CARD_WIDTH * (index % per_row), index // per_row - first_row
            click = partial(self._click, face, clicks) if face else None
            staged = face in staging.staged
            x = canvas.put(
                x + 3 - len(card_art.face_text(face)),
                y,
                *(("[", "marked") if staged else self._mark(face)),
            )
            x = card_art.put_face(
                canvas, x, y, face, "chosen" if self._under_cursor(face) else "", click
            )
            canvas.put(x, y, "]" if staged else "", "marked")

    def _click(self, card: Card, clicks: Clicks) -> None:
        clicks.offer(self.staging.toggle(card))


def _listing(faces: Sequence[Face]) -> str:
    return " ".join(str(face or "▒▒") for face in faces)


def _put_piles(canvas: Canvas, x: int, y: int, piles: Sequence[Pile]) -> None:
    for pile in piles:
        if pile.faces:
            x = canvas.put(x, y, pile.label, "faint")
            for face in pile.faces:
                x = card_art.put_face(canvas, x + 1, y, face)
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
        x = canvas.put(x, y, group[0].label, "label") + 1
        for pile in faces:
            paired = len(pile) == 2 and len(group) > 1
            for place, face in enumerate(pile):
                if not (paired and place) and x + (7 if paired else 3) > canvas.width:
                    x, y = 2, y + 1
                x = card_art.put_face(canvas, x, y, face, "chosen" if face in targets else "")
                x = canvas.put(x, y, "/" if paired and not place else " ", "faint")
        x += 2
