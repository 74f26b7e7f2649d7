"""The front end for programs: lines in, one JSON object a line out."""

import json
from functools import partial
from json.encoder import encode_basestring_ascii
from textwrap import wrap
from typing import TYPE_CHECKING, Any, get_args

import msgspec

from engines.cards import NOTHING
from engines.scene import CardTable
from engines.words import Voice
from netgame.language import own_language, speak
from netgame.session.session import Session
from netgame.table import absence_news, commands, events, history
from netgame.table.hints import as_json
from netgame.table.line import Line
from netgame.table.table import Table
from netgame.terminal.output import for_a_program, write_line
from netgame.ui.lines import take_lines
from netgame.ui.reporter import Reporter
from netgame.view import knocks, parting
from netgame.view.pacing import ready_for_script
from protocol.actions import Hint, Play
from protocol.entries import Entry, Logged
from protocol.match.match import Match
from protocol.node.effects import Knocked, KnockEnded, Knocking
from protocol.text import short_id

if TYPE_CHECKING:
    from netgame.study.frames import Frame
    from netgame.study.replay import Replay

# Another package's view may hold a set or a dataclass.
_JSON = json.JSONEncoder(default=msgspec.to_builtins, check_circular=False)
_MOVE_LINE = '{"event": "move", "seq": %d, "seat": %d, "move": %s}\n'  # It is quicker so.


def event_line(event: str, **fields: Any) -> str:
    return _JSON.encode(for_a_program({"event": event, **fields}))


def write_event(event: str, **fields: Any) -> None:
    write_line(event_line(event, **fields))


def write_joined(match: Match, seats: tuple[int, ...]) -> None:
    game, variant = match.game.name, match.setup.variant
    changes = match.game.variant_of(match.setup).changes(match.setup)
    more = {"rules": changes} if changes else {}
    write_event("joined", id=short_id(match.table), game=game, variant=variant, seats=seats, **more)


def state_line(
    match: Match, entry: Entry, seat: int | None, legal: list[str], view: dict[str, Any]
) -> str:
    return event_line(
        "state",
        seq=entry.seq,
        digest=entry.digest.hex(),
        seat=seat,
        to_move=sorted(match.to_move),
        legal=legal,
        view=view,
        names=match.names,
        **({"bots": history.levels(match)} if match.bots else {}),
    )


def write_over(match: Match, entry: Entry) -> None:
    result = match.result
    assert result
    write_event(
        "over",
        seq=entry.seq,
        digest=entry.digest.hex(),
        winners=result.outcome.winners,
        losers=result.outcome.losers,
        scores=result.outcome.scores,
        reason=result.reason,
        audited=result.audited,
        blamed=result.blamed,
        series=match.wins,
        detail=history.verdict(match, Voice(match.names)),
        **({"uncounted": match.uncounted} if match.uncounted else {}),
        **({"left": sorted(match.left)} if match.left else {}),
    )


def _write_change(change: events.StoodIn | events.HostChanged) -> None:
    if isinstance(change, events.StoodIn):
        write_event(
            "standin",
            seat=change.seat,
            bot=change.bot,
            **({"idle": True} if change.is_idle else {}),
        )
    else:
        write_event("host", name=change.name)


def replay_as_json(frames: list["Frame"]) -> None:
    write_joined(frames[0].match, ())
    for frame in frames:
        match, entry = frame.match, frame.entries[-1].entry
        for item in frame.entries:
            for change in absence_news.changes(item.before, item.after) if item.before else ():
                _write_change(change)
            if isinstance(item.action, Play) and history.was_chosen(item):
                if history.was_timed_out(item):
                    write_event("timeout", seat=item.action.seat)
                write_event(
                    "move", seq=item.entry.seq, seat=item.action.seat, move=item.action.move
                )
        write_line(state_line(match, entry, None, [], frame.view()))
        if match.result:
            write_over(match, entry)


def _write_review(replay: "Replay") -> None:
    if replay.review and not replay.review.is_busy:
        write_event("review", **replay.review.as_json())


def _write_attempt(replay: "Replay") -> None:
    """Without a position, it has the answer that was asked for, or says that no mistake is left."""
    position: dict[str, Any] = {"seq": None, "seat": None, "legal": [], "view": None}
    if attempt := replay.attempt:
        sight, seq = attempt.choice.sight, attempt.choice.entry.seq
        legal = [move.text for move in sight.legal] if replay.is_trying else []
        view = sight.state.view(sight.seat, sight.known)
        position = {"seq": seq, "seat": sight.seat, "legal": legal, "view": view}
    write_event("try", **position, solved=bool(attempt and attempt.is_solved), text=replay.comment)


class JsonLines:
    live = False

    def __init__(self, session: Session) -> None:
        self._session = session
        self._move_line = ""
        self._reporter = Reporter(session, lambda replay: partial(_write_review, replay))

    def follow(self, table: Table) -> None:
        self._table = table
        self._room: object = None
        table.subscribe(self._on_event, *set(get_args(events.Event)) - {events.Refresh})

    async def run(self) -> None:
        await take_lines(
            self._session,
            own_language,
            self._take,
            lambda line: not self._reporter.holds_up(line) and ready_for_script(self._table, line),
        )

    def _take(self, line: Line) -> None:
        if replay := self._reporter.trying(line):
            if refusal := replay.obey_at_a_table(line.argument.lower()):
                write_event("refused", input=line.text, reason=refusal)
            else:
                self._reporter.when_judged(partial(_write_attempt, replay))
        elif line.text.strip():
            commands.submit(self._table, line)

    def _on_event(self, event: events.Event) -> None:
        """Those that come with every move are dealt with first."""
        table = self._table
        match event:
            case Logged(action=Hint(seat)) if seat not in table.people:
                write_event("hinted", seat=seat)
            case Logged():
                self._reporter.follow(event)
            case events.Moved(seq, seat, move, state_follows=True):
                # It goes out with the state, so that the reader is woken once.
                self._move_line = _MOVE_LINE % (seq, seat, encode_basestring_ascii(move))
            case events.Settled() | events.Over() if table.teaching and not table.teaching.wants:
                # A program would answer a state, or stop at an ending, before the next step.
                if move := self._move_line:
                    self._move_line = ""
                    write_line(move.rstrip())
            case events.Settled():
                write_line(self._state())
            case _:
                self._on_rarer_event(event)

    def _on_rarer_event(self, event: events.Event) -> None:
        table = self._table
        if not (isinstance(event, events.ReviewWanted) and event.line.screen):
            self._reporter.follow(event)
        match event:
            case events.Listening(port, addresses):
                write_event("listening", port=port, addresses=addresses)
            case events.LinkServed(url, seat, name):
                write_event("web", url=url, seat=seat, name=name or None)
            case events.DoorShown(url):
                write_event("door", url=url)
            case events.RoomChanged() | events.RoomShown():
                self._write_room(is_asked=isinstance(event, events.RoomShown))
            case events.ClockSet(ms):
                write_event("clock", seconds=ms and (ms / 1000 if ms % 1000 else ms // 1000))
            case events.TimedOut(seat):
                write_event("timeout", seat=seat)
            case events.Nudged(name, seats):
                write_event("nudge", name=name, seats=seats)
            case events.StoodIn() | events.HostChanged():
                _write_change(event)
            case events.Taught():
                self._write_step()
            case events.Turned(other):
                self.follow(other)
            case events.News():
                pass
            case events.Joined():
                write_joined(table.match, table.people)
            case events.Moved(seq, seat, move):
                write_event("move", seq=seq, seat=seat, move=move)
            case events.DealEnded(state):
                layout = state.scene(None, NOTHING, Voice(table.match.names)).layout
                lines = for_a_program(layout.tally) if isinstance(layout, CardTable) else ()
                tally = [row for line in lines for row in wrap(line, 76, subsequent_indent="  ")]
                write_event(
                    "deal", seq=table.snapshot.seq, view=state.view(None, NOTHING), tally=tally
                )
            case events.Over():
                assert table.snapshot.settled
                write_over(table.match, table.snapshot.settled.entry)
            case events.Hinted(path, analysis, Line()):
                write_event("hint", after=path, **as_json(analysis))
            case events.Waiting(seats):
                away_s = table.presence.away_s
                write_event("waiting", seats=seats, away_s=[round(away_s[s], 1) for s in seats])
            case events.Refused(line, reason):
                write_event("refused", input=line.text, reason=reason)
            case events.Pending(line):
                write_event("pending", input=line.text)
            case events.Asked(what, seat, detail, ask):
                write_event("ask", id=ask, what=what, seat=seat, detail=detail)
            case events.Answered(what, accepted, ask):
                write_event("answered", id=ask, what=what, accepted=accepted)
            case Knocking(host_name, code):
                write_event("knocking", code=code, host=host_name)
            case Knocked(ask, what, name, address, code):
                who = {"name": name, "address": address, "code": code}
                write_event(
                    "ask",
                    id=ask,
                    what=what,
                    seat=None,
                    detail=knocks.shown(event).wordings[0],
                    **who,
                )
            case KnockEnded(knock, accepted):
                write_event("answered", id=knock.id, what=knock.what, accepted=accepted)
            case events.Chatted(name, text):
                write_event("chat", name=name, text=text)
            case events.LinkChanged(change, detail):
                write_event("link", status=change, detail=detail)
            case events.LanguageWanted(Line(screen=None), chosen):
                speak(chosen)
                write_event("remark", text=events.NOW_SPOKEN)
            case events.Remark(text):
                write_event("remark", text=text)
            case events.Reading(Line(screen=None), title, text):
                write_event("page", title=title, text=text)
            case events.Departed() if warning := parting.left_undone(table):
                write_event("remark", text=warning)

    def _write_room(self, *, is_asked: bool) -> None:
        table, room = self._table, self._table.room
        assert room
        people = [
            {"name": p.name, "seat": p.seat, "away": p.is_away, "wants_seat": p.wants_seat}
            for p in room.members
        ]
        standings, bots = (
            [
                {"name": s.name, "wins": s.wins, "draws": s.draws, "losses": s.losses}
                for s in room.score.standings
                if s.is_bot == is_bot
            ]
            for is_bot in (False, True)
        )
        if not people:  # The table has only just been opened.
            return
        was, self._room = self._room, (people, standings, bots)
        # A first game on one computer starts as it did before there were rooms.
        is_news = was != self._room if was else table.is_shared or room.tables
        if is_asked or is_news:
            more = {"chat": msgspec.to_builtins(list(table.chat))} if is_asked or not was else {}
            write_event(
                "room", people=people, standings=standings, bots=bots, ended=room.has_ended, **more
            )

    def _write_step(self) -> None:
        """Any state goes out with it, so a reader that finds none behind it knows to say `go`."""
        teaching = self._table.teaching
        assert teaching
        line = event_line(
            "lesson",
            number=teaching.number,
            of=teaching.count,
            text=teaching.text,
            done=teaching.is_done,
            title=teaching.lesson.title,
            wants=teaching.wants,
        )
        write_line(f"{line}\n{self._state()}" if teaching.wants == "move" else line)

    def _state(self) -> str:
        table, match, seat = self._table, self._table.match, self._table.seat
        assert table.snapshot.settled
        view = match.state.view(seat, table.known(seat))
        move, self._move_line = self._move_line, ""
        return move + state_line(match, table.snapshot.settled.entry, seat, table.legal(seat), view)
