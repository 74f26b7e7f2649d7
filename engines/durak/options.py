"""What sets one table of Durak apart from another: its variant, and the rules that it changes."""

from typing import NamedTuple

from engines.cardgame.position import sides_of
from engines.cards import ACE, PACK, SUITS, Card
from engines.setup import BadSetup, Rule, Setup, switch
from engines.words import Message, listed

HAND = 6
_PACKS = (24, 36, 52)


class Options(NamedTuple):
    cards: int
    deflecting: bool
    most_attacks: int | None
    first_bout: int = 0
    """Unless it is 0, a bout has at most this many attack cards until the first discard."""
    teams: bool = False

    @classmethod
    def of(cls, setup: Setup) -> "Options":
        usual, rules = VARIANTS[setup.variant], setup.rules
        return usual._replace(
            cards=rules.get("cards", usual.cards),
            first_bout=rules.get("first-bout", 0),
            teams=bool(rules.get("teams")),
        )

    @property
    def lowest_rank(self) -> int:
        return ACE + 1 - self.cards // len(SUITS)

    @property
    def pack(self) -> tuple[Card, ...]:
        return tuple(card for card in PACK if card.rank >= self.lowest_rank)

    @property
    def summary(self) -> str:
        return Message(
            "{size} cards; attacks can be passed on"
            if self.deflecting
            else "{size} cards; no passing an attack on",
            size=self.cards,
        )

    @property
    def rules(self) -> dict[str, Rule]:
        return {
            "cards": Rule(self.cards, _PACKS, Message("the size of the pack"), Message("Cards")),
            "first-bout": Rule(
                0,
                (0, 5),
                Message("most attacks until a discard; 0 adds no limit"),
                Message("First-bout"),
            ),
            "teams": switch(Message("four or six play in two sides"), label=Message("Teams")),
        }

    def sides(self, players: int) -> tuple[tuple[int, ...], ...]:
        return sides_of(players, 2 if self.teams else players)


VARIANTS = {
    "house": Options(cards=52, deflecting=True, most_attacks=None),
    "podkidnoy": Options(cards=36, deflecting=False, most_attacks=6),
    "perevodnoy": Options(cards=36, deflecting=True, most_attacks=6),
}


def check_setup(setup: Setup) -> None:
    options, players = Options.of(setup), setup.players
    if options.cards < HAND * players:
        raise BadSetup(
            Message(
                "{size} cards make only {hands} hands of six. "
                "Seat {hands} at most, or play with 36 cards.",
                size=options.cards,
                hands=options.cards // HAND,
            ),
            rule="cards",
        )
    if options.teams and players not in (4, 6):
        counts = listed((n for n in (4, 6) if abs(n - max(3, players)) == 1), "or")
        raise BadSetup(
            Message(
                "Teams need two equal sides of two or three. Seat {counts}, or turn teams off.",
                counts=counts,
            ),
            rule="teams",
        )
