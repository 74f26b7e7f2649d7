"""The rules of each variant, for players."""

from engines.durak.rules import IDLE_LIMIT, VARIANTS
from engines.game import Setup


def rules_text(setup: Setup) -> str:
    rules = VARIANTS[setup.variant]
    most = f" A bout has at most {rules.most_attacks} attack cards." if rules.most_attacks else ""
    deflect = (
        "- Deflect, if nothing is beaten yet: add one or more cards of the attack's rank, even "
        "your last. You become the attacker and the next player defends against them all, "
        "provided that player holds at least that many cards."
    )
    return "\n".join(
        [
            "Get rid of your cards. The last player holding any is the fool (durak) and loses; "
            "everyone else wins.",
            "",
            f"Two to five play with {len(rules.pack)} cards, from {rules.lowest_rank} (low) to ace "
            "(high), and start with six each. The stock's bottom card lies face up, sets trumps "
            "and is drawn last. Whoever holds the lowest trump shows it and attacks first; the "
            "program does this for you. If nobody has a trump, the first seat attacks.",
            "",
            "Play goes in bouts. The attacker leads one or more cards of one rank, and the next "
            "player clockwise defends. While a card is unbeaten, the defender chooses:",
            "",
            "- Beat it with a higher card of its suit. Any trump also beats any other suit.",
            *([deflect] if rules.deflecting else []),
            "- Take: give up, and pick up everything on the table when the bout ends.",
            "",
            "Once the bout is open, anyone but the defender may at any moment throw in cards of "
            "a rank that is on the table, one rank at a time. Unbeaten cards may never outnumber "
            f"the cards in the defender's hand.{most}",
            "",
            "When all is beaten or the defender is taking, everyone else with cards must throw "
            "in or pass. After passing you cannot throw in until another card is beaten or the "
            "defender takes. You are asked even if you have nothing to throw in, so that nobody "
            "can tell. The bout ends when all have passed or no more cards are allowed, and "
            "unless the defender takes them the cards are discarded.",
            "",
            "Hands then refill to six from the stock: the attacker first, the others clockwise, "
            "the defender last. Anyone still without cards is out, and safe. The defender "
            "attacks next; if they took or are out, the next player does.",
            "",
            f"There is no fool if the last players go out together, or if {IDLE_LIMIT} bouts in "
            "a row pass with no card discarded or drawn. Those players draw, and any who were "
            "out earlier win.",
            "",
            "To move, type attack 7C 7H (to throw in too), beat 7H with 9H, "
            + ("deflect 7S, " if rules.deflecting else "")
            + "take or pass. The cards alone will do when only one move fits them.",
        ]
    )
