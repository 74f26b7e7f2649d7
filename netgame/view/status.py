"""How a table stands right now, in words, for the screens meant for people."""

import math
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engines.cards import Showdown, Shuffle
from engines.words import counted, listed
from netgame.progress import bar
from netgame.table import history
from netgame.table.absence_commands import gathering_from
from netgame.table.room_news import score_line
from netgame.table.table import Table
from netgame.view import absence, knocks
from netgame.view.buttons import can_go_on_without, can_start_now
from netgame.view.confirming import Question
from netgame.view.curtain import Curtain
from protocol.deck.local import LocalDeck
from protocol.match.match import Match, Party, Request

_MANY_ENTRIES = 20
HURRY_S = 10

_YES_OR_NO = "Type yes or no."


class Status(Struct, frozen=True):
    mood: Literal["act", "wait", "trouble", "over"]
    facts: str
    typing: str = ""
    """What can be typed about it. A screen that has buttons for that leaves it out."""
    note: str = ""
    """What one of the choices would do."""

    @property
    def text(self) -> str:
        return " ".join(filter(None, (self.facts, self.typing, self.note)))


def asking(question: Question) -> Status:
    instead = question.instead
    typing = f"Type yes or no, or {instead.line} to {instead.purpose}." if instead else _YES_OR_NO
    return Status("act", question.text, typing)


def after_deal(table: Table) -> Status:
    is_awaited = table.seat in table.match.to_move and table.others
    waiting = " The next is waiting for your move." if is_awaited else ""
    return Status("act", f"The deal is over.{waiting}", "Press Enter for the next deal.")


def situation(table: Table, curtain: Curtain, *, timed: bool = True) -> Status:
    """What the table is waiting for, and what this player can do about it.

    Unless it is `timed`, it does not change by the second, so a screen reader can follow it.
    """
    match, pending = table.match, table.pending_line
    if table.driver.node.gathering_from is not None:
        names = gathering_from(table)
        return Status("wait", f"Taking over as the host ...{f' ({names})' if names else ''}")
    if table.knocking:
        return Status("wait", knocks.waiting(table.knocking), "Type quit to stop waiting.")
    if progress := catching_up(table):
        return Status("wait", progress)
    if absence.offer(table) and not table.is_asked and (table.is_cut_off or not pending):
        held_up = hold_up(table, timed=timed)
        if pending or match.result:
            first = f"Pending: {pending.text}." if pending else history.verdict(match, table.voice)
            return replace(held_up, facts=f"{first} {held_up.facts}")
        if table.is_cut_off or match.request or table.seat not in match.to_move:
            return held_up
    if pending and table.is_cut_off:
        return Status("trouble", f"Pending: {pending.text}. It is sent when the host is back.")
    if pending:
        return Status("wait", f"Sending {pending.text} ...")
    if match.request:
        return _question(table, match.request)
    if match.result:
        ended = " The evening is over." if table.room and table.room.has_ended else ""
        return Status("over", history.verdict(match, table.voice) + ended, _what_next(table))
    if not match.started:
        return _lobby(table)
    if curtain.awaits is not None:
        return Status("act", curtain.prompt)
    seat = curtain.viewer
    prompt = table.scene(seat).prompt if seat == table.seat else ""
    if seat is not None and seat in match.to_move:
        return Status("act", f"YOUR MOVE, {match.names[seat]}. {prompt}")
    if match.paused:
        return Status("act", "A bot is to move.", "Type go to let it, or redo.")
    if table.is_cut_off or table.held_up_by:
        return hold_up(table, timed=timed)
    if match.working:
        return Status("wait", _deck_work(table))
    back = absence.taking_back(table)
    if back and not table.people:
        prompt = "Your turns kept running out, so a bot has your seat."
    elif not table.people and match.places_of(table.party):
        prompt = "A bot has your seat until the next deal or game."
    elif not table.people and not table.is_host and any(p.wants_seat for p in table.me):
        prompt = "You are in line for the next game."
    facts = f"Waiting for {table.voice.several(match.to_move)}. {prompt}".strip()
    choices = [*back, *absence.replacing_idlers(table)]
    return Status("wait", facts, absence.Offer(choices).typing if choices else "")


def turn_time(table: Table) -> Status | None:
    """`0:21`, or `0:09 left` under a clock. None unless a person is to move."""
    lasted_s, left_s = table.clock.lasted_s, table.clock.left_s
    if lasted_s is None:
        return None
    if left_s is None:
        is_stopped = table.room and table.room.clock_ms
        return Status("wait", _clock(lasted_s) + (", clock stopped" if is_stopped else ""))
    return Status("trouble" if left_s <= HURRY_S else "wait", f"{_clock(math.ceil(left_s))} left")


def tonight(table: Table) -> str:
    """The evening's score, between games."""
    return score_line(table.room) if table.room and table.is_between_games else ""


def hold_up(table: Table, *, timed: bool = True) -> Status:
    if table.match.request and can_go_on_without(table):
        return _question(table, table.match.request)
    times = {name: _clock(s) for name, s in _gone(table).items()} if timed else None
    facts = absence.who_is_gone(table, times)
    if offer := absence.offer(table):
        return Status("trouble", facts, offer.typing, offer.note)
    choices = (
        "Wait, quit (it is saved), or close." if table.is_host else "Wait, or quit (it is saved)."
    )
    return Status("trouble", facts, choices)


def invitation(table: Table) -> tuple[str, ...]:
    """What to tell friends who run netgame, while there is a seat for one."""
    is_open = table.match.free_seats and not table.match.closed
    return table.listening.invitation if table.listening and is_open else ()


def disclosure(table: Table) -> list[str]:
    """For the lobby: whether the game is rated, and who can see which cards."""
    return [*filter(None, [table.rating_terms]), *_who_sees(table.match)]


def _who_sees(match: Match) -> list[str]:
    if match.deck is None:
        return []
    if isinstance(match.deck, LocalDeck):
        return ["The host's program deals, and holds every card."]
    names = [match.names[seat] for seat in match.seats_of(match.host)]
    if match.kept:
        names.append("anyone who joins in a browser")
    hands = f"only the cards of {listed(names)}" if names else "nobody's cards"
    return [f"The host's program can see {hands}. Nobody can see the stock."]


def _question(table: Table, request: Request) -> Status:
    match, wish = table.match, history.wish(table.match, request.ask, table.voice)
    # A bare answer may go to a knock.
    ask = f" {table.id_of(request.seq)}" if table.knocks else ""
    if table.is_asked:
        seats = set(dict(request.ask.stand_ins)) if request.ask.what == "standin" else set()
        facts = f"{match.name_of(*request.asker)} asks to {wish}."
        typing = f"Type yes{ask} or no{ask}."
        return Status("act", facts, typing, absence.reshuffle_note(table, seats))
    awaited = listed(sorted(match.name_of(*party) for party in request.awaited))
    withdraw = f"Type no{ask} to withdraw." if table.party == request.asker else ""
    if absence.is_named(table) and not withdraw:
        withdraw = f"Type no{ask} to keep your seat."
    if can_go_on_without(table):
        facts = f"The rematch is waiting only for {awaited}, who left."
        return Status(
            "trouble", facts, f"Type again bots to go on without them. {withdraw}".strip()
        )
    return Status("wait", f"Waiting for {awaited} to agree to {wish}.", withdraw)


def empty_seat(table: Table, seat: int) -> str:
    """What to call it in the lobby."""
    if name := _awaited_in(table, seat):
        return f"Seat {seat + 1}, kept for {name}"
    return f"Seat {seat + 1}, for a browser" if seat in table.match.kept else "Free seat"


def _awaited_in(table: Table, seat: int) -> str:
    people = table.room.members if table.room else []
    return next((p.name for p in people if seat in (p.seat, p.waiting_seat)), "")


def _lobby(table: Table) -> Status:
    match = table.match
    start = "start to go without, " if can_start_now(table) else ""
    fill = "web to invite a phone, " if match.free_seats else ""
    typing = f"Type {start}{fill}{'or ' if start or fill else ''}bot to fill a seat."
    names = [name for seat in match.empty_seats if (name := _awaited_in(table, seat))]
    if others := len(match.empty_seats) - len(names):
        names.append(counted(others, "more player"))
    return Status("wait", f"Waiting for {listed(names)}.", typing if table.is_host else "")


def _deck_work(table: Table) -> str:
    match = table.match
    verbs: dict[type, str] = {Shuffle: "Shuffling", Showdown: "Verifying the deal"}
    doing = verbs.get(type(match.deck_request), "Dealing")
    others = sorted(match.name_of(key) for key in match.working if key != table.key)
    return f"{doing} ..." + (f" ({listed(others)})" if others else "")


def absences(table: Table, *, timed: bool = True) -> str:
    """`Cleo away 0:12`, or nothing if everyone is here."""
    return ", ".join(
        f"{name} away {_clock(s)}" if timed else f"{name} is away"
        for name, s in _gone(table).items()
    )


def _gone(table: Table) -> dict[str, float]:
    match, presence = table.match, table.presence
    if presence.host_away_s is not None:
        return {match.name_of(match.host): presence.host_away_s}
    return {match.names[s]: t for s, t in presence.away_s.items() if s < len(match.seats)}


def catching_up(table: Table) -> str:
    """Nothing, unless there is enough to check that a person would wonder."""
    if table.is_cut_off or not _MANY_ENTRIES < table.news_from - table.seq < math.inf:
        return ""
    return f"Catching up, and checking every move: {bar(table.seq, int(table.news_from))}"


def link(table: Table) -> Status:
    """The state of the network, in a few words."""
    match, presence = table.match, table.presence
    if away := absences(table):
        return Status("trouble", away)
    if not table.is_shared:
        return Status("act", "on this computer")
    peers = table.others if table.is_host else {Party(match.host)}
    others = sorted(match.name_of(*party) for party in peers)
    words = "listening"
    if others:
        who = listed(others) if len(others) == 1 else counted(len(others), "guest")
        words = f"{who}: {'in sync' if presence.in_step else 'catching up'}"
        if presence.rtt_ms is not None and not table.party.browser:
            words += f", {max(1, presence.rtt_ms)} ms"
    if match.stand_ins:
        words = f"bot for {table.voice.several(match.stand_ins)} · {words}"
    if presence.watchers:
        words += f", {presence.watchers} watching"
    return Status("act" if others and presence.in_step else "wait", words)


def _what_next(table: Table) -> str:
    return _ways_on(table) + (" To look back, type review." if table.can_review else "")


def _ways_on(table: Table) -> str:
    has_a_say = table.match.started and (table.is_host or table.match.places_of(table.party))
    if table.is_host and table.room:
        waiting = listed(person.name for person in table.room.waiting)
        again = "again bots, or " if table.presence.away_s else "again or "
        other = f"to deal {waiting} in" if waiting else "for another game"
        return f"Type {again if has_a_say else ''}quit. Type next {other}."
    if table.is_cut_off or not (has_a_say or table.room):
        reopening = absence.reopening(table)
        return "Type quit to leave." + (
            f" {absence.Offer([reopening]).typing}" if reopening else ""
        )
    return "Type again or quit." if has_a_say else "Wait for the next game, or type quit."


def _clock(seconds: float) -> str:
    minutes, seconds = divmod(max(0, int(seconds)), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        if minutes >= 60
        else f"{minutes}:{seconds:02}"
    )
