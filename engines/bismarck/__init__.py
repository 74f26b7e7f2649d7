"""Bismarck."""

from engines.bismarck.advice import ADVICE
from engines.bismarck.rules import FULL_PACK
from engines.bismarck.rules_page import rules_text
from engines.bismarck.state import start
from engines.bismarck.strategy import STRATEGY
from engines.game import Game
from engines.setup import Variant

BISMARCK = Game(
    name="bismarck",
    title="Bismarck",
    version=1,
    default_players=2,
    variants={
        "house": Variant(
            players=[2], pack=FULL_PACK, summary="shed your cards, the last ones unseen"
        )
    },
    start=start,
    rules_text=rules_text,
    bots=STRATEGY.bots,
    adviser=ADVICE,
)
