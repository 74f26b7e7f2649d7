"""Ratings: a sum over each account's results, of which every game gives at most one."""

import sqlite3
from typing import Literal

from msgspec import Struct

from netgame.store.database import Database
from protocol.match.match import Match, Party

START, STAKE = 1000, 15
_BOARD_SIZE = 10
UNRATED = "This game is unrated, because its rules have been changed from the usual ones."

Chosen = Literal["seed", "deck", "position"] | None
"""What the player picked. A seed decides every game at a table; the others only its first."""


class Rating(Struct, frozen=True):
    game: str
    name: str
    rating: int
    wins: int
    losses: int
    draws: int


def has_changed_rules(match: Match) -> bool:
    return bool(match.game.variant_of(match.setup).changes(match.setup))


def rate(
    sql: sqlite3.Connection, account: int, key: bytes, match: Match, *, chosen: Chosen
) -> str | None:
    """Record a game that has just ended, and say what it did to the rating, if it counts.

    It runs in the transaction that saves the ending, so no crash can lose it or count it twice.
    """
    result, people = match.result, match.places_of(Party(key))
    assert result
    both_sides = sql.execute(
        "SELECT count(*) FROM peers WHERE table_key = ? AND role != 'watcher'"
        " AND json_extract(settings, '$.account') = ? AND summary IS NOT NULL",
        (match.table, account),
    ).fetchone()[0]
    if match.rematches and chosen != "seed":
        chosen = None
    alone = len(people) != 1 or len(match.seats) == 1 or both_sides > 1
    if match.closed or alone or chosen == "position":
        return None
    if has_changed_rules(match):
        return UNRATED
    [seat] = people
    if seat not in match.counted:
        return "A bot finished this game for you, so it is unrated."
    standing = (seat in result.outcome.winners) - (seat in result.outcome.losers)
    helped = standing > 0 and (chosen or Party(key) in match.aided)
    points = 0 if helped else standing * STAKE
    first = sql.execute(
        "INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?)",
        (account, match.table, match.rematches, match.game.name, standing, points),
    ).rowcount
    if not first:
        return "This game has been rated already: its first result stands."
    [total] = sql.execute(
        "SELECT sum(points) FROM results WHERE account = ? AND game = ?", (account, match.game.name)
    ).fetchone()
    why = ": a win with hints, undo or a chosen deck earns nothing" if helped else f" ({points:+})"
    return f"Your {match.game.title} rating is {START + total}{why}."


def board(database: Database, game: str) -> list[Rating]:
    with database.guarded():
        rows = database.sql.execute(
            """
            SELECT name, ? + sum(points) AS rating,
                   sum(standing > 0) AS wins, sum(standing < 0), sum(standing = 0)
            FROM results JOIN accounts ON id = account
            WHERE game = ? GROUP BY id ORDER BY rating DESC, wins DESC, folded_name LIMIT ?
            """,
            (START, game, _BOARD_SIZE),
        ).fetchall()
    return [Rating(game, *row) for row in rows]
