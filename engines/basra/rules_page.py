"""The rules of each variant, for players."""

from engines.basra.options import GOAL, HAND_SIZE
from engines.setup import Setup


def rules_text(setup: Setup) -> str:
    rules = setup.rules
    if setup.variant == "house":
        return "\n".join(_house(rules["basra"], rules["majority"]))
    target, hand = rules.get("target", GOAL), rules.get("hand", HAND_SIZE)
    return "\n".join(_egyptian(rules["basra"], rules["majority"], target, hand))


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


def _egyptian(basra: int, majority: int, target: int, hand: int) -> list[str]:
    three = " Three play each for themselves." if hand == HAND_SIZE else ""
    size = "four" if hand == HAND_SIZE else "six"
    ending = "There is one deal: the best score wins, and equal best scores draw."
    lead, level = "", "nobody does"
    if target:
        ending = f"Deals go on until one side leads with {target} or more."
        lead, level = ", and the lead moves on with each new deal", "it is added to the next deal's"
    return [
        "Players capture cards from the floor, the face-up cards between them. With four "
        f"players, those sitting opposite are partners and share a score.{three} {ending}",
        "",
        "Four cards start the floor. Any jack or 7D among them goes under the stock and is "
        f"replaced from the top. You each get {size} cards, and {size} more whenever all hands are "
        f"empty. You take turns to play one card{lead}.",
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
        f"- {majority} for having the most cards. On a tie, {level}.",
        f"- {basra} for each basra.",
        "- 1 for each jack and each ace, 2 for 2C and 3 for 10D.",
        "",
        "To move, type a card from your hand, such as 7H. If it has a choice, name every card "
        "that it captures too: 7H takes 3C 4D.",
    ]
