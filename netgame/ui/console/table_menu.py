"""The menu that Esc opens over a table."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from netgame.ui.console.overlays import MenuBox
from netgame.ui.console.screen import Screen
from netgame.view import buttons
from netgame.view.buttons import Button
from netgame.view.display import SETTINGS

_Item = tuple[str, Callable[[], object]]


def open_menu(screen: Screen) -> None:
    screen.overlay = MenuBox(list(_items(screen)), screen.close_overlay)


def _items(screen: Screen) -> Iterator[_Item]:
    table, match, display = screen.table, screen.table.match, screen.display

    def typed(choices: Iterable[Button]) -> Iterator[_Item]:
        return ((label, partial(screen.submit, line)) for label, line in choices)

    def choose_from(choices: Iterable[Button]) -> None:
        items: list[_Item] = [("Back", partial(open_menu, screen)), *typed(choices)]
        screen.overlay = MenuBox(items, screen.close_overlay)

    yield "Back to the table", screen.close_overlay
    yield from typed(buttons.arrangements(table))
    yield from typed(buttons.removals(table).values())
    yield "Rules", partial(screen.submit, "rules")
    yield "Help", partial(screen.submit, "help")
    if match.playing and (table.people or not table.hints.objection):
        yield "Hide hints" if screen.hints.is_open else "Hints", screen.switch_hints
    yield "Open in the browser", partial(screen.submit, "browser")
    if table.listening:
        invitation = "\n".join(table.listening.invitation)
        yield "How friends join", partial(screen.read, "Join", invitation)
    if table.links:
        yield "Links for phones", partial(screen.submit, "links")
    if not match.deck:
        yield "Mirror the board", partial(setattr, display, "mirror", not display.mirror)
    yield from typed(buttons.menu(table))
    for name, (label, options) in SETTINGS.items():
        now = display.setting(name)
        following = options[(options.index(now) + 1) % len(options)]
        if match.deck or name != "suits":
            yield f"{label}: {now} → {following}", partial(display.choose, name, following)
    other_way = "Draw with symbols" if display.ascii else "Draw with ASCII only"
    yield other_way, partial(setattr, display, "ascii", not display.ascii)
    yield from typed(buttons.seat_changes(table))
    yield from typed(buttons.moves_up(table).values())
    yield from typed(buttons.evening(table))
    if people := buttons.sending_out(table):
        yield "Remove someone ...", partial(choose_from, people)
    yield from typed(buttons.rematches(table))
    yield from typed(buttons.exits(table))
