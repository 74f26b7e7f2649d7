"""Bismarck's lessons."""

from engines.cards import CARDS, Card
from engines.lessons import BASIL, LEARNER, REAL_GAME, Lesson, Place, Step, cards, script
from engines.words import Message

_RESERVE, _FIELD, _FELLED = Place("reserve"), Place("field"), Place("felled")
_ENDGAME, _FINAL = Place("end-game", LEARNER), Place("final", LEARNER)

_SET = ("set QD KH AS", "set JC QS AD")
_ANY_FINAL = ("final 1", "final 2", "final 3")
_NO_NEED_TO_LIFT = Message("Lifting adds the field to your hand, and you can play instead.")
_NO_NEED_TO_CHANCE = Message("That gambles on an unseen card, and you hold one that will do.")
_NO_NEED = {"lift": _NO_NEED_TO_LIFT, "chance": _NO_NEED_TO_CHANCE}


def _deal(*, you: str, basil: str, reserve: str) -> tuple[Card, ...]:
    """These are the hands that are left after `_SET`. Each seat's final cards are dealt first."""
    return cards("3D 8S JH", "QD KH AS", you, "3H 5D QH", "JC QS AD", basil, reserve)


_SETTING_UP = Lesson(
    Message("setting up"),
    (
        Step(
            Message(
                "Be the first to get rid of all your cards: "
                "first your hand, then three end-game cards, and then three final cards."
            )
        ),
        Step(
            Message("Your final cards lie face down until the very end. Not even you may look."),
            at=(_FINAL,),
        ),
        Step(
            Message(
                "Suits do not matter, only ranks: 3 is lowest, and above 9 come jack (J), queen "
                "(Q), king (K) and ace (A). Twos, tens and jokers are special."
            )
        ),
        Step(
            Message(
                "You choose three of your six cards to lie face up as your end-game cards. "
                "High ones are the easiest to play, so set {queen}, {king} and {ace}.",
                queen=CARDS["QD"],
                king=CARDS["KH"],
                ace=CARDS["AS"],
            ),
            _SET[:1],
            miss=Message("A low card may leave you stuck at the end. Set your three highest."),
            replies=_SET[1:],
        ),
        Step(
            Message(
                "The other three are your hand, and the rest of the pack is the reserve. "
                "Your end-game cards wait until both are empty."
            ),
            at=(_ENDGAME, _RESERVE),
        ),
    ),
    top=_deal(you="4H 7S 7D", basil="7C 8H 5C", reserve=""),
)

_THE_FIELD = Lesson(
    Message("equal or higher"),
    (
        Step(
            Message(
                "You take turns to play onto a pile called the field. "
                "Anything goes on an empty field, so be rid of your lowest card, {card}.",
                card=CARDS["4H"],
            ),
            ("play 4H",),
            miss=Message("That is allowed, but the four will be harder to play later."),
            misses={"chance": _NO_NEED_TO_CHANCE},
            replies=("play 7C",),
            at=(CARDS["4H"], _FIELD),
        ),
        Step(
            Message(
                "A play must be equal to the top card or higher, and may be several cards of one "
                "rank. {name} plays {top}, so play both your sevens.",
                name=BASIL,
                top=CARDS["7C"],
            ),
            ("play 7D 7S",),
            miss=Message("That is allowed, but it is only one card. Play both sevens in one move."),
            misses=_NO_NEED,
            replies=("play 8H",),
            at=cards("7C 7D 7S"),
        ),
        Step(
            Message(
                "After your turn, a hand of fewer than three is refilled from the reserve. "
                "Play a card that is high enough for {top}.",
                top=CARDS["8H"],
            ),
            ("play 9C", "play JD"),
            miss=Message("A five is lower than an eight, so you would pick up the whole field."),
            misses=_NO_NEED,
            at=(CARDS["8H"], _RESERVE),
        ),
        Step(
            Message("Your card is now on top, so the next play must reach its rank."), at=(_FIELD,)
        ),
    ),
    top=_deal(you="4H 7S 7D", basil="7C 8H 5C", reserve="9C 6D 5S JD 4C 6H"),
    before=_SET,
)

_LIFTING = Lesson(
    Message("chance and lifting"),
    (
        Step(
            Message(
                "Nothing in your hand reaches {top}. On any turn you may take a chance, which "
                "plays the reserve's top card unseen: try it.",
                top=CARDS["KC"],
            ),
            ("chance",),
            miss=Message("That is too low, so you would pick it up again with the whole field."),
            misses={"lift": Message("That picks up the field for certain. A chance may save you.")},
            at=(CARDS["KC"], _RESERVE),
        ),
        Step(
            Message(
                "You were lucky: {card} is enough. Whenever a card is too low, by chance or from "
                "your hand, you pick it up with the whole field.",
                card=CARDS["KD"],
            ),
            replies=("play AC",),
        ),
        Step(
            Message(
                "Few cards can follow {top}, and a failed chance costs an extra card. "
                "Lift instead: take the whole field into your hand.",
                top=CARDS["AC"],
            ),
            ("lift",),
            miss=Message("That is too low, so you would pick it up with the field anyway."),
            misses={"chance": Message("That would most likely fail this time. Lift the field.")},
        ),
        Step(
            Message(
                "Lifting ends your turn, and {name} starts a new field. "
                "You may lift on any turn, even when you could play.",
                name=BASIL,
            ),
            at=(_FIELD,),
        ),
    ),
    top=_deal(you="9C 4H 5S", basil="KC AC 6C", reserve="6D 7H KD 8C 4D"),
    before=(*_SET, "play 9C", "play KC"),
)

_TWOS_AND_TENS = Lesson(
    Message("twos and tens"),
    (
        Step(
            Message(
                "A two may be played on anything, and anything may follow it. "
                "Play {card} on {top}.",
                card=CARDS["2H"],
                top=CARDS["AC"],
            ),
            ("play 2H",),
            miss=Message("That is too low for an ace. Only the two and the ten will do."),
            misses={**_NO_NEED, "play 10S": Message("That works too, but try the two first.")},
            replies=("play KS",),
        ),
        Step(
            Message(
                "A ten may also be played on anything, and it fells the field: "
                "all those cards leave the game. Play {card} on {top}.",
                card=CARDS["10S"],
                top=CARDS["KS"],
            ),
            ("play 10S",),
            miss=Message("That is too low for a king. The ten goes on anything."),
            misses=_NO_NEED,
        ),
        Step(
            Message("After felling, you move again on the empty field. Play either card."),
            ("play 4D", "play 6H"),
            miss=_NO_NEED_TO_CHANCE,
            at=(_FIELD, _FELLED),
        ),
        Step(Message("Twos and tens get you out of trouble, so keep them until you need them.")),
    ),
    top=_deal(you="9C 2H 10S", basil="AC KS 5C", reserve="4D 7H 6H 8C 9D 5S"),
    before=(*_SET, "play 9C", "play AC"),
)

_FOURS = Lesson(
    Message("jokers and fours"),
    (
        Step(
            Message(
                "A joker takes the rank of the cards that are played with it. "
                "So your three fours and your joker make four of a kind."
            ),
            at=cards("4C 4D 4H XR"),
        ),
        Step(
            Message(
                "Four of a kind, played at once, go on anything and fell the field. "
                "Play all four on {top}.",
                top=CARDS["KS"],
            ),
            ("play 4C 4D 4H XR",),
            miss=Message(
                "That is not four of a kind. Play the three fours and the joker together."
            ),
            misses=_NO_NEED,
            at=cards("KS 4C 4D 4H XR"),
        ),
        Step(
            Message("You felled the field, so you move again. Play {card}.", card=CARDS["6C"]),
            ("play 6C",),
            miss=_NO_NEED_TO_CHANCE,
            replies=("play 6D 6S",),
        ),
        Step(
            Message(
                "Four of one rank in a row also fell the field, whoever played them. "
                "{name} adds two sixes to yours, so one more will do it.",
                name=BASIL,
            ),
            at=cards("6C 6D 6S"),
        ),
        Step(
            Message(
                "A joker alone may be played on anything, and takes the rank of the card beneath. "
                "Play your joker as the fourth six."
            ),
            ("play XB",),
            miss=Message("That is high enough, but it is no six. Play the joker by itself."),
            misses=_NO_NEED,
            at=cards("XB"),
        ),
        Step(
            Message("That made four sixes in a row, so the field is felled and you move again."),
            at=(_FELLED,),
        ),
    ),
    top=_deal(you="4C 4H XR", basil="4D KS 6D", reserve="6C 6S 9H 8H XB 9S 7C 5C"),
    before=(*_SET, "play 4C", "play 4D", "lift", "play KS"),
)

_FELLED_BY_CHANCE = [
    f"{rank}{suit}" for rank in (3, 4, 6, 7, 8, "J", "Q", "A", 10) for suit in "CDHS"
]
"""Chance after chance uses up this reserve, and leaves an empty field to the learner."""

_THE_END = Lesson(
    Message("the last cards"),
    (
        Step(
            Message(
                "The reserve and your hand are both empty, so you now play from your end-game "
                "cards, by the same rules. Play the lowest, {card}.",
                card=CARDS["9C"],
            ),
            ("play 9C",),
            miss=Message("That is allowed, but the nine will be harder to play later."),
            misses={"lift": _NO_NEED_TO_LIFT},
            replies=("play 9H",),
        ),
        Step(
            Message(
                "If none is high enough, you lift the field, and must play those cards first. "
                "Play both {one} and {other}.",
                one=CARDS["KC"],
                other=CARDS["KD"],
            ),
            ("play KC KD",),
            miss=Message("That is only one card. Play both kings in one move."),
            misses={"lift": _NO_NEED_TO_LIFT},
            replies=("lift",),
        ),
        Step(
            Message(
                "{name} lifts, and only your final cards are left. "
                "They are played blind, one at a time: turn any of them.",
                name=BASIL,
            ),
            _ANY_FINAL,
            replies=("play 2C",),
            at=(_FINAL,),
        ),
        Step(
            Message(
                "If a final card is too low, you lift it with the field, and must play all those "
                "first. Anything follows {top}, so turn another.",
                top=CARDS["2C"],
            ),
            _ANY_FINAL,
            miss=_NO_NEED_TO_LIFT,
            replies=("play 2D",),
            at=(CARDS["2C"], _FINAL),
        ),
        Step(
            Message("Turn your last final card."), _ANY_FINAL, miss=_NO_NEED_TO_LIFT, at=(_FINAL,)
        ),
        Step(
            Message("You are the first with no cards at all, so you win. Any card may be the last.")
        ),
        REAL_GAME,
    ),
    top=(
        *cards("9D KH XR", "9C KC KD", "5C 5D 5H"),
        *cards("5S 9S XB", "2H 2S KS", "2C 2D 9H"),
        *cards(*_FELLED_BY_CHANCE),
    ),
    before=(
        *script("set 9C KC KD, set 2H 2S KS"),
        *["chance"] * len(_FELLED_BY_CHANCE),
        *script("play 5C 5D 5H, play 2C"),
    ),
)

LESSONS = (_SETTING_UP, _THE_FIELD, _LIFTING, _TWOS_AND_TENS, _FOURS, _THE_END)
