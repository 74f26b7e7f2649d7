"""The lines that a screen asks about first, because a slip would cost too much."""

from collections.abc import Callable
from typing import NamedTuple

from engines.words import Message, listed, sentences
from netgame.table.commands import offers
from netgame.table.commands.absence import heirs
from netgame.table.commands.command import Button
from netgame.table.commands.moves import meant
from netgame.table.commands.stopping import cost_of
from netgame.table.line import Line
from netgame.table.table import Table
from netgame.view import parting, replies
from netgame.view.screen import Status
from protocol.actions import Action, Admit, Close, Handover, Leave, Play, Resign, Start


class Question(NamedTuple):
    line: Line
    action: Action | None
    """A quit has none."""
    text: str
    seat: int | None
    id: int
    """Its buttons send this, so that a late press cannot answer a knock in its place."""
    suggests_leaving: bool = False

    def instead(self, table: Table) -> list[Button]:
        return offers(table, "leave") if self.suggests_leaving else []

    def status(self, table: Table) -> Status:
        typing = sentences(Message("Type `yes` or `no`."), replies.typing(self.instead(table)))
        return Status("act", self.text, typing)

    def sender(self, table: Table) -> Callable[[Line, Action], None]:
        """The turn may move before the yes, but it is the named seat that is given up."""
        giving_up = self.action if isinstance(self.action, Resign | Leave) else None
        return lambda line, action: table.send(line, giving_up or action)


def before_quitting(table: Table, line: Line) -> Question | None:
    """Ask first if it would stop others who are here."""
    match, people = table.match, table.room.members if table.room else []
    if table.is_host and all(person.is_at_keyboard or person.is_away for person in people):
        return None
    if not table.is_host:
        matters = match.playing and len(match.seats) > 2 and not parting.has_finished(table)
        if table.party.browser or not (matters and offers(table, "leave")):
            return None
        text = Message("Save and quit? The others will have to wait for you.")
    elif not table.is_between_games:
        text = Message("Keep the table to resume? Nobody can play on until you do.")
    elif match.result or (table.room and table.room.score.games):
        text = Message("End the evening for everyone?")
    else:
        text = Message("Close the lobby for now?")
    can_leave = not table.is_host or bool(heirs(table))
    return Question(line, None, text, table.seat, table.new_ask_id(), can_leave)


def before_sending(table: Table, line: Line, action: Action) -> Question | None:
    """Raises NotAllowed, so that nobody is asked about what would be refused."""
    # At a table of two, a resignation ends only the game that it loses.
    is_everyones = isinstance(action, Resign) and len(table.match.seats) > 2
    can_leave = is_everyones and bool(offers(table, "leave"))
    if not (text := _question_for(table, line, action, can_leave=can_leave)):
        return None
    table.check(action)
    return Question(line, action, text, table.seat, table.new_ask_id(), can_leave)


def _question_for(table: Table, line: Line, action: Action, *, can_leave: bool) -> str:
    match action:
        case Play(seat, move, slots=slots):
            # The entry for a face-down move leaves out its cards, which its choice names.
            move = meant(table, line.argument).text if slots else move
            warning = next((c.warning for c in table.card_choices(seat) if c.move == move), "")
            return warning and sentences(warning, Message("Go ahead?"))
        case Resign(seat):
            return _resigning(table, seat, can_leave=can_leave)
        case Close():
            return Message("End with no result?")
        case Admit() | Start() if at_door := table.snapshot.pages.at_door:
            after = table.log.follow(table.key, action, table.log.head)
            words = Message(
                "Someone at the door is still giving their name. Go on without a seat for them?"
            )
            return words if len(after.free_seats) < at_door else ""
    is_leaving = isinstance(action, Leave | Handover) and action.bot
    question = Message("Leave?" if is_leaving else "Go ahead?")
    return (cost := cost_of(table, action)) and sentences(cost, question)


def _resigning(table: Table, seat: int, *, can_leave: bool) -> str:
    match = table.match
    [side] = [side for side in match.game.sides(match.setup) if seat in side]
    question = Message(
        (
            "Resign for {name}, and lose, with {partners}?"
            if side[1:]
            else "Resign for {name}, and lose?"
        )
        if len(table.people) > 1
        else ("Resign and lose, with {partners}?" if side[1:] else "Resign and lose?"),
        name=match.names[seat],
        partners=listed(match.names[other] for other in side if other != seat),
    )
    if can_leave:
        return sentences(
            question, Message("That ends the game for everyone, and shows every hand.")
        )
    if match.deck and match.deck.has_cards:
        cost = Message("That shows every hand, and an undo cannot hide them again.")
        return sentences(question, cost)
    return question
