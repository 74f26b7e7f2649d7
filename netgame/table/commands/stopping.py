"""The commands that end a game, or a person's part in it."""

from engines.cards import Showdown
from engines.registry import default_bot
from engines.words import Message, sentences
from netgame.table import lost_hands
from netgame.table.commands.absence import heirs
from netgame.table.commands.command import (
    Button,
    Command,
    Deed,
    is_among_others,
    is_seated,
    require_steady_host,
    when,
)
from netgame.table.commands.moves import own_seat
from netgame.table.line import Line
from netgame.table.table import Table
from protocol.actions import Action, Ask, Close, Handover, Leave, Resign
from protocol.refusals import NotAllowed


@Command(
    "resign",
    "game",
    Message("`resign`: give up this game."),
    applies=is_seated,
    buttons=Message("Resign"),
    is_for_seat=True,
)
def _resign(table: Table, line: Line) -> Deed:
    seat = own_seat(table)
    if table.match.deck_request == Showdown():
        raise NotAllowed(
            Message("This deal has been played out, and may end the game. Wait for its result.")
        )
    return Resign(seat)


@Command(
    "close",
    "game",
    Message("`close`: end the game with no result."),
    buttons=lambda table: when(
        table.is_shared,
        Message("Close the game, with no result"),
        advice=Message("Type `close` to end this game."),
    ),
    who="the host",
    pace="before the deal too",
)
def _close(table: Table, line: Line) -> Deed:
    return Close()


def _leave_buttons(table: Table) -> list[Button]:
    """It is offered only where it would let others go on."""
    match = table.match
    if not set(match.people) - {table.seat} - table.presence.away_s.keys():
        return []
    if len(table.people) > 1 or not (able := heirs(table)):
        advice = Message("Type `leave` to give your seat to a bot instead.")
        return when(table.people and match.playing, Message("Leave my seat to a bot"), "", advice)
    advice = Message(
        "Type `leave` to pass the table on to {name}, and your seat to a bot."
        if table.people and match.playing
        else "Type `leave` to pass the table on to {name}.",
        name=able[0].name,
    )
    return [Button(Message("Leave, and let {name} host", name=able[0].name), "", advice)]


@Command(
    "leave",
    "leave",
    Message("`leave`: give your seat to a bot, and go. It is a loss if you are still in play."),
    applies=is_among_others,
    buttons=_leave_buttons,
    pace="at once",
)
def _leave(table: Table, line: Line) -> Deed:
    require_steady_host(table)
    match, level = table.match, default_bot(table.match.game)
    is_alone_here = table.is_host and len(table.people) <= 1
    if is_alone_here and (able := heirs(table)):
        return Handover(able[0].key, level, able[0].name)
    has_no_game = not match.started or table.seat is None
    if table.party.browser and has_no_game:
        raise NotAllowed(
            Message("You have no seat in a game. Type `stand` to sit out, or close this page.")
        )
    is_guest = not (table.is_host or table.party.browser)
    if is_guest and (has_no_game or (match.result and table.is_cut_off)):
        return table.quit
    if table.is_cut_off:
        raise NotAllowed(
            Message(
                "The host is away, so no bot can take your seat. "
                "Type `quit`: whoever carries on can put one in."
            )
        )
    is_anyone_left = table.others - table.absent or not is_alone_here
    if table.is_host and (has_no_game or not is_anyone_left):
        raise NotAllowed(
            Message("Nobody who could be the host is here. Type `quit`: the game is saved.")
        )
    assert table.seat is not None
    return Leave(table.seat, level)


def cost_of(table: Table, action: Action) -> str:
    """Say what an action would cost: a loss, or the hand of a phone. Raises NotAllowed."""
    is_for_stand_ins = isinstance(action, Ask) and action.what == "standin"
    if not (is_for_stand_ins or isinstance(action, (Leave, Handover))):
        return ""
    log, voice = table.log, table.voice
    phones = set(log.match.browsers.values())
    if isinstance(action, Ask):
        named = lost_hands.to_stand_ins(log.match, phones.intersection(dict(action.stand_ins)))
        way = lost_hands.way_to_keep(set(named).intersection(table.yet_to_follow), voice)
        return sentences(lost_hands.warning(named, voice), way)
    after, costs = log.follow(table.key, action, log.head), []
    if losers := after.left - log.match.left:
        costs.append(
            voice.about(
                losers,
                "Leaving now counts as a loss for you, even if the seat goes on to win.",
                "Leaving now counts as a loss for {name}, even if the seat goes on to win.",
            )
        )
    lost = set(lost_hands.between(log.match, after)).difference(table.people)
    costs.append(lost_hands.warning(lost, voice))
    away = phones.intersection(table.presence.away_s) if isinstance(action, Handover) else ()
    if unseen := lost_hands.holding(after, set(away) - set(log.match.stranded)):
        at_risk = Message(
            (
                "{name}'s page is not open. If it has been closed, that hand will be lost.",
                "The pages of {name} are not open. If one has been closed, its hand will be lost.",
            ),
            name=voice.several(unseen),
            n=len(unseen),
        )
        costs.append(at_risk)
    others = (p for p in (table.room.members if table.room else ()) if not p.is_at_keyboard)
    if isinstance(action, Handover) and table.context.has_tunnel and len(list(others)) > 1:
        costs.append(Message("Friends far away cannot follow a new host by themselves."))
    return sentences(*costs)


def _quit_buttons(table: Table) -> list[Button]:
    if table.match.result:
        return [Button(Message("Quit"), advice=Message("Type `quit` to leave."))]
    return [Button(Message("Save and quit"), advice=Message("Type `quit` to save and leave."))]


@Command(
    "quit",
    "leave",
    Message("`quit`: leave. The game is saved, and netgame resume brings it back."),
    buttons=_quit_buttons,
    who="a program",
    synonyms=("exit",),
)
def _quit(table: Table, line: Line) -> Deed:
    return table.quit
