"""How a table stands right now, in words, for the screens meant for people."""

from dataclasses import dataclass
from typing import Literal

from engines.words import counted, listed
from netgame import narration
from netgame.table import Table


@dataclass(frozen=True, slots=True)
class Status:
    mood: Literal["act", "wait", "trouble", "over"]
    text: str


def title(table: Table) -> str:
    match = table.match
    return f"{match.game.title} ({match.setup.variant})"


def situation(table: Table) -> Status:
    """What the table is waiting for, and what this player can do about it."""
    match, presence = table.match, table.presence
    if table.doubt:
        return Status("act", table.doubt[1])
    if table.pending is not None and presence.host_away_s is not None:
        return Status("trouble", f"Pending: {table.pending}. It is sent when the host is back.")
    if table.pending is not None:
        return Status("wait", f"Sending {table.pending} ...")
    if request := match.request:
        mood: Literal["act", "wait"] = "act" if table.key in request.awaited else "wait"
        return Status(mood, narration.question(match, request, table.key))
    if match.result:
        return Status("over", f"{narration.verdict(match.result, table.voice)} {_what_next(table)}")
    if not match.started:
        return Status("wait", f"Waiting for {counted(len(match.free_seats), 'more player')}.")
    if (seat := table.seat) in match.to_move and seat is not None:
        return Status("act", f"YOUR MOVE, {match.names[seat]}. {table.scene().prompt}")
    if match.paused:
        return Status("act", "A bot is to move. Type go to let it, or redo.")
    if presence.host_away_s is not None or match.to_move & presence.away_s.keys():
        return Status("trouble", f"{absences(table)}. {choices_while_away(table)}")
    return Status("wait", f"Waiting for {table.voice.several(match.to_move)}.")


def choices_while_away(table: Table) -> str:
    return (
        "Wait, quit (it is saved), or close." if table.is_host else "Wait, or quit (it is saved)."
    )


def absences(table: Table) -> str:
    """`Cleo away 0:12`, or nothing if everyone is here."""
    match, presence = table.match, table.presence
    if presence.host_away_s is not None:
        gone = {match.name_of(match.host): presence.host_away_s}
    else:
        gone = {match.names[s]: t for s, t in presence.away_s.items() if s < len(match.seats)}
    return ", ".join(f"{name} away {_clock(seconds)}" for name, seconds in gone.items())


def link(table: Table) -> Status:
    """The state of the network, in a few words."""
    match, presence = table.match, table.presence
    if away := absences(table):
        return Status("trouble", away)
    if table.is_host and not table.listening:
        return Status("act", "on this computer")
    peers = match.owners(range(len(match.seats))) if table.is_host else {match.host}
    others = sorted(match.name_of(key) for key in peers if key != table.key)
    words = "listening"
    if others:
        who = listed(others) if len(others) == 1 else counted(len(others), "guest")
        words = f"{who}: {'in sync' if presence.in_step else 'catching up'}"
        if presence.rtt_ms is not None:
            words += f", {max(1, presence.rtt_ms)} ms"
    if presence.watchers:
        words += f", {presence.watchers} watching"
    return Status("act" if others and presence.in_step else "wait", words)


def farewell(table: Table) -> str:
    if result := table.match.result:
        return narration.verdict(result, table.voice)
    return f"The game is saved. To carry on, run: netgame resume {table.id}"


def _what_next(table: Table) -> str:
    presence = table.presence
    if presence.host_away_s is not None or not (table.is_host or table.people):
        return "Type quit to leave."
    return (
        "Type again bots, or quit." if presence.away_s and table.is_host else "Type again or quit."
    )


def _clock(seconds: float) -> str:
    minutes, seconds = divmod(max(0, int(seconds)), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        if minutes >= 60
        else f"{minutes}:{seconds:02}"
    )
