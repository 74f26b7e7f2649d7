"""Basra's lessons."""

from itertools import chain

from engines.cards import CARDS, Card
from engines.lessons import BASIL, REAL_GAME, Lesson, Place, Step, cards
from engines.words import Message

_FLOOR, _STOCK = Place("floor"), Place("stock")


def _deal(floor: str, *rounds: tuple[str, str]) -> tuple[Card, ...]:
    """Each round has the learner's hand, and then Basil's."""
    return cards(floor, *chain(*rounds))


_CAPTURING = Lesson(
    Message("capturing"),
    (
        Step(
            Message(
                "You score points by capturing cards from the floor, the face-up cards in the "
                "middle. The higher score wins."
            ),
            at=(_FLOOR,),
        ),
        Step(
            Message(
                "You take turns to play one card, which captures cards of its rank: "
                "the same number or letter. Capture {floor} with {card}.",
                floor=CARDS["5C"],
                card=CARDS["5H"],
            ),
            ("5H",),
            miss=Message("That card is not a five, so it cannot capture one."),
            misses={"9S": Message("That captures too, but keep it for a moment. Take the five.")},
            replies=("QC",),
        ),
        Step(
            Message(
                "Both fives are now among the cards that you have won. "
                "A card captures every floor card of its rank, so take {one} and {other} at once.",
                one=CARDS["9H"],
                other=CARDS["9D"],
            ),
            ("9S",),
            miss=Message("Only a nine matches the nines."),
            replies=("KS",),
        ),
        Step(
            Message(
                "{name} captures the king, and nothing of yours matches {floor}. "
                "You must still play, so lay down either card.",
                name=BASIL,
                floor=CARDS["QC"],
            ),
            ("4D", "6C"),
        ),
        Step(
            Message(
                "A card that captures nothing stays on the floor. "
                "When both hands are empty, you each get four more cards from the stock."
            ),
            at=(_FLOOR, _STOCK),
        ),
    ),
    top=_deal("5C 9H 9D KD", ("5H 9S 4D 6C", "QC KS 8H 3S")),
)

_BASRAS = Lesson(
    Message("basras"),
    (
        Step(
            Message(
                "A capture that clears the floor is called a basra, and scores 10. "
                "Only {floor} is left, so make one.",
                floor=CARDS["QD"],
            ),
            ("QS",),
            miss=Message("That captures nothing. Only a queen matches the queen."),
            replies=("6H",),
        ),
        Step(
            Message(
                "{name} has to lay a card on the empty floor, where it lies alone. "
                "Make another basra.",
                name=BASIL,
            ),
            ("6S",),
            miss=Message("That captures nothing. Match the six."),
            at=(CARDS["6H"],),
        ),
        Step(
            Message(
                "Those two basras are worth 20 points. "
                "Try not to leave a single card on the floor, or your opponent may make one."
            )
        ),
    ),
    top=_deal("8C 8H QD 4S", ("4H QS 6S 3C", "8D 6H 9C KH")),
    before=("4H", "8D"),
)

_JACKS = Lesson(
    Message("cards that take everything"),
    (
        Step(
            Message(
                "A jack (J) captures the whole floor, whatever is there. Play {card}.",
                card=CARDS["JH"],
            ),
            ("JH",),
            miss=Message("That captures nothing. The jack takes all four cards."),
            misses={"7D": Message("That card comes next. Try the jack first.")},
            replies=("5S",),
        ),
        Step(
            Message(
                "That cleared the floor, so it was a basra too. "
                "One other card has the same power: play {card}.",
                card=CARDS["7D"],
            ),
            ("7D",),
            miss=Message("That captures nothing. Play the seven of diamonds."),
        ),
        Step(
            Message(
                "On an empty floor, a jack or {card} captures nothing and stays as an ordinary "
                "card. Keep them until there is something to take.",
                card=CARDS["7D"],
            ),
            at=(_FLOOR,),
        ),
    ),
    top=_deal("3C 6H 10D KS", ("JH 7D 4C 9S", "5S 8C QH 2D")),
)

_POINTS = Lesson(
    Message("cards that score"),
    (
        Step(
            Message(
                "Each jack and ace (A) that you win scores 1, and so do {two}, {seven} and {ten}. "
                "Capture the floor card that scores.",
                two=CARDS["2C"],
                seven=CARDS["7D"],
                ten=CARDS["10D"],
            ),
            ("2H",),
            miss=Message("That captures a card with no points. Look for the two of clubs."),
            misses={"AS": Message("There is no ace to capture, so yours would stay on the floor.")},
            replies=("AD",),
            at=(_FLOOR,),
        ),
        Step(
            Message("The card that you capture with counts too. Make the capture that scores 2."),
            ("AS",),
            miss=Message("Neither of those cards scores. Two aces score 1 each."),
            at=(_FLOOR,),
        ),
        Step(
            Message("Plain cards matter as well: whoever wins more cards in all scores 3."),
            at=(_FLOOR,),
        ),
    ),
    top=_deal("2C 5H 9S KD", ("2H 5S 9D AS", "AD 4C 8H QC")),
)

_WHOLE_DEAL = (
    ("2C JS 10S AC", "QH 7D 4H 9C"),
    ("9S 8D KS 5H", "8S 6H JD 2H"),
    ("3C 7S 10H 9D", "5C AS 10C 9H"),
    ("6S 5S 5D 10D", "7H AH 3H QC"),
    ("2D QS JC 3D", "6C AD JH 6D"),
    ("3S KD 8H 8C", "KH 4S 4C 4D"),
)
"""Each hand is written in the order in which it is played."""
_EVERY_PLAY = tuple(
    card
    for yours, theirs in _WHOLE_DEAL
    for turn in zip(yours.split(), theirs.split(), strict=True)
    for card in turn
)

_THE_SCORE = Lesson(
    Message("the score"),
    (
        Step(
            Message(
                "The stock is empty, and whoever captures last will also take all that is left on "
                "the floor. Capture {floor} with your last card.",
                floor=CARDS["8H"],
            ),
            ("8C",),
            replies=("4D",),
        ),
        Step(
            Message(
                "You captured last, so the floor went to you, though that is no basra. "
                "With basras, scoring cards and 3 for more cards, you win 29 to 15."
            )
        ),
        Step(
            Message(
                "Most people play the {variant} variant. There a card also takes cards "
                "that add up to it, a jack makes no basra, more cards score 30, and 101 wins.",
                variant="egyptian",
            )
        ),
        REAL_GAME,
    ),
    top=_deal("7C 2S KC QD", *_WHOLE_DEAL),
    before=_EVERY_PLAY[:-2],
)

LESSONS = (_CAPTURING, _BASRAS, _JACKS, _POINTS, _THE_SCORE)
