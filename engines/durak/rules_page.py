"""The rules of each variant, for players."""

from engines.durak.options import Options
from engines.durak.rules import IDLE_LIMIT
from engines.setup import Setup
from engines.words import Message, bullets, paragraphs, sentences


def rules_text(setup: Setup) -> str:
    rules = Options.of(setup)
    return paragraphs(
        Message(
            "Two teams sit in alternate seats. When a bout leaves one side with no cards, all its "
            "players win, and the others are the fools (duraks)."
            if rules.teams
            else "Get rid of your cards. The last player holding any is the fool (durak) and "
            "loses; everyone else wins."
        ),
        _dealing(rules),
        _defending(rules),
        _throwing_in(rules),
        sentences(
            Message(
                "Hands then refill to six from the stock: the attacker first, the others "
                "clockwise, the defender last."
            ),
            Message(
                "Anyone still without cards is out. After a defence the defender attacks, or if "
                "they are out, their side's next player. After a take, the next opponent after the "
                "defender does."
                if rules.teams
                else "Anyone still without cards is out, and safe. The defender attacks next; if "
                "they took or are out, the next player does."
            ),
        ),
        Message(
            "Everyone draws if both sides go out together, or if {bouts} bouts in a row pass with "
            "no card discarded or drawn."
            if rules.teams
            else "There is no fool if the last players go out together, or if {bouts} bouts in a "
            "row pass with no card discarded or drawn. Those players draw, and any who were out "
            "earlier win.",
            bouts=IDLE_LIMIT,
        ),
        sentences(
            Message(
                "To move, type `attack 7C 7H` (to throw in too), `beat 7H with 9H`, `deflect 7S`, "
                "`take` or `pass`."
                if rules.deflecting
                else "To move, type `attack 7C 7H` (to throw in too), `beat 7H with 9H`, `take` or "
                "`pass`."
            ),
            Message("The cards alone will do when only one move fits them."),
        ),
    )


def _dealing(rules: Options) -> str:
    if rules.cards < 36:
        players = Message("Four play." if rules.teams else "Two to four play.")
    else:
        players = Message("Four or six play." if rules.teams else "Two to six play.")
    whole_pack = Message(
        "If four play, the deal takes every card: the last is shown to all, sets trumps and "
        "stays in its hand."
        if rules.cards < 36
        else "If six play, the deal takes every card: the last is shown to all, sets trumps and "
        "stays in its hand."
    )
    return sentences(
        players,
        Message(
            "The pack has {size} cards, from {lowest} (low) to ace (high), and each player starts "
            "with six. The stock's bottom card lies face up, sets trumps and is drawn last.",
            size=rules.cards,
            lowest=rules.lowest_rank,
        ),
        whole_pack if rules.cards <= 36 else "",
        Message(
            "Whoever holds the lowest trump shows it and attacks first; the program does this for "
            "you. If nobody has a trump, the first seat attacks."
        ),
    )


def _defending(rules: Options) -> str:
    deflect = Message(
        "Deflect, if nothing is beaten yet: add one or more cards of the attack's rank, even your "
        "last. You become the attacker and the next opponent defends against them all, provided "
        "that player holds at least that many cards."
    )
    return paragraphs(
        Message(
            "Play goes in bouts. The attacker leads one or more cards of one rank, and the next "
            "opponent clockwise defends. While a card is unbeaten, the defender chooses:"
        ),
        bullets(
            Message("Beat it with a higher card of its suit. Any trump also beats any other suit."),
            deflect if rules.deflecting else "",
            Message("Take: give up, and pick up everything on the table when the bout ends."),
        ),
    )


def _throwing_in(rules: Options) -> str:
    most = Message("A bout has at most {most} attack cards.", most=rules.most_attacks)
    at_first = Message(
        "Until cards are first discarded, a bout has at most {most} attack cards.",
        most=rules.first_bout,
    )
    return paragraphs(
        sentences(
            Message(
                "Once the bout is open, anyone on the attacking side may at any moment throw in "
                "cards of a rank that is on the table, one rank at a time."
                if rules.teams
                else "Once the bout is open, anyone but the defender may at any moment throw in "
                "cards of a rank that is on the table, one rank at a time."
            ),
            Message("Unbeaten cards may never outnumber the cards in the defender's hand."),
            most if rules.most_attacks else "",
            at_first if rules.first_bout else "",
        ),
        sentences(
            Message(
                "When all is beaten or the defender is taking, every attacker with cards must "
                "throw in or pass."
                if rules.teams
                else "When all is beaten or the defender is taking, everyone else with cards must "
                "throw in or pass."
            ),
            Message(
                "After passing you cannot throw in until another card is beaten or the defender "
                "takes. You are asked even if you have nothing to throw in, so that nobody can "
                "tell. The bout ends when all have passed or no more cards are allowed, and unless "
                "the defender takes them the cards are discarded."
            ),
        ),
    )
