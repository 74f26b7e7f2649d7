"""Bismarck's kinds of move, and the plays that some cards can make."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby

from engines.cardgame.moves import Verb
from engines.cards import Held

SET = Verb("set", "set {cards}")
PLAY = Verb("play", "play {cards}")
CHANCE = Verb("chance", "chance")
FINAL = Verb("final", "final {choice}")
LIFT = Verb("lift", "lift")

WORDS = {verb.name: verb.name for verb in (SET, PLAY, CHANCE, FINAL, LIFT)} | dict.fromkeys(
    ["card", "cards", "place", "field"], ""
)


def plays(held: Sequence[Held]) -> Iterator[tuple[Held, ...]]:
    """Cards of one rank, with or without jokers, then jokers alone. `held` must be sorted."""
    jokers = _selections([each for each in held if each.card.is_joker])
    ranked = (each for each in held if not each.card.is_joker)
    for _, same_rank in groupby(ranked, key=lambda each: each.card.rank):
        selections = _selections(list(same_rank))
        for added in ((), *jokers):
            yield from (selection + added for selection in selections)
    yield from jokers


def _selections(held: Sequence[Held]) -> list[tuple[Held, ...]]:
    return [some for size in range(1, len(held) + 1) for some in combinations(held, size)]
