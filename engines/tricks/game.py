"""Making a whole `Game` of a trick-taking game's rules."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from engines.bots.advice import Advice
from engines.cardgame.parts import Notation, Presentation, Rules
from engines.cardgame.state import CardGame
from engines.game import Game
from engines.setup import Setup, Variant
from engines.tricks.history import result_text
from engines.tricks.notation import NOTATION
from engines.tricks.refusals import check
from engines.tricks.rules import Tricks
from engines.tricks.scene import PRESENTATION
from engines.tricks.strategy import Cost, advice_from
from engines.words import Message


def trick_game(
    rules: type[Tricks],
    name: str,
    title: str,
    version: int,
    variants: Mapping[str, Variant],
    rules_text: Callable[[Setup], str],
    cost: Cost | None = None,
) -> Game:
    """Make a game of a class that extends `Tricks`. With a `cost`, it has bots and hints."""
    for name_of_variant, variant in variants.items():
        _check_pack(rules, name_of_variant, variant)
    game = composed(rules, name, title, version, variants, rules_text)
    return with_advice(game, advice_from(cost)) if cost else game


def _check_pack(rules: type[Tricks], name: str, variant: Variant) -> None:
    defaults = {key: rule.default for key, rule in variant.rules.items()}
    for players in variant.players:
        size = rules.opening(players, defaults, variant.pack, 0).hand_size
        if not 0 < size * players <= len(variant.pack) or any(c.is_joker for c in variant.pack):
            raise ValueError(
                Message(
                    "Its variant {name} needs a pack with no jokers, and {size} cards for each of "
                    "{players} seats.",
                    name=name,
                    size=size,
                    players=players,
                )
            )


def composed(
    rules: type[Tricks],
    name: str,
    title: str,
    version: int,
    variants: Mapping[str, Variant],
    rules_text: Callable[[Setup], str],
    notation: Notation[Any] = NOTATION,
    presentation: Presentation[Any] = PRESENTATION,
    most_played: str = "",
) -> Game:
    opening = partial(_opening, rules, variants)
    return Game(
        name=name,
        title=title,
        version=version,
        default_players=next(iter(variants.values())).players[0],
        variants=variants,
        start=CardGame(Rules(opening, check), notation, presentation).start,
        rules_text=rules_text,
        sides=lambda setup: opening(setup, 0).sides,
        result_text=result_text,
        most_played=most_played,
    )


def with_advice(game: Game, advice: Advice) -> Game:
    return replace(game, bots=advice.strategy.bots, adviser=advice)


def _opening(
    rules: type[Tricks], variants: Mapping[str, Variant], setup: Setup, first_seat: int
) -> Tricks:
    return rules.opening(setup.players, setup.rules, variants[setup.variant].pack, first_seat)
