"""The lines that a screen asks about first, because a slip would cost too much."""

from collections.abc import Callable
from typing import NamedTuple

from engines.words import listed
from netgame.table.absence_commands import cost_of
from netgame.table.commands import Line
from netgame.table.table import Table
from netgame.view import absence
from protocol.actions import Action, Admit, Close, Leave, Play, Resign, Start


class Question(NamedTuple):
    line: Line
    action: Action | None
    """None for a quit."""
    text: str
    seat: int | None
    id: int
    """Its buttons send this, so that a late press cannot answer a knock in its place."""
    instead: absence.Choice | None = None

    def sender(self, table: Table) -> Callable[[Line, Action], None]:
        """For after a yes. The turn may have moved, but it is the named seat that is given up."""
        giving_up = self.action if isinstance(self.action, Resign | Leave) else None
        return lambda line, action: table.send(line, giving_up or action)


def instead_of(table: Table, action: Action) -> absence.Choice | None:
    """At a table of two, a resignation ends only the game that it loses."""
    is_everyones = isinstance(action, Resign) and len(table.match.seats) > 2
    return absence.going_home(table) if is_everyones else None


def before_quitting(table: Table, line: Line) -> Question | None:
    """If it would stop others who are here."""
    match, people = table.match, table.room.members if table.room else []
    instead = absence.going_home(table)
    if not table.is_host:
        matters = match.playing and len(match.seats) > 2 and not absence.has_finished(table)
        text = "Save and quit? The others will have to wait for you."
        is_asked = matters and instead and not table.party.browser
        return (
            Question(line, None, text, table.seat, table.new_ask_id(), instead)
            if is_asked
            else None
        )
    if all(person.is_at_keyboard or person.is_away for person in people):
        return None
    if not table.is_between_games:
        text = "Keep the table to resume? Nobody can play on until you do."
    elif match.result or (table.room and table.room.score.games):
        text = "End the evening for everyone?"
    else:
        text = "Close the lobby for now?"
    instead = instead if absence.handing_over(table) else None
    return Question(line, None, text, table.seat, table.new_ask_id(), instead)


def question_for(table: Table, action: Action) -> str | None:
    """Raises NotAllowed, so that nobody is asked about what would be refused."""
    if isinstance(action, Play):
        warnings = (c.warning for c in table.card_choices(action.seat) if c.move == action.move)
        return (warning := next(warnings, None)) and f"{warning} Go ahead?"
    if isinstance(action, Resign | Close):
        table.log.follow(table.key, action, table.log.head)
        return (
            _resigning(table, action.seat) if isinstance(action, Resign) else "End with no result?"
        )
    if cost := cost_of(table, action):
        return f"{cost} Leave?"
    if isinstance(action, Admit | Start) and table.at_door:
        after = table.log.follow(table.key, action, table.log.head)
        if len(after.free_seats) < table.at_door:
            return "Someone at the door is still giving their name. Go on without a seat for them?"
    return None


def _resigning(table: Table, seat: int) -> str:
    match = table.match
    who = f" for {match.names[seat]}," if len(table.people) > 1 else ""
    [side] = [side for side in match.game.sides(match.setup) if seat in side]
    partners = listed(match.names[other] for other in side if other != seat)
    question = f"Resign{who} and lose{f', with {partners}' if partners else ''}?"
    if instead_of(table, Resign(seat)):
        return f"{question} That ends the game for everyone, and shows every hand."
    if match.deck and match.deck.has_cards:
        return f"{question} That shows every hand, and an undo cannot hide them again."
    return question
