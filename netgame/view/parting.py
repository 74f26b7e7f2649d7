"""What someone who quits is told: the result, what they leave undone, and the way back."""

from engines.cards import Showdown
from netgame.table import history
from netgame.table.commands import AUTOMATIC
from netgame.table.table import Table
from netgame.view import absence
from netgame.view.status import tonight
from protocol.deck.joint import JointDeck


def farewell(table: Table) -> str:
    match = table.match
    if not match.result:
        return way_back(table)
    is_evening = table.room and table.room.score.games > 1
    parts = history.verdict(match, table.voice), is_evening and tonight(table), way_back(table)
    return " ".join(part for part in parts if part)


def way_back(table: Table) -> str:
    """For someone who is quitting. Nothing once a game on one computer is over."""
    match, command = table.match, table.resume_command
    if match.result:
        if table.is_host:
            return f"To open the room again, run: {command}" if table.is_shared else ""
        return "" if table.room and table.room.has_ended else f"To come back, run: {command}"
    if not table.people and (own := match.places_of(table.party)) and not table.is_host:
        loss = " This game counts as your loss." if match.left & set(own) else ""
        return f"A bot has your seat.{loss} To come back to it, run: {command}"
    if not match.started and table.people and not table.is_host:
        return f"You have left the lobby. To ask for a seat again, run: {command}"
    return f"{left_undone(table)} The game is saved. To carry on, run: {command}".strip()


def left_undone(table: Table) -> str:
    """For someone who is quitting: a move that is unsent, and a deal that still needs them."""
    unsent = ""
    if (line := table.pending_line) and line.screen is not AUTOMATIC:
        unsent = (
            f"The host has not confirmed what you last entered ({line.text}). "
            "It is kept, and is sent when you resume."
        )
    return f"{unsent} {_still_needed(table)}".strip()


def _still_needed(table: Table) -> str:
    match = table.match
    is_dealing = isinstance(match.deck, JointDeck) and match.started and not match.result
    has_opened = match.deck_request == Showdown() and table.key not in match.working
    is_needed = table.is_host or (table.people and not (has_opened or absence.has_finished(table)))
    if not (is_dealing and table.others and is_needed):
        return ""
    return (
        "The others cannot finish this deal without you: the cards need your program to open them. "
        "They will wait until you resume, or let a bot play for you."
    )
