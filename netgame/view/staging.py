"""Choosing a move among cards. The input line is the selection; this finds its next text.

The page's `staging.js` must agree with `toggle`, and the tests run both on one file of cases.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from engines.cardgame.notation import pick, take_apart
from engines.cards import Card, Face, written
from engines.game import BadMove
from engines.scene import CardChoice, CardTable, Stepper
from netgame.view.display import in_order

Stop = Card | str
"""The cursor can rest on a card, or on a move that has none."""


@dataclass(slots=True)
class Cursor:
    """The cursor holds what outlives a redraw."""

    at: Stop | None = None
    browsing: str | None = None
    """The arrows left this line. While it is unchanged, its card is only being looked at."""


@dataclass(frozen=True)
class Staging:
    table: CardTable
    by_suit: bool
    cursor: Cursor
    line: str
    move: str | None
    """This is the legal move that the line holds, if any."""

    @cached_property
    def row(self) -> list[Face]:
        """List the cards to choose from: the viewer's hand, and any of its piles in play."""
        if self.table.viewer is None:
            return []
        own = self.table.seats[self.table.viewer]
        in_play = (pile.faces for pile in own.piles if self.playable.intersection(pile.faces))
        return [face for faces in (own.hand, *in_play) for face in in_order(faces, self.by_suit)]

    @cached_property
    def playable(self) -> set[Card]:
        return {card for choice in self.table.choices for card in choice.cards}

    @cached_property
    def lit(self) -> set[Card]:
        """Find the cards that the prompt means, which have a move that needs no warning."""
        return {card for c in self.table.choices if not c.warning for card in c.cards}

    @property
    def buttons(self) -> list[str]:
        """List the moves with no cards, but for those that the stepper has."""
        stepped = self.stepper.moves if self.stepper else ()
        return [c.move for c in self.table.choices if not (c.cards or c.move in stepped)]

    @property
    def stepper(self) -> Stepper | None:
        return self.table.stepper if self.table.choices else None

    @property
    def step_place(self) -> int:
        """The stepper shows the move that the line holds, or else the one that it starts at."""
        assert self.stepper
        moves = self.stepper.moves
        return moves.index(self.move) if self.move in moves else self.stepper.start

    def stepped(self, step: int) -> str:
        """Find the move that is so far from the one on show. The stepper stops at its ends."""
        assert self.stepper
        moves = self.stepper.moves
        return moves[max(0, min(self.step_place + step, len(moves) - 1))]

    @cached_property
    def chosen(self) -> CardChoice | None:
        return next((choice for choice in self.table.choices if choice.move == self.move), None)

    @cached_property
    def staged(self) -> frozenset[Card]:
        if self.chosen:
            return frozenset(self.chosen.cards)
        hand, staged = [face for face in self.row if face], set()
        for word in self.line.replace(",", " ").split():
            with suppress(BadMove):
                whole = [pattern for pattern in take_apart(word, {}).patterns if pattern.suit]
                staged.update(pick(whole, hand)[0])
        return frozenset(staged)

    @cached_property
    def addable(self) -> set[Card]:
        """Find the cards that could be played together with those that are staged."""
        larger = (set(c.cards) for c in self.table.choices if self.staged < set(c.cards))
        return {card for cards in larger for card in cards - self.staged} if self.lifted else set()

    @property
    def lacking(self) -> int:
        """Count the cards that must join the staged ones, if every move with them agrees."""
        sizes = {len(c.cards) for c in self.table.choices if self.staged <= set(c.cards)}
        return sizes.pop() - len(self.staged) if self.staged and len(sizes) == 1 else 0

    @property
    def alternatives(self) -> list[str]:
        """List the moves that play just the staged cards."""
        return self._moves_with(self.staged) if self.staged else []

    @property
    def is_browsing(self) -> bool:
        return self.line == self.cursor.browsing

    @property
    def lifted(self) -> frozenset[Card]:
        """Find the cards to draw as chosen. One that is being looked at is, if it makes a move."""
        return self.staged if self.chosen else self._firm

    @property
    def _firm(self) -> frozenset[Card]:
        return frozenset() if self.is_browsing else self.staged

    def across(self, step: int) -> str | None:
        if self.stepper:
            return self.stepped(step)
        stops: list[Stop] = [face for face in self.row if face and face in self.playable]
        stops += self.buttons
        if not stops:
            return None
        at = self.cursor.at if self.line else None
        index = stops.index(at) + step if at in stops and at else 0 if step > 0 else -1
        self.cursor.at = at = stops[index % len(stops)]
        if self._firm and not isinstance(at, str):
            return self.line
        self.cursor.browsing = at if isinstance(at, str) else self._line_for(frozenset([at]))
        return self.cursor.browsing

    def vertical(self, up: int) -> str | None:
        """Step through what the staged cards can do; or else stage with up, unstage with down."""
        if self.stepper:
            return self.stepped(up)
        moves = self.alternatives
        if len(moves) > 1:
            was_browsing = not self._firm
            line = moves[(moves.index(self.move) - up if self.move in moves else 0) % len(moves)]
            self.cursor.browsing = line if was_browsing else None
            return line
        if not self.line or not isinstance(self.cursor.at, Card):
            return self.across(1)
        if up < 0 and self.cursor.at in self.staged and not self._firm:
            return ""
        return self.toggle(self.cursor.at) if (self.cursor.at in self._firm) == (up < 0) else None

    def toggle(self, card: Stop | None) -> str | None:
        if not isinstance(card, Card) or card not in self.row:
            return None
        cards = self._firm ^ {card}
        moves = [set(choice.cards) for choice in self.table.choices]
        if not any(cards <= move for move in moves):
            if card not in self._firm and any(card in move and move & self._firm for move in moves):
                return None  # It would have to take the place of one, and only they know which.
            cards = frozenset([card]) & cards
        self.cursor.at, self.cursor.browsing = card, None
        return self.line if self.chosen and cards == self.staged else self._line_for(cards)

    def _moves_with(self, cards: frozenset[Card]) -> list[str]:
        return [choice.move for choice in self.table.choices if cards == set(choice.cards)]

    def _line_for(self, cards: frozenset[Card]) -> str:
        return next(iter(self._moves_with(cards)), written(sorted(cards))) if cards else ""
