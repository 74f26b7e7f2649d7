"""Bismarck."""

from engines.bismarck.advice import ADVICE
from engines.bismarck.notation import NOTATION
from engines.bismarck.refusals import check
from engines.bismarck.rules import FULL_PACK, opening
from engines.bismarck.rules_page import rules_text
from engines.bismarck.scene import PRESENTATION
from engines.bismarck.strategy import STRATEGY
from engines.cardgame.parts import Rules
from engines.cardgame.state import CardGame
from engines.game import Game, lessons_in
from engines.setup import Variant
from engines.words import Message

_GAME = CardGame(Rules(opening, check), NOTATION, PRESENTATION)

BISMARCK = Game(
    name="bismarck",
    title=Message("Bismarck"),
    version=1,
    default_players=2,
    variants={
        "house": Variant(
            players=[2], pack=FULL_PACK, summary=Message("shed your cards, the last ones unseen")
        )
    },
    start=_GAME.start,
    rules_text=rules_text,
    bots=STRATEGY.bots,
    adviser=ADVICE,
    other_names=(Message("Palace"), Message("Shithead"), Message("Paskahousu")),
    lessons=lessons_in(__name__),
)
