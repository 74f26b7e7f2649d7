"""What someone who quits is told: the result, what they leave undone, and the way back."""

from engines.cards import Showdown
from engines.words import Message, sentences
from netgame.table import history
from netgame.table.line import AUTOMATIC
from netgame.table.room_news import score_line
from netgame.table.table import Table
from protocol.deck.joint import JointDeck


def tonight(table: Table) -> str:
    return score_line(table.room) if table.room and table.is_between_games else ""


def farewell(table: Table) -> str:
    match = table.match
    if not match.result or table.teaching:
        return way_back(table)
    score = tonight(table) if table.room and table.room.score.games > 1 else ""
    return sentences(history.verdict(match, table.voice), score, way_back(table))


def way_back(table: Table) -> str:
    """Say how to come back. There is nothing to say once a game on one computer is over."""
    match, command = table.match, table.resume_command
    if teaching := table.teaching:
        words = Message("To go on with the lessons, run: {command}", command=command)
        return "" if teaching.is_done or teaching.sequel == "their own game" else words
    if match.result and table.is_host:
        words = Message("To open the room again, run: {command}", command=command)
        return words if table.is_shared else ""
    if match.result:
        words = Message("To come back, run: {command}", command=command)
        return "" if table.room and table.room.has_ended else words
    if not table.people and (own := match.places_of(table.party)) and not table.is_host:
        loss = Message("This game counts as your loss.") if match.left & set(own) else ""
        back = Message("To come back to it, run: {command}", command=command)
        return sentences(Message("A bot has your seat."), loss, back)
    if not match.started and table.people and not table.is_host:
        return Message(
            "You have left the lobby. To ask for a seat again, run: {command}", command=command
        )
    saved = Message("The game is saved. To carry on, run: {command}", command=command)
    return sentences(left_undone(table), saved)


def left_undone(table: Table) -> str:
    """Tell of a move that is unsent, and of a deal that still needs this program."""
    unsent = ""
    if (line := table.pending_line) and line.screen is not AUTOMATIC:
        unsent = Message(
            "The host has not confirmed what you last entered ({line}). "
            "It is kept, and is sent when you resume.",
            line=line.text,
        )
    return sentences(unsent, _still_needed(table))


def has_finished(table: Table) -> bool:
    """Whether this is a guest whose seats are out, and whom a bot would follow unasked."""
    match = table.match
    is_followed = not (table.is_host or table.is_cut_off)
    return is_followed and all(map(match.state.is_out, match.seats_of(table.key)))


def _still_needed(table: Table) -> str:
    match = table.match
    is_dealing = isinstance(match.deck, JointDeck) and match.started and not match.result
    has_opened = match.deck_request == Showdown() and table.key not in match.working
    is_needed = table.is_host or (table.people and not (has_opened or has_finished(table)))
    if not (is_dealing and table.others and is_needed):
        return ""
    return Message(
        "The others cannot finish this deal without you: the cards need your program to open them. "
        "They will wait until you resume, or let a bot play for you."
    )
