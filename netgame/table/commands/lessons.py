"""The way into the lessons, and the commands that only a lesson's table takes."""

import re
from functools import partial

from engines.analysis import Analysis, ScoredMove
from engines.words import Message, sentences
from netgame.table.commands.command import IN_LESSONS, Button, Command, Deed, when
from netgame.table.commands.moves import meant, play_for
from netgame.table.events import Hinted
from netgame.table.learning import LEAVING, Teaching, require_lesson
from netgame.table.line import Line
from netgame.table.table import Table
from protocol.refusals import NotAllowed

_WAIT = Message("Wait a moment for the next step.")
_GO_ON = Message("This step wants no move. Type `go` to go on.")
_MOVE = Message("This step wants a move. Type `hint` to be shown it.")


def is_needed(table: Table) -> bool:
    """Whether a game would suffer if this party turned away from it."""
    has_clock = table.room and table.room.clock_ms
    is_playing = table.snapshot.has_a_place and not table.is_between_games
    return bool(is_playing and (table.others or has_clock))


def is_offered(table: Table) -> bool:
    """Whether `learn` belongs beside the status: at a first game, or on a phone that waits."""
    studies, game = table.context.studies, table.match.game
    if not (studies and table.party.browser):
        return bool(studies and studies.offered is game)
    is_waiting = table.is_between_games or not table.snapshot.has_a_place
    return is_waiting and studies.progress.due(game) is not None


def _number(table: Table, line: Line) -> int | None:
    if not re.fullmatch(r"\d{0,9}", line.argument):
        raise NotAllowed(Message("Type `learn` by itself, or with a number, as in: `learn 2`"))
    number = int(line.argument) if line.argument else None
    try:
        require_lesson(table.match.game, number)
    except ValueError as error:
        raise NotAllowed(str(error)) from error
    return number


def start_learning(table: Table, line: Line) -> Deed:
    """Prepare `learn` at a real table. Raises NotAllowed."""
    game, studies = table.match.game, table.context.studies
    if not studies:
        raise NotAllowed(Message("For the lessons, run: netgame learn {name}", name=game.name))
    number = _number(table, line) or studies.progress.due(game) or 1
    if table.open_asks:
        raise NotAllowed(Message("Answer the question first, with `yes` or `no`."))
    if is_needed(table) and not table.people:
        raise NotAllowed(Message("A bot is keeping your seat. Type `learn` after this game."))
    if is_needed(table):
        raise NotAllowed(
            Message(
                "The others would have to wait. Type `rules` now, and `learn` after this game."
                if table.others
                else "The clock would play for you. Type `clock off` first."
            )
        )

    def wish() -> None:
        studies.wanted = number
        table.refresh()

    return wish


def not_in_lesson(table: Table, line: Line) -> str:
    """Say why a real table's command is refused, and what to do instead."""
    advice = {"move": _MOVE, "go": _GO_ON, None: _WAIT}[_teaching(table).wants]
    if line.word in ("undo", "redo"):
        advice = Message("Type `again` to start this lesson again.")
    return sentences(Message("There is no `{word}` in a lesson.", word=line.word), advice)


def _teaching(table: Table) -> Teaching:
    assert table.teaching
    return table.teaching


def _wanting(table: Table, wanted: str) -> Teaching:
    teaching = _teaching(table)
    if teaching.wants != wanted:
        raise NotAllowed({"move": _MOVE, "go": _GO_ON, None: _WAIT}[teaching.wants])
    return teaching


def _turning_to(table: Table, number: int) -> Deed:
    def wish() -> None:
        _teaching(table).wanted = number
        table.refresh()

    return wish


@Command("repeat", "game", is_for_seat=True, among=(IN_LESSONS,))
@Command("move", "game", is_for_seat=True, among=(IN_LESSONS,))
def _move(table: Table, line: Line) -> Deed:
    """If `draw all` is typed, it draws once."""
    teaching = _wanting(table, "move")
    if objection := teaching.step.objection(meant(table, line.argument).text):
        raise NotAllowed(objection)
    play = play_for(table, line)

    def make() -> None:
        teaching.is_replying = True
        table.send(line, play)

    return make


@Command("go", "game", Message("`go`: go on to the next step."), among=(IN_LESSONS,))
def _go(table: Table, line: Line) -> Deed:
    teaching = _wanting(table, "go")
    if teaching.is_last_step:
        return _turning_to(table, teaching.number + 1)

    def go_on() -> None:
        teaching.is_replying = True
        table.refresh()

    return go_on


@Command(
    "hint",
    "game",
    Message("`hint`: show the move that the lesson wants."),
    takes="text",
    is_for_seat=True,
    among=(IN_LESSONS,),
)
def _hint(table: Table, line: Line) -> Deed:
    teaching = _wanting(table, "move")

    def show() -> None:
        teaching.hinted = move = teaching.step.hint(table.legal(table.seat))
        wanted = ScoredMove(move, 0, line=(move,), reason=Message("the lesson wants it"), tied=True)
        table.tell(Hinted((), Analysis(0, (wanted,), chances=bool(table.match.deck)), line))

    return show


@Command(
    "next",
    "game",
    Message("`next`: skip to the next lesson."),
    buttons=Message("Next lesson"),
    among=(IN_LESSONS,),
)
def _next(table: Table, line: Line) -> Deed:
    if (teaching := _teaching(table)).number == teaching.count:
        raise NotAllowed(Message("This is the last lesson. Finish it, or type `leave`."))
    return _turning_to(table, teaching.number + 1)


@Command(
    "again",
    "game",
    Message("`again`: start this lesson again."),
    buttons=Message("Start this lesson again"),
    among=(IN_LESSONS,),
)
def _again(table: Table, line: Line) -> Deed:
    return _turning_to(table, _teaching(table).number)


def _earlier_button(table: Table) -> list[Button]:
    earlier = _teaching(table).number - 1
    return when(earlier, Message("Previous lesson"), str(earlier))


@Command(
    "learn",
    "game",
    Message("`learn 2`: go to that lesson."),
    buttons=_earlier_button,
    takes="text",
    among=(IN_LESSONS,),
)
def _go_to(table: Table, line: Line) -> Deed:
    if (number := _number(table, line)) is None:
        raise NotAllowed(Message("Give the number of a lesson, as in: `learn 2`"))
    return _turning_to(table, number)


@Command("quit", "leave", among=(IN_LESSONS,))
@Command(
    "leave",
    "leave",
    Message("`leave`, `quit`: leave the lessons. Those that you have done are remembered."),
    buttons=Message("Leave the lessons"),
    among=(IN_LESSONS,),
)
def _leave(table: Table, line: Line) -> Deed:
    return _turning_to(table, LEAVING)


@Command(
    "say",
    "people",
    Message("`say TEXT`: chat with the room."),
    applies=lambda table: _teaching(table).say,
    takes="text",
    among=(IN_LESSONS,),
)
def _say(table: Table, line: Line) -> Deed:
    if not (say := _teaching(table).say):
        raise NotAllowed(not_in_lesson(table, line))
    return partial(say, line.argument)
