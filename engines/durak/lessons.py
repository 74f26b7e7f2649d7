"""Durak's lessons. Diamonds are trumps in all of them."""

from engines.cards import CARDS, PACK, Card
from engines.lessons import (
    BASIL,
    CLEO,
    REAL_GAME,
    SUITS_AND_RANKS,
    Lesson,
    Place,
    Step,
    cards,
    script,
)
from engines.plain_deck import stacked
from engines.words import Message

_STOCK, _DISCARD = Place("stock"), Place("discard")
_TRUMP = CARDS["9D"]
_NO_NEED_TO_TAKE = Message("That picks the card up, and you want fewer cards. You can beat it.")


def _deal(*, you: str, basil: str, cleo: str = "", stock: str = "") -> tuple[Card, ...]:
    """The pack's last card sets trumps, so the whole order is given."""
    others = [card for card in PACK if card != _TRUMP]
    return (*stacked(cards(you, basil, cleo, stock), others), _TRUMP)


_BOUTS = Lesson(
    Message("attack and defence"),
    (
        Step(
            Message(
                "Get rid of your cards. "
                "The last player who holds any is the fool, or durak, and loses."
            )
        ),
        SUITS_AND_RANKS,
        Step(
            Message(
                "Play goes in bouts, in which one player attacks and the next defends. "
                "Low cards are the hardest to be rid of, so attack with {card}.",
                card=CARDS["4C"],
            ),
            ("attack 4C",),
            miss=Message("Any card may attack, but keep that one for defence. Play your club."),
            replies=("beat 4C with 8C",),
        ),
        Step(
            Message(
                "{name} beats it with {card}, a higher card of the same suit. You are always asked "
                "for more, even when you have nothing to add, so pass.",
                name=BASIL,
                card=CARDS["8C"],
            ),
            ("pass",),
        ),
        Step(
            Message(
                "The bout is over: its cards are discarded, and hands refill to six from the "
                "stock. A defender who beats everything attacks next."
            ),
            replies=("attack 6S",),
            at=(_STOCK, _DISCARD),
        ),
        Step(
            Message(
                "{name} attacks with {card}. Beat it with a higher spade.",
                name=BASIL,
                card=CARDS["6S"],
            ),
            ("beat 6S with 9S", "beat 6S with QS"),
            miss=Message("A diamond works too, as the next lesson shows. Use a spade for now."),
            misses={"take": _NO_NEED_TO_TAKE},
            replies=("pass",),
            at=cards("6S 9S QS"),
        ),
        Step(
            Message(
                "{name} passes, so those cards are discarded too. The next attack is yours.",
                name=BASIL,
            ),
            at=(_DISCARD,),
        ),
    ),
    players=2,
    top=_deal(you="4C 9S QS 7H KH 5D", basil="8C 6S 5H JH 10D AC", stock="10H 3S JC 7C"),
)

_TRUMPS = Lesson(
    Message("trumps"),
    (
        Step(
            Message(
                "The card that lies face up under the stock chooses one suit to be trumps. "
                "It is {card}, so diamonds are trumps in this game.",
                card=_TRUMP,
            )
        ),
        Step(
            Message(
                "Whoever holds the lowest trump makes the game's first attack. Here {name} has it.",
                name=BASIL,
            ),
            replies=("attack AC",),
        ),
        Step(
            Message(
                "{name} attacks with {card}, and no club is higher. "
                "But any trump beats any other suit, so beat it with a diamond.",
                name=BASIL,
                card=CARDS["AC"],
            ),
            ("beat AC with 4D", "beat AC with KD"),
            miss=_NO_NEED_TO_TAKE,
            replies=("pass",),
            at=cards("AC 4D KD"),
        ),
        Step(
            Message(
                "Only a higher trump beats a trump. "
                "Spend your low trumps first, and keep the high ones for the end."
            )
        ),
    ),
    players=2,
    top=_deal(you="6C 10C 8H JS 4D KD", basil="AC 2D 5H 7S QH 9S", stock="3H 5C"),
)

_THROWING_IN = Lesson(
    Message("throwing in"),
    (
        Step(
            Message(
                "You may attack with several cards of one rank, and each must be beaten. "
                "Attack with both {one} and {other}.",
                one=CARDS["5C"],
                other=CARDS["5H"],
            ),
            ("attack 5C 5H",),
            miss=Message("That is only one card. Play both fives in one move."),
            replies=("beat 5C with 10C", "beat 5H with 7H"),
        ),
        Step(
            Message(
                "You may now throw in: add a card of any rank that is on the table. "
                "{name} has used a ten, so throw in yours.",
                name=BASIL,
            ),
            ("attack 10S",),
            miss=Message("Passing ends the bout, and you can be rid of another card first."),
            replies=("beat 10S with QS",),
            at=cards("10C 10S"),
        ),
        Step(
            Message(
                "You have no five, seven, ten or queen left, so pass. "
                "You are asked anyway, so that nobody can tell what you hold."
            ),
            ("pass",),
        ),
        Step(
            Message(
                "With more players, everyone but the defender may throw in. "
                "There may never be more cards to beat than the defender holds."
            )
        ),
    ),
    players=2,
    top=_deal(you="5C 5H 10S 3D KC AH", basil="10C 7H QS 4S 8D JC", stock="6H 9C JS 2C 8S 4H"),
)

_TAKING = Lesson(
    Message("taking"),
    (
        Step(
            Message(
                "{name} attacks with {card}. Beat it with your spade.", name=BASIL, card=CARDS["7S"]
            ),
            ("beat 7S with JS",),
            miss=_NO_NEED_TO_TAKE,
            replies=("attack JH",),
            at=cards("7S JS"),
        ),
        Step(
            Message(
                "{name} throws in {card}, and you have no higher heart and no trump. "
                "When you cannot beat a card, or would rather not, you take.",
                name=BASIL,
                card=CARDS["JH"],
            ),
            ("take",),
            replies=("attack 7C", "pass"),
        ),
        Step(
            Message(
                "You pick up every card of the bout, even {card}, which was thrown in as you took. "
                "You also lose your turn to attack.",
                card=CARDS["7C"],
            ),
            at=cards("7S JS JH 7C"),
        ),
    ),
    players=2,
    top=_deal(you="JS 4H 8H 3C 10C KC", basil="7S JH 7C 2D QS 5C"),
    before=("attack 7S",),
)

_DEFLECTING = Lesson(
    Message("deflecting"),
    (
        Step(
            Message(
                "{name} attacks you with {attack}. Instead of beating any card, you may deflect "
                "the attack to the next player by adding one of its rank: play {card}.",
                name=CLEO,
                attack=CARDS["6C"],
                card=CARDS["6H"],
            ),
            ("deflect 6H",),
            miss=Message("That beats it, but spends a high card. Deflect with your six instead."),
            misses={"take": Message("That picks the card up. Deflect with your six instead.")},
        ),
        Step(
            Message(
                "Now the attack is yours, and {name} must defend against both sixes. "
                "You may deflect only to someone who holds enough cards to beat them all.",
                name=BASIL,
            ),
            at=cards("6C 6H"),
        ),
    ),
    players=3,
    top=_deal(you="6H QC 4S 10S 8H KH", basil="9C JH 3S 7D AS 5H", cleo="6C 2D 7S KS 10H JC"),
    before=("attack 6C",),
)

_THE_FOOL = Lesson(
    Message("the fool"),
    (
        Step(
            Message(
                "The stock is empty, so hands no longer refill. "
                "Attack with {card}, the highest trump, which nothing can beat.",
                card=CARDS["AD"],
            ),
            ("attack AD",),
            miss=Message("Any trump beats that card. Play the one that nothing can beat."),
            replies=("take",),
        ),
        Step(
            Message("{name} has to take. You have nothing to throw in, so pass.", name=BASIL),
            ("pass",),
        ),
        Step(
            Message(
                "After a take, the attack is yours again. Play your last card, {card}.",
                card=CARDS["KH"],
            ),
            ("attack KH",),
            replies=("beat KH with 10D",),
        ),
        Step(
            Message(
                "With no cards after a bout, you are out and safe. "
                "Only {name} still holds any, and whoever is left last is the fool.",
                name=BASIL,
            )
        ),
        Step(
            Message(
                "Most people play the {variant} variant. "
                "It has 36 cards, from 6 to ace, no deflecting, and at most six attacks in a bout.",
                variant="podkidnoy",
            )
        ),
        REAL_GAME,
    ),
    players=2,
    rules={"cards": 24},
    top=cards("AD QD QC QS JD KH", "10C AH AS 10H 9H AC", "9D JC JS KC 9S KS KD QH JH 9C 10S 10D"),
    before=script(
        "attack QC, beat QC with AC, attack QD QS, beat QS with AS, take, pass",
        "attack JS, beat JS with QD, attack JC JD, beat JC with AC, take, pass",
        "attack 9D 9S, beat 9D with JD, beat 9S with QD, pass",
        "attack QS, deflect QH, beat QS with AS, beat QH with AH, pass",
        "attack 10H, beat 10H with JH, attack 10C, beat 10C with KD",
        "attack JC, beat JC with KC, attack JS, beat JS with KS, pass",
    ),
)

LESSONS = (_BOUTS, _TRUMPS, _THROWING_IN, _TAKING, _DEFLECTING, _THE_FOOL)
