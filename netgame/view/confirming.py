"""The lines that a screen asks about first, because a slip would cost too much."""

from collections.abc import Callable
from typing import NamedTuple

from engines.words import listed
from netgame.table.commands import Line
from netgame.table.table import Table
from protocol.actions import Action, Admit, Close, Play, Resign, Start


class Question(NamedTuple):
    line: Line
    action: Action
    text: str
    seat: int | None

    def sender(self, table: Table) -> Callable[[Line, Action], None]:
        """For after a yes. The turn may have moved, but a resignation is for the seat it named."""
        is_resignation = isinstance(self.action, Resign)
        return lambda line, action: table.send(line, self.action if is_resignation else action)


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
    if match.deck and match.deck.has_cards:
        return f"{question} That shows every hand, and an undo cannot hide them again."
    return question
