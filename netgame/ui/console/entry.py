"""The line that the player types on. Nothing that arrives from the table ever changes it."""

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.layout import BufferControl, ConditionalContainer, HSplit, Window
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.lexers import DynamicLexer, Lexer, SimpleLexer


class EntryLine:
    """Moves and chat have a buffer each, so that switching loses neither."""

    def __init__(self) -> None:
        self.chatting = False
        self.offered = False
        """The text was picked with an arrow or a click, or was refused, so typing replaces it."""
        self.picked = False
        """It was the former."""
        self.moves = Buffer(multiline=False, on_text_changed=self._on_edit)
        self.chat = Buffer(multiline=False)
        lexer = DynamicLexer(lambda: SimpleLexer("class:offered" if self.offered else ""))
        self._windows = [_window(self.moves, " move> ", lexer), _window(self.chat, " chat> ", None)]
        self.container = HSplit(
            [
                ConditionalContainer(self._windows[0], Condition(lambda: not self.chatting)),
                ConditionalContainer(self._windows[1], Condition(lambda: self.chatting)),
            ]
        )

    @property
    def window(self) -> Window:
        """The one that should have the focus."""
        return self._windows[self.chatting]

    @property
    def buffer(self) -> Buffer:
        return self.chat if self.chatting else self.moves

    def offer(self, text: str) -> None:
        self.moves.document = Document(text)
        self.offered = self.picked = bool(text)

    def restore(self, text: str) -> None:
        """Put back a line that was refused."""
        self.buffer.document = Document(text)
        self.offered = bool(text) and not self.chatting

    def type(self, text: str) -> None:
        if self.offered and not self.chatting and not text.startswith(" "):
            self.moves.reset()
        self.buffer.insert_text(text)

    def _on_edit(self, _: Buffer) -> None:
        self.offered = self.picked = False


def _window(buffer: Buffer, prompt: str, lexer: Lexer | None) -> Window:
    control = BufferControl(buffer, [BeforeInput(prompt, "class:prompt")], lexer=lexer)
    # Left to itself, a line that was once too narrow would stay scrolled out of sight.
    return Window(control, height=1, get_horizontal_scroll=lambda _: 0)
