"""The rules of Hearts, for players."""

from engines.hearts.rules import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, TWO_OF_CLUBS
from engines.setup import Setup
from engines.words import Message, bullets, paragraphs, sentences


def rules_text(setup: Setup) -> str:
    rules, queen = setup.rules, QUEEN_OF_SPADES
    return paragraphs(
        Message(
            "Four players each try to take as few points as they can. Every heart is a point, and "
            "{queen} is 13. The lowest total wins.",
            queen=queen,
        ),
        Message("Everyone is dealt 13 cards. Aces are high, and there are no trumps."),
        Message(
            "Before play, everyone passes three cards at once: to the next seat in the first deal, "
            "to the seat before in the second, and across in the third. Nobody passes in the "
            "fourth, and then the order repeats. You see your new cards only when all have passed."
        )
        if rules["passing"]
        else "",
        Message("A trick is one card from each player, in turn:"),
        bullets(
            Message("Whoever holds {two} leads it to the first trick.", two=TWO_OF_CLUBS),
            Message("Follow the suit that was led if you can. Otherwise play any card."),
            Message("The highest card of the suit led takes the trick, and its player leads next."),
            Message(
                "No heart or {queen} may be played to the first trick, unless you have nothing "
                "else.",
                queen=queen,
            ),
            Message(
                "A heart may not be led until a heart or {queen} has been played, unless you have "
                "nothing else."
                if rules["queen-breaks"]
                else "A heart may not be led until one has been played, unless you have nothing "
                "else.",
                queen=queen,
            ),
        ),
        sentences(
            Message(
                "You score the points in the tricks that you took. But if you take all 26, you "
                "have shot the moon: you score 0, and the others 26 each."
            ),
            Message(
                "Apart from that, {jack} is minus 10 to whoever takes it.", jack=JACK_OF_DIAMONDS
            )
            if rules["jack"]
            else "",
        ),
        Message(
            "The game ends when someone reaches {target}. If there is then a tie for the lowest "
            "total, another deal is played."
            if rules["target"]
            else "One deal is played. Players who tie for the lowest score draw.",
            target=rules["target"],
        ),
        sentences(
            Message("To play a card such as the queen of spades, type `QS`."),
            Message("To pass, type `pass 2C 5D KH`.") if rules["passing"] else "",
        ),
    )
