"""Turning a player's command into the action that it asks the log to record."""

import re

from engines.cards import Showdown
from engines.game import BadMove, Move, UnreadableMove
from engines.registry import bots_of, default_bot, find_bot
from engines.setup import BadSetup
from engines.words import listed
from netgame.table.commands import Line, advice_for
from netgame.table.model import TableModel
from protocol.actions import (
    Action,
    Admit,
    Answer,
    Ask,
    Keep,
    Play,
    Player,
    Remove,
    Resign,
    Start,
    Wish,
)
from protocol.log import Log
from protocol.match import fold
from protocol.match.consent import open_request
from protocol.match.match import Match, Party
from protocol.match.play import ONLY_WATCHING, require_settled, require_turn_of
from protocol.refusals import NotAllowed, TooLate
from protocol.room.bot_names import bot_name
from protocol.text import looks

ONLY_THE_HOST = "Only the host can do that. Ask them."


def own_seat(table: TableModel) -> int:
    """The seat that a typed move or resignation is for."""
    if (seat := table.seat) is None:
        raise NotAllowed(ONLY_WATCHING)
    require_turn_of(table.match, table.key, seat)
    return seat


def meant(table: TableModel, text: str) -> Move:
    """The legal move that some text means, given all that the seat knows."""
    match, seat = table.match, own_seat(table)
    require_settled(match)
    known = table.known(seat)
    try:
        move: Move = match.state.read(seat, text, known)
        match.state.check(seat, move, known)
    except UnreadableMove as error:
        raise NotAllowed(f"{error} {advice_for(text)}") from error
    except BadMove as error:
        raise NotAllowed(str(error)) from error
    return move


def move(table: TableModel, line: Line) -> Play:
    table.require_nothing_pending()
    chosen, seat = meant(table, line.argument), table.seat
    assert seat is not None
    action = table.dealer.play(table.match, seat, chosen)
    if line.seen is not None and line.seen != table.log.head:
        reason = f"Too late: the game has moved on since state {line.seen}. Answer the latest."
        if line.screen:
            reason = "The game moved on before that arrived. Look again."
        _require_timely(table.log, table.key, action, line.seen, TooLate(reason))
    return action


def _require_timely(log: Log, key: bytes, action: Play, seen: int, too_late: TooLate) -> None:
    if not 1 <= seen <= log.head:
        raise NotAllowed(f"There is no state {seen}. Answer the latest one.")
    if any(isinstance(i.action, Play) and i.action.seat == action.seat for i in log.since(seen)):
        raise too_late
    try:
        # A card that came later than that state would be judged a lie there.
        if fold.after(log[seen].after, key, action).timeline.step.cut_short:
            raise too_late
        log.follow(key, action, seen)
    except NotAllowed as error:
        raise too_late from error


def resign(table: TableModel) -> Resign:
    seat = own_seat(table)
    if table.match.deck_request == Showdown():
        raise NotAllowed(
            "This deal has been played out, and may end the game. Wait for its result."
        )
    return Resign(seat)


def rewind(table: TableModel, what: Wish, steps: str) -> Ask:
    if not re.fullmatch(r"all|\d{0,9}", steps):
        raise NotAllowed(f"Type {what}, {what} 3 or {what} all.")
    return Ask(what, None if steps == "all" else int(steps or 1), browser=table.party.browser)


def answer(table: TableModel, *, yes: bool) -> Answer:
    return Answer(open_request(table.match).seq, yes, table.party.browser)


def seat_bot(table: TableModel, level: str) -> Admit:
    match = table.match
    level = level.lower() if level.lower() in bots_of(match.game) else level
    level = level or default_bot(match.game)
    try:
        find_bot(match.game, level)
    except BadSetup as error:
        raise NotAllowed(str(error)) from error
    people = table.room.people if table.room else ()
    awaited = [person.waiting_seat for person in people]
    spare = [seat for seat in match.empty_seats if seat not in _being_taken(table)]
    if not spare:
        _require_nobody_typing(table)
    seat = min(spare, key=lambda seat: (seat in match.kept, seat in awaited), default=0)
    name = bot_name(level, [*match.names, *(person.name for person in people)])
    return Admit(seat, Player(table.key, name, level))


def start(table: TableModel) -> Start:
    _require_nobody_typing(table)
    return Start()


def _being_taken(table: TableModel) -> set[int | None]:
    links = table.room.unused_links if table.room and table.is_host else ()
    return {link.seat for link in links if not link.is_away}


def _require_nobody_typing(table: TableModel) -> None:
    for seat in _being_taken(table).intersection(table.match.kept):
        assert seat is not None
        raise NotAllowed(
            f"Someone has opened the link for seat {seat + 1}, and is giving their name. "
            f"Wait, or type remove seat {seat + 1}."
        )


def keep_seat(match: Match) -> Keep:
    if match.kept and not match.free_seats:
        raise NotAllowed("Every empty seat is kept for a browser already. Type links to see them.")
    return Keep(min(match.free_seats, default=0))


def unseat(match: Match, name: str) -> Remove:
    """By number too, since a kept seat has no name; and that first, whatever people are called."""
    names = {player.name: seat for seat, player in enumerate(match.seats) if player}
    numbered = re.fullmatch(r"(seat\s*)?(\d)", name, re.IGNORECASE)
    named = [seat for candidate, seat in names.items() if looks(candidate) == looks(name)]
    if numbered and (numbered[1] or not named) and 1 <= int(numbered[2]) <= len(match.seats):
        return Remove(int(numbered[2]) - 1)
    if named:
        return Remove(named[0])
    own = match.people_of(Party(match.host))
    others = [name for name, seat in names.items() if seat not in own]
    choices = listed([*others, *(f"seat {seat + 1}" for seat in match.kept)], "or")
    raise NotAllowed(f"Say whom to remove: {choices}." if choices else "Nobody has joined yet.")


def rematch(table: TableModel, argument: str) -> Action:
    party, request = table.party, table.match.request
    if not argument:
        agreeing = request and request.ask.what == "again" and party in request.awaited
        return answer(table, yes=True) if agreeing else Ask("again", browser=party.browser)
    raise NotAllowed("Type again for a rematch, or again bots to replace those who left.")


def rematch_with_bots(table: TableModel) -> Ask:
    match, party, level = table.match, table.party, default_bot(table.match.game)
    taken = [*match.names, *(person.name for person in (table.room.people if table.room else ()))]
    stand_ins: list[tuple[int, Player]] = []
    for seat in sorted(table.presence.away_s):
        name = bot_name(level, [*taken, *(player.name for _, player in stand_ins)])
        stand_ins.append((seat, Player(party.key, name, level)))
    if not stand_ins:
        raise NotAllowed("Nobody has left, so there is no seat for a bot. Type again.")
    return Ask("again", stand_ins=tuple(stand_ins))
