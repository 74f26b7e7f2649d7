"""The rules that trick-taking games share, and the few things that each decides for itself.

A deal goes through the phases below, skipping those that the game does not have. Players follow
suit if they can. The highest trump takes a trick, or else the highest card of the suit led, and its
winner leads the next.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import chain, combinations
from typing import Any, NamedTuple, Self

from engines.cardgame.moves import CardMove, Verb
from engines.cardgame.position import ScoredPosition, clockwise, sides_of, with_item
from engines.cards import Card, DeckRequest, Held, Known, Pass, Showdown, Shuffle, Slot, Turn
from engines.game import Outcome
from engines.scene import Laid, Trick

PLAY = Verb("play", "{cards}")
PASS = Verb("pass", "pass {cards}")
BID = Verb("bid", "bid {choice}")
SHOW = Verb("show", "show {cards}")
LACK = Verb("lack", "lack {targets}")
CARDS_PASSED = 3


class Phase(IntEnum):
    DEAL = 0
    PASS = 1
    BID = 2
    CALL = 3
    """Each seat in turn says whether it holds the card that must be led first."""
    PLAY = 4


class Scored(NamedTuple):
    """One finished deal, seat by seat."""

    points: tuple[int, ...]
    bids: tuple[int | None, ...]
    won: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Tricks(ScoredPosition):
    """A position in a trick-taking game. A game overrides members, and adds no fields.

    Only the members that docs/extending.md lists are public. `totals` has an item for each seat.
    """

    rules: Mapping[str, int]
    pack: tuple[Card, ...]
    phase: Phase = Phase.DEAL
    later: tuple[DeckRequest, ...] = ()
    """These requests wait behind `request`."""
    turned: tuple[Card, ...] = ()
    """These cards of the stock have been turned up in this deal."""
    passed: tuple[tuple[Slot, ...], ...]
    """Each seat has passed these in this deal. They are in no hand until all have passed."""
    bids: tuple[int | None, ...]
    trick: tuple[Laid, ...] = ()
    taken: tuple[Trick, ...] = ()
    """These are this deal's finished tricks."""
    sheet: tuple[Scored, ...] = ()

    # What a game decides

    @property
    def hand_size(self) -> int:
        return 13

    @property
    def has_partners(self) -> bool:
        """Whether alternate seats make up two sides."""
        return False

    @property
    def trumps(self) -> str | None:
        return None

    @property
    def pass_to(self) -> int:
        """Each seat passes three cards this many seats on, unless it is 0."""
        return 0

    def allowed_bids(self, seat: int) -> Sequence[int]:
        """List what a seat may bid, lowest first. With nothing listed, there is no bidding."""
        return ()

    @property
    def first_lead(self) -> Card | None:
        """Whoever holds this card leads it to the first trick. Otherwise the first seat leads."""
        return None

    def barred(self, card: Card) -> str:
        """Say why a card may not be played now unless the hand has nothing else, if that is so."""
        return ""

    def after_deal(self) -> Self:
        return self

    def after_trick(self, winner: int) -> Self:
        return self

    def points(self) -> Sequence[int]:
        """Count each seat's points in this deal so far."""
        return self.won

    def deal_score(self) -> Sequence[int]:
        """Count what a finished deal adds to each seat's total, which partners share."""
        points, sides = self.points(), self.sides
        return [sum(points[s] for s in sides[seat % len(sides)]) for seat in range(self.players)]

    @property
    def lowest_wins(self) -> bool:
        return False

    @property
    def has_reached_the_end(self) -> bool:
        return max(self.totals) >= self.target

    # What a game can use

    @property
    def target(self) -> int:
        """With a target of 0, exactly one deal is played."""
        return self.rules.get("target", 0)

    @property
    def has_bidding(self) -> bool:
        return self.bids[self.first_seat] is not None or bool(self.allowed_bids(self.first_seat))

    @property
    def led(self) -> Card | None:
        return self.trick[0].card if self.trick else None

    @property
    def best(self) -> Laid | None:
        """This card is winning the trick so far."""
        return self._best_of(self.trick) if self.trick else None

    def would_win(self, card: Card) -> bool:
        """Whether a card would beat all that has been played to the trick so far."""
        return not self.trick or self.beats(card, self._best_of(self.trick).card)

    def beats(self, card: Card, best: Card) -> bool:
        return card.rank > best.rank if card.suit == best.suit else card.suit == self.trumps

    @property
    def won(self) -> tuple[int, ...]:
        """Each seat has taken this many tricks in this deal."""
        winners = [trick.winner for trick in self.taken]
        return tuple(map(winners.count, range(self.players)))

    @property
    def played(self) -> list[Card]:
        """List this deal's cards that have been played, in order."""
        return [card for _, card in chain(*(trick.cards for trick in self.taken), self.trick)]

    def turn_up(self) -> Self:
        """Turn the stock's top card face up where it lies, if there is one."""
        return self._asking(Turn(self.stock[:1])) if self.stock else self

    def draw(self, *seats: int) -> Self:
        """Give each of these seats in turn the stock's top card, while it lasts."""
        drawn = self._dealing((seat, 1) for seat in seats)
        after = drawn._with(request=self.request)
        return after._asking(drawn.request) if drawn.request else after

    # Who may do what

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return sides_of(self.players, 2 if self.has_partners else self.players)

    @property
    def awaits_automatic(self) -> bool:
        return self.playing and self.phase is Phase.CALL

    @property
    def to_move(self) -> frozenset[int]:
        if self.playing and self.phase is Phase.PASS:
            return frozenset(seat for seat, slots in enumerate(self.passed) if not slots)
        return super().to_move

    def legal(self, seat: int, known: Known) -> list[CardMove]:
        if seat not in self.to_move:
            return []
        hand = self.held(self.hands[seat], known)
        match self.phase:
            case Phase.PASS:
                return list(_passes_from(tuple(hand)))
            case Phase.BID:
                return [CardMove(BID, choice=str(bid)) for bid in self.allowed_bids(seat)]
            case Phase.CALL:
                assert self.first_lead
                shown = [CardMove(SHOW, (held,)) for held in hand if held.card == self.first_lead]
                return shown or [CardMove(LACK, targets=(self.first_lead,))]
        return [CardMove(PLAY, (held,)) for held in self.playable(hand)]

    def playable(self, hand: Sequence[Held]) -> Sequence[Held]:
        """Narrow a hand by each duty in turn, unless that would leave it nothing."""
        if self.trick:
            suit = self.trick[0].card.suit
            hand = [held for held in hand if held.card.suit == suit] or hand
        elif not self.taken:
            hand = [held for held in hand if held.card == self.first_lead] or hand
        return [held for held in hand if not self.barred(held.card)] or hand

    # What follows

    def apply(self, seat: int, move: CardMove) -> Self:
        if move.verb == PLAY:
            return self._played(seat, move.held[0])
        if move.verb == PASS:
            return self._passed(seat, move.face_down)
        if move.verb == SHOW:
            return self._with(opened=self._opened_with(move.held), phase=Phase.PLAY)
        bids = with_item(self.bids, seat, int(move.choice)) if move.verb == BID else self.bids
        after = self._with(bids=bids, turn=self.next_seat)
        # A call goes all the way round after a lie, or if two hands were dealt afresh meanwhile.
        return after._next_phase() if after.turn == self.first_seat else after

    def _played(self, seat: int, held: Held) -> Self:
        hand = tuple([slot for slot in self.hands[seat] if slot != held.slot])
        hands, opened = with_item(self.hands, seat, hand), {**self.opened, held.slot: held.card}
        trick = (*self.trick, Laid(seat, held.card))
        if len(trick) < len(hands):
            return self._with(hands=hands, opened=opened, trick=trick, turn=self.next_seat)
        winner = self._best_of(trick).seat
        taken = (*self.taken, Trick(trick, winner))
        after = self._with(hands=hands, opened=opened, trick=(), taken=taken, turn=winner)
        after = after.after_trick(winner)
        return after if all(after.hands) else after._asking(Showdown())

    def _best_of(self, trick: Sequence[Laid]) -> Laid:
        best = trick[0]
        for laid in trick[1:]:
            best = laid if self.beats(laid.card, best.card) else best
        return best

    def _passed(self, seat: int, slots: tuple[Slot, ...]) -> Self:
        hand = tuple(slot for slot in self.hands[seat] if slot not in slots)
        passed = with_item(self.passed, seat, slots)
        after = self._with(hands=with_item(self.hands, seat, hand), passed=passed)
        if not all(passed):
            return after
        grants = ((self.receiver(giver), s) for giver, given in enumerate(passed) for s in given)
        return after._asking(Pass(tuple(g for g in grants if g[1] not in self.opened)))

    def receiver(self, seat: int) -> int:
        return (seat + self.pass_to) % self.players

    def giver(self, seat: int) -> int:
        return (seat - self.pass_to) % self.players

    def answered(self, cards: Known) -> Self:
        if isinstance(self.request, Showdown):
            scored = self.deal_ended(cards)
            return scored._ended(cards) if scored.is_last_deal else scored._dealt_again()
        if isinstance(self.request, Shuffle):
            seats = clockwise(self.first_seat, self.players)
            return self._dealing((seat, self.hand_size) for seat in seats).after_deal()
        after = self._with(
            opened={**self.opened, **cards},
            turned=(*self.turned, *cards.values()),
            request=self.later[0] if self.later else None,
            later=self.later[1:],
        )
        if isinstance(self.request, Pass):
            hands = (hand + self.passed[self.giver(seat)] for seat, hand in enumerate(self.hands))
            after = after._with(hands=tuple(hands))
        return after if after.request or self.phase is Phase.PLAY else after._next_phase()

    def _next_phase(self) -> Self:
        wanted = {
            Phase.PASS: self.pass_to % self.players and min(map(len, self.hands)) >= CARDS_PASSED,
            Phase.BID: self.has_bidding,
            Phase.CALL: self.first_lead,
            Phase.PLAY: True,
        }
        return self._with(phase=next(p for p in wanted if p > self.phase and wanted[p]))

    def _asking(self, request: DeckRequest) -> Self:
        if self.request:
            return self._with(later=(*self.later, request))
        return self._with(request=request)

    # The score

    @property
    def is_scored(self) -> bool:
        return len(self.sheet) == self.deal

    def deal_ended(self, cards: Known) -> Self:
        deal = Scored(tuple(self.deal_score()), self.bids, self.won)
        totals = tuple(map(sum, zip(self.totals, deal.points, strict=True)))
        return self.exposed(cards)._with(sheet=(*self.sheet, deal), totals=totals)

    @property
    def leaders(self) -> list[tuple[int, ...]]:
        """List the sides that have the best total."""
        best = min(self.totals) if self.lowest_wins else max(self.totals)
        return [side for side in self.sides if self.totals[side[0]] == best]

    @property
    def is_last_deal(self) -> bool:
        """Whether the game ends with the deal just scored. A tie for the lead plays another."""
        return not self.target or (self.has_reached_the_end and len(self.leaders) == 1)

    def verdict(self) -> Outcome:
        ahead = tuple(chain(*self.leaders))
        losers = tuple(seat for seat in range(self.players) if seat not in ahead)
        return Outcome(ahead if len(self.leaders) == 1 else (), losers, self.totals)

    def _dealt_again(self) -> Self:
        cleared = self._with(face_up=False, turned=(), taken=(), **_seats_afresh(self.players))
        return cleared._next_deal(self.pack, phase=Phase.DEAL)

    # Where the cards are

    @property
    def being_passed(self) -> tuple[tuple[Slot, ...], ...]:
        """Each seat has these lying face down in front of it."""
        return self.passed if self.phase is Phase.PASS else ((),) * self.players

    def face_down_slots(self) -> Iterable[Slot]:
        return chain(*self.hands, self.stock, *self.being_passed)

    def other_slots(self) -> Iterable[Slot]:
        elsewhere = {*chain(*self.hands, self.stock)}
        dealt = range(self.next_slot - len(self.pack), self.next_slot)
        return [slot for slot in dealt if slot not in elsewhere]

    @classmethod
    def opening(
        cls, players: int, rules: Mapping[str, int], pack: Sequence[Card], first_seat: int
    ) -> Self:
        return cls(
            rules=rules,
            pack=tuple(pack),
            hands=((),) * players,
            totals=(0,) * players,
            first_seat=first_seat,
            turn=first_seat,
            **_seats_afresh(players),
        )._shuffling(pack)


def _seats_afresh(players: int) -> dict[str, Any]:
    return {"passed": ((),) * players, "bids": (None,) * players}


def passing(cards: Iterable[Held]) -> CardMove:
    """Make the move that passes these cards."""
    secret, slots = zip(*sorted(cards), strict=True)
    return CardMove(PASS, face_down=tuple(sorted(slots)), secret=secret)


@lru_cache(maxsize=16)
def _passes_from(hand: Sequence[Held]) -> Sequence[CardMove]:
    """List a hand's 286 passes once, since a screen asks for them at every key."""
    return [passing(cards) for cards in combinations(hand, CARDS_PASSED)]
