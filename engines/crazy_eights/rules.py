"""The rules of Crazy Eights: dealing, what follows what, and who wins."""

from dataclasses import dataclass
from typing import Self

from engines.cardgame.moves import CardMove, Verb
from engines.cardgame.position import ScoredPosition, clockwise
from engines.cards import (
    ACE,
    PACK,
    QUEEN,
    SUITS,
    Card,
    Held,
    Known,
    Show,
    Showdown,
    Shuffle,
    Slot,
    Turn,
)
from engines.crazy_eights.options import USUAL, Options
from engines.game import Outcome
from engines.setup import Setup

PLAY = Verb("play", "{cards}")
PLAY_NAMING = Verb("play", "{cards} {choice}")
DRAW = CardMove(Verb("draw", "draw"))
PASS = CardMove(Verb("pass", "pass"))

TWO, EIGHT = 2, 8
HAND = 5
CLASSIC_HAND_FOR_TWO = 7
MOST_REBUILDS = 5


def points(card: Card) -> int:
    """Say what a card left in a loser's hand is worth in `classic`."""
    return {EIGHT: 50, ACE: 1}.get(card.rank, min(card.rank, 10))


@dataclass(frozen=True, kw_only=True)
class Position(ScoredPosition):
    classic: bool
    options: Options = USUAL
    pile: tuple[Slot, ...] = ()
    """The bottom card comes first, and all are open. It is empty only during the dealing."""
    named: str = ""
    """The eight on top named this suit, if it named one."""
    drawn: int = 0
    """This many cards have been drawn in this turn."""
    passes: int = 0
    """This many seats have passed in a row, without drawing."""
    rebuilds: int = 0
    owed: int = 0
    """The twos just played make this seat draw this many cards."""
    direction: int = 1
    """It is -1 while play goes anticlockwise."""

    def other_slots(self) -> tuple[Slot, ...]:
        return self.pile

    @property
    def top(self) -> Card:
        return self.opened[self.pile[-1]]

    @property
    def suit(self) -> str:
        return self.named or self.top.suit

    @property
    def is_reversed(self) -> bool:
        return self.direction < 0

    @property
    def next_seat(self) -> int:
        return (self.turn + self.direction) % self.players

    def follows(self, card: Card) -> bool:
        if self.owed:
            return self.options.stack and card.rank == TWO
        top = self.top
        return card.rank in (EIGHT, top.rank) or card.suit == (self.named or top.suit)

    @property
    def playable_slots(self) -> tuple[Slot, ...]:
        """The next card must come from these. A house draw rules out all the cards before it."""
        hand = self.hands[self.turn]
        return hand[-1:] if self.drawn and not self.classic else hand

    def playable(self, known: Known) -> list[Held]:
        return [each for each in self.held(self.playable_slots, known) if self.follows(each.card)]

    @property
    def on_last_card(self) -> bool:
        return len(self.hands[self.turn]) == 1

    def names_suit(self, card: Card) -> bool:
        return self.classic and card.rank == EIGHT and not self.on_last_card

    @property
    def can_rebuild(self) -> bool:
        return self.classic and self.rebuilds < MOST_REBUILDS and len(self.pile) > 1

    @property
    def has_had_draw(self) -> bool:
        """Under `draw-one`, a seat that has drawn may pass whatever it holds."""
        return self.options.draw_one and self.drawn > 0

    @property
    def can_draw(self) -> bool:
        """A seat that owes cards can always `draw`, even if that is all forgiven."""
        return bool(self.owed or self.stock or self.can_rebuild) and not self.has_had_draw

    @property
    def drawing_rebuilds(self) -> bool:
        return len(self.stock) < max(1, self.owed) and self.can_rebuild

    @property
    def tops_up(self) -> bool:
        """Whether playing a card now would be followed by being dealt one."""
        return not self.classic and bool(self.stock) and len(self.hands[self.turn]) - 1 < HAND

    def legal(self, seat: int, known: Known) -> list[CardMove]:
        if seat not in self.to_move:
            return []
        moves = []
        for held in self.playable(known):
            if self.names_suit(held.card):
                moves += [CardMove(PLAY_NAMING, (held,), choice=suit) for suit in SUITS]
            else:
                moves.append(CardMove(PLAY, (held,)))
        if self.can_draw and (self.classic or not moves):
            moves.append(DRAW)
        return [*moves, PASS] if self.has_had_draw or not moves else moves

    def apply(self, seat: int, move: CardMove) -> Self:
        if move == DRAW:
            return self._drawing()
        if move == PASS:
            passes = 0 if self.has_had_draw else self.passes + 1
            passed = self._with(turn=self.next_seat, drawn=0, passes=passes)
            return passed._with(request=Showdown()) if passed.passes == self.players else passed
        played = self._laying(
            seat,
            move.held,
            pile=(*self.pile, move.held[0].slot),
            named=move.choice,
            turn=self.next_seat,
            drawn=0,
            passes=0,
        )
        if self.tops_up:
            return played._dealing([(seat, 1)])
        if not played.hands[seat]:
            return played._with(request=Showdown(), owed=0)
        return played._acting(move.held[0].card, seat)

    def _acting(self, card: Card, seat: int) -> Self:
        """Make a seat's card act on the next seat, to which the turn has already passed."""
        if card.rank == TWO and self.options.draw_two:
            return self._with(owed=self.owed + 2)
        if card.rank == QUEEN and self.options.skip:
            return self._with(turn=self.next_seat)
        if card.rank == ACE and self.options.reverse and self.players > 2:
            direction = -self.direction
            return self._with(direction=direction, turn=(seat + direction) % self.players)
        return self

    def answered(self, cards: Known) -> Self:
        match self.request:
            case Shuffle() if self.pile:
                return self._taking_cards()
            case Shuffle():
                size = CLASSIC_HAND_FOR_TWO if self.classic and self.players == 2 else HAND
                return self._dealing((s, size) for s in clockwise(self.first_seat, self.players))
            case Show():
                return self._with(request=None if self.pile else Turn(self.stock[:1]))
            case Turn((slot,)):
                return self._starting_pile(slot, cards[slot])
            case Showdown():
                return self.scored(cards)._carrying_on()
        raise AssertionError("the deck was asked nothing")

    @property
    def deal_winners(self) -> tuple[int, ...]:
        """The deal must have ended. An empty hand is the fewest cards, so it needs no case."""
        fewest = min(map(len, self.hands))
        if self.players == 1 and fewest:
            return ()
        return tuple(seat for seat, hand in enumerate(self.hands) if len(hand) == fewest)

    @property
    def deal_losers(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(self.players) if seat not in self.deal_winners)

    def hand_points(self, seat: int) -> int:
        """The hands must be open."""
        return sum(points(self.opened[slot]) for slot in self.hands[seat])

    @property
    def prize(self) -> int:
        """Each of a `classic` deal's winners collects this, once the hands are open."""
        return sum(map(self.hand_points, self.deal_losers))

    def scored(self, cards: Known) -> Self:
        """Give the deal as it ended, with its cards open and its points added."""
        hidden = {slot: cards[slot] for place in (*self.hands, self.stock) for slot in place}
        shown = self._with(opened={**self.opened, **hidden}, request=None)
        prize, winners = shown.prize if self.classic else 0, self.deal_winners
        totals = (total + (prize if s in winners else 0) for s, total in enumerate(self.totals))
        return shown._with(totals=tuple(totals))

    def deal_ended(self, cards: Known) -> Self:
        return self.scored(cards)._with(played_out=True, face_up=True)

    def verdict(self) -> Outcome:
        if self.classic and self.options.target:
            return Outcome.highest_wins(self.totals)
        if self.classic:
            return Outcome(self.deal_winners, self.deal_losers, self.totals)
        return Outcome(self.deal_winners, self.deal_losers, tuple(map(len, self.hands)))

    def _starting_pile(self, slot: Slot, card: Card) -> Self:
        stock = self.stock[1:]
        return self._with(
            stock=stock,
            pile=(*self.pile, slot),
            opened={**self.opened, slot: card},
            request=Turn(stock[:1]) if self.classic and card.rank == EIGHT else None,
        )

    def _drawing(self) -> Self:
        drawing = self._with(drawn=self.drawn + 1)
        if not self.drawing_rebuilds:
            return drawing._taking_cards()
        rebuilding = drawing._with(pile=self.pile[-1:], rebuilds=self.rebuilds + 1)
        return rebuilding._shuffling((self.opened[slot] for slot in self.pile[:-1]), self.stock)

    def _taking_cards(self) -> Self:
        """Cards that are owed end the turn, and those that the stock lacks are forgiven."""
        dealt = self._dealing([(self.turn, self.owed or 1)])
        return dealt._with(turn=self.next_seat, drawn=0, owed=0) if self.owed else dealt

    def _carrying_on(self) -> Self:
        best = max(self.totals)
        target = self.options.target if self.classic else 0
        if not target or (best >= target and self.totals.count(best) == 1):
            return self._with(played_out=True, face_up=True)
        return self._next_deal(PACK, pile=(), named="", drawn=0, passes=0, rebuilds=0, direction=1)


def opening(setup: Setup, first_seat: int) -> Position:
    return Position(
        classic=setup.variant != "house",
        options=Options.of(setup),
        first_seat=first_seat,
        turn=first_seat,
        totals=(0,) * setup.players,
        hands=((),) * setup.players,
    )._shuffling(PACK)
