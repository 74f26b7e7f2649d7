"""The rules of each variant, for players."""

from engines.setup import Setup
from engines.words import Message, bullets, paragraphs, sentences


def rules_text(setup: Setup) -> str:
    return paragraphs(
        sentences(
            Message(
                (
                    "Two players each have a store and {n} cup.",
                    "Two players each have a store and {n} cups.",
                ),
                n=setup.rules["cups"],
            ),
            Message(
                ("Each cup starts with {n} bead.", "Each cup starts with {n} beads."),
                n=setup.rules["beads"],
            ),
            Message("Whoever ends with more beads in their store wins."),
        ),
        Message(
            "On your turn, pick up all the beads in one of your cups and sow them, one in each "
            "cup that follows. Sow your own store as you pass it, but skip your opponent's. "
            "Your highest cup is the one next to your store. If you go all the way round, the "
            "cup that you emptied is sown too."
        ),
        bullets(
            Message("If the last bead falls in your store, you move again."),
            sentences(
                Message(
                    "If the last bead falls in an empty cup of yours, you capture: that bead and "
                    "all those in the cup opposite go to your store."
                ),
                Message(
                    "Your last bead is stored even if the opposite cup is empty."
                    if setup.variant == "house"
                    else "If the opposite cup is empty there is no capture, and your bead stays."
                ),
            ),
            Message(
                "When either side's cups are all empty the game ends, and each player stores the "
                "beads left on their own side."
            ),
        ),
        Message("To move, type the number of a cup, such as `1`."),
    )
