"""When a table is ready for a script's next line, so that a script can type ahead."""

from netgame.table.commands import Line
from netgame.table.table import Table


def ready_for_script(table: Table, line: Line | None) -> bool:
    """The game has begun, the last line is logged or refused, and this peer's bots have moved."""
    if line and line.word == "nudge" and table.caught_up:
        return True
    if table.driver.node.is_changing_host:
        return line is not None and line.word in ("quit", "say")
    if not table.caught_up or table.hints.busy:
        return False
    if line and line.word in ("standin", "wait") and not table.presence.is_known:
        return False
    if line and _is_about_absence(table, line):
        return True
    if _is_free_to_act(table) or (line and line.command.in_lobby and not table.match.started):
        return True
    # Or an empty seat, or a peer that stalls the deal, could hold the host for ever.
    return table.is_host and not table.due_bots and line is not None and line.command.arranges


def _is_about_absence(table: Table, line: Line) -> bool:
    """These are the ways out of a stalled deal, or a move that cannot be sent."""
    request = table.match.request
    is_asked = request is not None and request.ask.what == "standin"
    return line.command.for_absence or (is_asked and line.is_answer)


def _is_free_to_act(table: Table) -> bool:
    match = table.match
    if match.result:
        return not table.pending_line or table.is_cut_off
    in_flight = table.driver.pending and (table.pending_line or not table.is_cut_off)
    if not match.started or in_flight or table.due_bots:
        return False
    return not match.working or table.is_cut_off or bool(table.held_up_by)


def nothing_more_to_see(table: Table) -> bool:
    """Whether to quit, now that the input has ended. A watcher stays until the game is over."""
    stuck = table.match.paused and not table.is_shared
    return bool(table.people) or stuck or (bool(table.match.result) and table.caught_up)
