"""A move in any card game, and the groups of cards that moves are made of."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from engines.cards import Card, Held, spelled
from engines.scene import CardChoice

Cards = tuple[Held, ...]


class Verb(NamedTuple):
    """A kind of move. `form` is its canonical text, with {cards}, {targets} or {choice}."""

    name: str
    form: str


class CardMove(NamedTuple):
    verb: Verb
    held: Cards = ()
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
        cards, targets = spelled([held.card for held in self.held]), spelled(self.targets)
        return self.verb.form.format(cards=cards, targets=targets, choice=self.choice)

    def offered(
        self,
        summary: str,
        warning: str = "",
        routine: Literal["repeat", "pass"] | None = None,
        source: tuple[str, int | None] | None = None,
    ) -> CardChoice:
        return CardChoice(self.text, self.cards, self.targets, summary, warning, routine, source)


def grouped(
    held: Iterable[Held], key: Callable[[Card], int] = lambda card: card.rank
) -> list[Cards]:
    """The cards of each rank, or of each value of another `key`, in the order given."""
    groups: dict[int, list[Held]] = {}
    for each in held:
        groups.setdefault(key(each.card), []).append(each)
    return [tuple(group) for group in groups.values()]
