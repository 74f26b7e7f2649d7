"""The commands that make moves, and those that give advice about them."""

from functools import partial

from engines.game import BadMove, Move, UnreadableMove
from engines.words import Message, sentences
from netgame.table import auto_moves, hints
from netgame.table.commands.absence import kept_while_idle
from netgame.table.commands.command import (
    EVERYWHERE,
    Button,
    Command,
    Deed,
    advice_for,
    is_shared,
    when,
)
from netgame.table.events import Remark, ReviewWanted
from netgame.table.line import Line
from netgame.table.move_lists import listed_moves
from netgame.table.table import Table
from protocol.actions import AllowHints, Play, Sit
from protocol.match import fold
from protocol.match.play import ONLY_WATCHING, require_settled, require_turn_of
from protocol.refusals import NotAllowed, TooLate


def own_seat(table: Table) -> int:
    """Find the seat that a typed move or resignation is for. Raises NotAllowed."""
    if (seat := table.seat) is None:
        raise NotAllowed(ONLY_WATCHING)
    require_turn_of(table.match, table.key, seat)
    return seat


def meant(table: Table, text: str) -> Move:
    """Find the legal move that some text means, by all that the seat knows. Raises NotAllowed."""
    match, seat = table.match, own_seat(table)
    require_settled(match)
    known = table.known(seat)
    try:
        move: Move = match.state.read(seat, text, known)
        match.state.check(seat, move, known)
    except UnreadableMove as error:
        raise NotAllowed(sentences(str(error), advice_for(text))) from error
    except BadMove as error:
        raise NotAllowed(str(error)) from error
    return move


@Command("move", "game", is_for_seat=True)
def _move(table: Table, line: Line) -> Deed:
    if not table.people and (kept := kept_while_idle(table)):
        return Sit(kept[0])
    return play_for(table, line)


def play_for(table: Table, line: Line) -> Play:
    """Raises NotAllowed."""
    table.require_nothing_pending()
    chosen, seat = meant(table, line.argument), table.seat
    assert seat is not None
    play = table.dealer.play(table.match, seat, chosen)
    if line.seen is not None and line.seen != table.log.head:
        _require_timely(table, play, line.seen, is_typed=line.screen is None)
    return play


def _require_timely(table: Table, play: Play, seen: int, *, is_typed: bool) -> None:
    log, key = table.log, table.key
    if not 1 <= seen <= log.head:
        raise NotAllowed(Message("There is no state {seq}. Answer the latest one.", seq=seen))
    too_late = TooLate(
        Message(
            "Too late: the game has moved on since state {seq}. Answer the latest."
            if is_typed
            else "The game moved on before that arrived. Look again.",
            seq=seen,
        )
    )
    if any(isinstance(i.action, Play) and i.action.seat == play.seat for i in log.since(seen)):
        raise too_late
    try:
        # A card that came later than that state would be judged a lie there.
        if fold.after(log[seen].after, key, play).timeline.step.cut_short:
            raise too_late
        log.follow(key, play, seen)
    except NotAllowed as error:
        raise too_late from error


@Command(
    "repeat",
    "game",
    Message("`draw all`: draw until a card fits."),
    applies=lambda table: table.people and table.match.game.has_routine_draw,
    is_for_seat=True,
)
def _repeat(table: Table, line: Line) -> Deed:
    if not isinstance(play := _move(table, line), Play):
        return play
    if not any(
        c.move == play.move and c.routine == "repeat" for c in table.card_choices(play.seat)
    ):
        raise NotAllowed(
            Message("That move cannot be repeated. Type `{move}` by itself.", move=play.move)
        )
    return partial(auto_moves.repeat, table, line, play)


@Command("garbled", "game", among=EVERYWHERE)
def _garbled(table: Table, line: Line) -> Deed:
    raise NotAllowed(line.argument)


def _autopass_buttons(table: Table) -> list[Button]:
    if auto_moves.is_passing(table, table.seat):
        return [Button(Message("Stop passing for me"), "off")]
    return [Button(Message("Pass for me when I have nothing"), "on")]


@Command(
    "autopass",
    "settings",
    Message("`autopass`, `autopass off`: pass by itself when you have nothing to throw in."),
    applies=lambda table: table.people and table.match.game.has_routine_pass,
    buttons=_autopass_buttons,
    takes="text",
    is_for_seat=True,
)
def _autopass(table: Table, line: Line) -> Deed:
    if not (game := table.match.game).has_routine_pass:
        raise NotAllowed(Message("{game} has no pass to leave to the program.", game=game.title))
    seat, wanted = own_seat(table), {"on": True, "yes": True, "off": False, "no": False}
    wanted[""] = not auto_moves.is_passing(table, seat)
    if (on := wanted.get(line.argument.lower())) is None:
        raise NotAllowed(Message("Type `autopass on` or `autopass off`."))
    return partial(auto_moves.set_passing, table, seat, on=on)


@Command(
    "hint",
    "game",
    Message(
        "`hint`: score your moves. Other players are told. Where nothing is hidden, `hint 3 6` "
        "looks past those moves."
    ),
    applies=lambda table: table.match.game.adviser and (table.people or not table.match.deck),
    takes="text",
    is_for_seat=True,
)
def _hint(table: Table, line: Line) -> Deed:
    table.require_nothing_pending()
    try:
        return partial(hints.want, table, hints.checked(table, listed_moves(line.argument)), line)
    except BadMove as error:
        raise NotAllowed(str(error)) from error


def _hints_buttons(table: Table) -> list[Button]:
    if table.match.hints_allowed:
        return when(table.is_shared, Message("Forbid hints"), "off")
    return when(table.is_shared, Message("Allow hints"), "on")


@Command(
    "hints",
    "game",
    Message("`hints off`, `hints on`: forbid or allow hints."),
    applies=is_shared,
    buttons=_hints_buttons,
    who="the host",
    takes="text",
)
def _hints(table: Table, line: Line) -> Deed:
    if (allowed := line.argument.lower() == "on") != table.match.hints_allowed:
        return AllowHints(allowed)
    already = Message("Hints are on already." if allowed else "Hints are off already.")
    return partial(table.tell, Remark(already))


@Command(
    "review",
    "game",
    Message("`review`: after a game, see where it was won and lost."),
    applies=lambda table: table.match.game.adviser,
    buttons=lambda table: when(not table.snapshot.is_asked, Message("Review")),
    takes="text",
)
def _review(table: Table, line: Line) -> Deed:
    if line.argument.lower() not in ("", "stop"):
        raise NotAllowed(Message("Type `review` by itself, or `review stop`."))
    if not (game := table.match.game).adviser:
        raise NotAllowed(Message("{game} has no hints, so it cannot be reviewed.", game=game.title))
    if not table.can_review:
        raise NotAllowed(
            Message("Only a finished game can be reviewed. Type `review` after this one.")
        )
    if table.snapshot.is_asked and line.screen and not line.argument:
        raise NotAllowed(Message("Answer the question first, with `yes` or `no`."))
    return partial(table.tell, ReviewWanted(line))
