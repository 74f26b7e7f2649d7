"""Bismarck in a player's words: the rules, what a move would do, and what it did."""

from collections.abc import Sequence

from engines.bismarck.field import Effect, effect, value
from engines.bismarck.moves import CHANCE, FINAL, LIFT, SET
from engines.cardgame.moves import CardMove
from engines.cards import RANK_NAMES, Card, spelled
from engines.game import Setup
from engines.scene import CardChoice
from engines.words import article, counted

LONGEST_LIST = 4
"""More lifted cards than this are counted, so that a warning fits on one line."""


def choice(move: CardMove, field: Sequence[Card]) -> CardChoice:
    cards, warning = move.cards, ""
    if move.verb == SET:
        summary = f"sets {spelled(cards)}"
    elif move.verb == CHANCE:
        summary = "turns the reserve's top card"
    elif move.verb == FINAL:
        summary = f"turns final card {move.choice}"
    elif move.verb == LIFT:
        summary = f"lifts {counted(len(field), 'card')}"
    else:
        summary = f"plays {spelled(cards)}"
        match effect(cards, field):
            case Effect.FELLS:
                summary += " and fells the field"
            case Effect.INSUFFICIENT:
                summary += f" and lifts {len(field) + len(cards)} cards"
                rest = spelled(field) if len(field) <= LONGEST_LIST else f"{len(field)} more cards"
                warning = f"Too low for {_top(field)}: you will lift {spelled(cards)} and {rest}."
    return CardChoice(move.text, cards, (), summary, warning)


def report(name: str, move: CardMove, field: Sequence[Card], cards_left: int) -> str:
    if move.verb == SET:
        return f"{name} set {spelled(move.cards)} as end-game cards."
    if move.verb == CHANCE:
        return f"{name} took a chance on the reserve."
    if move.verb == FINAL:
        return f"{name} chose final card {move.choice}."
    if move.verb == LIFT:
        return f"{name} lifted the field: {counted(len(field), 'card')}."
    return played(f"{name} played", move.cards, field, last=len(move.held) == cards_left)


def played(opening: str, cards: Sequence[Card], field: Sequence[Card], *, last: bool) -> str:
    """What became of the cards. `last` says that they are all that the player had."""
    words, in_all = f"{opening} {spelled(cards)}", len(field) + len(cards)
    match effect(cards, field):
        case Effect.INSUFFICIENT:
            return f"{words}, too low for {_top(field)}, and lifted {in_all} cards."
        case Effect.FELLS:
            return f"{words} and felled {counted(in_all, 'card')}{'' if last else ': another go'}."
        case Effect.STAYS if value(cards) is None and value(field):
            return f"{words} as {_top(field)}."
        case _:
            return f"{words}."


def _top(field: Sequence[Card]) -> str:
    rank = value(field)
    assert rank is not None
    return article(RANK_NAMES[rank])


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
