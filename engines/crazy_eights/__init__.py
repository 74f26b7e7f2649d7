"""Crazy Eights."""

from dataclasses import replace

from engines.cardgame.parts import Rules
from engines.cardgame.state import CardGame
from engines.cards import PACK
from engines.crazy_eights.advice import ADVICE
from engines.crazy_eights.history import result_text
from engines.crazy_eights.notation import NOTATION
from engines.crazy_eights.options import check_setup, rules_offered
from engines.crazy_eights.refusals import check
from engines.crazy_eights.rules import opening
from engines.crazy_eights.rules_page import rules_text
from engines.crazy_eights.scene import PRESENTATION
from engines.crazy_eights.strategy import STRATEGY
from engines.game import Game, lessons_in
from engines.setup import Variant
from engines.words import Message

_GAME = CardGame(Rules(opening, check), NOTATION, PRESENTATION)

FIRST_RULES = Game(
    name="crazy-eights",
    title=Message("Crazy Eights"),
    version=1,
    default_players=2,
    variants={
        "house": Variant(
            players=range(1, 6), pack=PACK, summary=Message("one deal; the first out wins")
        ),
        "classic": Variant(
            players=range(2, 6), pack=PACK, summary=Message("score points over several deals")
        ),
    },
    start=_GAME.start,
    rules_text=rules_text,
    bots=STRATEGY.bots,
    adviser=ADVICE,
    most_played="classic",
    result_text=lambda state, voice: result_text(state.position, voice),
    has_routine_draw=True,
)

CRAZY_EIGHTS = replace(
    FIRST_RULES,
    version=2,
    variants={
        "house": FIRST_RULES.variants["house"],
        "classic": replace(
            FIRST_RULES.variants["classic"],
            players=range(2, 8),
            rules=rules_offered(is_party=False),
        ),
        "party": Variant(
            range(2, 8),
            rules_offered(is_party=True),
            PACK,
            summary=Message("one deal, with action cards"),
        ),
    },
    check_setup=check_setup,
    lessons=lessons_in(__name__),
)
