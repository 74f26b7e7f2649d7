"""Where things go on the screen. Rows go first to the status, then the game, the title and talk."""

from dataclasses import replace
from functools import partial

from netgame.table.commands import parse
from netgame.ui.console import panes
from netgame.ui.console.canvas import Canvas
from netgame.ui.console.screen import Screen
from netgame.ui.console.view import Keys, View
from netgame.ui.text import shorten, width, wrap
from netgame.view import status
from netgame.view.buttons import Button
from netgame.view.key_guard import LET_GO

_TALK_ROWS = 6
_FEWEST_TALK_ROWS = 3
_SMALLEST_GAME_ROWS = 8
_LONGEST_STATUS_ROWS = 3
_FEWEST_ROWS_FOR_CHOICES = 16
_NARROWEST_WITH_HINTS = 70
_TALK_ROWS_BY_THE_SCORE = 4
_TALLEST_SCORE_ROWS = 18


def draw_screen(screen: Screen, canvas: Canvas) -> None:
    key_rows = 2 if canvas.height >= 22 else 1 if canvas.height >= 16 else 0
    entry_y = canvas.height - key_rows - 1
    if entry_y > 0:
        _draw_body(screen, canvas.part(0, 0, height=entry_y))
    screen.entry.draw(canvas.part(0, entry_y, height=1))
    if key_rows:
        _draw_keys(screen, canvas.part(0, entry_y + 1))
    # It takes a row on which nothing can be clicked, so nothing moves when someone knocks.
    knock_row = canvas.part(0, entry_y + 1 if key_rows else 0, height=1)
    screen.knock.draw(knock_row, takes_enter=screen.enter_lets_in)


def _draw_body(screen: Screen, canvas: Canvas) -> None:
    table, view = screen.table, screen.view()
    said = _status_lines(screen, view, canvas.width)[: max(1, canvas.height // 4)]
    if (tonight := status.tonight(table)) and not screen.room.is_open and canvas.height > 12:
        said.append((shorten(tonight, canvas.width - 2), "label"))
    has_choices = screen.controller.has_choices and canvas.height > _FEWEST_ROWS_FOR_CHOICES
    if has_choices and not screen.controller.refusal:
        said = _draw_choices(screen, canvas)
    else:
        for y, (text, style) in enumerate(said, start=canvas.height - len(said)):
            canvas.put(1, y, text, style)
    body = above = canvas.part(0, 0, height=canvas.height - len(said))
    if above.height > 4:
        panes.draw_title(above, table, screen.controller.scene.standing)
        body = above = above.part(0, 1)
    if screen.room.is_open:
        pass  # It has headings of its own.
    elif screen.links.unused:  # A QR code has no row to spare for the rule.
        body = screen.links.draw_beside(body, screen.links.unused)
    elif body.height > _SMALLEST_GAME_ROWS:
        panes.draw_rule(body, view.heading if table.match.started else "Table")
        body = body.part(0, 1)
    used = _draw_game(screen, body, view, borrowed=len(said) - 1)
    if body is not above and (time_taken := status.turn_time(table)):
        style = "mood.trouble" if time_taken.mood == "trouble" else "label"
        above.put(above.width - width(time_taken.facts) - 3, 0, f" {time_taken.facts} ", style)
    hints = screen.hint_panel
    below = screen.hints.is_open and not _hints_beside(screen, body) and not screen.entry.chatting
    aside = (hints.heading, hints.draw) if below else None
    if body.height - used >= _FEWEST_TALK_ROWS:
        screen.scrolled = panes.draw_talk(
            body.part(0, used),
            table,
            screen.scrolled,
            screen.missed,
            chatting=screen.entry.chatting,
            aside=aside,
        )
    if screen.overlay:
        screen.overlay.draw(above)


def _draw_choices(screen: Screen, canvas: Canvas) -> list[panes.Styled]:
    """The status, a row to click or to type from, and a note. Returns the lines that they took."""
    situation, columns = screen.controller.status(), canvas.width - 1
    facts = [(line, f"mood.{situation.mood}") for line in wrap(situation.facts, columns, "  ")]
    notes = [(line, "faint") for line in wrap(situation.note, columns) if line]
    rows: list[list[Button]] = [[]]
    for button in screen.controller.replies():
        if rows[-1] and sum(width(b.label + b.line) + 5 for b in [*rows[-1], button]) > columns:
            rows.append([])
        rows[-1].append(button)
    said = [*facts[:_LONGEST_STATUS_ROWS], *[("", "")] * len(rows), *notes]
    for y, (text, style) in enumerate(said, start=canvas.height - len(said)):
        canvas.put(1, y, text, style)
    for y, row in enumerate(rows, start=canvas.height - len(notes) - len(rows)):
        x = 1
        for label, line in row:
            click = partial(screen.submit, line)
            typed = parse(line).word if parse(line).is_answer else line
            x = canvas.put(canvas.put(x, y, f"[{label}: ", "", click), y, typed, "key", click)
            x = canvas.put(x, y, "]", "", click) + 1
    return said


def _draw_keys(screen: Screen, canvas: Canvas) -> None:
    table, match = screen.table, screen.table.match
    if screen.overlay:
        panes.draw_keys(canvas, [*([[]] if table.knocks else []), screen.overlay.keys])
        return
    game: Keys = []
    undo: Keys = []
    if screen.entry.chatting:
        game = [("Enter", "send")]
    elif screen.room.is_open:
        panes.draw_keys(canvas, [screen.room.keys, [("Tab", "chat"), ("Esc", "back to the table")]])
        return
    elif table.people and match.started:
        undo = [("^Z", "undo (asks)" if table.others else "undo"), ("^Y", "redo")]
        undo = [] if match.closed else undo
        game = screen.view().keys if match.playing and screen.curtain.awaits is None else []
        if screen.controller.shows_ended_deal:
            panes.draw_keys(canvas, [[("Enter", "next deal")], [("Tab", "chat"), ("Esc", "menu")]])
            return
        if game and screen.hints.unfolds:
            game = [*game, ("↑↓", "hint row"), ("Space", "open/fold"), ("+/-", "depth")]
        if game and match.game.adviser:
            game = [*game, ("^T", "hints off" if screen.hints.is_open else "hints")]
    elif match.playing and not table.hints.objection:
        game = [("^T", "hints off" if screen.hints.is_open else "hints")]
    if match.result and table.room and not screen.entry.chatting:
        game = [("Enter", "standings and next game" if table.is_host else "standings")]
    if table.can_review and not screen.entry.chatting:
        game = [*game, ("^T", "review")]
    others = [("PgUp", "history"), ("Tab", "chat"), ("?", "help"), ("Esc", "menu")]
    if screen.entry.chatting:
        others = [("PgUp", "earlier chat"), ("F1", "help"), ("Tab or Esc", "moves")]
    panes.draw_keys(canvas, [game, [*undo, *others]])


def _draw_game(screen: Screen, body: Canvas, view: View, borrowed: int) -> int:
    """Returns the rows used. What a long status has `borrowed` comes out of the history."""
    table = screen.table
    if screen.room.is_open:
        rows = max(
            min(body.height - _TALK_ROWS_BY_THE_SCORE, _TALLEST_SCORE_ROWS), _SMALLEST_GAME_ROWS
        )
        screen.room.draw(body.part(0, 0, height=rows))
        return rows
    if not table.match.started:
        lines = panes.lobby_lines(table, body.width - 2)
        for y, (text, style) in enumerate(lines):
            body.put(1, y, text, style)
        return len(lines) + 1
    room = body.height + borrowed
    rows = view.wanted_rows(room - _TALK_ROWS, body.width)
    if not (table.match.result or screen.controller.shows_ended_deal) or table.match.deck is None:
        rows = min(rows, room - _FEWEST_TALK_ROWS - 1)
    area = body.part(0, 0, height=max(rows, _SMALLEST_GAME_ROWS))
    if screen.curtain.awaits is not None:
        panes.draw_curtain(area, screen.curtain.prompt)
        area.on_click(screen.lift_curtain)
    else:
        if _hints_beside(screen, body):
            panel_x = panes.side_column(area.width)
            screen.hint_panel.draw(area.part(panel_x, 0))
            rule = replace(area, top=area.top - 1, height=area.height + 1).part(panel_x - 1, 0)
            panes.draw_rule(rule.part(1, 0), screen.hint_panel.heading)
            for y in range(rule.height):
                rule.put(0, y, "│" if y else "┬", "rule")
            area = area.part(0, 0, panel_x - 1)
        view.draw(area, screen)
    return area.height


def _hints_beside(screen: Screen, body: Canvas) -> bool:
    roomy = body.width >= _NARROWEST_WITH_HINTS and body.height > _SMALLEST_GAME_ROWS
    return screen.hints.unfolds and screen.table.match.started and roomy


def _status_lines(screen: Screen, view: View, columns: int) -> list[panes.Styled]:
    situation = screen.controller.status()
    text, style = situation.text, f"mood.{situation.mood}"
    if screen.controller.refusal:
        text, style = f"! {screen.controller.refusal}", "refusal"
    elif situation.mood == "act":
        text = f"► {text}"
    asking = screen.controller.question or screen.table.match.request
    # The summary says what Enter does, so it waits until Enter would do it.
    summary = "" if screen.keys.is_repeat("enter") else view.summary
    summary = LET_GO if screen.keys.is_held else summary
    if summary and not screen.controller.refusal and not asking and situation.mood != "trouble":
        text = f"{text} {summary}".strip(" ")
    return [(line, style) for line in wrap(text, columns - 1, "  ")[:_LONGEST_STATUS_ROWS]]
