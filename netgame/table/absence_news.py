"""Telling of lost links, stand-ins and new hosts."""

from collections.abc import Callable, Iterator
from functools import partial

from engines.words import Message, joined, sentences
from netgame.table import events, history
from protocol.actions import Ask
from protocol.entries import Logged
from protocol.match.match import Match, Party
from protocol.node.effects import LinkLost, SetAside

RESTORED = Message(
    "Your saved game is older than a guest's, as after restoring a backup, so you have stopped "
    "hosting. Ask a guest to type `takeover`. You will then join them, and no move is lost."
)
_MOST_MOVES_LISTED = 6
_DROPPED = partial(Message, "The connection to {name} dropped.")
_LOSSES = {
    "left": partial(Message, "{name} left."),
    "silent": partial(Message, "{name} has gone silent."),
    "replaced": partial(Message, "{name} connected afresh."),
    "other table": partial(Message, "A different table is at the host's address now."),
    "lacking": partial(
        Message,
        "{name}'s copy of the game has lost moves that yours has, as after restoring a backup. "
        "Type `takeover` to go on from your copy.",
    ),
    "unproved": partial(
        Message,
        "Something at {name}'s address turned you away, but did not prove that it is the host.",
    ),
    "diverged": partial(Message, "{name}'s copy of the game disagrees, and has stopped."),
    "misconduct": partial(Message, "The link to {name} was cut."),
}


def on_arrival(match: Match) -> list[events.Event]:
    return [_stood_in(match, seat) for seat in sorted(match.stand_ins)]


def changes(before: Match, after: Match) -> Iterator[events.StoodIn | events.HostChanged]:
    if before.host != after.host:
        yield events.HostChanged(after.name_of(after.host))
    if before.stand_ins is not after.stand_ins:
        for seat in sorted(before.stand_ins.keys() ^ after.stand_ins.keys()):
            yield _stood_in(after, seat)


def _stood_in(match: Match, seat: int) -> events.StoodIn:
    player = match.seats[seat] if seat < len(match.seats) else None
    is_idle = seat in match.stand_ins and match.stand_ins[seat].is_idle
    return events.StoodIn(seat, player.bot if player else None, is_idle)


def answers(item: Logged, id_of: Callable[[int, Ask], int]) -> list[events.Event]:
    """Tell of each request that an entry ends: one that was open, or one that needed no asking."""
    was, match, action = item.before and item.before.request, item.after, item.action
    is_still_open = was and match.request and match.request.seq == was.seq
    ended = [(was.seq, was.ask)] if was and not is_still_open else []
    if isinstance(action, Ask) and not match.request:
        is_agreeing = was and (was.ask.what, was.ask.stand_ins) == (action.what, action.stand_ins)
        ended += [] if is_agreeing else [(item.entry.seq, action)]
    return [
        events.Answered(ask.what, history.was_granted(ask, match), id_of(seq, ask))
        for seq, ask in ended
    ]


def protest(item: Logged, ask: Ask, party: Party) -> Iterator[events.Event]:
    before = item.before
    if before and dict(ask.stand_ins).keys() & set(before.people_of(party)) - before.idle:
        yield events.Remark(
            Message(
                "{name}, the host, is asking to give your seat to a bot while you are here, which "
                "an unmodified netgame never does. Type `no` to refuse."
                if item.after.request
                else "{name}, the host, gave your seat to a bot while you are here, which an "
                "unmodified netgame never does. You can watch, or quit.",
                name=before.name_of(before.host),
            )
        )


def withheld(match: Match) -> str:
    return Message(
        "{name}, the host, is there but is withholding the showdown, which an unmodified netgame "
        "never does. There is no result until they open their cards. Wait, or quit.",
        name=match.name_of(match.host),
    )


def gap(first: int, last: int) -> str:
    return Message(
        "Entry {first} went missing, and is being fetched again."
        if first == last
        else "Entries {first} to {last} went missing, and are being fetched again.",
        first=first,
        last=last,
    )


def loss(lost: LinkLost, match: Match) -> str:
    cause = sentences(_LOSSES.get(lost.why, _DROPPED)(name=match.name_of(lost.key)), lost.detail)
    gave_up_seat = lost.why == "left" and not match.started and lost.key != match.host
    if lost.why in ("replaced", "lacking") or match.result or gave_up_seat:
        return cause
    if lost.why == "diverged":
        return sentences(cause, Message("Type `close` to end the game."))
    is_host = lost.key == match.host
    return sentences(
        cause, Message("Redialling until the table is back." if is_host else "Seat kept.")
    )


def set_aside(notice: SetAside, party: Party) -> str:
    moves = [history.recount(item, party)[0] for item in notice.lost if history.was_chosen(item)]
    words = [Message("The table went on under another host. No move of yours was lost.")]
    if moves:
        listing = Message(
            (
                "The table went on under another host, so {n} move that you saw was set aside: "
                "{moves}",
                "The table went on under another host, so {n} moves that you saw were set aside: "
                "{moves}",
            ),
            n=len(moves),
            moves=joined(moves[:_MOST_MOVES_LISTED]),
        )
        more = len(moves) - _MOST_MOVES_LISTED
        words = [listing, *[Message("(And {n} more.)", n=more)] * (more > 0)]
    if notice.has_shown_hand:
        words.append(Message("Those moves gave your hand away to the others."))
    return joined(words)
