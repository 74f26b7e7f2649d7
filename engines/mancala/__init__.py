"""Mancala."""

from engines.game import Game, lessons_in
from engines.mancala.advice import advise
from engines.mancala.rules_page import rules_text
from engines.mancala.state import start
from engines.mancala.strategy import BOTS
from engines.setup import Rule, Variant
from engines.words import Message

_BOARD = {
    "cups": Rule(6, range(1, 9), Message("cups on each side"), Message("Cups")),
    "beads": Rule(4, range(1, 13), Message("beads in each cup at the start"), Message("Beads")),
}

MANCALA = Game(
    name="mancala",
    title=Message("Mancala"),
    version=1,
    default_players=2,
    variants={
        "house": Variant([2], _BOARD, summary=Message("any empty cup of yours captures")),
        "kalah": Variant([2], _BOARD, summary=Message("a capture needs beads opposite")),
    },
    start=start,
    rules_text=rules_text,
    bots=BOTS,
    adviser=advise,
    most_played="kalah",
    lessons=lessons_in(__name__),
)
