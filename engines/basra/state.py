"""A Basra position behind the game interface: reading moves, refusing them, and views."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, ClassVar

from engines.basra import text
from engines.basra.rules import CHOOSE, Position
from engines.basra.scene import scene
from engines.cardgame.moves import CardMove
from engines.cardgame.notation import Typed, pick
from engines.cards import PACK, Known, Showdown, Turn, spelled
from engines.game import IllegalMove, Setup, UnreadableMove
from engines.scene import Scene
from engines.words import Voice


@dataclass(frozen=True, kw_only=True)
class Basra(Position):
    WORDS: ClassVar[Mapping[str, str]] = dict.fromkeys(
        ["play", "plays", "take", "takes", "capture", "captures"], ""
    )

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
        if move not in (plays := self.plays(held)):
            raise IllegalMove(text.wrong_capture(move, plays, self.egyptian))

    def _require_turn(self, seat: int) -> None:
        if self.face_up:
            raise IllegalMove("The game is over.")
        if self.asking:
            raise IllegalMove("The cards are being dealt or counted. Wait a moment.")
        if seat != self.turn:
            raise IllegalMove("It is not your turn. Wait until play comes round to you.")

    def view(self, seat: int | None, known: Known) -> dict[str, Any]:
        return {
            **self._shared_view(seat, known),
            "floor": [str(card) for card in self.floor],
            "captured": [len(pile) for pile in self.captured],
            "basras": list(self.basras),
        }

    def scene(self, seat: int | None, known: Known, voice: Voice) -> Scene:
        return scene(self, seat, known, voice)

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


def start(setup: Setup, first_seat: int) -> Basra:
    return Basra(
        egyptian=setup.variant == "egyptian",
        basra_bonus=setup.rules["basra"],
        majority_bonus=setup.rules["majority"],
        first_seat=first_seat,
        turn=first_seat,
        hands=((),) * setup.players,
        captured=((),) * setup.players,
        basras=(0,) * setup.players,
    )._shuffling(PACK)
