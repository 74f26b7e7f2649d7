"""The moves that a player can leave to the program: `draw all` and `autopass`."""

from engines.scene import CardChoice
from netgame.table import to_actions
from netgame.table.commands import EVERY_SCREEN, Line
from netgame.table.model import TableModel
from protocol.actions import Play
from protocol.refusals import NotAllowed


class AutoMoves:
    def __init__(self, table: TableModel) -> None:
        self.passing: set[int] = set()
        """The seats that pass by themselves when they have no other move."""
        self.repeating: Play | None = None
        """A move to make again for as long as there is no other."""
        self._table = table

    def repeat(self, play: Play) -> Play:
        """Raises NotAllowed."""
        choices = self._table.card_choices(play.seat)
        if not any(choice.move == play.move and choice.routine == "repeat" for choice in choices):
            raise NotAllowed(f"That move cannot be repeated. Type {play.move} by itself.")
        self.repeating = play
        return play

    def switch_passing(self) -> str:
        """Returns what to tell the player. Raises NotAllowed."""
        table = self._table
        if not table.match.game.has_routine_pass:
            raise NotAllowed(f"{table.match.game.title} has no pass to leave to the program.")
        seat = to_actions.own_seat(table)
        self.passing ^= {seat}
        who = table.voice.subject(seat)
        if seat not in self.passing:
            return f"{who} will be asked to pass again."
        return (
            f"{who} will now pass at once with nothing to throw in. That tells the others "
            "so, and a pause tells them the opposite. Type autopass to stop."
        )

    def make_due(self) -> None:
        if play := self._take_due():
            self._table.send(Line(play.move, "move", screen=EVERY_SCREEN), play)

    def _take_due(self) -> Play | None:
        """Repeating ends at the first position with a choice."""
        if not (self.repeating or self.passing):
            return None
        table, match = self._table, self._table.match
        if table.driver.pending or match.working or table.seq < table.log.head:
            return None
        repeating, self.repeating = self.repeating, None
        # Straight after an undo, a move made by itself would take away the point of undoing.
        if match.request or match.granted_at == table.seq:
            return None
        if repeating and table.legal(repeating.seat) == [repeating.move]:
            self.repeating = repeating
            return Play(repeating.seat, repeating.move)
        for seat in sorted(self.passing & match.to_move & set(table.people)):
            match table.card_choices(seat):
                case [CardChoice(move, routine="pass")]:
                    return Play(seat, move)
        return None
