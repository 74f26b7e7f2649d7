"""When a table is ready for the next line of standard input, so that a script can type ahead."""

from netgame.table.commands.command import COMMANDS
from netgame.table.line import Line
from netgame.table.table import Table


def ready_for_script(table: Table, line: Line | None) -> bool:
    """Whether the game has begun, the last line has had its answer, and own bots have moved."""
    if table.teaching or _is_turning_away(table):
        return _awaits_learner(table)
    word, pace = (line.word, COMMANDS[line.word].pace) if line else ("", "in turn")
    caught_up, match = table.snapshot.caught_up, table.match
    if word == "nudge" and caught_up:
        return True
    if table.driver.node.is_changing_host:
        return word in ("quit", "say")
    if not caught_up or table.hints.wanted:
        return False
    if word in ("standin", "wait") and not table.presence.is_known:
        return False
    # These are the ways out of a stalled deal, or of a move that cannot be sent.
    is_answer = word in ("yes", "no") and match.request and match.request.ask.what == "standin"
    if pace == "at once" or is_answer or _is_free_to_act(table):
        return True
    if not match.started:
        return pace != "in turn"
    # Or a peer that stalls the deal could hold the host for ever.
    return pace == "before the deal too" and table.is_host and not table.due_bots


def ready_for_person(table: Table, line: Line | None) -> bool:
    """A person must be able to chat or quit while the table waits for someone else."""
    if line and (not line.text.strip() or line.is_answer):
        return True  # If it waited, it would act on a screen that they have not seen.
    if table.teaching or _is_turning_away(table):
        return _awaits_learner(table)
    return not (table.people and table.due_bots) or table.seat in table.match.to_move


def _is_turning_away(table: Table) -> bool:
    return bool(table.context.studies and table.context.studies.wanted)


def _awaits_learner(table: Table) -> bool:
    return bool(table.teaching and table.teaching.wants)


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
    return bool(table.people or stuck or (table.match.result and table.snapshot.caught_up))
