"""The commands that read what is saved, or the rules, and leave."""

import json
from argparse import Namespace
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from engines.registry import GAMES, find_game
from engines.words import Voice, listed
from netgame.errors import Failure
from netgame.narration import verdict
from netgame.saved_games import fullest_copy, saved_games
from netgame.store.database import Database, data_folder
from netgame.store.peers import load_log
from netgame.store.ratings import board
from netgame.store.records import read_record, record_bytes
from netgame.ui.output import write_line
from netgame.ui.plain_drawing import page, rating_lines
from protocol.keys import short_id


def rules(args: Namespace) -> None:
    game = find_game(args.game)
    setup = game.setup(args.variant, None, dict(args.rule))
    variant = game.variant_of(setup)
    options = [
        f"- --rule {key}={rule.allowed[0]}..{rule.allowed[-1]}: {rule.meaning}."
        for key, rule in variant.rules.items()
    ]
    if len(variant.players) > 1:
        options.append(f"- --players {listed(variant.players, 'or')}.")
    if others := [name for name in game.variants if name != setup.variant]:
        options.append(f"- --variant {listed(others, 'or')}: other ways to play.")
    text = "\n".join([game.rules_text(setup), *(["", "Options:", *options] if options else [])])
    write_line(page(f"{game.title} ({setup.variant})", text))


def games(args: Namespace) -> None:
    with closing(Database(data_folder())) as database:
        saved = saved_games(database)
    if args.json:
        rows = [
            asdict(game) | {"played": game.played.isoformat(timespec="seconds")} for game in saved
        ]
        write_line(json.dumps(rows))
        return
    for game in saved:
        state = "running" if game.running else "finished" if game.finished else "unfinished"
        write_line(
            f"{game.id}  {game.played:%Y-%m-%d %H:%M}  {game.game:12} {state:10} "
            f"{', '.join(game.players)} ({listed(dict.fromkeys(game.roles))})"
        )
    write_line(
        "Carry on with: netgame resume [ID]" if saved else "No games yet. Run netgame to start one."
    )


def ratings(args: Namespace) -> None:
    wanted = [find_game(args.game)] if args.game else list(GAMES.values())
    with closing(Database(data_folder())) as database:
        boards = [(game, board(database, game.name)) for game in wanted]
    if args.json:
        write_line(json.dumps([asdict(row) for _, rows in boards for row in rows]))
        return
    pages = ["\n".join([game.title, *rating_lines(rows)]) for game, rows in boards if rows]
    write_line("\n\n".join(pages or rating_lines([])))


def export(args: Namespace) -> None:
    with closing(Database(data_folder())) as database:
        identity, log, _ = load_log(database, fullest_copy(database, args.id))
    path = Path(args.file)
    data = record_bytes(identity, log.table, [item.entry for item in log.since(0)])
    try:
        if path.is_file() and path.stat().st_size and not _is_record_of(path, log.table):
            raise Failure(f"{path} exists, and is not a record of this game. Give another name.")
        path.write_bytes(data)
    except OSError as error:
        raise Failure(f"Could not write {path} ({error.strerror}). Give another name.") from error
    write_line(f"Wrote game {short_id(log.table)} to {path}. Check it with netgame verify.")


def _is_record_of(path: Path, table: bytes) -> bool:
    try:
        return read_record(path).log.table == table
    except Failure:
        return False


def verify(args: Namespace) -> None:
    record = read_record(Path(args.file))
    log, match = record.log, record.log.match
    game, digest = short_id(log.table), log.digest_at(log.head).hex()
    at_table = record.writer == log.table or match.seats_of(record.writer)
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
    write_line(verdict(match, Voice(match.names)) if match.result else "It is not finished.")
    write_line(
        f"{writer} wrote the record."
        if writer
        else "Its writer had no seat, so nobody at the table vouches that it is complete."
    )
    if record.note:
        write_line(f"Its writer noted: {record.note}. The record alone does not show that.")
