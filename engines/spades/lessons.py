"""The lessons of Spades. Cleo is the learner's partner."""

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

_GOOD_HAND = cards(
    "3C 8C AC  2D 6D 9D KD  4H  3S 5S 7S JS AS",
    "5C 9C KC  3D 7D QD  6H 9H QH AH  2S 6S 10S",
    "4C 10C QC  4D 8D AD  2H 5H 8H JH  4S 9S KS",
    "2C 6C 7C JC  5D 10D JD  3H 7H 10H KH  8S QS",
)
_POOR_HAND = cards(
    "2C 4C 9C  3D 5D 7D JD  2H 3H 6H 8H  2S 4S",
    "5C 10C KC  2D 8D AD  4H 9H QH  3S 7S 10S QS",
    "3C JC AC  6D QD KD  10H KH AH  6S 9S KS AS",
    "6C 7C 8C QC  4D 9D 10D  5H 7H JH  5S 8S JS",
)
_BIDS = script("bid 4, bid 3, bid 3, bid 3")

_TRICKS = Lesson(
    Message("tricks"),
    (
        Step(
            Message(
                "{name} sits opposite, and you two are partners who score by winning tricks. "
                "A trick is one card from each player, going clockwise.",
                name=CLEO,
            )
        ),
        SUITS_AND_RANKS,
        Step(
            Message(
                "The first card of a trick is the lead, and the highest card of that suit wins. "
                "Lead {card}, the highest club.",
                card=CARDS["AC"],
            ),
            ("AC",),
            miss=Message("Someone could play a higher card of that suit. Lead the ace of clubs."),
            replies=script("5C, 4C, 2C"),
        ),
        Step(
            Message(
                "You won the trick, and its winner leads the next. "
                "Lead a low diamond, and see whether {name} can win this one for your side.",
                name=CLEO,
            ),
            ("2D", "6D"),
            miss=Message("Any card but a spade may be led, but this time try a low diamond."),
            replies=script("7D, AD, 5D"),
            at=cards("2D 6D"),
        ),
        Step(
            Message(
                "{name} wins with {card}. Partners' tricks count together, so your side has two.",
                name=CLEO,
                card=CARDS["AD"],
            ),
            replies=script("10C, JC"),
        ),
        Step(
            Message(
                "You must follow suit: play the suit that was led, if you have it. "
                "{name} leads {card}, so play a club.",
                name=CLEO,
                card=CARDS["10C"],
            ),
            ("3C", "8C"),
            replies=("KC",),
            at=cards("10C 3C 8C"),
        ),
        Step(
            Message(
                "{name} wins for the other side with {card}, the highest club played. "
                "A deal has 13 tricks, and the next lessons explain its trumps and bids.",
                name=BASIL,
                card=CARDS["KC"],
            )
        ),
    ),
    top=_GOOD_HAND,
    before=_BIDS,
)

_TRUMPS = Lesson(
    Message("trumps"),
    (
        Step(
            Message(
                "{name} leads {card}, and you have no hearts, so you may play any card. "
                "A club or a diamond cannot win this trick, however high it is.",
                name=BASIL,
                card=CARDS["6H"],
            )
        ),
        Step(
            Message(
                "But spades are trumps: any spade beats every card of the other suits. "
                "Beat {card} with a spade.",
                card=CARDS["KH"],
            ),
            ("3S", "5S", "7S", "JS"),
            miss=Message("That is neither a heart nor a trump, so it cannot win. Play a spade."),
            misses={"AS": Message("That wins, but so does a low spade. Keep the ace for now.")},
            at=cards("KH 3S 5S 7S JS"),
        ),
        Step(
            Message(
                "Nobody may lead a spade until one has been played, unless they hold nothing else. "
                "Playing the first is called breaking spades."
            )
        ),
        Step(
            Message(
                "You have just broken spades, so you may lead one. Lead {card}.", card=CARDS["AS"]
            ),
            ("AS",),
            miss=Message("That could be beaten. Nothing beats the ace of spades."),
            replies=script("2S, 4S, 8S"),
        ),
        Step(
            Message(
                "When a trick has several spades, the highest wins. "
                "If another suit is led, you may play a spade only when you cannot follow."
            ),
            at=cards("AS"),
        ),
    ),
    top=_GOOD_HAND,
    before=(
        *_BIDS,
        *script("AC, 5C, 4C, 2C", "2D, 7D, AD, 5D", "10C, JC, 3C, KC", "AH, 2H, 3H, 4H"),
        *script("6H, 5H, KH"),
    ),
)

_BIDDING = Lesson(
    Message("bidding"),
    (
        Step(
            Message(
                "Every deal begins with bids. "
                "Each player in turn says, once, how many of the 13 tricks they expect to win."
            )
        ),
        Step(
            Message(
                "The first to bid also leads first, and that moves one seat on with each deal. "
                "Two partners may not bid more than 13 between them."
            )
        ),
        Step(
            Message(
                "Count a trick each for {one}, {two} and {three}, and one more because you hold "
                "five trumps. So bid 4.",
                one=CARDS["AC"],
                two=CARDS["KD"],
                three=CARDS["AS"],
            ),
            _BIDS[:1],
            miss=Message("Three high cards, and one trick for your many spades, make a bid of 4."),
            replies=_BIDS[1:],
        ),
        Step(
            Message(
                "You bid 4 and {name} bids 3. Together they make your side's contract: "
                "to win 7 tricks, no matter which of you wins them.",
                name=CLEO,
            )
        ),
        Step(
            Message(
                "Win 7 or more, and your side scores 10 for each trick bid, which is 70. "
                "Win fewer, and it loses 70."
            )
        ),
    ),
    top=_GOOD_HAND,
)

_BAGS = Lesson(
    Message("the score, and bags"),
    (
        Step(
            Message(
                "Two tricks are left, and your side has won 6 of the 7 that it bid. "
                "Spades are broken, so lead the card that is sure to win."
            ),
            ("AS",),
            miss=Message(
                "A trump or a higher card could beat that. Nothing beats the highest spade."
            ),
            replies=script("2S, KS, 7C"),
        ),
        Step(
            Message("That makes your contract. Lead your last card, {card}.", card=CARDS["6D"]),
            ("6D",),
            replies=script("5C, 10C, JC"),
        ),
        Step(
            Message(
                "Your side won 8 tricks, and scores 70 for its bid and 1 for its extra trick, "
                "a bag. The other side bid 6 but won 5, so it loses 60."
            )
        ),
        Step(
            Message(
                "Bags add up from deal to deal, and every tenth one costs 100. "
                "So do not bid too low."
            )
        ),
    ),
    rules={"target": 0},
    top=_GOOD_HAND,
    before=(
        *_BIDS,
        *script("3C, 9C, 4C, 2C", "9H, JH, 3H, 4H", "4D, 5D, 2D, QD", "QH, 5H, KH, AC"),
        *script("7H, 8C, 6H, 8H", "AD, 10D, 9D, 3D", "2H, 10H, 5S, AH", "3S, 10S, 9S, 8S"),
        *script("KC, QC, 6C, 7S", "JS, 6S, 4S, QS", "JD, KD, 7D, 8D"),
    ),
)

_NIL = Lesson(
    Message("nil, and winning the game"),
    (
        Step(
            Message(
                "A bid of 0 is called nil, and promises that you yourself will win no trick. "
                "Your cards are very low, so bid nil."
            ),
            ("bid 0",),
            miss=Message("These cards may well win nothing, and a nil scores far more. Bid nil."),
            replies=script("bid 4, bid 6, bid 2"),
        ),
        Step(
            Message(
                "A nil scores 100 for your side, but loses 100 if you win even one trick. "
                "Lead one of your two lowest hearts."
            ),
            ("2H", "3H"),
            miss=Message("Try the two or three of hearts, which the others can hardly stay under."),
            replies=script("4H, AH, 5H", "6D, 9D"),
            at=cards("2H 3H"),
        ),
        Step(
            Message(
                "{partner} wins that trick and leads the next, and {name} plays {card}. "
                "Follow suit with a card that cannot win.",
                partner=CLEO,
                name=DEV,
                card=CARDS["9D"],
            ),
            ("7D", "5D", "3D"),
            miss=Message("The jack is higher than the nine, so it could win and spoil your nil."),
            replies=("AD",),
        ),
        Step(
            Message(
                "{name} must still make the contract of 6, which is scored as usual. "
                "If your nil fails, your tricks count towards it, and can be bags.",
                name=CLEO,
            )
        ),
        Step(
            Message(
                "Scores add up over deals, until a side reaches 500 or falls to minus 200. "
                "Then the higher total wins, and a tie plays another deal."
            )
        ),
        REAL_GAME,
    ),
    top=_POOR_HAND,
)

LESSONS = (_TRICKS, _TRUMPS, _BIDDING, _BAGS, _NIL)
