"""The rules of each variant, for players."""

from engines.basra.options import GOAL, HAND_SIZE
from engines.cards import CARDS
from engines.setup import Setup
from engines.words import Message, bullets, paragraphs, sentences

_SEVEN, _TWO, _TEN = CARDS["7D"], CARDS["2C"], CARDS["10D"]
_SWEEP = Message(
    "A jack or {seven} captures the whole floor. Played to an empty floor, it stays there as an "
    "ordinary jack or seven.",
    seven=_SEVEN,
)
_MUST_CAPTURE = Message("A card that can capture must do so. One that cannot stays on the floor.")
_LAST_CAPTURE = Message(
    "When the cards run out, whoever captured last takes the floor. That is not a basra."
)


def rules_text(setup: Setup) -> str:
    rules = setup.rules
    basra = Message("{points} for each basra.", points=rules["basra"])
    if setup.variant == "house":
        return _house(basra, rules["majority"])
    return _egyptian(
        basra, rules["majority"], rules.get("target", GOAL), rules.get("hand", HAND_SIZE)
    )


def _house(basra: str, majority: int) -> str:
    return paragraphs(
        Message(
            "Two players capture cards from the floor, the face-up cards between them. "
            "The higher score wins, and equal scores draw."
        ),
        Message(
            "Four cards start the floor. If a jack or {seven} is among them, the pack is shuffled "
            "and the floor is dealt again. You each get four cards, and four more whenever both "
            "hands are empty. The same player always leads, and you take turns to play one card.",
            seven=_SEVEN,
        ),
        bullets(
            Message(
                "A card captures every floor card of its rank, and goes to your pile with them."
            ),
            _SWEEP,
            _MUST_CAPTURE,
            Message(
                "Any capture that clears the floor is a basra, even with a jack, {seven} or the "
                "last card.",
                seven=_SEVEN,
            ),
            _LAST_CAPTURE,
        ),
        Message("You score:"),
        bullets(
            Message("{points} for having more cards. At 26 each, nobody does.", points=majority),
            basra,
            Message(
                "1 for each jack and each ace, and 1 each for {seven}, {two} and {ten}.",
                seven=_SEVEN,
                two=_TWO,
                ten=_TEN,
            ),
        ),
        Message("To move, type a card from your hand, such as `7D`."),
    )


def _egyptian(basra: str, majority: int, target: int, hand: int) -> str:
    return paragraphs(
        sentences(
            Message(
                "Players capture cards from the floor, the face-up cards between them. With four "
                "players, those sitting opposite are partners and share a score."
            ),
            Message("Three play each for themselves.") if hand == HAND_SIZE else "",
            Message(
                "Deals go on until one side leads with {target} or more."
                if target
                else "There is one deal: the best score wins, and equal best scores draw.",
                target=target,
            ),
        ),
        sentences(
            Message(
                "Four cards start the floor. Any jack or {seven} among them goes under the stock "
                "and is replaced from the top.",
                seven=_SEVEN,
            ),
            Message(
                "You each get four cards, and four more whenever all hands are empty."
                if hand == HAND_SIZE
                else "You each get six cards, and six more whenever all hands are empty."
            ),
            Message(
                "You take turns to play one card, and the lead moves on with each new deal."
                if target
                else "You take turns to play one card."
            ),
        ),
        bullets(
            Message(
                "A numeral captures the floor cards of its rank, and also separate groups that "
                "add up to it. An ace counts 1. So a nine takes a nine, a five with a four, and an "
                "eight with an ace, all at once. Your card goes to your pile with them."
            ),
            Message(
                "You may choose between captures, but not one that leaves out cards that could "
                "have been taken as well."
            ),
            Message("A queen captures only queens, and a king only kings."),
            _SWEEP,
            _MUST_CAPTURE,
            Message(
                "A capture that clears the floor is a basra, but never with a jack. With {seven} "
                "it is one only if the floor was all numerals adding up to 10 or less.",
                seven=_SEVEN,
            ),
            _LAST_CAPTURE,
        ),
        Message("In each deal a side scores:"),
        bullets(
            Message(
                "{points} for having the most cards. On a tie, it is added to the next deal's."
                if target
                else "{points} for having the most cards. On a tie, nobody does.",
                points=majority,
            ),
            basra,
            Message(
                "1 for each jack and each ace, 2 for {two} and 3 for {ten}.", two=_TWO, ten=_TEN
            ),
        ),
        Message(
            "To move, type a card from your hand, such as `7H`. If it has a choice, name every "
            "card that it captures too: `7H takes 3C 4D`."
        ),
    )
