"""The commands that set bots to work with no table: analyse and arena."""

import json
import math
import secrets
import signal
import sys
import time
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import asdict
from random import Random

from engines.analysis import Analysis
from engines.cards import NOTHING
from engines.game import BadMove, Sight
from engines.registry import game_and_variant
from engines.words import Message, Voice, joined
from netgame.errors import UsageError
from netgame.language import own_reader
from netgame.session.seats import parse_seats
from netgame.study.arena import Arena, Played, Standing
from netgame.table.hints import after_moves, as_json
from netgame.table.move_lists import listed_moves
from netgame.terminal.output import write_line, write_note
from netgame.ui.menu.form import Grid
from netgame.ui.plain_drawing import analysis_lines, table_lines

_ANALYSIS_S = 5.0


def analyse(args: Namespace) -> None:
    game, variant = game_and_variant(args.game, args.variant)
    setup = game.setup(variant, None, dict(args.rule))
    if game.adviser is None or game.pack(setup):
        raise UsageError(
            Message("{game} cannot be analysed. Try netgame analyse mancala.", game=game.title)
        )
    try:
        state, _ = after_moves(game.start(setup, 0), listed_moves(args.moves))
    except BadMove as error:
        raise UsageError(str(error)) from error
    seconds = args.time if args.time is not None else math.inf if args.depth else _ANALYSIS_S
    deadline = time.monotonic() + seconds

    def hurry(*_: object) -> None:
        nonlocal deadline
        deadline = 0

    analysis = Analysis(0, ())
    if state.to_move:
        signal.signal(signal.SIGINT, hurry)  # Ctrl-C gives the best so far.
        sight = Sight(state, min(state.to_move))
        analysis = game.adviser(sight, Random(0), lambda: time.monotonic() >= deadline, args.depth)
    if args.json:
        write_line(json.dumps(as_json(analysis)))
        return
    seat = min(state.to_move, default=0)
    voice, read = Voice([Message("First"), Message("Second")]), own_reader()
    table = table_lines(state.scene(seat, NOTHING, voice), voice, read)
    turn = [Message("Second is to move." if seat else "First is to move.")] if state.to_move else []
    for line in [*table, "", *turn, *analysis_lines(analysis, {}, read)]:
        write_line(line)


def arena(args: Namespace) -> None:
    game, variant = game_and_variant(args.game, args.variant)
    seats = parse_seats(args.seats or ",".join(["bot"] * game.default_players), game)
    if any(seat.kind != "bot" for seat in seats):
        raise UsageError(Message("Only bots play in the arena. Try --seats bot:hard,bot:normal."))
    setup = game.setup(variant, len(seats), dict(args.rule))
    seed = secrets.randbits(32) if args.seed is None else args.seed
    levels = [seat.detail for seat in seats]
    played = _watched(Arena(game.name, setup, levels, seed, args.think).run(args.games), args.games)

    standings = [Standing.of(played, index) for index in range(len(levels))]
    if args.json:
        results = [{"bot": bot, **asdict(s)} for bot, s in zip(levels, standings, strict=True)]
        write_line(json.dumps({"games": len(played), "seed": seed, "results": results}))
        return
    write_line(
        Message(
            (
                "{game} ({variant}): {n} game, --seed {seed}",
                "{game} ({variant}): {n} games, --seed {seed}",
            ),
            game=game.title,
            variant=setup.variant,
            n=len(played),
            seed=seed,
        )
    )
    headings = (
        Message("bot"),
        Message("wins"),
        Message("draws"),
        Message("losses"),
        Message("score"),
        Message("95% interval"),
    )
    rows = [
        (
            level,
            s.wins,
            s.draws,
            s.losses,
            f"{s.score:.1%}",
            Message("{low:.1%} to {high:.1%}", low=s.interval[0], high=s.interval[1]),
        )
        for level, s in zip(levels, standings, strict=True)
    ]
    write_line("\n".join(Grid(headings, rows).lines(own_reader())))


def _watched(games: Iterable[Played], total: int) -> list[Played]:
    """Collect the games, with a progress bar on a terminal. Ctrl-C keeps those that are done."""
    played: list[Played] = []
    try:
        for game in games:
            played.append(game)
            if sys.stderr.isatty():
                done = 30 * len(played) // total
                count = Message("{done} of {total}", done=len(played), total=total)
                write_note(joined([f"\r[{'#' * done}{'.' * (30 - done)}]", count]), end="")
    except KeyboardInterrupt:
        if not played:
            raise
    if sys.stderr.isatty():
        write_note("")
    return sorted(played)
