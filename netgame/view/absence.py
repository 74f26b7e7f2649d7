"""What a screen says and offers when someone has gone, or is about to."""

from typing import NamedTuple

from engines.cards import Showdown
from engines.words import listed
from netgame.table.absence_commands import (
    can_take_over,
    heirs,
    idle_others,
    kept_while_idle,
    leaving,
)
from netgame.table.table import Table
from protocol.deck.joint import JointDeck
from protocol.refusals import NotAllowed

TAKEOVER_AFTER_S = 15
"""A host that has only dozed off is the usual case."""


class Choice(NamedTuple):
    label: str
    line: str
    purpose: str
    """It follows "Type LINE to"."""


class Offer(NamedTuple):
    choices: list[Choice]
    note: str = ""

    @property
    def typing(self) -> str:
        parts = [f"{choice.line} to {choice.purpose}" for choice in self.choices if choice.purpose]
        return f"Type {', or '.join(parts)}."


_WAIT = Choice("Keep waiting", "wait", "")


def offer(table: Table) -> Offer | None:
    """The ways on, while play is waiting for someone who has gone."""
    if table.driver.now < table.patient_until or table.driver.node.is_changing_host:
        return None
    if takeover := taking_over(table):
        is_due = (table.presence.host_away_s or 0) >= TAKEOVER_AFTER_S
        is_over = table.room and table.room.has_ended
        quitting = Choice("Leave", "quit", "leave (it is saved)")
        return Offer([_WAIT, takeover, quitting]) if is_due and not is_over else None
    request = table.match.request
    is_decided = table.match.result or (
        request and request.ask.what == "standin" and not _stuck(table)
    )
    if not (table.held_up_by and (stand_in := standing_in(table))) or is_decided:
        return None
    ending = Choice("End this game", "close", "end this game")
    quitting = Choice("Save and quit", "quit", "quit for now")
    last = [] if table.party.browser else [ending if table.is_host else quitting]
    return Offer([_WAIT, stand_in, *last], reshuffle_note(table, set(table.presence.away_s)))


def _stuck(table: Table) -> bool:
    """Whether a request is waiting for a guest who has gone as well."""
    request = table.match.request
    return bool(request and any(not party.browser for party in request.awaited & table.absent))


def reshuffle_note(table: Table, seats: set[int]) -> str:
    match = table.match
    is_hidden = match.deck and match.deck.has_cards and not match.result
    if not is_hidden or match.owners(seats) <= {match.host}:
        return ""
    return "The cards that none of you has seen will be reshuffled. Your hands are kept."


def standing_in(table: Table) -> Choice | None:
    match, away = table.match, sorted(table.presence.away_s)
    has_a_say = table.is_host or match.places_of(table.party)
    if not (away and match.started and has_a_say and table.room) or table.is_cut_off:
        return None
    bots = f"let {'a bot' if len(away) == 1 else 'bots'} play for {table.voice.several(away)}"
    return Choice(f"L{bots[1:]}", "standin", bots)


def replacing_idlers(table: Table) -> list[Choice]:
    bots = {seat: f"a bot play for {table.match.names[seat]}" for seat in idle_others(table)}
    return [Choice(f"Let {bot}", f"standin seat {s + 1}", f"let {bot}") for s, bot in bots.items()]


def taking_back(table: Table) -> list[Choice]:
    """For each of this screen's people whose seat a bot has because they were idle."""
    names = [table.match.names[seat] for seat in kept_while_idle(table)]
    if len(table.match.places_of(table.party)) == 1:
        return [Choice("Take my seat back", "sit", "have it back") for _ in names]
    return [Choice(f"Seat {name} again", f"sit {name}", f"seat {name} again") for name in names]


def is_named(table: Table) -> bool:
    """Whether the others are being asked to give a seat of this screen's to a bot."""
    request = table.match.request
    return bool(request and dict(request.ask.stand_ins).keys() & set(table.people))


def taking_over(table: Table) -> Choice | None:
    if not can_take_over(table) or table.driver.node.is_changing_host:
        return None
    return Choice("Carry on with you as host", "takeover", "carry on with you as host")


def reopening(table: Table) -> Choice | None:
    """`takeover` once the host has ended the evening, when there is nobody to wait for."""
    if not (table.room and table.room.has_ended and taking_over(table)):
        return None
    return Choice("Open the room again", "takeover", "open the room again, as its host")


def handing_over(table: Table) -> list[Choice]:
    return [
        Choice(f"Make {heir.name} the host", f"handover {heir.name}", "") for heir in heirs(table)
    ]


def going_home(table: Table) -> Choice | None:
    """`leave`, where it would let others go on."""
    match = table.match
    others = set(match.people) - {table.seat} - table.presence.away_s.keys()
    if not others:
        return None
    try:
        action = leaving(table)
    except NotAllowed:
        return None
    if table.is_host and len(table.people) <= 1 and (able := heirs(table)):
        to = f"the table on to {able[0].name}"
        seat = ", and your seat to a bot" if table.people and match.playing else ""
        return Choice(f"Pass {to}", "leave", f"pass {to}{seat}")
    purpose = "give your seat to a bot instead"
    return Choice("Leave my seat to a bot", "leave", purpose) if action and match.playing else None


def has_finished(table: Table) -> bool:
    """Whether this is a guest whose seats are out, and whom a bot would follow unasked."""
    match = table.match
    is_followed = not (table.is_host or table.is_cut_off)
    return is_followed and all(map(match.state.is_out, match.seats_of(table.key)))


def who_is_gone(table: Table, times: dict[str, str] | None) -> str:
    """`times` has how long each name has been away, unless it must not change by the second."""
    match = table.match
    if table.is_cut_off:
        names = [match.name_of(match.host)]
    else:
        names = [match.names[seat] for seat in table.held_up_by or table.presence.away_s]
    longest = next((times[name] for name in times if name in names), "") if times else ""
    has, be = ("has", "is") if len(names) == 1 else ("have", "are")
    who = f"{names[0]}, the host," if table.is_cut_off else listed(names)
    gone = f"{who} {has} been away for {longest}." if longest else f"{who} {be} away."
    if match.result or not match.started:
        return gone
    if isinstance(match.deck, JointDeck) and match.deck_request == Showdown():
        return f"{gone} The result waits until they are back to open the cards."
    if match.working and not table.is_cut_off:
        return f"{gone} The cards cannot be dealt without them."
    return f"{gone} Play is waiting for them."
