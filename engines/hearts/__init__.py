"""Hearts."""

from engines.cards import PACK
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

HEARTS = with_advice(
    composed(
        Hearts,
        "hearts",
        Message("Hearts"),
        1,
        _VARIANTS,
        rules_text,
        presentation=PRESENTATION,
        most_played="standard",
    ),
    ADVICE,
)
