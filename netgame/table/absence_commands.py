"""What the commands about going and staying do: stand-ins, leaving, and a new host."""

import re

from engines.registry import bots_of, default_bot, find_bot
from engines.setup import BadSetup
from engines.words import listed, suggestion
from netgame.table.commands import Line
from netgame.table.events import Remark
from netgame.table.model import TableModel
from netgame.table.to_actions import ONLY_THE_HOST
from protocol.actions import Action, Ask, Handover, Leave, Sit
from protocol.limits import IDLE_TURNS
from protocol.match.match import Party
from protocol.match.play import ONLY_WATCHING
from protocol.match.stand_ins import bots_for
from protocol.node.absence import replaceable
from protocol.node.role import CHANGING_HOST
from protocol.refusals import NotAllowed
from protocol.room.room import Person
from protocol.text import looks

_PATIENCE_S = 60


def carry_out(table: TableModel, line: Line) -> Action | None:
    """Raises NotAllowed."""
    if table.driver.node.is_changing_host:
        raise NotAllowed(CHANGING_HOST)
    if line.word in ("standin", "wait") and not table.presence.is_known:
        raise NotAllowed("The host has yet to say who is away. Try again in a second.")
    match line.word:
        case "standin":
            return stand_in(table, line.argument)
        case "leave":
            if action := leaving(table):
                return action
            table.quit()
        case "handover":
            return _hand_over(table, line.argument)
        case "takeover":
            _take_over(table)
        case _:
            if not (table.presence.away_s or table.is_cut_off):
                raise NotAllowed("Nobody is away, so there is nobody to wait for.")
            table.patient_until = table.driver.now + _PATIENCE_S
            table.refresh()
    return None


def heirs(table: TableModel) -> list[Person]:
    """Who could be handed the table, those who are playing first."""
    if not (table.is_host and (room := table.room)):
        return []
    here = [p for p in room.members if p.key and room.could_host(p) and not p.is_away]
    away = table.match.stand_ins
    return sorted(
        filter(room.can_sit, here), key=lambda p: (p.seat is None, p.seat in away, p.seat)
    )


def can_take_over(table: TableModel) -> bool:
    return not (table.party.browser or table.is_left or table.driver.node.objection_to_takeover())


def gathering_from(table: TableModel) -> str:
    """Name those whose logs a takeover is waiting for."""
    keys, people = table.driver.node.gathering_from or (), table.room.members if table.room else ()
    return listed(sorted(person.name for person in people if person.key in keys))


def idle_others(table: TableModel) -> list[int]:
    """The seats of idle people for whom this party could ask for a bot."""
    match, own = table.match, set(table.people)
    if not match.idle or table.is_cut_off or not (table.is_host or match.places_of(table.party)):
        return []
    seats = match.idle & replaceable(match, ())
    return sorted(seats - own if own <= seats else seats)


def kept_while_idle(table: TableModel) -> list[int]:
    """This party's seats that a bot keeps until their people ask for them."""
    away = table.match.stand_ins
    return [s for s in table.match.places_of(table.party) if s in away and away[s].is_idle]


def asking_back(table: TableModel, line: Line) -> Sit | None:
    """What `sit`, or a move from someone with no seat to make it for, asks of a stand-in."""
    if not (table.match.stand_ins and (seats := kept_while_idle(table))):
        return None
    if line.word != "sit":
        return None if table.people else Sit(seats[0])
    named = _seat_called(table, line.argument)
    is_bare = line.argument.lower().rstrip(".!") in ("", "down", "in")
    return Sit(named) if named in seats else Sit(seats[0]) if is_bare else None


def cost_of(table: TableModel, action: Action) -> str:
    """What to say before a leave or a handover that would be a loss. Raises NotAllowed."""
    if not isinstance(action, (Leave, Handover)):
        return ""
    log = table.log
    if not (losers := sorted(log.follow(table.key, action, log.head).left - log.match.left)):
        return ""
    return (
        f"Leaving now counts as a loss for {table.voice.several(losers)}, "
        "even if the seat goes on to win."
    )


def stand_in(table: TableModel, text: str) -> Ask:
    match = table.match
    if not match.started:
        raise NotAllowed("The game has not started. The host can type bot to fill a seat.")
    if not (match.places_of(table.party) or table.is_host):
        raise NotAllowed(ONLY_WATCHING)
    if table.is_cut_off:
        raise NotAllowed(
            f"A bot runs on the host, and {match.name_of(match.host)} is away. "
            "Type takeover to become the host, and then standin."
        )
    named, level = _seat_and_level(table, text)
    away, idle = set(table.presence.away_s), set(idle_others(table))
    if named is not None and named in match.stand_ins:
        raise NotAllowed(f"A bot has {table.voice.whose(named)} seat already.")
    if named in table.people and named not in idle:
        raise NotAllowed("To give your own seat to a bot, type leave.")
    if named is not None and named not in away | idle:
        raise NotAllowed(
            f"{match.names[named]} is not away, and has not let {IDLE_TURNS} turns in a row run "
            "out. Only they can give up their seat, by typing leave."
        )
    if named is None:
        seats = away | idle.difference(table.people)
    else:
        # A program that is away can neither agree nor help with the cards, so it goes as well.
        seats = {named} | away.difference(match.seats_of(match.host))
    if not seats:
        raise NotAllowed("Nobody is away. To give your own seat to a bot, type leave.")
    guests = match.parties(seats & idle) - {Party(match.host)}
    bots = bots_for(match, seats.union(*map(match.seats_behind, guests)), level)
    return Ask("standin", stand_ins=tuple(bots.items()), browser=table.party.browser)


def _seat_and_level(table: TableModel, text: str) -> tuple[int | None, str]:
    """`[NAME] [LEVEL]`. A name may have spaces, or be that of a level."""
    match, level = table.match, default_bot(table.match.game)
    if not text or (seat := _seat_called(table, text)) is not None:
        return seat if text else None, level
    found = re.fullmatch(r"(?i)(.*?)[\s,:]*(?:\bbot[\s:]+)?([^\s,:]+?)[.!]*", text)
    name, last = (found[1], looks(found[2])) if found else (text, "")
    seat = _seat_called(table, name)
    if seat is None and (name or last not in bots_of(match.game)):
        name = name if last in bots_of(match.game) else text
        advice = suggestion(name, [match.names[s] for s in table.presence.away_s] or match.names)
        raise NotAllowed(f"No player is called {name!r}. {advice}")
    try:
        find_bot(match.game, last)
    except BadSetup as error:
        raise NotAllowed(str(error)) from error
    return seat, last


def _seat_called(table: TableModel, text: str) -> int | None:
    names = [looks(name) for name in table.match.names]
    bare = re.sub(r"^(for|to) |[.!,]+$", "", looks(text))
    if numbered := re.fullmatch(r"seat ?(\d)", bare):
        return int(numbered[1]) - 1 if 1 <= int(numbered[1]) <= len(names) else None
    return next((names.index(name) for name in (looks(text), bare) if name in names), None)


def leaving(table: TableModel) -> Action | None:
    """None if there is nothing to do but quit. Raises NotAllowed."""
    match, level = table.match, default_bot(table.match.game)
    is_alone_here = table.is_host and len(table.people) <= 1
    if is_alone_here and (able := heirs(table)):
        return Handover(able[0].key, level, able[0].name)
    has_no_game = not match.started or table.seat is None
    if table.party.browser and has_no_game:
        raise NotAllowed("You have no seat in a game. Type stand to sit out, or close this page.")
    is_guest = not (table.is_host or table.party.browser)
    if is_guest and (has_no_game or (match.result and table.is_cut_off)):
        return None
    if table.is_cut_off:
        raise NotAllowed(
            "The host is away, so no bot can take your seat. "
            "Type quit: whoever carries on can put one in."
        )
    is_anyone_left = table.others - table.absent or not is_alone_here
    if table.is_host and (has_no_game or not is_anyone_left):
        raise NotAllowed("Nobody who could be the host is here. Type quit: the game is saved.")
    assert table.seat is not None
    return Leave(table.seat, level)


def _hand_over(table: TableModel, name: str) -> Handover:
    if not table.is_host:
        raise NotAllowed(ONLY_THE_HOST)
    able = heirs(table)
    if not able:
        raise NotAllowed(
            "The new host must be someone who is here, runs netgame, and is not only watching. "
            "There is none."
        )
    seat = _seat_called(table, name)
    wanted = (looks(name), re.sub(r"^to |[.!,]+$", "", looks(name)))
    named = (p for p in able if not name or looks(p.name) in wanted or (p.seat == seat is not None))
    if not (heir := next(named, None)):
        choices = listed((person.name for person in able), "or")
        raise NotAllowed(f"The new host must be someone who is here and runs netgame: {choices}.")
    return Handover(heir.key, name=heir.name)


def _take_over(table: TableModel) -> None:
    table.driver.take_over()
    if awaited := gathering_from(table):
        table.tell(Remark(f"Taking over. Waiting up to 10 s for {awaited}, so no move is lost."))
