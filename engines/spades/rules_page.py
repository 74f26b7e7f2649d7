"""The rules of Spades, for players."""

from engines.setup import Setup
from engines.words import Message, bullets, paragraphs


def rules_text(setup: Setup) -> str:
    rules = setup.rules
    return paragraphs(
        Message(
            "Four play as two sides, with partners sitting opposite. Each side tries to take as "
            "many tricks as it has bid. The higher total wins."
        ),
        Message(
            "Everyone is dealt 13 cards. Aces are high, and spades are always trumps. Then each "
            "player in turn bids once, saying how many tricks they expect to take, from 0 to 13. "
            "A bid of 0 is called nil. Partners' bids may not add up to more than 13."
        ),
        Message("A trick is one card from each player, in turn:"),
        bullets(
            Message("Whoever bid first leads to the first trick. That moves on with each deal."),
            Message("Follow the suit that was led if you can. Otherwise play any card."),
            Message(
                "The highest spade takes the trick, or else the highest card of the suit led. Its "
                "player leads next."
            ),
            Message(
                "A spade may not be led until one has been played, unless you have nothing else."
            ),
        ),
        Message("Each side adds its two bids together, and scores:"),
        bullets(
            Message(
                "10 for each trick bid, if it takes at least that many. Otherwise it loses 10 for "
                "each trick bid."
            ),
            Message("1 for each trick over its bid. Such a trick is called a bag."),
            Message("Minus 100 for every tenth bag. Bags carry over from deal to deal.")
            if rules["bags"]
            else "",
            Message(
                "100 for a nil, if that player takes no trick. Otherwise it loses 100, and their "
                "tricks count for the side."
            ),
        ),
        Message(
            "The game ends when a side reaches {target}, or falls to minus 200. If the totals are "
            "then equal, another deal is played."
            if rules["target"]
            else "One deal is played. Equal scores draw.",
            target=rules["target"],
        ),
        Message(
            "To bid, type `bid 3` or `nil`. To play a card such as the queen of spades, type `QS`."
        ),
    )
