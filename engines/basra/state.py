"""A game of Basra, from laying the floor to the final score.

The floor and the captures have been seen by all, so they are kept as cards rather than slots.
"""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, ClassVar, Self

from engines.basra import scene, text
from engines.basra.captures import CHOOSE, PLAY, captures, is_basra, sweeps
from engines.basra.scoring import GOAL, HALF_THE_PACK, SIDES, Score, score
from engines.cardgame.moves import CardMove
from engines.cardgame.notation import Typed, pick
from engines.cardgame.state import CardState, clockwise, with_item
from engines.cards import PACK, Card, Held, Known, Showdown, Shuffle, Turn, spelled
from engines.game import IllegalMove, Outcome, Setup, UnreadableMove
from engines.scene import Scene
from engines.words import Voice

FLOOR_SIZE = 4
HAND_SIZE = 4


@dataclass(frozen=True, kw_only=True)
class BasraState(CardState):
    WORDS: ClassVar[Mapping[str, str]] = dict.fromkeys(
        ["play", "plays", "take", "takes", "capture", "captures"], ""
    )

    egyptian: bool
    basra_bonus: int
    majority_bonus: int
    first_seat: int
    turn: int
    floor: tuple[Card, ...] = ()
    """In the order laid."""
    captured: tuple[tuple[Card, ...], ...]
    basras: tuple[int, ...]
    last_capturer: int | None = None
    deal: int = 1
    carried: int = 0
    """Majority bonuses that level deals have passed on to this one."""
    totals: tuple[int, ...] = (0, 0)
    """Each side's points from the deals that have been scored."""
    finished: bool = False

    @property
    def to_move(self) -> frozenset[int]:
        return frozenset([self.turn] if self.playing else ())

    @property
    def outcome(self) -> Outcome | None:
        if not self.finished:
            return None
        return Outcome.highest_wins([self.totals[seat % 2] for seat in range(self.players)])

    @property
    def stage(self) -> Hashable:
        return self.deal

    # Dealing

    def answered(self, cards: Known) -> Self:
        match self.asking:
            case Shuffle():
                return replace(self, asking=Turn(self.stock[:FLOOR_SIZE]))
            case Turn(slots):
                return self._floor_laid([Held(cards[slot], slot) for slot in slots])
            case Showdown():
                return self.floor_claimed()._scored(cards)
        return replace(self, asking=None)

    def _floor_laid(self, turned: Sequence[Held]) -> Self:
        offending = tuple(slot for card, slot in turned if sweeps(card))
        if offending and not self.egyptian:
            return replace(self, opened={})._shuffling(PACK)
        state = replace(
            self,
            opened=self._opened_with(turned),
            floor=self.floor + tuple(card for card, _ in turned if not sweeps(card)),
            stock=self.stock[len(turned) :] + offending,
        )
        if offending:
            return replace(state, asking=Turn(state.stock[: len(offending)]))
        return state._hands_dealt()

    def _hands_dealt(self) -> Self:
        return self._dealing((seat, HAND_SIZE) for seat in clockwise(self.first_seat, self.players))

    @property
    def rounds(self) -> tuple[int, int]:
        """Which set of hands is being played, and how many a deal has."""
        each = HAND_SIZE * self.players
        rounds = (len(PACK) - FLOOR_SIZE) // each
        return max(1, rounds - len(self.stock) // each), rounds

    # Playing

    def legal(self, seat: int, known: Known) -> list[CardMove]:
        if seat not in self.to_move:
            return []
        return [move for held in self.held(self.hands[seat], known) for move in self._plays(held)]

    def _plays(self, held: Held) -> list[CardMove]:
        options = captures(held.card, self.floor, self.egyptian)
        verb = CHOOSE if len(options) > 1 else PLAY
        return [CardMove(verb, (held,), capture) for capture in options]

    def _attempt(self, seat: int, typed: Typed, known: Known) -> CardMove:
        self._require_turn(seat)
        if typed.choice:
            raise UnreadableMove("Name a card by its rank and suit, such as 7D, 10H or AS.")
        hand = [card for card, _ in self.held(self.hands[seat], known)]
        # Cards may come in any order, so those that can only be on the floor are looked at last.
        played, *others = sorted(
            typed.patterns,
            key=lambda named: any(map(named.fits, self.floor)) and not any(map(named.fits, hand)),
        )
        held = self._named([played], self.hands[seat], known)
        targets, missing = pick(others, self.floor)
        if missing and any(missing[0].fits(card) for card in hand if card != held[0].card):
            raise IllegalMove(text.ONE_CARD)
        if missing:
            raise IllegalMove(text.not_on_floor(missing[0], self.floor))
        return CardMove(CHOOSE, held, tuple(targets))

    def check(self, seat: int, move: CardMove, known: Known) -> None:
        self._require_turn(seat)
        if len(move.held) != 1:
            raise IllegalMove(text.ONE_CARD)
        self._require_held(move, self.hands[seat], known)
        [held] = move.held
        seen_elsewhere = held.slot not in self.opened and held.card in self.opened.values()
        if seen_elsewhere or held.card not in PACK:
            raise IllegalMove(f"You have no {held.card} to play.")
        if move not in (plays := self._plays(held)):
            raise IllegalMove(text.wrong_capture(move, plays, self.egyptian))

    def _require_turn(self, seat: int) -> None:
        if self.face_up:
            raise IllegalMove("The game is over.")
        if self.asking:
            raise IllegalMove("The cards are being dealt or counted. Wait a moment.")
        if seat != self.turn:
            raise IllegalMove("It is not your turn. Wait until play comes round to you.")

    def makes_basra(self, move: CardMove) -> bool:
        return is_basra(move.held[0].card, move.targets, self.floor, self.egyptian)

    def apply(self, seat: int, move: CardMove) -> Self:
        card, taken = move.held[0].card, move.targets
        floor, won, last_capturer = (*self.floor, card), self.captured[seat], self.last_capturer
        if taken:
            floor = tuple(other for other in self.floor if other not in taken)
            won, last_capturer = (*won, card, *taken), seat
        state = replace(
            self,
            hands=self._hands_without(seat, move.held),
            opened=self._opened_with(move.held),
            floor=floor,
            captured=with_item(self.captured, seat, won),
            basras=with_item(self.basras, seat, self.basras[seat] + self.makes_basra(move)),
            last_capturer=last_capturer,
            turn=(seat + 1) % self.players,
        )
        if any(state.hands):
            return state
        return state._hands_dealt() if state.stock else replace(state, asking=Showdown())

    # Scoring

    def floor_claimed(self) -> Self:
        """The last capturer takes what is left."""
        seat = self.last_capturer
        assert seat is not None, "a jack captures, unless a capture has already emptied the floor"
        captured = with_item(self.captured, seat, self.captured[seat] + self.floor)
        return replace(self, floor=(), captured=captured)

    def deal_scores(self) -> list[Score]:
        """What each side's captures in this deal are worth."""
        return [
            score(
                list(chain(*self.captured[side::2])),
                for_basras=self.basra_bonus * sum(self.basras[side::2]),
                for_majority=self.majority_bonus + self.carried,
                egyptian=self.egyptian,
            )
            for side in SIDES
        ]

    def _scored(self, cards: Known) -> Self:
        scores = self.deal_scores()
        totals = tuple(self.totals[side] + scores[side].points for side in SIDES)
        if not self.egyptian or (max(totals) >= GOAL and totals[0] != totals[1]):
            this_deal = range(self.next_slot - len(PACK), self.next_slot)
            ended = replace(self, totals=totals, finished=True)
            return ended.exposed({slot: card for slot, card in cards.items() if slot in this_deal})
        level = scores[0].cards == HALF_THE_PACK
        first_seat = (self.first_seat + 1) % self.players
        return replace(
            self,
            opened={},
            first_seat=first_seat,
            turn=first_seat,
            captured=((),) * self.players,
            basras=(0,) * self.players,
            last_capturer=None,
            deal=self.deal + 1,
            carried=self.carried + self.majority_bonus if level else 0,
            totals=totals,
        )._shuffling(PACK)

    # Showing

    def view(self, seat: int | None, known: Known) -> dict[str, Any]:
        return {
            **self._shared_view(seat, known),
            "floor": [str(card) for card in self.floor],
            "captured": [len(pile) for pile in self.captured],
            "basras": list(self.basras),
        }

    def scene(self, seat: int | None, known: Known, voice: Voice) -> Scene:
        hands = [self._hand_as_seen(owner, seat, known) for owner in range(self.players)]
        moves = [] if seat is None else self.legal(seat, known)
        return scene.table(self, seat, hands, moves, voice)

    def describe(self, seat: int, move: CardMove, voice: Voice) -> str:
        return text.report(seat, move, self.makes_basra(move), voice)

    def describe_answer(self, cards: Known, voice: Voice) -> str:
        match self.asking:
            case Turn(slots):
                return text.floor_report([cards[slot] for slot in slots], self.egyptian)
            case Showdown():
                return text.deal_report(self, self.answered(cards), voice)
        return ""

    def pieces(self, known: Known) -> Counter[Hashable]:
        return self._pieces_with(known) + Counter(chain(self.floor, *self.captured))

    def canonical(self) -> Sequence[object]:
        return [
            "basra",
            "egyptian" if self.egyptian else "house",
            self.basra_bonus,
            self.majority_bonus,
            *self._shared_canonical(),
            self.first_seat,
            self.turn,
            spelled(self.floor),
            [spelled(sorted(pile)) for pile in self.captured],
            self.basras,
            self.last_capturer,
            self.deal,
            self.carried,
            self.totals,
            self.finished,
        ]


def start(setup: Setup, first_seat: int) -> BasraState:
    return BasraState(
        egyptian=setup.variant == "egyptian",
        basra_bonus=setup.rules["basra"],
        majority_bonus=setup.rules["majority"],
        first_seat=first_seat,
        turn=first_seat,
        hands=((),) * setup.players,
        captured=((),) * setup.players,
        basras=(0,) * setup.players,
    )._shuffling(PACK)
