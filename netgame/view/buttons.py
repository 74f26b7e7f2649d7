"""The commands that make sense at a table just now, for menus and buttons."""

from collections.abc import Iterable
from typing import NamedTuple

from engines.words import listed
from netgame.table.answers import request_id
from netgame.table.lineups import seat_counts
from netgame.table.table import Table
from netgame.view import absence
from protocol.actions import Ask
from protocol.match.play import ONLY_WATCHING

_NUDGE_AFTER_S = 15


class Button(NamedTuple):
    label: str
    line: str


def arrangements(table: Table) -> list[Button]:
    """How a host can get the game started."""
    if not _is_arranging(table):
        return []
    return _those(
        (can_start_now(table), "Start with those who are here", "start"),
        (True, "Fill a seat with a bot", "bot"),
        (table.match.free_seats, "Keep a seat for a phone or browser", "web"),
    )


def removals(table: Table) -> dict[int, Button]:
    match = table.match
    labels = {seat: f"Remove {p.name}" for seat, p in enumerate(match.seats) if p}
    labels |= {seat: f"Cancel seat {seat + 1}'s link" for seat in match.kept}
    return {
        seat: Button(labels[seat], f"remove seat {seat + 1}")
        for seat in sorted(labels.keys() - table.people)
        if _is_arranging(table)
    }


def sending_out(table: Table) -> list[Button]:
    """For each of the room's people who is not at the host's keyboard, players first."""
    people = table.room.members if table.room and table.is_host else []
    return [
        Button(
            f"Remove {person.name}",
            f"remove seat {person.seat + 1}"
            if person.seat is not None and table.match.started
            else f"remove {person.name}",
        )
        for person in sorted(people, key=lambda person: person.seat is None)
        if not person.is_at_keyboard
    ]


def seat_changes(table: Table) -> list[Button]:
    match = table.match
    counts = seat_counts(match) if _is_arranging(table) else []
    return _those(
        (any(count > len(match.seats) for count in counts), "Add a seat", "seat add"),
        (any(count < len(match.seats) for count in counts), "Drop a seat", "seat drop"),
    )


def moves_up(table: Table) -> dict[int, Button]:
    return {
        seat: Button(f"Move {player.name} to seat {seat}", f"seat {player.name} {seat}")
        for seat, player in enumerate(table.match.seats)
        if seat and player and _is_arranging(table)
    }


def _is_arranging(table: Table) -> bool:
    return table.is_host and not table.match.started and not table.match.closed


def can_start_now(table: Table) -> bool:
    match = table.match
    return len(match.seat_keys) in match.game.player_counts(match.setup.variant, match.setup.rules)


def menu(table: Table) -> list[Button]:
    """For the middle of every screen's menu."""
    match = table.match
    decides = table.is_host and table.is_shared
    can_pass = match.playing and table.people and match.game.has_routine_pass
    is_passing = table.auto_moves.is_passing(table.seat)
    return _those(
        (decides and match.hints_allowed, "Forbid hints", "hints off"),
        (decides and not match.hints_allowed, "Allow hints", "hints on"),
        (match.deck, "Sort by rank" if table.by_suit else "Sort by suit", "sort"),
        (can_pass and is_passing, "Stop passing for me", "autopass"),
        (can_pass and not is_passing, "Pass for me when I have nothing", "autopass"),
    )


def evening(table: Table) -> list[Button]:
    """For every screen's menu too."""
    room, is_host = table.room, table.is_host
    if not room:
        return []
    return [
        _standings(table),
        *sitting(table),
        *_those(
            (_can_nudge(table), "Nudge", "nudge"),
            (is_host, "Door for phones", "door"),
            (is_host and room.door, "Shut the door", "door off"),
            (is_host and not room.clock_ms, "Set a 30 s clock", "clock 30"),
            (is_host and room.clock_ms, "Turn the clock off", "clock off"),
        ),
    ]


def sitting(table: Table) -> list[Button]:
    wants = [person.wants_seat for person in table.me if table.is_shared and not table.is_cut_off]
    return _those(
        (any(wants), "Sit out the next game", "stand"),
        (not all(wants), "Play in the next game", "sit"),
    )


def _standings(table: Table) -> Button:
    is_choosing = table.is_host and table.is_between_games
    return Button("Next game" if is_choosing else "Standings", "standings")


def _can_nudge(table: Table) -> bool:
    return bool(table.room and table.people and table.match.holding_up(table.party))


def can_go_on_without(table: Table) -> bool:
    has_a_say = table.is_host or (table.people and table.room and not table.is_cut_off)
    return bool(has_a_say and table.match.waits_only_for(table.absent))


def rematches(table: Table) -> list[Button]:
    match, presence = table.match, table.presence
    is_over = match.result and match.started and not table.is_cut_off
    return _those(
        (is_over and (match.places_of(table.party) or table.is_host), "Play again", "again"),
        (is_over and table.is_host and presence.away_s, "Bots for those who left", "again bots"),
        (table.can_review, "Review", "review"),
    )


def exits(table: Table) -> list[Button]:
    match = table.match
    can_close = table.is_host and table.is_shared and not match.result
    ways_on = absence.standing_in(table), absence.taking_over(table), absence.going_home(table)
    return [
        *_about_idlers(table),
        *of_choices(filter(None, [*absence.handing_over(table), *ways_on])),
        *_those(
            (match.playing and table.people, "Resign", "resign"),
            (can_close, "Close the game, with no result", "close"),
            (not table.party.browser, "Quit" if match.result else "Save and quit", "quit"),
        ),
    ]


def _about_idlers(table: Table) -> list[Button]:
    return of_choices([*absence.taking_back(table), *absence.replacing_idlers(table)])


def of_choices(choices: Iterable[absence.Choice]) -> list[Button]:
    return [Button(choice.label, choice.line) for choice in choices]


def replies(table: Table, confirming: int | None) -> list[Button]:
    """The answers to whatever the status line says. `confirming` is the screen's own question."""
    match, ask = table.match, confirming or request_id(table)
    if confirming or table.is_asked:
        return [Button("Yes", f"yes {ask}"), Button("No", f"no {ask}")]
    if offer := absence.offer(table):
        return of_choices(offer.choices)
    if match.request:
        absent = listed(sorted(match.name_of(*party) for party in match.request.awaited))
        is_own = match.request.asker == table.party
        return _those(
            (can_go_on_without(table), f"Go on without {absent}", "again bots"),
            (is_own, "Withdraw", f"no {ask}"),
            (absence.is_named(table) and not is_own, "Keep my seat", f"no {ask}"),
        )
    if table.auto_moves.is_offering:
        return [Button("Always pass for me", "autopass on"), Button("Keep asking", "autopass off")]
    can_go = match.paused and (table.people or table.is_host)
    is_watching = not (table.people or table.is_host)
    is_slow = _can_nudge(table) and (table.clock.lasted_s or 0) > _NUDGE_AFTER_S
    return [
        *_those((can_go, "Let it move", "go"), (is_slow, "Nudge", "nudge")),
        *_about_idlers(table),
        *arrangements(table),
        *seat_changes(table),
        *_those((_is_arranging(table) and not table.door_url, "Door for phones", "door")),
        *rematches(table),
        *of_choices(filter(None, [absence.reopening(table)])),
        *([_standings(table)] if table.room and match.result else []),
        *(way_in for way_in in sitting(table) if way_in.line == "sit" and is_watching),
    ]


def _those(*items: tuple[object, str, str]) -> list[Button]:
    return [Button(label, line) for applies, label, line in items if applies]


def why_off(table: Table) -> dict[str, str]:
    """For each of the buttons that are always there: why it is off, or nothing."""
    browser, watching = table.party.browser, "" if table.people else ONLY_WATCHING
    return {
        "undo": watching or table.objection_to(Ask("undo", 1, browser=browser)),
        "redo": watching or table.objection_to(Ask("redo", 1, browser=browser)),
        "hint": table.hints.objection,
    }
