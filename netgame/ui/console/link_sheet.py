"""The link and QR code for a browser's seat, one seat at a time so that a camera finds one."""

from collections.abc import Callable

from netgame.table.events import LinkServed
from netgame.table.table import Table
from netgame.ui import links, qr
from netgame.ui.console.canvas import Canvas
from netgame.view.display import Display

_NARROWEST_BESIDE = 30


class LinkSheet:
    """It fills the lobby, and is an overlay later."""

    keys = (("↑↓", "another seat"), ("Esc", "close"))

    def __init__(self, table: Table, display: Display, close: Callable[[], None]) -> None:
        self._table = table
        self._display = display
        self._close = close
        self._index = 0

    @property
    def unused(self) -> list[LinkServed]:
        return [link for link in self._table.links if link.seat in self._table.match.kept]

    def move(self, down: int) -> None:
        self._index += down

    def enter(self) -> None:
        self._close()

    def draw(self, canvas: Canvas) -> None:
        for y in range(canvas.height):
            canvas.put(0, y, " " * canvas.width)
        room = self.draw_beside(canvas, self._table.links)
        room.put(1, 0, "Each link opens one seat. Keep it private.", "label")
        canvas.on_click(self._close)

    def draw_beside(self, canvas: Canvas, shown: list[LinkServed]) -> Canvas:
        """Returns the room that is left."""
        if not shown:
            return canvas
        link = shown[self._index % len(shown)]
        code = qr.in_blocks(link.url)
        fits = len(code) < canvas.height and len(code[0]) + _NARROWEST_BESIDE <= canvas.width
        if self._display.ascii or not fits:
            code = []
        listed = shown if len(code) + len(shown) <= canvas.height else [link]
        bottom = canvas.height - len(listed)
        for y, each in enumerate(listed, start=bottom):
            x = canvas.put(1, y, f"{links.owner(self._table, each)}: ")
            canvas.put(x, y, each.url, "mood.act" if each is link else "")
        if not code:
            return canvas.part(0, 0, height=bottom)
        columns = canvas.width - len(code[0])
        for y, row in enumerate(code, start=bottom - len(code)):
            canvas.put(columns, y, row, "qr")
        more = f" (↑↓: {len(shown) - 1} more)" if len(shown) > 1 else ""
        room = canvas.part(0, 0, columns - 1, bottom)
        room.put(1, bottom - 1, f"Scan for {links.owner(self._table, link)}{more} →", "label")
        return room.part(0, 0, height=bottom - 1)
