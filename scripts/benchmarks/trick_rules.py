"""The rules of Hearts and Spades against OpenSpiel's, move by move over random deals.

Both engines get the same cards and moves, and must agree on the player to move, the legal moves and
the scores. OpenSpiel plays one deal, so ours are compared one deal at a time.

One difference is expected, and counted. OpenSpiel 2.0.2 never notes that a spade has been played,
so it lets a spade be led only from a hand that has nothing else.
"""

import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from itertools import combinations, product
from random import Random
from typing import Any

from engines.cardgame.moves import CardMove
from engines.cardgame.state import CardState
from engines.cards import PACK, SUITS, Card, Showdown
from engines.game import PastMove, Sight
from engines.hearts import HEARTS
from engines.hearts.rules import ALL_POINTS, Hearts
from engines.plain_deck import PlainDeck
from engines.spades import SPADES
from engines.spades.rules import BAGS_ALLOWED, Spades
from engines.tricks.rules import BID, CARDS_PASSED, Phase, Tricks

DEALS, SEED = 1000, 1
_BY_SUIT = sorted(PACK, key=lambda card: SUITS.index(card.suit))
"""OpenSpiel numbers the cards of Spades in this order, and those of Hearts as `PACK` does."""
_THEIR_PASSES = {1: 1, 2: 3, 3: 2, 4: 0}
"""By the number of the deal, these are its left, right, across and no pass."""


class TwinDeal:
    """One deal in both engines, from our state at its shuffle and theirs at its first card."""

    def __init__(self, ours: Any, theirs: Any, order: Sequence[Card], rng: Random) -> None:
        self.ours: CardState[Any] = ours
        self.theirs, self._order = theirs, order
        self.differences = 0
        """At this many leads, we allowed a spade and OpenSpiel did not."""
        self._deck, self._past = PlainDeck(rng), list[PastMove]()
        self.ours = self.ours.answered(self._deck.answer(ours.request))
        for slots in zip(*self.position.hands, strict=True):
            for slot in slots:
                theirs.apply_action(order.index(self._deck.cards[slot]))
        self._settle()

    @property
    def position(self) -> Tricks:
        position: Tricks = self.ours.position
        return position

    @property
    def turn(self) -> int | None:
        """Our seats pass all at once, and OpenSpiel's in order."""
        return min(self.ours.to_move, default=None)

    def sight(self, seat: int) -> Sight:
        return Sight(self.ours, seat, self._deck.known(seat), tuple(self._past), PACK)

    def legal(self, seat: int) -> list[CardMove]:
        return self.ours.legal(seat, self._deck.known(seat))

    def play(self, seat: int, move: CardMove) -> None:
        """Check that the engines agree on whose turn it is and on its choices, and move in both."""
        trouble = f"the engines disagree after the actions {self.theirs.history()}"
        size = CARDS_PASSED if self.position.phase is Phase.PASS else 1
        choices = sorted(combinations(self.theirs.legal_actions(), size))
        legal, position = self.legal(seat), self.position
        if choices != sorted(map(self._actions, legal)):
            assert isinstance(position, Spades) and position.is_broken and not position.led, trouble
            plain = (each for each in legal if each.cards[0].suit != "S")
            assert choices == sorted(map(self._actions, plain)), trouble
            self.differences += 1
        self.ours.check(seat, move, self._deck.cards)
        for action in self._actions(move):
            assert self.theirs.current_player() == seat, trouble
            self.theirs.apply_action(action)
        self._apply(seat, move)
        self._settle()
        assert self.theirs.is_terminal() == (self.turn is None), trouble

    def scores(self) -> list[int]:
        return list(self.position.deal_score())

    def their_scores(self) -> list[int]:
        returns = [round(each) for each in self.theirs.returns()]
        return [ALL_POINTS - n for n in returns] if isinstance(self.position, Hearts) else returns

    def _actions(self, move: CardMove) -> tuple[int, ...]:
        if move.verb == BID:
            return (len(PACK) + int(move.choice),)
        return tuple(sorted(map(self._order.index, move.cards)))

    def _apply(self, seat: int, move: CardMove) -> None:
        self._past.append(PastMove(self.ours, seat, self.ours.logged_form(move)[0]))
        self.ours = self.ours.apply(seat, move)

    def _settle(self) -> None:
        while (request := self.ours.request) != Showdown():
            if request:
                self.ours = self.ours.answered(self._deck.answer(request))
            elif self.ours.awaits_automatic:
                [seat] = self.ours.to_move
                self._apply(seat, self.ours.automatic(seat, self._deck.known(seat)))
            else:
                return


def hearts_deal(pyspiel: Any, rules: Mapping[str, int], number: int, rng: Random) -> TwinDeal:
    """Begin the first, second, third or fourth deal of a game, with the totals level."""
    setup = HEARTS.setup(rules=rules)
    ours: Any = HEARTS.start(setup, 0)
    options = {"pass_cards": "passing", "qs_breaks_hearts": "queen-breaks", "jd_bonus": "jack"}
    game = pyspiel.load_game("hearts", {k: bool(setup.rules[v]) for k, v in options.items()})
    theirs = game.new_initial_state()
    theirs.apply_action_with_legality_check(_THEIR_PASSES[number] if setup.rules["passing"] else 0)
    sheet = ((0,) * 4, (None,) * 4, (0,) * 4)
    position = replace(ours.position, deal=number, sheet=(sheet,) * (number - 1))
    return TwinDeal(replace(ours, position=position), theirs, PACK, rng)


def _check_hearts(pyspiel: Any, rng: Random) -> Counter[str]:
    seen, tables = Counter[str](), list(product((1, 2, 3, 4, 0), (0, 1), (0, 1)))
    for index in range(DEALS):
        number, queen, jack = tables[index % len(tables)]
        rules = {"passing": int(number > 0), "queen-breaks": queen, "jack": jack}
        deal = hearts_deal(pyspiel, rules, number or 1, rng)
        # Random play seldom shoots the moon, so in some deals one seat tries to win every trick.
        strengths = [sum(card.rank for card in deal.sight(s).known.values()) for s in range(4)]
        greedy = strengths.index(max(strengths)) if rng.random() < 0.25 else None
        while (seat := deal.turn) is not None:
            moves = deal.legal(seat)
            if greedy is not None:
                moves = [_for_a_moon(deal.position, moves, is_shooter=seat == greedy)]
            deal.play(seat, rng.choice(moves))
            seen["moves"] += 1
        assert isinstance(deal.position, Hearts)
        is_moon = deal.position.shooter is not None
        seen["moons"] += is_moon
        seen["moons with the jack rule"] += is_moon and jack
        seen["deals whose scores differ"] += _differs(deal)
    return seen


def _for_a_moon(position: Tricks, moves: list[CardMove], *, is_shooter: bool) -> CardMove:
    """The shooter keeps its high cards to win with, and the others do their best to lose."""
    if position.phase is Phase.PASS:
        return moves[0 if is_shooter else -1]
    winners = [move for move in moves if position.would_win(move.cards[0])]
    if is_shooter:
        return winners[-1] if winners else moves[0]
    return next((move for move in reversed(moves) if move not in winners), moves[0])


def _differs(deal: TwinDeal) -> bool:
    if differs := deal.scores() != deal.their_scores():
        print(f"We score {deal.scores()} and OpenSpiel {deal.their_scores()}:\n{deal.theirs}")
    return differs


def _check_spades(pyspiel: Any, rng: Random) -> Counter[str]:
    """Whole games are played, so that the lead moves on and bags carry over."""
    seen, game, ours = Counter[str](), pyspiel.load_game("spades"), None
    for _ in range(DEALS):
        if not ours or ours.outcome:
            ours = SPADES.start(SPADES.setup(), 0)
        assert isinstance(ours, CardState)
        before: Spades = ours.position
        deal = TwinDeal(ours, game.new_initial_state(), _BY_SUIT, rng)
        # OpenSpiel takes the last digit of a total for its bags, which fails below zero.
        bags = [before.bags(side) for side in (0, 1)]
        deal.theirs.set_current_scores(bags)
        seen["sides whose total does not end in their bags"] += sum(
            total < 0 < n or total % BAGS_ALLOWED != n
            for total, n in zip(before.totals, bags, strict=False)
        )
        deal.theirs.set_current_player(before.first_seat)
        while (seat := deal.turn) is not None:
            moves = deal.legal(seat)
            # Most bids are modest, or hardly any contract would be made.
            is_modest = deal.position.phase is Phase.BID and rng.random() < 0.9
            deal.play(seat, rng.choice(moves[:5] if is_modest else moves))
            seen["moves"] += 1
        after = deal.position
        assert isinstance(after, Spades)
        for score in map(after.score_of, (0, 1)):
            seen["contracts failed" if score.contract < 0 else "contracts made"] += 1
            seen["bag penalties"] += score.bag_penalty < 0
        nils = [won for bid, won in zip(after.bids, after.won, strict=True) if bid == 0]
        seen.update("nils failed" if won else "nils made" for won in nils)
        seen["deals whose scores differ"] += _differs(deal)
        seen["leads at which only we allow a spade"] += deal.differences
        ours = deal.ours.answered({})
    return seen


def main() -> None:
    try:
        pyspiel = import_module("pyspiel")
    except ImportError:
        print(f"This needs OpenSpiel. Run: uv pip install --python {sys.executable} open_spiel")
        return
    for name, check in ("Hearts", _check_hearts), ("Spades", _check_spades):
        seen = check(pyspiel, Random(SEED))
        print(f"{name}: in {DEALS:,} deals, the engines differed only as is counted here.")
        for what, count in sorted(seen.items()):
            print(f"  {what}: {count:,}")
