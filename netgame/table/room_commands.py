"""What the commands about the room do. None of them needs an entry in the log."""

import re
from contextlib import suppress

from msgspec.structs import replace

from engines.words import listed, suggestion
from netgame.digits import CLOCK_SPAN, read_clock
from netgame.table import absence_commands, events, lineups, to_actions
from netgame.table.commands import Line
from netgame.table.model import TableModel
from protocol.actions import Action
from protocol.node.messages import Want
from protocol.refusals import NotAllowed
from protocol.room.room import Room
from protocol.room.seating import Lineup


def carry_out(table: TableModel, line: Line) -> None:
    """Raises NotAllowed."""
    room, argument = table.driver.room, line.argument
    if not room:
        raise NotAllowed("The host has yet to say who is in the room. Try again in a second.")
    if not (table.is_host or line.command.in_any_browser):
        raise NotAllowed(to_actions.ONLY_THE_HOST)
    match line.word:
        case "next":
            if not table.is_between_games:
                raise NotAllowed("This game is not over. Finish it, or type close, and then next.")
            _open(table, lineups.for_next(table, room, argument))
        case "seat":
            if table.match.started or table.match.closed:
                raise NotAllowed(
                    "Seats can be moved only in the lobby. For the next game, give their order, "
                    "as in: next with me, Ben"
                )
            _open(table, lineups.for_seat(table, room, argument))
        case "sit" | "stand":
            _sit_or_stand(table, room, line)
        case "door":
            _door(table, room, line)
        case "clock":
            _clock(table, room, argument)
        case "nudge":
            if not table.people:
                raise NotAllowed("Only a player can nudge. Type say and a message to chat.")
            if not (table.driver.pending or table.match.holding_up(table.party)):
                raise NotAllowed("There is nobody to nudge: no other player is awaited.")
            table.driver.want(Want("nudge"), table.party.browser)
        case _:
            table.tell(events.RoomShown(line))


def remove(table: TableModel, name: str) -> Action | None:
    """From the room. Their seat is freed in the lobby, and offered to a bot in mid-game."""
    room, match = table.driver.room, table.match
    numbered = re.fullmatch(r"(?i)seat\s*(\d)", name)
    person = room and table.is_host and not numbered and room.called(name)
    if room and table.is_host and numbered and match.started:
        person = next((p for p in room.members if p.seat == int(numbered[1]) - 1), None)
    if not (room and person) or person.is_at_keyboard:
        if room and table.is_host and match.started:
            choices = listed((p.name for p in room.members if not p.is_at_keyboard), "or")
            raise NotAllowed(
                "Once a game has started, only someone on another computer or a phone can be "
                + (f"removed: {choices}." if choices else "removed, and there is nobody.")
            )
        return to_actions.unseat(match, name)
    if person.seat is not None and not (match.started or match.closed):
        action = to_actions.unseat(match, f"seat {person.seat + 1}")
        if match.seats[person.seat]:
            return action
        table.driver.propose(action)  # It was only kept for them, so the log will not name them.
        return remove(table, name)
    table.driver.edit_room(room.removing(person))
    if person.seat is None or table.is_between_games or person.seat in match.stand_ins:
        return None
    return absence_commands.stand_in(table, f"seat {person.seat + 1}")


def go_on_without(table: TableModel) -> Action | None:
    """`again bots`. Anyone else must ask the host's program, which alone can fill a seat."""
    room, match = table.driver.room, table.match
    if not table.is_host:
        if not (room and table.people and match.waits_only_for(table.absent)):
            raise NotAllowed(to_actions.ONLY_THE_HOST)
        table.driver.want(Want("rematch"), table.party.browser)
        return None
    ask = to_actions.rematch_with_bots(table)
    speakers = match.parties(match.people) | {match.request.asker} if match.request else None
    # A host with no say in an open request cannot end it, but it can open another table.
    is_stuck = speakers and all(party.key != table.key for party in speakers)
    if room and match.result and (room.waiting or is_stuck):
        _open(table, lineups.for_rematch(table, room))
        return None
    return ask


async def grant_rematches(table: TableModel) -> None:
    while True:
        await table.until(lambda: table.is_rematch_wanted)
        table.is_rematch_wanted = False
        with suppress(NotAllowed):  # They have come back in the meantime.
            if table.match.waits_only_for(table.absent) and (ask := go_on_without(table)):
                table.driver.propose(ask)


def _open(table: TableModel, lineup: Lineup) -> None:
    assert table.open_next
    table.open_next(lineup)


def _sit_or_stand(table: TableModel, room: Room, line: Line) -> None:
    wants_seat, people = line.word == "sit", table.me
    name = (
        "" if line.argument.lower().rstrip(".!") in ("up", "down", "in", "out") else line.argument
    )
    if name:
        person = room.called(name) or room.called(name.rstrip(".!"))
        if not table.is_host and person not in people:
            raise NotAllowed(f"Type {line.word} by itself. To chat, start with say.")
        if not person:
            advice = suggestion(name, [person.name for person in room.members])
            raise NotAllowed(f"Nobody here is called {name!r}. {advice}")
        people = [person]
    if people and all(person.wants_seat == wants_seat for person in people):
        state = "in line for" if wants_seat else "sitting out"
        table.tell(events.News(f"Already {state} the next game: {listed(p.name for p in people)}."))
        table.tell(events.RoomShown(line))
    if name and table.is_host:
        table.driver.edit_room(room.changing(people[0], wants_seat=wants_seat))
    else:
        table.driver.want(Want("sit" if wants_seat else "stand"), table.party.browser)
    if table.is_cut_off:
        table.tell(events.Remark("The host will be told when they are back."))


def _door(table: TableModel, room: Room, line: Line) -> None:
    argument = line.argument.lower()
    if argument in ("off", "shut", "close", "no"):
        table.driver.edit_room(room.with_door(is_open=False))
    elif argument not in ("", "on", "open", "yes", "new", "renew"):
        raise NotAllowed(
            "Type door to show its link, door off to shut it, or door new to renew it."
        )
    elif argument in ("new", "renew") or not room.door:
        table.driver.edit_room(room.with_door(is_open=True))
    table.tell(events.DoorShown(table.door_url, line))


def _clock(table: TableModel, room: Room, argument: str) -> None:
    try:
        ms = read_clock(argument)
    except ValueError as error:
        raise NotAllowed(f"Give {CLOCK_SPAN}, as in: clock 30. Or type clock off.") from error
    if ms == room.clock_ms:
        table.tell(events.ClockSet(ms))
        table.tell(events.News("The clock is set like that already."))
    table.driver.edit_room(replace(room, clock_ms=ms))
