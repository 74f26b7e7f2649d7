"""Telling of stand-ins and new hosts."""

from collections.abc import Iterator, Sequence

from engines.words import counted
from netgame.table import events, history
from netgame.table.model import TableModel
from protocol.actions import Ask
from protocol.entries import Logged
from protocol.match.match import Match

RESTORED = (
    "Your saved game is older than a guest's, as after restoring a backup, so you have stopped "
    "hosting. Ask a guest to type takeover. You will then join them, and no move is lost."
)
_MOST_MOVES_LISTED = 6


def on_arrival(match: Match) -> Iterator[events.Event]:
    for seat in sorted(match.stand_ins):
        yield _stood_in(match, seat)


def changes(before: Match, after: Match) -> Iterator[events.StoodIn | events.HostChanged]:
    if before.host != after.host:
        yield events.HostChanged(after.name_of(after.host))
    for seat in sorted(before.stand_ins.keys() ^ after.stand_ins.keys()):
        yield _stood_in(after, seat)


def _stood_in(match: Match, seat: int) -> events.StoodIn:
    player = match.seats[seat] if seat < len(match.seats) else None
    is_idle = seat in match.stand_ins and match.stand_ins[seat].is_idle
    return events.StoodIn(seat, player.bot if player else None, is_idle)


def answers(table: TableModel, item: Logged) -> list[events.Answered]:
    """For an entry that ends a request for a stand-in, or is one that displaces another."""
    was, now, action = item.before and item.before.request, item.after.request, item.action
    is_asking = isinstance(action, Ask) and action.what == "standin"
    if not (is_asking or (was and was.ask.what == "standin")):
        return []
    ended = [(was.ask, was.seq)] if was and not (now and now.seq == was.seq) else []
    if isinstance(action, Ask) and not now and not (was and was.ask.stand_ins == action.stand_ins):
        ended.append((action, item.entry.seq))
    return [
        events.Answered(
            ask.what,
            ask.what == "standin" and all(item.after.is_bot(seat) for seat, _ in ask.stand_ins),
            table.id_of(seq),
        )
        for ask, seq in ended
    ]


def set_aside(table: TableModel, lost: Sequence[Logged]) -> str:
    moves = [
        history.recount(item, table.party, with_result=False)[0]
        for item in lost
        if history.was_chosen(item)
    ]
    if not moves:
        return f"The table went on under another host. No move of yours was lost. {table.report}"
    more = len(moves) - _MOST_MOVES_LISTED
    rest = f" (And {more} more.)" if more > 0 else ""
    were = "was" if len(moves) == 1 else "were"
    return (
        f"The table went on under another host, so {counted(len(moves), 'move')} that you saw "
        f"{were} set aside: {' '.join(moves[:_MOST_MOVES_LISTED])}{rest} {table.report}"
    )
