"""The commands about saved games, records and rules, which sit at no table."""

import json
import sys
from argparse import Namespace
from contextlib import closing
from itertools import groupby
from pathlib import Path

from msgspec.structs import asdict

from engines.registry import GAMES, game_and_variant
from engines.words import Voice, listed
from netgame.errors import UsageError
from netgame.store.database import Database, data_folder
from netgame.store.logs import load_log
from netgame.store.ratings import board
from netgame.store.reading import open_to_read
from netgame.store.records import export_record, read_record
from netgame.store.results import records
from netgame.store.saved_games import (
    SavedGame,
    delete_game,
    deletion_question,
    fullest_copy,
    saved_games,
    stopped_game,
)
from netgame.table.history import verdict
from netgame.terminal.input import is_typed
from netgame.terminal.output import write_line
from netgame.ui.plain_drawing import page
from netgame.ui.scores import rating_lines, record_lines, who_won
from protocol.actions import Handover
from protocol.keys import short_id


def rules(args: Namespace) -> None:
    game, named = game_and_variant(args.game, args.variant)
    setup = game.setup(named, None, dict(args.rule))
    variant = game.variant_of(setup)
    options = [
        f"- --rule {key}={rule.shown(setup.rules[key])}: {rule.meaning}. Choose {rule.span}."
        for key, rule in variant.rules.items()
    ]
    if len(counts := game.player_counts(setup.variant, setup.rules)) > 1:
        options.append(f"- --players {listed(counts, 'or')}.")
    if others := [name for name in game.variants if name != setup.variant]:
        options.append(f"- --variant {listed(others, 'or')}: other ways to play.")
    text = "\n".join([game.rules_text(setup), *(["", "Options:", *options] if options else [])])
    write_line(page(f"{game.title} ({setup.variant})", text))


def games(args: Namespace) -> None:
    with closing(open_to_read(data_folder())) as database:
        saved = saved_games(database)
    if args.json:
        write_line(json.dumps([asdict(game) | {"played": game.iso_time} for game in saved]))
        return
    advice = "Carry on with: netgame resume [ID]. Remove one with: netgame delete ID"
    none = "No games yet. Run netgame to start one."
    write_line("\n".join([*map(_game_line, saved), advice]) if saved else none)


def _game_line(game: SavedGame) -> str:
    state = "running" if game.running else "finished" if game.finished else "unfinished"
    return (
        f"{game.id}  {game.when}  {game.game:12} {state:10} "
        f"{', '.join(game.players)} ({listed(dict.fromkeys(game.roles))}){who_won(game)}"
    )


def ratings(args: Namespace) -> None:
    wanted = [game_and_variant(args.game)[0]] if args.game else list(GAMES.values())
    with closing(open_to_read(data_folder())) as database:
        boards = [(game, board(database, game.name)) for game in wanted]
    if args.json:
        write_line(json.dumps([asdict(row) for _, rows in boards for row in rows]))
        return
    pages = ["\n".join([game.title, *rating_lines(rows)]) for game, rows in boards if rows]
    write_line("\n\n".join(pages or rating_lines([])))


def stats(args: Namespace) -> None:
    wanted = game_and_variant(args.game)[0].name if args.game else None
    with closing(open_to_read(data_folder())) as database:
        rows = [row for row in records(database) if wanted in (None, row.game)]
    if args.json:
        fields = ("game", "name", "bot", "played", "wins", "draws", "losses", "beat")
        write_line(json.dumps([{name: getattr(row, name) for name in fields} for row in rows]))
        return
    pages = [
        "\n".join([GAMES[game].title if game in GAMES else game, *record_lines(list(own))])
        for game, own in groupby(rows, lambda row: row.game)
    ]
    write_line("\n\n".join(pages or record_lines([])))


def export(args: Namespace) -> None:
    with closing(open_to_read(data_folder())) as database:
        identity, log, _ = load_log(database, fullest_copy(database, args.id))
    path = Path(args.file)
    export_record(path, identity, log)
    write_line(f"Wrote game {short_id(log.table)} to {path}. Check it with netgame verify.")


def delete(args: Namespace) -> None:
    if not args.id.strip():  # It is the start of every id.
        raise UsageError("Say which game to delete. Run netgame games to see their ids.")
    with closing(Database(data_folder())) as database:
        game = stopped_game(database, args.id)
        if is_typed() and not args.yes and not _agrees(deletion_question(game)):
            write_line(f"Game {game.id} was kept.")
            return
        delete_game(database, game.id)
    write_line(f"Deleted game {game.id}.")


def _agrees(question: str) -> bool:
    # Not on standard output, which may have been sent to a file.
    print(f"{question} Type yes or no: ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def verify(args: Namespace) -> None:
    record = read_record(Path(args.file))
    log, match = record.log, record.log.match
    game, digest = short_id(log.table), log.digest_at(log.head).hex()
    at_table = record.writer in (match.host, *match.members, *match.former_hosts)
    writer = match.name_of(record.writer) if at_table else None
    if args.json:
        facts = {"ok": True, "id": game, "game": match.game.name, "finished": bool(match.result)}
        write_line(
            json.dumps(
                facts | {"seq": log.head, "digest": digest, "writer": writer, "note": record.note}
            )
        )
        return
    write_line(
        f"Game {game} ({match.game.title}) is sound up to entry {log.head}, digest {digest}."
    )
    for item in log.tally.successions:
        how = "handed over" if isinstance(item.action, Handover) else "taken over"
        write_line(f"At entry {item.entry.seq} it was {how}, and {item.after.host_name} hosted.")
    write_line(verdict(match, Voice(match.names)) if match.result else "It is not finished.")
    write_line(
        f"{writer} wrote the record."
        if writer
        else "Its writer had no seat, so nobody at the table vouches that it is complete."
    )
    if record.note:
        write_line(f"Its writer noted: {record.note}. The record alone does not show that.")
