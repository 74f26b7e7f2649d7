"""The menu that Esc opens over a table."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from netgame import offers
from netgame.offers import Offer
from netgame.ui.console.overlays import Menu
from netgame.ui.console.screen import Screen

_Item = tuple[str, Callable[[], object]]


def open_menu(screen: Screen) -> None:
    screen.overlay = Menu(list(_items(screen)), screen.close_overlay)


def _items(screen: Screen) -> Iterator[_Item]:
    table, match, display = screen.table, screen.table.match, screen.display

    def typed(choices: Iterable[Offer]) -> Iterator[_Item]:
        return ((label, partial(screen.submit, line)) for label, line in choices)

    yield "Back to the table", screen.close_overlay
    yield from typed(offers.arrangements(table))
    yield from typed(offers.removals(table).values())
    yield "Rules", partial(screen.submit, "rules")
    yield "Help", partial(screen.submit, "help")
    if match.playing and table.people:
        yield "Hide hints" if screen.hints.is_open else "Hints", screen.switch_hints
    yield "Open in the browser", partial(screen.submit, "browser")
    if table.listening:
        invitation = "\n".join(table.listening.invitation)
        yield "How friends join", partial(screen.read, "Join", invitation)
    if table.links:
        yield "Links for phones", partial(screen.submit, "links")
    if not match.deck:
        yield "Mirror the board", partial(setattr, display, "mirror", not display.mirror)
    yield from typed(offers.preferences(table))
    other_way = "Draw with symbols" if display.ascii else "Draw with ASCII only"
    yield other_way, partial(setattr, display, "ascii", not display.ascii)
    yield from typed(offers.rematches(table))
    yield from typed(offers.exits(table))
