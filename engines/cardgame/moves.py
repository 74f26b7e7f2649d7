"""A move in any card game."""

from typing import NamedTuple

from engines.cards import Card, Held, spelled


class Verb(NamedTuple):
    """A kind of move. `form` is its canonical text, with {cards}, {targets} or {choice}."""

    name: str
    form: str


class CardMove(NamedTuple):
    verb: Verb
    held: tuple[Held, ...] = ()
    """The mover's own cards that it plays or shows, sorted."""
    targets: tuple[Card, ...] = ()
    """Other cards that it is about, sorted: the card beaten, or those captured."""
    choice: str = ""
    """A suit's letter, or a place's number."""

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(held.card for held in self.held)

    @property
    def text(self) -> str:
        cards, targets = spelled(self.cards), spelled(self.targets)
        return self.verb.form.format(cards=cards, targets=targets, choice=self.choice)
