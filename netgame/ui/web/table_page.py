"""A live table as one party's page has it. Only that party's cards are ever described."""

from netgame.table import commands, events, history
from netgame.table.table import Table
from netgame.ui import links, qr
from netgame.ui.web import messages, pictures
from netgame.ui.web.viewer import Description, Presenter, Viewer
from netgame.ui.web.wording import commands_for_page, for_page
from netgame.view import buttons, status
from netgame.view.curtain import Curtain
from netgame.view.display import Display
from netgame.view.hint_tree import HintTree
from protocol.actions import Action, Ask, Hint
from protocol.log import Logged
from protocol.refusals import NotAllowed

_HELP = """\
Click or tap a cup or a bright card to play it. A card that can be played in several ways, or with \
others, is lifted first: add to it, or choose with the buttons under the table.

Click or tap the table to skip an animation. If you have a keyboard:

- Left and right arrows: go through your moves. Enter or Space: make one. Escape: put cards back.
- Tab reaches every button. Ctrl-Z and Ctrl-Y: undo and redo.

In the chat box, a line that starts with / is a move or a command, as in /undo 3:

"""


class TablePage(Presenter):
    def __init__(self, table: Table, display: Display) -> None:
        """The table must be joined."""
        super().__init__()
        self._table = table
        self._mirror = display.mirror
        self._curtain = Curtain(table, open_hands=display.open_hands)
        self._hints = HintTree(table)
        self._hints_for: int | None = None
        self._refusal = ""
        self._submitted: str | None = None
        for happening in table.history:
            self._recount(happening)
        self.chat.extend(table.chat)
        table.subscribe(self._on_event)

    async def keep_hints_coming(self) -> None:
        await self._hints.keep_coming(self.changed)

    def attach(self) -> Viewer:
        self._curtain.drop()  # After a reload, the old tab may not have been missed yet.
        return super().attach()

    def detach(self, viewer: Viewer) -> None:
        super().detach(viewer)
        if not self.viewers:
            self._close_hints()  # Or they would go on being taken, and owned up to.
            self._curtain.drop()

    def obey(self, message: messages.Message) -> Description:
        reply = self._obey(message)
        return {"refused": self._worded(reply["refused"])} if "refused" in reply else reply

    def _obey(self, message: messages.Message) -> Description:
        hints, self._refusal = self._hints, ""
        match message:
            case messages.Line(text, seen):
                return self._submit(text, seen)
            case messages.Lift() if self._curtain.awaits is not None:
                self._curtain.lift()
            case messages.Hints(open=True):
                if reason := self._curtain.blocks("hint"):
                    return {"refused": reason}
                self._open_hints(())
            case messages.Hints(open=False):
                self._close_hints()
            case messages.Fold(path) if any(row.path == path for row in hints.rows()):
                hints.fold(path)
            case messages.Look(further) if hints.unfolds:
                hints.look(further)
        return {}

    def describe(self) -> Description:
        table, match, curtain = self._table, self._table.match, self._curtain
        scene = table.scene(curtain.viewer)
        if curtain.viewer != table.seat or table.desk.pending or table.desk.doubt:
            scene = scene.without_choices()
        situation, link = status.situation(table, curtain, timed=False), status.link(table)
        seated = bool(table.people)
        can_hint = seated and match.game.adviser and self._allows(Hint(table.people[0]))
        return {
            "seq": table.seq,
            "title": match.game.title,
            "variant": match.setup.variant,
            "standing": scene.standing if match.started else "",
            "link": {"mood": link.mood, "text": link.facts},
            "status": {"mood": situation.mood, "text": self._worded(situation.facts)},
            "refusal": self._worded(self._refusal) if curtain.awaits is None else "",
            "seats": pictures.seats(match, table.presence.away_s),
            "people": table.people,
            "mirror": self._mirror,
            "layout": pictures.layout(scene, by_suit=table.desk.by_suit) if match.started else None,
            "lobby": None if match.started else self._lobby(),
            "links": [self._link(served) for served in table.links],
            "curtain": None if curtain.awaits is None else match.names[curtain.awaits],
            "replies": buttons.replies(table, curtain),
            "menu": [*buttons.preferences(table), *buttons.exits(table)],
            "can": {
                "undo": seated and self._allows(Ask("undo", 1, browser=table.party.browser)),
                "redo": seated and self._allows(Ask("redo", 1, browser=table.party.browser)),
                "hint": bool(can_hint),
            },
            "hints": self._hint_rows() if self._hints.is_open else None,
        }

    def _submit(self, line: str, seen: int | None) -> Description:
        table, desk = self._table, self._table.desk
        if reading := desk.reading(line):  # Answered here, or a console beside would open it too.
            is_help = reading.text == commands.HELP
            text = _HELP + commands_for_page(reading.text) if is_help else for_page(reading.text)
            return {"reading": {"title": reading.title, "text": text}}
        if reason := self._curtain.blocks(line):
            return {"refused": reason}
        if seen is not None and desk.is_too_late(line, seen):
            return {"refused": "The game moved on before that arrived. Look again."}
        self._submitted, moves = line, table.match.timeline.step.moves
        if not table.submit(line, careful=True):
            refusal, self._refusal = self._refusal, ""
            return {"refused": refusal}
        return {"moved": True} if desk.pending or table.match.timeline.step.moves > moves else {}

    def _worded(self, text: str) -> str:
        return for_page(text, self._table.match.names)

    def _recount(self, happening: events.Happening) -> None:
        lines = history.recount(happening, self._table.party)
        self.history.extend(lines if isinstance(happening, Logged) else map(self._worded, lines))

    def _allows(self, action: Action) -> bool:
        table = self._table
        try:
            table.log.follow(table.key, action, table.log.head)
        except NotAllowed:
            return False
        return True

    def _on_event(self, event: events.Event) -> None:
        if self._hints.is_open and self._curtain.viewer != self._hints_for and self._curtain.in_use:
            self._close_hints()
        match event:
            case Logged() | events.LinkChanged() | events.Remark():
                self._recount(event)
                if self.viewers and isinstance(event, Logged):
                    self.plays.extend(pictures.plays([event]))
            case events.Chatted():
                self.chat.extend([event])
            case events.Settled():
                if self._hints.is_open:
                    self._hints.position_changed()
                self.snap()
            case events.Over():
                self._close_hints()  # Or it would take a hint in the rematch before anyone asked.
            case events.Refused(line, reason) if line == self._submitted:
                self._refusal = reason
            case events.Hinted(path, typed=True) if self._typed_hint():
                self._open_hints(path)
        self.changed()

    def _typed_hint(self) -> bool:
        """Whether it was this page that asked, for the person who still has it."""
        asked = (self._submitted or "").strip().lower().startswith("hint")
        return asked and bool(self.viewers) and self._curtain.viewer == self._table.seat

    def _open_hints(self, path: tuple[str, ...]) -> None:
        self._hints_for = self._curtain.viewer
        self._hints.show(path)

    def _close_hints(self) -> None:
        if self._hints.is_open:
            self._hints.close()

    def _hint_rows(self) -> Description:
        table, hints = self._table, self._hints
        analysis = table.hints.found(())
        return {
            "unfolds": hints.unfolds,
            "told": sorted(table.match.name_of(*party) for party in table.others),
            "excuse": self._worded(hints.excuse),
            "busy": table.hints.busy,
            "depth": analysis.depth if analysis else 0,
            "rows": [
                {
                    "path": row.path,
                    "who": "" if row.seat == table.seat else table.match.names[row.seat],
                    "score": row.lead,
                    "exact": row.rating.exact,
                    "best": row.best,
                    "reason": row.rating.reason,
                    "makeup": row.rating.makeup,
                    "open": row.path in hints.unfolded,
                }
                for row in hints.rows()
            ],
        }

    def _lobby(self) -> Description:
        table = self._table
        return {
            "invitation": status.invitation(table),
            "disclosure": status.disclosure(table),
            "removals": buttons.removals(table),
        }

    def _link(self, served: events.LinkServed) -> Description:
        owner = links.owner(self._table, served)
        return {
            "seat": served.seat,
            "owner": owner,
            "url": served.url,
            "code": qr.modules(served.url),
        }
