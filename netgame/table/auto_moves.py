"""The moves that a player can leave to the program: `draw all` and `autopass`."""

from collections.abc import Callable, Sequence

from engines.scene import CardChoice, CardTable
from netgame.table import to_actions
from netgame.table.commands import AUTOMATIC, Line
from netgame.table.events import Remark
from netgame.table.model import TableModel
from protocol.actions import Play
from protocol.refusals import NotAllowed

_GIVES_AWAY = "That tells the others so, and a pause tells them the opposite."


class AutoMoves:
    def __init__(self, table: TableModel) -> None:
        self.repeating: Play | None = None
        """A move to make again for as long as there is no other."""
        self._table = table
        self._passing: dict[int, bool] = {}
        """What each seat has said about passing by itself when it has no other move."""
        self._offered_at: object = None
        self.is_held = False
        """While the moves that lead to a game's first position are made."""

    def repeat(self, play: Play) -> Play:
        """Raises NotAllowed."""
        choices = self._table.card_choices(play.seat)
        if not any(choice.move == play.move and choice.routine == "repeat" for choice in choices):
            raise NotAllowed(f"That move cannot be repeated. Type {play.move} by itself.")
        self.repeating = play
        return play

    def is_passing(self, seat: int | None) -> bool:
        """Unless it has said: against bots it costs nothing, so people need not ask for it."""
        return seat is not None and bool(self._passing.get(seat, self._habit))

    @property
    def is_about_to_pass(self) -> bool:
        return self._due_pass(self.is_passing) is not None

    @property
    def is_offering(self) -> bool:
        table = self._table
        return self._offered_at is table.match.timeline and table.seat not in self._passing

    def switch_passing(self, argument: str = "") -> str:
        """Returns what to tell the player. Raises NotAllowed."""
        table = self._table
        if not table.match.game.has_routine_pass:
            raise NotAllowed(f"{table.match.game.title} has no pass to leave to the program.")
        seat = to_actions.own_seat(table)
        wanted = {"": not self.is_passing(seat), "on": True, "yes": True, "off": False, "no": False}
        if argument not in wanted:
            raise NotAllowed("Type autopass on or autopass off.")
        self._passing[seat] = wanted[argument]
        if table.habits and len(table.people) == 1:
            table.habits.note(self._company, wanted[argument])
        who = table.voice.subject(seat)
        if not wanted[argument]:
            return f"{who} will be asked to pass."
        passing = f"{who} will now pass at once with nothing to throw in."
        return f"{passing} {_GIVES_AWAY} Type autopass to stop."

    def passes_to_undo(self) -> int:
        """How many of the latest moves by people were passes that the program made for them."""
        table, count = self._table, 0
        for step in table.match.timeline.step.back_to_start() if table.habits else ():
            if not step.by_person:
                continue
            assert step.previous and step.seat is not None
            if step.seat not in table.people or not self.is_passing(step.seat) or step.turns == 1:
                break
            scene = step.previous.state.scene(step.seat, table.known(step.seat), table.voice)
            if not (isinstance(scene.layout, CardTable) and _only_pass(scene.layout.choices)):
                break
            count += 1
        return count

    def make_due(self) -> None:
        table = self._table
        if self.is_held:
            return
        if play := self._take_due():
            table.send(Line(play.move, "move", screen=AUTOMATIC), play)
        elif self._may_offer and self._due_pass(lambda seat: seat not in self._passing):
            self._offered_at = table.match.timeline
            table.tell(
                Remark(
                    f"netgame can pass at once for you when you have nothing to throw in. "
                    f"{_GIVES_AWAY} Type autopass on or autopass off: it is remembered."
                )
            )

    @property
    def _company(self) -> str:
        table = self._table
        match, sides = table.match, table.match.game.sides(table.match.setup)
        foes = (match.entrants[s] for side in sides if table.seat not in side for s in side)
        return "autopass with bots" if all(foe and foe.bot for foe in foes) else "autopass"

    @property
    def _habit(self) -> bool | None:
        table = self._table
        if not (table.habits and table.match.game.has_routine_pass):
            return None
        answer = table.habits.get(self._company) if len(table.people) == 1 else None
        return answer if answer is not None or self._company == "autopass" else True

    @property
    def _may_offer(self) -> bool:
        table = self._table
        is_due = table.habits and table.match.game.has_routine_pass and self._offered_at is None
        return bool(is_due and len(table.people) == 1 and self._habit is None)

    def _due_pass(self, is_wanted: Callable[[int], bool]) -> Play | None:
        table, match = self._table, self._table.match
        # Straight after an undo, a move made by itself would take away the point of undoing.
        if not match.game.has_routine_pass or match.request or match.granted_at == table.seq:
            return None
        if table.seq < table.log.head or not table.can_propose:
            return None
        for seat in filter(is_wanted, sorted(match.to_move.intersection(table.people))):
            # After a turn has run out, a pass that looked like the person's would hide idleness.
            if not match.timeouts.get(seat) and (move := _only_pass(table.card_choices(seat))):
                return Play(seat, move)
        return None

    def _take_due(self) -> Play | None:
        """Repeating ends at the first position with a choice."""
        table, match = self._table, self._table.match
        is_ready = table.can_propose and table.seq == table.log.head and not match.working
        if self.repeating and is_ready:
            repeating, self.repeating = self.repeating, None
            is_at_rest = not (match.request or match.granted_at == table.seq)
            if is_at_rest and table.legal(repeating.seat) == [repeating.move]:
                self.repeating = repeating
                return Play(repeating.seat, repeating.move)
        return self._due_pass(self.is_passing)


def _only_pass(choices: Sequence[CardChoice]) -> str | None:
    match choices:
        case [CardChoice(move, routine="pass")]:
            return move
    return None
