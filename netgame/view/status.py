"""How a table stands right now, in words, for the screens that are meant for people."""

import math

from msgspec.structs import replace

from engines.cards import Showdown, Shuffle
from engines.words import COMMA, Message, joined, listed, sentences
from netgame.progress import bar
from netgame.table import auto_moves, history, lost_hands
from netgame.table.commands import offers
from netgame.table.commands.absence import gathering_from, kept_while_idle
from netgame.table.table import Table
from netgame.view import knocks, replies
from netgame.view.curtain import Curtain
from netgame.view.screen import Status, Turn
from protocol.deck.joint import JointDeck
from protocol.match.match import Party, Request

_MANY_ENTRIES = 20
HURRY_S = 10


def after_deal(table: Table) -> Status:
    is_awaited = table.seat in table.match.to_move and table.others
    facts = Message(
        "The deal is over. The next is waiting for your move."
        if is_awaited
        else "The deal is over."
    )
    return Status("act", facts, Message("Press Enter for the next deal."))


def situation(table: Table, curtain: Curtain, *, timed: bool = True) -> Status:
    """Say what the table is waiting for, and what this player can do about it.

    Unless it is `timed`, it does not change by the second, so a screen reader can follow it.
    """
    match, now, pending = table.match, table.snapshot, table.pending_line
    if table.driver.node.gathering_from is not None:
        return _busy(Message("Taking over as the host ..."), gathering_from(table))
    if now.knocking:
        return Status("wait", knocks.arrival(now.knocking).text, knocks.HOW_TO_STOP)
    if _MANY_ENTRIES < now.news_from - now.seq < math.inf and not table.is_cut_off:
        done = bar(now.seq, int(now.news_from))
        return Status("wait", Message("Catching up, and checking every move: {bar}", bar=done))
    if replies.ways_on(table) and not now.is_asked and (table.is_cut_off or not pending):
        held_up = hold_up(table, timed=timed)
        if pending:
            first = Message("Pending: {line}.", line=table.pending_text)
            return replace(held_up, facts=sentences(first, held_up.facts))
        if match.result:
            return replace(
                held_up, facts=sentences(history.verdict(match, now.voice), held_up.facts)
            )
        if table.is_cut_off or match.request or table.seat not in match.to_move:
            return held_up
    if pending and table.is_cut_off:
        words = Message(
            "Pending: {line}. It is sent when the host is back.", line=table.pending_text
        )
        return Status("trouble", words)
    if pending:
        return Status("wait", Message("Sending {line} ...", line=table.pending_text))
    if match.request:
        return _question(table, match.request)
    if match.result:
        ended = Message("The evening is over.") if now.room and now.room.has_ended else ""
        return Status(
            "over", sentences(history.verdict(match, now.voice), ended), _what_next(table)
        )
    return _in_play(table, curtain, timed=timed) if match.started else _lobby(table)


def _in_play(table: Table, curtain: Curtain, *, timed: bool) -> Status:
    match, now, seat = table.match, table.snapshot, curtain.viewer
    if unasked := auto_moves.being_made(table):
        return Status("wait", unasked)
    if curtain.awaits is not None:
        return Status("act", curtain.prompt)
    prompt = table.scene(seat).prompt if seat == table.seat else ""
    if seat is not None and seat in match.to_move:
        return Status("act", prompt, mover=match.names[seat])
    if match.paused:
        typing = Message("Type `go` to let it, or `redo`.") if offers(table, "go") else ""
        return Status("act", Message("A bot is to move."), typing)
    is_handless = table.party.browser and match.browsers.get(table.party.browser) in table.handless
    if table.is_cut_off or table.held_up_by or is_handless:
        return hold_up(table, timed=timed)
    if match.working:
        doing: dict[type, str] = {
            Shuffle: Message("Shuffling ..."),
            Showdown: Message("Verifying the deal ..."),
        }
        others = sorted(match.name_of(key) for key in match.working if key != table.key)
        return _busy(doing.get(type(match.deck_request), Message("Dealing ...")), listed(others))
    if table.context.summary_readers and table.due_bots:
        return Status("wait", Message("The bots are waiting while others look at the last deal."))
    if not table.people:
        if kept_while_idle(table):
            prompt = Message("Your turns kept running out, so a bot has your seat.")
        elif now.has_a_place:
            prompt = Message("A bot has your seat until the next deal or game.")
        elif not table.is_host and any(person.wants_seat for person in now.me):
            prompt = Message("You are in line for the next game.")
    waiting = Message("Waiting for {name}.", name=now.voice.several(match.to_move))
    return Status("wait", sentences(waiting, prompt), replies.typing(replies.about_idlers(table)))


def _busy(doing: str, names: str) -> Status:
    return Status("wait", sentences(doing, joined(["(", names, ")"], "") if names else ""))


def turn(table: Table) -> Turn | None:
    """Give `0:21`, or `0:09 left` under a clock. There is none unless a person is to move."""
    lasted_s, left_s = table.turn_lasted_s, table.turn_left_s
    if lasted_s is None:
        return None
    words = _clock(lasted_s)
    if left_s is not None:
        words = Message("{time} left", time=_clock(math.ceil(left_s)))
    elif table.room and table.room.clock_ms:
        words = Message("{time}, clock stopped", time=words)
    is_short = left_s is not None and left_s <= HURRY_S
    return Turn(lasted_s, left_s, Status("trouble" if is_short else "wait", words))


def hold_up(table: Table, *, timed: bool = True) -> Status:
    request = table.match.request
    if request and any(button.word == "again" for button in replies.to_open_request(table)):
        return _question(table, request)
    gone = _who_is_gone(table, timed=timed)
    phones = [] if table.is_cut_off else table.yet_to_follow
    following = lost_hands.way_to_keep(phones, table.voice)
    facts = sentences(_handless(table), gone, _what_waits(table), following)
    if ways := replies.ways_on(table):
        return Status("trouble", facts, replies.typing(ways.buttons), ways.note)
    if table.party.browser:
        return Status("trouble", facts)
    choices = Message(
        "Wait, `quit` (it is saved), or `close`."
        if offers(table, "close")
        else "Wait, or `quit` (it is saved)."
    )
    return Status("trouble", facts, choices)


def _who_is_gone(table: Table, *, timed: bool) -> str:
    match, presence = table.match, table.presence
    if table.is_cut_off:
        return Message(
            "{name}, the host, has been away for {time}."
            if timed
            else "{name}, the host, is away.",
            name=match.name_of(match.host),
            time=_clock(presence.host_away_s or 0),
        )
    seats = [seat for seat in table.held_up_by or presence.away_s if seat not in table.handless]
    if not seats:
        return ""
    return Message(
        ("{name} has been away for {time}.", "{name} have been away for {time}.")
        if timed
        else ("{name} is away.", "{name} are away."),
        name=listed(match.names[seat] for seat in seats),
        n=len(seats),
        time=_clock(max((presence.away_s[seat] for seat in seats), default=0)),
    )


def _handless(table: Table) -> str:
    if table.is_cut_off or not (seats := table.handless):
        return ""
    if table.party.browser and table.match.browsers.get(table.party.browser) in seats:
        return Message(
            "Your hand stayed with the old host. "
            "You get a new one once the others agree to a stand-in."
        )
    return Message(
        (
            "{name} is back, but needs a stand-in to be dealt a new hand.",
            "{name} are back, but need stand-ins to be dealt new hands.",
        ),
        name=table.voice.several(seats),
        n=len(seats),
    )


def _what_waits(table: Table) -> str:
    match = table.match
    if table.is_between_games or not (table.is_cut_off or table.away_s):
        return ""
    if isinstance(match.deck, JointDeck) and match.deck_request == Showdown():
        return Message("The result waits until they are back to open the cards.")
    if match.working and not table.is_cut_off:
        return Message("The cards cannot be dealt without them.")
    return Message("Play is waiting for them.")


def _question(table: Table, request: Request) -> Status:
    match = table.match
    asking = history.asking(match, request, table.voice, table.party)
    if table.snapshot.is_asked:
        seats = set(dict(request.ask.stand_ins)) if request.ask.what == "standin" else set()
        ask = f" {table.request_id}" if table.knocks else ""  # A bare answer may go to a knock.
        typing = Message("Type `yes{id}` or `no{id}`.", id=ask)
        return Status("act", asking, typing, replies.reshuffle_note(table, seats))
    awaited = listed(sorted(match.name_of(*party) for party in request.awaited))
    buttons = replies.to_open_request(table)
    if any(button.word == "again" for button in buttons):
        facts = Message("The rematch is waiting only for {name}, who left.", name=awaited)
        return Status("trouble", facts, replies.typing(buttons))
    waiting = Message("Waiting for {name} to agree.", name=awaited)
    return Status("wait", sentences(waiting, asking), replies.typing(buttons))


def awaited_in(table: Table, seat: int) -> str:
    """Name whoever an empty seat is kept for, if anyone."""
    people = table.room.members if table.room else []
    return next((p.name for p in people if seat in (p.seat, p.waiting_seat)), "")


def _lobby(table: Table) -> Status:
    empty = table.match.empty_seats
    names = [name for seat in empty if (name := awaited_in(table, seat))]
    facts = Message(
        "Waiting for {name}."
        if len(names) == len(empty)
        else ("Waiting for {name} and {n} more player.", "Waiting for {name} and {n} more players.")
        if names
        else ("Waiting for {n} more player.", "Waiting for {n} more players."),
        name=listed(names) if len(names) == len(empty) else joined(names, COMMA),
        n=len(empty) - len(names),
    )
    typing = ""
    ways = ["start", "bot"] if table.snapshot.pages.door_url else ["start", "web", "bot"]
    match [button.word for button in offers(table, *ways)]:
        case ["start", "web", "bot"]:
            typing = Message(
                "Type `start` to go without, `web` to invite a phone, or `bot` to fill a seat."
            )
        case ["start", "bot"]:
            typing = Message("Type `start` to go without, or `bot` to fill a seat.")
        case ["web", "bot"]:
            typing = Message("Type `web` to invite a phone, or `bot` to fill a seat.")
        case [*_, "bot"]:
            typing = Message("Type `bot` to fill a seat.")
    return Status("wait", facts, typing)


def absences(table: Table) -> str:
    """Give `Cleo away 0:12`, or nothing if everyone is here."""
    match, presence = table.match, table.presence
    gone = {match.names[s]: t for s, t in table.away_s.items() if s < len(match.seats)}
    if presence.host_away_s is not None:
        gone = {match.name_of(match.host): presence.host_away_s}
    each = (Message("{name} away {time}", name=name, time=_clock(s)) for name, s in gone.items())
    return joined(each, COMMA)


def link(table: Table) -> Status:
    """Give the state of the network, in a few words."""
    match, presence = table.match, table.presence
    if away := absences(table):
        return Status("trouble", away)
    if table.teaching:
        return Status("act", Message("you will be called" if table.teaching.say else "practice"))
    if not table.is_shared:
        return Status("act", Message("on this computer"))
    peers = table.others if table.is_host else {Party(match.host)}
    others = sorted(match.name_of(*party) for party in peers)
    parts = [Message("listening")]
    if others:
        who = Message(("{n} guest", "{n} guests"), n=len(others)) if others[1:] else others[0]
        parts = [Message("{who}: in sync" if presence.in_step else "{who}: catching up", who=who)]
        if presence.rtt_ms is not None and not table.party.browser:
            parts.append(Message("{ms} ms", ms=max(1, presence.rtt_ms)))
    if presence.watchers:
        parts.append(Message(("{n} watching", "{n} watching"), n=presence.watchers))
    bots = Message("bot for {name}", name=table.voice.several(match.stand_ins))
    words = joined([bots if match.stand_ins else "", joined(parts, COMMA)], " · ")
    return Status("act" if others and presence.in_step else "wait", words)


def _what_next(table: Table) -> str:
    words = [Message("Wait for the next game, or type `quit`.")]
    if again := [button.line.text for button in offers(table, "again")]:
        words = [Message("Type `{again}` or `quit`.", again=again[-1 if table.is_host else 0])]
    elif table.is_host or table.is_cut_off:
        words = [Message("Type `quit` to leave.")]
    if table.is_host and table.room:
        words.append(
            Message(
                "Type `next` for a game with those who are in line."
                if table.room.waiting
                else "Type `next` for another game."
            )
        )
    review = Message("To look back, type `review`.") if table.can_review else ""
    return sentences(*words, replies.typing(replies.reopening(table)), review)


def _clock(seconds: float) -> str:
    minutes, seconds = divmod(max(0, int(seconds)), 60)
    hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{hours}:{seconds:02}"
