"""The commands that make sense at a table just now, for menus and buttons."""

from typing import NamedTuple

from netgame.table import Table


class Offer(NamedTuple):
    label: str
    line: str


def arrangements(table: Table) -> list[Offer]:
    """What a host can do with the seats before the game starts."""
    match = table.match
    if not table.is_host or match.started or match.closed:
        return []
    guests = [p.name for seat, p in enumerate(match.seats) if p and seat not in table.people]
    return _those(
        (can_start_now(table), "Start with those who are here", "start"),
        (True, "Fill a seat with a bot", "bot"),
        (match.free_seats, "Keep a seat for a phone or browser", "web"),
        *((True, f"Cancel seat {n + 1}'s link", f"remove seat {n + 1}") for n in match.kept),
        *((True, f"Remove {name}", f"remove {name}") for name in guests),
    )


def can_start_now(table: Table) -> bool:
    match = table.match
    return len(match.seat_keys) in match.game.variants[match.setup.variant].players


def preferences(table: Table) -> list[Offer]:
    match, desk = table.match, table.desk
    decides = table.is_host and table.is_shared
    can_pass = match.playing and table.people and match.game.has_routine_pass
    is_passing = table.seat in desk.passing
    return _those(
        (decides and match.hints_allowed, "Forbid hints", "hints off"),
        (decides and not match.hints_allowed, "Allow hints", "hints on"),
        (match.deck, "Sort by rank" if desk.by_suit else "Sort by suit", "sort"),
        (can_pass and is_passing, "Stop passing for me", "autopass"),
        (can_pass and not is_passing, "Pass for me when I have nothing", "autopass"),
    )


def rematches(table: Table) -> list[Offer]:
    match, presence = table.match, table.presence
    is_over = match.result and match.started and presence.host_away_s is None
    return _those(
        (is_over and (table.people or table.is_host), "Play again", "again"),
        (is_over and table.is_host and presence.away_s, "Bots for those who left", "again bots"),
    )


def exits(table: Table) -> list[Offer]:
    match = table.match
    can_close = table.is_host and table.is_shared and not match.result
    return _those(
        (match.playing and table.people, "Resign", "resign"),
        (can_close, "Close the game, with no result", "close"),
        (not table.party.browser, "Quit" if match.result else "Save and quit", "quit"),
    )


def replies(table: Table) -> list[Offer]:
    """The answers to whatever the status line says."""
    match = table.match
    if table.desk.doubt or table.is_asked:
        return [Offer("Yes", "yes"), Offer("No", "no")]
    if match.request:
        return _those((match.request.asker == table.party, "Withdraw", "no"))
    can_go = match.paused and (table.people or table.is_host)
    return [*_those((can_go, "Let it move", "go")), *arrangements(table), *rematches(table)]


def _those(*items: tuple[object, str, str]) -> list[Offer]:
    return [Offer(label, line) for applies, label, line in items if applies]
