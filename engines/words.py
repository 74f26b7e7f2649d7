"""Pieces of English that every game's sentences are built from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches


@dataclass(frozen=True, slots=True)
class Voice:
    """How to speak of the seats to one reader, who is "you" if they hold seat `you`."""

    names: Sequence[str]
    you: int | None = None

    def subject(self, seat: int) -> str:
        """The seat at the start of a sentence."""
        return "You" if seat == self.you else self.names[seat]

    def subjects(self, seats: Iterable[int]) -> str:
        """Some seats at the start of a sentence, the reader's first."""
        return listed(map(self.subject, sorted(seats, key=lambda seat: seat != self.you)))

    def who(self, seat: int) -> str:
        return "you" if seat == self.you else self.names[seat]

    def whose(self, seat: int) -> str:
        return "your" if seat == self.you else f"{self.names[seat]}'s"

    def several(self, seats: Iterable[int]) -> str:
        return listed(self.who(seat) for seat in sorted(seats))


def listed(items: Iterable[object], last: str = "and") -> str:
    """`1, 2 and 3`."""
    words = list(map(str, items))
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(number: int, noun: str) -> str:
    """`1 bead`, `2 beads`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def article(noun: str) -> str:
    """`a club`, `an eight`."""
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The next step for someone who gave `word` where one of `choices` was wanted."""
    spellings = {choice.lower(): choice for choice in choices}
    if close := get_close_matches(word.lower(), spellings, n=1):
        return f"Did you mean {spellings[close[0]]}?"
    return f"Choose {listed(spellings.values(), 'or')}."
