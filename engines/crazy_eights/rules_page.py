"""The rules of each variant, for players."""

from collections.abc import Iterator

from engines.crazy_eights.options import Options
from engines.crazy_eights.rules import MOST_REBUILDS
from engines.setup import Setup
from engines.words import Message, bullets, paragraphs, sentences


def rules_text(setup: Setup) -> str:
    return _house() if setup.variant == "house" else _classic(Options.of(setup))


def _house() -> str:
    return paragraphs(
        Message(
            "One to five players try to get rid of their cards. Each is dealt five from a pack of "
            "52. The next card is turned up to start the pile, and the rest are the stock."
        ),
        Message(
            "On your turn, play one card that has the suit or the rank of the pile's top card, or "
            "play any eight. An eight does not name a suit: the suit printed on it counts."
        ),
        bullets(
            Message("If you can play, you must."),
            Message(
                "If you cannot, draw one card at a time until you can, and play that card. "
                "If the stock is empty, pass."
            ),
            Message(
                "After playing, you are dealt one card if you hold fewer than five and the stock "
                "is not empty. So nobody can go out until the stock has gone."
            ),
        ),
        Message(
            "The first player with no cards wins. If everyone passes in a row, whoever holds the "
            "fewest cards wins, and players who tie share the win. Playing alone, you win only by "
            "emptying your hand. Your score is the number of cards that you have left. At the end "
            "every hand, the stock and the pile are shown."
        ),
        Message("To move, type a card, such as `9H`, or type `draw` or `pass`."),
    )


def _classic(options: Options) -> str:
    return paragraphs(
        Message(
            "Two to seven players try to be first to get rid of their cards. Each is dealt five "
            "from a pack of 52, or seven if only two play. The next card is turned up to start the "
            "pile, and the rest are the stock. A starting eight is covered until another rank "
            "shows."
        ),
        Message(
            "On your turn, play one card that has the suit or the rank of the pile's top card, or "
            "play any eight."
        ),
        bullets(
            Message(
                "With an eight you name a suit, unless it is your last card. Only that suit or "
                "another eight may follow."
            ),
            *_drawing(options),
            *_action_cards(options),
        ),
        sentences(
            Message("The first player with no cards wins the deal."),
            Message(
                "If everyone passes in a row without drawing, whoever holds the fewest cards "
                "wins it."
                if options.draw_one
                else "If everyone passes in a row, whoever holds the fewest cards wins it."
            ),
            Message(
                "The winner collects points for the cards in the other hands: 50 for an eight, 10 "
                "for a jack, queen or king, 1 for an ace, and face value for the rest. Winners who "
                "tie each collect the points for all the losers' cards."
            ),
        ),
        sentences(
            Message(
                "The next player starts the next deal. Deals go on until one player leads with "
                "{target} points or more, and wins."
                if options.target
                else "There is one deal, and whoever wins it wins the game.",
                target=options.target,
            ),
            Message("At the end every hand, the stock and the pile are shown."),
        ),
        Message(
            "To move, type a card, such as `9H`, or type `draw` or `pass`. After an eight, add the "
            "suit that you name: `8S H` plays the eight of spades and names hearts."
        ),
    )


def _drawing(options: Options) -> Iterator[str]:
    yield Message(
        "You may draw one card a turn, even if you can play. Then play or pass."
        if options.draw_one
        else "You may draw one card at a time, even if you can play. That never ends your turn."
    )
    yield Message(
        "If you draw when the stock is empty, the cards under the pile's top card are first "
        "shuffled into a new stock. This happens at most {most} times in a deal.",
        most=MOST_REBUILDS,
    )
    yield Message(
        "Without drawing, you pass only if you can neither play nor draw."
        if options.draw_one
        else "You pass only if you can neither play nor draw."
    )


def _action_cards(options: Options) -> Iterator[str]:
    if options.draw_two:
        yield Message(
            "After a two, the next player must draw two cards, which ends their turn. "
            "What the stock and the pile cannot supply is forgiven."
        )
    if options.stack:
        yield Message(
            "They may play a two instead, and the player after them then owes two more. "
            "An eight is no answer."
        )
    if options.skip:
        yield Message("After a queen, the next player misses their turn.")
    if options.reverse:
        yield Message(
            "An ace turns the direction of play, unless only two play. Each deal starts clockwise."
        )
    if options.draw_two or options.skip or options.reverse:
        yield Message("The card that starts the pile has no such effect, and nor does a last card.")
