"""A move in any card game, and the groups of cards that moves are made of."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from engines.cards import Card, Held, Slot, written
from engines.scene import CardChoice
from engines.words import Message

Cards = tuple[Held, ...]


class Verb(NamedTuple):
    """A kind of move. `form` is its canonical text, with {cards}, {targets} or {choice}."""

    name: str
    form: str


class CardMove(NamedTuple):
    verb: Verb
    held: Cards = ()
    """It plays or shows these cards of the mover's, which are sorted."""
    targets: tuple[Card, ...] = ()
    """It beats or captures these other cards, which are sorted."""
    choice: str = ""
    """This is a suit's letter, or a number."""
    face_down: tuple[Slot, ...] = ()
    """It plays these slots of the mover's without opening them. They are sorted."""
    secret: tuple[Card, ...] = ()
    """These are the cards in those slots, sorted. Only the mover's own copy has them."""

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.secret or tuple([held.card for held in self.held])

    @property
    def text(self) -> str:
        cards, targets = written(self.cards), written(self.targets) if self.targets else ""
        return self.verb.form.format(cards=cards, targets=targets, choice=self.choice).rstrip()

    @property
    def as_typed(self) -> str:
        """This is its text, for a sentence that suggests typing it."""
        return Message("`{move}`", move=self.text)

    def offered(
        self,
        summary: str,
        warning: str = "",
        routine: Literal["repeat", "pass"] | None = None,
        source: tuple[str, int | None] | None = None,
        meaning: str = "",
    ) -> CardChoice:
        cards, targets = self.cards, self.targets
        return CardChoice(self.text, cards, targets, summary, warning, routine, source, meaning)


def grouped(
    held: Iterable[Held], key: Callable[[Card], int] = lambda card: card.rank
) -> list[Cards]:
    """Group cards by rank, or by another `key`, in the order given."""
    groups: dict[int, list[Held]] = {}
    for each in held:
        groups.setdefault(key(each.card), []).append(each)
    return [tuple(group) for group in groups.values()]
