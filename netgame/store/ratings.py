"""Ratings: a sum over each account's results, of which every game gives at most one."""

import sqlite3
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from engines.game import Game
from engines.setup import Setup
from engines.words import Message, sentences
from netgame.store.database import Database

if TYPE_CHECKING:
    from protocol.entries import Logged
    from protocol.match.match import Match

START, STAKE = 1000, 15
_BOARD_SIZE = 10

Chosen = Literal["seed", "deck", "position"] | None
"""What the player picked. A seed decides every game at a table; the others only its first."""


class Rating(Struct, frozen=True):
    game: str
    name: str
    rating: int
    wins: int
    losses: int
    draws: int
    place: int
    """Equal ratings share one."""


def not_playing_as(account: str) -> str:
    return Message(
        "This game is unrated, because you are playing as a guest, and not for {account}'s "
        "account.",
        account=account,
    )


def why_unrated(game: Game, setup: Setup, people: int) -> str:
    """Give the reason that a form can tell, if any. `people` are at the account's keyboard."""
    if people > 1:
        return Message("This game is unrated, because several people share your keyboard.")
    if setup.players == 1:
        return Message("This game is unrated, because you have no opponent.")
    if game.variant_of(setup).changes(setup):
        return Message(
            "This game is unrated, because its rules have been changed from the usual ones."
        )
    return ""


def terms(sql: sqlite3.Connection, account: int, key: bytes, match: "Match", chosen: Chosen) -> str:
    """Warn of a game that will not be rated as usual."""
    if reason := _why_not(sql, account, key, match, chosen):
        return reason
    if _picked(match, chosen):
        return Message("A win in this game earns no rating, because you chose its deal.")
    return ""


def _picked(match: "Match", chosen: Chosen) -> Chosen:
    return chosen if chosen == "seed" or not match.rematches else None


def _why_not(
    sql: sqlite3.Connection, account: int, key: bytes, match: "Match", chosen: Chosen
) -> str:
    if _picked(match, chosen) == "position":
        return Message(
            "This game is unrated, because it is played on from another game's position."
        )
    query = "SELECT key FROM peers WHERE table_key = ? AND json_extract(settings, '$.account') = ?"
    if sum(own in match.members for [own] in sql.execute(query, (match.table, account))) > 1:
        return Message("This game is unrated, because your account has a second seat in it.")
    return why_unrated(match.game, match.setup, len(match.keyboard_places(key)))


def is_due(item: "Logged", seat: int | None) -> bool:
    """An entry decides a seat's result if it ends the game, or if the person leaves with it."""
    before, after = item.before, item.after
    if seat is None or (before and seat in before.left):
        return False
    return seat in after.left or bool(after.result and not (before and before.result))


def rate(
    sql: sqlite3.Connection, account: int, key: bytes, match: "Match", chosen: Chosen
) -> str | None:
    """Record a result that `is_due`, and say what it did to the rating, if it counts.

    It runs in the transaction that saves its entry, so no crash can lose it or count it twice.
    """
    people = match.keyboard_places(key)
    if not people or (match.closed and not match.has_ending):
        return None
    if reason := _why_not(sql, account, key, match, chosen):
        return reason
    [seat] = people
    if (standing := match.own_results.get(seat)) is None:
        return Message("A bot finished this game for you, so it is unrated.")
    why = ""
    was_aided = any(party.key == key and not party.browser for party in match.aided)
    if standing > 0 and (_picked(match, chosen) or was_aided):
        why = Message("A win with hints, undo or a chosen deck earns nothing.")
    elif standing > 0 and seat in match.clock_chose:
        why = Message("A win earns nothing if the clock chose a move for you.")
    points = 0 if why else standing * STAKE
    first = sql.execute(
        "INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?)",
        (account, match.table, match.rematches, match.game.name, standing, points),
    ).rowcount
    if not first:
        return Message("This game has been rated already: its first result stands.")
    [total] = sql.execute(
        "SELECT sum(points) FROM results WHERE account = ? AND game = ?", (account, match.game.name)
    ).fetchone()
    rating = Message(
        "Your {game} rating is {rating}."
        if why
        else "Your {game} rating is {rating} ({points:+}).",
        game=match.game.title,
        rating=START + total,
        points=points,
    )
    return sentences(
        Message("Leaving counts as a loss.") if seat in match.left else "", rating, why
    )


def board(database: Database, game: str) -> list[Rating]:
    with database.guarded():
        rows = database.sql.execute(
            """
            SELECT name, ? + sum(points) AS rating,
                   sum(standing > 0) AS wins, sum(standing < 0), sum(standing = 0),
                   rank() OVER (ORDER BY sum(points) DESC)
            FROM results JOIN accounts ON id = account
            WHERE game = ? GROUP BY id ORDER BY rating DESC, wins DESC, folded_name LIMIT ?
            """,
            (START, game, _BOARD_SIZE),
        ).fetchall()
    return [Rating(game, *row) for row in rows]
