"""The commands about saved games, records and rules, which sit at no table."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing
from itertools import groupby
from pathlib import Path

from msgspec.structs import asdict

from engines.registry import GAMES, game_and_variant
from engines.words import Message, Term, Voice, joined, listed, sentences
from netgame.errors import UsageError
from netgame.language import own_reader
from netgame.store.accounts import remembered
from netgame.store.database import Database, data_folder
from netgame.store.logs import load_log
from netgame.store.ratings import board
from netgame.store.reading import open_to_read
from netgame.store.records import export_record, read_record
from netgame.store.results import fullest, records
from netgame.store.saved_games import (
    SavedGame,
    copies_of,
    delete_game,
    deletion_question,
    saved_games,
    stopped_game,
)
from netgame.table.history import verdict
from netgame.terminal.input import answer_to, is_typed
from netgame.terminal.output import write_json, write_line
from netgame.ui.menu.form import Grid
from netgame.ui.menu.listings import (
    HOW_THEY_DIFFER,
    NO_RATINGS,
    NO_RECORDS,
    locked_games,
    rating_grid,
    record_items,
    who_played,
    who_won,
)
from netgame.ui.plain_drawing import page
from netgame.ui.text import terminal_columns, width, wrap, wrap_page
from protocol.actions import Handover
from protocol.text import short_id

_PLAYERS_COLUMN = 54


def rules(args: Namespace) -> None:
    game, named = game_and_variant(args.game, args.variant)
    setup = game.setup(named, None, dict(args.rule))
    variant = game.variant_of(setup)
    options: list[str] = [
        Message(
            "--rule {key}={value}: {meaning}. Choose {values}.",
            key=Term(key),
            value=rule.typed(setup.rules[key]),
            meaning=rule.meaning,
            values=rule.span,
        )
        for key, rule in variant.rules.items()
    ]
    if len(counts := game.player_counts(setup.variant, setup.rules)) > 1:
        options.append(Message("--players {counts}.", counts=listed(counts, "or")))
    if others := [Term(name) for name in game.variants if name != setup.variant]:
        options.append(
            Message("--variant {names}: other ways to play.", names=listed(others, "or"))
        )
    read = own_reader()
    lines = [read(game.rules_text(setup))]
    if options:
        lines += ["", read(Message("Options:")), *(f"- {read(option)}" for option in options)]
    write_line(page(read(game.title_of(setup.variant)), "\n".join(lines)))


def games(args: Namespace) -> None:
    with closing(open_to_read(data_folder())) as database:
        listing = saved_games(database, _account(database))
    saved = listing.games
    if args.json:
        write_json([asdict(game) | {"played": game.iso_time} for game in saved])
        return
    advice = Message("Carry on with: netgame resume [ID]. Remove one with: netgame delete ID")
    none = Message("No games yet. Run netgame to start one.")
    locked = locked_games(listing.locked)
    ending = own_reader()(joined([advice, locked], "\n") if saved else locked or none)
    columns = terminal_columns()
    lines = _game_lines(saved, columns)
    write_line("\n".join([*lines, *wrap_page(ending, columns)]))


def _game_lines(games: list[SavedGame], columns: int) -> list[str]:
    """Each game has one line if they all fit, and otherwise its players go underneath."""
    read = own_reader()
    parts = [
        (
            f"{game.id}  {game.when}  {read(Term(game.game)):12} {read(game.state)}",
            read(joined([who_played(game), who_won(game)], ". ")),
        )
        for game in games
    ]
    if all(width(players) <= columns - _PLAYERS_COLUMN for _, players in parts):
        return [f"{facts:{_PLAYERS_COLUMN - 1}} {players}" for facts, players in parts]
    lines = []
    for facts, players in parts:
        text = f"    {players}"
        lines += [facts, text] if width(text) <= columns else [facts, *wrap(text, columns, "    ")]
    return lines


def _account(database: Database) -> int | None:
    account = remembered(database)
    return account.id if account else None


def ratings(args: Namespace) -> None:
    wanted = [game_and_variant(args.game)[0]] if args.game else list(GAMES.values())
    with closing(open_to_read(data_folder())) as database:
        boards = [(game, board(database, game.name)) for game in wanted]
    if args.json:
        write_json([asdict(row) for _, rows in boards for row in rows])
        return
    pages: list[list[Grid | str]] = [
        [game.title, rating_grid(rows)] for game, rows in boards if rows
    ]
    _write_pages(pages, [HOW_THEY_DIFFER if pages else NO_RATINGS])


def stats(args: Namespace) -> None:
    wanted = game_and_variant(args.game)[0].name if args.game else None
    with closing(open_to_read(data_folder())) as database:
        rows = [row for row in records(database) if wanted in (None, row.game)]
    if args.json:
        fields = ("game", "name", "bot", "account", "played", "wins", "draws", "losses", "beat")
        write_json([{name: getattr(row, name) for name in fields} for row in rows])
        return
    pages = [
        [GAMES[game].title if game in GAMES else game, *record_items(list(own))]
        for game, own in groupby(rows, lambda row: row.game)
    ]
    notes = [HOW_THEY_DIFFER] if any(row.account for row in rows) else []
    _write_pages(pages, notes if pages else [NO_RECORDS])


def _write_pages(pages: Sequence[Sequence[Grid | str]], notes: Sequence[str]) -> None:
    read = own_reader()
    blocks = [
        ["\n".join(item.lines(read)) if isinstance(item, Grid) else read(item) for item in items]
        for items in pages
    ]
    blocks += [wrap(read(note), terminal_columns()) for note in notes]
    write_line("\n\n".join(map("\n".join, blocks)))


def export(args: Namespace) -> None:
    with closing(open_to_read(data_folder())) as database:
        copies = copies_of(database, args.id, _account(database))
        identity, log, _ = load_log(database, fullest(copies))
    path = Path(args.file)
    export_record(path, identity, log)
    game = short_id(log.table)
    write_line(
        Message("Wrote game {game} to {path}. Check it with netgame verify.", game=game, path=path)
    )


def delete(args: Namespace) -> None:
    if not args.id.strip():  # It is the start of every id.
        raise UsageError(Message("Say which game to delete. Run netgame games to see their ids."))
    with closing(Database(data_folder())) as database:
        game = stopped_game(database, args.id, account := _account(database))
        if is_typed() and not args.yes and not _agrees(deletion_question(game)):
            write_line(Message("Game {id} was kept.", id=game.id))
            return
        delete_game(database, game.id, account)
    write_line(Message("Deleted game {id}.", id=game.id))


def _agrees(question: str) -> bool:
    return answer_to(sentences(question, Message("Type `yes` or `no`:"))).lower() in ("y", "yes")


def verify(args: Namespace) -> None:
    record = read_record(Path(args.file))
    log, match = record.log, record.log.match
    game, digest = short_id(log.table), log.digest_at(log.head).hex()
    at_table = record.writer in (match.host, *match.members, *match.former_hosts)
    writer = match.name_of(record.writer) if at_table else None
    if args.json:
        facts = {"ok": True, "id": game, "game": match.game.name, "finished": bool(match.result)}
        write_json(
            facts | {"seq": log.head, "digest": digest, "writer": writer, "note": record.note}
        )
        return
    write_line(
        Message(
            "Game {id} ({game}) is sound up to entry {seq}, digest {digest}.",
            id=game,
            game=match.game.title,
            seq=log.head,
            digest=digest,
        )
    )
    for item in log.tally.successions:
        write_line(
            Message(
                "At entry {seq} it was handed over, and {name} hosted."
                if isinstance(item.action, Handover)
                else "At entry {seq} it was taken over, and {name} hosted.",
                seq=item.entry.seq,
                name=item.after.host_name,
            )
        )
    write_line(
        verdict(match, Voice(match.names)) if match.result else Message("It is not finished.")
    )
    write_line(
        Message("{writer} wrote the record.", writer=writer)
        if writer
        else Message("Its writer had no seat, so nobody at the table vouches that it is complete.")
    )
    if record.note:
        write_line(
            Message(
                "Its writer noted: {note}. The record alone does not show that.",
                note=record.note.removesuffix("."),
            )
        )
