"""The console's help, for this game and this person."""

from engines.words import Message, joined
from netgame.table.events import Reading
from netgame.view.screen import Screen


def help_for(screen: Screen, commands: Reading) -> str:
    has, seated = screen.traits, bool(screen.people)
    cards = seated and "cards" in has
    how = Message(
        "Choose a move with the arrow keys or a click, or type it; then press Enter. "
        "When you have only one legal move, Enter alone makes it."
        if seated
        else "You are watching."
    )
    keys = [
        (
            cards,
            Message(
                "Space, or a click: stage and unstage cards. A dot marks one that you can play."
            ),
        ),
        (
            cards,
            Message("Up and down: where a card can be played in several ways, choose among them."),
        ),
        (
            True,
            Message(
                "Ctrl-X: explain what the cursor is on, or else list everything on the table. "
                "A right click explains anything, and so does a click on what makes no move."
            ),
        ),
        (seated and "draw all" in has, Message("Ctrl-R: draw until a card fits.")),
        (seated and "pass" in has, Message("Ctrl-P: pass.")),
        (cards, Message("Ctrl-O: sort your hand.")),
        (screen.lesson, Message("Enter: go on. Ctrl-T: show the move. F4: leave the lessons.")),
        (cards and "hints" in has, Message("Ctrl-T: hints.")),
        (
            "hints" in has and "cards" not in has,
            Message(
                "Ctrl-T: hints. Up and down choose a row, Space unfolds it into its replies, "
                "and + and - change how far ahead to look."
            ),
        ),
        (seated and not screen.lesson, Message("Ctrl-Z, Ctrl-Y: undo and redo.")),
        (
            screen.is_shared,
            Message("Tab: switch to the chat, where a line that starts with / is a command."),
        ),
        (
            screen.is_host and screen.is_shared,
            Message(
                "F2, F3: let in or turn away whoever knocks. In the lobby, Enter lets them in too."
            ),
        ),
        (screen.evening, Message("Ctrl-N, or Enter after a game: the evening's score.")),
        (True, Message("PgUp, PgDn or the wheel: scroll what happened.")),
        (
            True,
            Message("Ctrl-A, Ctrl-E, Ctrl-W, Ctrl-U, Ctrl-K, Alt-B, Alt-F, Alt-D: edit the line."),
        ),
        (True, Message("Esc: the menu, with the rules and settings. Ctrl-C: quit.")),
    ]
    items = (joined(["-", text]) for applies, text in keys if applies)
    return joined([commands.aim, how, *items, Message("You can also type:"), commands.text], "\n")
