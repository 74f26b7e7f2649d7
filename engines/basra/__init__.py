"""Basra."""

from engines.basra.rules_page import rules_text
from engines.basra.scoring import SIDES
from engines.basra.state import start
from engines.basra.strategy import STRATEGY
from engines.basra.text import result_text
from engines.cards import PACK
from engines.game import Game, Rule, Variant


def _bonuses(majority: int) -> dict[str, Rule]:
    return {
        "basra": Rule(10, range(101), "points for each basra"),
        "majority": Rule(majority, range(101), "points for capturing more cards"),
    }


BASRA = Game(
    name="basra",
    title="Basra",
    version=1,
    default_players=2,
    variants={
        "house": Variant([2], _bonuses(3), PACK, summary="matching ranks capture; one deal"),
        "egyptian": Variant([2, 4], _bonuses(30), PACK, summary="sums capture too; play to 101"),
    },
    start=start,
    rules_text=rules_text,
    bots=STRATEGY.bots,
    adviser=STRATEGY.advise,
    sides=lambda setup: [range(side, setup.players, 2) for side in SIDES],
    result_text=result_text,
)
