"""The rules of Crazy Eights: dealing, what follows what, and who wins."""

from dataclasses import dataclass, replace
from typing import Self

from engines.cardgame.moves import CardMove, Verb
from engines.cardgame.state import ScoredState, clockwise
from engines.cards import ACE, PACK, SUITS, Card, Held, Known, Show, Showdown, Shuffle, Slot, Turn
from engines.game import Outcome

PLAY = Verb("play", "{cards}")
PLAY_NAMING = Verb("play", "{cards} {choice}")
DRAW = CardMove(Verb("draw", "draw"))
PASS = CardMove(Verb("pass", "pass"))

EIGHT = 8
HAND = 5
CLASSIC_HAND_FOR_TWO = 7
MOST_REBUILDS = 5
TARGET_POINTS = 100


def points(card: Card) -> int:
    """What a card left in a loser's hand is worth in `classic`."""
    return {EIGHT: 50, ACE: 1}.get(card.rank, min(card.rank, 10))


@dataclass(frozen=True, kw_only=True)
class Position(ScoredState):
    classic: bool
    pile: tuple[Slot, ...] = ()
    """Bottom first, and all open. It is empty only while the cards are being dealt."""
    named: str = ""
    """The suit that the eight on top named, if it named one."""
    drawn: int = 0
    """How many cards have been drawn in this turn."""
    passes: int = 0
    """How many seats have passed in a row."""
    rebuilds: int = 0

    def other_slots(self) -> tuple[Slot, ...]:
        return self.pile

    @property
    def top(self) -> Card:
        return self.opened[self.pile[-1]]

    @property
    def suit(self) -> str:
        return self.named or self.top.suit

    def follows(self, card: Card) -> bool:
        return card.rank in (EIGHT, self.top.rank) or card.suit == self.suit

    @property
    def playable_slots(self) -> tuple[Slot, ...]:
        """Where the next card may come from. A house draw rules out all the cards before it."""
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
    def can_draw(self) -> bool:
        can_rebuild = self.classic and self.rebuilds < MOST_REBUILDS and len(self.pile) > 1
        return bool(self.stock) or can_rebuild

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
        return moves or [PASS]

    def apply(self, seat: int, move: CardMove) -> Self:
        if move == DRAW:
            return self._drawing()
        if move == PASS:
            passed = replace(self, turn=self.next_seat, drawn=0, passes=self.passes + 1)
            return replace(passed, request=Showdown()) if passed.passes == self.players else passed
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
        return played if played.hands[seat] else replace(played, request=Showdown())

    def answered(self, cards: Known) -> Self:
        match self.request:
            case Shuffle() if self.pile:
                return self._dealing([(self.turn, 1)])
            case Shuffle():
                size = CLASSIC_HAND_FOR_TWO if self.classic and self.players == 2 else HAND
                return self._dealing((s, size) for s in clockwise(self.first_seat, self.players))
            case Show():
                return replace(self, request=None if self.pile else Turn(self.stock[:1]))
            case Turn((slot,)):
                return self._starting_pile(slot, cards[slot])
            case Showdown():
                return self.scored(cards)._carrying_on()
        raise AssertionError("the deck was asked nothing")

    @property
    def deal_winners(self) -> tuple[int, ...]:
        """Once the deal has ended. An empty hand is the fewest cards, so it needs no case."""
        fewest = min(map(len, self.hands))
        if self.players == 1 and fewest:
            return ()
        return tuple(seat for seat, hand in enumerate(self.hands) if len(hand) == fewest)

    @property
    def deal_losers(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(self.players) if seat not in self.deal_winners)

    def hand_points(self, seat: int) -> int:
        """Once the hands are open."""
        return sum(points(self.opened[slot]) for slot in self.hands[seat])

    @property
    def prize(self) -> int:
        """What each of a `classic` deal's winners collects, once the hands are open."""
        return sum(map(self.hand_points, self.deal_losers))

    def scored(self, cards: Known) -> Self:
        """The deal as it ended, with its cards open and its points added."""
        hidden = {slot: cards[slot] for place in (*self.hands, self.stock) for slot in place}
        shown = replace(self, opened={**self.opened, **hidden}, request=None)
        prize, winners = shown.prize if self.classic else 0, self.deal_winners
        totals = (total + (prize if s in winners else 0) for s, total in enumerate(self.totals))
        return replace(shown, totals=tuple(totals))

    def verdict(self) -> Outcome:
        if self.classic:
            return Outcome.highest_wins(self.totals)
        return Outcome(self.deal_winners, self.deal_losers, tuple(map(len, self.hands)))

    def _starting_pile(self, slot: Slot, card: Card) -> Self:
        stock = self.stock[1:]
        return replace(
            self,
            stock=stock,
            pile=(*self.pile, slot),
            opened={**self.opened, slot: card},
            request=Turn(stock[:1]) if self.classic and card.rank == EIGHT else None,
        )

    def _drawing(self) -> Self:
        drawing = replace(self, drawn=self.drawn + 1)
        if self.stock:
            return drawing._dealing([(self.turn, 1)])
        rebuilding = replace(drawing, pile=self.pile[-1:], rebuilds=self.rebuilds + 1)
        return rebuilding._shuffling(self.opened[slot] for slot in self.pile[:-1])

    def _carrying_on(self) -> Self:
        best = max(self.totals)
        if not self.classic or (best >= TARGET_POINTS and self.totals.count(best) == 1):
            return replace(self, played_out=True, face_up=True)
        return self._next_deal(PACK, pile=(), named="", drawn=0, passes=0, rebuilds=0)
