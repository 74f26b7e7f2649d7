"""The page's help. It shows `keys` only on a device that is likely to have a keyboard."""

from engines.scene import Board, CardTable
from engines.words import Message, joined, sentences
from netgame.table.events import Reading
from netgame.table.tricks import has_tricks, sheet_in
from netgame.ui.web.viewer import Description
from netgame.view.screen import Screen


def help_for(screen: Screen, commands: Reading) -> Description:
    how: list[str] = [Message("Pick a move from the buttons under the table.")]
    keys = []
    if isinstance(screen.scene.layout, Board):
        how = [
            Message("Pick one of your ringed cups to sow it. The arrows on the board show the way.")
        ]
        keys = [Message("A cup's number sows it.")]
    elif isinstance(screen.scene.layout, CardTable):
        how = [
            Message("Pick a bright card to play it, or a dark one to be told why you cannot."),
            Message(
                "A card that can be played in several ways, or with others, is lifted first: "
                "add to it, or choose with the buttons under the table."
            ),
        ]
        keys = [Message("Escape puts lifted cards back.")]
        if has_tricks(screen.scene):
            keys.append(Message("T shows the last trick."))
        if sheet_in(screen.scene):
            how.append(Message("Pick the totals on the table to see the score deal by deal."))
            keys.append(Message("S shows the score sheet."))
    how.append(
        Message(
            "Pick a pile, a name or anything else on the table to be told what it is. While "
            "Explain (?) is on, your moves are explained too, and not made."
        )
    )
    keys.append(Message("? explains what has the focus."))
    buttons = Message("The buttons at the top undo, redo, give hints and show the rules.")
    told = Message("The others are asked before an undo, and told of a hint.")
    if screen.lesson:
        buttons = Message(
            "The buttons at the top leave the lessons, and show the move or the rules."
        )
    how.append(sentences(buttons, told if screen.has_others else ""))
    keys += [
        Message("Left and right arrows go through your moves, and Enter or Space makes one."),
        Message(
            "Tab reaches every button."
            if screen.lesson
            else "Ctrl-Z and Ctrl-Y undo and redo. Tab reaches every button."
        ),
    ]
    if not screen.people:
        how, keys = [Message("You are watching.")], []
    rest = Message(
        "Touch the table to skip an animation. The menu has the settings, and all the rest."
    )
    typing = Message("In the message box, a line that starts with / is a move or a command:")
    return {
        "title": Message("How to play {game}", game=screen.game),
        "text": joined([commands.aim, *how, rest], "\n"),
        "keys": joined([*(joined(["-", key]) for key in keys), typing, commands.text], "\n"),
    }
