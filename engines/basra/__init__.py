"""Basra."""

from dataclasses import replace

from engines.basra.advice import ADVICE
from engines.basra.options import EGYPTIAN_RULES, bonuses, check_setup, sides
from engines.basra.rules_page import rules_text
from engines.basra.state import start
from engines.basra.strategy import STRATEGY
from engines.basra.text import result_text
from engines.cards import PACK
from engines.game import Game
from engines.setup import Variant

FIRST_RULES = Game(
    name="basra",
    title="Basra",
    version=1,
    default_players=2,
    variants={
        "house": Variant([2], bonuses(3), PACK, summary="matching ranks capture; one deal"),
        "egyptian": Variant([2, 4], bonuses(30), PACK, summary="sums capture too; play to 101"),
    },
    start=start,
    rules_text=rules_text,
    bots=STRATEGY.bots,
    adviser=ADVICE,
    sides=lambda setup: sides(setup.players),
    result_text=result_text,
)

BASRA = replace(
    FIRST_RULES,
    version=2,
    variants={
        "house": FIRST_RULES.variants["house"],
        "egyptian": replace(
            FIRST_RULES.variants["egyptian"], players=[2, 3, 4], rules=bonuses(30) | EGYPTIAN_RULES
        ),
    },
    check_setup=check_setup,
)
