"""The `arena` command."""

import json
import secrets
import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import asdict

from engines.registry import find_game
from engines.words import counted
from netgame.arena import Arena, Played, Standing
from netgame.errors import UsageError
from netgame.seating import parse_seats
from netgame.ui.streams import write_line


def arena(args: Namespace) -> None:
    game = find_game(args.game)
    seats = parse_seats(args.seats or ",".join(["bot"] * game.default_players), game)
    if any(seat.kind != "bot" for seat in seats):
        raise UsageError("Only bots play in the arena. Try --seats bot:hard,bot:normal.")
    setup = game.setup(args.variant, len(seats), dict(args.rule))
    seed = secrets.randbits(32) if args.seed is None else args.seed
    levels = [seat.detail for seat in seats]
    played = _watched(Arena(game.name, setup, levels, seed, args.think).run(args.games), args.games)

    standings = [Standing.of(played, index) for index in range(len(levels))]
    if args.json:
        results = [{"bot": bot, **asdict(s)} for bot, s in zip(levels, standings, strict=True)]
        write_line(json.dumps({"games": len(played), "seed": seed, "results": results}))
        return
    write_line(f"{game.title} ({setup.variant}): {counted(len(played), 'game')}, --seed {seed}")
    write_line(f"{'bot':10}{'wins':>7}{'draws':>7}{'losses':>7}{'score':>8}  95% interval")
    for level, s in zip(levels, standings, strict=True):
        write_line(
            f"{level:10}{s.wins:7}{s.draws:7}{s.losses:7}{s.score:8.1%}"
            f"  {s.interval[0]:.1%} to {s.interval[1]:.1%}"
        )


def _watched(games: Iterable[Played], total: int) -> list[Played]:
    """Collect the games, with a progress bar on a terminal. Ctrl-C keeps those that are done."""
    played: list[Played] = []
    try:
        for game in games:
            played.append(game)
            if sys.stderr.isatty():
                done = 30 * len(played) // total
                bar = f"[{'#' * done}{'.' * (30 - done)}] {len(played)} of {total}"
                print(f"\r{bar}", end="", file=sys.stderr, flush=True)
    except KeyboardInterrupt:
        if not played:
            raise
    if sys.stderr.isatty():
        print(file=sys.stderr)
    return sorted(played)
