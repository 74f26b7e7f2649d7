"""Durak."""

from dataclasses import replace

from engines.cardgame.parts import Rules
from engines.cardgame.state import CardGame
from engines.durak.advice import ADVICE
from engines.durak.history import result_text
from engines.durak.notation import NOTATION
from engines.durak.options import VARIANTS, Options, check_setup
from engines.durak.refusals import check
from engines.durak.rules import opening
from engines.durak.rules_page import rules_text
from engines.durak.scene import PRESENTATION
from engines.durak.strategy import STRATEGY
from engines.game import Game, lessons_in
from engines.setup import Variant
from engines.words import Message

_GAME = CardGame(Rules(opening, check), NOTATION, PRESENTATION)

FIRST_RULES = Game(
    name="durak",
    title=Message("Durak"),
    version=1,
    default_players=4,
    variants={
        name: Variant(range(2, 6), pack=rules.pack, summary=rules.summary)
        for name, rules in VARIANTS.items()
    },
    start=_GAME.start,
    rules_text=rules_text,
    bots=STRATEGY.bots,
    adviser=ADVICE,
    most_played="podkidnoy",
    result_text=lambda state, voice: result_text(state.position, voice),
    has_routine_pass=True,
)

DURAK = replace(
    FIRST_RULES,
    version=2,
    variants={
        name: replace(variant, players=range(2, 7), rules=VARIANTS[name].rules)
        for name, variant in FIRST_RULES.variants.items()
    },
    sides=lambda setup: Options.of(setup).sides(setup.players),
    check_setup=check_setup,
    pack_for=lambda setup: Options.of(setup).pack,
    lessons=lessons_in(__name__),
)
