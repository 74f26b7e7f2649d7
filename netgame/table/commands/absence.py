"""The commands for going on when someone has gone or is idle: stand-ins, and a new host."""

import re
from functools import partial

from engines.registry import bots_of, default_bot, find_bot
from engines.setup import BadSetup
from engines.words import Message, listed, sentences, suggestion
from netgame.table.commands.command import (
    Button,
    Command,
    Deed,
    is_among_others,
    require_steady_host,
)
from netgame.table.events import Remark
from netgame.table.line import Line
from netgame.table.snapshot import Patient
from netgame.table.table import Table
from protocol.actions import Ask, Handover
from protocol.limits import IDLE_TURNS
from protocol.match.match import Party
from protocol.match.play import ONLY_WATCHING
from protocol.match.stand_ins import bots_for
from protocol.node.absence import replaceable
from protocol.refusals import NotAllowed
from protocol.room.room import Person
from protocol.text import looks

_PATIENCE_S = 60


def idle_others(table: Table) -> list[int]:
    """Find the seats of idle people for whom this party could ask for a bot."""
    match, own = table.match, set(table.people)
    seats = match.idle & replaceable(match, ()) if match.idle else frozenset()
    return sorted(seats - own if own <= seats else seats)


def kept_while_idle(table: Table) -> list[int]:
    """Find this party's seats that a bot keeps until their people ask for them."""
    away = table.match.stand_ins
    return [s for s in away and table.match.places_of(table.party) if s in away and away[s].is_idle]


def taking_back(table: Table) -> list[Button]:
    names = [table.match.names[seat] for seat in kept_while_idle(table)]
    if len(table.match.places_of(table.party)) == 1:
        advice = Message("Type `sit` to have it back.")
        return [Button(Message("Take my seat back"), "", advice) for _ in names]
    return [
        Button(
            Message("Seat {name} again", name=name),
            name,
            Message("Type `sit {name}` to seat {name} again.", name=name),
        )
        for name in names
    ]


def seat_called(table: Table, text: str) -> int | None:
    names = [looks(name) for name in table.match.names]
    bare = re.sub(r"^(for|to) |[.!,]+$", "", looks(text))
    if numbered := re.fullmatch(r"seat ?(\d)", bare):
        return int(numbered[1]) - 1 if 1 <= int(numbered[1]) <= len(names) else None
    return next((names.index(name) for name in (looks(text), bare) if name in names), None)


def _standin_buttons(table: Table) -> list[Button]:
    def button(seats: list[int], argument: str) -> Button:
        facts = {"name": table.voice.several(seats), "n": len(seats)}
        label = Message(("Let a bot play for {name}", "Let bots play for {name}"), **facts)
        advice = Message(
            (
                "Type `{line}` to let a bot play for {name}.",
                "Type `{line}` to let bots play for {name}.",
            ),
            line=f"standin {argument}".strip(),
            **facts,
        )
        return Button(label, argument, advice)

    for_away = [button(away, "")] if (away := sorted(table.presence.away_s)) else []
    return [*for_away, *(button([seat], f"seat {seat + 1}") for seat in idle_others(table))]


@Command(
    "standin",
    "people",
    Message("`standin`, `standin Cleo hard`: ask for a bot to play for whoever is away or idle."),
    applies=is_among_others,
    buttons=_standin_buttons,
    takes="a name",
    pace="at once",
)
def _standin(table: Table, line: Line) -> Deed:
    _require_presence(table)
    return stand_in(table, line.argument)


def _require_presence(table: Table) -> None:
    require_steady_host(table)
    if not table.presence.is_known:
        raise NotAllowed(Message("The host has yet to say who is away. Try again in a second."))


def stand_in(table: Table, text: str) -> Ask:
    """Raises NotAllowed."""
    match = table.match
    if not match.started:
        raise NotAllowed(
            Message("The game has not started. The host can type `bot` to fill a seat.")
        )
    if not (table.snapshot.has_a_place or table.is_host):
        raise NotAllowed(ONLY_WATCHING)
    if table.is_cut_off:
        raise NotAllowed(
            Message(
                "A bot runs on the host, and {name} is away. "
                "Type `takeover` to become the host, and then `standin`.",
                name=match.name_of(match.host),
            )
        )
    named, level = _seat_and_level(table, text)
    away, idle = set(table.presence.away_s), set(idle_others(table))
    if named is None:
        seats = away | idle.difference(table.people)
    else:
        _require_replaceable(table, named, away | idle)
        # A program that is away can neither agree nor help with the cards, so it goes as well.
        seats = {named} | away.difference(match.seats_of(match.host))
    if not seats:
        raise NotAllowed(Message("Nobody is away. To give your own seat to a bot, type `leave`."))
    guests = match.parties(seats & idle) - {Party(match.host)}
    bots = bots_for(match, seats.union(*map(match.seats_behind, guests)), level)
    return Ask("standin", stand_ins=tuple(bots.items()), browser=table.party.browser)


def _require_replaceable(table: Table, seat: int, replaceable: set[int]) -> None:
    if seat in table.match.stand_ins:
        raise NotAllowed(
            table.voice.about(
                seat, "A bot has your seat already.", "A bot has {name}'s seat already."
            )
        )
    if seat in table.people and seat not in replaceable:
        raise NotAllowed(Message("To give your own seat to a bot, type `leave`."))
    if seat not in replaceable:
        raise NotAllowed(
            Message(
                "{name} is not away, and has not let {turns} turns in a row run out. "
                "Only they can give up their seat, by typing `leave`.",
                name=table.match.names[seat],
                turns=IDLE_TURNS,
            )
        )


def _seat_and_level(table: Table, text: str) -> tuple[int | None, str]:
    """Read `[NAME] [LEVEL]`. A name may have spaces, or be that of a level."""
    match, level = table.match, default_bot(table.match.game)
    if not text or (seat := seat_called(table, text)) is not None:
        return seat if text else None, level
    found = re.fullmatch(r"(?i)(.*?)[\s,:]*(?:\bbot[\s:]+)?([^\s,:]+?)[.!]*", text)
    name, last = (found[1], looks(found[2])) if found else (text, "")
    seat = seat_called(table, name)
    if seat is None and (name or last not in bots_of(match.game)):
        name = name if last in bots_of(match.game) else text
        advice = suggestion(name, [match.names[s] for s in table.presence.away_s] or match.names)
        raise NotAllowed(sentences(Message("No player is called {name!r}.", name=name), advice))
    try:
        find_bot(match.game, last)
    except BadSetup as error:
        raise NotAllowed(str(error)) from error
    return seat, last


@Command(
    "wait",
    "people",
    Message("`wait`: put away the offers about someone who is away, for a minute."),
    applies=is_among_others,
    pace="at once",
)
def _wait(table: Table, line: Line) -> Deed:
    _require_presence(table)
    if not (table.presence.away_s or table.is_cut_off):
        raise NotAllowed(Message("Nobody is away, so there is nobody to wait for."))
    return partial(table.take, Patient(table.driver.now + _PATIENCE_S))


def heirs(table: Table) -> list[Person]:
    """Find who could be handed the table, with those who are playing first."""
    if not (table.is_host and (room := table.room)):
        return []
    here = [p for p in room.members if p.key and room.could_host(p) and not p.is_away]
    away = table.match.stand_ins
    return sorted(
        filter(room.can_sit, here), key=lambda p: (p.seat is None, p.seat in away, p.seat)
    )


@Command(
    "handover",
    "people",
    Message("`handover`, `handover Ben`: make someone else the host, and stay."),
    applies=lambda table: table.snapshot.listening,
    buttons=lambda table: [
        Button(Message("Make {name} the host", name=heir.name), heir.name) for heir in heirs(table)
    ],
    who="the host",
    takes="a name",
    pace="at once",
)
def _handover(table: Table, line: Line) -> Deed:
    if not (able := heirs(table)):
        raise NotAllowed(
            Message(
                "The new host must be someone who is here, runs netgame, and is not only watching. "
                "There is none."
            )
        )
    name, seat = looks(line.argument), seat_called(table, line.argument)
    wanted = name, re.sub(r"^to |[.!,]+$", "", name)
    named = [p for text in wanted for p in able if looks(p.name) == text or not name]
    for heir in named or (p for p in able if p.seat == seat is not None):
        return Handover(heir.key, name=heir.name)
    raise NotAllowed(
        Message(
            "The new host must be someone who is here and runs netgame: {choices}.",
            choices=listed((person.name for person in able), "or"),
        )
    )


def gathering_from(table: Table) -> str:
    """Name those whose logs a takeover is waiting for."""
    keys, people = table.driver.node.gathering_from or (), table.room.members if table.room else ()
    return listed(sorted(person.name for person in people if person.key in keys))


def _takeover_buttons(table: Table) -> list[Button]:
    if table.room and table.room.has_ended:
        advice = Message("Type `takeover` to open the room again, as its host.")
        return [Button(Message("Open the room again"), advice=advice)]
    advice = Message("Type `takeover` to carry on with you as host.")
    return [Button(Message("Carry on with you as host"), advice=advice)]


@Command(
    "takeover",
    "people",
    Message("`takeover`: become the host, if yours has gone."),
    applies=lambda table: (
        table.room and not table.is_host and any(map(table.room.could_host, table.snapshot.me))
    ),
    buttons=_takeover_buttons,
    who="a program",
    pace="at once",
)
def _takeover(table: Table, line: Line) -> Deed:
    if objection := table.driver.node.objection_to_takeover():
        raise NotAllowed(objection)

    def take_over() -> None:
        table.driver.take_over()
        if names := gathering_from(table):
            words = Message(
                "Taking over. Waiting up to 10 s for {names}, so no move is lost.", names=names
            )
            table.tell(Remark(words))

    return take_over
