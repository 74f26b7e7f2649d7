"""The rules of each variant, for players."""

from engines.setup import Setup
from engines.words import counted


def rules_text(setup: Setup) -> str:
    cups, beads = counted(setup.rules["cups"], "cup"), counted(setup.rules["beads"], "bead")
    if_nothing = (
        "Your last bead is stored even if the opposite cup is empty."
        if setup.variant == "house"
        else "If the opposite cup is empty there is no capture, and your bead stays."
    )
    return "\n".join(
        [
            f"Two players each have {cups} of {beads}, and a store. "
            "Whoever ends with more beads in their store wins.",
            "",
            "On your turn, pick up all the beads in one of your cups and sow them, one in each "
            "cup that follows. Sow your own store as you pass it, but skip your opponent's. "
            "Your highest cup is the one next to your store. If you go all the way round, the "
            "cup that you emptied is sown too.",
            "",
            "- If the last bead falls in your store, you move again.",
            "- If the last bead falls in an empty cup of yours, you capture: that bead and all "
            f"those in the cup opposite go to your store. {if_nothing}",
            "- When either side's cups are all empty the game ends, and each player stores the "
            "beads left on their own side.",
            "",
            "To move, type the number of a cup, such as 1.",
        ]
    )
