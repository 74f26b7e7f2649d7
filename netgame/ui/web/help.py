"""The page's help. It shows `keys` only on a device that is likely to have a keyboard."""

from engines.scene import Board, CardTable, Scene
from netgame.table import help
from netgame.table.table import Table
from netgame.ui.web.viewer import Description
from netgame.ui.web.wording import commands_for_page


def help_for(table: Table, scene: Scene) -> Description:
    how, keys = ["You are watching."], []
    if table.people and isinstance(scene.layout, Board):
        how = ["Pick one of your ringed cups to sow it. The arrows on the board show the way."]
        keys = ["- A cup's number sows it."]
    elif table.people and isinstance(scene.layout, CardTable):
        how = [
            "Pick a bright card to play it, or a dark one to be told why you cannot.",
            "A card that can be played in several ways, or with others, is lifted first: "
            "add to it, or choose with the buttons under the table.",
        ]
        keys = ["- Escape puts lifted cards back."]
    elif table.people:
        how = ["Pick a move from the buttons under the table."]
    if table.people:
        told = " The others are asked before an undo, and told of a hint." if table.others else ""
        how.append(f"The buttons at the top undo, redo, give hints and show the rules.{told}")
        keys += [
            "- Left and right arrows go through your moves, and Enter or Space makes one.",
            "- Ctrl-Z and Ctrl-Y undo and redo. Tab reaches every button.",
        ]
    how.append("Touch the table to skip an animation. The menu has the settings, and all the rest.")
    keys.append("In the message box, a line that starts with / is a move or a command:")
    return {
        "title": f"How to play {table.match.game.title}",
        "text": "\n".join([help.aim(table), *how]),
        "keys": "\n".join([*keys, commands_for_page(help.commands(table))]),
    }
