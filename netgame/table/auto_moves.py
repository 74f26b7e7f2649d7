"""The moves that a player can leave to the program: `draw all` and `autopass`."""

from collections.abc import Callable, Sequence

from engines.scene import CardChoice, CardTable
from engines.words import Message, sentences
from netgame.table.events import Remark
from netgame.table.line import AUTOMATIC, Line
from netgame.table.table import Table
from protocol.actions import Action, Play

_GIVES_AWAY = Message("That tells the others so, and a pause tells them the opposite.")


def repeat(table: Table, line: Line, play: Play) -> None:
    """Make a move, and make it again until there is a choice or another line. Raises NotAllowed."""
    table.check(play)
    table.routine.repeating = play, line
    table.send(line, play)


def open_with(table: Table, actions: Sequence[Action]) -> None:
    """Log what leads to a game's first position, with no pass of the program's in between."""
    for count, action in enumerate(actions, start=1):
        table.routine.is_held = count < len(actions)
        table.driver.propose(action)


def is_passing(table: Table, seat: int | None) -> bool:
    return seat is not None and bool(table.routine.passing.get(seat, _habit(table)))


def is_about_to_pass(table: Table) -> bool:
    return _due_pass(table, is_passing) is not None


def being_made(table: Table) -> str:
    """Say what the program is about to do for the awaited seat, if it will take its turn."""
    match, seat, repeating = table.match, table.seat, table.routine.repeating
    if seat is None or seat not in match.to_move or not _is_at_rest(table):
        return ""
    if repeating and repeating[1] is table.last_line and table.legal(seat) == [repeating[0].move]:
        return Message("Drawing until a card fits ...")
    if not (match.game.has_routine_pass and _pass_for(table, seat, is_passing)):
        return ""
    return table.voice.about(
        seat,
        "You have nothing to throw in, so netgame is passing for you.",
        "{name} has nothing to throw in, so netgame is passing.",
    )


def note_made(table: Table, words: str) -> None:
    """Keep the news of a move that was made for someone here on their screens."""
    table.routine.news = words, table.last_line


def news(table: Table) -> str:
    """It lasts until somebody here next gives a line."""
    words, line = table.routine.news or ("", None)
    return words if line is table.last_line else ""


def is_offering(table: Table) -> bool:
    routine = table.routine
    return routine.offered_at is table.match.timeline and table.seat not in routine.passing


def set_passing(table: Table, seat: int, *, on: bool) -> None:
    table.routine.passing[seat] = on
    if table.context.habits and len(table.people) == 1:
        table.context.habits.note(_habit_name(table), on)
    voice = table.voice
    words = voice.about(seat, "You will be asked to pass.", "{name} will be asked to pass.")
    if on:
        words = voice.about(
            seat,
            "You will now pass at once with nothing to throw in.",
            "{name} will now pass at once with nothing to throw in.",
        )
        words = sentences(words, _GIVES_AWAY, Message("Type `autopass` to stop."))
    table.tell(Remark(words))
    make_due(table)


def passes_to_undo(table: Table) -> int:
    """Count how many of the latest moves by people were passes that the program made for them."""
    count = 0
    for step in table.match.timeline.step.back_to_start() if table.context.habits else ():
        if not step.by_person:
            continue
        assert step.previous and step.seat is not None
        if step.seat not in table.people or not is_passing(table, step.seat) or step.turns == 1:
            break
        scene = step.previous.state.scene(step.seat, table.known(step.seat), table.voice)
        if not (isinstance(scene.layout, CardTable) and _only_pass(scene.layout.choices)):
            break
        count += 1
    return count


def make_due(table: Table) -> None:
    routine = table.routine
    if routine.is_held or not (routine.repeating or table.match.game.has_routine_pass):
        return
    if play := _repeated(table):
        table.send(Line(play.move, "move", screen=AUTOMATIC), play)
    elif play := _due_pass(table, is_passing):
        words = table.voice.about(
            play.seat,
            "You had nothing to throw in, so netgame passed for you.",
            "{name} had nothing to throw in, so netgame passed.",
        )
        note_made(table, words)
        table.tell(Remark(words))
        table.send(Line(play.move, "move", screen=AUTOMATIC), play)
    elif _may_offer(table) and _due_pass(table, lambda _, seat: seat not in routine.passing):
        routine.offered_at = table.match.timeline
        offer = Message("netgame can pass at once for you when you have nothing to throw in.")
        typing = Message("Type `autopass on` or `autopass off`: it is remembered.")
        table.tell(Remark(sentences(offer, _GIVES_AWAY, typing)))


def _habit_name(table: Table) -> str:
    match, sides = table.match, table.match.game.sides(table.match.setup)
    foes = (match.entrants[s] for side in sides if table.seat not in side for s in side)
    return "autopass with bots" if all(foe and foe.bot for foe in foes) else "autopass"


def _habit(table: Table) -> bool | None:
    """Against bots it gives nothing away, so it is on until someone says otherwise."""
    if not ((habits := table.context.habits) and table.match.game.has_routine_pass):
        return None
    answer = habits.get(_habit_name(table)) if len(table.people) == 1 else None
    return answer if answer is not None or _habit_name(table) == "autopass" else True


def _may_offer(table: Table) -> bool:
    is_due = table.context.habits and table.routine.offered_at is None
    return bool(is_due and len(table.people) == 1 and _habit(table) is None)


def _is_at_rest(table: Table) -> bool:
    """Straight after an undo, a move that made itself would take away the point of undoing."""
    return not (table.match.request or table.match.granted_at == table.snapshot.seq)


def _due_pass(table: Table, is_wanted: Callable[[Table, int], bool]) -> Play | None:
    match = table.match
    if not (match.game.has_routine_pass and _is_at_rest(table)):
        return None
    seats = match.to_move.intersection(table.people) if table.is_at_head else ()
    for seat in sorted(seats) if table.can_propose else ():
        if move := _pass_for(table, seat, is_wanted):
            return Play(seat, move)
    return None


def _pass_for(table: Table, seat: int, is_wanted: Callable[[Table, int], bool]) -> str | None:
    # After a turn has run out, a pass that looked like the person's would hide idleness.
    is_due = is_wanted(table, seat) and not table.match.timeouts.get(seat)
    return _only_pass(table.card_choices(seat)) if is_due else None


def _repeated(table: Table) -> Play | None:
    repeating = table.routine.repeating
    if not (repeating and table.can_propose and table.is_at_head) or table.match.working:
        return None
    play, line = repeating
    if line is table.last_line and _is_at_rest(table) and table.legal(play.seat) == [play.move]:
        return play
    table.routine.repeating = None
    return None


def _only_pass(choices: Sequence[CardChoice]) -> str | None:
    match choices:
        case [CardChoice(move, routine="pass")]:
            return move
    return None
