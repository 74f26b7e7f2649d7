"""Keeping a table up with its node, and all that the program then does there unasked."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from netgame.table import auto_moves, commands, hints, turn_clock
from netgame.table.line import AUTOMATIC, Line
from netgame.table.table import Table
from netgame.tasks import first_of
from protocol.actions import Answer, Ask
from protocol.entries import Logged
from protocol.node.effects import Notice, Welcomed
from protocol.refusals import NotAllowed


def follow(table: Table, known: int | None = None) -> Callable[[Notice], None]:
    """Recall the log up to `known`, and pass on all later notices. Return the subscriber."""
    table.driver.subscribers.append(subscriber := partial(pass_on, table))
    table.recall(known)
    _sum_up(table)
    return subscriber


def pass_on(table: Table, notice: Notice) -> None:
    if not table.snapshot.last and isinstance(notice, Welcomed):
        table.recall(notice.known)  # A join may be turned away, so it has shown nothing yet.
    table.take(notice)
    match notice:
        case Logged(action=Ask() as ask):
            _agree_again(table, ask)
    _sum_up(table)


async def run(table: Table, think_s: float) -> None:
    """Work out hints, move when time runs out, and grant rematches, until it is cancelled."""
    await first_of(hints.run(table, think_s), turn_clock.run(table), _grant_rematches(table))


def _sum_up(table: Table) -> None:
    if (now := table.snapshot).has_joined and now.caught_up and not now.is_left:
        if now.owes_state or now.held_up_by or table.driver.node.role.misses_anyone:
            table.take(table.presence)
        else:
            table.refresh()
        auto_moves.make_due(table)


def _agree_again(table: Table, ask: Ask) -> None:
    """Someone who wanted a rematch is not asked anew when it has to do without the absent."""
    now = table.snapshot
    if not (ask.what == "again" and ask.stand_ins and table.is_at_head and not now.owes_state):
        return
    earlier, seats = table.log[now.seq - 1].before, {seat for seat, _ in ask.stand_ins}
    was_wanted = earlier and earlier.waits_only_for(table.absent)
    if was_wanted and now.is_asked and seats <= table.presence.away_s.keys():
        with suppress(NotAllowed):
            yes = Answer(now.seq, True, table.party.browser)
            table.send(Line("yes", "yes", screen=AUTOMATIC), yes)


async def _grant_rematches(table: Table) -> None:
    line = Line("again bots", "again", "bots", screen=AUTOMATIC)
    heard = 0

    def is_wished() -> bool:
        return table.snapshot.rematch_wishes > heard

    while True:
        await table.until(is_wished)
        heard = table.snapshot.rematch_wishes
        if table.match.waits_only_for(table.absent) and not commands.why_not(table, line):
            commands.submit(table, line)
