"""The rules of each variant, for players."""

from engines.crazy_eights.rules import MOST_REBUILDS, TARGET_POINTS
from engines.game import Setup

_HOUSE = (
    "One to five players try to get rid of their cards. Each is dealt five from a pack of 52. "
    "The next card is turned up to start the pile, and the rest are the stock.",
    "",
    "On your turn, play one card that has the suit or the rank of the pile's top card, or play "
    "any eight. An eight does not name a suit: the suit printed on it counts.",
    "",
    "- If you can play, you must.",
    "- If you cannot, draw one card at a time until you can, and play that card. "
    "If the stock is empty, pass.",
    "- After playing, you are dealt one card if you hold fewer than five and the stock is not "
    "empty. So nobody can go out until the stock has gone.",
    "",
    "The first player with no cards wins. If everyone passes in a row, whoever holds the fewest "
    "cards wins, and players who tie share the win. Playing alone, you win only by emptying your "
    "hand. Your score is the number of cards that you have left. At the end every hand, the "
    "stock and the pile are shown.",
    "",
    "To move, type a card, such as 9H, or type draw or pass.",
)

_CLASSIC = (
    "Two to five players score points by being first to get rid of their cards. Each is dealt "
    "five from a pack of 52, or seven if only two play. The next card is turned up to start the "
    "pile, and the rest are the stock. A starting eight is covered until another rank shows.",
    "",
    "On your turn, play one card that has the suit or the rank of the pile's top card, or play "
    "any eight.",
    "",
    "- With an eight you name a suit, unless it is your last card. Only that suit or another "
    "eight may follow.",
    "- You may draw one card at a time, even if you can play. Drawing never ends your turn.",
    "- If you draw when the stock is empty, the cards under the pile's top card are first "
    f"shuffled into a new stock. This happens at most {MOST_REBUILDS} times in a deal.",
    "- You pass only if you can neither play nor draw.",
    "",
    "The first player with no cards wins the deal. If everyone passes in a row, whoever holds "
    "the fewest cards wins it. The winner collects points for the cards in the other hands: 50 "
    "for an eight, 10 for a jack, queen or king, 1 for an ace, and face value for the rest. "
    "Winners who tie each collect the points for all the losers' cards.",
    "",
    "The next player starts the next deal. Deals go on until one player leads with "
    f"{TARGET_POINTS} points or more, and wins. At the end every hand, the stock and the pile "
    "are shown.",
    "",
    "To move, type a card, such as 9H, or type draw or pass. After an eight, add the suit that "
    "you name: 8S H plays the eight of spades and names hearts.",
)


def rules_text(setup: Setup) -> str:
    return "\n".join(_CLASSIC if setup.variant == "classic" else _HOUSE)
