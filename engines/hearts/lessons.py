"""The lessons of Hearts. Most are moments of one deal, which is played without passing."""

from engines.cards import CARDS
from engines.lessons import (
    BASIL,
    CLEO,
    DEV,
    REAL_GAME,
    SUITS_AND_RANKS,
    Lesson,
    Step,
    cards,
    script,
)
from engines.words import Message

_HANDS = cards(
    "2C JC  4D 9D KD  3H 7H 10H KH  3S 6S 9S QS",
    "4C 5C 8C KC  3D 8D AD  2H 9H AH  4S 10S KS",
    "3C 9C 10C QC  5D 7D QD  4H 6H JH  2S 8S AS",
    "6C 7C AC  2D 6D 10D JD  5H 8H QH  5S 7S JS",
)
_UNTIL_POINTS = script(
    "2C, KC, QC, AC", "10D, 9D, AD, QD", "4C, 3C, 6C, JC", "3S, 4S, 2S, 5S", "7C"
)
_UNTIL_BROKEN = _UNTIL_POINTS + script("QS, 8C, 9C", "10C, JD, KH, 5C")
_UNTIL_THE_END = _UNTIL_BROKEN + script(
    "6H, 8H, 7H, 2H", "2D, 4D, 3D, 7D", "5D, 6D, KD, 8D", "6S, KS, AS, 7S", "8S, JS, 9S, 10S", "5H"
)
_NO_PASSING = {"passing": 0}
_QUEEN = CARDS["QS"]

_TRICKS = Lesson(
    Message("tricks"),
    (
        Step(
            Message(
                "Take as few points as you can, since the lowest score wins. "
                "Points come in tricks, and a trick is one card from each of the four players."
            )
        ),
        SUITS_AND_RANKS,
        Step(
            Message(
                "The first card of a trick is the lead. "
                "Whoever holds {card} must lead it to the first trick, so play it.",
                card=CARDS["2C"],
            ),
            ("2C",),
            replies=script("KC, QC, AC"),
        ),
        Step(
            Message(
                "The highest card of the suit that was led takes the trick. "
                "{name} takes this one with {card}, and so leads the next.",
                name=DEV,
                card=CARDS["AC"],
            ),
            replies=("10D",),
        ),
        Step(
            Message(
                "You must follow suit: play the suit that was led, if you have it. "
                "Play a diamond lower than {card}, so that you cannot take this trick.",
                card=CARDS["10D"],
            ),
            ("9D", "4D"),
            miss=Message("The king is higher than the ten, so it could take the trick."),
            replies=script("AD, QD"),
        ),
        Step(
            Message(
                "{name} takes it with {card}. A deal goes on like this for 13 tricks.",
                name=BASIL,
                card=CARDS["AD"],
            )
        ),
    ),
    rules=_NO_PASSING,
    top=_HANDS,
)

_POINTS = Lesson(
    Message("points"),
    (
        Step(
            Message(
                "Whoever takes a trick gets 1 point for each heart in it, and 13 for {queen}. "
                "Other cards cost nothing.",
                queen=_QUEEN,
            ),
            at=cards("3H 7H 10H KH QS"),
        ),
        Step(
            Message(
                "{name} leads a club and you have none, so you may play any card. "
                "A card of another suit never takes the trick, so be rid of {queen}.",
                name=DEV,
                queen=_QUEEN,
            ),
            ("QS",),
            miss=Message("That is safe, but you keep the queen of spades and her 13 points."),
            replies=script("8C, 9C"),
        ),
        Step(
            Message(
                "{name} takes the trick with {card}, and so gets the queen's 13 points.",
                name=CLEO,
                card=CARDS["9C"],
            ),
            replies=script("10C, JD"),
        ),
        Step(
            Message("Clubs are led again. Give away a heart: the higher, the better."),
            ("KH", "10H", "7H", "3H"),
            miss=Message("That card has no points. A heart gives one to whoever takes the trick."),
            replies=("5C",),
            at=cards("3H 7H 10H KH"),
        ),
        Step(
            Message(
                "Only the first trick of a deal is safe from this. "
                "No heart or {queen} may be played to it, unless you hold nothing else.",
                queen=_QUEEN,
            ),
            at=(),
        ),
    ),
    rules=_NO_PASSING,
    top=_HANDS,
    before=_UNTIL_POINTS,
)

_BREAKING = Lesson(
    Message("breaking hearts"),
    (
        Step(
            Message(
                "Nobody may lead a heart until one has been played, unless they hold nothing else. "
                "Your {card} was the first, which is called breaking hearts.",
                card=CARDS["KH"],
            ),
            replies=script("6H, 8H"),
        ),
        Step(
            Message(
                "Now {name} leads a heart, so this trick may cost 4 points. Stay under {card}.",
                name=CLEO,
                card=CARDS["8H"],
            ),
            ("7H", "3H"),
            miss=Message("The ten is higher than the eight, so it could take all four hearts."),
            replies=("2H",),
        ),
        Step(
            Message(
                "{name} takes all four hearts with {card}. Save your lowest cards for later, "
                "by playing the highest one that still loses.",
                name=DEV,
                card=CARDS["8H"],
            )
        ),
    ),
    rules=_NO_PASSING,
    top=_HANDS,
    before=_UNTIL_BROKEN,
)

_PASSING = Lesson(
    Message("passing"),
    (
        Step(
            Message(
                "A deal begins with everyone passing three cards to another player. "
                "High cards tend to take tricks, so pass {one}, {two} and {three}.",
                one=_QUEEN,
                two=CARDS["KD"],
                three=CARDS["KH"],
            ),
            ("pass QS KD KH",),
            miss=Message("Any three may go, but your highest are the queen and the two kings."),
            replies=script("pass KC AD AH, pass QC QD AS, pass JD QH AC"),
        ),
        Step(
            Message(
                "{left} gets your cards, and {right} passes these three to you. "
                "You see them only once everyone has passed.",
                left=BASIL,
                right=DEV,
            ),
            at=cards("JD QH AC"),
        ),
        Step(
            Message(
                "Cards go to the next seat in the first deal, to the seat before in the second, "
                "and across in the third. Nobody passes in the fourth."
            )
        ),
    ),
    top=_HANDS,
)

_THE_SCORE = Lesson(
    Message("the score"),
    (
        Step(
            Message(
                "Two tricks are left, and you have no points yet. "
                "{name} leads {card}: play the heart that cannot take the trick.",
                name=DEV,
                card=CARDS["5H"],
            ),
            ("3H",),
            miss=Message("The ten is higher than the five, so it could take four hearts."),
            replies=script("9H, 4H", "AH, JH, QH"),
        ),
        Step(
            Message(
                "{name} takes that trick, and leads {top}. Your last card is safe, so play it.",
                name=BASIL,
                top=CARDS["AH"],
            ),
            ("10H",),
        ),
        Step(
            Message(
                "You took none of the deal's 26 points. A real game adds up deals until "
                "someone reaches 100, and then the lowest total wins."
            )
        ),
        Step(
            Message(
                "There is one exception, called shooting the moon. "
                "A player who takes all 26 points scores 0, and everyone else scores 26."
            )
        ),
        REAL_GAME,
    ),
    rules={**_NO_PASSING, "target": 0},
    top=_HANDS,
    before=_UNTIL_THE_END,
)

LESSONS = (_TRICKS, _POINTS, _BREAKING, _PASSING, _THE_SCORE)
