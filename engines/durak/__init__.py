"""Durak."""

from engines.durak.rules import VARIANTS
from engines.durak.rules_page import rules_text
from engines.durak.state import start
from engines.durak.strategy import STRATEGY
from engines.durak.text import result_text
from engines.game import Game, Variant

DURAK = Game(
    name="durak",
    title="Durak",
    version=1,
    default_players=4,
    variants={
        name: Variant(range(2, 6), pack=rules.pack, summary=rules.summary)
        for name, rules in VARIANTS.items()
    },
    start=start,
    rules_text=rules_text,
    bots=STRATEGY.bots,
    adviser=STRATEGY.advise,
    result_text=result_text,
    has_routine_pass=True,
)
