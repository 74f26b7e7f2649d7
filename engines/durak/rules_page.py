"""The rules of each variant, for players."""

from engines.durak.options import Options
from engines.durak.rules import IDLE_LIMIT
from engines.setup import Setup

_IDLE = f"if {IDLE_LIMIT} bouts in a row pass with no card discarded or drawn"
_EACH_ALONE = {
    "aim": "Get rid of your cards. The last player holding any is the fool (durak) and loses; "
    "everyone else wins.",
    "foe": "player",
    "throwers": "anyone but the defender",
    "asked": "everyone else",
    "next": "Anyone still without cards is out, and safe. The defender attacks next; if they "
    "took or are out, the next player does.",
    "draw": f"There is no fool if the last players go out together, or {_IDLE}. Those players "
    "draw, and any who were out earlier win.",
}
_IN_TEAMS = {
    "aim": "Two teams sit in alternate seats. When a bout leaves one side with no cards, all its "
    "players win, and the others are the fools (duraks).",
    "foe": "opponent",
    "throwers": "anyone on the attacking side",
    "asked": "every attacker",
    "next": "Anyone still without cards is out. After a defence the defender attacks, or if they "
    "are out, their side's next player. After a take, the next opponent after the defender does.",
    "draw": f"Everyone draws if both sides go out together, or {_IDLE}.",
}


def rules_text(setup: Setup) -> str:
    rules = Options.of(setup)
    words = _IN_TEAMS if rules.teams else _EACH_ALONE
    most = f" A bout has at most {rules.most_attacks} attack cards." if rules.most_attacks else ""
    if rules.first_bout:
        most += f" Until cards are first discarded, a bout has at most {rules.first_bout}."
    players = "Four or six" if rules.teams else "Two to six"
    if rules.cards < 36:
        players = "Four" if rules.teams else "Two to four"
    whole_pack = (
        f" If {'four' if rules.cards < 36 else 'six'} play, the deal takes every card: the last is "
        "shown to all, sets trumps and stays in its hand."
        if rules.cards <= 36
        else ""
    )
    deflect = (
        "- Deflect, if nothing is beaten yet: add one or more cards of the attack's rank, even "
        f"your last. You become the attacker and the next {words['foe']} defends against them all, "
        "provided that player holds at least that many cards."
    )
    return "\n".join(
        [
            words["aim"],
            "",
            f"{players} play with {rules.cards} cards, from {rules.lowest_rank} (low) to ace "
            "(high), and start with six each. The stock's bottom card lies face up, sets trumps "
            f"and is drawn last.{whole_pack} Whoever holds the lowest trump shows it and attacks "
            "first; the program does this for you. If nobody has a trump, the first seat attacks.",
            "",
            "Play goes in bouts. The attacker leads one or more cards of one rank, and the next "
            f"{words['foe']} clockwise defends. While a card is unbeaten, the defender chooses:",
            "",
            "- Beat it with a higher card of its suit. Any trump also beats any other suit.",
            *([deflect] if rules.deflecting else []),
            "- Take: give up, and pick up everything on the table when the bout ends.",
            "",
            f"Once the bout is open, {words['throwers']} may at any moment throw in cards of "
            "a rank that is on the table, one rank at a time. Unbeaten cards may never outnumber "
            f"the cards in the defender's hand.{most}",
            "",
            f"When all is beaten or the defender is taking, {words['asked']} with cards must throw "
            "in or pass. After passing you cannot throw in until another card is beaten or the "
            "defender takes. You are asked even if you have nothing to throw in, so that nobody "
            "can tell. The bout ends when all have passed or no more cards are allowed, and "
            "unless the defender takes them the cards are discarded.",
            "",
            "Hands then refill to six from the stock: the attacker first, the others clockwise, "
            f"the defender last. {words['next']}",
            "",
            words["draw"],
            "",
            "To move, type attack 7C 7H (to throw in too), beat 7H with 9H, "
            + ("deflect 7S, " if rules.deflecting else "")
            + "take or pass. The cards alone will do when only one move fits them.",
        ]
    )
