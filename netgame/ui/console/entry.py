"""The line that the player types on."""

from netgame.ui.console.canvas import Canvas
from netgame.ui.console.line import LineEditor


class EntryLine:
    """Moves and chat have a line each, so that switching loses neither."""

    def __init__(self) -> None:
        self.chatting = False
        self.offered = False
        """The text was picked with an arrow or a click, or was refused, so typing replaces it."""
        self.picked = False
        """It was the former."""
        self.moves = LineEditor()
        self.chat = LineEditor()

    @property
    def line(self) -> LineEditor:
        return self.chat if self.chatting else self.moves

    def offer(self, text: str) -> None:
        self.moves.set(text)
        self.offered = self.picked = bool(text)

    def restore(self, text: str) -> None:
        """Put back a line that was refused."""
        self.line.set(text)
        if not self.chatting:
            self.offered, self.picked = bool(text), False

    def type(self, text: str) -> None:
        if self.offered and not self.chatting and not text.startswith(" "):
            self.moves.set("")
        self.line.insert(text)
        self._on_edit()

    def edit(self, key: str) -> None:
        if self.line.edit(key):
            self._on_edit()

    def draw(self, row: Canvas) -> None:
        x = row.put(0, 0, " chat> " if self.chatting else " move> ", "prompt")
        self.line.draw(row.part(x, 0), "offered" if self.offered and not self.chatting else "")

    def _on_edit(self) -> None:
        if not self.chatting:
            self.offered = self.picked = False
