"""The rules of Bismarck, for players."""

from engines.setup import Setup
from engines.words import Message, bullets, paragraphs


def rules_text(setup: Setup) -> str:
    return paragraphs(
        Message(
            "Two players race to get rid of their cards. The pack has 52 cards and two jokers. "
            "Threes are low and aces high, and suits do not matter."
        ),
        Message(
            "Bismarck belongs to the family of games that people know as Palace, Shithead or "
            "Paskahousu. Every table has its own rules for those, so read on even if you know one."
        ),
        Message(
            "You are dealt three final cards, which lie face down in places 1 to 3 where not even "
            "you may look, and a hand of six. Each player sets three of the six face up as "
            "end-game cards. The rest of the pack is the reserve. Then you take turns to do one "
            "of these, building a pile called the field:"
        ),
        bullets(
            Message(
                "Play one or more cards of one rank, with or without jokers, or jokers alone. "
                "Play from your hand; once it and the reserve are empty, from your end-game cards."
            ),
            Message("Take a chance: turn the reserve's top card and play it, whatever it is."),
            Message(
                "Once your hand and end-game cards are gone, choose a final card and play it blind."
            ),
            Message("Lift the field into your hand, even if you could play."),
        ),
        Message(
            "A play must reach the field's value, which is the rank of its top card: equal is "
            "enough. You may play too low, but then you lift those cards along with the field."
        ),
        bullets(
            Message("Anything may be played on an empty field."),
            Message("A two may be played on anything, and anything may follow it."),
            Message("A ten may be played on anything, and fells the field."),
            Message("Four or more cards at once may be played on anything."),
            Message(
                "Four or more of one rank in a row on top fell the field, whoever played them, "
                "unless the last play was too low."
            ),
            Message(
                "A joker takes the rank of the cards played with it, and counts towards four in a "
                "row. Jokers alone may be played on anything, and take the rank of the card "
                "beneath. If there is no such rank they never gain one, and anything may follow."
            ),
        ),
        Message(
            "A felled field leaves the game, and you move again. After anything else the turn "
            "passes. When it passes, or when a felling empties your hand, your hand is refilled "
            "to three while the reserve lasts."
        ),
        Message(
            "The first player with no cards at all wins. The game is drawn after 100 moves in a "
            "row with no felling, no card taken from the reserve and no end-game or final card "
            "played."
        ),
        Message(
            "To move, type `set QD KH AS`, `play 5H 5S XR`, `chance`, `lift` or `final 2`. The red "
            "joker is typed `XR`, and the black one `XB`. You can leave out `set` and `play`, and "
            "a suit when there is no doubt about it."
        ),
    )
