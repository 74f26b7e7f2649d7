"""A live table as one party's page has it. Only that party's cards are ever described."""

from msgspec.structs import replace

from engines.words import Message
from netgame.errors import Failure
from netgame.session.session import Session
from netgame.study.replay import Replay
from netgame.table import events, history
from netgame.table.commands import Line, parse
from netgame.table.table import Table
from netgame.ui import links, qr
from netgame.ui.web import messages, pictures
from netgame.ui.web.help import help_for
from netgame.ui.web.pictures import settings_of
from netgame.ui.web.replay_page import describe_replay, obey_in_replay
from netgame.ui.web.viewer import Caller, Description, Presenter, Viewer
from netgame.ui.web.wording import for_page
from netgame.view import buttons, knocks, standings, status
from netgame.view.controller import Controller, ScreenEvent
from netgame.view.display import Display
from protocol.entries import Logged

_GROUPS = {
    "door": "invite",
    **dict.fromkeys(["hints", "clock", "resign", "close"], "game"),
    **dict.fromkeys(["sort", "autopass"], "settings"),
    **dict.fromkeys(["leave", "quit"], "leave"),
}
"""The menu's group for each command. Any other is about people."""


class TablePage(Presenter):
    keeps_settings = True
    """A friend's browser keeps its own."""

    def __init__(
        self, session: Session, table: Table, display: Display, *, has_menu: bool = False
    ) -> None:
        super().__init__()
        self._session = session
        self._review: Replay | None = None
        """It takes the table's place until it is left."""
        self._has_menu = has_menu
        self._display = display
        self._reading: events.Reading | None = None
        self._shows_room = False
        self.table = table
        self.history.extend(reversed(table.earlier))
        self.chat.extend(list(table.chat)[: table.recalled_chat])
        self.follow(table)

    def follow(self, table: Table) -> None:
        """The table must be joined. It may be the same one, from another seat."""
        is_new = table is self.table or table.log is not self.table.log
        self._close_review()
        self.table = table
        self._controller = Controller(
            table, self._display, self._on_event, has_hint_panel=True, has_keyboard=False
        )
        for happening in table.history if is_new else ():
            self._recount(happening)
        self.chat.extend(list(table.chat)[table.recalled_chat :])
        self.changed()

    def attach(self, caller: Caller) -> Viewer:
        self._controller.drop_curtain()  # After a reload, the old tab may not have been missed yet.
        return super().attach(caller)

    def detach(self, viewer: Viewer) -> None:
        super().detach(viewer)
        if not self.viewers:
            self._controller.hints.close()  # Or they would go on being taken, and owned up to.
            self._controller.drop_curtain()
            self._close_review()

    def obey(self, message: messages.Message, viewer: Viewer) -> Description:
        is_answer = isinstance(message, messages.Typed) and parse(message.text).is_answer
        if self._review and not is_answer:
            return self._obey_in_review(self._review, message)
        controller, hints = self._controller, self._controller.hints
        moves, controller.refusal, self._reading = self.table.match.timeline.step.moves, "", None
        self._shows_room = False
        match message:
            case messages.Choose(key, value):
                controller.choose(key, value)
            case messages.Typed(text, seen, is_late):
                line = parse(text)
                line = line if seen is None else replace(line, seen=seen)
                controller.submit(line, is_late=is_late)
            case messages.Why(text):
                controller.refusal = controller.why_not(text)
            case messages.Setting(name, value) if self.keeps_settings:
                self._display.choose(name, value)
                self.changed()
            case messages.Lift():
                controller.lift_curtain()
            case messages.Hints(open=is_open):
                controller.switch_hints(on=is_open)
            case messages.Fold(path) if any(row.path == path for row in hints.rows()):
                hints.fold(path)
            case messages.Look(further) if hints.unfolds:
                hints.look(further)
        return self._reply(is_line=isinstance(message, messages.Typed), moves_before=moves)

    def _obey_in_review(self, review: Replay, message: messages.Message) -> Description:
        reply = obey_in_replay(self, review, message)
        if review.has_ended:
            self._close_review()
        try:
            if review.branch:
                self._session.play_on(review.branch)
        except Failure as failure:
            return {"refused": failure.in_menu}
        return reply

    def _close_review(self) -> None:
        if self._review:
            self._review.close()
            self._review = None

    def describe(self) -> Description:
        at_table = self._describe_table() | {"replay": None, "review": None}
        if not self._review:
            return at_table
        back, shown = ("Back to the table", "quit"), describe_replay(self._review)
        shown["review"]["exit"] = back
        put_away = {"people": [], "links": [], "ended": False, "room": None, "curtain": None}
        return (
            at_table | put_away | shown | {"table": "review", "menu": pictures.menu(leave=[back])}
        )

    def _describe_table(self) -> Description:
        table, match, controller = self.table, self.table.match, self._controller
        scene, awaits = controller.scene, controller.curtain.awaits
        if table.pending_line or controller.question:
            scene = scene.without_choices()
        situation, link = controller.status(timed=False), status.link(table)
        facts = f"{situation.facts} {situation.note}".rstrip()
        call, seat = "", controller.curtain.viewer
        if seat is not None and facts.startswith(loud := f"YOUR MOVE, {match.names[seat]}."):
            call = Message("Your move, {name}.", name=match.names[seat])
            facts = facts.removeprefix(loud).lstrip()
        is_done = self._has_menu and match.result and not (controller.question or match.request)
        seats = pictures.seats(match, table.presence.away_s, is_over=controller.shows_ended_deal)
        return {
            "table": table.id,
            "seq": table.seq,
            "losses": f"{table.id} {controller.turn.losses}",
            "timeouts": controller.turn.timeouts,
            "title": match.game.title,
            "variant": match.setup.variant,
            "standing": scene.standing if match.started else "",
            "link": {"mood": link.mood, "text": link.facts},
            "status": {"mood": situation.mood, "call": call, "text": self._worded(facts)},
            "refusal": self._worded(controller.refusal) if awaits is None else "",
            "seats": seats,
            "people": table.people,
            "near": min(table.people, default=None),
            "layout": pictures.layout(scene, by_suit=table.by_suit) if match.started else None,
            "lobby": None if match.started else self._lobby(),
            "links": [
                link._asdict() | {"code": qr.modules(link.url)} for link in links.served(table)
            ],
            "curtain": None if awaits is None else match.names[awaits],
            "replies": [*controller.replies(), *(self._exits()[-1:] if is_done else [])],
            "menu": self._menu(),
            "knock": self._knock(),
            "alone": not table.is_shared,
            "ended": bool(match.result or controller.shows_ended_deal),
            "settings": settings_of(self._display) if self.keeps_settings else None,
            "turn": (time_taken := status.turn_time(table)) and (time_taken.mood, time_taken.facts),
            "room": self._room(),
            "gone": self._words_when_gone(),
            "off": {name: self._worded(why) for name, why in buttons.why_off(table).items()},
            "hints": self._hint_rows() if controller.hints.is_open else None,
        }

    def _reply(self, *, is_line: bool, moves_before: int) -> Description:
        table, controller = self.table, self._controller
        if refusal := controller.refusal:
            controller.refusal = ""  # Only one that comes later is part of the description.
            return {"refused": self._worded(refusal)}
        if self._shows_room:
            return {"room": True}
        if reading := self._reading:
            if reading.line.word == "help":
                return {"reading": help_for(table, controller.scene)}
            return {"reading": {"title": reading.title, "text": for_page(reading.text)}}
        has_moved = table.pending_line or table.match.timeline.step.moves > moves_before
        return {"moved": True} if is_line and has_moved else {}

    def _menu(self) -> list[Description]:
        table = self.table
        groups: dict[str, list[buttons.Button]] = {}
        offered = [*buttons.menu(table), *buttons.evening(table), *self._exits()]
        for button in [*offered, *buttons.sending_out(table)]:
            groups.setdefault(_GROUPS.get(button.line.split()[0], "people"), []).append(button)
        return pictures.menu(**groups)

    def _exits(self) -> list[buttons.Button]:
        label = "Main menu" if self.table.match.result else "Save and go to the main menu"
        return [
            buttons.Button(label, line)
            if line == "quit" and self._has_menu
            else buttons.Button(text, line)
            for text, line in buttons.exits(self.table)
        ]

    def _worded(self, text: str) -> str:
        return for_page(text, self.table.match.names)

    def _recount(self, happening: events.Happening) -> None:
        lines = history.recount(happening, self.table.party)
        self.history.extend(lines if isinstance(happening, Logged) else map(self._worded, lines))

    def _on_event(self, event: ScreenEvent) -> None:
        if self._review and not self.table.is_free_to_review:
            self._close_review()
        match event:
            case events.ReviewWanted(Line(argument="")):
                self._review = self._session.review(self.table)
                self._review.on_change = self.changed
            case Logged() | events.LinkChanged() | events.Remark():
                self._recount(event)
                if self.viewers and isinstance(event, Logged):
                    self.plays.extend(pictures.plays([event]))
            case events.Chatted():
                self.chat.extend([event])
            case events.Settled() | events.DealEnded():
                self.snap()
            case events.Reading():
                self._reading = event
            case events.RoomShown(Line(word="standings")):
                self._shows_room = True
            case events.Nudged(_, seats) if set(seats) & set(self.table.people):
                self.rings.extend(["nudge"])
            case events.DoorShown(str(), Line(screen=self._controller)) if self.table.match.started:
                self.rings.extend(["door"])
            case events.DoorShown(str(), None) if self.table.match.former_hosts:
                self.rings.extend(["door"])
        self.changed()

    def _hint_rows(self) -> Description:
        table, hints = self.table, self._controller.hints
        analysis = table.hints.found(())
        return {
            "unfolds": hints.unfolds,
            "told": sorted(table.match.name_of(*p) for p in table.others if table.people),
            "excuse": self._worded(hints.excuse),
            "busy": table.hints.busy,
            "depth": table.hints.depth or (analysis.depth if analysis else 0),
            "rows": [
                {
                    "path": row.path,
                    "who": "" if row.seat == hints.reader else table.match.names[row.seat],
                    "score": row.lead,
                    "exact": row.scored.exact,
                    "best": row.best,
                    "reason": row.scored.reason,
                    "makeup": row.scored.makeup,
                    "open": row.path in hints.unfolded,
                }
                for row in hints.rows()
            ],
        } | ({} if hints.unfolds else pictures.scores(analysis))

    def _knock(self) -> Description | None:
        """The oldest, and how many wait behind it."""
        if not (waiting := self.table.knocks):
            return None
        knock = waiting[0]
        return {
            "id": knock.id,
            "name": knock.name,
            "text": knocks.question(knock),
            "yes": knocks.yes_label(knock),
            "more": len(waiting) - 1,
        }

    def _lobby(self) -> Description:
        table = self.table
        return {
            "invitation": status.invitation(table),
            "sides": ". ".join(history.terms(table.match)),
            "empty": {seat: status.empty_seat(table, seat) for seat in table.match.empty_seats},
            "moves": buttons.moves_up(table),
            "disclosure": status.disclosure(table),
            "removals": buttons.removals(table),
        }

    def _room(self) -> Description | None:
        table, form = self.table, self._controller.next_form
        if not table.room:
            return None
        return {
            "tonight": status.tonight(table),
            "rows": standings.rows(table.room),
            "games": standings.games_line(table.room),
            "outlook": "" if table.is_host else standings.outlook(table),
            "buttons": buttons.sitting(table),
            "form": form
            and {
                "rows": standings.rows(table.room, form.seats),
                "fields": form.fields,
                "note": form.note,
                "line": form.line,
            },
        }

    def _words_when_gone(self) -> str:
        """For a page that has tried for a while. Its address will not work after a restart."""
        return (
            "netgame has stopped, so this tab is out of date. "
            f"To carry on in a new one, run: {self.table.resume_command} --ui web"
        )
