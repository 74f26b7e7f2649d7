"""The rules of each variant, for players."""

from engines.basra.scoring import GOAL
from engines.game import Setup


def rules_text(setup: Setup) -> str:
    page = _egyptian if setup.variant == "egyptian" else _house
    return "\n".join(page(setup.rules["basra"], setup.rules["majority"]))


def _house(basra: int, majority: int) -> list[str]:
    return [
        "Two players capture cards from the floor, the face-up cards between them. "
        "The higher score wins, and equal scores draw.",
        "",
        "Four cards start the floor. If a jack or 7D is among them, the pack is shuffled and the "
        "floor is dealt again. You each get four cards, and four more whenever both hands are "
        "empty. The same player always leads, and you take turns to play one card.",
        "",
        "- A card captures every floor card of its rank, and goes to your pile with them.",
        "- A jack or 7D captures the whole floor. Played to an empty floor, it stays there as an "
        "ordinary jack or seven.",
        "- A card that can capture must do so. One that cannot stays on the floor.",
        "- Any capture that clears the floor is a basra, even with a jack, 7D or the last card.",
        "- When the cards run out, whoever captured last takes the floor. That is not a basra.",
        "",
        "You score:",
        "",
        f"- {majority} for having more cards. At 26 each, nobody does.",
        f"- {basra} for each basra.",
        "- 1 for each jack and each ace, and 1 each for 7D, 2C and 10D.",
        "",
        "To move, type a card from your hand, such as 7D.",
    ]


def _egyptian(basra: int, majority: int) -> list[str]:
    return [
        "Two sides capture cards from the floor, the face-up cards between them. With four "
        "players, those sitting opposite are partners and share a score. Deals go on until one "
        f"side leads with {GOAL} or more.",
        "",
        "Four cards start the floor. Any jack or 7D among them goes under the stock and is "
        "replaced from the top. You each get four cards, and four more whenever all hands are "
        "empty. You take turns to play one card, and the lead moves on with each new deal.",
        "",
        "- A numeral captures the floor cards of its rank, and also separate groups that add up "
        "to it. An ace counts 1. So a nine takes a nine, a five with a four, and an eight with an "
        "ace, all at once. Your card goes to your pile with them.",
        "- You may choose between captures, but not one that leaves out cards that could have "
        "been taken as well.",
        "- A queen captures only queens, and a king only kings.",
        "- A jack or 7D captures the whole floor. Played to an empty floor, it stays there as an "
        "ordinary jack or seven.",
        "- A card that can capture must do so. One that cannot stays on the floor.",
        "- A capture that clears the floor is a basra, but never with a jack. With 7D it is one "
        "only if the floor was all numerals adding up to 10 or less.",
        "- When the cards run out, whoever captured last takes the floor. That is not a basra.",
        "",
        "In each deal a side scores:",
        "",
        f"- {majority} for having 27 cards or more. At 26 each, it is added to the next deal's.",
        f"- {basra} for each basra.",
        "- 1 for each jack and each ace, 2 for 2C and 3 for 10D.",
        "",
        "To move, type a card from your hand, such as 7H. If it has a choice, name every card "
        "that it captures too: 7H takes 3C 4D.",
    ]
