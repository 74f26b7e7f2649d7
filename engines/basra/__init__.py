"""Basra."""

from dataclasses import replace

from engines.basra.advice import ADVICE
from engines.basra.history import result_text
from engines.basra.notation import NOTATION
from engines.basra.options import EGYPTIAN_RULES, bonuses, check_setup, sides
from engines.basra.refusals import check
from engines.basra.rules import opening
from engines.basra.rules_page import rules_text
from engines.basra.scene import PRESENTATION
from engines.basra.strategy import STRATEGY
from engines.cardgame.parts import Rules
from engines.cardgame.state import CardGame
from engines.cards import PACK
from engines.game import Game, lessons_in
from engines.setup import Variant
from engines.words import Message

_GAME = CardGame(Rules(opening, check), NOTATION, PRESENTATION)

FIRST_RULES = Game(
    name="basra",
    title=Message("Basra"),
    version=1,
    default_players=2,
    variants={
        "house": Variant(
            [2], bonuses("house"), PACK, summary=Message("matching ranks capture; one deal")
        ),
        "egyptian": Variant(
            [2, 4], bonuses("egyptian"), PACK, summary=Message("sums capture too; play to 101")
        ),
    },
    start=_GAME.start,
    rules_text=rules_text,
    bots=STRATEGY.bots,
    adviser=ADVICE,
    most_played="egyptian",
    sides=lambda setup: sides(setup.players),
    result_text=lambda state, voice: result_text(state.position, voice),
)

BASRA = replace(
    FIRST_RULES,
    version=2,
    variants={
        "house": FIRST_RULES.variants["house"],
        "egyptian": replace(
            FIRST_RULES.variants["egyptian"],
            players=[2, 3, 4],
            rules=bonuses("egyptian") | EGYPTIAN_RULES,
        ),
    },
    check_setup=check_setup,
    lessons=lessons_in(__name__),
)
