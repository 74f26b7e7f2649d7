"""The rules of Bismarck, for players."""

from engines.setup import Setup


def rules_text(setup: Setup) -> str:
    return "\n".join(
        [
            "Two players race to get rid of their cards. The pack has 52 cards and two jokers, "
            "XR and XB. Threes are low and aces high, and suits do not matter.",
            "",
            "You are dealt three final cards, which lie face down in places 1 to 3 where not even "
            "you may look, and a hand of six. Each player sets three of the six face up as "
            "end-game cards. The rest of the pack is the reserve. Then you take turns to do one "
            "of these, building a pile called the field:",
            "",
            "- Play one or more cards of one rank, with or without jokers, or jokers alone. Play "
            "from your hand; once it and the reserve are empty, from your end-game cards.",
            "- Take a chance: turn the reserve's top card and play it, whatever it is.",
            "- Once your hand and end-game cards are gone, choose a final card and play it blind.",
            "- Lift the field into your hand, even if you could play.",
            "",
            "A play must reach the field's value, which is the rank of its top card: equal is "
            "enough. You may play too low, but then you lift those cards along with the field.",
            "",
            "- Anything may be played on an empty field.",
            "- A two may be played on anything, and anything may follow it.",
            "- A ten may be played on anything, and fells the field.",
            "- Four or more cards at once may be played on anything.",
            "- Four or more of one rank in a row on top fell the field, whoever played them, "
            "unless the last play was too low.",
            "- A joker takes the rank of the cards played with it, and counts towards four in a "
            "row. Jokers alone may be played on anything, and take the rank of the card beneath. "
            "If there is no such rank they never gain one, and anything may follow.",
            "",
            "A felled field leaves the game, and you move again. After anything else the turn "
            "passes. When it passes, or when a felling empties your hand, your hand is refilled "
            "to three while the reserve lasts.",
            "",
            "The first player with no cards at all wins. The game is drawn after 100 moves in a "
            "row with no felling, no card taken from the reserve and no end-game or final card "
            "played.",
            "",
            "To move, type set QD KH AS, play 5H 5S XR, chance, lift or final 2. You can leave "
            "out set and play, and a suit when there is no doubt about it.",
        ]
    )
