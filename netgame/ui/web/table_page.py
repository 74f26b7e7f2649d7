"""A live table as one party's page has it. Only that party's cards are ever described."""

from msgspec.structs import replace

from netgame.table import events, history
from netgame.table.commands import parse
from netgame.table.table import Table
from netgame.ui import links, qr
from netgame.ui.web import messages, pictures
from netgame.ui.web.viewer import Description, Presenter, Viewer
from netgame.ui.web.wording import commands_for_page, for_page
from netgame.view import buttons, status
from netgame.view.controller import Controller, ScreenEvent
from netgame.view.display import Display
from protocol.actions import Ask, Hint
from protocol.log import Logged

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
        super().__init__()
        self._display = display
        self._mirror = display.mirror  # A console beside it has its own switch for this.
        self._reading: events.Reading | None = None
        self.follow(table)

    def follow(self, table: Table) -> None:
        """The table must be joined."""
        self.table = table
        self._controller = Controller(
            table, self._display, self._on_event, has_hint_panel=True, has_keyboard=False
        )
        for happening in table.history:
            self._recount(happening)
        self.chat.extend(table.chat)
        self.changed()

    def attach(self) -> Viewer:
        self._controller.drop_curtain()  # After a reload, the old tab may not have been missed yet.
        return super().attach()

    def detach(self, viewer: Viewer) -> None:
        super().detach(viewer)
        if not self.viewers:
            self._controller.hints.close()  # Or they would go on being taken, and owned up to.
            self._controller.drop_curtain()

    def obey(self, message: messages.Message) -> Description:
        controller, hints = self._controller, self._controller.hints
        moves, controller.refusal, self._reading = self.table.match.timeline.step.moves, "", None
        match message:
            case messages.Typed(text, seen):
                line = parse(text)
                controller.submit(line if seen is None else replace(line, seen=seen))
            case messages.Lift():
                controller.lift_curtain()
            case messages.Hints(open=is_open):
                controller.switch_hints(on=is_open)
            case messages.Fold(path) if any(row.path == path for row in hints.rows()):
                hints.fold(path)
            case messages.Look(further) if hints.unfolds:
                hints.look(further)
        return self._reply(is_line=isinstance(message, messages.Typed), moves_before=moves)

    def describe(self) -> Description:
        table, match, controller = self.table, self.table.match, self._controller
        scene, awaits = controller.scene, controller.curtain.awaits
        if table.pending_line or controller.question:
            scene = scene.without_choices()
        situation, link = controller.status(timed=False), status.link(table)
        seated = bool(table.people)
        return {
            "table": table.id,
            "seq": table.seq,
            "title": match.game.title,
            "variant": match.setup.variant,
            "standing": scene.standing if match.started else "",
            "link": {"mood": link.mood, "text": link.facts},
            "status": {"mood": situation.mood, "text": self._worded(situation.facts)},
            "refusal": self._worded(controller.refusal) if awaits is None else "",
            "seats": pictures.seats(match, table.presence.away_s),
            "people": table.people,
            "mirror": self._mirror,
            "layout": pictures.layout(scene, by_suit=table.by_suit) if match.started else None,
            "lobby": None if match.started else self._lobby(),
            "links": [self._link(served) for served in table.links],
            "curtain": None if awaits is None else match.names[awaits],
            "replies": controller.replies(),
            "menu": [*buttons.menu(table), *buttons.exits(table)],
            "can": {
                "undo": seated and table.allows(Ask("undo", 1, browser=table.party.browser)),
                "redo": seated and table.allows(Ask("redo", 1, browser=table.party.browser)),
                "hint": bool(seated and match.game.adviser and table.allows(Hint(table.people[0]))),
            },
            "hints": self._hint_rows() if controller.hints.is_open else None,
        }

    def _reply(self, *, is_line: bool, moves_before: int) -> Description:
        table, controller = self.table, self._controller
        if refusal := controller.refusal:
            controller.refusal = ""  # Only one that comes later is part of the description.
            return {"refused": self._worded(refusal)}
        if reading := self._reading:
            is_help = reading.line.word == "help"
            text = _HELP + commands_for_page(reading.text) if is_help else for_page(reading.text)
            return {"reading": {"title": reading.title, "text": text}}
        has_moved = table.pending_line or table.match.timeline.step.moves > moves_before
        return {"moved": True} if is_line and has_moved else {}

    def _worded(self, text: str) -> str:
        return for_page(text, self.table.match.names)

    def _recount(self, happening: events.Happening) -> None:
        lines = history.recount(happening, self.table.party)
        self.history.extend(lines if isinstance(happening, Logged) else map(self._worded, lines))

    def _on_event(self, event: ScreenEvent) -> None:
        match event:
            case Logged() | events.LinkChanged() | events.Remark():
                self._recount(event)
                if self.viewers and isinstance(event, Logged):
                    self.plays.extend(pictures.plays([event]))
            case events.Chatted():
                self.chat.extend([event])
            case events.Settled():
                self.snap()
            case events.Reading():
                self._reading = event
        self.changed()

    def _hint_rows(self) -> Description:
        table, hints = self.table, self._controller.hints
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
                    "exact": row.scored.exact,
                    "best": row.best,
                    "reason": row.scored.reason,
                    "makeup": row.scored.makeup,
                    "open": row.path in hints.unfolded,
                }
                for row in hints.rows()
            ],
        }

    def _lobby(self) -> Description:
        table = self.table
        return {
            "invitation": status.invitation(table),
            "disclosure": status.disclosure(table),
            "removals": buttons.removals(table),
        }

    def _link(self, served: events.LinkServed) -> Description:
        owner = links.owner(self.table, served)
        return {
            "seat": served.seat,
            "owner": owner,
            "url": served.url,
            "code": qr.modules(served.url),
        }
