"""Drawing any card game's table: the other seats, the middle, and the viewer's hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from engines.cards import Face
from engines.scene import CardTable, Fact, seat_topic
from engines.words import COMMA, Message, Voice, joined, sentences, spelled
from netgame.ui.console import card_art
from netgame.ui.console.canvas import Canvas
from netgame.ui.console.card_facts import draw_facts, rows_for_facts
from netgame.ui.console.card_hand import HandView
from netgame.ui.console.card_moves import draw_buttons
from netgame.ui.console.card_piles import Sources, draw_middle, put_piles
from netgame.ui.console.card_seats import SEAT_ROWS, Seats, rows_for_seats
from netgame.ui.console.view import Clicks, Keys
from netgame.ui.text import width, wrap
from netgame.view.display import in_order
from netgame.view.staging import Staging

_MIDDLE_ROWS, _HAND_ROWS = 4, 5
_ROUND_FROM_COLUMNS, _ROUND_FROM_ROWS = 104, 18
_ROWS_BESIDE_CARDS = 9
"""A round table has two rows of cards, and these for the seats, its edges, facts and labels."""


@dataclass(frozen=True, slots=True)
class CardView:
    """The words of its table, its title and its facts have been rendered."""

    staging: Staging
    seats: Seats
    title: str
    facts: Sequence[Fact]
    over: bool

    @property
    def voice(self) -> Voice:
        return self.seats.voice

    @property
    def cards(self) -> CardTable:
        return self.staging.table

    @property
    def heading(self) -> str:
        banner = f"♠ ♥ {self.title.upper()} ♦ ♣"
        viewer = [] if self.cards.viewer is None else [self.cards.viewer]
        order = [*viewer, *(seat.seat for seat in self.cards.others)]
        lead, room = (f"{banner} ─ ", 9) if len(order) < 5 else ("", 73 // len(order) - 3)
        names = {seat: self.seats.short(room)[seat] for seat in order}
        if sides := self.cards.sides:
            ours_first = sorted(sides, key=lambda side: order[0] not in side)
            teams = (" + ".join(names[s] for s in order if s in side) for side in ours_first)
            return joined([lead, joined(teams, joined([" ", Message("v"), " "], ""))], "")
        arrow = " ← " if self.cards.is_reversed else " → "
        return f"{lead}{arrow.join(names.values())}" if len(order) > 2 else banner

    @property
    def keys(self) -> Keys:
        staging = self.staging
        keys = [("←→", Message("number" if staging.stepper else "card"))]
        if len(staging.alternatives) > 1:
            keys.append(("↑↓", Message("other way")))
        if any(len(choice.cards) > 1 for choice in self.cards.choices):
            keys.append((Message("Space", "the key"), Message("stage")))
        routines = {choice.routine for choice in self.cards.choices}
        if "repeat" in routines:
            keys.append(("^R", Message("draw till one fits")))
        if "pass" in routines:
            keys.append(("^P", Message("pass")))
        return [
            *keys,
            ("Enter", Message("confirm" if staging.stepper else "play")),
            ("^O", Message("sort")),
        ]

    @property
    def summary(self) -> str:
        staging = self.staging
        words: list[str] = []
        chosen = staging.chosen
        if not staging.line and len(self.cards.choices) == 1:
            chosen = self.cards.choices[0]
        if chosen:
            words.append(Message("Enter: {move}.", move=chosen.label))
            words.append(chosen.meaning)
        elif staging.stepper and not staging.line:
            words.append(Message("Type it, or use ←→."))
        elif staging.is_browsing and staging.staged:
            words.append(Message("Space: choose {cards}.", cards=spelled(staging.staged)))
        elif staging.lacking:
            words.append(Message(("Choose {n} more.", "Choose {n} more."), n=staging.lacking))
        if 0 < len(staging.addable) <= 5:
            words.append(Message("You can add {cards}.", cards=spelled(sorted(staging.addable))))
        return sentences(*words)

    def wanted_rows(self, spare: int, columns: int) -> int:
        if columns >= _ROUND_FROM_COLUMNS and spare >= _ROUND_FROM_ROWS:
            largest = 2 * card_art.SIZES[0].rows + _ROWS_BESIDE_CARDS + 4
            return max(_ROUND_FROM_ROWS, min(spare - spare // 8, largest))
        fact_rows = rows_for_facts(self.facts, columns - 2)
        if self.over:
            return fact_rows + len(self._ending(columns - 2)) + _MIDDLE_ROWS
        rows = rows_for_seats(self.cards, columns - 2) + fact_rows + _MIDDLE_ROWS + _HAND_ROWS
        return rows + (3 if spare >= rows + 6 else 0)

    def across(self, step: int) -> str | None:
        return self.staging.across(step)

    def draw(self, canvas: Canvas, clicks: Clicks) -> None:
        is_roomy = canvas.width >= _ROUND_FROM_COLUMNS and canvas.height >= _ROUND_FROM_ROWS
        canvas = canvas.part(1, 0, canvas.width - 2)
        if self.over:
            self._draw_ending(canvas, clicks, is_roomy)
        elif is_roomy:
            rows = (canvas.height - _ROWS_BESIDE_CARDS) // 2
            own_rows = 2 + next(size.rows for size in card_art.SIZES if size.rows <= rows)
            own_rows = 0 if self.cards.viewer is None else own_rows
            above = canvas.part(0, 0, height=canvas.height - own_rows)
            top = self.seats.draw_round(above, self.cards)
            self._draw_middle(draw_facts(top, self.facts), clicks)
            self._draw_own(canvas.part(0, above.height), clicks, top.left - canvas.left)
        else:
            self._draw_in_rows(canvas, clicks)

    def _draw_in_rows(self, canvas: Canvas, clicks: Clicks) -> None:
        seat_rows, middle_rows = rows_for_seats(self.cards, canvas.width), _MIDDLE_ROWS
        fact_rows = rows_for_facts(self.facts, canvas.width)
        spare = canvas.height - (seat_rows + fact_rows + middle_rows + _HAND_ROWS)
        gap = 1 if spare >= 3 else 0
        if spare < -2:  # Until then, the hand can make do without its cards' frames.
            seat_rows, middle_rows = 2, 2
        if canvas.height < 8:
            seat_rows, fact_rows = int(canvas.height > 4), int(canvas.height > 5)
        self.seats.draw_row(canvas.part(0, gap, height=seat_rows), self.cards)
        middle = canvas.part(0, seat_rows + 2 * gap, height=fact_rows + middle_rows)
        self._draw_middle(draw_facts(middle, self.facts if fact_rows else ()), clicks)
        self._draw_own(canvas.part(0, seat_rows + middle.height + 3 * gap), clicks, 0)

    def _draw_ending(self, canvas: Canvas, clicks: Clicks, is_roomy: bool) -> None:
        if (
            is_roomy
            and len(self._ending(canvas.width * 3 // 5 - 4)) + SEAT_ROWS + 3 <= canvas.height
        ):
            canvas = self.seats.draw_round(canvas, self.cards)
        lines = self._ending(canvas.width)
        canvas = draw_facts(canvas, self.facts)
        spare = canvas.height - len(lines)
        top = min(spare, card_art.SIZES[1].rows + 2) if spare >= _MIDDLE_ROWS else 0
        if top:
            self._draw_middle(canvas.part(0, 0, height=top), clicks)
        left = (canvas.width - max(map(width, lines), default=0)) // 2 if is_roomy else 0
        for y, line in enumerate(lines, start=top):
            card_art.put_sentence(canvas, left, y, line, "", self.voice.names)

    def _ending(self, columns: int) -> list[str]:
        """Every hand, and the score."""
        lines, tally, read = [], " ".join(self.cards.tally), self.seats.reader
        for seat in self.cards.seats:
            parts = [listing(in_order(seat.hand, self.staging.by_suit)) or Message("no cards")]
            parts += [joined([p.label, listing(p.faces)], ": ") for p in seat.piles if p.faces]
            name = self.seats.name(seat.seat)
            if name in tally and all(read(card) in tally.split() for card in seat.hand):
                parts = parts[1:]  # The tally shows this hand already.
            if parts:
                role = f" ({seat.part})" if seat.part else ""
                lines.append(f"{name}{role}: {read(joined(parts, '; '))}")
        columns = min(columns, 76)
        return [row for line in [*lines, *self.cards.tally] for row in wrap(line, columns, "  ")]

    def sources(self, clicks: Clicks) -> Sources:
        return {c.source: partial(clicks.choose, c.move) for c in self.cards.choices if c.source}

    def _draw_middle(self, canvas: Canvas, clicks: Clicks) -> None:
        targets = self.staging.chosen.targets if self.staging.chosen else ()
        draw_middle(canvas, self.cards.centre, targets, self.sources(clicks))

    def _draw_own(self, canvas: Canvas, clicks: Clicks, margin: int) -> None:
        staging, viewer = self.staging, self.cards.viewer
        if viewer is None:
            return
        own, row = self.cards.seats[viewer], canvas.part(margin, 0, canvas.width - 2 * margin)
        x = row.put(0, 0, self.seats.short(12)[viewer], self.seats.name_style(viewer))
        remarks = joined(self.cards.remarks_on(own), COMMA)
        x = row.put(x + 2, 0, remarks, "note") + (2 if remarks else 0)
        row.about_span(0, x, 0, seat_topic(viewer))
        put_piles(row, x, 0, own, self.sources(clicks))
        draw_buttons(row, staging, clicks)
        HandView(staging, clicks).draw(canvas.part(0, 1))


def listing(faces: Sequence[Face]) -> str:
    return joined(face or "▒▒" for face in faces)
