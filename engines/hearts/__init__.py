"""Hearts."""

from dataclasses import replace

from engines.cards import PACK
from engines.game import lessons_in
from engines.hearts.advice import ADVICE
from engines.hearts.rules import RULES, Hearts
from engines.hearts.rules_page import rules_text
from engines.hearts.scene import PRESENTATION
from engines.setup import Variant
from engines.tricks.game import composed, with_advice
from engines.words import Message

_VARIANTS = {
    "standard": Variant([4], RULES, PACK, summary=Message("avoid hearts and the queen of spades"))
}

_GAME = composed(
    Hearts,
    "hearts",
    Message("Hearts"),
    1,
    _VARIANTS,
    rules_text,
    presentation=PRESENTATION,
    most_played="standard",
)

HEARTS = replace(with_advice(_GAME, ADVICE), lessons=lessons_in(__name__))
