"""The lessons of Crazy Eights."""

from engines.cards import CARDS, Card
from engines.lessons import BASIL, REAL_GAME, Lesson, Place, Step, cards, script
from engines.words import Message

_PILE, _STOCK = Place("pile"), Place("stock")


def _deal(*, you: str, basil: str, pile: str, stock: str) -> tuple[Card, ...]:
    return cards(you, basil, pile, stock)


_MATCHING = Lesson(
    Message("suits and ranks"),
    (
        Step(
            Message(
                "Be the first to get rid of all your cards. "
                "You take turns to play one onto the pile in the middle."
            ),
            at=(_PILE,),
        ),
        Step(
            Message(
                "A card may follow one of the same suit: clubs, diamonds, hearts or spades. "
                "{top} is a heart, so play {card}.",
                top=CARDS["5H"],
                card=CARDS["9H"],
            ),
            ("9H",),
            replies=("KH",),
        ),
        Step(
            Message(
                "A card may also follow one of the same rank: the same number or letter. "
                "{name} plays {top}, so play your king (K).",
                name=BASIL,
                top=CARDS["KH"],
            ),
            ("KS",),
            at=cards("KH KS"),
        ),
        Step(
            Message(
                "After playing, you are dealt a card from the face-down stock if you hold fewer "
                "than five. So nobody can finish until the stock has gone."
            ),
            at=(_STOCK,),
        ),
    ),
    top=_deal(you="9H 4C KS 6D 3S", basil="KH 7C JD 2S QC", pile="5H", stock="2C 10S JC"),
)

_DRAWING = Lesson(
    Message("drawing"),
    (
        Step(
            Message(
                "You have no diamond and no queen (Q), so nothing follows {top}. "
                "When you cannot play, draw a card from the stock.",
                top=CARDS["QD"],
            ),
            ("draw",),
            at=(CARDS["QD"], _STOCK),
        ),
        Step(
            Message(
                "{card} does not follow either. Keep drawing until you can play.", card=CARDS["6S"]
            ),
            ("draw",),
            at=(CARDS["6S"], _STOCK),
        ),
        Step(
            Message(
                "{card} is a diamond. Whenever you can play you must, so play it.", card=CARDS["4D"]
            ),
            ("4D",),
        ),
        Step(
            Message(
                "That left you with six cards to get rid of. "
                "Keep cards of several suits when you can, and you will draw less often."
            )
        ),
    ),
    top=_deal(you="3C 7C 5H JH 9S", basil="KH 7D JD 2S 10C", pile="QD", stock="6S 4D"),
)

_EIGHTS = Lesson(
    Message("eights"),
    (
        Step(
            Message(
                "An eight may be played on any card. Nothing else of yours follows {top}, "
                "so play {card}.",
                top=CARDS["JC"],
                card=CARDS["8H"],
            ),
            ("8H",),
        ),
        Step(
            Message(
                "The suit that is printed on the eight is the one to follow. "
                "So {name} needs a heart, or another eight.",
                name=BASIL,
            ),
            replies=("4H",),
            at=(_PILE,),
        ),
        Step(
            Message(
                "You were dealt {eight}, which can save you from drawing later. "
                "Keep it, and follow {top} with another card.",
                eight=CARDS["8S"],
                top=CARDS["4H"],
            ),
            ("10H", "4S"),
            miss=Message("That is allowed, but it spends your eight when another card will do."),
        ),
        Step(Message("An eight is best kept for last, since a last eight can always be played.")),
    ),
    top=_deal(you="8H 10H 4S 6D KD", basil="4H 7C QD 2S 9C", pile="JC", stock="8S 3D 5C"),
)

_GOING_OUT = Lesson(
    Message("going out"),
    (
        Step(
            Message(
                "The stock has gone, and neither of your cards follows {top}. "
                "With nothing to draw, you pass.",
                top=CARDS["KS"],
            ),
            ("pass",),
            replies=("2S",),
        ),
        Step(
            Message(
                "Nobody is dealt more cards now, so each play brings you nearer to winning. "
                "Follow {top}.",
                top=CARDS["2S"],
            ),
            ("2C",),
            replies=("6C",),
        ),
        Step(
            Message("Playing your last card is called going out. Play {card}.", card=CARDS["5C"]),
            ("5C",),
        ),
        Step(
            Message(
                "You went out first, so you win. "
                "If instead everyone passes in a row, whoever holds the fewest cards wins."
            )
        ),
        Step(
            Message(
                "Most people play the {variant} variant. There an eight names any suit, hands are "
                "not refilled, and whoever goes out scores the cards that others hold.",
                variant="classic",
            )
        ),
        REAL_GAME,
    ),
    top=_deal(
        you="8D 3C KD 3D 5S",
        basil="7D 4D QH JS QD",
        pile="4C",
        stock="6H 4S QC 4H AC 2D 9H 8S 2H KS 10C JH 8C JD AH 6D KH 10D 5D 9C 3H "
        "JC AD 8H 7S 2C 3S 5H 10H AS 9S KC 9D 7H 5C 2S 6S 7C QS 6C 10S",
    ),
    before=script(
        "3C, draw, draw, QC, 8D, 7D, KD, QD, 3D, 2D, draw, 2H, QH, 4H, 8S, 5S, JS, 8C",
        "draw, draw, draw, draw, draw, 9C, AC, draw, JC, 10C, 10D, AD, 6D, 6H, JH, AH, KH, 3H",
        "draw, 5H, 9H, draw, draw, 9S, 8H, draw, draw, 7H, 10H",
        "draw, draw, draw, draw, draw, draw, 10S, 3S, QS, 7S, 7C, KC, KS",
    ),
)

LESSONS = (_MATCHING, _DRAWING, _EIGHTS, _GOING_OUT)
