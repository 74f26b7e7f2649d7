"""Spades."""

from dataclasses import replace

from engines.cards import PACK
from engines.game import lessons_in
from engines.setup import Variant
from engines.spades.advice import ADVICE
from engines.spades.rules import RULES, Spades
from engines.spades.rules_page import rules_text
from engines.spades.scene import NOTATION, PRESENTATION
from engines.tricks.game import composed, with_advice
from engines.words import Message

_VARIANTS = {
    "standard": Variant([4], RULES, PACK, summary=Message("bid with a partner; spades are trumps"))
}

_GAME = composed(
    Spades,
    "spades",
    Message("Spades"),
    1,
    _VARIANTS,
    rules_text,
    NOTATION,
    PRESENTATION,
    most_played="standard",
)

SPADES = replace(with_advice(_GAME, ADVICE), lessons=lessons_in(__name__))
