"""How the bots do under each rule option, with the two levels in alternate seats."""

import json
from statistics import fmean

from engines.registry import game_and_variant
from netgame.study.arena import Arena, Played, Standing

THINK_S = 0.02
CASES: list[tuple[str, int, dict[str, int]]] = [
    ("classic", 2, {"draw-two": 1, "target": 0}),
    ("classic", 4, {"draw-two": 1, "stack": 1, "target": 0}),
    ("classic", 4, {"skip": 1, "target": 0}),
    ("classic", 4, {"reverse": 1, "target": 0}),
    ("classic", 2, {"draw-one": 1, "target": 0}),
    ("classic", 2, {"target": 30}),
    ("party", 6, {}),
    ("podkidnoy", 2, {"cards": 24}),
    ("podkidnoy", 2, {"first-bout": 5}),
    ("podkidnoy", 4, {"teams": 1}),
    ("podkidnoy", 6, {}),
    ("egyptian", 3, {"target": 0}),
    ("egyptian", 2, {"target": 0, "hand": 6}),
]


def edge(
    name: str, players: int, rules: dict[str, int], levels: tuple[str, str], games: int
) -> str:
    """The first level's score, as 50% plus half its seats' mean lead over the other's."""
    game, variant = game_and_variant(name)
    seats = [levels[seat % 2] for seat in range(players)]
    arena = Arena(game.name, game.setup(variant, players, rules), seats, 17, THINK_S)
    played: list[Played] = [
        (deal, [(1 + fmean(points[::2]) - fmean(points[1::2])) / 2])
        for deal, points in arena.run(games // players * players)
    ]
    standing = Standing.of(played, 0)
    return f"{standing.score:.1%} ({standing.interval[0]:.1%} to {standing.interval[1]:.1%})"


def main() -> None:
    for name, players, rules in CASES:
        normal = edge(name, players, rules, ("normal", "random"), 1200)
        hard = edge(name, players, rules, ("hard", "normal"), 180)
        print(
            f"{name}, {players} seats, {json.dumps(rules)}: normal {normal}, hard {hard}",
            flush=True,
        )
