"""Ratings, records and standings as lines of text."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from engines.words import listed
from netgame.store.ratings import Rating
from netgame.store.results import PlayerRecord
from netgame.store.saved_games import SavedGame
from netgame.ui.text import steady, width
from netgame.view.standings import Row


def rating_lines(board: Sequence[Rating]) -> list[str]:
    if not board:
        return ["Nobody has a rating yet. Log in and finish a game to get one."]
    column = max(width(name) for name in ["Name", *(row.name for row in board)])
    return [
        f"    {'Name':{column}}  Rating  Wins  Losses  Draws",
        *(
            f"{place:2}. {steady(row.name)}{' ' * (column - width(row.name))}  {row.rating:6}  "
            f"{row.wins:4}  {row.losses:6}  {row.draws:5}"
            for place, row in enumerate(board, start=1)
        ),
    ]


def record_lines(rows: Sequence[PlayerRecord]) -> list[str]:
    """For one game."""
    if not rows:
        return ["Nothing has been played to the end yet."]
    table = _columns(
        ["Played", "Won", "Drew", "Lost"],
        [(record_name(r), [r.played, r.wins, r.draws, r.losses]) for r in rows],
    )
    duels = [
        f"  {one.name} {one.beat[other.name]}-{other.beat[one.name]} {other.name}"
        for one, other in combinations(rows, 2)
        if not one.bot and one.beat[other.name] + other.beat[one.name]
    ]
    return [*table, *(["Head to head:", *duels] if duels else [])]


def record_name(record: PlayerRecord) -> str:
    return f"{record.name} (bot)" if record.bot else record.name


def standing_lines(rows: Sequence[Row]) -> list[str]:
    lines = _columns(["Won", "Drew", "Lost"], [(r.name, [r.wins, r.draws, r.losses]) for r in rows])
    notes = ["", *(row.note for row in rows)]
    return [f"{line}  {note}".rstrip() for line, note in zip(lines, notes, strict=True)]


def who_won(game: SavedGame) -> str:
    return "" if game.winners is None else f". {listed(game.winners) or 'Nobody'} won"


def _columns(headings: Sequence[str], rows: Sequence[tuple[str, Iterable[object]]]) -> list[str]:
    margin = max(width(name) for name, _ in [("", ()), *rows])
    return [
        steady(name)
        + " " * (margin - width(name))
        + "".join(f"  {cell:>{len(top)}}" for cell, top in zip(cells, headings, strict=True))
        for name, cells in [("", headings), *rows]
    ]
