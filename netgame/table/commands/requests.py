"""The commands that ask for the others' agreement, and those that answer."""

import re
from functools import partial

from engines.registry import default_bot
from engines.words import Message
from netgame.table import auto_moves, lineups
from netgame.table.commands.command import (
    ONLY_THE_HOST,
    Button,
    Command,
    Deed,
    is_seated,
    require_link,
    when,
)
from netgame.table.line import Line
from netgame.table.table import Table
from protocol.actions import Answer, Ask, Go, Player, Wish
from protocol.match.consent import open_request
from protocol.node.messages import Want
from protocol.refusals import NotAllowed
from protocol.room.bot_names import bot_name
from protocol.room.seating import Lineup


def knock_meant(table: Table, line: Line) -> int | None:
    """Find the id of the open knock that a line answers, if it answers one."""
    if not (line.is_answer and (knocks := table.knocks)):
        return None
    meant = table.open_asks[0] if line.ask_id is None else line.ask_id
    return meant if any(knock.id == meant for knock in knocks) else None


def _may_answer(table: Table) -> object:
    return table.people or (table.is_host and table.is_shared)


@Command(
    "no",
    "game",
    Message("`no`, `no 3`: refuse a request or a knock, or withdraw your own request."),
    applies=_may_answer,
    takes="text",
    synonyms=("n",),
    pace="in the lobby too",
)
@Command(
    "yes",
    "game",
    Message(
        "`yes`, `yes 3`: agree to the oldest request or knock, or to the one with that number."
    ),
    applies=_may_answer,
    takes="text",
    synonyms=("y",),
    pace="in the lobby too",
)
def _answer(table: Table, line: Line) -> Deed:
    if knock := knock_meant(table, line):
        return partial(table.driver.answer, knock, yes=line.word == "yes")
    if line.ask_id not in (None, table.request_id):
        raise NotAllowed(
            Message("Question {id} is not open, so nothing was answered.", id=line.ask_id)
        )
    return Answer(open_request(table.match).seq, line.word == "yes", table.party.browser)


@Command(
    "redo",
    "game",
    Message("`redo`, `redo 3`, `redo all`: bring back moves that were taken back."),
    applies=is_seated,
    buttons=Message("Redo"),
    takes="text",
)
@Command(
    "undo",
    "game",
    Message("`undo`, `undo 3`, `undo all`: take back moves. Any other players are asked first."),
    applies=is_seated,
    buttons=Message("Undo"),
    takes="text",
)
def _rewind(table: Table, line: Line) -> Deed:
    what: Wish = "undo" if line.word == "undo" else "redo"
    if not re.fullmatch(r"all|\d{0,9}", steps := line.argument.lower()):
        raise NotAllowed(Message("Type `{word}`, `{word} 3` or `{word} all`.", word=what))
    usual = 1 + (auto_moves.passes_to_undo(table) if what == "undo" else 0)
    return Ask(what, None if steps == "all" else int(steps or usual), browser=table.party.browser)


@Command(
    "go",
    "game",
    Message("`go`: go on to the next deal, or let a bot play on after an undo."),
    applies=is_seated,
    buttons=Message("Let it move"),
)
def _go(table: Table, line: Line) -> Deed:
    return Go()


def _again_buttons(table: Table) -> list[Button]:
    if not table.match.result or table.is_cut_off:
        return []
    has_a_say, is_anyone_away = table.is_host or table.snapshot.has_a_place, table.presence.away_s
    return [
        *when(has_a_say, Message("Play again")),
        *when(is_anyone_away, Message("Bots for those who left"), "bots"),
    ]


@Command(
    "again",
    "game",
    Message("`again`, `again bots`: have a rematch, or have one without those who have left."),
    applies=lambda table: table.people or table.is_host,
    buttons=_again_buttons,
    takes="text",
    synonyms=("rematch",),
)
def _again(table: Table, line: Line) -> Deed:
    request, browser = table.match.request, table.party.browser
    if line.argument.lower() in ("bot", "bots"):
        return rematch_without_the_absent(table) if table.is_host else _asking_the_host(table)
    if line.argument:
        raise NotAllowed(
            Message("Type `again` for a rematch, or `again bots` to replace those who left.")
        )
    if request and request.ask.what == "again" and table.snapshot.is_asked:
        return Answer(request.seq, True, browser)
    return Ask("again", browser=browser)


def _asking_the_host(table: Table) -> Deed:
    """Only the host's program can fill a seat."""
    if not (table.people and table.match.waits_only_for(table.absent)):
        raise NotAllowed(ONLY_THE_HOST)
    require_link(table)
    return partial(table.driver.want, Want("rematch"), table.party.browser)


def rematch_without_the_absent(table: Table) -> Ask | Lineup:
    """Raises NotAllowed."""
    match, room, level = table.match, table.driver.node.stay.room, default_bot(table.match.game)
    taken = [*match.names, *(person.name for person in room.people)]
    bots: list[tuple[int, Player]] = []
    for seat in sorted(table.presence.away_s):
        taken.append(bot_name(level, taken))
        bots.append((seat, Player(table.key, taken[-1], level)))
    if not bots:
        raise NotAllowed(Message("Nobody has left, so there is no seat for a bot. Type `again`."))
    speakers = match.parties(match.people) | {match.request.asker} if match.request else None
    # A host with no say in an open request cannot end it, but it can open another table.
    is_stuck = speakers and all(party.key != table.key for party in speakers)
    if match.result and (room.waiting or is_stuck):
        return lineups.for_rematch(table, room)
    return Ask("again", stand_ins=tuple(bots))
