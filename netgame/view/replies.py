"""Which of the commands on offer belong beside the status line just now."""

from typing import NamedTuple

from engines.words import Message, listed, sentences
from netgame.table import auto_moves, lost_hands
from netgame.table.commands import accepted, offers
from netgame.table.commands.absence import kept_while_idle
from netgame.table.commands.command import Button
from netgame.table.commands.lessons import is_offered
from netgame.table.table import Table

TAKEOVER_AFTER_S = 15
"""A host that has only dozed off is the usual case."""
_NUDGE_AFTER_S = 15


class WaysOn(NamedTuple):
    """What is offered while play is waiting for someone who has gone."""

    buttons: list[Button]
    note: str = ""


def typing(buttons: list[Button]) -> str:
    return sentences(*(button.advice for button in buttons))


def ways_on(table: Table) -> WaysOn | None:
    presence, match = table.presence, table.match
    is_anyone_away = presence.away_s or presence.host_away_s is not None
    if not is_anyone_away or table.driver.now < table.snapshot.patient_until:
        return None
    wait = accepted(table, [Button(Message("Keep waiting"), word="wait")])
    if takeover := offers(table, "takeover"):
        is_due = (presence.host_away_s or 0) >= TAKEOVER_AFTER_S
        is_over = table.room and table.room.has_ended
        return (
            WaysOn([*wait, *takeover, *offers(table, "quit")]) if is_due and not is_over else None
        )
    request = match.request if match.request and match.request.ask.what == "standin" else None
    is_stuck = request and any(not party.browser for party in request.awaited & table.absent)
    if match.result or (request and not is_stuck) or not table.held_up_by:
        return None
    if not (stand_in := [button for button in offers(table, "standin") if not button.argument]):
        return None
    ending = [button._replace(label=Message("End this game")) for button in offers(table, "close")]
    lost = lost_hands.warning(lost_hands.to_stand_ins(match, presence.away_s), table.voice)
    note = sentences(lost, reshuffle_note(table, set(presence.away_s)))
    return WaysOn([*wait, *stand_in, *(ending if table.is_host else offers(table, "quit"))], note)


def reshuffle_note(table: Table, seats: set[int]) -> str:
    match = table.match
    is_hidden = match.deck and match.deck.has_cards and not match.result
    if not is_hidden or match.owners(seats) <= {match.host}:
        return ""
    return Message("Other hands are kept, and the stock is reshuffled.")


def about_idlers(table: Table) -> list[Button]:
    back = offers(table, "sit") if kept_while_idle(table) else []
    return back + [button for button in offers(table, "standin") if button.argument]


def reopening(table: Table) -> list[Button]:
    return offers(table, "takeover") if table.room and table.room.has_ended else []


def to_open_request(table: Table) -> list[Button]:
    """Make the buttons of someone who is not being asked, but still has a say."""
    request, ask, buttons = table.match.request, table.request_id, []
    assert request
    if table.match.waits_only_for(table.absent):
        absent = listed(sorted(table.match.name_of(*party) for party in request.awaited))
        advice = Message("Type `again bots` to go on without them.")
        buttons += [Button(Message("Go on without {name}", name=absent), "bots", advice, "again")]
    no = f"no {ask}" if table.knocks else "no"  # A bare one may go to a knock.
    if request.asker == table.party:
        advice = Message("Type `{no}` to withdraw.", no=no)
        buttons += [Button(Message("Withdraw"), str(ask), advice, "no")]
    elif dict(request.ask.stand_ins).keys() & set(table.people):
        advice = Message("Type `{no}` to keep your seat.", no=no)
        buttons += [Button(Message("Keep my seat"), str(ask), advice, "no")]
    return accepted(table, buttons)


def yes_or_no(ask: int | None) -> list[Button]:
    return [
        Button(Message("Yes"), str(ask), word="yes"),
        Button(Message("No"), str(ask), word="no"),
    ]


def replies(table: Table) -> list[Button]:
    match = table.match
    if table.snapshot.is_asked:
        return accepted(table, yes_or_no(table.request_id))
    if ways := ways_on(table):
        return ways.buttons
    if match.request:
        return to_open_request(table)
    if auto_moves.is_offering(table):
        always = Button(Message("Always pass for me"), "on", word="autopass")
        return accepted(table, [always, Button(Message("Keep asking"), "off", word="autopass")])
    buttons = offers(table, *["go"] * match.paused)
    buttons += offers(table, *["nudge"] * ((table.turn_lasted_s or 0) > _NUDGE_AFTER_S))
    buttons += about_idlers(table)
    if not (match.started or match.closed):
        buttons += offers(table, "start", "bot", "web")
        buttons += [b for b in offers(table, "seat") if b.argument in ("add", "drop")]
        buttons += [] if table.snapshot.pages.door_url else offers(table, "door")[:1]
    if match.result:
        buttons += offers(table, "again", "review")
    buttons += reopening(table) + offers(table, *["standings"] * bool(match.result))
    is_watching = not (table.people or table.is_host or kept_while_idle(table))
    return buttons + offers(table, *["sit"] * is_watching, *["learn"] * is_offered(table))
