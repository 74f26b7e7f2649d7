"""The console's help, for this game and this person."""

from netgame.table import help
from netgame.table.table import Table


def help_for(table: Table, commands: str) -> str:
    match, seated = table.match, bool(table.people)
    cards, game = seated and match.deck, match.game
    choosing = (
        "Choose a move with the arrow keys or a click, or type it; then press Enter. "
        "When you have only one legal move, Enter alone makes it."
    )
    keys = [
        (cards, "Space, or a click: stage and unstage cards. A dot marks one that you can play."),
        (cards, "Up and down: where a card can be played in several ways, choose among them."),
        (seated and game.has_routine_draw, "Ctrl-R: draw until a card fits."),
        (seated and game.has_routine_pass, "Ctrl-P: pass."),
        (cards, "Ctrl-O: sort your hand."),
        (cards and game.adviser, "Ctrl-T: hints."),
        (
            game.adviser and not match.deck,
            "Ctrl-T: hints. Up and down choose a row, Space unfolds it into its replies, "
            "and + and - change how far ahead to look.",
        ),
        (seated, "Ctrl-Z, Ctrl-Y: undo and redo."),
        (table.is_shared, "Tab: switch to the chat, where a line that starts with / is a command."),
        (
            table.is_host and table.is_shared,
            "F2, F3: let in or turn away whoever knocks. In the lobby, Enter lets them in too.",
        ),
        (table.room, "Ctrl-N, or Enter after a game: the evening's score."),
        (True, "PgUp, PgDn or the wheel: scroll what happened."),
        (True, "Ctrl-A, Ctrl-E, Ctrl-W, Ctrl-U, Ctrl-K, Alt-B, Alt-F, Alt-D: edit the line."),
        (True, "Esc: the menu, with the rules and settings. Ctrl-C: quit."),
    ]
    return "\n".join(
        [
            help.aim(table),
            choosing if seated else "You are watching.",
            *(f"- {text}" for applies, text in keys if applies),
            "You can also type:",
            commands,
        ]
    )
